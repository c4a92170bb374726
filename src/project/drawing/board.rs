//! Draws storyboards.

use std::path::{Path, PathBuf};

use super::assets::Assets;
use super::board_writer::{BoardWriter, FrontMatter};
use super::subject::Source;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::board::{self, Grid, Medium, Paper, Storyline};
use crate::film::camera::CameraMode;
use crate::film::stage::Stage;
use crate::graphics::render::{Backend, Renderer};
use crate::level::rules::Rules;
use crate::level::story::Story;
use crate::planner::analysis::{self, Ending, Problem};
use crate::project::limits::Searches;
use crate::project::stories::saved::SavedStory;
use crate::project::{
    Difference, GivenPlan, Limits, Observer, Project, Question, Selection, SoftLock, Solutions, Verdict, Wanted,
};

const MAX_STEPS: usize = 20_000;

/// The options of [`Project::board`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The level is played on these terms.
    pub question: Question,
    /// The searches give up at these limits.
    pub limits: Limits,
    /// This selects the solutions or soft-locks that are drawn.
    pub selection: Selection,
    /// This saved story is drawn in place of solutions.
    pub story: Option<PathBuf>,
    /// The plan in this file, in a form that [`Project::validate`] reads, is drawn in place of solutions, with no
    /// search. It starts after `question.after`, and no other question can be asked.
    pub plan: Option<PathBuf>,
    /// With the file of an older version, the storyboard opens with the verdict and the comparison, and also has the
    /// soft-locks that are new.
    pub against: Option<PathBuf>,
    /// Every panel but the establishing shots is seen in this mode.
    pub camera: CameraMode,
    /// Every mode but the cinematic one stays with this character. By default it stays with whichever hero acts.
    pub follow: Option<String>,
    /// The pages have this size.
    pub paper: Paper,
    /// A panel has this width over its height, from 0.4 to 3. It is 16 / 9 by default.
    pub aspect: Option<f32>,
    /// A page has this many columns and rows, up to 6 and 5. By default they suit the aspect.
    pub grid: Option<[usize; 2]>,
    /// The panels are drawn in colour or in pencil.
    pub medium: Medium,
    /// With this, each panel gets a second picture, which has each subject in a flat colour.
    pub masks: bool,
    /// These folders may hold a `kit`, `panel-templates` or `camera-idioms` of your own. The level's folder always
    /// counts.
    pub libraries: Vec<PathBuf>,
    /// This renderer draws the pictures.
    pub renderer: Backend,
}

/// The result of [`Project::board`], which writes nothing if there is nothing to draw and no verdict to show.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Storyboard {
    /// The solutions were chosen from this list. For a story or a given plan, it is empty.
    pub listed: Solutions,
    /// This describes the plan, if one was given.
    pub plan: Option<GivenPlan>,
    /// The solutions with these numbers, from 1, were drawn.
    pub drawn: Vec<usize>,
    /// The storyboard opens with this verdict, if soft-locks or a comparison were asked for.
    pub verdict: Option<Verdict>,
    /// This many soft-locks were drawn.
    pub soft_locks: usize,
    /// This many panels were drawn.
    pub panels: usize,
    /// The PDF has this many pages.
    pub pages: usize,
    /// These are the paths of the PDF and of `index.html`.
    pub files: Vec<PathBuf>,
    /// These warn of stand-ins, missing letters, and subjects that no camera shows well.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Solves the level, and writes storyboards into `folder`. Only files that levelboard made there are replaced.
    ///
    /// What is drawn in place of the solutions gets a folder inside that one, and so leaves their storyboard alone:
    /// `soft-locks`, `review`, `plan-NAME`, or if the level has a goal, `story-NAME`.
    pub fn board(
        &self,
        folder: impl AsRef<Path>,
        options: &BoardOptions,
        observer: &mut dyn Observer,
    ) -> Result<Storyboard, Error> {
        let grid = Grid::new(options.paper, options.aspect, options.grid)?;
        let (assets, renderer, mut warnings) = (self.assets(&options.libraries)?, options.renderer.open()?, Vec::new());
        let follow = self.followed(options.follow.as_deref())?;
        let source = options.source()?;
        let folder = &match (source, &options.against, options.selection) {
            (Source::Solution(_), Some(_), _) => folder.as_ref().join("review"),
            (Source::Solution(_), None, Selection::SoftLocks) => folder.as_ref().join("soft-locks"),
            _ => self.folder_for(source, folder.as_ref()),
        };
        let mut writer = BoardWriter { folder, options, grid, assets: &assets, renderer: &*renderer, follow };
        if let Source::Plan(path) = source {
            let (posed, plan, story) = self.open_plan(path, &options.question, observer)?;
            require_few_steps(plan.steps, "draw a part of the plan, and skip what comes before it with --after")?;
            let (stage, storyline) =
                (self.stage_observed(&posed.played, &assets, &mut warnings, observer)?, plan.storyline(story));
            // A level that is too large to ground is drawn all the same, with its rooms in one colour.
            let problem = Problem::to_solve(&posed.rules, options.limits.method);
            let room_stages = problem.map(|problem| analysis::room_stages(&problem)).unwrap_or_default();
            let front = FrontMatter { summary: plan.to_string(), room_stages, ..FrontMatter::default() };
            let made =
                Storyboard { plan: Some(plan), ..Storyboard::new(Solutions::default(), Vec::new(), None, warnings) };
            return writer.draw(&stage, &[storyline], front, made, observer);
        }
        if let Source::Story(path) = source {
            let SavedStory { project, rules, storyline, viewer } = self.open_story(path, &options.question)?;
            let (stage, summary) = (
                project.stage_observed(&rules, &assets, &mut warnings, observer)?,
                storyline.ending.clone().unwrap_or_default(),
            );
            writer.follow = follow.or(viewer);
            let made = Storyboard::new(Solutions::default(), Vec::new(), None, warnings);
            return writer.draw(
                &stage,
                &[storyline],
                FrontMatter { summary, ..FrontMatter::default() },
                made,
                observer,
            );
        }
        let posed = self.pose(&options.question)?;
        let stage = self.stage_observed(&posed.played, &assets, &mut warnings, observer)?;
        let old = options.against.as_ref().map(Project::load).transpose()?;
        let Found { listed, chosen, verdict, difference } =
            options.limits.before_drawing().search(observer, |searches| self.find(options, old.as_ref(), searches))?;
        let is_wanted = |lock: &&SoftLock| {
            let is_new =
                difference.iter().flat_map(|difference| &difference.soft_locks.gained).any(|new| new.step == lock.step);
            is_new || options.selection == Selection::SoftLocks
        };
        let steps: usize = chosen.iter().map(|&index| listed.solutions[index].plan.steps.len()).sum();
        require_few_steps(steps, "draw fewer solutions with --top, or a later part with --after")?;
        let solutions = chosen.iter().map(|&index| solution_storyline(&posed.played, &listed, index));
        let soft_locks = verdict.iter().flat_map(|verdict| {
            let numbered = (1..).zip(&verdict.soft_locks).filter(|(_, lock)| is_wanted(lock));
            numbered.map(|(number, lock)| soft_lock_storyline(&posed.played, verdict, number, lock))
        });
        let storylines = solutions.chain(soft_locks).collect::<Result<Vec<_>, _>>()?;
        let (drawn, soft_locks) = (chosen.iter().map(|index| index + 1).collect(), storylines.len() - chosen.len());
        let review = String::from_iter(
            verdict.iter().map(Verdict::to_string).chain(difference.iter().map(Difference::to_string)),
        );
        let made = Storyboard { soft_locks, ..Storyboard::new(listed, drawn, verdict, warnings) };
        if storylines.is_empty() && review.is_empty() {
            return Ok(made);
        }
        let room_stages = analysis::room_stages(&Problem::new(&posed.rules, options.limits.method)?);
        writer.draw(
            &stage,
            &storylines,
            FrontMatter { summary: summary(&made, options), review, room_stages },
            made,
            observer,
        )
    }

    /// Draws one storyline that is at hand, on the usual pages.
    pub(crate) fn board_of(
        stage: &Stage,
        storyline: &Storyline,
        (assets, renderer): (&Assets, &dyn Renderer),
        folder: &Path,
        observer: &mut dyn Observer,
    ) -> Result<Storyboard, Error> {
        let options = &BoardOptions::default();
        let writer = BoardWriter {
            folder,
            options,
            grid: Grid::new(options.paper, None, None)?,
            assets,
            renderer,
            follow: None,
        };
        let summary = storyline.stuck.clone().or_else(|| storyline.ending.clone()).unwrap_or_default();
        let made = Storyboard::new(Solutions::default(), Vec::new(), None, Vec::new());
        writer.draw(
            stage,
            std::slice::from_ref(storyline),
            FrontMatter { summary, ..FrontMatter::default() },
            made,
            observer,
        )
    }

    /// Runs the searches for a storyboard. `old` is the version to compare with.
    fn find(&self, options: &BoardOptions, old: Option<&Project>, searches: &Searches) -> Result<Found, Error> {
        let (question, mut found) = (&options.question, Found::default());
        if options.selection != Selection::SoftLocks {
            let select = || self.select_within(options.selection, question, searches);
            (found.listed, found.chosen) =
                searches.budget.limited(if old.is_some() { 3 } else { 1 }, u64::MAX, select)?;
        }
        if let Some(old) = old {
            let (difference, verdict) = self.compare(old, question, searches)?;
            (found.difference, found.verdict) = (Some(difference), Some(verdict));
        } else if options.selection == Selection::SoftLocks {
            found.verdict = Some(self.verdict(question, searches)?);
        }
        found.listed.solvable = found.listed.solvable.or(found.verdict.as_ref().and_then(|verdict| verdict.solvable));
        Ok(found)
    }
}

fn require_few_steps(steps: usize, hint: &str) -> Result<(), Diagnostic> {
    let error =
        || Diagnostic::too_large(format!("this is {steps} steps to draw, and a storyboard may have {MAX_STEPS}"));
    if steps > MAX_STEPS { Err(error().hint(hint)) } else { Ok(()) }
}

impl BoardOptions {
    fn source(&self) -> Result<Source<'_>, Diagnostic> {
        if self.plan.is_some() && (self.selection != Selection::default() || self.against.is_some()) {
            return Err(Diagnostic::bad_option("a plan is drawn alone, with no solutions, soft-locks or comparison"));
        }
        Source::of(None, self.story.as_deref(), self.plan.as_deref())
    }
}

impl Storyboard {
    fn new(listed: Solutions, drawn: Vec<usize>, verdict: Option<Verdict>, warnings: Vec<Diagnostic>) -> Self {
        Self { listed, plan: None, drawn, verdict, soft_locks: 0, panels: 0, pages: 0, files: Vec::new(), warnings }
    }
}

/// The results of the searches for a storyboard.
#[derive(Default)]
struct Found {
    listed: Solutions,
    /// The solutions at these indices of the list are drawn.
    chosen: Vec<usize>,
    verdict: Option<Verdict>,
    difference: Option<Difference>,
}

pub(crate) fn solution_storyline(rules: &Rules, listed: &Solutions, index: usize) -> Result<Storyline, Diagnostic> {
    let solution = &listed.solutions[index];
    let of_all = listed.solution_count.filter(|_| solution.proved).map(|all| format!(" of {all}")).unwrap_or_default();
    let mut remarks = Vec::from_iter(solution.approaches.iter().map(String::as_str));
    remarks.extend((remarks.is_empty() && !listed.approaches.is_empty()).then_some("unintended"));
    remarks.extend((!solution.proved).then_some("not proved"));
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
    Ok(Storyline {
        id: format!("solution-{:02}", index + 1),
        number: index + 1,
        rank: match listed.wanted {
            Wanted::Solutions => format!("Solution {}{of_all}{remarks}", index + 1),
            Wanted::AnyPlan => "A plan".to_owned(),
            Wanted::CheapestPlan => "A cheapest plan".to_owned(),
        },
        name: solution.name.clone(),
        cost: solution.plan.cost,
        stuck: None,
        ending: None,
        tension: None,
        given: None,
        story: Story::replay(rules, &solution.plan.steps)?,
    })
}

pub(crate) fn soft_lock_storyline(
    rules: &Rules,
    verdict: &Verdict,
    number: usize,
    lock: &SoftLock,
) -> Result<Storyline, Diagnostic> {
    let ending = if lock.ending == Some(Ending::GameOver) {
        "Every way on ends in game over."
    } else {
        "The level can no longer be won."
    };
    let cause = lock.cause.map(|index| board::quoted(&verdict.causes[index].summary));
    Ok(Storyline {
        id: format!("soft-lock-{number:02}"),
        number,
        rank: format!(
            "Soft-lock {number} of {}{}{}",
            if verdict.has_all_soft_locks { "" } else { "at least " },
            verdict.soft_locks.len(),
            if lock.accepted { " (accepted)" } else { "" }
        ),
        name: lock.step.clone(),
        cost: lock.steps.iter().map(|step| u64::from(step.cost(rules))).sum(),
        stuck: Some(format!("{ending} {}", cause.unwrap_or_default())),
        ending: None,
        tension: None,
        given: None,
        story: Story::replay(rules, &lock.steps)?,
    })
}

fn summary(made: &Storyboard, options: &BoardOptions) -> String {
    let (listed, count) = (&made.listed, made.listed.solutions.len());
    let on_terms = if options.question == Question::default() { "" } else { " on the terms asked for" };
    let found = match listed.solution_count {
        _ if made.drawn.is_empty() => return made.verdict.as_ref().map(Verdict::headline).unwrap_or_default(),
        _ if listed.wanted == Wanted::CheapestPlan => format!("No plan{on_terms} costs less than this one."),
        _ if listed.wanted == Wanted::AnyPlan => format!("This is one plan{on_terms}. There may be cheaper ones."),
        Some(1) => format!("There is one way to beat this level{on_terms}."),
        Some(all) => format!("There are {all} ways to beat this level{on_terms}, and no other."),
        None => format!("The list of solutions{on_terms} is not complete: it has {count} so far."),
    };
    let is_part = made.drawn.len() < listed.solution_count.unwrap_or(count);
    let shown = if is_part { format!(" Drawn here: {}.", made.drawn.len()) } else { String::new() };
    let doubt = match made.drawn.iter().all(|number| listed.solutions[number - 1].proved) {
        true => "",
        false => " A solution that is not proved does win, but there may be cheaper or simpler ones.",
    };
    let cheapest = listed.cheapest_found.as_ref().map(|plan| format!(" The cheapest plan found costs {}.", plan.cost));
    let fastest = listed.fastest.as_ref().map(|plan| format!(" The fastest plan costs {}.", plan.cost));
    format!("{found}{shown}{doubt}{}", fastest.or(cheapest).unwrap_or_default())
}
