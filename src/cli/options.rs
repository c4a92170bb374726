//! Groups of options that several commands share.

use std::time::Duration;

use levelboard::{Limits, Method, Question};

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop searching after this long, and give what is known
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
        limits.time = self.time_limit;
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

#[derive(clap::Args)]
#[command(next_help_heading = "Questions")]
pub struct QuestionArgs {
    /// Play in one of the level's styles
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
}

impl QuestionArgs {
    pub fn question(&self) -> Question {
        let mut question = Question::default();
        question.style.clone_from(&self.style);
        question
    }
}
