//! Plays a plan from a file, to be drawn, filmed or told with no search.

use std::fmt;
use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Error, Span};
use crate::base::name::counted;
use crate::base::text_file;
use crate::film::board::Storyline;
use crate::level::pddl;
use crate::level::rules::Outcome;
use crate::level::story::{Cause, Story};
use crate::project::question::Posed;
use crate::project::written_steps::{Refusal, read_plan};
use crate::project::{Observer, Phase, Project, Question};

/// A plan that was read from a file. Every step of it is possible, but it need not win, and nothing is known of other
/// plans.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GivenPlan {
    /// This is the name of the plan's file, without the folder.
    pub name: String,
    /// The plan has this many steps.
    pub steps: usize,
    /// The steps cost this much in all.
    pub cost: u64,
    /// This is how things stand after the last step.
    pub end: PlanEnd,
}

/// How things stand after the last step of a [`GivenPlan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlanEnd {
    /// The goal is reached.
    Won,
    /// Play could go on. It is not known whether it could still be won.
    ShortOfGoal,
    /// The game is lost.
    GameOver,
}

impl PlanEnd {
    /// Returns the words that follow "The plan".
    fn words(self) -> &'static str {
        match self {
            PlanEnd::Won => "reaches the goal",
            PlanEnd::ShortOfGoal => "stops short of the goal",
            PlanEnd::GameOver => "ends in game over",
        }
    }
}

/// Displays as a whole sentence, such as "The plan route.plan has 9 steps, costs 12, and stops short of the goal."
impl fmt::Display for GivenPlan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, steps, cost, end } = self;
        write!(f, "The plan {name} has {}, costs {cost}, and {}.", counted(*steps, "step"), end.words())
    }
}

impl GivenPlan {
    /// Returns the sentence that its last caption or its narration ends with, unless it wins.
    pub(crate) fn last_words(&self) -> Option<String> {
        (self.end != PlanEnd::Won).then(|| format!("The plan {}.", self.end.words()))
    }

    pub(crate) fn storyline(&self, story: Story) -> Storyline {
        Storyline {
            id: "plan".to_owned(),
            number: 1,
            rank: format!("Plan {}", self.name),
            name: format!("it {}", self.end.words()),
            cost: self.cost,
            stuck: None,
            ending: None,
            tension: None,
            given: Some(self.last_words().unwrap_or_default()),
            story,
        }
    }
}

impl Project {
    /// Reads and plays a plan's file. The plan starts where the steps of `question.after` end.
    pub(super) fn open_plan(
        &self,
        path: &Path,
        question: &Question,
        observer: &mut dyn Observer,
    ) -> Result<(Posed, GivenPlan, Story), Error> {
        if *question != (Question { after: question.after.clone(), ..Question::default() }) {
            let error =
                Diagnostic::bad_option("a plan is shown as it is written, so of the questions only --after applies");
            return Err(error.hint("ask `levelboard solve` the question, and keep its answer with --plan-file").into());
        }
        let posed = self.pose(question)?;
        let rules = &posed.played;
        let texts = pddl::plan_steps(&path.display().to_string(), &text_file::read_file(path)?)?;
        let reading = read_plan(rules, &texts)?;
        let (cost, played) = (reading.cost(rules), reading.steps.len());
        if let Some(refusal) = reading.refusal {
            return Err(at_its_line(refusal, played + 1, &texts[played]).into());
        }
        let mut story = Story::replay(rules, &[])?;
        for (number, step) in (1..).zip(reading.steps) {
            let (turn, binding) = (rules.take(story.end(), &step)?, step.binding().to_vec());
            story.add(rules, Cause::Step(step), binding, turn);
            observer.preparing(Phase::Plan, number, texts.len());
        }
        let end = match story.outcome {
            Outcome::Won => PlanEnd::Won,
            Outcome::Playing => PlanEnd::ShortOfGoal,
            Outcome::GameOver => PlanEnd::GameOver,
        };
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok((posed, GivenPlan { name, steps: texts.len(), cost, end }, story))
    }
}

/// The error points at the step in the plan's file, and names the need that fails.
fn at_its_line(refusal: Refusal, number: usize, text: &Span) -> Diagnostic {
    match refusal {
        Refusal::Unknown(error) => error,
        Refusal::Impossible { why, need, .. } => {
            let error = Diagnostic::error(format!("step {number}, `{}`, is not possible: {why}", text.text())).at(text);
            need.iter().fold(error, |error, need| error.hint(format!("that is written at {}", need.seen_from(text))))
        }
    }
}
