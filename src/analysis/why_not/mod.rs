//! Explains a task that cannot be won: the chain from the goal to what can never be had.
//!
//! "Never" is decided by the relaxation where that is enough, and else by a look at every state.

mod endings;
mod ways;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Problem;
use super::engines::{Engine, optional, race};
use super::wording::Reader;
use crate::diagnostic::Span;
use crate::name::EntityId;
use crate::narration::{Words, listed, listed_up_to};
use crate::rules::{Condition, Door, Outcome, Rule, Rules, Step};
use crate::search::{Budget, Explorer, Halt, Symbolic};
use crate::task::{Combine, Formula, Meaning, Relaxation, Space, Task, Test, Var, ground_reachable};
use ways::Way;

const EFFORT: u64 = 1 << 28;
const MAX_REASONS: usize = 40;
const MAX_WAYS: usize = 3;

/// One link in the chain from the goal to what cannot be had.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// How far to indent it. It grows where the chain branches.
    pub depth: usize,
    /// A sentence, with the level's own words in backquotes.
    pub text: String,
    /// The line concerned, from 1.
    pub line: Option<usize>,
    /// The file of that line, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// What it says is lacking.
    #[serde(skip)]
    pub(crate) lacks: Vec<Meaning>,
    /// It is where a chain ends.
    #[serde(skip)]
    pub(crate) is_root: bool,
}

impl Reason {
    /// Without the "For `x`," that ties it to the one before.
    pub(crate) fn on_its_own(&self) -> String {
        let rest = self.text.strip_prefix("For `").and_then(|rest| rest.split_once("`, "));
        rest.map_or_else(|| self.text.clone(), |(_, rest)| crate::narration::captions::capitalised(rest))
    }
}

struct Explainer<'e> {
    read: Reader<'e>,
    ever: &'e dyn Fn(&Formula) -> bool,
    /// A variable to blame by choice.
    suspect: Option<Var>,
    endings: OnceCell<FxHashMap<usize, &'e Formula>>,
    reasons: Vec<Reason>,
    /// The tests that are being explained, and all that have been.
    open: Vec<Test>,
    seen: Vec<Test>,
}

/// `whole` must not be winnable. The list is empty if there are too many states to say why.
pub(crate) fn why_not(
    problem: &Problem,
    whole: &Task,
    suspect: Option<&Meaning>,
    budget: &Budget,
) -> Result<Vec<Reason>, Halt> {
    let (rules, method, task) = (problem.rules, problem.method(), whole.clone().sliced());
    let explain = |ever: &dyn Fn(&Formula) -> bool| {
        let suspect = task.variables.iter().position(|variable| Some(&variable.meaning) == suspect);
        let mut explainer = Explainer {
            read: Reader { rules, task: &task },
            ever,
            suspect,
            endings: OnceCell::new(),
            reasons: Vec::new(),
            open: Vec::new(),
            seen: Vec::new(),
        };
        explainer.goal();
        explainer.reasons
    };
    let mut relaxation = Relaxation::new(&task);
    if relaxation.explore(&|var| task.start[var], &|_| Some(0), Combine::Max, true).is_none() {
        return Ok(explain(&|formula| {
            formula.rewritten(&|test| Formula::constant(relaxation.reaches_test(test))).is(true)
        }));
    }
    let space = Space::new(&task);
    let mut explorer = Explorer::new(&space, budget);
    let engines =
        if space.start().1 == Outcome::Playing { &[Engine::Survey, Engine::Symbolic][..] } else { &[Engine::Survey] };
    let by_every_state = |engine| match engine {
        Engine::Symbolic => Symbolic::run(&space, budget, false, |symbolic| {
            let halt = OnceCell::new();
            let reasons = explain(&|formula| symbolic.ever(formula).unwrap_or_else(|why| halt.set(why).is_ok()));
            halt.into_inner().map_or(Ok(reasons), Err)
        }),
        _ => {
            explorer.survey().inspect_err(|halt| explorer.recover(halt))?;
            Ok(explain(&|formula| explorer.ever(formula)))
        }
    };
    Ok(optional(budget, EFFORT, || race(method, engines, budget, by_every_state))?.unwrap_or_default())
}

impl<'e> Explainer<'e> {
    fn say(&mut self, depth: usize, text: String, span: Option<&Span>, about: &[Formula], is_root: bool) {
        let mut lacks = Vec::new();
        about
            .iter()
            .for_each(|part| part.each_variable(&mut |var| lacks.push(self.read.task.variables[var].meaning.clone())));
        self.reasons.push(Reason {
            depth,
            text,
            line: span.map(Span::line),
            file: span.and_then(Span::included_file),
            lacks,
            is_root,
        });
    }

    fn goal(&mut self) {
        let Reader { rules, task } = self.read;
        if task.fail.holds(&|var| task.start[var]) {
            let start = rules.start().map(|turn| turn.settled().clone());
            let met = rules
                .fail
                .iter()
                .find(|ending| start.as_ref().is_ok_and(|start| rules.holds(start, ending, &mut Vec::new())));
            let ending = endings::met(task, |part| part.holds(&|var| task.start[var]));
            let cause = ending.map(|ending| format!(", as {}", self.read.formula(ending))).unwrap_or_default();
            return self.say(
                0,
                format!("The game is over from the start{cause}."),
                met.and_then(Condition::span),
                &[],
                true,
            );
        }
        if task.goal.is(false) {
            let is_hopeless = |part: &&Condition| {
                ground_reachable(&Rules { goal: (*part).clone(), ..rules.clone() })
                    .is_ok_and(|task| task.goal.is(false))
            };
            let part = rules.goal.conjuncts().iter().find(is_hopeless).unwrap_or(&rules.goal);
            let text = format!(
                "The goal needs `{}`, and nothing brings that about.",
                Words::by_name(rules).condition(part, &[])
            );
            return self.say(0, text, part.span(), &[], true);
        }
        self.blocked("The goal", &task.goal, (&[&rules.goal], &[], None), 0);
    }

    /// A part of `needs` that never holds, or else a few that never hold together.
    fn culprits(&self, needs: &Formula) -> Vec<Formula> {
        let mut parts = needs.conjuncts().to_vec();
        let is_suspect = |part: &Formula| {
            let mut is_so = false;
            part.each_variable(&mut |var| is_so |= Some(var) == self.suspect);
            is_so
        };
        let never = parts.iter().filter(|part| !(self.ever)(part));
        if let Some(part) = never.min_by_key(|part| (!is_suspect(part), self.read.is_about_position(part))) {
            return vec![part.clone()];
        }
        for index in (0..parts.len()).rev() {
            let part = parts.remove(index);
            if (self.ever)(&Formula::all(parts.iter().cloned())) {
                parts.insert(index, part);
            }
        }
        parts
    }

    /// Says why `needs` never holds. `source` has the conditions as written, their binding, and a line to fall back on.
    fn blocked(
        &mut self,
        subject: &str,
        needs: &Formula,
        source: (&[&Condition], &[EntityId], Option<&Span>),
        depth: usize,
    ) {
        let culprits = self.culprits(needs);
        let telling = culprits.iter().min_by_key(|part| self.read.is_about_position(part));
        let span = telling.and_then(|part| Some(&self.read.written(part, source.0, source.1)?.span)).or(source.2);
        let bracketed = |part: &Formula| match (part, self.read.as_near(part, source.0, source.1)) {
            (Formula::Any(_), Some(near)) => near,
            (Formula::Any(_), None) if culprits.len() > 1 => format!("({})", self.read.formula(part)),
            _ => self.read.formula(part),
        };
        let texts: Vec<String> = culprits.iter().map(bracketed).collect();
        let text = format!("{subject} needs {}", listed(&Vec::from_iter(texts.iter().map(String::as_str))));
        match &culprits[..] {
            [Formula::Test(test)] if self.seen.contains(test) && !self.open.contains(test) => {
                self.say(depth, text + ", as above.", span, &culprits, false)
            }
            [culprit] => {
                let branches =
                    if let Formula::Any(parts) = culprit { &parts[..] } else { std::slice::from_ref(culprit) };
                let count = branches.len();
                let mut branches = Vec::from_iter(branches);
                if !branches.iter().all(|branch| self.is_idle(branch)) {
                    branches.retain(|branch| !self.is_idle(branch));
                }
                let is_circular = |part: &Formula| matches!(part, Formula::Test(test) if self.open.contains(test));
                // Of the rooms where a thing might be taken, those where it ever lies are what matters.
                let lacks_only_a_hero = |branch: &&Formula| {
                    branch.conjuncts().len() > 1
                        && branch.conjuncts().iter().all(|part| self.read.is_about_position(part) || (self.ever)(part))
                };
                let mut fresh = Vec::from_iter(branches.iter().copied().filter(lacks_only_a_hero));
                if fresh.is_empty() {
                    fresh.extend(branches.iter().copied().filter(|branch| !branch.conjuncts().iter().any(is_circular)));
                }
                match fresh[..] {
                    [] => return self.say(depth, text + ", which closes a circle.", span, &culprits, true),
                    [only] if count > 1 => return self.blocked(subject, only, source, depth),
                    _ => self.say(depth, text + ".", span, &culprits, false),
                }
                for branch in fresh.iter().take(MAX_WAYS) {
                    let depth = depth + usize::from(fresh.len() > 1);
                    match branch {
                        Formula::Test(test) if !self.seen.contains(test) => self.never(*test, depth),
                        Formula::Test(_) => {}
                        _ => self.blocked("One way", branch, source, depth),
                    }
                }
            }
            _ => {
                self.say(depth, text + ", which never hold together.", span, &culprits, true);
                let single = culprits.iter().filter(|part| matches!(part, Formula::Test(_)));
                single.for_each(|part| part.each_test(&mut |test| self.losses(test, depth + 1)));
            }
        }
    }

    /// Names what uses up or undoes a test.
    fn losses(&mut self, test: Test, depth: usize) {
        let ways = self.ways(test.negated());
        let ways: Vec<&Way> =
            ways.iter().filter(|way| self.read.position(test).is_none() && (self.ever)(&way.needs)).collect();
        let Some(first) = ways.first() else { return };
        let names = listed_up_to(MAX_WAYS, ways.iter().map(|way| self.title(way)));
        let text = match test {
            Test::Range { var, high: i32::MAX, inside: true, .. } => {
                format!("`{}` runs short: it is spent by {names}.", self.read.variable(var))
            }
            _ => format!("`{}` is lost by {names}.", self.read.test(test)),
        };
        self.say(depth, text, first.rule.map(|rule| self.read.rules.span_of(rule)), &[], false);
    }

    /// Says why `test` never comes true.
    fn never(&mut self, test: Test, depth: usize) {
        if self.reasons.len() >= MAX_REASONS {
            return;
        }
        let (rules, fact, about) = (self.read.rules, self.read.test(test), [Formula::Test(test)]);
        let (mut ways, region) =
            if self.read.position(test).is_some() { self.ways_in(test) } else { (self.ways(test), vec![test]) };
        if !ways.iter().all(|way| self.is_idle(&way.needs)) {
            ways.retain(|way| !self.is_idle(&way.needs));
        }
        ways.sort_by_cached_key(|way| way.needs.conjuncts().iter().filter(|part| !(self.ever)(part)).count());
        let (open_before, depth_of_ways) = (self.open.len(), depth + usize::from(ways.len() > 1));
        self.open.extend(&region);
        self.seen.extend(&region);
        if let Test::Range { var, low, high: i32::MAX, inside: true } = test
            && ways.iter().any(|way| (self.ever)(&way.needs))
        {
            self.say(
                depth,
                format!("`{}` runs short: there is never as much as {low}.", self.read.variable(var)),
                None,
                &about,
                true,
            );
            ways.retain(|way| !(self.ever)(&way.needs));
        } else if ways.is_empty() {
            self.dead_end(test, &region, depth);
        }
        for way in ways.iter().take(MAX_WAYS) {
            let (title, span) = (self.title(way), way.rule.map(|rule| rules.span_of(rule)));
            if (self.ever)(&way.needs) {
                let ending = rules.fail.iter().find_map(Condition::span);
                let outcome = match ending {
                    Some(_) => format!("that ends in game over{}, or is undone at once", self.example_of_ending(way)),
                    None => "that is undone at once".to_owned(),
                };
                self.say(
                    depth_of_ways,
                    format!("For `{fact}`, {title} can be taken, but {outcome}."),
                    ending.or(span),
                    &about,
                    true,
                );
                continue;
            }
            let written = way.step.map_or_else(
                || Vec::from_iter(way.rule.map(|rule| rules.needs_of(rule))),
                |step| step.needs(rules).collect(),
            );
            let subject = format!("For `{fact}`, {title}");
            self.blocked(&subject, &way.needs, (&written, way.step.map_or(&[], Step::binding), span), depth_of_ways);
        }
        if ways.len() > MAX_WAYS {
            self.say(
                depth_of_ways,
                format!("The {} other ways to `{fact}` are shut too.", ways.len() - MAX_WAYS),
                None,
                &[],
                false,
            );
        }
        self.open.truncate(open_before);
    }

    fn example_of_ending(&self, way: &Way) -> String {
        let task = self.read.task;
        let operator = task.operators.iter().position(|operator| Some(&operator.step) == way.step);
        let ending =
            operator.and_then(|operator| self.endings.get_or_init(|| endings::by_operator(task)).get(&operator));
        ending.map(|ending| format!(", as by {}", self.read.formula(ending))).unwrap_or_default()
    }

    /// Grounding drops a door that can never open, so that is looked for in the rules.
    fn dead_end(&mut self, test: Test, region: &[Test], depth: usize) {
        let (rules, about) = (self.read.rules, [Formula::Test(test)]);
        let Some((hero, room)) = self.read.position(test) else {
            return self.say(
                depth,
                format!("Nothing that can still be done gives `{}`.", self.read.test(test)),
                None,
                &about,
                true,
            );
        };
        let is_inside = |room| region.iter().any(|&test| self.read.position(test) == Some((hero, room)));
        let leads_in = |door: &Door| is_inside(door.to) != is_inside(door.from) && (door.two_way || is_inside(door.to));
        let leads_out = |door: &Door| is_inside(door.from) && !is_inside(door.to);
        let door_that = |is_so: &dyn Fn(&Door) -> bool| rules.doors.iter().position(is_so).map(Rule::Door);
        let [hero, room] = [hero, room].map(|id| &rules.entity(id).name);
        let cut_off = format!("No door leads toward `{room}` from anywhere that `{hero}` can get to");
        let (text, door) = match (door_that(&leads_in), door_that(&leads_out)) {
            (Some(door), _) => {
                (format!("The way to `{room}` is by {}, whose needs can never hold.", rules.title_of(door)), Some(door))
            }
            (None, Some(door)) => (format!("{cut_off}: {} only leads away from it.", rules.title_of(door)), Some(door)),
            (None, None) => (cut_off + ".", None),
        };
        let span = door.map(|door| rules.span_of(door));
        self.say(depth, text, span, &about, true);
    }
}
