//! Finds what a look at the effects shows before grounding: which relations change, and where things can get to.

use std::collections::BTreeSet;

use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Effect, Fact, Parameter, Rules, Term};

pub(super) struct Statics {
    /// This says for each relation whether any effect changes it.
    pub changes: Vec<bool>,
    /// For each entity, this says whether any step or reaction moves it.
    pub moves: Vec<bool>,
    /// For each entity, this holds the rooms that a step or reaction may put it in.
    pub rooms: Vec<BTreeSet<EntityId>>,
}

impl Statics {
    /// Returns the statics of a level in which nothing ever changes.
    pub fn frozen(rules: &Rules) -> Self {
        let entities = rules.entities.len();
        Self {
            changes: vec![false; rules.relations.len()],
            moves: vec![false; entities],
            rooms: vec![BTreeSet::new(); entities],
        }
    }

    pub fn of(rules: &Rules) -> Self {
        let mut statics = Self::frozen(rules);
        statics.changes = rules.relations.iter().map(|relation| relation.stratum.is_some()).collect();
        for door in &rules.doors {
            for hero in &rules.heroes {
                statics.moves[hero.index()] = true;
                statics.rooms[hero.index()].extend([door.from, door.to]);
            }
            statics.note(rules, &[], &door.effects, &mut vec![rules.heroes.clone()]);
        }
        statics.note(rules, &[], &rules.every_step, &mut Vec::new());
        for action in &rules.actions {
            statics.note(rules, &action.parameters, &action.effects, &mut Vec::new());
        }
        for reaction in &rules.reactions {
            statics.note(rules, &reaction.parameters, &reaction.effects, &mut Vec::new());
        }
        statics
    }

    /// `scope` holds what each parameter around may stand for.
    fn note(&mut self, rules: &Rules, parameters: &[Parameter], effects: &[Effect], scope: &mut Vec<Vec<EntityId>>) {
        let outer = scope.len();
        for Parameter { domain, .. } in parameters {
            let inherited = domain.outer.iter().flat_map(|&slot| &scope[slot]);
            scope.push(domain.members.iter().chain(inherited).copied().collect());
        }
        for effect in effects {
            let members = |term: &Term| match *term {
                Term::Entity(entity) => vec![entity],
                Term::Parameter(slot) => scope[slot].clone(),
            };
            match effect {
                Effect::Each { parameters, then, .. } => self.note(rules, parameters, then, scope),
                Effect::Assign(phrase, ..) | Effect::Add(Fact::Holds(phrase)) | Effect::Remove(Fact::Holds(phrase)) => {
                    self.changes[phrase.relation.0 as usize] = true;
                }
                Effect::Add(Fact::In { what, room }) => self.may_move(&members(what), &members(room)),
                Effect::Add(Fact::Near { what, .. }) => {
                    let rooms = rules.entities.iter().take_while(|entity| entity.sort == Sort::Room).count();
                    self.may_move(&members(what), &Vec::from_iter((0..rooms as u32).map(EntityId)));
                }
                Effect::Add(Fact::Has { what, .. })
                | Effect::Remove(Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. }) => {
                    self.may_move(&members(what), &[]);
                }
            }
        }
        scope.truncate(outer);
    }

    fn may_move(&mut self, things: &[EntityId], rooms: &[EntityId]) {
        for thing in things {
            self.moves[thing.index()] = true;
            self.rooms[thing.index()].extend(rooms);
        }
    }
}
