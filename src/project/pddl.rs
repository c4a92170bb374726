//! PDDL in and out.

use std::path::{Path, PathBuf};

use super::{Origin, Project, Question, Solutions};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output::{self, Folder};
use crate::base::text_file;
use crate::level::pddl;
use crate::level::reader::{self, PddlFiles};

const LOOKS: &str = "looks.yaml";

/// The options of [`Project::load_pddl`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct PddlOptions {
    /// This file corrects what is guessed for pictures. By default it is `NAME.looks.yaml` beside the problem
    /// `NAME.pddl`, or else `looks.yaml` beside the domain, if there is one.
    pub looks: Option<PathBuf>,
    /// The steps of these actions do not tell solutions apart, as walking does not in a level.
    pub incidental: Vec<String>,
}

impl Project {
    /// Reads a PDDL domain and problem, which may be in one file.
    ///
    /// ```
    /// let task = levelboard::Project::load_pddl("levels/pddl/domain.pddl", "levels/pddl/gaol.pddl", &Default::default())?;
    /// let mut options = levelboard::SolveOptions::default();
    /// options.wanted = levelboard::Wanted::CheapestPlan;
    /// assert_eq!(task.solve(&options, &mut ())?.solvable, Some(true));
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn load_pddl(
        domain: impl AsRef<Path>,
        problem: impl AsRef<Path>,
        options: &PddlOptions,
    ) -> Result<Self, Error> {
        let (domain, problem) = (domain.as_ref(), problem.as_ref());
        let read = |path: &Path| text_file::read_file(path).map(|bytes| (path.display().to_string(), bytes));
        let usual =
            [problem.with_extension(LOOKS), domain.with_file_name(LOOKS)].into_iter().find(|path| path.is_file());
        let looks = options.looks.clone().or(usual);
        let files = PddlFiles {
            files: [domain]
                .into_iter()
                .chain((problem != domain).then_some(problem))
                .map(read)
                .collect::<Result<_, _>>()?,
            looks: looks.as_deref().map(read).transpose()?,
            incidental: options.incidental.clone(),
        };
        let (name, folder) =
            (problem.display().to_string(), looks.as_deref().unwrap_or(problem).parent().map(Path::to_owned));
        Ok(Self { level: reader::read_pddl(&files, &[])?.0, name, origin: Origin::Pddl(files), folder })
    }

    /// Writes `domain.pddl` and `problem.pddl` into `folder`, and returns their paths. A cheapest plan for them costs
    /// what the level's does on the terms of `question`. PDDL that was read is written with its looseness mended.
    pub fn export_pddl(&self, folder: impl AsRef<Path>, question: &Question) -> Result<Vec<PathBuf>, Error> {
        let texts = match &self.origin {
            Origin::Yaml(_) => crate::planner::pddl_export::export(&self.pose(question)?.rules, self.title())?,
            Origin::Pddl(given) if *question == Question::default() => pddl::strict(&given.files)?,
            Origin::Pddl(_) => {
                return Err(Diagnostic::bad_option(
                    "PDDL is written as it was read, so no question can be asked of it",
                )
                .into());
            }
        };
        let (folder, names) = (Folder::open(folder.as_ref(), "export")?, ["domain.pddl", "problem.pddl"]);
        names.iter().try_for_each(|name| folder.claim(name))?;
        folder.together(|| names.iter().zip(texts).map(|(name, text)| folder.write(name, text.as_bytes())).collect())
    }

    /// Writes the plans in the format of the planning competitions, and returns their paths. Of several, each has its
    /// number after `path`. The list replaces an earlier one whole or not at all. Only plans that levelboard wrote, and
    /// that are unchanged, are replaced or removed.
    pub fn save_plans(&self, answer: &Solutions, path: impl AsRef<Path>) -> Result<Vec<PathBuf>, Error> {
        if answer.solutions.is_empty() && answer.solvable.is_none() {
            // A search that has found nothing has not outdated the earlier plans.
            return Ok(Vec::new());
        }
        let rules = &self.level.rules;
        let has_unit_costs = rules.actions.iter().all(|action| action.cost == 1 && action.charges.is_empty())
            && rules.doors.iter().all(|door| door.cost == 1 || !rules.semantics.walkable_doors);
        let plans = answer.solutions.iter().map(|solution| &solution.plan);
        let mut texts = plans.map(|plan| pddl::plan_text(&plan.texts, plan.cost, has_unit_costs));
        output::replace_numbered_set(path.as_ref(), &mut texts, pddl::is_own_plan)
    }
}
