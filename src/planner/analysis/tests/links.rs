//! Holds the causal links of a plan against what its moves can do without.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use proptest::prelude::*;

use super::random_puzzle::{Shape, puzzles};
use super::{repeatable, rules_of};
use crate::base::diagnostic::Span;
use crate::level::rules::{Rules, Step};
use crate::level::story::{Cause, Story};
use crate::{Project, SolveOptions, Wanted};

/// Maps the text of each move, and "goal", to the moves that it rests on, also by way of others.
fn ancestors(rules: &Rules, plan: &[Step]) -> BTreeMap<String, BTreeSet<String>> {
    let story = Story::replay(rules, plan).unwrap();
    let name = |index: usize| match story.events.get(index).map(|event| &event.cause) {
        Some(Cause::Step(step)) => step.is_move(rules).then(|| step.text(rules)),
        Some(_) => None,
        None => Some("goal".to_owned()),
    };
    let mut all = BTreeMap::<usize, BTreeSet<String>>::new();
    for (index, sources) in story.links(rules) {
        let own = sources.iter().flat_map(|(source, _)| all[source].iter().cloned().chain(name(*source))).collect();
        all.insert(index, own);
    }
    all.into_iter().filter_map(|(index, own)| Some((name(index)?, own))).collect()
}

/// Returns whether `aim`, which is a move of `plan` or "goal", is possible after some play with free walking and only
/// `moves`.
fn can_do(rules: &Rules, plan: &[Step], moves: &BTreeSet<String>, aim: &str) -> bool {
    let walks = rules.player_steps().into_iter().filter(|step| !step.is_move(rules));
    let steps = Vec::from_iter(walks.chain(plan.iter().filter(|step| moves.contains(&step.text(rules))).cloned()));
    let aim = plan.iter().find(|step| step.text(rules) == aim);
    let (mut open, mut seen) = (vec![rules.settled_start().unwrap()], HashSet::new());
    while let Some(state) = open.pop() {
        if aim.map_or_else(|| rules.holds(&state, &rules.goal, &mut Vec::new()), |aim| rules.allows(&state, aim)) {
            return true;
        }
        let allowed = steps.iter().filter(|step| rules.allows(&state, step));
        let next = allowed.map(|step| rules.take(&state, step).unwrap().settled().clone());
        open.extend(next.filter(|state| seen.insert(state.clone())));
    }
    false
}

fn a_plan(text: &str) -> Option<Vec<Step>> {
    let options = SolveOptions { wanted: Wanted::CheapestPlan, ..SolveOptions::default() };
    let answer = Project::parse("random.yaml", text).unwrap().solve(&options, &mut ()).unwrap();
    answer.solutions.first().map(|solution| solution.plan.steps.clone())
}

/// Returns what `aim` rests on in `plan`, whose steps have `; ` between them.
fn behind(level: &str, plan: &str, aim: &str) -> Vec<String> {
    let rules = rules_of(level);
    let step = |text: &str| rules.steps_written(text, &Span::of_words("plan", text)).unwrap().remove(0);
    Vec::from_iter(ancestors(&rules, &Vec::from_iter(plan.split("; ").map(step))).remove(aim).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: repeatable().cases / 4, ..repeatable() })]

    #[test]
    fn a_move_rests_on_exactly_those_that_it_cannot_do_without(puzzle in puzzles(Shape { has_one_way_doors: false, has_choices: false })) {
        let (rules, plan) = (rules_of(&puzzle.text()), a_plan(&puzzle.text()).unwrap());
        let all = ancestors(&rules, &plan);
        for (aim, behind) in &all {
            let others = |gone: &String| BTreeSet::from_iter(all.keys().filter(|other| *other != gone && *other != aim).cloned());
            let needed = all.keys().filter(|gone| *gone != aim && !can_do(&rules, &plan, &others(gone), aim));
            prop_assert_eq!(behind, &needed.cloned().collect(), "{} in {}", aim, puzzle.text());
        }
    }

    #[test]
    fn where_there_is_a_choice_what_a_move_rests_on_is_enough_for_it(puzzle in puzzles(Shape { has_one_way_doors: true, has_choices: true })) {
        let (rules, Some(plan)) = (rules_of(&puzzle.text()), a_plan(&puzzle.text())) else { return Ok(()) };
        for (aim, behind) in ancestors(&rules, &plan) {
            prop_assert!(can_do(&rules, &plan, &behind, &aim), "{aim} after {behind:?} in {}", puzzle.text());
        }
    }
}

#[test]
fn two_gifts_are_two_chains_that_meet_at_the_goal() {
    let level = "{use: adventure, hero: pip, rooms: {square: }, things: {coin: {in: square}, rope: {in: square}},
        cast: {pip: {in: square}, baker: {kind: local, in: square}, smith: {kind: local, in: square}},
        facts: [baker accepts coin, smith accepts rope], goal: [baker is pleased, smith is pleased]}";
    let plan = "take pip coin; give pip baker coin; take pip rope; give pip smith rope";
    assert_eq!(behind(level, plan, "give pip smith rope"), ["take pip rope"]);
    assert_eq!(behind(level, plan, "goal").len(), 4);
}

#[test]
fn a_count_rests_on_as_many_gains_as_it_needs() {
    let level = "{hero: ann, rooms: {a: }, cast: {ann: {in: a}}, numbers: {coins: [0, 9], heat: [0, 9]}, facts: ann heat = 2,
        goal: ann is done, actions: {dig: {effects: ann coins += 1}, beg: {effects: ann coins += 1},
        win: {effects: ann coins += 1}, fan: {effects: ann heat -= 1}, nod: {needs: ann coins >= 1, effects: ann coins -= 1},
        buy: {needs: [ann coins >= 2, ann heat <= 1], effects: ann is done}}}";
    assert_eq!(behind(level, "dig; beg; win; fan; buy", "buy"), ["beg", "dig", "fan"]);
    assert_eq!(behind(level, "dig; nod; beg; win; fan; buy", "buy"), ["beg", "fan", "win"]);
}

#[test]
fn the_way_back_counts_and_a_short_cut_does_not() {
    let level = "{use: keys-and-locks, hero: ann, rooms: {hall: , pit: }, cast: {ann: {in: hall}},
        doors: [{from: hall, to: pit}, {name: lift, kind: locked-door, between: [pit, hall]}], facts: lever opens lift,
        things: {gem: {in: pit}, lever: {kind: switch, in: pit}}, goal: [ann has gem, ann in hall]}";
    let plan = "go ann hall pit; take ann gem; pull ann lever; go ann pit hall";
    assert_eq!(behind(level, plan, "goal"), ["pull ann lever", "take ann gem"]);
    let level = "{use: keys-and-locks, hero: ann, rooms: {hall: , stair: , pit: }, cast: {ann: {in: hall}},
        doors: [{between: [hall, stair]}, {between: [stair, pit]}, {name: lift, kind: locked-door, between: [pit, hall]}],
        things: {gem: {in: pit}, lever: {kind: switch, in: hall}}, facts: lever opens lift, goal: [ann has gem, lift is open]}";
    assert!(behind(level, "pull ann lever; go ann hall pit; take ann gem", "take ann gem").is_empty());
}

#[test]
fn what_keeps_off_a_harm_counts_and_what_keeps_off_a_trifle_does_not() {
    let level = "{use: stealth, hero: ann, rooms: {yard: , hall: }, doors: {between: [yard, hall]}, goal: ann has gem,
        cast: {ann: {in: yard}, sentry: {kind: guard, in: hall}}, things: {coat: {kind: disguise, in: yard}, gem: {in: hall}}}";
    let plan = "take ann coat; put-on ann coat; go ann yard hall; take ann gem";
    assert_eq!(behind(level, plan, "take ann gem"), ["put-on ann coat", "take ann coat"]);
    let level = "{hero: ann, rooms: {a: , b: }, doors: {between: [a, b], needs: ann is not stuck}, cast: {ann: {in: a}},
        goal: [ann is rich, ann in b], actions: {oil: {effects: ann is oiled}, hush: {effects: ann is quiet},
        rob: {effects: [ann is rich, {if: ann is not oiled, then: ann is stuck}, {if: ann is not quiet, then: ann is heard}]}}}";
    assert_eq!(behind(level, "oil; hush; rob; go ann a b", "rob"), ["oil"]);
}

#[test]
fn a_derived_fact_rests_on_what_it_follows_from() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("task.pddl");
    let text =
        "(define (domain d) (:requirements :adl :derived-predicates) (:predicates (wire ?a ?b) (source ?a) (live ?a))
        (:derived (live ?a) (or (exists (?b) (and (wire ?b ?a) (live ?b))) (source ?a)))
        (:action charge :parameters (?a) :precondition (not (exists (?b) (wire ?b ?a))) :effect (source ?a)))
        (define (problem p) (:domain d) (:objects x y z) (:init (wire x y) (wire y z) (wire z y)) (:goal (live z)))";
    std::fs::write(&path, text).unwrap();
    let rules = Project::load_pddl(&path, &path, &Default::default()).unwrap().level.rules;
    let plan = rules.steps_written("charge x", &Span::of_words("plan", "")).unwrap();
    assert_eq!(Vec::from_iter(&ancestors(&rules, &plan)["goal"]), ["charge x"]);
}

#[test]
fn two_moves_that_a_reaction_needs_do_not_need_each_other() {
    let level = "{hero: ann, rooms: {a: }, cast: {ann: {in: a}, bob: }, goal: bob is down,
        actions: {spike: {effects: bob is doomed}, serve: {effects: bob is served}},
        reactions: {drink: {when: [bob is doomed, bob is served], effects: bob is down}}}";
    assert!(behind(level, "spike; serve", "serve").is_empty());
    assert_eq!(behind(level, "spike; serve", "goal"), ["serve", "spike"]);
}
