//! The flags that say what is drawn, filmed or told, which `board`, `video`, `narrate`, `study build` and the exports share.

use std::path::PathBuf;

/// At most one flag of this group may be given. A command adds its own ways to choose to it.
pub const SUBJECT: &str = "subject";

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// Which solution, as `solve` numbers them [default: the first, or for PDDL one plan]
    #[arg(long, value_name = "N", group = SUBJECT)]
    pub solution: Option<usize>,
    /// Take a story that `simulate --save` has kept instead
    #[arg(long, value_name = "FILE", group = SUBJECT)]
    pub story: Option<PathBuf>,
    /// Take the plan in this file instead, as `validate` reads it, with no search
    #[arg(long, value_name = "FILE", group = SUBJECT)]
    pub plan: Option<PathBuf>,
}

impl SubjectArgs {
    /// Returns the solution, the story and the plan.
    pub fn values(&self) -> (Option<usize>, Option<PathBuf>, Option<PathBuf>) {
        (self.solution, self.story.clone(), self.plan.clone())
    }
}
