//! A play as orders to actors who have their own legs and animations: go there, act that, take this.

use super::Play;
use crate::base::name::EntityId;
use crate::film::stage::track::{Motion, SAME_FACING_COSINE, Track};
use crate::film::stage::{Beat, Placement, Spot, Stage};
use crate::level::rules::Place;
use crate::level::story::{Change, changes_between};

/// Someone who stays within this distance has only turned.
const SAME_PLACE: f32 = 0.01;

pub(crate) struct Order<'p> {
    pub beat: usize,
    /// It starts and ends at these times, on the play's clock.
    pub times: [f32; 2],
    pub deed: Deed<'p>,
}

pub(crate) enum Deed<'p> {
    /// A character or thing is there at once.
    Place(EntityId, Spot),
    /// A thing goes to whoever or whatever has it.
    Attach {
        what: EntityId,
        holder: EntityId,
    },
    Remove(EntityId),
    /// `manner` is "walk", "slide", or the pose that they go in. The path's times are on the play's clock.
    Go {
        who: EntityId,
        manner: &'p str,
        path: Vec<(f32, Spot)>,
    },
    Turn(EntityId, Spot),
    /// Someone acts a role of the beat's template.
    Act {
        who: EntityId,
        role: &'p str,
    },
    /// Someone goes through, if need be after opening it.
    Pass {
        who: EntityId,
        door: usize,
    },
    /// A door stands open from now on, or no longer.
    Swing {
        door: usize,
        is_open: bool,
    },
    /// A fact or a number changes.
    Change(Change),
}

impl Play<'_, '_> {
    /// Lists the orders, beat by beat.
    pub fn orders(&self) -> Vec<Order<'_>> {
        let (stage, mut orders) = (self.stage, Vec::new());
        for (index, (beat, &start)) in self.beats.iter().zip(&self.starts).enumerate() {
            let mut give = |times: [f32; 2], deed| {
                orders.push(Order { beat: index, times: times.map(|time| start + time), deed });
            };
            let last = index.checked_sub(1).map(|last| &self.beats[last].after);
            rearranging(stage, last, &beat.before, &|_| false).into_iter().for_each(|deed| give([0.0; 2], deed));
            for (&who, track) in &beat.tracks {
                legs(who, track, start).into_iter().for_each(|(times, deed)| give(times, deed));
            }
            for crossing in beat.all_crossings() {
                let [[opens, shuts], [far_opens, far_shuts]] = crossing.open;
                let door = stage.layout.passages[crossing.passage].doors[0];
                give([opens.min(far_opens).max(-start), shuts.max(far_shuts)], Deed::Pass { who: crossing.who, door });
            }
            acts(stage, beat).for_each(|deed| give(beat.act, deed));
            let effects = rearranging(stage, Some(&beat.before), &beat.after, &|id| beat.tracks.contains_key(&id));
            effects.into_iter().for_each(|deed| give([beat.effect; 2], deed));
        }
        orders
    }
}

fn acts<'p>(stage: &Stage, beat: &'p Beat) -> impl Iterator<Item = Deed<'p>> {
    beat.cue.template.acting.0.iter().filter_map(move |(role, _)| {
        let who = beat.cue.role(role)?.entity().filter(|&who| stage.is_character(who))?;
        (!stage.cast.is_down(&beat.before.state, who)).then_some(Deed::Act { who, role: &role.value })
    })
}

/// A stride is how a walker goes from one time and place to the next.
type Stride<'p> = (Motion<'p>, (f32, Spot), (f32, Spot));

/// Cuts a track wherever the manner of going changes. `start` is that of its beat.
fn legs<'p>(who: EntityId, track: &Track<'p>, start: f32) -> Vec<([f32; 2], Deed<'p>)> {
    let waypoints = track.waypoints();
    let steps = Vec::from_iter(waypoints.array_windows().map(|&[(from_time, from, _), (time, to, motion)]| {
        (if motion == Motion::Turning { Motion::Walking } else { motion }, (from_time, from), (time, to))
    }));
    let leg = |steps: &[Stride<'p>]| {
        let ((motion, (begins, first), _), (_, _, (ends, last))) = (*steps.first()?, *steps.last()?);
        let manner = match motion {
            Motion::Cut => return Some(([ends; 2], Deed::Place(who, last))),
            _ if steps.iter().all(|(_, _, (_, spot))| spot.at.distance(first.at) < SAME_PLACE) => {
                return (last.facing.dot(first.facing) < SAME_FACING_COSINE)
                    .then_some(([begins, ends], Deed::Turn(who, last)));
            }
            Motion::Posed(pose) => pose,
            Motion::Still => "slide",
            Motion::Walking | Motion::Turning => "walk",
        };
        let path = [(begins, first)].into_iter().chain(steps.iter().map(|step| step.2));
        Some(([begins, ends], Deed::Go { who, manner, path: path.map(|(time, spot)| (start + time, spot)).collect() }))
    };
    steps.chunk_by(|one, next| one.0 == next.0).filter_map(leg).collect()
}

/// Lists what makes `to` of `from`, or of an empty stage. Those who go from spot to spot by themselves are left alone.
fn rearranging<'p>(
    stage: &Stage,
    from: Option<&Placement>,
    to: &Placement,
    goes: &dyn Fn(EntityId) -> bool,
) -> Vec<Deed<'p>> {
    let mut deeds = Vec::new();
    for id in stage.cast.ids() {
        let whereabouts = |placement: &Placement| match placement.state.place(id) {
            Place::HeldBy(holder) => (None, Some(holder)),
            _ => (placement.spot(id), None),
        };
        match (from.map_or((None, None), whereabouts), whereabouts(to)) {
            (old, new) if old == new => {}
            ((Some(_), _), (Some(_), _)) if goes(id) => {}
            (_, (Some(spot), _)) => deeds.push(Deed::Place(id, spot)),
            (_, (None, Some(holder))) => deeds.push(Deed::Attach { what: id, holder }),
            (_, (None, None)) => deeds.push(Deed::Remove(id)),
        }
    }
    let mut bare = to.state.clone();
    bare.values.clear();
    let changes = changes_between(stage.rules, from.map_or(&bare, |from| &from.state), &to.state);
    deeds.extend(changes.into_iter().filter(|change| !matches!(change, Change::Moved { .. })).map(Deed::Change));
    for (passage, way) in stage.layout.passages.iter().enumerate() {
        let is_open = stage.set.doors.stands_open(&to.state, passage);
        if is_open != from.is_some_and(|from| stage.set.doors.stands_open(&from.state, passage)) {
            deeds.push(Deed::Swing { door: way.doors[0], is_open });
        }
    }
    deeds
}
