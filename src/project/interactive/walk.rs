//! A designer's own way through a level: steps, and changes to the world between them.

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, Error, Span, Spanned};
use crate::level::rules::{Assignment, Comparison, Condition, Effect, Rules, State, Step, Test};
use crate::level::setting::{Say, Wording};
use crate::level::story::{Cause, Story, changes_between};
use crate::project::Project;
use crate::project::written_steps::readings;

/// A change to the world is acted by this template.
const APPEARING: &str = "meanwhile";

#[derive(Clone, Debug, Deserialize, Serialize, PartialEq)]
#[serde(untagged)]
pub(crate) enum Move {
    /// `nth` tells apart the actions of PDDL that have one name.
    Step {
        step: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        nth: Option<usize>,
    },
    /// This condition is made to hold.
    Change { change: String },
}

impl Move {
    pub(super) fn of(rules: &Rules, step: &Step) -> Self {
        let text = step.text(rules);
        let alike = rules.steps_written(&text, &Span::of_words("", &text)).unwrap_or_default();
        Move::Step { nth: alike.iter().position(|other| other == step).filter(|_| alike.len() > 1), step: text }
    }
}

pub(crate) struct Walk {
    pub(super) story: Story,
    /// Each move that could be made has its event at this index.
    pub(super) places: Vec<usize>,
    pub(super) cost: u64,
    /// This says why the next move could not be made.
    pub refusal: Option<Error>,
}

impl Walk {
    pub fn new(project: &Project, moves: &[Move]) -> Result<Self, Error> {
        let mut walk =
            Self { story: Story::replay(&project.level.rules, &[])?, places: Vec::new(), cost: 0, refusal: None };
        walk.refusal = moves.iter().try_for_each(|one| walk.make(project, one)).err();
        Ok(walk)
    }

    /// Fails unless every move can be made.
    pub fn whole(project: &Project, moves: &[Move]) -> Result<Self, Error> {
        let mut walk = Self::new(project, moves)?;
        walk.refusal.take().map_or(Ok(walk), Err)
    }

    fn make(&mut self, project: &Project, next: &Move) -> Result<(), Error> {
        let (rules, state, place) = (&project.level.rules, self.story.end(), self.story.events.len());
        match next {
            Move::Step { step: text, nth } => {
                let steps = readings(rules, state, &Span::of_words("the step", text), *nth);
                let step = &steps.map_err(|refusal| refusal.error(None))?[0];
                self.story.add(rules, Cause::Step(step.clone()), step.binding().to_vec(), rules.take(state, step)?);
                self.cost += u64::from(step.cost(rules));
            }
            Move::Change { change } => {
                let after = changed(project, state, change)?;
                let is_so = || Diagnostic::error(format!("`{}` changes nothing here", change.trim()));
                let subject = changes_between(rules, state, &after).first().ok_or_else(is_so)?.subject();
                self.story.add(rules, Cause::Edit, vec![subject], rules.settle(after)?);
                self.story.events[place].wording = Some(Wording {
                    panel: Some(Spanned { value: APPEARING.to_owned(), span: Span::of_words("", "") }),
                    says: Some(vec![Say::Text(format!("The world is changed: {}.", change.trim()))]),
                    ..Wording::default()
                });
            }
        }
        self.places.push(place);
        Ok(())
    }
}

fn changed(project: &Project, state: &State, text: &str) -> Result<State, Error> {
    let (rules, (level, conditions)) = (&project.level.rules, project.read_again(&[("the change", text)], false)?);
    let vague = || {
        let error = Diagnostic::error(format!("there is no one way to make `{}` hold", text.trim()));
        error.hint("write facts such as `ann in hall`, `ann has key`, `gate is not open` or `gun bullets = 2`")
    };
    if let Some(new) = level.rules.relations.get(rules.relations.len()) {
        let known = rules.relations.iter().map(|relation| relation.name.as_str());
        return Err(Diagnostic::error(format!("the level never speaks of `{}`", new.name))
            .suggest(&new.name, known)
            .into());
    }
    let effects = conditions.iter().flat_map(Condition::conjuncts).map(|part| effect_for(part, true));
    Ok(rules.apply(state, &effects.collect::<Option<Vec<_>>>().ok_or_else(vague)?, &[]))
}

fn effect_for(condition: &Condition, holds: bool) -> Option<Effect> {
    match condition {
        Condition::Not(inner) => effect_for(inner, !holds),
        Condition::Test(test) => match test.value.clone() {
            Test::Fact(fact) => Some(if holds { Effect::Add(fact) } else { Effect::Remove(fact) }),
            Test::Compare(number, Comparison::Equal, amount) if holds => {
                Some(Effect::Assign(number, Assignment::Set, amount))
            }
            _ => None,
        },
        _ => None,
    }
}
