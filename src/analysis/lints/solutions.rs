//! Lints about what the solutions all need, and what none does.

use super::{Lint, LintKind};
use crate::analysis::Solution;
use crate::diagnostic::Span;
use crate::name::{EntityId, Sort};
use crate::rules::{Amount, Condition, Effect, Rule, Rules, Step, Term};
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// `solutions` must be all that there are.
pub(crate) fn solution_lints(rules: &Rules, solutions: &[Solution]) -> Vec<Lint> {
    let Some(first) = solutions.first() else { return Vec::new() };
    let shared = first.plan.steps.iter().filter(|step| solutions.iter().all(|other| other.moves.contains(step)));
    let mut moves: Vec<(String, Option<&Span>)> = Vec::new();
    for text in shared.map(|step| step.text(rules)) {
        moves.extend(moves.iter().all(|(other, _)| *other != text).then_some((text, None)));
    }
    let steps: FxHashSet<&Step> = solutions.iter().flat_map(|solution| &solution.plan.steps).collect();
    let mut used: BTreeSet<EntityId> = steps.iter().flat_map(|step| step.binding()).copied().collect();
    // Whatever a rule in play so much as mentions counts as needed.
    let reactions = (0..rules.reactions.len()).map(Rule::Reaction);
    for rule in BTreeSet::from_iter(steps.iter().map(|step| step.rule()).chain(reactions.clone())) {
        mention_effects(rules.effects_of(rule), &mut used);
    }
    used.extend(rules.reactions.iter().flat_map(|reaction| &reaction.parameters).flat_map(|one| &one.domain.members));
    mention_effects(&rules.every_step, &mut used);
    let conditions = steps.iter().flat_map(|step| step.needs(rules)).chain(reactions.map(|rule| rules.needs_of(rule)));
    conditions.chain(&rules.fail).chain([&rules.goal]).for_each(|condition| mention(condition, &mut used));
    let things = (0..)
        .map(EntityId)
        .zip(&rules.entities)
        .filter(|(id, entity)| entity.sort == Sort::Thing && !used.contains(id));
    let things = things.map(|(_, entity)| (entity.name.clone(), Some(&entity.span))).collect();
    let necessary = Lint::listing(LintKind::NecessaryMove, "Every solution needs", moves);
    Lint::listing(LintKind::UnneededThing, "No solution needs", things).into_iter().chain(necessary).collect()
}

fn mention_terms(terms: impl IntoIterator<Item = Term>, used: &mut BTreeSet<EntityId>) {
    used.extend(terms.into_iter().filter_map(|term| if let Term::Entity(entity) = term { Some(entity) } else { None }));
}

fn mention(condition: &Condition, used: &mut BTreeSet<EntityId>) {
    match condition {
        Condition::Test(test) => mention_terms(test.value.terms(), used),
        Condition::Not(inner) => mention(inner, used),
        Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| mention(part, used)),
        Condition::Exists(parameters, inner) => {
            used.extend(parameters.iter().flat_map(|one| &one.domain.members));
            mention(inner, used);
        }
    }
}

fn mention_effects(effects: &[Effect], used: &mut BTreeSet<EntityId>) {
    for effect in effects {
        match effect {
            Effect::Add(fact) | Effect::Remove(fact) => mention_terms(fact.terms(), used),
            Effect::Assign(phrase, _, amount) => {
                let source = if let Amount::Number(source) = amount { &source.terms[..] } else { &[] };
                mention_terms(phrase.terms.iter().chain(source).copied(), used);
            }
            Effect::Each { parameters, condition, then } => {
                used.extend(parameters.iter().flat_map(|one| &one.domain.members));
                mention(condition, used);
                mention_effects(then, used);
            }
        }
    }
}
