//! Who has what in which hand, and when.

use glam::Vec3;

use crate::base::geometry::smoothstep;
use crate::base::name::EntityId;
use crate::film::kit::{Fingers, Grip, Pose, Prop, Side};
use crate::film::stage::scene::SHRINKING_SECONDS;
use crate::film::stage::{Beat, Cue, Participant, Placement, Stage};
use crate::film::template::Hold;
use crate::level::rules::Place;
use crate::level::story::{Change, changes_between};

/// A thing takes this long to come into the hand.
const GRASP_SECONDS: f32 = 0.24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::film::stage) enum Item<'a> {
    Thing(EntityId),
    /// A prop that stands for nothing in the level.
    Prop(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Holding<'a> {
    pub item: Item<'a>,
    pub role: Option<&'a str>,
    pub who: EntityId,
    pub hand: Side,
    pub times: [f32; 2],
    pub tilt: f32,
    pub is_watched: bool,
    /// What it is used on, if the hand that holds it reaches for something else.
    pub works: Option<Participant>,
}

impl Holding<'_> {
    /// From the first touch to the last.
    pub fn span(&self) -> [f32; 2] {
        [self.times[0] - GRASP_SECONDS, self.times[1] + GRASP_SECONDS]
    }

    /// Whether the holder is elsewhere than in `room` as they take hold, and as they let go.
    pub fn is_far_from(&self, beat: &Beat, room: usize) -> bool {
        self.times.iter().all(|&time| beat.spot_of(self.who, time).is_none_or(|spot| spot.room != room))
    }

    /// From 0 out of the hand to 1 in it.
    pub fn firmness(&self, time: f32) -> f32 {
        let [from, to] = self.times;
        smoothstep(from - GRASP_SECONDS, from, time) * (1.0 - smoothstep(to, to + GRASP_SECONDS, time))
    }
}

impl<'a> Stage<'a> {
    pub(in crate::film::stage) fn has_hands(&self, id: EntityId) -> bool {
        self.looks.costumes.get(&id).is_some_and(|costume| !costume.is_beast())
    }

    /// The template's, and then any other thing that the step names and someone holds, while there are hands for it.
    pub(in crate::film::stage) fn holdings(&self, beat: &Beat<'a>) -> Vec<Holding<'a>> {
        let cue = &beat.cue;
        let holding = |hold: &'a Hold| {
            let who = hold
                .who
                .as_ref()
                .map_or(cue.actor, |role| cue.role(role))?
                .entity()
                .filter(|&id| self.has_hands(id))?;
            let played = hold.what.as_ref().and_then(|role| cue.role(role)?.entity());
            let thing = played.filter(|id| self.looks.things.contains_key(id)).map(Item::Thing);
            let counted = || {
                self.counted_prop(beat, who)
                    .filter(|_| hold.what.is_some() && std::ptr::eq(hold, &cue.template.holds[0]))
            };
            let item =
                thing.or_else(|| Some(Item::Prop(counted().or(hold.or.as_ref().map(|prop| prop.value.as_str()))?)))?;
            Some(Holding {
                item,
                role: hold.what.as_ref().map(|role| role.value.as_str()),
                who,
                hand: hold.hand,
                times: [hold.from, hold.to].map(|share| beat.time_at(share)),
                tilt: hold.tilt,
                is_watched: hold.watched,
                works: worked(cue, who, hold.hand).filter(|target| target.entity().map(Item::Thing) != Some(item)),
            })
        };
        let mut holdings: Vec<Holding> = cue.template.holds.iter().filter_map(holding).collect();
        for thing in cue
            .named
            .iter()
            .filter_map(|participant| participant.entity())
            .filter(|id| self.looks.things.contains_key(id))
        {
            let holder = |placement: &Placement| match placement.state.place(thing) {
                Place::HeldBy(holder) if self.has_hands(holder) => Some(holder),
                _ => None,
            };
            let Some(who) = holder(&beat.before).or(holder(&beat.after)) else { continue };
            let is_free = |hand: &Side| !holdings.iter().any(|other| other.who == who && other.hand == *hand);
            if let Some(hand) = Side::BOTH.into_iter().find(is_free)
                && !holdings.iter().any(|other| other.item == Item::Thing(thing))
            {
                let from = if holder(&beat.before).is_some() { beat.time_at(0.08) } else { beat.effect };
                holdings.push(Holding {
                    item: Item::Thing(thing),
                    role: None,
                    who,
                    hand,
                    times: [from, beat.time_at(0.94)],
                    tilt: 0.0,
                    is_watched: false,
                    works: None,
                });
            }
        }
        // Nothing is in the hand from one beat to the next, and what lies in another room needs time to go from there.
        let middle = beat.seconds / 2.0;
        for holding in &mut holdings {
            let margin = |placement: &Placement| {
                let Item::Thing(thing) = holding.item else { return GRASP_SECONDS };
                let is_far =
                    self.resting_frame(placement, thing).is_some_and(|(room, _)| holding.is_far_from(beat, room));
                GRASP_SECONDS + SHRINKING_SECONDS * f32::from(is_far)
            };
            let (first, last) = (margin(&beat.before).min(middle), (beat.seconds - margin(&beat.after)).max(middle));
            holding.times = holding.times.map(|time| time.clamp(first, last));
        }
        holdings
    }

    /// A number that changes stands for things, if the kit has one by its name: `keys`, `coins`.
    fn counted_prop(&self, beat: &Beat, who: EntityId) -> Option<&'a str> {
        changes_between(self.rules, &beat.cue.before, &beat.cue.after).into_iter().find_map(|change| match change {
            Change::Number { atom, .. } if atom.entities == [who] => {
                let (name, prop): (_, &Prop) =
                    self.workshop.kit.guess([self.rules.relation(atom.relation).name.as_str()])?;
                prop.grip.and(Some(name))
            }
            _ => None,
        })
    }
}

/// What the template has a hand of `who` reach for.
fn worked(cue: &Cue, who: EntityId, hand: Side) -> Option<Participant> {
    let own = cue.template.acting.0.iter().filter(|(role, _)| cue.role(role) == Some(Participant::Entity(who)));
    own.flat_map(|(_, keys)| keys)
        .find_map(|key| cue.role(if hand == Side::Left { &key.left } else { &key.right }.as_ref()?))
}

/// Brings a hanging hand forward, so that what it holds shows.
pub(in crate::film::stage) fn present(pose: &mut Pose, side: Side, firmness: f32) {
    let held_out = pose.pelvis + pose.chest * Vec3::new(side.sign() * 0.33, 0.33, 0.24);
    let from_pelvis = pose.side(side).wrist - pose.pelvis;
    let share = firmness * (1.0 - smoothstep(0.12, 0.3, from_pelvis.y)) * (1.0 - smoothstep(0.2, 0.35, from_pelvis.z));
    let limbs = pose.side_mut(side);
    limbs.wrist = limbs.wrist.lerp(held_out, share);
    limbs.elbow = limbs.elbow.lerp(Vec3::new(side.sign() * 0.5, -0.6, -1.0), share);
    // The fingers close, and unless they point up, the thumb comes on top.
    limbs.hand = limbs.hand.blended(&Fingers::from(Grip::Gun), firmness);
    limbs.back =
        limbs.back.lerp(Vec3::new(side.sign(), 0.0, 0.15), firmness * (1.0 - smoothstep(0.4, 0.6, limbs.fingers.z)));
}
