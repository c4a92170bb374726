//! Guesses the doors that pictures show between the rooms of a PDDL task. No step is taken through them.

use std::collections::{BTreeMap, BTreeSet};

use super::guesses::journeys;
use super::reach::written;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Condition, Door, Fact, Phrase, Rules, Test};
use crate::level::setting::{DoorSetting, Setting, Wording};

/// Where every room is joined to every other, doors would only clutter the rooms.
const MAX_WAYS_A_ROOM: usize = 6;

/// Returns the facts that a condition may need, of which either will do.
fn phrases(condition: &Condition) -> Box<dyn Iterator<Item = &Phrase> + '_> {
    match condition {
        Condition::Test(test) => {
            Box::new(if let Test::Fact(Fact::Holds(phrase)) = &test.value { Some(phrase) } else { None }.into_iter())
        }
        Condition::All(parts) | Condition::Any(parts) => Box::new(parts.iter().flat_map(phrases)),
        Condition::Not(_) | Condition::Exists(..) => Box::new(std::iter::empty()),
    }
}

pub(super) fn lay_doors(rules: &mut Rules, setting: &mut Setting) {
    let (rooms, mut ways) = (setting.rooms.len(), joined_rooms(rules));
    if ways.len() > MAX_WAYS_A_ROOM * rooms {
        ways.clear();
    }
    let mut named = BTreeMap::new();
    for atom in written(&rules.facts, true).filter(|phrase| phrase.terms.len() == 3).map(|phrase| phrase.atom(&[])) {
        let (ends, others): (Vec<_>, Vec<_>) = atom.entities.iter().partition(|id| id.index() < rooms);
        if let (&[from, to], &[door]) = (&ends[..], &others[..])
            && rules.entity(door).sort == Sort::Door
        {
            named.entry(door).or_insert((from, to));
        }
    }
    let mut doors = BTreeSet::new();
    for (&door, &(from, to)) in &named {
        add_door(rules, setting, Some(door), from, to, true);
        doors.insert((from.min(to), from.max(to)));
    }
    for &(from, to) in &ways {
        if doors.insert((from.min(to), from.max(to))) {
            add_door(rules, setting, None, from, to, ways.contains(&(to, from)));
        }
    }
    // With no map at all, the rooms stand in a row, so that there is a way to walk.
    if ways.is_empty() && named.is_empty() {
        (1..rooms as u32).for_each(|room| add_door(rules, setting, None, EntityId(room - 1), EntityId(room), true));
    }
}

/// Returns the pairs of rooms that a fact joins at the start, if an action needs that fact to go from one to the other.
fn joined_rooms(rules: &Rules) -> BTreeSet<(EntityId, EntityId)> {
    let mut columns = BTreeSet::new();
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

fn add_door(
    rules: &mut Rules,
    setting: &mut Setting,
    entity: Option<EntityId>,
    from: EntityId,
    to: EntityId,
    two_way: bool,
) {
    let (needs, effects, tags, span) = (Condition::default(), Vec::new(), Vec::new(), rules.entity(from).span.clone());
    let which = Default::default();
    rules.add_door(Door { entity, from, to, two_way, needs, effects, cost: 0, notable: false, which, tags, span });
    let look = entity.and_then(|entity| setting.entity(entity).look.clone());
    setting.doors.push(DoorSetting {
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
