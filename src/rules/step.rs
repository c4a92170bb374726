//! A step of the player's: its text, its cost, and whether it counts as a move.

use super::Rules;
use crate::diagnostic::{Diagnostic, Span};
use crate::name::{EntityId, Sort, fold};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    /// Doors may repeat, so two walks can share one text.
    Walk {
        door: usize,
        walker: EntityId,
        from: EntityId,
        to: EntityId,
    },
    Act {
        action: usize,
        binding: Vec<EntityId>,
    },
}

impl Step {
    pub fn text(&self, rules: &Rules) -> String {
        let (verb, entities) = match *self {
            Step::Walk { door, walker, from, to } => match (rules.doors[door].notable, rules.doors[door].entity) {
                (true, Some(door)) => ("cross", vec![walker, door, to]),
                _ => ("go", vec![walker, from, to]),
            },
            Step::Act { action, ref binding } => (rules.actions[action].name.as_str(), binding.clone()),
        };
        entities.iter().fold(verb.to_owned(), |text, &entity| text + " " + &rules.entity(entity).name)
    }

    pub fn cost(&self, rules: &Rules) -> u32 {
        match *self {
            Step::Walk { door, .. } => rules.doors[door].cost,
            Step::Act { action, ref binding } => {
                let action = &rules.actions[action];
                let prices = action.charges.iter().filter_map(|charge| rules.prices.get(&charge.key(binding)));
                prices.fold(action.cost, |cost, price| cost.saturating_add(*price))
            }
        }
    }

    pub fn is_move(&self, rules: &Rules) -> bool {
        match *self {
            Step::Walk { door, .. } => rules.doors[door].notable,
            Step::Act { action, .. } => !rules.actions[action].incidental,
        }
    }
}

impl Rules {
    /// The player's steps that have this text: at least one, and more where doors repeat.
    pub fn steps_written(&self, text: &str, span: &Span) -> Result<Vec<Step>, Diagnostic> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (verb, words) = words.split_first().unwrap_or((&"", &[]));
        let named = |word: &&str| {
            let error = || Diagnostic::error(format!("unknown name `{word}`")).at(&span.narrow(word));
            self.entity_named(word)
                .ok_or_else(|| error().suggest(word, self.entities.iter().map(|one| one.name.as_str())))
        };
        let binding = words.iter().map(named).collect::<Result<Vec<_>, _>>()?;
        let unknown = |message: String| Diagnostic::error(message).at(span);
        if !self.is_pddl && ["go", "cross"].contains(&fold(verb).as_str()) {
            let wanted = binding.iter().fold(fold(verb), |text, &entity| text + " " + &self.entity(entity).name);
            let walks = Vec::from_iter(self.walks().filter(|walk| walk.text(self) == wanted));
            let hint = "write `go HERO FROM TO`, or `cross HERO DOOR TO` for a notable door";
            return if walks.is_empty() {
                Err(unknown("no door leads that way".to_owned()).hint(hint))
            } else {
                Ok(walks)
            };
        }
        let named = Vec::from_iter((0..self.actions.len()).filter(|&one| fold(&self.actions[one].name) == fold(verb)));
        let Some(&first) = named.first() else {
            let names = self.actions.iter().map(|action| action.name.as_str());
            let walks = ["go", "cross"].into_iter().filter(|_| !self.is_pddl);
            return Err(unknown(format!("no action named `{verb}`")).suggest(verb, names.chain(walks)));
        };
        let is_bound = |&action: &usize| {
            let parameters = &self.actions[action].parameters;
            binding.len() == parameters.len()
                && parameters.iter().zip(&binding).all(|(parameter, entity)| parameter.domain.members.contains(entity))
                && (0..binding.len())
                    .all(|slot| self.may_repeat(binding[slot]) || !binding[..slot].contains(&binding[slot]))
                && binding.first().is_none_or(|&actor| self.acts_for_player(actor))
        };
        let steps = Vec::from_iter(
            named.into_iter().filter(is_bound).map(|action| Step::Act { action, binding: binding.clone() }),
        );
        let action = &self.actions[first];
        let form =
            action.parameters.iter().fold(action.name.clone(), |text, one| text + " " + &one.name.to_uppercase());
        let rule = if self.is_pddl { "each of its type" } else { "with a hero as its actor" };
        let misfit =
            || unknown(format!("these are not the parameters of `{verb}`")).hint(format!("write `{form}`, {rule}"));
        Some(steps).filter(|steps| !steps.is_empty()).ok_or_else(misfit)
    }

    /// Possible or not, door by door.
    fn walks(&self) -> impl Iterator<Item = Step> {
        self.doors.iter().enumerate().flat_map(move |(index, door)| {
            door.directions().flat_map(move |(from, to)| {
                self.heroes.iter().map(move |&walker| Step::Walk { door: index, walker, from, to })
            })
        })
    }

    /// Every step that is the player's, possible or not: walks door by door, then actions.
    #[cfg(test)]
    pub fn player_steps(&self) -> Vec<Step> {
        let mut steps = Vec::from_iter(self.walks());
        for (index, action) in self.actions.iter().enumerate() {
            self.any_binding(&action.parameters, &mut Vec::new(), &mut |binding| {
                if binding.first().is_none_or(|&actor| self.acts_for_player(actor)) {
                    steps.push(Step::Act { action: index, binding: binding.clone() });
                }
                false
            });
        }
        steps
    }

    /// Whether a step with this first parameter is the player's to take.
    pub fn acts_for_player(&self, actor: EntityId) -> bool {
        self.is_pddl || self.entity(actor).sort != Sort::Character || self.heroes.contains(&actor)
    }
}
