//! Holds the planner against the definitions, on random levels. `PROPTEST_CASES` sets how many.

mod oracle;
mod random_level;

use proptest::prelude::*;

use crate::{Limits, Method, Project, Solutions, SolveOptions};
use oracle::{Moves, Oracle};
use random_level::Tape;

const METHODS: [Method; 4] = [Method::Auto, Method::Exhaustive, Method::Heuristic, Method::Symbolic];

fn levels() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<u8>(), 260).prop_map(|tape| Tape(tape.iter()).level())
}

fn by(method: Method) -> Limits {
    Limits { method, ..Limits::default() }
}

fn solve(text: &str, options: SolveOptions) -> Solutions {
    Project::parse("random.yaml", text).unwrap().solve(&options, &mut ()).unwrap()
}

fn listed(answer: &Solutions) -> Vec<(u64, Moves)> {
    answer.solutions.iter().map(|one| (one.plan.cost, one.moves.iter().map(ToString::to_string).collect())).collect()
}

fn plans(answer: &Solutions) -> Vec<String> {
    answer.solutions.iter().map(|one| &one.plan).chain(&answer.fastest).map(|plan| plan.texts.join("; ")).collect()
}

proptest! {
    #[test]
    fn every_method_finds_the_solutions_of_the_definition_with_the_same_plans(text in levels()) {
        let rules = crate::level::read("random.yaml", text.as_bytes()).unwrap().rules;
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
        let rules = crate::level::read("random.yaml", text.as_bytes()).unwrap().rules;
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let Some(solutions) = oracle.cheapest(|_| true).and_then(|fastest| oracle.solutions(fastest * 5 / 4)) else { return Ok(()) };
        for method in METHODS {
            prop_assert_eq!(&listed(&solve(&text, SolveOptions { within: Some(1.25), limits: by(method), ..SolveOptions::default() })), &solutions);
        }
    }
}
