//! Gives the entities of PDDL's rules other ids, once it is known which of them are rooms.

use super::{Parameter, Rules, Term, Visitor};
use crate::base::name::EntityId;

/// Holds the new ids, indexed by the old.
struct Renumbering(Vec<EntityId>);

impl Rules {
    /// Renumbers the entities, and returns the new ids, indexed by the old. `order` has old ids, and the first hero
    /// stands in for those that it lacks. Doors, reactions and styles must not have been added yet.
    pub fn reorder(&mut self, order: &[EntityId]) -> Vec<EntityId> {
        let hero = order.iter().position(|&old| old == self.heroes[0]).unwrap_or(0);
        let mut ids = Renumbering(vec![EntityId(hero as u32); self.entities.len()]);
        (0..).map(EntityId).zip(order).for_each(|(new, old)| ids.0[old.index()] = new);
        self.entities = order.iter().map(|&old| self.entity(old).clone()).collect();
        self.heroes.iter_mut().for_each(|hero| *hero = ids.0[hero.index()]);
        ids.effects(&mut self.facts);
        self.fail.iter_mut().chain([&mut self.goal]).for_each(|condition| ids.condition(condition));
        for action in &mut self.actions {
            ids.parameters(&mut action.parameters);
            ids.condition(&mut action.needs);
            ids.effects(&mut action.effects);
            action.charges.iter_mut().for_each(|charge| ids.phrase(charge));
        }
        for derivation in &mut self.derivations {
            ids.parameters(&mut derivation.parameters);
            ids.condition(&mut derivation.when);
        }
        for (mut atom, price) in std::mem::take(&mut self.prices) {
            atom.entities.iter_mut().for_each(|entity| *entity = ids.0[entity.index()]);
            self.prices.insert(atom, price);
        }
        ids.0
    }
}

impl Visitor for Renumbering {
    fn term(&self, term: &mut Term) {
        if let Term::Entity(entity) = term {
            *entity = self.0[entity.index()];
        }
    }

    fn parameter(&self, parameter: &mut Parameter) {
        let members = &mut parameter.domain.members;
        members.iter_mut().for_each(|member| *member = self.0[member.index()]);
        members.sort_unstable();
    }
}
