//! Answers as text for a designer to read. A line with no indent is a heading.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use crate::base::diagnostic::printable;
use crate::base::name::counted;
use crate::planner::analysis::Ending;
use crate::planner::checker::Cause;
use crate::project::{Approach, Difference, Expectation, Plan, SoftLock, Solution, Verdict};

const MAX_LISTED: usize = 20;
/// Of the soft-locks, this many groups are explained in full, and of an explanation this many lines are shown.
const MAX_EXPLAINED: usize = 10;
const MAX_REASONS: usize = 60;

/// Returns a line for each step, except that one hero's walk through several rooms is one line.
fn step_lines(texts: &[Arc<str>]) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut walking = None;
    for text in texts {
        let words = Vec::from_iter(text.split(' '));
        match (&words[..], lines.last_mut()) {
            (&["go", who, from, to], Some(line)) if walking == Some((who, from)) => *line += &format!(" > {to}"),
            (&["go", who, from, to], _) => lines.push(format!("go {who} {from} > {to}")),
            _ => lines.push(text.to_string()),
        }
        walking = if let ["go", who, _, to] = words[..] { Some((who, to)) } else { None };
    }
    lines
}

/// Long ways are cut in the middle.
fn write_steps(f: &mut Formatter, texts: &[Arc<str>]) -> fmt::Result {
    let mut lines = step_lines(texts);
    if lines.len() > 2 * MAX_LISTED {
        let cut = MAX_LISTED / 2..lines.len() - MAX_LISTED / 2;
        lines.splice(cut.clone(), [format!("… {} more lines, which --json gives", cut.len())]);
    }
    lines.iter().try_for_each(|line| writeln!(f, "      {line}"))
}

fn at(line: Option<usize>, file: Option<&str>) -> String {
    let of_file = file.map(|file| format!(" of {file}")).unwrap_or_default();
    line.map(|line| format!(" (line {line}{of_file})")).unwrap_or_default()
}

/// Displays its steps, indented, with a walk through several rooms on one line.
impl Display for Plan {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        step_lines(&self.texts).iter().try_for_each(|line| writeln!(f, "     {line}"))
    }
}

impl Display for Approach {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}: ", self.name.as_deref().unwrap_or("UNINTENDED, fitting no approach"))?;
        let numbers = Vec::from_iter(self.solutions.iter().take(MAX_LISTED).map(usize::to_string)).join(", ");
        match (self.solutions.len(), self.possible, self.plan.as_ref().map(|plan| plan.cost)) {
            (0, _, Some(cost)) if self.is_of_whole_list => {
                write!(f, "no solution takes it, but a plan that costs {cost} does")
            }
            (0, _, Some(cost)) => write!(f, "possible, by a plan that costs {cost}"),
            (0, Some(false), _) => write!(f, "impossible, as no plan wins by it"),
            (0, ..) if self.is_of_whole_list => write!(f, "no solution takes it, and no other plan was found to"),
            (0, ..) => write!(f, "not known, as no plan was found to win by it"),
            (1, ..) => write!(f, "solution {numbers}"),
            (count, ..) if count > MAX_LISTED => write!(f, "solutions {numbers}, … ({count} in all)"),
            _ => write!(f, "solutions {numbers}"),
        }
    }
}

fn write_cause(f: &mut Formatter, cause: &Cause, cure: &str) -> fmt::Result {
    for reason in cause.reasons.iter().take(MAX_REASONS) {
        writeln!(f, "      {}{}{}", "  ".repeat(reason.depth), reason.text, at(reason.line, reason.file.as_deref()))?;
    }
    if cause.reasons.len() > MAX_REASONS {
        writeln!(f, "      … {} more lines, which --json gives", cause.reasons.len() - MAX_REASONS)?;
    }
    if cause.reasons.is_empty() {
        writeln!(f, "      There are too many states to trace the cause.")?;
    }
    if !cause.repairs.is_empty() {
        writeln!(f, "  Any one of these changes is proved to {cure}:")?;
    }
    cause.repairs.iter().try_for_each(|repair| {
        let effect = if repair.keeps_solutions { "The solutions stay the same, and the" } else { "The" };
        writeln!(
            f,
            "      {}{} {effect} fastest plan then costs {}.",
            repair.text,
            at(repair.line, repair.file.as_deref()),
            repair.fastest
        )
    })
}

fn in_brief(lock: &SoftLock) -> String {
    let accepted = if lock.accepted { " (accepted)" } else { "" };
    format!("`{}`, after {}{accepted}", lock.step, counted(lock.witness.len() - 1, "step"))
}

impl Verdict {
    /// Returns the verdict in one line.
    pub(crate) fn headline(&self) -> String {
        let broken = self.expectations.iter().filter(|one| one.holds == Some(false)).count();
        let accepted = self.soft_locks.iter().filter(|lock| lock.accepted).count();
        let soft_locks = match (self.soft_locks.len(), accepted) {
            (0, _) if !self.has_all_soft_locks => "soft-locks are not ruled out".to_owned(),
            (count, _) if !self.has_all_soft_locks => format!("it has at least {}", counted(count, "soft-lock")),
            (0, _) => "it has no soft-locks".to_owned(),
            (count, 0) => format!("it has {}", counted(count, "soft-lock")),
            (count, _) => format!("it has {}, {accepted} accepted", counted(count, "soft-lock")),
        };
        let subject = match &Vec::from_iter(self.assumes.iter().map(|name| format!("`{name}`")))[..] {
            [] => "It".to_owned(),
            names => format!("If {} always has the first outcome, then it", names.join(" and ")),
        };
        let facts = match self.solvable {
            Some(true) => format!("{subject} can be won, and {soft_locks}."),
            _ if self.has_all_soft_locks => format!("{subject} cannot be won."),
            _ => "It is not known whether it can be won.".to_owned(),
        };
        let word = self.passes().map_or("UNDECIDED", |passes| if passes { "passes" } else { "FAILS" });
        let broken = if broken > 0 { format!(" It breaks {}.", counted(broken, "expectation")) } else { String::new() };
        let terms = if self.is_on_terms { " on the terms asked for" } else { "" };
        if self.open_questions.is_empty() {
            return format!("{} {word}{terms}. {facts}{broken}", self.title);
        }
        let (count, facts) = (counted(self.open_questions.len(), "open question"), facts.replacen('I', "i", 1));
        let outcome =
            self.passes_as_guessed.map_or("", |passes| if passes { ", it would pass" } else { ", it would fail" });
        format!("{} {word}{terms}. It has {count}. If the guesses are right{outcome}: {facts}{broken}", self.title)
    }

    /// The soft-locks that leave the player wandering come first, as they are the worse.
    pub(super) fn write_soft_locks(&self, f: &mut Formatter) -> fmt::Result {
        let mut locks = Vec::from_iter(&self.soft_locks);
        locks
            .sort_by_key(|lock| (lock.accepted, lock.ending == Some(Ending::GameOver), lock.cause, lock.witness.len()));
        let mut groups = locks.chunk_by(|one, other| one.cause.is_some() && one.cause == other.cause);
        for group in groups.by_ref().take(MAX_EXPLAINED) {
            let first = group[0];
            writeln!(
                f,
                "\n{}: `{}`{}",
                if first.accepted { "Accepted soft-lock" } else { "Soft-lock" },
                first.step,
                at(Some(first.line), first.file.as_deref())
            )?;
            first_few(f, &group[1..], |f, lock| writeln!(f, "  With the same cause: {}", in_brief(lock)))?;
            let cause = first.cause.map(|index| &self.causes[index]);
            cause.iter().try_for_each(|cause| writeln!(f, "  {}", cause.summary))?;
            match first.ending {
                Some(Ending::Wandering) => {
                    writeln!(f, "  The player can then wander for ever, with nothing to say that the game is lost.")?
                }
                Some(Ending::GameOver) => writeln!(f, "  Every way on from there ends in game over.")?,
                None => {}
            }
            if !first.accepted {
                writeln!(f, "  {} way to it:", if self.has_all_soft_locks { "The shortest" } else { "One" })?;
                write_steps(f, &first.witness)?;
                cause.iter().try_for_each(|cause| {
                    writeln!(f, "  Afterwards:").and_then(|()| write_cause(f, cause, "cure it"))
                })?;
            }
        }
        some(f, "More soft-locks", &Vec::from_iter(groups.flatten()), |f, lock| writeln!(f, "  {}", in_brief(lock)))
    }

    pub(super) fn write_failure(&self, f: &mut Formatter) -> fmt::Result {
        let cause = self.causes.first().filter(|_| self.solvable != Some(true));
        cause
            .iter()
            .try_for_each(|cause| writeln!(f, "\nWhy not").and_then(|()| write_cause(f, cause, "make it solvable")))
    }
}

impl Display for Expectation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let word = self.holds.map_or("undecided", |holds| if holds { "holds" } else { "BROKEN" });
        writeln!(f, "  {word}: {}{}", self.text, at(Some(self.line), self.file.as_deref()))?;
        self.finding.iter().try_for_each(|finding| writeln!(f, "    {finding}"))?;
        self.counter_example.iter().try_for_each(|plan| write_steps(f, &plan.texts))
    }
}

fn section<T>(
    f: &mut Formatter,
    heading: &str,
    items: &[T],
    mut write: impl FnMut(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "\n{heading}")?;
    }
    items.iter().try_for_each(|item| write(f, item))
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        let count = self.solution_count.map(|count| format!("{}. ", counted(count, "solution"))).unwrap_or_default();
        self.fastest.iter().try_for_each(|plan| writeln!(f, "  {count}The fastest plan costs {}.", plan.cost))?;
        if let Some(plan) = &self.cheapest_found {
            writeln!(f, "  {count}The cheapest plan found costs {}, and there may be cheaper ones.", plan.cost)?;
        }
        match self.stopped {
            Some(stop) if self.complete => {
                writeln!(f, "  The verdict is proved, but {stop} before all the rest was done. {}", stop.advice())?
            }
            Some(stop) => writeln!(f, "  Incomplete: {stop}. {}", stop.advice())?,
            None if self.solvable == Some(true) && self.solution_count.is_none() => {
                writeln!(f, "  There are too many solutions to list, so the lints that need them are left out.")?;
            }
            None => {}
        }
        let numbered = Vec::from_iter((1..).zip(&self.open_questions));
        section(f, "Open questions", &numbered, |f, (number, one)| {
            writeln!(f, "  {number}. {}{}", printable(&one.question), at(Some(one.line), one.file.as_deref()))?;
            one.guess.iter().try_for_each(|guess| writeln!(f, "     Guess: {}", printable(guess)))
        })?;
        if !numbered.is_empty() {
            writeln!(
                f,
                "  Answer each in the mapping file and import again, or mend the level and delete the question."
            )?;
        }
        self.write_failure(f)?;
        self.write_soft_locks(f)?;
        let heading = if self.is_on_terms { "Expectations, of the level as it is written" } else { "Expectations" };
        section(f, heading, &self.expectations, |f, one| one.fmt(f))?;
        section(f, "Approaches", &self.approaches, |f, one| writeln!(f, "  {one}"))?;
        some(f, "Notes", &self.lints, |f, lint| writeln!(f, "  {}{}", lint.text, at(lint.line, lint.file.as_deref())))
    }
}

/// Writes the first few of `items`, and how many more there are.
fn first_few<T>(
    f: &mut Formatter,
    items: &[T],
    mut write: impl FnMut(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    items.iter().take(MAX_LISTED).try_for_each(|item| write(f, item))?;
    if items.len() > MAX_LISTED {
        writeln!(f, "  … and {} more, which --json gives", items.len() - MAX_LISTED)?;
    }
    Ok(())
}

/// Writes a section that has only the first few of `items`.
fn some<T>(
    f: &mut Formatter,
    heading: &str,
    items: &[T],
    write: impl FnMut(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    if !items.is_empty() {
        writeln!(f, "\n{heading}")?;
    }
    first_few(f, items, write)
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [old, new] = &self.versions;
        writeln!(f, "From revision {} to {}", old.revision, new.revision)?;
        let mut row = |name: &str, value: &dyn Fn(&crate::project::Version) -> Option<String>| match [old, new]
            .map(value)
        {
            [None, None] => writeln!(f, "  {name}: not known"),
            [Some(was), Some(now)] if was == now => writeln!(f, "  {name}: {now}, as before"),
            values => writeln!(f, "  {name}: {}", values.map(|one| one.unwrap_or("not known".to_owned())).join(" → ")),
        };
        row("Can be won", &|one| one.solvable.map(|is_so| if is_so { "yes" } else { "no" }.to_owned()))?;
        row("Solutions", &|one| one.solution_count.map(|count| count.to_string()))?;
        row("Fastest plan", &|one| {
            let found = one.cheapest_found.map(|cost| format!("at most {cost}"));
            one.fastest.map(|cost| cost.to_string()).or(found).or((one.solvable == Some(false)).then(|| "none".into()))
        })?;
        if let Some(stop) = self.stopped.filter(|_| !self.complete) {
            writeln!(f, "  Incomplete: {stop}, so there may be more changes than these. {}", stop.advice())?;
        }
        let solution = |f: &mut Formatter, one: &Solution| {
            writeln!(f, "  {} (cost {})\n      {}", one.name, one.plan.cost, one.moves.join("; "))
        };
        let soft_lock = |f: &mut Formatter, lock: &SoftLock| {
            writeln!(f, "  `{}`, by:", lock.step).and_then(|()| write_steps(f, &lock.witness))
        };
        some(f, "New soft-locks", &self.soft_locks.gained, soft_lock)?;
        some(f, "Soft-locks that are gone", &self.soft_locks.lost, |f, lock| writeln!(f, "  `{}`", lock.step))?;
        some(f, "Approaches gained", &self.approaches.gained, |f, name| writeln!(f, "  {name}"))?;
        some(f, "Approaches lost", &self.approaches.lost, |f, name| writeln!(f, "  {name}"))?;
        some(f, "Solutions gained", &self.solutions.gained, solution)?;
        some(f, "Solutions lost", &self.solutions.lost, solution)?;
        some(f, "Costs", &self.costs, |f, one| {
            writeln!(f, "  {}: {} → {}", one.solution.name, one.was, one.solution.plan.cost)
        })
    }
}
