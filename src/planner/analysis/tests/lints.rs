//! Holds the lints about solutions and doors against their definitions.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::oracle::Oracle;
use super::random_puzzle::{Shape, puzzles};
use super::{check, levels, repeatable, rules_of, solve};
use crate::base::diagnostic::Span;
use crate::level::rules::{Outcome, Rule, Rules};
use crate::{LintKind, Method, SolveOptions, Verdict};

fn named(verdict: &Verdict, kind: LintKind) -> BTreeSet<String> {
    verdict.lints.iter().filter(|lint| lint.kind == kind).flat_map(|lint| lint.names.clone()).collect()
}

fn wins(rules: &Rules, plan: &[std::sync::Arc<str>]) -> bool {
    let mut states = vec![rules.settled_start().unwrap()];
    // Two doors may share one text.
    for text in plan {
        let steps = rules.steps_written(text, &Span::of_words("plan", text)).unwrap();
        let pairs = states.iter().flat_map(|state| steps.iter().map(move |step| (state, step)));
        let allowed =
            pairs.filter(|(state, step)| rules.outcome(state) == Outcome::Playing && rules.allows(state, step));
        states = allowed.map(|(state, step)| rules.take(state, step).unwrap().settled().clone()).collect();
    }
    states.iter().any(|state| rules.outcome(state) == Outcome::Won)
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn what_lints_say_of_things_moves_and_doors_is_so(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let verdict = check(&text, Method::Auto);
        for thing in named(&verdict, LintKind::UnneededThing) {
            // As a fixture that is off stage, it is out of every rule's reach.
            let start = text.find(&format!("{thing}: {{")).unwrap();
            let end = start + text[start..].find('}').unwrap();
            let without = rules_of(&format!("{}{thing}: {{kind: fixture{}", &text[..start], &text[end..]));
            for solution in solve(&text, SolveOptions::default()).solutions {
                prop_assert!(wins(&without, &solution.plan.texts), "{thing}");
            }
        }
        if verdict.solution_count.is_some() {
            let moves = BTreeSet::from_iter(oracle.edges.iter().map(|edge| &edge.step).filter(|step| step.is_move(&rules)));
            let needed = moves.into_iter().filter(|step| oracle.cheapest(|edge| edge.step != **step).is_none());
            prop_assert_eq!(named(&verdict, LintKind::NecessaryMove), needed.map(|step| step.text(&rules)).collect());
        }
        for name in named(&verdict, LintKind::BypassedDoor) {
            let index = rules.entity(rules.entity_named(&name).unwrap()).door.unwrap();
            let mut reached = BTreeSet::from([0]);
            let others = || oracle.edges.iter().filter(|edge| edge.step.rule() != Rule::Door(index));
            while let Some(edge) = others().find(|edge| reached.contains(&edge.from) && !reached.contains(&edge.to)) {
                reached.insert(edge.to);
            }
            reached.retain(|&state| oracle.outcomes[state] != Outcome::GameOver);
            let comes_to = |hero, room| reached.iter().any(|&state| oracle.states[state].room_of(hero) == Some(room));
            let door = &rules.doors[index];
            prop_assert!(rules.heroes.iter().any(|&hero| comes_to(hero, door.from) && comes_to(hero, door.to)), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: repeatable().cases / 8, ..repeatable() })]

    #[test]
    fn clutter_is_named_whatever_the_libraries_range_over(puzzle in puzzles(Shape { has_one_way_doors: false, has_choices: false })) {
        let unneeded = named(&check(&puzzle.text(), Method::Auto), LintKind::UnneededThing);
        prop_assert!(puzzle.clutter.iter().all(|thing| unneeded.contains(thing)), "{unneeded:?} in {}", puzzle.text());
        prop_assert!(!unneeded.contains("gift0"));
    }
}

#[test]
fn of_two_things_that_stand_in_for_each_other_one_is_needed() {
    let text = "{hero: ann, kinds: {torch: item}, rooms: {a: , b: }, cast: {ann: {in: a}}, goal: ann in b,
        doors: {between: [a, b], needs: {some: {light: torch}, where: who has light}},
        things: {old: {kind: torch, held-by: ann}, new: {kind: torch, held-by: ann}}}";
    assert_eq!(Vec::from_iter(named(&check(text, Method::Auto), LintKind::UnneededThing)), ["old"]);
}
