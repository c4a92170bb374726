//! What a command works on: a level, or a PDDL domain and problem.

use std::path::{Path, PathBuf};

use levelboard::{Error, PddlOptions, Project};

use super::terminal::note;

/// A loose domain can have dozens of warnings, which would bury the answer.
const MAX_WARNINGS_IN_FULL: usize = 5;

#[derive(clap::Args)]
pub struct Input {
    /// The level's YAML file, or a PDDL domain
    level: PathBuf,
    /// The PDDL problem
    problem: Option<PathBuf>,
    #[command(flatten)]
    pddl: PddlArgs,
}

#[derive(Default, clap::Args)]
pub struct PddlArgs {
    /// For PDDL: actions that do not tell solutions apart, such as walking
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "PDDL")]
    incidental: Vec<String>,
    /// For PDDL: corrections, looks and captions [default: <problem>.looks.yaml, or looks.yaml beside the domain]
    #[arg(long, value_name = "FILE", help_heading = "PDDL")]
    looks: Option<PathBuf>,
}

pub fn is_pddl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pddl"))
}

impl Input {
    pub fn load(&self) -> Result<Project, Error> {
        self.pddl.load(&self.level, self.problem.as_deref())
    }

    /// Loads for a command that mends what is loose in PDDL, so each warning gets only one line.
    pub fn load_to_mend(&self) -> Result<Project, Error> {
        self.pddl.load_showing(&self.level, self.problem.as_deref(), 0)
    }

    /// Returns the file that outputs are named after.
    pub fn path(&self) -> &Path {
        self.problem.as_deref().unwrap_or(&self.level)
    }
}

impl PddlArgs {
    /// Loads a level or a PDDL task, and shows its warnings.
    pub fn load(&self, first: &Path, problem: Option<&Path>) -> Result<Project, Error> {
        self.load_showing(first, problem, MAX_WARNINGS_IN_FULL)
    }

    /// If PDDL has more warnings than `most_in_full`, each gets one line.
    fn load_showing(&self, first: &Path, problem: Option<&Path>, most_in_full: usize) -> Result<Project, Error> {
        let mut options = PddlOptions::default();
        (options.looks, options.incidental) = (self.looks.clone(), self.incidental.clone());
        let is_level = problem.is_none() && !is_pddl(first);
        if is_level && (self.looks.is_some() || !self.incidental.is_empty()) {
            note("warning: --incidental and --looks are for PDDL alone: a level says these things itself\n");
        }
        let project = if is_level {
            Project::load(first)
        } else {
            Project::load_pddl(first, problem.unwrap_or(first), &options)
        }?;
        let is_brief = !is_level && project.warnings().len() > most_in_full;
        for warning in project.warnings() {
            if is_brief { note(format_args!("{warning:#}")) } else { note(format_args!("{warning}\n")) }
        }
        Ok(project)
    }
}
