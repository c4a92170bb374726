//! Characters at one instant, with what they hold and carry.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::base::geometry::{Bounds, placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::kit::{Pose, Side, Skeleton};
use crate::film::stage::acting::TOOL_LENGTH;
use crate::film::stage::acting::holding::Item;
use crate::film::stage::clash::figure_bones;
use crate::film::stage::scene::inventory::Label;
use crate::film::stage::scene::things::{Grasp, between};
use crate::film::stage::scene::{Body, Detail, FIRST_STAND_IN_TAG, SceneBuilder};
use crate::film::stage::{Participant, Presence, Spot};
use crate::graphics::scene::{Contact, Layer, Object};
use crate::level::rules::Place;

/// The greatest sizes of things in a hand and on a belt, in metres.
const IN_HAND: f32 = 0.8;
const ON_BELT: f32 = 0.2;
/// Round the hips, in degrees from the front.
const BELT_PLACES: [f32; 6] = [-62.0, 62.0, -112.0, 112.0, -155.0, 155.0];
const OUTLINE_POINTS: usize = 120;

impl<'s, 'a> SceneBuilder<'s, 'a> {
    pub(in crate::film::stage) fn add_character(&mut self, who: EntityId, spot: Spot) {
        let (stage, state) = (self.stage, &self.beat.placement(self.time).state);
        let mut costume = stage.costume(state, who);
        let jumps = self.beat.bare_jumps(who).filter(|_| self.stays_behind(who));
        let scale = costume.height() * self.framing.figure_scale * self.size_round(jumps);
        self.add_puff(who, spot);
        let frame = placed(spot.at, spot.facing) * Affine3A::from_scale(Vec3::splat(scale));
        if costume.is_beast() {
            return self.add_beast(who, spot, frame);
        }
        let is_own = self.framing.eyes_of == Some(who);
        let (mut pose, burden) = (self.pose_of(who), self.burden(who));
        burden.iter().for_each(|burden| burden.embrace(stage, &mut pose, costume.build()));
        let skeleton = Skeleton::solve(&pose, costume.build());
        costume.has_hat &= !self.add_fallen_hat(who, &costume, frame.transform_point3(skeleton.head), scale);
        self.add_cast_offs(who, spot);
        let joints_at = skeleton.arms.as_flattened().iter().chain(skeleton.legs.as_flattened()).chain([&skeleton.head]);
        let reach = Bounds::around(joints_at.map(|&point| frame.transform_point3(point))).grown(0.45 * scale);
        let mesh = match self.is_detailed(spot.room, &reach) {
            true => stage.figure_mesh(who, &costume, &pose, !is_own),
            false => Arc::new(skeleton.rough_mesh(&pose, !is_own)),
        };
        let on_set = |point: Vec3| frame.transform_point3(point);
        let body = Body {
            head: on_set(skeleton.head),
            waist: on_set(pose.pelvis),
            hands: Side::BOTH.map(|side| on_set(skeleton.palm(side))),
            elbows: skeleton.arms.map(|[_, elbow, _]| on_set(elbow)),
            joints: joints(&skeleton).map(|ends| ends.map(on_set)),
            gaze: frame.transform_vector3(pose.head * Vec3::Y).normalize_or(Vec3::Y),
            is_upright: (pose.chest * Vec3::Z).z > 0.5,
        };
        let radii = if body.is_upright { Vec2::new(0.36, 0.32) } else { Vec2::new(0.42, 0.98) };
        let centre = stage.layout.rooms[spot.room].on_floor(spot.on_plan());
        self.add_contact(spot.at, Contact { centre, direction: spot.facing, radii: radii * scale });
        let object = Object::new(mesh, frame, Layer::Subject);
        let crown = body.head + frame.transform_vector3(pose.head * Vec3::Z * 0.2);
        let outline = outline_of(&object).chain([crown]).collect();
        let presence = Presence {
            body: Some(body),
            anchor: on_set(skeleton.chest),
            outline,
            bones: figure_bones(&pose, &skeleton, &frame),
            ..Presence::of(Participant::Entity(who), spot.room, &object)
        };
        self.label(|| Label::Figure(Box::new((costume.clone(), pose.clone()))));
        self.add(Presence { facing: spot.facing, ..presence }, [object]);
        self.add_belongings(who, spot.room, &frame, &pose, &skeleton);
        if let Some(burden) = burden {
            let frame = frame * burden.frame(stage, &pose, costume.build());
            for grasp in self.grasps.iter_mut().filter(|grasp| grasp.thing == burden.thing && grasp.who == who) {
                grasp.frame =
                    if grasp.firmness.is_some() { between(&grasp.frame, &frame, burden.share) } else { frame };
            }
        }
    }

    fn pose_of(&self, who: EntityId) -> Pose {
        let Some((play, time)) = self.play else { return self.stage.pose_of(self.beat, who, self.time, false) };
        if self.framing.eyes_of != Some(who) {
            return play.pose(who, time, self.stays_behind(who));
        }
        let is_bulky = |item: Item| matches!(item, Item::Thing(thing) if self.stage.is_bulky(thing));
        let bulky = || self.beat.holdings.iter().filter(|held| held.who == who && is_bulky(held.item));
        play.own_pose(who, time, |side| {
            bulky().filter(|held| held.hand == side).map(|held| held.firmness(self.time)).fold(0.0, f32::max)
        })
    }

    pub(in crate::film::stage) fn is_detailed(&self, room: usize, reach: &Bounds) -> bool {
        match self.detail {
            Detail::All => true,
            Detail::None | Detail::Jointed => false,
            // Someone in a doorway still counts as in the room that they leave.
            Detail::SeenBy(projector) => {
                let is_near = |&other: &usize| {
                    self.stage.layout.rooms[other].outline.bounds.overlap(&reach.footprint()).min_element() > -0.3
                };
                projector.may_see(reach) && (self.seen.contains(&room) || self.seen.iter().any(is_near))
            }
        }
    }

    /// All that `who` has, each with its place on them.
    pub(in crate::film::stage) fn carried_by(
        &self,
        who: EntityId,
    ) -> impl Iterator<Item = (EntityId, usize)> + use<'s, 'a> {
        let placement = self.beat.placement(self.time);
        placement
            .slots
            .iter()
            .filter(move |(thing, _)| placement.state.place(**thing) == Place::HeldBy(who))
            .map(|(&thing, &slot)| (thing, slot))
    }

    fn add_belongings(&mut self, who: EntityId, room: usize, frame: &Affine3A, pose: &Pose, skeleton: &Skeleton) {
        let stage = self.stage;
        let on_belt = |thing: EntityId, degrees: f32| {
            let bounds = stage.thing_bounds(thing);
            let turn = pose.hips * rotation([degrees, 0.0, 0.0]);
            let size = Vec3::splat((ON_BELT / bounds.size().max_element()).min(0.7));
            let hangs = if stage.looks.things[&thing].prop.aims { rotation([0.0, 80.0, 0.0]) } else { Quat::IDENTITY };
            let at = pose.pelvis + turn * Vec3::new(0.0, 0.2 * stage.looks.costumes[&who].build(), -0.02);
            *frame
                * Affine3A::from_scale_rotation_translation(size, turn * hangs, at)
                * Affine3A::from_translation(-bounds.centre())
        };
        for (thing, slot) in self.carried_by(who).filter(|(_, slot)| *slot < BELT_PLACES.len()) {
            self.grasps.push(Grasp {
                thing,
                who,
                veil: self.veil,
                room,
                frame: on_belt(thing, BELT_PLACES[slot]),
                firmness: None,
            });
        }
        for holding in self.beat.holdings.iter().filter(|holding| holding.who == who) {
            let firmness = holding.firmness(self.time);
            let held = |prop: &crate::film::kit::Prop, bounds: Bounds| {
                // Turned out of the body's plane, a flat thing shows its face to a camera at the front or the side.
                let yaw = if prop.aims || holding.tilt != 0.0 { 0.0 } else { 40.0 * holding.hand.sign() };
                let mut size = Vec3::splat((IN_HAND / bounds.size().max_element()).min(1.0));
                let grip = prop.grip.map_or(bounds.centre().with_z(bounds.min.z), Vec3::from);
                let (mut turn, palm) = (rotation([yaw, holding.tilt, 0.0]), skeleton.palm(holding.hand));
                // Near its work, a tool turns its tip to it, with its flat side out.
                let work =
                    holding.works.filter(|_| !prop.aims).and_then(|work| stage.target(&self.beat.before, work, room));
                if let Some(way) = work.map(|work| frame.inverse().transform_point3(work.anchor) - palm) {
                    let share = 1.0 - smoothstep(1.7 * TOOL_LENGTH, 2.4 * TOOL_LENGTH, way.length());
                    turn = turn.slerp(
                        Quat::from_rotation_arc(Vec3::Z, way.normalize_or(Vec3::Y)) * rotation([90.0, 0.0, 0.0]),
                        share,
                    );
                    size = size.lerp(
                        Vec3::splat((way.length() / (bounds.max.z - grip.z).max(0.01)).clamp(0.55, 1.15))
                            .min(size * 1.15),
                        share,
                    );
                }
                *frame * Affine3A::from_scale_rotation_translation(size, turn, palm) * Affine3A::from_translation(-grip)
            };
            match holding.item {
                Item::Thing(thing) if firmness > 0.0 => {
                    let frame = held(stage.looks.things[&thing].prop, stage.thing_bounds(thing));
                    self.grasps.push(Grasp { thing, who, veil: self.veil, room, frame, firmness: Some(firmness) });
                }
                Item::Prop(name) if firmness > 0.01 => {
                    let mesh = stage.dressing(name, room);
                    let frame =
                        held(stage.workshop.kit.prop(name), mesh.bounds) * Affine3A::from_scale(Vec3::splat(firmness));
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

fn joints(skeleton: &Skeleton) -> [[Vec3; 2]; 5] {
    const REACH: f32 = 0.07;
    let [left, right] = skeleton.legs.map(|[hip, knee, ankle]| {
        let shin = (ankle - knee).normalize_or_zero() * REACH;
        [[knee.move_towards(hip, REACH), knee + shin], [ankle - shin, ankle + shin]]
    });
    let neck = (skeleton.head - skeleton.neck).normalize_or_zero() * REACH;
    [[skeleton.neck - neck, skeleton.neck + neck / 2.0], left[0], left[1], right[0], right[1]]
}

pub(in crate::film::stage) fn outline_of(object: &Object) -> impl Iterator<Item = Vec3> {
    let positions = &object.mesh.positions;
    positions
        .iter()
        .step_by(positions.len() / OUTLINE_POINTS + 1)
        .map(|&point| object.set_from_mesh.transform_point3(point))
}
