//! Moves those who are not the actor, so that nobody walks into anybody.

use super::Blocker;
use super::walker::{Crossing, Walker};
use crate::base::geometry::best;
use crate::base::name::EntityId;
use crate::film::stage::track::{ELBOW_ROOM, Motion, Track};
use crate::film::stage::{Participant, Spot};
use crate::level::setting::Mount;

/// These are in metres a second.
pub(super) const BYSTANDER_PACE: f32 = 1.9;
const ROLLING_PACE: f32 = 2.6;
/// Someone may wait so many seconds for the way to clear. Each second costs as much as passing so many metres closer.
const DELAYS: [f32; 9] = [0.0, 0.4, 0.8, 1.3, 1.9, 2.6, 3.5, 5.0, 8.0];
const DELAY_WEIGHT: f32 = 0.01;
/// Those who move while the actor changes rooms set off this long after them.
const FOLLOWING_SECONDS: f32 = 0.5;
/// An onlooker starts to turn this long before the effect.
const STARTLE_LEAD_SECONDS: f32 = 0.45;
/// Someone whom the rules move on at once is seen for this long first.
const LINGERING_SECONDS: f32 = 0.5;

impl<'a> Blocker<'_, 'a> {
    /// Returns the earliest trip from one spot to another that keeps clear of the beat's tracks, or else the clearest.
    fn keeping_clear(
        &self,
        who: EntityId,
        [from, to]: [Spot; 2],
        earliest: f32,
        pace: f32,
    ) -> (Track<'a>, Vec<Crossing>) {
        let (ending, mut tried) = (self.at_ends_of_tracks(), Vec::new());
        for (delay, placement) in DELAYS.into_iter().flat_map(|delay| [(delay, &ending), (delay, self.before)]) {
            let mut walker = Walker::new(self.stage, placement, who, from, pace);
            walker.track.wait_until(earliest + delay);
            walker.travel(Some(to));
            let gaps = self.beat.tracks.values().map(|other| other.closest_approach(&walker.track, 0.0));
            let gap = gaps.fold(ELBOW_ROOM, f32::min);
            tried.push((gap - delay * DELAY_WEIGHT, walker.track, walker.crossings));
            if gap == ELBOW_ROOM {
                break;
            }
        }
        let (_, track, crossings) = best(tried, |tried| tried.0).expect("there is a delay to try");
        (track, crossings)
    }

    /// Gives someone a track, and leaves them where it ends.
    fn send(&mut self, who: EntityId, track: Track<'a>) {
        self.beat.after.spots.insert(who, track.end());
        self.beat.tracks.insert(who, track);
    }

    /// A ball that the rules send to another room rolls there.
    pub(super) fn roll_things(&mut self) {
        let things = &self.stage.cast.things;
        for id in things.ids().filter(|&id| things[id].prop.rolls && things[id].prop.mount == Mount::Floor) {
            let ends = self.before.spot(id).zip(self.beat.after.spot(id)).filter(|(from, to)| from.room != to.room);
            let Some((from, to)) = ends else { continue };
            let is_actor = self.cue.actor == Some(Participant::Entity(id));
            let earliest = if is_actor { 0.0 } else { self.beat.effect };
            let ((track, crossings), beat) =
                (self.keeping_clear(id, [from, to], earliest, ROLLING_PACE), &mut self.beat);
            if is_actor {
                (beat.act, beat.effect, beat.pace) = ([0.0, track.seconds()], track.seconds(), ROLLING_PACE);
            }
            if is_actor { &mut beat.crossings } else { &mut beat.others_crossings }.extend(crossings);
            self.send(id, track);
        }
    }

    /// Others who leave or enter the actor's room walk out or in. Those elsewhere just change places.
    pub(super) fn move_bystanders(&mut self) {
        let (stage, before) = (self.stage, self.before);
        let room = stage.focus_room(&self.beat, self.beat.effect);
        for id in stage.cast.characters.ids().filter(|&id| !stage.cast.is_down(&before.state, id)) {
            let beat = &self.beat;
            let (Some(from), Some(to)) = (before.spot(id), beat.after.spot(id)) else { continue };
            if from.room != to.room && [from.room, to.room].contains(&room) && !beat.tracks.contains_key(&id) {
                let earliest = if beat.crossings.is_empty() { beat.effect } else { beat.act[0] + FOLLOWING_SECONDS };
                let (track, crossings) = self.keeping_clear(id, [from, to], earliest, BYSTANDER_PACE);
                self.beat.others_crossings.extend(crossings);
                self.send(id, track);
            }
        }
        // A startled onlooker turns to see.
        let actor = self.cue.actor.and_then(|actor| self.beat.spot_of(actor.entity()?, self.beat.effect));
        for id in stage.cast.characters.ids() {
            let Some((own, actor)) = before.spot(id).zip(actor).filter(|_| self.beat.startles(stage, id)) else {
                continue;
            };
            let mut track = Track::new(own);
            track.wait_until(self.beat.effect - STARTLE_LEAD_SECONDS);
            track.turn_to(actor.on_plan() - own.on_plan());
            self.send(id, track);
        }
        // Whoever the rules move on at once, as by a trap behind a door, is simply there afterwards.
        for (&id, track) in &mut self.beat.tracks {
            if let Some(spot) = self.beat.after.spot(id).filter(|spot| spot.room != track.end().room) {
                track.wait_until(self.beat.act[1].max(track.seconds() + LINGERING_SECONDS));
                track.go(spot, 0.0, Motion::Cut);
            }
        }
    }
}
