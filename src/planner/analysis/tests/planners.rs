//! Holds the searches for one plan, the cost-bounded graph, and PDDL in and out against the definitions.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;

use super::oracle::Oracle;
use super::random_level::Tape;
use super::{levels, repeatable, rules_of};
use crate::level::pddl;
use crate::level::rules::{Outcome, Rules};
use crate::planner::analysis::{Method, Problem, census, one_plan};
use crate::planner::search::{Budget, GuidedSearch, Purpose};
use crate::planner::task::StateSpace;

fn tasks() -> impl Strategy<Value = String> {
    prop::collection::vec(any::<u8>(), 160).prop_map(|tape| Tape(tape.iter()).pddl())
}

fn read(text: &str) -> Result<Rules, crate::Error> {
    Ok(pddl::read(&[("random.pddl".to_owned(), text.into())], &[])?.rules)
}

fn unlimited<T>(work: impl FnOnce(&Budget) -> T) -> T {
    work(&Budget::new(None, 1 << 30, &AtomicBool::new(false), &|| {}))
}

fn cost_of_one_plan(rules: &Rules, is_cheapest: bool) -> Option<u64> {
    let problem = Problem::to_solve(rules, Method::Auto).unwrap();
    unlimited(|budget| one_plan(&problem, &problem.task(), is_cheapest, budget).unwrap().map(|plan| plan.cost))
}

fn every_search_agrees(rules: &Rules) -> Result<(), TestCaseError> {
    let Some(oracle) = Oracle::new(rules) else { return Ok(()) };
    let least = oracle.cheapest(|_| true);
    prop_assert_eq!(cost_of_one_plan(rules, true), least);
    prop_assert_eq!(cost_of_one_plan(rules, false).is_some(), least.is_some());
    let problem = Problem::to_solve(rules, Method::Auto).unwrap();
    let task = problem.task();
    let space = StateSpace::new(&task);
    unlimited(|budget| {
        for (purpose, with_cuts) in [
            (Purpose::OnePlan, false),
            (Purpose::OnePlan, true),
            (Purpose::EveryPlan, false),
            (Purpose::EveryPlan, true),
        ] {
            let mut guided = GuidedSearch::new(&space, budget, purpose).only(with_cuts);
            let route = guided.cheapest().unwrap();
            prop_assert_eq!(
                route.map(|route| problem.replayed(&task, &route, Some(Outcome::Won)).unwrap().cost),
                least
            );
            let Some(most) = least.filter(|_| purpose == Purpose::EveryPlan).map(|least| least + 1) else { continue };
            let (Some(expected), mut found) = (oracle.solutions(most), BTreeSet::new()) else { continue };
            let mut note = |moves: crate::planner::search::MoveSet| {
                found.insert(BTreeSet::from_iter(
                    moves.members().map(|member| task.operators[space.moves[member]].text.to_string()),
                ));
                Ok(())
            };
            guided.plans_within(most).unwrap().each_solution(&mut note).unwrap();
            prop_assert_eq!(found, expected.into_iter().map(|(_, moves)| moves).collect::<BTreeSet<_>>());
        }
        Ok(())
    })
}

/// The properties below would hold of tasks in which nothing happens, too.
#[test]
fn the_random_tasks_have_all_sorts_of_answers() {
    let mut random = crate::base::random::Random::new("tasks");
    let tapes = Vec::from_iter((0..100).map(|_| Vec::from_iter((0..160).map(|_| random.below(256) as u8))));
    let all = Vec::from_iter(tapes.iter().map(|tape| read(&Tape(tape.iter()).pddl()).unwrap()));
    let count = |is_so: fn(&Rules) -> bool| all.iter().filter(|rules| is_so(rules)).count();
    let counts = [
        count(|rules| cost_of_one_plan(rules, true).is_none()),
        count(|rules| cost_of_one_plan(rules, true) > Some(3)),
        count(|rules| Oracle::new(rules).is_some()),
        count(|rules| !Problem::to_solve(rules, Method::Auto).unwrap().task().axioms.is_empty()),
        count(|rules| !Problem::to_solve(rules, Method::Auto).unwrap().task().mutexes.is_empty()),
    ];
    assert!(counts.iter().all(|&count| count >= 10), "{counts:?}");
}

proptest! {
    #![proptest_config(repeatable())]

    #[test]
    fn every_search_for_one_plan_agrees_on_levels(text in levels()) {
        every_search_agrees(&rules_of(&text))?;
    }

    #[test]
    fn every_search_for_one_plan_agrees_on_pddl(text in tasks()) {
        every_search_agrees(&read(&text).unwrap())?;
    }

    #[test]
    fn pddl_has_the_soft_locks_of_the_definition(text in tasks()) {
        let rules = read(&text).unwrap();
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let found = unlimited(|budget| census(&Problem::new(&rules, Method::Auto).unwrap(), true, budget).unwrap());
        prop_assert_eq!(Vec::from_iter(found.soft_locks.into_keys()), Vec::from_iter(oracle.soft_locks().into_keys()));
    }

    #[test]
    fn an_exported_level_has_the_same_cheapest_cost(text in levels()) {
        let rules = rules_of(&text);
        let Some(oracle) = Oracle::new(&rules) else { return Ok(()) };
        let exported = crate::planner::pddl_export::export(&rules, "a level").unwrap().concat();
        prop_assert_eq!(cost_of_one_plan(&read(&exported).unwrap(), true), oracle.cheapest(|_| true));
    }

    /// Words are dropped, doubled, swapped and replaced. Whatever is then read must also be fit to search.
    #[test]
    fn damaged_pddl_gets_an_error_or_an_answer(text in tasks(), edits in prop::collection::vec(any::<(usize, usize, u8)>(), 1..4)) {
        const STRAYS: [&str; 14] = ["()", "-", "?", "=", "(either)", "1e99", "-1", "(not)", ":action", "é", "(forall)", "(= (toll p))", "(and)", ";"];
        let spaced = text.replace('(', " ( ").replace(')', " ) ");
        let mut words = Vec::from_iter(spaced.split(' ').filter(|word| !word.is_empty()));
        for (one, other, edit) in edits {
            let places = Vec::from_iter((0..words.len()).filter(|&place| edit > 230 || !["(", ")", ")\n"].contains(&words[place])));
            let [one, other] = [one, other].map(|place| places[place % places.len()]);
            match edit % 4 {
                0 => drop(words.remove(one)),
                1 => words.insert(one, words[other]),
                2 => words.swap(one, other),
                _ => words[one] = STRAYS[other % STRAYS.len()],
            }
        }
        let files = crate::level::reader::PddlFiles { files: vec![("damaged.pddl".to_owned(), words.join(" ").into())], ..Default::default() };
        match crate::level::reader::read_pddl(&files, &[]) {
            Ok((level, _)) => {
                let (rules, strict) = (Rules { doors: Vec::new(), ..level.rules }, pddl::strict(&files.files).unwrap().concat());
                prop_assert_eq!(cost_of_one_plan(&rules, false).is_some(), cost_of_one_plan(&rules, true).is_some());
                prop_assert!(read(&strict).is_ok(), "{strict}");
            }
            Err(error) => prop_assert!(error.to_string().starts_with("error")),
        }
    }
}
