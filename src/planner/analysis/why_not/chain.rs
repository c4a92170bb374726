//! Follows what is needed back from the goal, to what can never be had.

use super::ways::Way;
use super::{Explainer, MAX_WAYS};
use crate::base::diagnostic::Span;
use crate::base::name::EntityId;
use crate::level::rules::{Condition, Step};
use crate::level::wording::listed;
use crate::planner::task::{Formula, Test};

const MAX_REASONS: usize = 40;

/// Where some needs come from.
#[derive(Clone, Copy)]
struct Origin<'o> {
    /// These are the needs as they are written, which go with `binding`.
    conditions: &'o [&'o Condition],
    binding: &'o [EntityId],
    /// This is the line to fall back on.
    span: Option<&'o Span>,
    /// The needs are those of a reaction or of `every-step`, and so have to hold only in passing.
    is_follow_up: bool,
}

impl Explainer<'_> {
    pub(super) fn goal(&mut self) {
        let origin = Origin { conditions: &[&self.wording.rules.goal], binding: &[], span: None, is_follow_up: false };
        self.blocked("The goal", &self.wording.task.goal, origin, 0);
    }

    fn can_be_met(&self, needs: &Formula, is_follow_up: bool) -> bool {
        if is_follow_up { self.known.at_any_moment(needs) } else { self.known.ever(needs) }
    }

    /// Returns a part of `needs` that never holds, or else a few that never hold together.
    fn culprits(&self, needs: &Formula, is_follow_up: bool) -> Vec<Formula> {
        let mut parts = needs.conjuncts().to_vec();
        let is_suspect = |part: &Formula| {
            let mut is_so = false;
            part.each_variable(&mut |var| is_so |= Some(var) == self.suspect);
            is_so
        };
        let never = parts.iter().filter(|part| !self.can_be_met(part, is_follow_up));
        if let Some(part) = never.min_by_key(|part| (!is_suspect(part), self.wording.is_about_position(part))) {
            return vec![part.clone()];
        }
        for index in (0..parts.len()).rev() {
            let part = parts.remove(index);
            if self.can_be_met(&Formula::all(parts.iter().cloned()), is_follow_up) {
                parts.insert(index, part);
            }
        }
        parts
    }

    /// Says why `needs` never holds.
    fn blocked(&mut self, subject: &str, needs: &Formula, origin: Origin, depth: usize) {
        let (culprits, Origin { conditions, binding, .. }) = (self.culprits(needs, origin.is_follow_up), origin);
        let telling = culprits.iter().min_by_key(|part| self.wording.is_about_position(part));
        let span =
            telling.and_then(|part| Some(&self.wording.written(part, conditions, binding)?.span)).or(origin.span);
        let bracketed = |part: &Formula| match (part, self.wording.as_near(part, conditions, binding)) {
            (Formula::Any(_), Some(near)) => near,
            (Formula::Any(_), None) if culprits.len() > 1 => format!("({})", self.wording.formula(part)),
            _ => self.wording.formula(part),
        };
        let texts: Vec<String> = culprits.iter().map(bracketed).collect();
        let text = format!("{subject} needs {}", listed(&Vec::from_iter(texts.iter().map(String::as_str))));
        match &culprits[..] {
            [Formula::Test(test)] if self.seen.contains(test) && !self.open.contains(test) => {
                self.say(depth, text + ", as above.", span, &culprits, false)
            }
            [culprit] => {
                let (branches, is_only_choice) = self.branches_to_follow(culprit);
                match branches[..] {
                    [] => return self.say(depth, text + ", which closes a circle.", span, &culprits, true),
                    [only] if is_only_choice && only != culprit => return self.blocked(subject, only, origin, depth),
                    _ => self.say(depth, text + ".", span, &culprits, false),
                }
                for branch in branches.iter().take(MAX_WAYS) {
                    let depth = depth + usize::from(branches.len() > 1);
                    match branch {
                        Formula::Test(test) if !self.seen.contains(test) => self.never(*test, depth),
                        Formula::Test(_) => {}
                        _ => self.blocked("One way", branch, origin, depth),
                    }
                }
            }
            _ => {
                let seldom = self.known.how_seldom(&Formula::all(culprits.iter().cloned()), "hold together");
                self.say(depth, format!("{text}, which {seldom}."), span, &culprits, true);
                let single = culprits.iter().filter(|part| matches!(part, Formula::Test(_)));
                single.for_each(|part| part.each_test(&mut |test| self.losses(test, depth + 1)));
            }
        }
    }

    /// Returns the alternatives of `culprit` that do not close a circle, and whether those left out are no real
    /// alternatives.
    fn branches_to_follow<'f>(&self, culprit: &'f Formula) -> (Vec<&'f Formula>, bool) {
        let all = if let Formula::Any(parts) = culprit { &parts[..] } else { std::slice::from_ref(culprit) };
        let is_all_vain = self.whereabouts.is_vain(culprit);
        let real = Vec::from_iter(all.iter().filter(|branch| is_all_vain || !self.whereabouts.is_vain(branch)));
        // Of the rooms where a thing might be taken, those where it ever lies are what matters.
        let lacks_only_a_hero = |branch: &&Formula| {
            branch.conjuncts().len() > 1
                && branch.conjuncts().iter().all(|part| self.wording.is_about_position(part) || self.known.ever(part))
        };
        let is_misplaced =
            |test: Test| self.whereabouts.is_about_a_thing(test) && !self.known.ever(&Formula::Test(test));
        let (mut followed, others): (Vec<_>, Vec<_>) = real.iter().copied().partition(lacks_only_a_hero);
        if !followed.is_empty() && others.iter().all(|branch| branch.tests().any(is_misplaced)) {
            return (followed, true);
        }
        followed.extend(others.into_iter().filter(|branch| !branch.tests().any(|test| self.open.contains(&test))));
        let is_whole = followed.len() == real.len();
        (followed, is_whole)
    }

    /// Says why `test` never comes true.
    fn never(&mut self, test: Test, depth: usize) {
        if self.reasons.len() >= MAX_REASONS {
            return;
        }
        let (fact, about) = (self.wording.test(test), [Formula::Test(test)]);
        let (mut ways, region) =
            if self.wording.position(test).is_some() { self.ways_in(test) } else { (self.ways(test), vec![test]) };
        let is_idle = |way: &Way| self.whereabouts.is_vain(&way.needs) || way.needs.tests().any(|need| need == test);
        if !ways.iter().all(is_idle) {
            ways.retain(|way| !is_idle(way));
        }
        ways.sort_by_cached_key(|way| way.needs.conjuncts().iter().filter(|part| !self.known.ever(part)).count());
        let (open_before, depth_of_ways) = (self.open.len(), depth + usize::from(ways.len() > 1));
        self.open.extend(&region);
        self.seen.extend(&region);
        if let Test::Range { var, low, high: i32::MAX, inside: true } = test
            && ways.iter().any(|way| self.known.ever(&way.needs))
            && self.known.in_passing(&about[0]) == Some(false)
        {
            let text = format!("`{}` runs short: there is never as much as {low}.", self.wording.variable(var));
            self.say(depth, text, None, &about, true);
            ways.retain(|way| !self.known.ever(&way.needs));
        } else if ways.is_empty() {
            self.dead_end(test, &region, depth);
        }
        ways.iter().take(MAX_WAYS).for_each(|way| self.failing(way, test, depth_of_ways));
        match ways.len().saturating_sub(MAX_WAYS) {
            0 => {}
            1 => self.say(depth_of_ways, format!("One other way to `{fact}` fails too."), None, &[], false),
            more => self.say(depth_of_ways, format!("{more} other ways to `{fact}` fail too."), None, &[], false),
        }
        self.open.truncate(open_before);
    }

    /// Says why `way` does not make `test` true.
    fn failing(&mut self, way: &Way, test: Test, depth: usize) {
        let (rules, fact, about) = (self.wording.rules, self.wording.test(test), [Formula::Test(test)]);
        let (title, span, is_follow_up) =
            (self.title(way), way.rule.map(|rule| rules.span_of(rule)), way.step.is_none());
        if !self.can_be_met(&way.needs, is_follow_up) {
            let written = way.step.map_or_else(
                || Vec::from_iter(way.rule.map(|rule| rules.needs_of(rule))),
                |step| step.needs(rules).collect(),
            );
            let origin =
                Origin { conditions: &written, binding: way.step.map_or(&[], Step::binding), span, is_follow_up };
            return self.blocked(&format!("For `{fact}`, {title}"), &way.needs, origin, depth);
        }
        let lead =
            if is_follow_up { format!("the needs of {title} can be met") } else { format!("{title} can be taken") };
        let (outcome, span) = match rules.fail.iter().find_map(Condition::span) {
            // A sum may fall short, and a reaction may be overtaken by another.
            _ if is_follow_up || !way.is_direct => {
                (format!("`{fact}` {}", self.known.how_seldom(&about[0], "holds")), span)
            }
            Some(ending) => {
                (format!("that ends in game over{}, or is undone at once", self.example_of_ending(way)), Some(ending))
            }
            None => ("that is undone at once".to_owned(), span),
        };
        self.say(depth, format!("For `{fact}`, {lead}, but {outcome}."), span, &about, true);
    }

    fn example_of_ending(&self, way: &Way) -> String {
        let task = self.wording.task;
        let operator = task.operators.iter().position(|operator| Some(&operator.step) == way.step);
        let endings = || super::endings::by_operator(task);
        let ending = operator.and_then(|operator| self.endings.get_or_init(endings).get(&operator));
        ending.map(|ending| format!(", as by {}", self.wording.formula(ending))).unwrap_or_default()
    }
}
