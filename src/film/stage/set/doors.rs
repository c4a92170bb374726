//! The doors of the set: how each looks, which way it leads, and when it stands open.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::Vec3;

use crate::base::name::EntityId;
use crate::film::kit::DoorLook;
use crate::film::layout::Layout;
use crate::film::stage::Spot;
use crate::film::stage::cast::RelationLooks;
use crate::level::rules::{Condition, Rules, State, Term};
use crate::level::setting::Setting;

/// Someone who is behind the door of a lift, and no further from it than this, is in its cabin.
const CABIN_REACH: f32 = 1.5;

pub(crate) struct Doors<'a> {
    looks: Vec<&'a DoorLook>,
    /// This says of each door whether it opens by itself once its needs hold.
    is_mechanism: Vec<bool>,
    /// These are the doors, in order, whose passage can come to stand open.
    openable: Vec<usize>,
    rules: &'a Rules,
    layout: Arc<Layout>,
    relations: RelationLooks<'a>,
}

impl<'a> Doors<'a> {
    pub fn new(
        rules: &'a Rules,
        setting: &Setting,
        layout: Arc<Layout>,
        looks: Vec<&'a DoorLook>,
        relations: RelationLooks<'a>,
    ) -> Self {
        let doors = rules.doors.iter().zip(&setting.doors);
        let is_mechanism = Vec::from_iter(doors.map(|(rule, door)| door.guarded && !is_key_door(rules, &rule.needs)));
        let can_open = |&door: &usize| is_mechanism[door] || rules.doors[door].entity.is_some();
        let openable = (0..is_mechanism.len())
            .filter(|&door| layout.passages[layout.passage_of[door]].doors.iter().any(can_open))
            .collect();
        Self { looks, is_mechanism, openable, rules, layout, relations }
    }

    pub fn look(&self, door: usize) -> &'a DoorLook {
        self.looks[door]
    }

    /// Two doors that share a passage are both drawn as the first.
    pub fn passage_look(&self, passage: usize) -> &'a DoorLook {
        self.looks[self.layout.passages[passage].doors[0]]
    }

    /// Lists the entities of a passage's doors. A door need not have one.
    pub(super) fn entities(&self, passage: usize) -> impl Iterator<Item = EntityId> {
        self.layout.passages[passage].doors.iter().filter_map(|&door| self.rules.doors[door].entity)
    }

    /// A passage stands open by a fact about its door, or by a mechanism somewhere else.
    pub fn stands_open(&self, state: &State, passage: usize) -> bool {
        self.layout.passages[passage].doors.iter().any(|&door| {
            let (rule, is_mechanism) = (&self.rules.doors[door], self.is_mechanism[door]);
            let is_released = |&hero| is_mechanism && self.rules.holds(state, &rule.needs, &mut vec![hero]);
            rule.entity.is_some_and(|door| self.relations.is_open(state, door))
                || self.rules.heroes.iter().any(is_released)
        })
    }

    /// Lists, in order, the doors whose passage stands open in one of two states and not in the other.
    pub fn moved(&self, states: [&State; 2]) -> impl Iterator<Item = usize> {
        self.openable.iter().copied().filter(move |&door| {
            let [was, is] = states.map(|state| self.stands_open(state, self.layout.passage_of[door]));
            was != is
        })
    }

    /// Returns which way the far end of a passage lies. `Greater` is up.
    pub fn slope(&self, passage: usize, end: usize) -> Ordering {
        let way = &self.layout.passages[passage];
        let [near, far] = [end, 1 - end].map(|end| self.layout.rooms[way.ends[end].room].floor);
        let [enters_here, enters_there] = [end, 1 - end].map(|end| way.enters[end]);
        let has_opening = self.passage_look(passage).opening.is_some();
        // A hatch between rooms of one floor still has to lead somewhere: down, from where it is entered.
        let by_use = if has_opening { Ordering::Equal } else { enters_there.cmp(&enters_here).then((2 * end).cmp(&1)) };
        far.cmp(&near).then(by_use)
    }

    /// Returns where someone is, or the door of the lift that they are in.
    pub fn short_of_lifts(&self, spot: Spot) -> Vec3 {
        let lifts = self.layout.passages_of(spot.room).iter().filter(|(passage, _)| self.passage_look(*passage).rides);
        let mut doors =
            lifts.map(|&(passage, end)| &self.layout.passages[passage].ends[end]).filter(|mouth| mouth.has_alcove);
        let behind = doors.find(|mouth| {
            let way = spot.on_plan() - mouth.inside(0.0);
            way.dot(mouth.inward) < 0.0 && way.length() < CABIN_REACH
        });
        behind.map_or(spot.at, |mouth| self.layout.rooms[spot.room].on_floor(mouth.inside(0.0)))
    }
}

/// Lists the terms of the tests in a condition. Those under a `not` are left out unless `with_negated`.
pub(crate) fn terms_of(condition: &Condition, with_negated: bool) -> Vec<Term> {
    match condition {
        Condition::Test(test) => test.value.terms(),
        Condition::Not(_) if !with_negated => Vec::new(),
        Condition::Not(inner) | Condition::Exists(_, inner) => terms_of(inner, with_negated),
        Condition::All(parts) | Condition::Any(parts) => {
            parts.iter().flat_map(|part| terms_of(part, with_negated)).collect()
        }
    }
}

pub(crate) fn mentions_walker(needs: &Condition) -> bool {
    terms_of(needs, true).contains(&Term::Parameter(0))
}

/// A key door's needs are about whoever walks through it. Where there is one hero, their name means the same.
fn is_key_door(rules: &Rules, needs: &Condition) -> bool {
    mentions_walker(needs) || matches!(rules.heroes[..], [hero] if terms_of(needs, true).contains(&Term::Entity(hero)))
}
