//! `solve`: lists the solutions.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use levelboard::{Error, Observer, Solution, Solutions, SolveOptions, Wanted};

use super::Status;
use super::input::Input;
use super::options::{LimitArgs, QuestionArgs};
use super::terminal::{Progress, counted, say, say_json};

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
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = args.input.load()?;
    let mut options = SolveOptions::default();
    options.question = args.question.question();
    options.limits = args.limits.interruptible();
    (options.limit, options.within) = (args.limit, args.within);
    options.wanted = match (args.first, args.optimal) {
        (true, _) => Wanted::AnyPlan,
        (_, true) => Wanted::CheapestPlan,
        _ => Wanted::Solutions,
    };
    let title = (!args.json && options.wanted == Wanted::Solutions).then(|| project.title());
    let mut printer = Printer { title, found: 0, progress: Progress::new(), interrupt: &options.limits.interrupt };
    let answer = project.solve(&options, &mut printer)?;
    drop(printer);
    if args.json {
        say_json(&answer);
    } else {
        summarise(project.title(), &answer);
    }
    args.plan_file.iter().try_for_each(|path| project.save_plans(&answer, path).map(drop))?;
    Ok(Status::of(answer.solvable))
}

struct Printer<'a> {
    /// `None` where solutions are not printed as they come.
    title: Option<&'a str>,
    found: usize,
    progress: Progress,
    interrupt: &'a AtomicBool,
}

impl Observer for Printer<'_> {
    fn solution(&mut self, solution: &Solution) {
        self.found += 1;
        let Some(title) = self.title else { return };
        self.progress.clear();
        if self.found == 1 {
            say(format_args!("{title}\n"));
        }
        let approaches = String::from_iter(solution.approaches.iter().map(|name| format!(", approach {name}")));
        let heading = format!("{}. {} (cost {}{approaches})", self.found, solution.name, solution.plan.cost);
        if !say(format_args!("{heading}\n{}", solution.plan)) {
            self.interrupt.store(true, Ordering::Relaxed);
        }
    }

    fn searching(&mut self) {
        self.progress.show(|| format!("searching: {} so far", counted(self.found, "solution")));
    }
}

fn summarise(title: &str, answer: &Solutions) {
    if let Some(only) = answer.solutions.first().filter(|_| answer.wanted != Wanted::Solutions) {
        let verdict =
            if answer.wanted == Wanted::CheapestPlan { "and no plan costs less" } else { "and others may cost less" };
        say(format_args!("{title}\n\n{}\nThis plan costs {}, {verdict}.", only.plan, only.plan.cost));
        return;
    }
    let cheapest = answer.solutions.first().map(|solution| solution.plan.cost);
    if let Some(fastest) = answer.fastest.as_ref().filter(|fastest| Some(fastest.cost) != cheapest) {
        say(format_args!("The fastest plan (cost {})\n{}", fastest.cost, fastest));
    }
    if answer.solvable == Some(true) && !answer.approaches.is_empty() {
        let groups = answer.approaches.iter().map(|approach| format!("  {approach}\n"));
        say(format_args!("By approach\n{}", String::from_iter(groups)));
    }
    let found = counted(answer.solutions.len(), "solution");
    say(match (answer.solvable, answer.stopped) {
        (Some(false), _) => format!("{title} cannot be won. `levelboard check` says why."),
        (None, Some(stop)) => format!("Incomplete: {stop} before it was known whether {title} can be won."),
        (_, Some(stop)) => format!("Incomplete: {stop}. It can be won; {found} so far, and there may be cheaper ones."),
        _ if answer.complete => format!("{found}, and there is no other."),
        _ => format!("{found}, the cheapest. There may be more: raise --limit, or leave it out."),
    });
    if let Some(fastest) = &answer.fastest {
        say(format_args!("The fastest plan costs {}.", fastest.cost));
    }
}
