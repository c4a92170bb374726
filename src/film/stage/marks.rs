//! What an artist would draw over a panel, placed in the set: glows, impacts, sounds, arrows, and ribbons on the floor.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::blocking::Target;
use super::{Beat, Instant, Participant, Presence, Spot, Stage};
use crate::base::geometry::{Bounds, Color, MeshBuilder, facing};
use crate::film::kit::Name;
use crate::film::template;
use crate::graphics::scene::{Layer, Object};
use crate::level::wording::captions::quoted;

pub(crate) const HERO_MOVE: Color = Color::hex(0xFF5A26);
pub(crate) const KEY_PROP: Color = Color::hex(0xFFD21F);

/// A thing that is smaller than this glows as a whole. A larger one glows within this distance of its anchor.
const MAX_GLOWING_SIZE: f32 = 0.9;
const GLOW_RADIUS: f32 = 0.1;
/// A hand that is this near to someone has struck them.
const FIST_REACH: f32 = 0.1;
/// The arrow to a thing that is lifted ends this far before it.
const LIFT_ARROW_GAP: f32 = 0.12;
/// A trajectory ends on top of a thing that is lower than this.
const LOW_TARGET_HEIGHT: f32 = 0.7;
const CLIMB_ARROW_LENGTH: f32 = 0.6;

/// A ribbon lies this far above the floor, and its points are at least this far apart.
const RIBBON_LIFT: f32 = 0.03;
const RIBBON_STEP: f32 = 0.12;
/// Its head has these multiples of its own half-width for length and half-width.
const HEAD_LENGTH: f32 = 4.2;
const HEAD_WIDTH: f32 = 2.5;
/// Its shaft ends at this fraction of the head's length from the tip.
const NECK_FRACTION: f32 = 0.95;

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Glow(Bounds),
    Impact(Vec3),
    Blast(Vec3),
    Ringing(Bounds),
    /// This mark and the next three are at a head.
    Speech(Vec3, Option<String>),
    Thought(Vec3, String),
    Startle(Vec3),
    Sleep(Vec3),
    Sound(Vec3, String),
    /// It is drawn beside its place, where there is room.
    Motion([Vec3; 2], Color),
    Arrow([Vec3; 2], Color),
    Trajectory([Vec3; 2]),
}

/// Returns the colour of the arrows that show someone's moves.
pub(crate) fn move_color(stage: &Stage, mover: Option<Participant>) -> Color {
    if mover.is_some_and(|mover| stage.is_hero(mover)) { HERO_MOVE } else { Color::WHITE }
}

impl Mark {
    pub fn all_in(stage: &Stage, beat: &Beat, instant: &Instant, time: f32) -> Vec<Mark> {
        let find = |role: &Name| instant.in_role(stage, &beat.cue, role).filter(|found| found.room == instant.room);
        let actor = beat.cue.actor.and_then(|actor| instant.find(stage, actor));
        let color = move_color(stage, beat.cue.actor);
        let prop = |presence: &Presence| stage.cast.things.prop(presence.participant.entity()?);
        let mark = |mark: &template::Mark| {
            Some(match mark {
                template::Mark::Glow(role) => {
                    let found = find(role).filter(|found| found.body.is_none())?;
                    let is_small = found.bounds.size().max_element() < MAX_GLOWING_SIZE;
                    Mark::Glow(if is_small {
                        found.bounds
                    } else {
                        Bounds::around([found.anchor - GLOW_RADIUS, found.anchor + GLOW_RADIUS])
                    })
                }
                template::Mark::Impact(role) => {
                    let struck = find(role)?;
                    let hands =
                        actor.and_then(|actor| actor.body).filter(|_| !struck.bones.is_empty()).map(|body| body.hands);
                    let fist = hands
                        .into_iter()
                        .flatten()
                        .find(|&hand| struck.bounds.distance_to(hand) < FIST_REACH && hand.z > struck.anchor.z);
                    Mark::Impact(fist.unwrap_or(struck.anchor))
                }
                template::Mark::Blast(role) => Mark::Blast(find(role)?.bounds.centre()),
                template::Mark::Speech(_) if !beat.cue.lines.is_empty() => return None,
                template::Mark::Sound(_) if beat.cue.lines.iter().any(|line| line.is_thought) => return None,
                template::Mark::Speech(role) => {
                    Mark::Speech(head(find(role)?), quoted(&beat.cue.caption).map(str::to_owned))
                }
                template::Mark::Lift(role) => {
                    let (held, cue) = (find(role)?, &beat.cue);
                    let source = cue.role(role).or_else(|| cue.role(cue.template.blocking.approach.as_ref()?))?;
                    let from = Target::of(stage, &beat.before, source, instant.room)?.anchor;
                    let foot = held.bounds.centre().with_z(held.bounds.min.z);
                    Mark::Arrow([from, foot + held.facing.extend(0.0) * LIFT_ARROW_GAP], color)
                }
                template::Mark::Startle(role) => Mark::Startle(head(find(role)?)),
                template::Mark::Ringing(role) => {
                    Mark::Ringing(find(role).filter(|found| prop(found).is_some_and(|prop| prop.rings))?.bounds)
                }
                template::Mark::Sound(sound) => {
                    let source = find(&sound.at)?;
                    Mark::Sound(source.anchor, prop(source).and_then(|prop| prop.sound.clone()).or(sound.word.clone())?)
                }
                template::Mark::Motion(motion) => {
                    let moving = find(&motion.at).filter(|found| {
                        found.participant.entity().is_none_or(|id| !stage.cast.is_down(&beat.before.state, id))
                    })?;
                    let (from, way) = (moving.anchor, facing(actor?.facing) * Vec3::from(motion.way));
                    let mover = beat
                        .cue
                        .role(&motion.at)
                        .filter(|participant| participant.entity().is_some_and(|id| stage.is_character(id)));
                    // Someone's own arrow goes beside where they are headed.
                    let from = if mover.is_some() { from + way } else { from };
                    Mark::Motion(
                        [from - way / 2.0, from + way / 2.0],
                        mover.map_or(color, |mover| move_color(stage, Some(mover))),
                    )
                }
                template::Mark::Arrow([from, to]) => Mark::Arrow([top(find(from)?), top(find(to)?)], color),
                template::Mark::Trajectory([from, to]) => {
                    let (from, to) = (find(from)?, find(to)?);
                    let end =
                        if to.bones.is_empty() && to.bounds.size().z < LOW_TARGET_HEIGHT { top(to) } else { to.anchor };
                    Mark::Trajectory([near_end(from, end), end])
                }
            })
        };
        let of_bystander = |presence: &Presence| {
            let (who, state) = (presence.participant.entity()?, &beat.before.state);
            let is_lying = stage.cast.is_down(state, who) && stage.cast.is_down(&beat.after.state, who);
            if is_lying && stage.cast.relations.shown(state, who).any(|(_, look)| look.snores) {
                return Some(Mark::Sleep(head(presence)));
            }
            (presence.body.is_some() && beat.startles(stage, who)).then(|| Mark::Startle(head(presence)))
        };
        let climb = actor
            .zip(beat.climb_at(time))
            .map(|(actor, way)| Mark::Motion([actor.anchor, actor.anchor + way * CLIMB_ARROW_LENGTH], color));
        let bystanders = instant.presences.iter().filter(|one| one.room == instant.room).filter_map(of_bystander);
        let lines = beat.cue.lines.iter().filter_map(|line| {
            let (at, words) = (head(instant.find(stage, Participant::Entity(line.speaker))?), line.words.clone());
            Some(if line.is_thought { Mark::Thought(at, words) } else { Mark::Speech(at, Some(words)) })
        });
        lines.chain(beat.cue.template.marks.iter().filter_map(mark)).chain(climb).chain(bystanders).collect()
    }
}

/// Returns the middle of the side of a thing that is toward `point`, as a gun's muzzle is.
fn near_end(presence: &Presence, point: Vec3) -> Vec3 {
    let mut corners = presence.outline.clone();
    corners.sort_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
    if presence.bones.is_empty() { corners.iter().take(4).sum::<Vec3>() / 4.0 } else { presence.anchor }
}

fn head(presence: &Presence) -> Vec3 {
    presence.body.map_or_else(|| top(presence), |body| body.head)
}

fn top(presence: &Presence) -> Vec3 {
    if presence.body.is_some() { presence.anchor } else { presence.anchor.with_z(presence.bounds.max.z) }
}

/// Builds a flat arrow on the floor along `trail`, `half_width` to each side, unless the trail is too short for one.
pub(crate) fn ribbon(stage: &Stage, trail: &[Spot], half_width: f32, color: Color) -> Option<Object> {
    let height = stage.layout.rooms[trail.first()?.room].elevation() + RIBBON_LIFT;
    let mut points: Vec<Vec2> = trail.iter().map(Spot::on_plan).collect();
    let (tip, head_length) = (points.pop()?, half_width * HEAD_LENGTH);
    points.truncate(points.iter().rposition(|point| point.distance(tip) > head_length)? + 1);
    points.dedup_by(|a, b| a.distance(*b) < RIBBON_STEP);
    let neck = tip.move_towards(points[points.len() - 1], head_length * NECK_FRACTION);
    points.push(neck);
    let across = |index: usize| {
        (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]).normalize_or_zero().perp()
    };
    let mut builder = MeshBuilder::default();
    builder.part(color).glowing(true);
    for index in 1..points.len() {
        let corner = |index: usize, side: f32| (points[index] + across(index) * half_width * side).extend(height);
        builder.face(&[corner(index - 1, 1.0), corner(index - 1, -1.0), corner(index, -1.0), corner(index, 1.0)]);
    }
    let barb = (tip - neck).normalize_or_zero().perp() * half_width * HEAD_WIDTH;
    builder.face(&[neck + barb, neck - barb, tip].map(|corner| corner.extend(height)));
    Some(Object::new(Arc::new(builder.finish()), Affine3A::IDENTITY, Layer::Subject))
}
