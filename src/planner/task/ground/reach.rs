//! Grounds by reachability: a rule is bound only to facts that hold at the start, or that a rule bound before it gives.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Grounder;
use super::bindings::Enumeration;
use super::joins::{Join, Matching, Need, Tables};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::rules::{Condition, Fact, Place, Rule, Rules, Test};
use crate::planner::task::{Effect, Meaning, Task, Update, Var};

/// A table, and the entities of one fact in it. Each relation has a table, and those of `in` and `has` follow.
type Row = (usize, Vec<EntityId>);

struct Schema<'r> {
    rule: Rule,
    enumeration: Enumeration<'r>,
    needs: Vec<Need>,
}

/// The facts that have been given, but not yet joined.
#[derive(Default)]
struct NewFacts {
    rows: VecDeque<Row>,
    given: FxHashSet<(Var, i32)>,
    /// So many operators and reactions have been looked through.
    read: (usize, usize),
}

/// Returns the facts that `condition` plainly needs, as conjuncts of its own.
fn needs_of(rules: &Rules, condition: &Condition) -> Vec<Need> {
    let need = |part: &Condition| {
        let Condition::Test(test) = part else { return None };
        let table = match &test.value {
            Test::Fact(Fact::In { .. }) => rules.relations.len(),
            Test::Fact(Fact::Has { .. }) => rules.relations.len() + 1,
            Test::Fact(Fact::Holds(phrase)) => {
                let relation = rules.relation(phrase.relation);
                (relation.stratum.is_none() && relation.range.is_none()).then_some(phrase.relation.0 as usize)?
            }
            _ => return None,
        };
        Some(Need { table, terms: test.value.terms() })
    };
    condition.conjuncts().iter().filter_map(need).collect()
}

fn row_of_place(rules: &Rules, what: EntityId, place: Place) -> Option<Row> {
    match place {
        Place::Room(room) => Some((rules.relations.len(), vec![what, room])),
        Place::HeldBy(holder) => Some((rules.relations.len() + 1, vec![holder, what])),
        Place::OffStage => None,
    }
}

impl NewFacts {
    fn note(&mut self, rules: &Rules, task: &Task, effects: &[Effect]) {
        for effect in effects {
            let Update::Set(value) = effect.update else { continue };
            if value != task.start[effect.var] && self.given.insert((effect.var, value)) {
                self.rows.extend(match &task.variables[effect.var].meaning {
                    Meaning::Place(what, places) => row_of_place(rules, *what, places[value as usize]),
                    Meaning::Value(atom) if value == 1 => Some((atom.relation.0 as usize, atom.entities.clone())),
                    _ => None,
                });
            }
        }
    }
}

impl Grounder<'_> {
    pub(super) fn reachable_rules(&mut self) -> Result<(), Diagnostic> {
        let rules = self.rules;
        let changes = [&self.statics.changes[..], &[true; 2]].concat();
        let facts = self
            .values
            .iter()
            .filter(|(_, value)| **value == 1)
            .map(|(atom, _)| (atom.relation.0 as usize, atom.entities.clone()));
        let places =
            (0..).map(EntityId).zip(&self.places).filter_map(|(what, &place)| row_of_place(rules, what, place));
        let (mut changing, lasting): (Vec<Row>, Vec<Row>) = facts.chain(places).partition(|(table, _)| changes[*table]);
        changing.sort_unstable();
        let mut sizes = Vec::from_iter(changes.iter().map(|&changes| if changes { usize::MAX } else { 0 }));
        lasting.iter().for_each(|(table, _)| sizes[*table] += 1);
        let (mut tables, mut schemas) = (Tables::new(sizes), Vec::new());
        // Each entry is a schema with a join. They are listed by the table whose new rows set them off, or in `once` if
        // nothing does.
        let (mut triggered, mut once) = (Vec::from_iter(changes.iter().map(|_| Vec::new())), Vec::new());
        for (index, (rule, enumeration)) in self.enumerations().into_iter().enumerate() {
            let parameters = &enumeration.parameters;
            let is_plain = parameters.iter().all(|parameter| parameter.domain.outer.is_empty());
            let needs = if is_plain { needs_of(rules, rules.needs_of(rule)) } else { Vec::new() };
            for (first, need) in needs.iter().enumerate().filter(|(_, need)| changes[need.table]) {
                triggered[need.table].push((index, tables.plan(&needs, parameters, Some(first))));
            }
            if needs.iter().all(|need| !changes[need.table]) {
                once.push((index, tables.plan(&needs, parameters, None)));
            }
            schemas.push(Schema { rule, enumeration, needs });
        }
        lasting.into_iter().for_each(|(table, row)| tables.add(table, &row));
        once.iter().try_for_each(|(index, join)| self.bind_matches(&tables, join, &mut schemas[*index]))?;
        let mut new_facts = NewFacts { rows: changing.into(), ..NewFacts::default() };
        new_facts.note(rules, &self.task, &self.task.clock);
        while let Some((table, row)) = self.next_of(&mut new_facts) {
            tables.add(table, &row);
            triggered[table]
                .iter()
                .try_for_each(|(index, join)| self.bind_matches(&tables, join, &mut schemas[*index]))?;
        }
        Ok(())
    }

    fn next_of(&self, new_facts: &mut NewFacts) -> Option<Row> {
        let (operators, reactions) =
            std::mem::replace(&mut new_facts.read, (self.task.operators.len(), self.reactions.len()));
        let of_operators = self.task.operators[operators..].iter().map(|operator| &operator.effects);
        let effects = of_operators.chain(self.reactions[reactions..].iter().map(|(_, reaction)| &reaction.effects));
        effects.for_each(|effects| new_facts.note(self.rules, &self.task, effects));
        new_facts.rows.pop_front()
    }

    fn bind_matches(&mut self, tables: &Tables, join: &Join, schema: &mut Schema) -> Result<(), Diagnostic> {
        let Schema { rule, enumeration, needs } = schema;
        let (parameters, allowed) = (&enumeration.parameters[..], self.limits.0.saturating_sub(self.work));
        let mut matches = Vec::new();
        let mut visit = |binding: &[Option<EntityId>]| {
            matches.push(binding.to_vec());
            matches.len() <= 8 * self.limits.1
        };
        let (binding, bound) = (vec![None; parameters.len()], Vec::new());
        let mut matching = Matching { needs, parameters, binding, bound, visit: &mut visit, tries_left: allowed };
        let is_whole = tables.run(join, &mut matching);
        self.work += if is_whole { allowed - matching.tries_left } else { allowed + 1 };
        self.check_size_after(*rule)?;
        matches.into_iter().try_for_each(|fixed| {
            enumeration.fixed = fixed;
            self.bind(*rule, enumeration)
        })
    }
}
