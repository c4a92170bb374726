//! Holds the planner against the definitions, on random levels. `PROPTEST_CASES` sets how many, and `PROPTEST_RNG_SEED`
//! which.

mod anytime;
mod cures;
mod links;
mod lints;
mod oracle;
mod planners;
mod questions;
mod random_level;
mod random_pddl;
mod random_puzzle;
mod reasons;
mod reliance;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::base::name::EntityId;
use crate::level::rules::{Place, Rule, Rules, Step};
use crate::{CheckOptions, Limits, LintKind, Method, Project, Question, Solutions, SolveOptions, Verdict};
use oracle::{Moves, Oracle};
use random_level::Tape;

const METHODS: [Method; 4] = [Method::Auto, Method::Exhaustive, Method::Heuristic, Method::Symbolic];

fn levels() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<u8>(), 260).prop_map(|tape| Tape(tape.iter()).level())
}

/// An engine that is forced on a rare level can take minutes, so a plain run always has the same levels.
fn repeatable() -> ProptestConfig {
    let config = ProptestConfig::default();
    let is_seeded = config.rng_seed != RngSeed::Random;
    ProptestConfig { rng_seed: if is_seeded { config.rng_seed } else { RngSeed::Fixed(1) }, ..config }
}

fn by(method: Method) -> Limits {
    Limits { method, ..Limits::default() }
}

fn solve(text: &str, options: SolveOptions) -> Solutions {
    Project::parse("random.yaml", text).unwrap().solve(&options, &mut ()).unwrap()
}

fn check(text: &str, method: Method) -> Verdict {
    Project::parse("random.yaml", text)
        .unwrap()
        .check(&CheckOptions { limits: by(method), ..CheckOptions::default() }, &mut ())
        .unwrap()
}

fn rules_of(text: &str) -> Rules {
    crate::level::reader::read_alone("random.yaml", text.as_bytes()).unwrap().rules
}

fn listed(answer: &Solutions) -> Vec<(u64, Moves)> {
    answer.solutions.iter().map(|one| (one.plan.cost, one.moves.iter().map(ToString::to_string).collect())).collect()
}

fn plans(answer: &Solutions) -> Vec<String> {
    answer.solutions.iter().map(|one| &one.plan).chain(&answer.fastest).map(|plan| plan.texts.join("; ")).collect()
}

/// The properties below would hold of levels in which nothing happens, too.
#[test]
fn the_random_levels_have_all_sorts_of_answers() {
    let mut random = crate::base::random::Random::new("levels");
    let tapes = Vec::from_iter((0..200).map(|_| Vec::from_iter((0..260).map(|_| random.below(256) as u8))));
    let levels =
        tapes.iter().map(|tape| Tape(tape.iter()).level()).filter(|text| Oracle::new(&rules_of(text)).is_some());
    let verdicts = Vec::from_iter(levels.map(|text| check(&text, Method::Auto)));
    let count = |is_so: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| is_so(verdict)).count();
    let counts = [
        count(|one| one.solvable == Some(false)),
        count(|one| one.solution_count > Some(1)),
        count(|one| !one.soft_locks.is_empty()),
    ];
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

#[test]
fn a_reaction_whose_effects_cancel_out_never_happens() {
    let text = "{hero: ann, rooms: {a: , b: }, doors: [{between: [a, b]}], cast: {ann: {in: a}}, things: {lamp: {in: a}},
        facts: [lamp is lit], goal: ann in b, reactions: {flicker: {when: ann in a, effects: [lamp is not lit, lamp is lit]}}}";
    for method in METHODS {
        let [mut without, mut using] = [(); 2].map(|()| SolveOptions { limits: by(method), ..SolveOptions::default() });
        (without.question.without, using.question.using) = (vec!["flicker".into()], vec!["flicker".into()]);
        assert_eq!((solve(text, without).solvable, solve(text, using).solvable), (Some(true), Some(false)));
    }
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn every_method_finds_the_solutions_of_the_definition_with_the_same_plans(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let fastest = oracle.cheapest(|_| true);
        let Some(solutions) = fastest.map_or(Some(Vec::new()), |_| oracle.solutions(u64::MAX)) else { return Ok(()) };
        let answers = METHODS.map(|method| solve(&text, SolveOptions { limits: by(method), ..SolveOptions::default() }));
        for answer in &answers {
            prop_assert_eq!((answer.solvable, answer.complete), (Some(fastest.is_some()), true));
            prop_assert_eq!(answer.fastest.as_ref().map(|plan| plan.cost), fastest);
            prop_assert_eq!(&listed(answer), &solutions);
            prop_assert_eq!(plans(answer), plans(&answers[0]));
        }
        let first = solve(&text, SolveOptions { limit: Some(1), ..SolveOptions::default() });
        prop_assert_eq!(listed(&first), &solutions[..solutions.len().min(1)]);
        prop_assert!(!first.complete || solutions.len() < 2);
    }

    #[test]
    fn within_counts_only_plans_that_are_cheap_enough(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let Some(solutions) = oracle.cheapest(|_| true).and_then(|fastest| oracle.solutions(fastest * 5 / 4)) else { return Ok(()) };
        for method in METHODS {
            prop_assert_eq!(&listed(&solve(&text, SolveOptions { within: Some(1.25), limits: by(method), ..SolveOptions::default() })), &solutions);
        }
    }

    #[test]
    fn every_method_finds_the_soft_locks_of_the_definition_with_the_same_shortest_witnesses(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let verdicts = METHODS.map(|method| check(&text, method));
        let witnesses = |verdict: &Verdict| Vec::from_iter(verdict.soft_locks.iter().map(|lock| lock.witness.join("; ")));
        for verdict in &verdicts {
            prop_assert_eq!((verdict.solvable, verdict.complete), (Some(oracle.cheapest(|_| true).is_some()), true));
            let lengths = verdict.soft_locks.iter().map(|lock| (lock.step.clone(), lock.witness.len()));
            prop_assert_eq!(lengths.collect::<std::collections::BTreeMap<_, _>>(), oracle.soft_locks());
            prop_assert_eq!(witnesses(verdict), witnesses(&verdicts[0]));
            prop_assert!(verdict.causes.iter().all(|cause| !cause.reasons.is_empty()));
        }
    }

    #[test]
    fn lints_name_exactly_the_rooms_and_actions_that_play_never_reaches(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let is_reached = |room: usize| {
            let walks_in = |edge: &oracle::Edge| matches!(edge.step, Step::Walk { to, .. } if to.index() == room);
            let mut places = oracle.states.iter().flat_map(|state| rules.heroes.iter().filter_map(|&hero| state.room_of(hero)));
            rules.heroes.iter().any(|&hero| rules.entity(hero).start == Place::Room(EntityId(room as u32)))
                || oracle.edges.iter().any(walks_in)
                || places.any(|other| other.index() == room)
        };
        let is_taken = |action: usize| oracle.edges.iter().any(|edge| edge.step.rule() == Rule::Action(action));
        let rooms = Vec::from_iter((0..4).filter(|&room| !is_reached(room)).map(|room| format!("r{room}")));
        let actions = Vec::from_iter((0..rules.actions.len()).filter(|&action| !is_taken(action)).map(|action| rules.actions[action].name.clone()));
        for method in [Method::Auto, Method::Symbolic] {
            let verdict = check(&text, method);
            for (kind, truth) in [(LintKind::UnreachedRoom, &rooms), (LintKind::ImpossibleAction, &actions)] {
                let named = Vec::from_iter(verdict.lints.iter().filter(|lint| lint.kind == kind).flat_map(|lint| lint.names.clone()));
                // An engine that is forced on a level may run out of a lint's allowance, and leave it out.
                prop_assert!(named == *truth || method != Method::Auto && named.iter().all(|name| truth.contains(name)), "{named:?} for {truth:?}");
            }
        }
    }

    #[test]
    fn questions_allow_exactly_the_plans_that_they_describe(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let fastest = |set: &dyn Fn(&mut Question)| {
            let mut options = SolveOptions { limit: Some(0), ..SolveOptions::default() };
            set(&mut options.question);
            solve(&text, options).fastest.map(|plan| plan.cost)
        };
        let is_a0 = |edge: &oracle::Edge| edge.step.text(&rules).starts_with("a0 ");
        let meets_r2 = |turn: crate::level::rules::Turn| {
            let mut states = [&turn.acted, &turn.ticked].into_iter().chain(turn.firings.iter().map(|firing| &firing.after));
            states.any(|state| rules.heroes.iter().any(|&hero| state.room_of(hero) == rules.entity_named("r2")))
        };
        let enters_r2 = |edge: &oracle::Edge| meets_r2(rules.take(&oracle.states[edge.from], &edge.step).unwrap());
        let starts_in_r2 = meets_r2(rules.start().unwrap());
        prop_assert_eq!(fastest(&|ask| ask.without = vec!["a0".into()]), oracle.cheapest(|edge| !is_a0(edge)));
        prop_assert_eq!(fastest(&|ask| ask.using = vec!["a0".into()]), oracle.cheapest_by_way_of(is_a0));
        let (anyhow, around) = (oracle.cheapest(|_| true), oracle.cheapest(|edge| !enters_r2(edge)));
        prop_assert_eq!(fastest(&|ask| ask.without = vec!["r2".into()]), around.filter(|_| !starts_in_r2));
        let by_r2 = if starts_in_r2 { anyhow } else { oracle.cheapest_by_way_of(enters_r2) };
        prop_assert_eq!(fastest(&|ask| ask.via = vec!["r2".into()]), by_r2);
        prop_assert_eq!(fastest(&|ask| ask.never = vec!["ann in r2".into()]), {
            let is_there = |state: usize| oracle.states[state].room_of(rules.heroes[0]) == rules.entity_named("r2");
            oracle.cheapest(|edge| !is_there(edge.to)).filter(|_| !is_there(0))
        });
        if !rules.reactions.is_empty() {
            let (at_start, fires) = (rules.start().unwrap().firings.iter().any(|one| one.reaction == 0), |edge: &oracle::Edge| edge.fired.contains(&0));
            prop_assert_eq!(fastest(&|ask| ask.without = vec!["e0".into()]), oracle.cheapest(|edge| !fires(edge)).filter(|_| !at_start));
            let using = if at_start { anyhow } else { oracle.cheapest_by_way_of(fires) };
            prop_assert_eq!(fastest(&|ask| ask.using = vec!["e0".into()]), using);
        }
    }

    #[test]
    fn every_method_gives_the_same_reasons(text in levels()) {
        let Some(_) = Oracle::new(&rules_of(&text)) else { return Ok(()) };
        let reasons = |method| Vec::from_iter(check(&text, method).causes.into_iter().flat_map(|cause| cause.reasons).map(|reason| reason.text));
        prop_assert_eq!(reasons(Method::Symbolic), reasons(Method::Auto));
    }
}
