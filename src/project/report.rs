//! Answers as text for a designer to read. A line with no indent is a heading.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use super::{Approach, Cause, Difference, Expectation, Plan, SoftLock, Solution, Verdict};
use crate::analysis::Ending;
use crate::name::counted;

const MAX_LISTED: usize = 20;

/// A line for each step, except that one hero's walk through several rooms is one line.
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

/// Its steps, indented, with a walk through several rooms on one line.
impl Display for Plan {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        step_lines(&self.texts).iter().try_for_each(|line| writeln!(f, "     {line}"))
    }
}

impl Display for Approach {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let numbers = Vec::from_iter(self.solutions.iter().take(MAX_LISTED).map(usize::to_string)).join(", ");
        let more = if self.solutions.len() > MAX_LISTED {
            format!(", … ({} in all)", self.solutions.len())
        } else {
            String::new()
        };
        let solutions = ["no solution", "solution ", "solutions "][self.solutions.len().min(2)];
        write!(f, "{}: {solutions}{numbers}{more}", self.name.as_deref().unwrap_or("UNINTENDED, fitting no approach"))
    }
}

fn write_cause(f: &mut Formatter, cause: &Cause, cure: &str) -> fmt::Result {
    for reason in &cause.reasons {
        writeln!(f, "      {}{}{}", "  ".repeat(reason.depth), reason.text, at(reason.line, reason.file.as_deref()))?;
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

impl Verdict {
    /// One line.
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
        let facts = match self.solvable {
            None => "It is not known whether it can be won.".to_owned(),
            Some(false) => "It cannot be won.".to_owned(),
            Some(true) => format!("It can be won, and {soft_locks}."),
        };
        let word = self.passes().map_or("UNDECIDED", |passes| if passes { "passes" } else { "FAILS" });
        let broken = if broken > 0 { format!(" It breaks {}.", counted(broken, "expectation")) } else { String::new() };
        format!("{} {word}. {facts}{broken}", self.title)
    }

    /// Those that leave the player wandering come first, as the worse.
    pub(super) fn write_soft_locks(&self, f: &mut Formatter) -> fmt::Result {
        let mut locks = Vec::from_iter(&self.soft_locks);
        locks
            .sort_by_key(|lock| (lock.accepted, lock.ending == Some(Ending::GameOver), lock.cause, lock.witness.len()));
        for group in locks.chunk_by(|one, other| one.cause.is_some() && one.cause == other.cause) {
            let first = group[0];
            writeln!(
                f,
                "\n{}: `{}`{}",
                if first.accepted { "Accepted soft-lock" } else { "Soft-lock" },
                first.step,
                at(Some(first.line), first.file.as_deref())
            )?;
            group[1..].iter().try_for_each(|lock| {
                writeln!(f, "  With the same cause: `{}`, after {}", lock.step, counted(lock.witness.len() - 1, "step"))
            })?;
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
        Ok(())
    }

    pub(super) fn write_failure(&self, f: &mut Formatter) -> fmt::Result {
        let cause = self.causes.first().filter(|_| self.solvable == Some(false));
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
        match self.stopped {
            Some(stop) if self.complete => {
                writeln!(f, "  The verdict is proved, but {stop} before every explanation and lint was done.")?
            }
            Some(stop) => writeln!(f, "  Incomplete: {stop}.")?,
            None if self.solvable == Some(true) && self.solution_count.is_none() => {
                writeln!(f, "  There are too many solutions to list, so the lints that need them are left out.")?;
            }
            None => {}
        }
        self.write_failure(f)?;
        self.write_soft_locks(f)?;
        section(f, "Expectations", &self.expectations, |f, one| one.fmt(f))?;
        section(f, "Approaches", &self.approaches, |f, one| writeln!(f, "  {one}"))?;
        section(f, "Notes", &self.lints, |f, lint| {
            writeln!(f, "  {}{}", lint.text, at(lint.line, lint.file.as_deref()))
        })
    }
}

/// The first few of `items`, and how many more there are.
fn some<T>(
    f: &mut Formatter,
    heading: &str,
    items: &[T],
    mut write: impl FnMut(&mut Formatter, &T) -> fmt::Result,
) -> fmt::Result {
    section(f, heading, &items[..items.len().min(MAX_LISTED)], &mut write)?;
    if items.len() > MAX_LISTED {
        writeln!(f, "  … and {} more, which --json gives", items.len() - MAX_LISTED)
    } else {
        Ok(())
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let [old, new] = &self.versions;
        writeln!(f, "From revision {} to {}", old.revision, new.revision)?;
        let mut row = |name: &str, value: &dyn Fn(&super::Version) -> Option<String>| match [old, new]
            .map(|one| value(one).unwrap_or("unknown".to_owned()))
        {
            [was, now] if was == now => writeln!(f, "  {name}: {now}, as before"),
            [was, now] => writeln!(f, "  {name}: {was} → {now}"),
        };
        row("Can be won", &|one| one.solvable.map(|is_so| if is_so { "yes" } else { "no" }.to_owned()))?;
        row("Solutions", &|one| one.solution_count.map(|count| count.to_string()))?;
        row("Fastest plan", &|one| {
            one.solvable.map(|_| one.fastest.map_or("none".to_owned(), |cost| cost.to_string()))
        })?;
        if let Some(stop) = self.stopped.filter(|_| !self.complete) {
            writeln!(f, "  Incomplete: {stop}, so there may be more changes than these.")?;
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
