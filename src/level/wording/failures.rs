//! Explains why a step is not possible.

use super::Words;
use crate::base::diagnostic::Span;
use crate::base::name::{EntityId, readable};
use crate::level::rules::{Condition, Fact, Outcome, Rules, State, Step, Term, Test};
use crate::level::setting::Setting;

/// Says in the level's own words which need of a step fails, and returns where that need is written.
pub(crate) fn failing_need<'r>(rules: &'r Rules, state: &State, step: &Step) -> (String, &'r Span) {
    let (words, own_span) = (Words::by_name(rules), rules.span_of(step.rule()));
    if let Step::Walk { walker, from, .. } = *step
        && state.room_of(walker) != Some(from)
    {
        return (format!("it needs `{} in {}`", words.label(walker), words.label(from)), own_span);
    }
    let names = Vec::from_iter(step.binding().iter().map(|&entity| words.label(entity).to_owned()));
    let need = step.needs(rules).find(|need| !rules.holds(state, need, &mut step.binding().to_vec()));
    let text = need.map(|need| format!("it needs `{}`", words.condition(need, &names)));
    (text.unwrap_or_default(), need.and_then(Condition::span).unwrap_or(own_span))
}

/// Returns the cheapest of the steps with one text that play allows. The error says why there is none, and where the
/// need that fails is written.
pub(crate) fn possible<'s, 'r>(
    rules: &'r Rules,
    state: &State,
    alike: &'s [Step],
) -> Result<&'s Step, (String, Option<&'r Span>)> {
    match if rules.semantics.outcome_ends_play { rules.outcome(state) } else { Outcome::Playing } {
        Outcome::Won => Err(("the level is won already".to_owned(), None)),
        Outcome::GameOver => Err(("the game is over already".to_owned(), None)),
        Outcome::Playing => {
            let allowed = alike.iter().filter(|step| rules.allows(state, step));
            allowed.min_by_key(|step| step.cost(rules)).ok_or_else(|| {
                let (why, need) = failing_need(rules, state, &alike[0]);
                (why, Some(need))
            })
        }
    }
}

/// Says why a step fails, as a story tells it: "the vase is not there".
pub(crate) fn what_is_amiss(rules: &Rules, setting: &Setting, state: &State, step: &Step) -> String {
    let mut binding = step.binding().to_vec();
    let unmet = step.needs(rules).find(|need| !rules.holds(state, need, &mut binding));
    let (test, is_so) = unmet.map_or((None, false), |need| culprit(rules, state, need, &mut binding));
    let label = |term: &Term| &setting.entity(term.resolve(&binding)).label;
    let not = if is_so { "" } else { " not" };
    match test {
        Some(Test::Fact(Fact::In { what, room })) => format!("{} is{not} in {}", label(what), label(room)),
        Some(Test::Fact(Fact::Near { what, other })) => {
            format!(
                "{} is{not} there",
                label(if step.binding().first() == Some(&other.resolve(&binding)) { what } else { other })
            )
        }
        Some(Test::Fact(Fact::Has { holder, what })) => {
            format!("{} {} {}", label(holder), if is_so { "has" } else { "does not have" }, label(what))
        }
        Some(Test::Fact(Fact::Holds(phrase))) if phrase.terms.len() == 1 => {
            format!("{} is{not} {}", label(&phrase.terms[0]), readable(&rules.relation(phrase.relation).name))
        }
        _ => "in vain".to_owned(),
    }
}

/// Returns the one test that an unmet condition turns on, if there is one, and whether that holds. `binding` gains what
/// it names.
fn culprit<'c>(
    rules: &Rules,
    state: &State,
    unmet: &'c Condition,
    binding: &mut Vec<EntityId>,
) -> (Option<&'c Test>, bool) {
    let first_test = |condition: &'c Condition| match condition.conjuncts().first() {
        Some(Condition::Test(test)) => Some(&test.value),
        _ => None,
    };
    let Condition::Not(inner) = unmet else { return (first_test(unmet), false) };
    let Condition::Exists(parameters, body) = &**inner else { return (first_test(inner), true) };
    rules.any_binding(parameters, &mut binding.clone(), &mut |wider| {
        rules.holds(state, body, wider).then(|| binding.clone_from(wider)).is_some()
    });
    (first_test(body), true)
}
