//! Holds what is given at a limit against the definitions: it may be little, but none of it may be untrue.

use proptest::prelude::*;

use super::oracle::Oracle;
use super::{levels, listed, repeatable, rules_of, solve};
use crate::level::rules::Outcome;
use crate::planner::analysis::{Method, Plan, Problem, one_plan, some_soft_locks};
use crate::planner::search::Candidates;
use crate::planner::task::StateSpace;
use crate::{CheckOptions, Limits, Project, SolveOptions};

/// The limits run from next to nothing up to enough for most of the random levels.
fn small_limits() -> impl Strategy<Value = Limits> {
    (6.0..20.0).prop_map(|power: f64| Limits { effort: Some(power.exp2() / 3e9), ..Limits::default() })
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn whatever_is_called_proved_at_a_limit_is_so(text in levels(), limits in small_limits()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let (fastest, soft_locks) = (oracle.cheapest(|_| true), oracle.soft_locks());
        let options = CheckOptions { limits: limits.clone(), ..CheckOptions::default() };
        let verdict = Project::parse("random.yaml", &text).unwrap().check(&options, &mut ()).unwrap();
        prop_assert!(verdict.soft_locks.iter().all(|lock| soft_locks.contains_key(&lock.step)));
        prop_assert!(!verdict.complete || verdict.soft_locks.len() == soft_locks.len());
        prop_assert!(verdict.complete || verdict.stopped.is_some());
        let answer = solve(&text, SolveOptions { limits, ..SolveOptions::default() });
        for (solvable, plan) in [(verdict.solvable, &verdict.fastest), (answer.solvable, &answer.fastest)] {
            prop_assert!(solvable.is_none_or(|is_so| is_so == fastest.is_some()));
            prop_assert!(plan.as_ref().is_none_or(|plan| Some(plan.cost) == fastest));
        }
        prop_assert_eq!(answer.solvable == Some(true), !answer.solutions.is_empty());
        let Some(solutions) = fastest.and_then(|_| oracle.solutions(u64::MAX)) else { return Ok(()) };
        let proved = answer.solutions.iter().filter(|one| one.proved).count();
        prop_assert_eq!(&listed(&answer)[..proved], &solutions[..proved]);
        prop_assert!(answer.solution_count.is_none_or(|count| count == solutions.len()));
        prop_assert!(!answer.complete || proved == solutions.len());
    }

    #[test]
    fn the_candidates_of_a_small_level_are_solutions_with_their_own_costs(text in levels()) {
        let (rules, limits) = (rules_of(&text), Limits::default());
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let Some(solutions) = oracle.cheapest(|_| true).and_then(|_| oracle.solutions(u64::MAX)) else { return Ok(()) };
        let (problem, budget) = (Problem::new(&rules, Method::Auto).unwrap(), limits.budget(&|| ()));
        let task = problem.task();
        let (space, plan) = (StateSpace::new(&task), one_plan(&problem, &task, false, &budget).unwrap().unwrap());
        let mut candidates = Candidates::new(&space, &budget);
        candidates.offer(&plan.operators_in(&task));
        candidates.advance(true).unwrap();
        prop_assert_eq!(candidates.found.len().min(2), solutions.len().min(2));
        prop_assert_eq!(candidates.cheapest.map(|route| route.cost), oracle.cheapest(|_| true));
        for route in &candidates.found {
            let plan = problem.replayed(&task, route, Some(Outcome::Won)).unwrap();
            let moves = plan.steps.iter().filter(|step| step.is_move(&rules)).map(|step| step.text(&rules));
            prop_assert!(solutions.contains(&(plan.cost, moves.collect())));
        }
    }

    #[test]
    fn a_look_near_a_plan_finds_only_true_soft_locks_and_in_the_end_all(text in levels(), limits in small_limits()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let Some(fastest) = solve(&text, SolveOptions { limit: Some(0), ..SolveOptions::default() }).fastest else { return Ok(()) };
        let (problem, plan) = (Problem::new(&rules, Method::Auto).unwrap(), Plan { cost: fastest.cost, steps: fastest.steps });
        let [some, all] = [limits, Limits::default()].map(|limits| {
            let witnesses = some_soft_locks(&problem, &[&plan], &limits.budget(&|| ())).unwrap();
            Vec::from_iter(witnesses.iter().map(|witness| witness.steps.last().unwrap().text(&rules)))
        });
        prop_assert!(some.iter().all(|step| all.contains(step)));
        prop_assert_eq!(all, Vec::from_iter(oracle.soft_locks().into_keys()));
    }
}
