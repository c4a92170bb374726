//! Groups of options that several commands share.

use std::time::Duration;

use levelboard::{Limits, Method, Question};

// Every command that searches for plans takes both of these. A doc comment here would replace the command's own.
#[derive(clap::Args)]
pub struct SearchArgs {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl SearchArgs {
    pub fn values(&self) -> (Question, Limits) {
        (self.question.question(), self.limits.limits())
    }

    /// Returns the same for a command that only searches. From now on Ctrl-C stops the search, and only a second one
    /// ends the program.
    pub fn interruptible(&self) -> (Question, Limits) {
        super::interrupt::set_searching(true);
        self.values()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Search this many times as hard as by default, which takes up to half a minute, or `inf` to search until done
    #[arg(long, value_name = "N", value_parser = effort)]
    effort: Option<f64>,
    /// Search for up to this long, in place of the default effort, and give what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stop a search that would need more memory than this
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory_mib)]
    memory_limit: usize,
    /// How to search. The answers are the same
    #[arg(long, value_enum, default_value = "auto")]
    method: MethodArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodArg {
    Auto,
    Heuristic,
    Symbolic,
    Exhaustive,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        (limits.time, limits.effort) = (self.time_limit, self.effort);
        limits.interrupt = super::interrupt::search_flag();
        limits.memory_mib = self.memory_limit;
        limits.method = match self.method {
            MethodArg::Auto => Method::Auto,
            MethodArg::Heuristic => Method::Heuristic,
            MethodArg::Symbolic => Method::Symbolic,
            MethodArg::Exhaustive => Method::Exhaustive,
        };
        limits
    }
}

fn effort(text: &str) -> Result<f64, &'static str> {
    text.trim().parse().ok().filter(|&factor: &f64| factor > 0.0).ok_or("give a number above 0, such as 10 or 0.1")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Questions")]
pub struct QuestionArgs {
    /// Play in one of the level's styles
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// Play without an action, tag, thing, door or room, or a step such as "shoot broker"
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    without: Vec<String>,
    /// Count it as game over if this ever holds, such as "alarm is ringing"
    #[arg(long, value_name = "CONDITION")]
    never: Vec<String>,
    /// Count only wins that use an action, reaction, tag, thing or door
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    using: Vec<String>,
    /// Count only wins in which a hero visits this room
    #[arg(long, value_name = "ROOM", value_delimiter = ',')]
    via: Vec<String>,
    /// Start after these steps, such as "go agent street lobby; take agent key"
    #[arg(long, value_name = "STEPS")]
    after: Vec<String>,
}

impl QuestionArgs {
    pub fn question(&self) -> Question {
        let mut question = Question::default();
        question.style.clone_from(&self.style);
        (question.without, question.never) = (self.without.clone(), self.never.clone());
        (question.using, question.via) = (self.using.clone(), self.via.clone());
        let steps = self.after.iter().flat_map(|text| text.split([';', ',', '\n'])).map(str::trim);
        question.after = steps.filter(|step| !step.is_empty()).flat_map(single_steps).collect();
        question
    }
}

/// Splits a walk through several rooms, which `solve` prints as `go agent street > lobby > casino`, into its steps.
fn single_steps(text: &str) -> Vec<String> {
    let mut parts = text.split('>').map(str::trim);
    let first = parts.next().and_then(|first| first.rsplit_once(' ')).filter(|_| text.contains('>'));
    let Some((walker, start)) = first else { return vec![text.to_owned()] };
    parts.scan(start, |from, to| Some(format!("{walker} {} {to}", std::mem::replace(from, to)))).collect()
}
