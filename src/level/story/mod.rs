//! A story is events replayed on the unpruned rules, each with what it changed. It knows nothing of who made it.

mod change;
mod links;

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::rules::{Condition, Outcome, Pattern, Rule, Rules, State, Step, Turn};
use crate::level::setting::{Setting, Wording};

pub(crate) use change::{Change, between as changes_between};
pub(crate) use links::Links;

#[derive(Clone, Debug)]
pub(crate) struct Story {
    /// This is the state before any reaction to the starting facts.
    pub start: State,
    pub events: Vec<Event>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug)]
pub(crate) struct Event {
    pub cause: Cause,
    /// The binding holds the parameters of the step or reaction, or the walker of a walk.
    pub binding: Vec<EntityId>,
    pub changes: Vec<Change>,
    pub after: State,
    /// This wording takes the place of the rule's own.
    pub wording: Option<Wording>,
    /// These conditions, each with its binding, made the actor want the step.
    pub motives: Vec<(Condition, Vec<EntityId>)>,
    /// The event serves these goals, which run from the ultimate to the concrete.
    pub wishes: Vec<Wish>,
}

/// A wish is a character's goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Wish {
    pub owner: EntityId,
    /// These words follow "to", as in "to escape".
    pub words: String,
}

impl Event {
    /// Returns the rule that the event follows, if any.
    pub fn rule(&self) -> Option<Rule> {
        match &self.cause {
            Cause::Step(step) | Cause::Setback(Some(step)) | Cause::Staging { step, .. } => Some(step.rule()),
            &Cause::Reaction(reaction) => Some(Rule::Reaction(reaction)),
            _ => None,
        }
    }

    pub fn wording<'e>(&'e self, setting: &'e Setting) -> Option<&'e Wording> {
        self.wording.as_ref().or(match self.cause {
            Cause::Step(Step::Act { action, .. }) | Cause::Staging { step: Step::Act { action, .. }, .. } => {
                Some(&setting.actions[action])
            }
            Cause::Step(Step::Walk { door, .. }) => Some(&setting.doors[door].wording),
            Cause::Reaction(reaction) => Some(&setting.reactions[reaction]),
            _ => None,
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    Step(Step),
    /// The level's `every-step` effects apply, or emotions fade.
    Clock,
    Reaction(usize),
    /// Someone fails at a step or, if there is no step, misses a thing.
    Setback(Option<Step>),
    /// No character performs this action. A new scene puts everyone in a new place.
    Staging {
        step: Step,
        is_new_scene: bool,
    },
    /// Someone's feelings respond to the event before.
    Feeling,
    /// The designer changes the world, by no rule.
    Edit,
}

impl Story {
    /// Plays `plan` from the start. Fails at a step that is not allowed, or that follows the end of play.
    pub fn replay(rules: &Rules, plan: &[Step]) -> Result<Self, Diagnostic> {
        let start = rules.start()?;
        let mut story = Story { start: start.acted.clone(), events: Vec::new(), outcome: Outcome::Playing };
        story.follow_through(rules, start);
        for (index, step) in plan.iter().enumerate() {
            if story.outcome != Outcome::Playing || !rules.allows(story.end(), step) {
                return Err(Diagnostic::error(format!("step {}, `{}`, is not possible", index + 1, step.text(rules))));
            }
            let turn = rules.take(story.end(), step)?;
            story.add(rules, Cause::Step(step.clone()), step.binding().to_vec(), turn);
        }
        Ok(story)
    }

    /// Adds an event, and all that follows from it.
    pub fn add(&mut self, rules: &Rules, cause: Cause, binding: Vec<EntityId>, turn: Turn) {
        self.push(rules, cause, binding, turn.acted.clone());
        self.follow_through(rules, turn);
    }

    /// Returns the events from `first` on, as a story of their own.
    pub fn since(&self, first: usize) -> Self {
        Self { start: self.before(first).clone(), events: self.events[first..].to_vec(), outcome: self.outcome }
    }

    /// Returns the state that the event at `index` starts from.
    pub fn before(&self, index: usize) -> &State {
        index.checked_sub(1).map_or(&self.start, |previous| &self.events[previous].after)
    }

    pub fn end(&self) -> &State {
        self.before(self.events.len())
    }

    /// Returns whether anything in the story fits `pattern`.
    pub fn fits(&self, rules: &Rules, pattern: &Pattern) -> bool {
        let moments = &pattern.moments;
        let holds = |condition: &Condition, index: usize| rules.holds(self.before(index), condition, &mut Vec::new());
        let fits_at = |index: usize| {
            let is_step = matches!(self.events[index].cause, Cause::Step(_));
            holds(&moments.visit, index)
                || self.is_among(rules, index, &moments.events)
                || is_step && (holds(&moments.at_rest, index) || holds(&moments.clock, index + 1))
        };
        let end = self.events.len();
        (0..end).any(fits_at) || [&moments.visit, &moments.at_rest, &moments.at_win].iter().any(|one| holds(one, end))
    }

    /// Returns whether `pattern` picks out the event at `index`.
    pub fn event_fits(&self, rules: &Rules, index: usize, pattern: &Pattern) -> bool {
        self.is_among(rules, index, &pattern.fitting)
    }

    /// Returns whether `pattern` picks out the last step, whatever reactions follow it.
    pub fn ends_with(&self, rules: &Rules, pattern: &Pattern) -> bool {
        let last_step = self.events.iter().rposition(|event| matches!(event.cause, Cause::Step(_)));
        last_step.is_some_and(|index| self.event_fits(rules, index, pattern))
    }

    fn is_among(&self, rules: &Rules, index: usize, events: &BTreeMap<Rule, Condition>) -> bool {
        let rule = match &self.events[index].cause {
            Cause::Step(step) => step.rule(),
            Cause::Reaction(reaction) => Rule::Reaction(*reaction),
            _ => return false,
        };
        let mut binding = self.events[index].binding.clone();
        events.get(&rule).is_some_and(|fits| rules.holds(self.before(index), fits, &mut binding))
    }

    fn follow_through(&mut self, rules: &Rules, turn: Turn) {
        self.outcome = rules.outcome(turn.settled());
        if turn.ticked != turn.acted {
            self.push(rules, Cause::Clock, Vec::new(), turn.ticked);
        }
        for firing in turn.firings {
            self.push(rules, Cause::Reaction(firing.reaction), firing.binding, firing.after);
        }
    }

    fn push(&mut self, rules: &Rules, cause: Cause, binding: Vec<EntityId>, after: State) {
        let changes = change::between(rules, self.end(), &after);
        self.events.push(Event {
            cause,
            binding,
            changes,
            after,
            wording: None,
            motives: Vec::new(),
            wishes: Vec::new(),
        });
    }
}
