//! The talking head: its lips, expression, blinks and glances at any instant, drawn into a corner of the frame.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::VoiceOver;
use crate::audio::Viseme;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Color, rotation, smoothstep};
use crate::base::mood::Mood;
use crate::base::random::Random;
use crate::film::kit::{Character, Costume, Kit, Modeller, Pose, Skeleton, Visage};
use crate::film::stage::Stage;
use crate::graphics::render::{Frame, Quality, Software};
use crate::graphics::scene::{Layer, Lens, Object, Scene, View};

const DEFAULT_LOOK: &str = "narrator";
/// Its diameter, as a share of the frame's shorter side.
const DIAMETER_FRACTION: f32 = 0.3;
const BACKDROP: [Color; 2] = [Color::hex(0xF7F3EB), Color::hex(0xE3D3B8)];
/// The seconds over which lips, and expressions, pass into the next.
const LIP_BLEND: f32 = 0.05;
const MOOD_BLEND: f32 = 0.3;
/// An expression outlasts its words by so many seconds.
const EXPRESSION_HOLD_SECONDS: f32 = 0.9;
/// In each turn of so many seconds there is one blink and one glance.
const CYCLE_SECONDS: f32 = 3.1;
const BLINK: f32 = 0.13;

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
        let costume = Costume::of(kit.choose::<Character>(asked, [], DEFAULT_LOOK, warnings).1);
        if let Some(asked) = asked.filter(|_| costume.is_beast()) {
            return Err(Diagnostic::error(format!("`{}` has no face that can speak", asked.value)).at(&asked.span));
        }
        let (modeller, pose) = (Modeller::new(kit, &stage.workshop.typesetter), kit.pose("stand"));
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
        for (offset, weight) in [(-0.5, 0.1), (-0.25, 0.25), (0.0, 0.3), (0.25, 0.25), (0.5, 0.1)] {
            let (mood, mouth) = (self.expression(time + offset * MOOD_BLEND), self.viseme(time + offset * LIP_BLEND));
            visage = visage.plus(&self.kit.expressions[&format!("{mood:?}").to_lowercase()], weight);
            visage = visage.plus(&self.kit.visemes[&format!("{mouth:?}").to_lowercase()], weight);
        }
        visage
    }

    fn picture(&self, time: f32, size: usize) -> Frame {
        let (visage, mut random) =
            (self.visage(time), Random::new(&format!("narrator {}", (time / CYCLE_SECONDS).floor())));
        let (within, wave) = (time.rem_euclid(CYCLE_SECONDS), |seconds: f32| libm::sinf(time * TAU / seconds));
        let fraction_of_time = |is_so: &dyn Fn(f32) -> bool| {
            (-6..=6_i8).filter(|&nth| is_so(time + 0.04 * f32::from(nth))).count() as f32 / 13.0
        };
        let talking = fraction_of_time(&|time| self.viseme(time) != Viseme::Rest);
        // The narrator turns to the film while a character speaks.
        let listening = fraction_of_time(&|time| {
            self.voice_over.latest(time).is_some_and(|one| one.utterance.speaker.is_some() && time < one.times.end)
        });
        let away = smoothstep(1.3, 1.45, within) * (1.0 - smoothstep(2.1, 2.25, within));
        let glance =
            (Vec2::new(random.unit() - 0.5, random.unit() - 0.5) * 1.2 * away).lerp(Vec2::new(0.9, -0.5), listening);
        let turn = rotation([
            3.0 * wave(5.3) + 3.0 * talking * wave(1.9) - 4.0 * glance.x - 14.0 * listening,
            visage.bowed + 2.2 * talking * wave(0.83),
            2.5 * wave(7.1),
        ]);
        let blinks = (0.0..BLINK).contains(&(within - 0.2 - 0.9 * random.unit()));
        let head = self.costume.head(&self.modeller, &Pose { gaze: glance, blinks, ..self.pose.clone() }, &visage);
        let Skeleton { neck, head: middle, .. } = self.skeleton;
        let place = Affine3A::from_rotation_translation(turn, neck + turn * (middle - neck));
        let objects = vec![self.body.clone(), Object::new(Arc::new(head), place, Layer::Subject).shadowless()];
        let (scene, target) =
            (Scene { objects, backdrop: BACKDROP, haze: Color::WHITE, ..Scene::default() }, middle - Vec3::Z * 0.025);
        let view = View::new(Lens::new(target + Vec3::Y * 1.5, target, 112.0), target);
        Software::for_insets().picture(&scene, &view, [size; 2], Quality::Film)
    }

    /// In a ringed disc, at the top right.
    pub fn draw_on(&self, frame: &mut Frame, time: f32) {
        let size = ((frame.size[0].min(frame.size[1]) as f32 * DIAMETER_FRACTION) as usize).max(8);
        let (picture, margin, radius) = (self.picture(time, size), size / 9, size as f32 / 2.0);
        let rows = frame.rgba.as_chunks_mut::<4>().0.chunks_mut(frame.size[0]).skip(margin);
        for (y, (row, own)) in rows.zip(picture.rgba.as_chunks::<4>().0.chunks(size)).enumerate() {
            let left = row.len() - margin - size;
            for (x, (pixel, own)) in row[left..].iter_mut().zip(own).enumerate() {
                let inside = radius - (Vec2::new(x as f32, y as f32) + 0.5 - radius).length();
                let [ring, face] = [inside, inside - radius * 0.035].map(|depth| depth.clamp(0.0, 1.0));
                for channel in 0..3 {
                    let disc = crate::base::geometry::lerp(Color::INK.0[channel].into(), own[channel].into(), face);
                    pixel[channel] = (crate::base::geometry::lerp(pixel[channel].into(), disc, ring) + 0.5) as u8;
                }
            }
        }
    }
}
