//! Proves a level sound, or explains why it is not.

use crate::base::diagnostic::Error;
use crate::planner::checker::{self, Original, PosedLevel};
use crate::project::limits::Searches;
use crate::project::question::Posed;
use crate::project::{Limits, Observer, Project, Question, Verdict};

/// The options of [`Project::check`] and [`Project::diff`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The level is played on these terms.
    pub question: Question,
    /// The searches give up at these limits.
    pub limits: Limits,
}

impl Project {
    /// Finds whether the level can be won, every soft-lock, whether its expectations hold, and why.
    ///
    /// ```
    /// let level = levelboard::Project::load("levels/sunken-temple.yaml")?;
    /// let verdict = level.check(&Default::default(), &mut ())?;
    /// assert_eq!(verdict.soft_locks[0].step, "unlock diver treasury-door");
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn check(&self, options: &CheckOptions, observer: &mut dyn Observer) -> Result<Verdict, Error> {
        options.limits.search(observer, |searches| self.verdict(&options.question, searches))
    }

    pub(crate) fn verdict(&self, question: &Question, searches: &Searches) -> Result<Verdict, Error> {
        let level = self.posed_level(question)?;
        let revise = |texts: &_| self.revised(texts)?.posed_level(question).ok();
        let original = Original { rules: &self.level.rules, bytes: self.size_of_files(), revise: &revise };
        let on_win = |cost| searches.observer.borrow_mut().winnable(cost);
        let found = checker::check(&level, &original, searches.method, &searches.budget, &on_win)?;
        Ok(Verdict::of(found, &level, self))
    }

    fn posed_level(&self, question: &Question) -> Result<PosedLevel, Error> {
        let Posed { played, rules } = self.pose(question)?;
        let as_written = (*question != Question::default()).then(|| self.level.rules.clone());
        Ok(PosedLevel { rules, played, as_written, intent: self.level.intent.clone() })
    }
}
