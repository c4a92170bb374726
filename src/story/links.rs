//! Causal links: which event of a story made each later one possible.

use std::collections::BTreeMap;

use super::{Cause, Change, Story};
use crate::name::EntityId;
use crate::rules::{Amount, Condition, Effect, Fact, Key, Rule, Rules, Sense, State, Step, Test};

/// What a condition rests on.
#[derive(PartialEq)]
enum Ground {
    Place(EntityId),
    Value(Key),
}

/// By event, or by the number of events for the goal: the earlier events that it needs, and what each gave it.
/// Plain walks are seen through: what opened a door supports what is done behind it.
pub(crate) type Links<'s> = BTreeMap<usize, Vec<(usize, &'s Change)>>;

impl Story {
    pub fn links(&self, rules: &Rules) -> Links<'_> {
        let mut links = self.all_links(rules);
        links.retain(|&index, _| index == self.events.len() || !self.is_seen_through(rules, index));
        links
    }

    /// With those of plain walks too.
    pub fn all_links(&self, rules: &Rules) -> Links<'_> {
        let mut links = Links::new();
        for index in 0..=self.events.len() {
            let (mut grounds, event) = (Vec::new(), self.events.get(index));
            let mut binding = event.map(|event| event.binding.clone()).unwrap_or_default();
            let needs: Vec<&Condition> = match event.map(|event| &event.cause) {
                Some(Cause::Step(step) | Cause::Setback(Some(step)) | Cause::Staging { step, .. }) => {
                    step.needs(rules).collect()
                }
                Some(Cause::Reaction(reaction)) => vec![rules.needs_of(Rule::Reaction(*reaction))],
                Some(Cause::Clock | Cause::Feeling | Cause::Setback(None) | Cause::Edit) => Vec::new(),
                None => vec![&rules.goal],
            };
            needs.into_iter().for_each(|need| rests_on(rules, self.before(index), need, &mut binding, &mut grounds));
            // What keeps an effect from happening, such as a witness who was sent away, is a cause too.
            let step = event.and_then(|event| if let Cause::Step(step) = &event.cause { Some(step) } else { None });
            for effect in step.into_iter().flat_map(|step| rules.effects_of(step.rule())) {
                if let Effect::Each { parameters, condition, .. } = effect {
                    let happens = Condition::Exists(parameters.clone(), Box::new(condition.clone()));
                    rests_on(rules, self.before(index), &happens, &mut binding, &mut grounds);
                }
            }
            if let Some(Cause::Step(Step::Walk { walker, .. })) = event.map(|event| &event.cause) {
                grounds.push(Ground::Place(*walker));
            }
            if let Some(Cause::Setback(None)) = event.map(|event| &event.cause) {
                grounds.extend(binding.last().copied().map(Ground::Place));
            }
            for (motive, binding) in event.iter().flat_map(|event| &event.motives) {
                rests_on(rules, self.before(index), motive, &mut binding.clone(), &mut grounds);
            }
            let mut sources: Vec<(usize, &Change)> = Vec::new();
            for (source, change) in grounds.iter().filter_map(|ground| self.source(rules, ground, index)) {
                if self.is_seen_through(rules, source) {
                    sources.extend(&links[&source])
                } else {
                    sources.push((source, change))
                }
            }
            sources.sort_by_key(|(source, _)| *source);
            sources.dedup_by_key(|(source, _)| *source);
            links.insert(index, sources);
        }
        links
    }

    fn is_seen_through(&self, rules: &Rules, index: usize) -> bool {
        match &self.events[index].cause {
            Cause::Step(step) => matches!(step, Step::Walk { .. }) && !step.is_move(rules),
            Cause::Clock => true,
            _ => false,
        }
    }

    /// The last event before `index` that gave `ground`. For where a hero is in a plan, it is the first visit to that room.
    fn source(&self, rules: &Rules, ground: &Ground, index: usize) -> Option<(usize, &Change)> {
        let changes = self.events[..index]
            .iter()
            .enumerate()
            .flat_map(|(at, event)| event.changes.iter().map(move |change| (at, change)));
        let now = self.before(index);
        let mut giving = changes.filter(|(_, change)| match (ground, change) {
            (Ground::Place(entity), Change::Moved { what, to, .. }) => what == entity && *to == now.place(*entity),
            (Ground::Value(wanted), Change::Fact { key, .. }) => key == wanted,
            (Ground::Value(wanted), Change::Number { key, from, to }) => key == wanted && to > from,
            _ => false,
        });
        match ground {
            Ground::Place(hero)
                if rules.heroes.contains(hero) && self.events.iter().all(|event| event.motives.is_empty()) =>
            {
                giving.next().filter(|_| self.start.place(*hero) != now.place(*hero))
            }
            // Many small things add to an emotion, so it is put down to the greatest since it arose.
            Ground::Value(key) if rules.relation(key.relation).sense == Sense::Emotion => {
                let bounds =
                    |change: &Change| if let Change::Number { from, to, .. } = *change { [from, to] } else { [0; 2] };
                let mut rises = Vec::from_iter(giving);
                let arisen = rises.iter().rposition(|(_, change)| bounds(change)[0] == 0).unwrap_or(0);
                rises.split_off(arisen).into_iter().max_by_key(|(_, change)| bounds(change)[1] - bounds(change)[0])
            }
            _ => giving.next_back(),
        }
    }
}

/// Adds what makes `condition` as true, or as false, as it is.
fn rests_on(
    rules: &Rules,
    state: &State,
    condition: &Condition,
    binding: &mut Vec<EntityId>,
    grounds: &mut Vec<Ground>,
) {
    let is_true = rules.holds(state, condition, binding);
    match condition {
        Condition::Test(test) => grounds.extend(match &test.value {
            Test::Fact(Fact::In { what, .. } | Fact::Has { what, .. }) => vec![Ground::Place(what.resolve(binding))],
            Test::Fact(Fact::Near { what, other }) => {
                [what, other].map(|term| Ground::Place(term.resolve(binding))).into()
            }
            Test::Compare(one, _, Amount::Number(other)) => {
                [one, other].map(|phrase| Ground::Value(phrase.key(binding))).into()
            }
            Test::Fact(Fact::Holds(phrase)) | Test::Compare(phrase, ..) => {
                let key = phrase.key(binding);
                vec![rules.placed_by(&key).map_or(Ground::Value(key), |(what, _)| Ground::Place(what))]
            }
            Test::Same(..) | Test::OfKind(..) => Vec::new(),
        }),
        Condition::Not(inner) => rests_on(rules, state, inner, binding, grounds),
        Condition::All(parts) | Condition::Any(parts) => {
            let takes_all = is_true == matches!(condition, Condition::All(_));
            let deciding = Vec::from_iter(parts.iter().filter(|part| rules.holds(state, part, binding) == is_true));
            deciding
                .into_iter()
                .take(if takes_all { usize::MAX } else { 1 })
                .for_each(|part| rests_on(rules, state, part, binding, grounds));
        }
        Condition::Exists(parameters, inner) => {
            rules.any_binding(parameters, binding, &mut |binding| {
                let decides = rules.holds(state, inner, binding) == is_true;
                decides.then(|| rests_on(rules, state, inner, binding, grounds));
                decides && is_true
            });
        }
    }
}
