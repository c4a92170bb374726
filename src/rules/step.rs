//! A step of the player's: its text, its cost, and whether it counts as a move.

use super::{Rules, Style};
use crate::name::{EntityId, fold};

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
            Step::Act { action, .. } => rules.actions[action].cost,
        }
    }

    pub fn is_move(&self, rules: &Rules) -> bool {
        match *self {
            Step::Walk { door, .. } => rules.doors[door].notable,
            Step::Act { action, .. } => !rules.actions[action].incidental,
        }
    }

    pub fn is_banned_by(&self, rules: &Rules, style: &Style) -> bool {
        let (name, tags) = match *self {
            Step::Walk { door, .. } => (None, &rules.doors[door].tags),
            Step::Act { action, .. } => (Some(fold(&rules.actions[action].name)), &rules.actions[action].tags),
        };
        name.iter().chain(tags).any(|word| style.without.contains(word))
    }
}

#[cfg(test)]
impl Rules {
    /// Every step that is the player's, possible or not: walks door by door, then actions.
    pub fn player_steps(&self) -> Vec<Step> {
        let mut steps = Vec::new();
        for (index, door) in self.doors.iter().enumerate() {
            let back = (door.two_way && door.from != door.to).then_some((door.to, door.from));
            for (from, to) in [(door.from, door.to)].into_iter().chain(back) {
                steps.extend(self.heroes.iter().map(|&walker| Step::Walk { door: index, walker, from, to }));
            }
        }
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
        self.entity(actor).sort != crate::name::Sort::Character || self.heroes.contains(&actor)
    }
}
