//! Builds the scene for one instant: the set, and then each doorway, character and thing as its own beat has it.

mod doorways;
mod dropped_props;
mod figures;
mod inventory;
mod skinned_meshes;
mod things;

use glam::{Affine3A, Vec3};

use super::beat::SHRINKING_SECONDS;
use super::blocking::Veil;
use super::set::rooms_seen;
use super::track::Track;
use super::{Beat, Detail, Framing, Instant, Participant, Placement, Play, Presence, Reach, Spot, Stage};
use crate::base::geometry::{placed, smoothstep};
use crate::base::name::EntityId;
use crate::graphics::scene::{Contact, Object};
use inventory::Label;
use things::Grasp;

pub(crate) use inventory::{Article, Figure, Inventory, Owner};

/// In the open air, a film shows the rooms within this distance.
const FARTHEST: f32 = 40.0;
/// Someone who is further above or below the floor has no contact shadow.
const MAX_SHADOW_HEIGHT: f32 = 1.0;
/// Nothing is scaled by less than this, so that its frame can still be inverted.
const MIN_SCALE: f32 = 1e-3;

/// A scene builder holds an instant while it is put together.
pub(super) struct SceneBuilder<'s, 'a> {
    stage: &'s Stage<'a>,
    /// The beat, the time in it and the veil are those of whoever or whatever is being added.
    beat: &'s Beat<'a>,
    time: f32,
    veil: Option<Veil>,
    /// A film has all the beats, and a time on their clock.
    play: Option<(&'s Play<'s, 'a>, f32)>,
    framing: Framing,
    detail: Detail,
    /// The lens can see into these rooms.
    seen: Vec<usize>,
    instant: Instant,
    grasps: Vec<Grasp>,
    /// For an inventory, these say what some objects are, by their indices in the scene.
    labels: Vec<(usize, Label<'a>)>,
}

impl<'s, 'a> SceneBuilder<'s, 'a> {
    pub fn of_beat(stage: &'s Stage<'a>, beat: &'s Beat<'a>, time: f32, framing: Framing) -> Self {
        let room = stage.focus_room(beat, time);
        let seen = framing.reach.rooms_round(&stage.set.rooms, room);
        let instant = Instant::new(stage.set.empty_scene(room, &seen, framing.reach), room, seen.clone());
        let (veil, play, grasps, labels) = Default::default();
        Self { stage, beat, time, veil, play, framing, detail: Detail::All, seen, instant, grasps, labels }
    }

    /// The scene is put up round `room`.
    pub fn of_play(play: &'s Play<'s, 'a>, room: usize, time: f32, framing: Framing, detail: Detail) -> Self {
        let set = &play.stage.set;
        let mut rooms = framing.reach.rooms_round(&set.rooms, room);
        let afar = || Reach::Cutaway(FARTHEST).rooms_round(&set.rooms, room);
        let seen = match (detail, framing.reach) {
            (Detail::SeenBy(projector), Reach::EyeLevel) => {
                rooms_seen(&set.rooms, room, &projector).unwrap_or_else(afar)
            }
            _ => rooms.clone(),
        };
        rooms.extend(Vec::from_iter(seen.iter().filter(|room| !rooms.contains(room))));
        let instant = Instant::new(set.steady_scene(room, &seen, framing.reach), room, rooms);
        Self::in_play(play, time, framing, detail, seen, instant)
    }

    fn in_play(
        play: &'s Play<'s, 'a>,
        now: f32,
        framing: Framing,
        detail: Detail,
        seen: Vec<usize>,
        instant: Instant,
    ) -> Self {
        let ((beat, time), (veil, grasps, labels)) = (play.within(play.latest(now), now), Default::default());
        Self {
            stage: play.stage,
            beat,
            time,
            veil,
            play: Some((play, now)),
            framing,
            detail,
            seen,
            instant,
            grasps,
            labels,
        }
    }

    pub fn finish(mut self) -> Instant {
        let (stage, rooms) = (self.stage, self.instant.rooms.clone());
        for &(passage, end) in rooms.iter().flat_map(|&room| stage.layout.passages_of(room)) {
            self.add_doorway(passage, end);
        }
        stage.cast.characters.ids().for_each(|who| self.add_character(who));
        stage.cast.things.ids().for_each(|thing| self.add_thing(thing));
        self.add_stands();
        self.add_boats();
        self.instant
    }

    /// Goes over to the beat that says where `participant` is.
    fn turn_to(&mut self, participant: Participant) {
        if let Some((play, time)) = self.play {
            (self.beat, self.time) = play.within(play.owner(participant, time), time);
        }
        let left_behind = participant.entity().filter(|&who| self.stays_behind(who));
        self.veil = left_behind.and_then(|who| self.track_of(who)?.veil(self.time));
    }

    /// Returns whether the camera stays behind when `who` goes out of sight.
    fn stays_behind(&self, who: EntityId) -> bool {
        self.play.is_some() && self.framing.eases_jumps && self.framing.goes_with != Some(who)
    }

    fn track_of(&self, who: EntityId) -> Option<&'s Track<'a>> {
        self.beat.track_of(who, self.stays_behind(who))
    }

    fn placement(&self) -> &'s Placement {
        self.beat.placement(self.time)
    }

    fn add_character(&mut self, who: EntityId) {
        self.turn_to(Participant::Entity(who));
        let Some(resting) = self.placement().spot(who) else { return };
        let spot = self.track_of(who).map_or(resting, |track| track.at(self.time).spot);
        if !self.instant.rooms.contains(&spot.room) {
            return;
        }
        let costume = self.stage.cast.costume(&self.placement().state, who);
        let jumps = self.beat.bare_jumps(who).filter(|_| self.stays_behind(who));
        let scale = costume.height() * self.framing.figure_scale * self.size_round(jumps);
        self.add_puff(who, spot);
        if costume.is_skinned_mesh() {
            self.add_skinned_mesh(who, spot, scale);
        } else {
            self.add_figure(who, costume, spot, scale);
        }
    }

    fn add(&mut self, presence: Presence, objects: impl IntoIterator<Item = Object>) {
        objects.into_iter().for_each(|object| self.add_object(object.tagged(presence.tag)));
        self.instant.presences.push(presence);
    }

    fn add_object(&mut self, object: Object) {
        self.instant.scene.objects.push(if let Some(veil) = self.veil { veil.trim(object) } else { object });
    }

    /// Adds the soft shadow under someone who is at `feet`.
    fn add_contact(&mut self, feet: Vec3, contact: Contact) {
        let is_near_floor = (feet.z - contact.centre.z).abs() < MAX_SHADOW_HEIGHT;
        if is_near_floor && self.veil.is_none_or(|veil| !veil.hides(feet)) {
            self.instant.scene.contacts.push(contact);
        }
    }

    /// Says what the next object is, if this is for an inventory.
    fn label(&mut self, label: impl FnOnce() -> Label<'a>) {
        if matches!(self.detail, Detail::Jointed) {
            self.labels.push((self.instant.scene.objects.len(), label()));
        }
    }

    /// In a film, what has to jump at one of `times` shrinks to nothing before it and grows back after.
    fn size_round(&self, times: impl Iterator<Item = f32>) -> f32 {
        let size = |jump: f32| {
            let room = if self.time <= jump && jump > 0.0 { jump } else { self.beat.seconds - jump };
            smoothstep(0.0, SHRINKING_SECONDS.min(room), (self.time - jump).abs())
        };
        times.filter(|_| self.play.is_some()).map(size).fold(1.0, f32::min).max(MIN_SCALE)
    }
}

/// Returns the frame of a model that stands on a spot.
fn scaled_at(spot: Spot, scale: f32) -> Affine3A {
    placed(spot.at, spot.facing) * Affine3A::from_scale(Vec3::splat(scale))
}

/// Samples the points of an object's mesh.
fn outline_of(object: &Object) -> impl Iterator<Item = Vec3> {
    const POINTS: usize = 120;
    let positions = &object.mesh.positions;
    positions.iter().step_by(positions.len() / POINTS + 1).map(|&point| object.set_from_mesh.transform_point3(point))
}
