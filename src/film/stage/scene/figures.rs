//! Adds a jointed figure to a scene, with what it holds and carries.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};

use super::inventory::Label;
use super::things::{Grasp, frame_between};
use super::{SceneBuilder, outline_of, scaled_at};
use crate::base::geometry::{Bounds, rotation};
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Pose, Prop, Side, Skeleton};
use crate::film::stage::acting::{Holding, Item, Load, Performer, TOOL_LENGTH, first_person_pose, living_pose};
use crate::film::stage::blocking::Target;
use crate::film::stage::clash::Bone;
use crate::film::stage::instant::FIRST_STAND_IN_TAG;
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Body, Detail, Participant, Presence, Spot};
use crate::graphics::scene::{Contact, Layer, Object};

/// Flesh and clothes reach this far beyond the joints, and the crown of the head this far above its middle.
const BEYOND_JOINTS: f32 = 0.45;
const CROWN: f32 = 0.2;
/// A figure is upright while the cosine of its chest's tilt is more than this.
const UPRIGHT_COSINE: f32 = 0.5;
/// These are the radii of the contact shadow of a figure that stands, and of one that lies.
const STANDING_SHADOW: Vec2 = Vec2::new(0.36, 0.32);
const LYING_SHADOW: Vec2 = Vec2::new(0.42, 0.98);
/// Someone in a doorway still counts as in the room that they leave, so they are seen from a room within this distance.
const DOORWAY_DEPTH: f32 = 0.3;

/// A thing is shown no larger than this in a hand, and than this on a belt, where it is also scaled
/// by at most a fraction.
const MAX_IN_HAND: f32 = 0.8;
const MAX_ON_BELT: f32 = 0.2;
const MAX_BELT_SCALE: f32 = 0.7;
/// The places on a belt lie round the hips, so many degrees from the front. A gun hangs there pitched down.
const BELT_PLACES: [f32; 6] = [-62.0, 62.0, -112.0, 112.0, -155.0, 155.0];
const HOLSTERED_DEGREES: f32 = 80.0;
/// Turned so many degrees out of the body's plane, a flat thing shows its face to a camera at the front or the side.
const SHOWING_DEGREES: f32 = 40.0;
/// A tool turns to its work as that comes within these distances, and is scaled within these limits to touch it.
const WORKING_DISTANCES: [f32; 2] = [1.7 * TOOL_LENGTH, 2.4 * TOOL_LENGTH];
const TOOL_SCALES: [f32; 2] = [0.55, 1.15];
const MIN_TOOL_LENGTH: f32 = 0.01;
/// A prop grows as the hand takes hold, and is left out while it is smaller than this.
const MIN_PROP_SCALE: f32 = 0.01;

/// A posed figure is where belongings are hung from.
struct PosedFigure {
    who: EntityId,
    room: usize,
    set_from_figure: Affine3A,
    pose: Pose,
    skeleton: Skeleton,
    build: f32,
}

impl PosedFigure {
    fn on_set(&self, point: Vec3) -> Vec3 {
        self.set_from_figure.transform_point3(point)
    }

    fn joint_bounds(&self) -> Bounds {
        let Skeleton { arms, legs, head, .. } = &self.skeleton;
        let joints = arms.as_flattened().iter().chain(legs.as_flattened()).chain([head]);
        Bounds::around(joints.map(|&point| self.on_set(point)))
    }

    fn body(&self) -> Body {
        let (pose, skeleton) = (&self.pose, &self.skeleton);
        Body {
            head: self.on_set(skeleton.head),
            waist: self.on_set(pose.pelvis),
            hands: Side::BOTH.map(|side| self.on_set(skeleton.palm(side))),
            elbows: skeleton.arms.map(|[_, elbow, _]| self.on_set(elbow)),
            joints: lines_across_joints(skeleton).map(|ends| ends.map(|end| self.on_set(end))),
            gaze: self.set_from_figure.transform_vector3(pose.head * Vec3::Y).normalize_or(Vec3::Y),
            is_upright: (pose.chest * Vec3::Z).z > UPRIGHT_COSINE,
        }
    }

    fn presence(&self, object: &Object) -> Presence {
        let body = self.body();
        let crown = body.head + self.set_from_figure.transform_vector3(self.pose.head * Vec3::Z * CROWN);
        Presence {
            body: Some(body),
            anchor: self.on_set(self.skeleton.chest),
            outline: outline_of(object).chain([crown]).collect(),
            bones: Bone::of_figure(&self.pose, &self.skeleton, &self.set_from_figure),
            ..Presence::of(Participant::Entity(self.who), self.room, object)
        }
    }

    /// Returns the frame of a thing that hangs on the belt, so many `degrees` from the front.
    fn on_belt(&self, prop: &Prop, bounds: Bounds, degrees: f32) -> Affine3A {
        let turn = self.pose.hips * rotation([degrees, 0.0, 0.0]);
        let size = Vec3::splat((MAX_ON_BELT / bounds.size().max_element()).min(MAX_BELT_SCALE));
        let hangs = if prop.aims { rotation([0.0, HOLSTERED_DEGREES, 0.0]) } else { Quat::IDENTITY };
        let at = self.pose.pelvis + turn * Vec3::new(0.0, 0.2 * self.build, -0.02);
        self.set_from_figure
            * Affine3A::from_scale_rotation_translation(size, turn * hangs, at)
            * Affine3A::from_translation(-bounds.centre())
    }

    /// Returns the frame of a thing in the hand. Near its `work`, a tool turns its tip to it, with its flat side out.
    fn in_hand(&self, holding: &Holding, prop: &Prop, bounds: Bounds, work: Option<Vec3>) -> Affine3A {
        let yaw = if prop.aims || holding.tilt != 0.0 { 0.0 } else { SHOWING_DEGREES * holding.hand.sign() };
        let mut size = Vec3::splat((MAX_IN_HAND / bounds.size().max_element()).min(1.0));
        let grip = prop.grip.map_or(bounds.centre().with_z(bounds.min.z), Vec3::from);
        let (mut turn, palm) = (rotation([yaw, holding.tilt, 0.0]), self.skeleton.palm(holding.hand));
        if let Some(way) =
            work.filter(|_| !prop.aims).map(|at| self.set_from_figure.inverse().transform_point3(at) - palm)
        {
            let nearness = 1.0 - ramp(WORKING_DISTANCES, way.length());
            let pointing = Quat::from_rotation_arc(Vec3::Z, way.normalize_or(Vec3::Y)) * rotation([90.0, 0.0, 0.0]);
            let touching =
                (way.length() / (bounds.max.z - grip.z).max(MIN_TOOL_LENGTH)).clamp(TOOL_SCALES[0], TOOL_SCALES[1]);
            turn = turn.slerp(pointing, nearness);
            size = size.lerp(Vec3::splat(touching).min(size * TOOL_SCALES[1]), nearness);
        }
        self.set_from_figure
            * Affine3A::from_scale_rotation_translation(size, turn, palm)
            * Affine3A::from_translation(-grip)
    }
}

fn lines_across_joints(skeleton: &Skeleton) -> [[Vec3; 2]; 5] {
    const HALF_LENGTH: f32 = 0.07;
    let [left, right] = skeleton.legs.map(|[hip, knee, ankle]| {
        let shin = (ankle - knee).normalize_or_zero() * HALF_LENGTH;
        [[knee.move_towards(hip, HALF_LENGTH), knee + shin], [ankle - shin, ankle + shin]]
    });
    let neck = (skeleton.head - skeleton.neck).normalize_or_zero() * HALF_LENGTH;
    [[skeleton.neck - neck, skeleton.neck + neck / 2.0], left[0], left[1], right[0], right[1]]
}

impl<'a> SceneBuilder<'_, 'a> {
    pub(super) fn add_figure(&mut self, who: EntityId, mut costume: Costume<'a>, spot: Spot, scale: f32) {
        let (stage, has_head) = (self.stage, self.framing.eyes_of != Some(who));
        let (mut pose, load) =
            (self.pose_of(who), Load::of(&stage.cast, self.beat, who, self.track_of(who), self.time));
        load.iter().for_each(|load| load.embrace(&stage.workshop.kit, &mut pose));
        let (set_from_figure, build) = (scaled_at(spot, scale), costume.build());
        let skeleton = Skeleton::solve(&pose, build);
        let figure = PosedFigure { who, room: spot.room, set_from_figure, pose, skeleton, build };
        costume.has_hat &= !self.add_fallen_hat(who, &costume, figure.on_set(figure.skeleton.head), scale);
        self.add_cast_offs(who, spot);
        let mesh = match self.is_detailed(spot.room, &figure.joint_bounds().grown(BEYOND_JOINTS * scale)) {
            true => stage.cast.characters.figure_mesh(who, &costume, &figure.pose, has_head),
            false => Arc::new(figure.skeleton.rough_mesh(&figure.pose, has_head)),
        };
        let object = Object::new(mesh, set_from_figure, Layer::Subject);
        let presence = Presence { facing: spot.facing, ..figure.presence(&object) };
        let radii = if presence.body.is_some_and(|body| body.is_upright) { STANDING_SHADOW } else { LYING_SHADOW };
        let centre = stage.layout.rooms[spot.room].on_floor(spot.on_plan());
        self.add_contact(spot.at, Contact { centre, direction: spot.facing, radii: radii * scale });
        self.label(|| Label::Figure(Box::new((costume, figure.pose.clone()))));
        self.add(presence, [object]);
        self.add_belongings(&figure);
        if let Some(load) = load {
            let frame = set_from_figure * load.figure_from_thing(&figure.pose);
            for grasp in self.grasps.iter_mut().filter(|grasp| grasp.thing == load.thing && grasp.who == who) {
                grasp.frame =
                    if grasp.firmness.is_some() { frame_between(&grasp.frame, &frame, load.in_arms) } else { frame };
            }
        }
    }

    fn pose_of(&self, who: EntityId) -> Pose {
        let Some((play, time)) = self.play else {
            return Performer::new(self.stage, self.beat, who, false).pose(self.time);
        };
        if self.framing.eyes_of != Some(who) {
            return living_pose(play, who, time, self.stays_behind(who));
        }
        let is_bulky = |item: Item| matches!(item, Item::Thing(thing) if self.stage.cast.things.is_bulky(thing));
        first_person_pose(play, who, time, |side| {
            let bulky = self.beat.holdings_of(who).filter(|held| held.hand == side && is_bulky(held.item));
            bulky.map(|held| held.firmness(self.time)).fold(0.0, f32::max)
        })
    }

    fn is_detailed(&self, room: usize, reach: &Bounds) -> bool {
        match self.detail {
            Detail::All => true,
            Detail::None | Detail::Jointed => false,
            Detail::SeenBy(projector) => {
                let is_near = |&other: &usize| {
                    self.stage.layout.rooms[other].outline.bounds.overlap(&reach.footprint()).min_element()
                        > -DOORWAY_DEPTH
                };
                projector.may_see(reach) && (self.seen.contains(&room) || self.seen.iter().any(is_near))
            }
        }
    }

    /// Notes where the figure has each of the level's things, and adds the props that it holds.
    fn add_belongings(&mut self, figure: &PosedFigure) {
        let (stage, beat, things, veil) = (self.stage, self.beat, &self.stage.cast.things, self.veil);
        let &PosedFigure { who, room, .. } = figure;
        for (thing, slot) in self.placement().carried_by(who).filter(|(_, slot)| *slot < BELT_PLACES.len()) {
            let frame = figure.on_belt(things[thing].prop, things.bounds(thing), BELT_PLACES[slot]);
            self.grasps.push(Grasp { thing, who, veil, room, frame, firmness: None });
        }
        for holding in beat.holdings_of(who) {
            let firmness = holding.firmness(self.time);
            let work = || Some(Target::of(stage, &beat.before, holding.works?, room)?.anchor);
            match holding.item {
                Item::Thing(thing) if firmness > 0.0 => {
                    let frame = figure.in_hand(holding, things[thing].prop, things.bounds(thing), work());
                    self.grasps.push(Grasp { thing, who, veil, room, frame, firmness: Some(firmness) });
                }
                Item::Prop(name) if firmness > MIN_PROP_SCALE => {
                    let mesh = stage.set.rooms.dressing(name, room);
                    let frame = figure.in_hand(holding, stage.workshop.kit.prop(name), mesh.bounds, work())
                        * Affine3A::from_scale(Vec3::splat(firmness));
                    let tag = FIRST_STAND_IN_TAG + self.instant.stand_ins.len() as u32;
                    let object = Object::new(mesh, frame, Layer::Subject).tagged(tag);
                    let presence =
                        Presence { tag, is_carried: true, ..Presence::of(Participant::Entity(who), room, &object) };
                    self.instant.stand_ins.push((holding.role.unwrap_or_default().to_owned(), presence));
                    self.label(|| Label::Prop(name));
                    self.add_object(object);
                }
                _ => {}
            }
        }
    }
}
