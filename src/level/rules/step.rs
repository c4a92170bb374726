//! A step is what the player does in one turn. It has a text and a cost, and may count as a move.

use rustc_hash::FxHashMap;

use super::Rules;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::{EntityId, Sort, fold};

/// This word stands between a walk and the door that it takes: `go ann yard hall by sewer`.
pub(super) const BY: &str = "by";
/// This word stands before the number of a door that has no name: `go ann yard hall by door 2`.
pub(super) const UNNAMED: &str = "door";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Step {
    Walk { door: usize, walker: EntityId, from: EntityId, to: EntityId },
    Act { action: usize, binding: Vec<EntityId> },
}

impl Step {
    pub fn text(&self, rules: &Rules) -> String {
        let text = self.text_without_door(rules);
        match *self {
            Step::Walk { door, from, .. } => match rules.doors[door].which_from(from) {
                Some(which) => format!("{text} {BY} {which}"),
                None => text,
            },
            Step::Act { .. } => text,
        }
    }

    /// Returns the text that walks through doors which lead the same way have in common.
    pub fn text_without_door(&self, rules: &Rules) -> String {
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
                let prices = action.charges.iter().filter_map(|charge| rules.prices.get(&charge.atom(binding)));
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
    /// Gives words of its own to each door that would share a `go` step with another.
    pub fn tell_doors_apart(&mut self) {
        let mut by_way: FxHashMap<(EntityId, EntityId), Vec<(usize, usize)>> = FxHashMap::default();
        for (index, door) in self.doors.iter().enumerate().filter(|(_, door)| !door.notable) {
            door.directions().enumerate().for_each(|(side, way)| by_way.entry(way).or_default().push((index, side)));
        }
        for alike in by_way.into_values().filter(|alike| alike.len() > 1) {
            for (number, (door, side)) in (1_usize..).zip(alike) {
                let name = self.doors[door].entity.map(|id| self.entity(id).name.clone());
                self.doors[door].which[side] = Some(name.unwrap_or_else(|| format!("{UNNAMED} {number}")));
            }
        }
    }

    /// Returns the player's steps that this text may mean: at least one, and more if it does not say which of several
    /// doors.
    pub fn steps_written(&self, text: &str, span: &Span) -> Result<Vec<Step>, Diagnostic> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (verb, words) = words.split_first().unwrap_or((&"", &[]));
        let is_walk = self.semantics.walkable_doors && ["go", "cross"].contains(&fold(verb).as_str());
        let (words, which) = match words.split_at_checked(3) {
            Some((way, [by, which @ ..])) if is_walk && fold(by) == BY => (way, Some(fold(&which.join(" ")))),
            _ => (words, None),
        };
        let named = |word: &&str| {
            let error = || Diagnostic::error(format!("unknown name `{word}`")).at(&span.narrow(word));
            self.entity_named(word)
                .ok_or_else(|| error().suggest(word, self.entities.iter().map(|one| one.name.as_str())))
        };
        let binding = words.iter().map(named).collect::<Result<Vec<_>, _>>()?;
        let unknown = |message: String| Diagnostic::error(message).at(span);
        if is_walk {
            let wanted = binding.iter().fold(fold(verb), |text, &entity| text + " " + &self.entity(entity).name);
            return self.walks_written(&wanted, which.as_deref()).map_err(|error| error.at(span));
        }
        let named = Vec::from_iter((0..self.actions.len()).filter(|&one| fold(&self.actions[one].name) == fold(verb)));
        let Some(&first) = named.first() else {
            let names = self.actions.iter().map(|action| action.name.as_str());
            let walks = ["go", "cross"].into_iter().filter(|_| self.semantics.walkable_doors);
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
        let rule = if self.semantics.actor_comes_first { "with a hero as its actor" } else { "each of its type" };
        let misfit =
            || unknown(format!("these are not the parameters of `{verb}`")).hint(format!("write `{form}`, {rule}"));
        Some(steps).filter(|steps| !steps.is_empty()).ok_or_else(misfit)
    }

    /// `which` is folded. A door's name may be given even where no other door leads that way.
    fn walks_written(&self, way: &str, which: Option<&str>) -> Result<Vec<Step>, Diagnostic> {
        let walks = Vec::from_iter(self.walks().filter(|walk| walk.text_without_door(self) == way));
        if walks.is_empty() {
            let hint = "write `go HERO FROM TO`, or `cross HERO DOOR TO` for a notable door";
            return Err(Diagnostic::error("no door leads that way").hint(hint));
        }
        let Some(which) = which else { return Ok(walks) };
        let is_meant = |walk: &&Step| {
            let Step::Walk { door, from, .. } = **walk else { return false };
            let name = self.doors[door].entity.map(|id| self.entity(id).name.as_str());
            self.doors[door].which_from(from).or(name).is_some_and(|own| fold(own) == which)
        };
        walks.iter().find(is_meant).map(|walk| vec![walk.clone()]).ok_or_else(|| {
            let known = Vec::from_iter(walks.iter().map(|walk| format!("`{}`", walk.text(self))));
            Diagnostic::error(format!("`{which}` is no door that leads that way"))
                .hint(format!("write {}", known.join(" or ")))
        })
    }

    /// Returns every walk, possible or not, door by door.
    fn walks(&self) -> impl Iterator<Item = Step> {
        self.doors.iter().enumerate().flat_map(move |(index, door)| {
            door.directions().flat_map(move |(from, to)| {
                self.heroes.iter().map(move |&walker| Step::Walk { door: index, walker, from, to })
            })
        })
    }

    /// Returns every step that is the player's, possible or not: walks door by door, and then actions.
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

    /// Returns whether a step with this first parameter is the player's to take.
    pub fn acts_for_player(&self, actor: EntityId) -> bool {
        !self.semantics.actor_comes_first || self.entity(actor).sort != Sort::Character || self.heroes.contains(&actor)
    }
}
