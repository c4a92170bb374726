//! `solve`: lists the solutions.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use levelboard::{Error, Observer, Question, Solution, Solutions, SolveOptions, Wanted};

use super::Status;
use super::input::Input;
use super::options::SearchArgs;
use super::terminal::{Progress, counted, say, say_json, searching};

/// Unless a number of solutions is asked for, no more are printed once they have taken this many lines.
const MAX_LINES: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    /// List only the N cheapest solutions
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// Count only plans that cost at most F times the fastest, such as 1.2
    #[arg(long, value_name = "F")]
    within: Option<f64>,
    /// Find any one plan, as fast as can be
    #[arg(long, conflicts_with_all = ["optimal", "limit", "within"])]
    first: bool,
    /// Find one plan that is proved to cost the least
    #[arg(long, conflicts_with_all = ["limit", "within"])]
    optimal: bool,
    /// Also write the plan as the planning competitions do, or several as FILE.1, FILE.2 and so on
    #[arg(long, value_name = "FILE")]
    plan_file: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = args.input.load()?;
    let mut options = SolveOptions::default();
    (options.question, options.limits) = args.search.interruptible();
    (options.limit, options.within) = (args.limit, args.within);
    options.wanted = match (args.first, args.optimal) {
        (true, _) => Wanted::AnyPlan,
        (_, true) => Wanted::CheapestPlan,
        _ => Wanted::Solutions,
    };
    let is_listed = !args.json && options.wanted == Wanted::Solutions;
    let mut printer = Printer {
        title: project.title(),
        lines_left: if is_listed { args.limit.map_or(MAX_LINES, |_| usize::MAX) } else { 0 },
        found: 0,
        printed: 0,
        progress: Progress::new(),
        interrupt: &options.limits.interrupt,
    };
    let answer = project.solve(&options, &mut printer)?;
    printer.progress.clear();
    let terms = if options.question == Question::default() { "" } else { " on the terms asked for" };
    match answer.solvable {
        _ if args.json => say_json(&answer),
        Some(true) if is_listed => summarise_list(&answer, printer.printed, terms),
        _ => summarise(project.title(), &answer, terms),
    }
    args.plan_file.iter().try_for_each(|path| project.save_plans(&answer, path).map(drop))?;
    // With --optimal, a plan that is not proved to be the cheapest is not yet the answer.
    Ok(Status::of(answer.solvable.filter(|_| options.wanted == Wanted::Solutions || answer.stopped.is_none())))
}

struct Printer<'a> {
    title: &'a str,
    lines_left: usize,
    found: usize,
    printed: usize,
    progress: Progress,
    interrupt: &'a AtomicBool,
}

impl Observer for Printer<'_> {
    fn solution(&mut self, solution: &Solution) {
        self.found += 1;
        if self.lines_left == 0 {
            return;
        }
        self.progress.clear();
        if self.found == 1 {
            say(format_args!("{}\n", self.title));
        }
        let approaches = String::from_iter(solution.approaches.iter().map(|name| format!(", approach {name}")));
        let doubt = if solution.proved { "" } else { ", not proved" };
        let Solution { name, plan, .. } = solution;
        let text = format!("{}. {name} (cost {}{approaches}{doubt})\n{plan}", self.found, plan.cost);
        (self.printed, self.lines_left) = (self.found, self.lines_left.saturating_sub(1 + text.lines().count()));
        if !say(text) {
            self.interrupt.store(true, Ordering::Relaxed);
        }
    }

    fn winnable(&mut self, cost: u64) {
        self.progress.announce_win(self.title, cost);
    }

    fn searching(&mut self) {
        self.progress.show(|| searching(self.found));
    }
}

/// Prints an answer that has one plan, or none.
fn summarise(title: &str, answer: &Solutions, terms: &str) {
    let plan = answer.solutions.first().map(|only| &only.plan);
    plan.inspect(|plan| _ = say(format_args!("{title}\n\n{plan}")));
    say(match (plan.map(|plan| plan.cost), answer.stopped) {
        (Some(cost), Some(stop)) => {
            format!("Incomplete: {stop}. This plan costs {cost}, and is the cheapest found. {}", stop.advice())
        }
        (Some(cost), None) if answer.wanted == Wanted::CheapestPlan => {
            format!("This plan costs {cost}, and no plan{terms} costs less.")
        }
        (Some(cost), None) => format!("This plan costs {cost}, and others may cost less."),
        (None, Some(stop)) => {
            format!("Incomplete: {stop} before it was known whether {title} can be won{terms}. {}", stop.advice())
        }
        (None, None) if answer.solvable.is_none() => {
            format!("{title} cannot be won{terms} by the first outcomes of chance.")
        }
        (None, None) => format!("{title} cannot be won{terms}. `levelboard check` says why."),
    });
}

/// Sums up the list of a level that can be won, of whose solutions the first few are `printed`.
fn summarise_list(answer: &Solutions, printed: usize, terms: &str) {
    let count = answer.solutions.len();
    if printed < count {
        say(format_args!("… and {} more. --limit N prints the first N, and --json all of them.\n", count - printed));
    }
    let first = answer.solutions.first().map(|solution| solution.plan.cost);
    for (heading, plan) in [("The fastest plan", &answer.fastest), ("The cheapest plan found", &answer.cheapest_found)]
    {
        if let Some(plan) = plan.as_ref().filter(|plan| Some(plan.cost) != first) {
            say(format_args!("{heading} (cost {})\n{plan}", plan.cost));
        }
    }
    if !answer.approaches.is_empty() {
        let groups = answer.approaches.iter().map(|approach| format!("  {approach}\n"));
        say(format_args!("By approach\n{}", String::from_iter(groups)));
    }
    let within = answer.within.map(|factor| format!(" within {factor} times the cost of the fastest plan"));
    let (found, terms) = (counted(count, "solution"), format!("{}{terms}", within.unwrap_or_default()));
    let in_all = answer.solution_count.map(|all| format!(", of {all} in all")).unwrap_or_default();
    say(match answer.stopped {
        Some(stop) => {
            let doubt = match answer.solutions.iter().filter(|solution| !solution.proved).count() {
                0 => String::new(),
                _ => "\nA plan that is marked \"not proved\" wins, but may have a move too many, or rank behind one that was not found."
                    .to_owned(),
            };
            format!("Incomplete: {stop}. It can be won: {found}{terms} so far{in_all}.{doubt}\n{}", stop.advice())
        }
        None if answer.complete && terms.is_empty() => format!("{found}, and there is no other."),
        None if answer.complete => format!("{found}{terms}, and no other on those terms."),
        None if !answer.assumes.is_empty() => format!("{found}{terms}, by the first outcomes of chance."),
        None if in_all.is_empty() => {
            format!("{found}{terms}, the cheapest. There may be more: raise --limit, or leave it out.")
        }
        None => format!("{found}{terms}, the cheapest{in_all}. For more, raise --limit, or leave it out."),
    });
    answer.fastest.iter().for_each(|plan| _ = say(format_args!("The fastest plan costs {}.", plan.cost)));
    answer.cheapest_found.iter().for_each(|plan| _ = say(format_args!("The cheapest plan found costs {}.", plan.cost)));
}
