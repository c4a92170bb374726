//! Who has what in which hand, and when.

use glam::Vec3;

use crate::base::geometry::smoothstep;
use crate::base::name::EntityId;
use crate::film::kit::{Fingers, Grip, Pose, Prop, Side};
use crate::film::stage::beat::SHRINKING_SECONDS;
use crate::film::stage::cast::Things;
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Beat, Cue, Participant, Placement, Stage};
use crate::film::template::Hold;
use crate::level::rules::Place;
use crate::level::story::{Change, changes_between};

/// A thing takes this long to come into the hand.
const GRASP_SECONDS: f32 = 0.24;
/// A thing that the step names, but the template does not, is in the hand between these fractions of the act.
const NAMED_THING_HELD: [f32; 2] = [0.08, 0.94];
/// A hand no longer hangs, and so is not brought forward, as it goes these distances ahead of the pelvis or above it.
const HAND_AHEAD: [f32; 2] = [0.12, 0.3];
const HAND_RAISED: [f32; 2] = [0.2, 0.35];
/// Fingers count as pointing up over these sines of their slope.
const FINGERS_UP: [f32; 2] = [0.4, 0.6];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item<'a> {
    Thing(EntityId),
    /// This prop stands for nothing in the level.
    Prop(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Holding<'a> {
    pub item: Item<'a>,
    pub role: Option<&'a str>,
    pub who: EntityId,
    pub hand: Side,
    pub times: [f32; 2],
    pub tilt: f32,
    pub is_watched: bool,
    /// The item is used on this, if the hand that holds it reaches for something else.
    pub works: Option<Participant>,
}

impl<'a> Holding<'a> {
    /// Lists the template's holds, and then any other thing that the step names and someone has a free hand for.
    pub fn all_in(stage: &Stage<'a>, beat: &Beat<'a>) -> Vec<Self> {
        let (cue, cast) = (&beat.cue, &stage.cast);
        let mut holdings =
            Vec::from_iter(cue.template.holds.iter().filter_map(|hold| Self::of_hold(stage, cue, beat, hold)));
        for thing in cue.named.iter().filter_map(|one| one.entity()).filter(|&id| cast.things.contains(id)) {
            let holder = |placement: &Placement| match placement.state.place(thing) {
                Place::HeldBy(holder) if cast.characters.has_hands(holder) => Some(holder),
                _ => None,
            };
            let Some(who) = holder(&beat.before).or(holder(&beat.after)) else { continue };
            let is_free = |hand: &Side| !holdings.iter().any(|other| other.who == who && other.hand == *hand);
            if let Some(hand) = Side::BOTH.into_iter().find(is_free)
                && !holdings.iter().any(|other| other.item == Item::Thing(thing))
            {
                let [from, to] = NAMED_THING_HELD.map(|fraction| beat.time_at(fraction));
                let (item, times) =
                    (Item::Thing(thing), [if holder(&beat.before).is_some() { from } else { beat.effect }, to]);
                holdings.push(Self { item, role: None, who, hand, times, tilt: 0.0, is_watched: false, works: None });
            }
        }
        holdings.iter_mut().for_each(|holding| holding.keep_within(beat, &cast.things));
        holdings
    }

    fn of_hold(stage: &Stage<'a>, cue: &Cue<'a>, beat: &Beat, hold: &'a Hold) -> Option<Self> {
        let holder = hold.who.as_ref().map_or(cue.actor, |role| cue.role(role))?;
        let who = holder.entity().filter(|&id| stage.cast.characters.has_hands(id))?;
        let played = hold.what.as_ref().and_then(|role| cue.role(role)?.entity());
        let thing = played.filter(|&id| stage.cast.things.contains(id)).map(Item::Thing);
        let counted = || {
            counted_prop(stage, cue, who).filter(|_| hold.what.is_some() && std::ptr::eq(hold, &cue.template.holds[0]))
        };
        let item =
            thing.or_else(|| Some(Item::Prop(counted().or(hold.or.as_ref().map(|prop| prop.value.as_str()))?)))?;
        Some(Self {
            item,
            role: hold.what.as_ref().map(|role| role.value.as_str()),
            who,
            hand: hold.hand,
            times: [hold.from, hold.to].map(|fraction| beat.time_at(fraction)),
            tilt: hold.tilt,
            is_watched: hold.watched,
            works: worked(cue, who, hold.hand).filter(|target| target.entity().map(Item::Thing) != Some(item)),
        })
    }

    /// Nothing is in the hand from one beat to the next, and what lies in another room needs time to go from there.
    fn keep_within(&mut self, beat: &Beat, things: &Things) {
        let margin = |placement: &Placement| {
            let Item::Thing(thing) = self.item else { return GRASP_SECONDS };
            let is_far = placement.resting_frame(things, thing).is_some_and(|(room, _)| self.is_far_from(beat, room));
            GRASP_SECONDS + SHRINKING_SECONDS * f32::from(is_far)
        };
        let middle = beat.seconds / 2.0;
        let (first, last) = (margin(&beat.before).min(middle), (beat.seconds - margin(&beat.after)).max(middle));
        self.times = self.times.map(|time| time.clamp(first, last));
    }

    /// Returns the times of the first touch and the last.
    pub fn span(&self) -> [f32; 2] {
        [self.times[0] - GRASP_SECONDS, self.times[1] + GRASP_SECONDS]
    }

    /// Returns whether the holder is elsewhere than in `room` as they take hold, and as they let go.
    pub fn is_far_from(&self, beat: &Beat, room: usize) -> bool {
        self.times.iter().all(|&time| beat.spot_of(self.who, time).is_none_or(|spot| spot.room != room))
    }

    /// The firmness runs from 0 out of the hand to 1 in it.
    pub fn firmness(&self, time: f32) -> f32 {
        let [from, to] = self.times;
        smoothstep(from - GRASP_SECONDS, from, time) * (1.0 - smoothstep(to, to + GRASP_SECONDS, time))
    }

    pub fn is_firm(&self, time: f32) -> bool {
        self.firmness(time) > 0.5
    }

    /// Brings a hanging hand forward, so that what it holds shows.
    pub(super) fn present(&self, pose: &mut Pose, time: f32) {
        let (side, firmness) = (self.hand, self.firmness(time));
        let held_out = pose.pelvis + pose.chest * Vec3::new(side.sign() * 0.33, 0.33, 0.24);
        let from_pelvis = pose.side(side).wrist - pose.pelvis;
        let fraction = firmness * (1.0 - ramp(HAND_AHEAD, from_pelvis.y)) * (1.0 - ramp(HAND_RAISED, from_pelvis.z));
        let limbs = pose.side_mut(side);
        limbs.wrist = limbs.wrist.lerp(held_out, fraction);
        limbs.elbow = limbs.elbow.lerp(Vec3::new(side.sign() * 0.5, -0.6, -1.0), fraction);
        // The fingers close, and unless they point up, the thumb comes on top.
        limbs.hand = limbs.hand.blended(&Fingers::from(Grip::Gun), firmness);
        limbs.back =
            limbs.back.lerp(Vec3::new(side.sign(), 0.0, 0.15), firmness * (1.0 - ramp(FINGERS_UP, limbs.fingers.z)));
    }
}

/// A number that changes stands for things, if the kit has one by its name: `keys`, `coins`.
fn counted_prop<'a>(stage: &Stage<'a>, cue: &Cue, who: EntityId) -> Option<&'a str> {
    changes_between(stage.rules, &cue.before, &cue.after).into_iter().find_map(|change| match change {
        Change::Number { atom, .. } if atom.entities == [who] => {
            let (name, prop): (_, &Prop) =
                stage.workshop.kit.guess([stage.rules.relation(atom.relation).name.as_str()])?;
            prop.grip.and(Some(name))
        }
        _ => None,
    })
}

/// Returns what the template has a hand of `who` reach for.
fn worked(cue: &Cue, who: EntityId, hand: Side) -> Option<Participant> {
    let own = cue.template.acting.0.iter().filter(|(role, _)| cue.role(role) == Some(Participant::Entity(who)));
    own.flat_map(|(_, keys)| keys)
        .find_map(|key| cue.role(if hand == Side::Left { &key.left } else { &key.right }.as_ref()?))
}
