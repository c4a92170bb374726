//! Small changes to a level that cure a fault. Each is made on a copy of the rules, and proved there.

use serde::Serialize;

use super::engines::optional;
use super::soft_locks::census;
use super::why_not::Reason;
use super::{Problem, Request, list_solutions};
use crate::catalog::ACTION_LIBRARIES;
use crate::diagnostic::{Span, Spanned};
use crate::name::{EntityId, Sort};
use crate::narration::Words;
use crate::rules::{Amount, Assignment, Condition, Effect, Fact, Phrase, Place, Rule, Rules, Step, Term, Test};
use crate::search::{Budget, Halt};
use crate::task::Meaning;

const EFFORT_EACH: u64 = 1 << 24;
const EFFORT_IN_ALL: u64 = 1 << 26;
/// Of each sort of change.
const MAX_TRIED: usize = 24;
/// Among the sorts of change, that of dropping a need.
const LAST_RESORT: usize = 4;
const MAX_OFFERED: usize = 3;
/// Solutions are compared only up to so many.
const MAX_COMPARED: usize = 200;

/// One small change to the level, which has been proved to cure a fault.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// What to change, with the level's own words in backquotes.
    pub text: String,
    /// The line to change, from 1, unless it is a fact to add.
    pub line: Option<usize>,
    /// The file of that line, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What the fastest plan then costs.
    pub fastest: u64,
    /// Whether the solutions stay exactly as they are.
    pub keeps_solutions: bool,
}

enum Change {
    AddFact(Effect),
    StartIn(EntityId, Place),
    DropEffect(Rule, usize),
    BothWays(usize),
    DropNeed(Rule, usize),
}

struct Candidate {
    change: Change,
    text: String,
    span: Option<Span>,
}

impl Change {
    fn made_to(&self, rules: &Rules) -> Rules {
        let mut rules = rules.clone();
        match *self {
            Change::AddFact(ref fact) => rules.facts.push(fact.clone()),
            Change::StartIn(thing, place) => rules.entities[thing.index()].start = place,
            Change::DropEffect(rule, index) => drop(rules.parts_mut(rule).1.remove(index)),
            Change::BothWays(door) => rules.doors[door].two_way = true,
            Change::DropNeed(rule, index) => {
                let needs = rules.parts_mut(rule).0;
                *needs = Condition::All([&needs.conjuncts()[..index], &needs.conjuncts()[index + 1..]].concat());
            }
        }
        rules
    }
}

/// The gentlest sorts of change come first. `fatal` are the steps of the soft-locks to cure.
fn candidates(problem: &Problem, reasons: &[Reason], fatal: &[&Step]) -> Vec<Vec<Candidate>> {
    let (rules, words) = (problem.rules, Words::by_name(problem.rules));
    let lacks: Vec<&Meaning> = reasons.iter().rev().flat_map(|reason| &reason.lacks).collect();
    let is_lacking =
        |relation| lacks.iter().any(|lack| matches!(lack, Meaning::Value(key) if key.relation == relation));
    let is_missed = |thing| lacks.iter().any(|lack| matches!(lack, Meaning::Place(other, _) if *other == thing));
    let names = |rule: Rule| match rule {
        Rule::Door(_) => vec!["who".to_owned()],
        _ => rules
            .parameters_of(rule)
            .iter()
            .map(|one| format!("{}{}", if rules.is_pddl { "?" } else { "" }, one.name))
            .collect(),
    };
    let variables = || problem.whole.variables.iter().zip(&problem.whole.start);
    let more = variables().filter_map(|(variable, &start)| {
        let Meaning::Value(key) = &variable.meaning else { return None };
        rules.relation(key.relation).range.filter(|_| is_lacking(key.relation) && start < variable.high)?;
        let phrase = Phrase { relation: key.relation, terms: key.entities.iter().copied().map(Term::Entity).collect() };
        let change = Change::AddFact(Effect::Assign(phrase, Assignment::Set, Amount::Constant(start + 1)));
        Some(Candidate { change, text: format!("Put `{} = {}` under `facts`.", words.key(key), start + 1), span: None })
    });
    let home = problem.start.room_of(rules.heroes[0]);
    let moved = variables().filter_map(|(variable, _)| {
        let Meaning::Place(thing, _) = variable.meaning else { return None };
        let home = home.filter(|_| {
            rules.entity(thing).sort == Sort::Thing && is_missed(thing) && rules.entity(thing).start != Place::OffStage
        })?;
        let text =
            format!("Start `{}` within reach, such as `in: {}`.", rules.entity(thing).name, rules.entity(home).name);
        Some(Candidate {
            change: Change::StartIn(thing, Place::Room(home)),
            text,
            span: Some(rules.entity(thing).span.clone()),
        })
    });
    let one_way = rules.doors.iter().enumerate().filter(|(_, door)| {
        !door.two_way && !rules.doors.iter().any(|back| !back.two_way && (back.from, back.to) == (door.to, door.from))
    });
    let both_ways = one_way.map(|(index, door)| {
        let text = format!("Let {} lead both ways.", rules.title_of(Rule::Door(index)));
        Candidate { change: Change::BothWays(index), text, span: Some(door.span.clone()) }
    });
    let effects = rules
        .all()
        .flat_map(|rule| rules.effects_of(rule).iter().enumerate().map(move |(index, effect)| (rule, index, effect)));
    let kept = effects.filter_map(|(rule, index, effect)| {
        let takes_away = match effect {
            Effect::Assign(phrase, Assignment::Subtract, _) | Effect::Remove(Fact::Holds(phrase)) => {
                is_lacking(phrase.relation)
            }
            Effect::Remove(_) => lacks.iter().any(|lack| matches!(lack, Meaning::Place(..))),
            _ => fatal.iter().any(|step| step.rule() == rule),
        };
        let text = format!(
            "Drop `{}` from the effects of {}.",
            words.effect(effect, &names(rule)).filter(|_| takes_away)?,
            rules.title_of(rule)
        );
        Some(Candidate { change: Change::DropEffect(rule, index), text, span: Some(rules.span_of(rule).clone()) })
    });
    let needs = rules.all().flat_map(|rule| {
        rules.needs_of(rule).conjuncts().iter().enumerate().map(move |(index, need)| (rule, index, need))
    });
    let waived = needs.filter_map(|(rule, index, need)| {
        let is_place = need.tests().iter().all(|test| matches!(test.value, Test::Fact(Fact::Near { .. })));
        let is_cited = |test: &&Spanned<Test>| {
            reasons
                .iter()
                .any(|reason| reason.line == Some(test.span.line()) && reason.file == test.span.included_file())
        };
        let span = (!reasons.is_empty() && !is_place).then(|| need.tests().into_iter().find(is_cited))??.span.clone();
        let text =
            format!("Drop `{}` from the needs of {}.", words.condition(need, &names(rule)), rules.title_of(rule));
        Some(Candidate { change: Change::DropNeed(rule, index), text, span: Some(span) })
    });
    let sorts: [&mut dyn Iterator<Item = Candidate>; 5] =
        [&mut { more }, &mut { moved }, &mut { both_ways }, &mut { kept }, &mut { waived }];
    // A designer cannot change a built-in library.
    let is_theirs = |one: &Candidate| {
        one.span.as_ref().and_then(Span::included_file).is_none_or(|file| !file.starts_with(ACTION_LIBRARIES))
    };
    sorts.map(|sort| sort.filter(is_theirs).take(MAX_TRIED).collect()).into()
}

/// Keeps, of each sort of change, the one for which `prove` gives the best repair. Lower ranks are better.
fn best_of_each(
    problem: &Problem,
    candidates: Vec<Vec<Candidate>>,
    budget: &Budget,
    prove: impl Fn(&Problem) -> Result<Option<(i64, u64, bool)>, Halt>,
) -> Result<Vec<Repair>, Halt> {
    let mut best: Vec<(i64, usize, Repair)> = Vec::new();
    optional(budget, EFFORT_IN_ALL, || {
        for (sort, Candidate { change, text, span }) in
            candidates.into_iter().enumerate().flat_map(|(sort, all)| all.into_iter().map(move |one| (sort, one)))
        {
            let rules = change.made_to(problem.rules);
            budget.spend(1024 * problem.whole.operators.len())?;
            let Ok(changed) = Problem::new(&rules, problem.method()) else { continue };
            if let Some((rank, fastest, keeps_solutions)) = optional(budget, EFFORT_EACH, || prove(&changed))?.flatten()
            {
                let (line, file) = (span.as_ref().map(Span::line), span.as_ref().and_then(Span::included_file));
                best.push((rank, sort, Repair { text, line, file, fastest, keeps_solutions }));
            }
        }
        Ok(())
    })?;
    best.sort_by_key(|(rank, sort, _)| (*sort, *rank));
    best.dedup_by_key(|(_, sort, _)| *sort);
    // Dropping a need makes a puzzle go away, rather than mending it.
    best.sort_by_key(|(rank, sort, _)| (*sort == LAST_RESORT, *rank, *sort));
    let longest = best.iter().map(|(.., repair)| repair.fastest).max().unwrap_or(0);
    best.retain(|(.., repair)| repair.fastest >= longest / 2);
    Ok(best.into_iter().take(MAX_OFFERED).map(|(.., repair)| repair).collect())
}

/// For a level that cannot be won. Of two changes, the one that leaves more of the level to play is better.
pub(crate) fn make_solvable(problem: &Problem, reasons: &[Reason], budget: &Budget) -> Result<Vec<Repair>, Halt> {
    best_of_each(problem, candidates(problem, reasons, &[]), budget, |changed| {
        Ok(changed.fastest(budget)?.map(|plan| (-(plan.cost as i64), plan.cost, false)))
    })
}

/// Changes that leave none of the soft-locks `fatal`, and none that is not among `known`. The less else that a change
/// does, the better.
pub(crate) fn cure(
    problem: &Problem,
    reasons: &[Reason],
    fatal: &[&Step],
    known: &[&str],
    budget: &Budget,
) -> Result<Vec<Repair>, Halt> {
    let outline = |problem: &Problem| {
        let mut solutions = Vec::new();
        let request = Request { limit: Some(MAX_COMPARED), within: None };
        let listing =
            list_solutions(problem, &problem.task(), request, budget, &mut |solution| solutions.push(solution.moves))?;
        let fastest = listing.fastest.map(|plan| plan.cost);
        listing.halt.map_or(Ok((fastest, listing.complete.then_some(solutions))), Err)
    };
    let Some((Some(fastest), solutions)) = optional(budget, EFFORT_EACH, || outline(problem))? else {
        return Ok(Vec::new());
    };
    let cured: Vec<String> = fatal.iter().map(|step| step.text(problem.rules)).collect();
    best_of_each(problem, candidates(problem, reasons, fatal), budget, |changed| {
        let census = census(changed, false, budget)?;
        if !census.is_solvable
            || census.soft_locks.keys().any(|step| cured.contains(step) || !known.contains(&step.as_str()))
        {
            return Ok(None);
        }
        let (cost, now) = outline(changed)?;
        // A change that cuts the level by more than a quarter is no small one.
        let cost = cost.filter(|cost| 4 * cost.abs_diff(fastest) <= fastest.max(4));
        let keeps_solutions = solutions.is_some() && now == solutions;
        Ok(cost.map(|cost| (2 * cost.abs_diff(fastest) as i64 + i64::from(!keeps_solutions), cost, keeps_solutions)))
    })
}
