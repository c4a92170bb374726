//! Animates the talking head's lips, expression, blinks and glances at any instant, and draws it into a corner of the
//! frame.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::VoiceOver;
use crate::audio::Viseme;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Color, lerp, rotation, smoothstep};
use crate::base::mood::Mood;
use crate::base::random::Random;
use crate::film::kit::{Character, Costume, Kit, Modeller, Pose, Skeleton, Visage};
use crate::film::stage::Stage;
use crate::graphics::render::{Frame, Quality, Software};
use crate::graphics::scene::{Layer, Lens, Object, Scene, View};

/// The disc's diameter is this fraction of the frame's shorter side.
const DIAMETER_FRACTION: f32 = 0.3;
const BACKDROP: [Color; 2] = [Color::hex(0xF7F3EB), Color::hex(0xE3D3B8)];
/// One viseme, and one expression, blend into the next over so many seconds.
const LIP_BLEND: f32 = 0.05;
const MOOD_BLEND: f32 = 0.3;
/// An expression outlasts its words by so many seconds.
const EXPRESSION_HOLD_SECONDS: f32 = 0.9;
/// In each cycle of so many seconds there is one blink and one glance.
const CYCLE_SECONDS: f32 = 3.1;
const BLINK_SECONDS: f32 = 0.13;
/// A face is a blend of the shapes at these fractions of a blend's length from now, each with its weight.
const BLEND_TAPS: [(f32, f32); 5] = [(-0.5, 0.1), (-0.25, 0.25), (0.0, 0.3), (0.25, 0.25), (0.5, 0.1)];
/// The blink starts between so many seconds into its cycle and so many more.
const EARLIEST_BLINK: f32 = 0.2;
const BLINK_SPREAD: f32 = 0.9;
/// The eyes leave the lens and come back between these seconds of the cycle.
const GLANCE_AWAY: [f32; 2] = [1.3, 1.45];
const GLANCE_BACK: [f32; 2] = [2.1, 2.25];
/// A glance goes to a random point in a square of this width, in the units of a pose's gaze.
const GLANCE_RANGE: f32 = 1.2;
/// The eyes look this way while the narrator listens.
const GAZE_AT_FILM: Vec2 = Vec2::new(0.9, -0.5);

/// The head sways all the time, and more while it talks.
const IDLE_YAW: Sway = Sway { degrees: 3.0, period: 5.3 };
const IDLE_ROLL: Sway = Sway { degrees: 2.5, period: 7.1 };
const TALKING_YAW: Sway = Sway { degrees: 3.0, period: 1.9 };
const TALKING_NOD: Sway = Sway { degrees: 2.2, period: 0.83 };
/// The head turns so many degrees after a glance, and so many to listen.
const GLANCE_YAW: f32 = 4.0;
const LISTENING_YAW: f32 = 14.0;

/// The portrait aims so many metres below the middle of the head, from so many metres, with this focal length.
const AIM_DROP: f32 = 0.025;
const PORTRAIT_METRES: f32 = 1.5;
const PORTRAIT_MILLIMETRES: f32 = 112.0;
/// The ring round the disc is this fraction of its radius.
const RING_FRACTION: f32 = 0.035;

/// A turn of the head to and fro, with its period in seconds.
struct Sway {
    degrees: f32,
    period: f32,
}

impl Sway {
    fn at(&self, time: f32, strength: f32) -> f32 {
        self.degrees * strength * libm::sinf(time * TAU / self.period)
    }
}

pub(crate) struct TalkingHead<'h> {
    voice_over: &'h VoiceOver,
    kit: &'h Kit,
    modeller: Modeller<'h>,
    costume: Costume<'h>,
    pose: &'h Pose,
    body: Object,
    skeleton: Skeleton,
}

impl<'h> TalkingHead<'h> {
    pub fn new<'a: 'h>(
        stage: &Stage<'a>,
        voice_over: &'h VoiceOver,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let (kit, asked) = (&stage.workshop.kit, stage.filming.narrator.look.as_ref());
        let costume = Costume::of(kit.choose::<Character>(asked, [], &kit.defaults.looks.narrator.value, warnings).1);
        if let Some(asked) = asked.filter(|_| costume.is_skinned_mesh()) {
            return Err(Diagnostic::error(format!("`{}` has no face that can speak", asked.value)).at(&asked.span));
        }
        let (modeller, pose) = (Modeller::new(kit, &stage.workshop.typesetter), kit.standing_pose());
        let body =
            Object::new(Arc::new(costume.body(&modeller, pose)), Affine3A::IDENTITY, Layer::Subject).shadowless();
        Ok(Self { skeleton: Skeleton::solve(pose, costume.build()), voice_over, kit, modeller, costume, pose, body })
    }

    /// The lips rest while a character speaks.
    pub fn viseme(&self, time: f32) -> Viseme {
        let own = self.voice_over.latest(time).filter(|spoken| spoken.utterance.speaker.is_none());
        let shape = own.and_then(|spoken| {
            let visemes = &spoken.speech.as_ref()?.visemes;
            visemes[..visemes.partition_point(|(start, _)| *start <= time - spoken.times.start)].last()
        });
        shape.map_or(Viseme::Rest, |(_, viseme)| *viseme)
    }

    fn expression(&self, time: f32) -> Mood {
        let spoken = self.voice_over.latest(time).filter(|spoken| time < spoken.times.end + EXPRESSION_HOLD_SECONDS);
        spoken.map(|spoken| spoken.utterance.mood).unwrap_or_default()
    }

    fn visage(&self, time: f32) -> Visage {
        let mut visage = Visage::default();
        for (offset, weight) in BLEND_TAPS {
            let (mood, mouth) = (self.expression(time + offset * MOOD_BLEND), self.viseme(time + offset * LIP_BLEND));
            visage = visage.plus(&self.kit.expressions[&format!("{mood:?}").to_lowercase()], weight);
            visage = visage.plus(&self.kit.visemes[&format!("{mouth:?}").to_lowercase()], weight);
        }
        visage
    }

    fn picture(&self, time: f32, size: usize) -> Frame {
        let (visage, mut random) =
            (self.visage(time), Random::new(&format!("narrator {}", (time / CYCLE_SECONDS).floor())));
        let within = time.rem_euclid(CYCLE_SECONDS);
        let fraction_of_time = |is_so: &dyn Fn(f32) -> bool| {
            (-6..=6_i8).filter(|&nth| is_so(time + 0.04 * f32::from(nth))).count() as f32 / 13.0
        };
        let talking = fraction_of_time(&|time| self.viseme(time) != Viseme::Rest);
        // The narrator turns to the film while a character speaks.
        let listening = fraction_of_time(&|time| {
            self.voice_over.latest(time).is_some_and(|one| one.utterance.speaker.is_some() && time < one.times.end)
        });
        let away = smoothstep(GLANCE_AWAY[0], GLANCE_AWAY[1], within)
            * (1.0 - smoothstep(GLANCE_BACK[0], GLANCE_BACK[1], within));
        let glance =
            (Vec2::new(random.unit() - 0.5, random.unit() - 0.5) * GLANCE_RANGE * away).lerp(GAZE_AT_FILM, listening);
        let turn = rotation([
            IDLE_YAW.at(time, 1.0) + TALKING_YAW.at(time, talking) - GLANCE_YAW * glance.x - LISTENING_YAW * listening,
            visage.bowed + TALKING_NOD.at(time, talking),
            IDLE_ROLL.at(time, 1.0),
        ]);
        let blinks = (0.0..BLINK_SECONDS).contains(&(within - EARLIEST_BLINK - BLINK_SPREAD * random.unit()));
        let head = self.costume.head(&self.modeller, &Pose { gaze: glance, blinks, ..self.pose.clone() }, &visage);
        let Skeleton { neck, head: middle, .. } = self.skeleton;
        let place = Affine3A::from_rotation_translation(turn, neck + turn * (middle - neck));
        let objects = vec![self.body.clone(), Object::new(Arc::new(head), place, Layer::Subject).shadowless()];
        let (scene, target) = (
            Scene { objects, backdrop: BACKDROP, haze: Color::WHITE, ..Scene::default() },
            middle - Vec3::Z * AIM_DROP,
        );
        let view = View::new(Lens::new(target + Vec3::Y * PORTRAIT_METRES, target, PORTRAIT_MILLIMETRES), target);
        Software::for_insets().picture(&scene, &view, [size; 2], Quality::Film)
    }

    /// Draws the head in a ringed disc, at the top right.
    pub fn draw_on(&self, frame: &mut Frame, time: f32) {
        let size = ((frame.size[0].min(frame.size[1]) as f32 * DIAMETER_FRACTION) as usize).max(8);
        let (picture, margin, radius) = (self.picture(time, size), size / 9, size as f32 / 2.0);
        let rows = frame.rgba.as_chunks_mut::<4>().0.chunks_mut(frame.size[0]).skip(margin);
        for (y, (row, own)) in rows.zip(picture.rgba.as_chunks::<4>().0.chunks(size)).enumerate() {
            let left = row.len() - margin - size;
            for (x, (pixel, own)) in row[left..].iter_mut().zip(own).enumerate() {
                let inside = radius - (Vec2::new(x as f32, y as f32) + 0.5 - radius).length();
                let [ring, face] = [inside, inside - radius * RING_FRACTION].map(|depth| depth.clamp(0.0, 1.0));
                for channel in 0..3 {
                    let disc = lerp(Color::INK.0[channel].into(), own[channel].into(), face);
                    pixel[channel] = (lerp(pixel[channel].into(), disc, ring) + 0.5) as u8;
                }
            }
        }
    }
}
