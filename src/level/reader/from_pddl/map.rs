//! The doors that pictures show between the rooms of a PDDL task. No step is taken through them.

use std::collections::{BTreeMap, BTreeSet};

use super::guesses::journeys;
use super::reach::written;
use crate::base::name::{EntityId, Sort};
use crate::level::reader::Reader;
use crate::level::rules::{Condition, Door, Fact, Phrase, Test};
use crate::level::setting::{DoorSetting, Wording};

/// Where all is joined to all, doors for it would only clutter the rooms.
const MAX_WAYS_A_ROOM: usize = 6;

/// The facts that a condition may need, of which either will do.
fn phrases(condition: &Condition) -> Box<dyn Iterator<Item = &Phrase> + '_> {
    match condition {
        Condition::Test(test) => {
            Box::new(if let Test::Fact(Fact::Holds(phrase)) = &test.value { Some(phrase) } else { None }.into_iter())
        }
        Condition::All(parts) | Condition::Any(parts) => Box::new(parts.iter().flat_map(phrases)),
        Condition::Not(_) | Condition::Exists(..) => Box::new(std::iter::empty()),
    }
}

impl Reader {
    pub(super) fn lay_doors(&mut self) {
        let (rooms, mut ways) = (self.setting.rooms.len(), self.ways());
        if ways.len() > MAX_WAYS_A_ROOM * rooms {
            ways.clear();
        }
        let mut named = BTreeMap::new();
        for atom in
            written(&self.rules.facts, true).filter(|phrase| phrase.terms.len() == 3).map(|phrase| phrase.atom(&[]))
        {
            let (ends, others): (Vec<_>, Vec<_>) = atom.entities.iter().partition(|id| id.index() < rooms);
            if let (&[from, to], &[door]) = (&ends[..], &others[..])
                && self.rules.entity(door).sort == Sort::Door
            {
                named.entry(door).or_insert((from, to));
            }
        }
        let mut doors = BTreeSet::new();
        for (&door, &(from, to)) in &named {
            self.add_door(Some(door), from, to, true);
            doors.insert((from.min(to), from.max(to)));
        }
        for &(from, to) in &ways {
            if doors.insert((from.min(to), from.max(to))) {
                self.add_door(None, from, to, ways.contains(&(to, from)));
            }
        }
        // With no map at all, the rooms stand in a row, so that there is a way to walk.
        if ways.is_empty() && named.is_empty() {
            (1..rooms as u32).for_each(|room| self.add_door(None, EntityId(room - 1), EntityId(room), true));
        }
    }

    /// The pairs of rooms that a fact joins at the start, if an action needs that fact to go from one to the other.
    fn ways(&self) -> BTreeSet<(EntityId, EntityId)> {
        let (rules, mut columns) = (&self.rules, BTreeSet::new());
        let depictions = Vec::from_iter(rules.relations.iter().map(|relation| relation.depiction));
        for action in &rules.actions {
            for ([_, from, to], need) in journeys(action, &depictions)
                .into_iter()
                .flat_map(|way| phrases(&action.needs).map(move |need| (way, need)))
            {
                let [from, to] = [from, to].map(|end| need.terms.iter().position(|term| *term == end));
                columns.extend(from.zip(to).map(|(from, to)| (need.relation, from, to)));
            }
        }
        let ways = written(&rules.facts, true).flat_map(|fact| {
            let own = columns.iter().filter(|(relation, ..)| *relation == fact.relation);
            own.map(|&(_, from, to)| (fact.terms[from].resolve(&[]), fact.terms[to].resolve(&[])))
        });
        ways.filter(|&(from, to)| from != to && [from, to].iter().all(|&end| rules.entity(end).sort == Sort::Room))
            .collect()
    }

    fn add_door(&mut self, entity: Option<EntityId>, from: EntityId, to: EntityId, two_way: bool) {
        entity.into_iter().for_each(|entity| self.rules.entities[entity.index()].door = Some(self.rules.doors.len()));
        let (needs, effects, tags, span) =
            (Condition::default(), Vec::new(), Vec::new(), self.rules.entity(from).span.clone());
        let which = Default::default();
        self.rules.doors.push(Door {
            entity,
            from,
            to,
            two_way,
            needs,
            effects,
            cost: 0,
            notable: false,
            which,
            tags,
            span,
        });
        let look = entity.and_then(|entity| self.setting.entity(entity).look.clone());
        self.setting.doors.push(DoorSetting {
            entity,
            from,
            to,
            two_way,
            at: None,
            guarded: false,
            look,
            label: None,
            wording: Wording::default(),
        });
    }
}
