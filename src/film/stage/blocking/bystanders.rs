//! Moves those who are not the actor, so that nobody walks into anybody.

use crate::base::geometry::best;
use crate::base::name::EntityId;
use crate::film::stage::blocking::walker::{Crossing, Walker};
use crate::film::stage::track::{Motion, Track};
use crate::film::stage::{Beat, Participant, Spot, Stage};
use crate::level::setting::Mount;

pub(in crate::film::stage) const BYSTANDER_PACE: f32 = 1.9;
const ROLLING_PACE: f32 = 2.6;
/// The least metres between the middles of two who pass.
pub(in crate::film::stage) const ELBOW_ROOM: f32 = 0.62;
/// The seconds that someone may wait for the way to clear.
const DELAYS: [f32; 9] = [0.0, 0.4, 0.8, 1.3, 1.9, 2.6, 3.5, 5.0, 8.0];

/// The nearest that two come on one floor, if the second starts `lag` seconds after the first.
pub(in crate::film::stage) fn closest_approach(one: &Track, other: &Track, lag: f32) -> f32 {
    let end = one.seconds().max(other.seconds() + lag);
    let times = (0..=((end - lag) * 8.0) as u16).map(|tick| lag + f32::from(tick) / 8.0);
    times.map(|time| one.at(time).spot.at.distance(other.at(time - lag).spot.at)).fold(f32::MAX, f32::min)
}

impl<'a> Stage<'a> {
    /// The earliest trip from one spot to another that keeps clear of the beat's tracks, or else the clearest.
    fn keeping_clear(
        &self,
        beat: &Beat,
        who: EntityId,
        [from, to]: [Spot; 2],
        earliest: f32,
        pace: f32,
    ) -> (Track<'a>, Vec<Crossing>) {
        let mut ending = beat.before.clone();
        ending.spots.extend(beat.tracks.iter().map(|(&id, track)| (id, track.end())));
        let mut tried = Vec::new();
        for (delay, placement) in DELAYS.into_iter().flat_map(|delay| [(delay, &ending), (delay, &beat.before)]) {
            let mut walker = Walker::new(self, placement, who, from, pace);
            walker.track.wait_until(earliest + delay);
            walker.travel(Some(to));
            let gap = beat
                .tracks
                .values()
                .map(|other| closest_approach(other, &walker.track, 0.0))
                .fold(ELBOW_ROOM, f32::min);
            tried.push((gap - delay * 0.01, walker.track, walker.crossings));
            if gap == ELBOW_ROOM {
                break;
            }
        }
        let (_, track, crossings) = best(tried, |tried| tried.0).expect("there is a delay to try");
        (track, crossings)
    }

    /// The onlookers who start at what happens.
    pub fn startled(&self, beat: &Beat) -> impl Iterator<Item = EntityId> {
        self.looks
            .costumes
            .keys()
            .copied()
            .filter(move |&id| beat.cue.template.onlookers.is_some() && self.is_onlooker(beat, id))
    }

    /// A ball that the rules send to another room rolls there.
    pub(in crate::film::stage) fn roll_things(&self, beat: &mut Beat<'a>) {
        for (&id, _) in self.looks.things.iter().filter(|(_, look)| look.prop.rolls && look.prop.mount == Mount::Floor)
        {
            let ends = beat.before.spot(id).zip(beat.after.spot(id)).filter(|(from, to)| from.room != to.room);
            let Some((from, to)) = ends else { continue };
            let is_actor = beat.cue.actor == Some(Participant::Entity(id));
            let (track, crossings) =
                self.keeping_clear(beat, id, [from, to], if is_actor { 0.0 } else { beat.effect }, ROLLING_PACE);
            beat.after.spots.insert(id, track.end());
            if is_actor {
                (beat.act, beat.effect, beat.pace) = ([0.0, track.seconds()], track.seconds(), ROLLING_PACE);
            }
            if is_actor { &mut beat.crossings } else { &mut beat.others_crossings }.extend(crossings);
            beat.tracks.insert(id, track);
        }
    }

    /// Others who leave or enter the actor's room walk out or in. Those elsewhere just change places.
    pub(in crate::film::stage) fn move_bystanders(&self, beat: &mut Beat<'a>) {
        let (before, room) = (beat.before.clone(), self.focus_room(beat, beat.effect));
        for &id in self.looks.costumes.keys().filter(|id| !self.looks.is_down(&before.state, **id)) {
            let (Some(from), Some(to)) = (before.spot(id), beat.after.spot(id)) else { continue };
            if from.room != to.room && [from.room, to.room].contains(&room) && !beat.tracks.contains_key(&id) {
                let earliest = if beat.crossings.is_empty() { beat.effect } else { beat.act[0] + 0.5 };
                let (track, crossings) = self.keeping_clear(beat, id, [from, to], earliest, BYSTANDER_PACE);
                beat.after.spots.insert(id, track.end());
                beat.others_crossings.extend(crossings);
                beat.tracks.insert(id, track);
            }
        }
        // A startled onlooker turns to see.
        let actor = beat.cue.actor.and_then(|actor| beat.spot_of(actor.entity()?, beat.effect));
        for &id in self.looks.costumes.keys().filter(|_| beat.cue.template.onlookers.is_some()) {
            let Some((own, actor)) = before.spot(id).zip(actor).filter(|_| self.is_onlooker(beat, id)) else {
                continue;
            };
            let mut track = Track::new(own);
            track.wait_until(beat.effect - 0.45);
            track.turn_to(actor.on_plan() - own.on_plan());
            beat.after.spots.insert(id, track.end());
            beat.tracks.insert(id, track);
        }
        // Whoever the rules move on at once, as by a trap behind a door, is simply there afterwards.
        let after = &beat.after;
        let ends_elsewhere =
            |id: &EntityId, track: &Track| after.spot(*id).is_some_and(|spot| spot.room != track.end().room);
        for (id, track) in beat.tracks.iter_mut().filter(|(id, track)| ends_elsewhere(id, track)) {
            track.wait_until(beat.act[1].max(track.seconds() + 0.5));
            after.spot(*id).into_iter().for_each(|spot| track.go(spot, 0.0, Motion::Cut));
        }
    }
}
