//! Puts ground tests into the designer's own words, and finds the lines that they come from.

use crate::base::diagnostic::{Span, Spanned};
use crate::base::name::EntityId;
use crate::level::rules::{self, Condition, Fact, Place, Rules, Term};
use crate::level::wording::Words;
use crate::planner::task::{Formula, Meaning, Task, Test, Var};

const MAX_ALTERNATIVES: usize = 3;

/// Returns the line of `span`, and its file unless that is the level's own. A PDDL task has two files of its own.
pub(crate) fn place_of(rules: &Rules, span: Option<&Span>) -> (Option<usize>, Option<String>) {
    let file = |span: &Span| {
        if rules.notation.has_main_file() { span.included_file() } else { Some(span.source().name.clone()) }
    };
    (span.map(Span::line), span.and_then(file))
}

#[derive(Clone, Copy)]
pub(super) struct TaskWording<'a> {
    pub rules: &'a Rules,
    pub task: &'a Task,
}

impl TaskWording<'_> {
    fn name(&self, entity: EntityId) -> &str {
        &self.rules.entity(entity).name
    }

    /// Returns the hero and room of a test of where a hero is.
    pub fn position(&self, test: Test) -> Option<(EntityId, EntityId)> {
        let Test::Range { var, low, inside: true, .. } = test else { return None };
        let Meaning::Place(who, places) = &self.task.variables[var].meaning else { return None };
        let Place::Room(room) = places[low as usize] else { return None };
        self.rules.heroes.contains(who).then_some((*who, room))
    }

    pub fn is_about_position(&self, formula: &Formula) -> bool {
        let mut is_so = false;
        formula.each_test(&mut |test| is_so |= self.position(test).is_some());
        is_so
    }

    /// Names a variable, as "agent keys" for a number, or "key" for the place of the key.
    pub fn variable(&self, var: Var) -> String {
        match &self.task.variables[var].meaning {
            Meaning::Value(atom) => Words::by_name(self.rules).atom(atom),
            other => self.name(other.subject()).to_owned(),
        }
    }

    pub fn is_number(&self, var: Var) -> bool {
        matches!(&self.task.variables[var].meaning, Meaning::Value(atom) if self.rules.relation(atom.relation).range.is_some())
    }

    pub fn test(&self, test: Test) -> String {
        let (var, low, high, inside) = match test {
            Test::Range { var, low, high, inside } => (var, low, high, inside),
            Test::Below { left, right, strictly } => {
                return format!(
                    "{} {} {}",
                    self.variable(left),
                    if strictly { "<" } else { "<=" },
                    self.variable(right)
                );
            }
        };
        let subject = self.variable(var);
        let fact = match &self.task.variables[var].meaning {
            Meaning::Place(_, places) => match places[low as usize] {
                Place::Room(room) => format!("{subject} in {}", self.name(room)),
                Place::HeldBy(holder) => format!("{} has {subject}", self.name(holder)),
                Place::OffStage => format!("{subject} is off stage"),
            },
            _ if !self.is_number(var) => subject,
            _ => {
                let (signs, bound) = match (low, high) {
                    (i32::MIN, _) => (["<=", ">"], high),
                    (_, i32::MAX) => ([">=", "<"], low),
                    _ => (["=", "!="], low),
                };
                return format!("{subject} {} {bound}", signs[usize::from(!inside)]);
            }
        };
        if inside { fact } else { self.rules.notation.negated(&fact) }
    }

    pub fn formula(&self, formula: &Formula) -> String {
        let joined = |parts: &[Formula], most: usize, link: &str| {
            let more = (parts.len() > most).then(|| "…".to_owned());
            let part = |part: &Formula| match part {
                Formula::Any(_) => format!("({})", self.formula(part)),
                _ => self.formula(part),
            };
            Vec::from_iter(parts.iter().take(most).map(part).chain(more)).join(link)
        };
        match formula {
            Formula::Test(test) => format!("`{}`", self.test(*test)),
            Formula::All(parts) => joined(parts, 2 * MAX_ALTERNATIVES, " with "),
            Formula::Any(parts) => joined(parts, MAX_ALTERNATIVES, " or "),
        }
    }

    /// Grounding spells `near` out room by room. This gives it back as it was written.
    pub fn as_near(&self, formula: &Formula, conditions: &[&Condition], binding: &[EntityId]) -> Option<String> {
        let is_it = |condition: &&&Condition| matches!(condition, Condition::Test(test) if matches!(test.value, rules::Test::Fact(Fact::Near { .. })));
        let nears = Vec::from_iter(conditions.iter().flat_map(|condition| condition.conjuncts()));
        let [near] = Vec::from_iter(nears.iter().filter(is_it))[..] else { return None };
        let is_written_here = self.written(formula, conditions, binding)?.span.text() == near.span()?.text();
        let names = Vec::from_iter(binding.iter().map(|&entity| self.name(entity).to_owned()));
        (is_written_here && !binding.is_empty())
            .then(|| format!("`{}`", Words::by_name(self.rules).condition(near, &names)))
    }

    /// Returns the first test of `formula`, as it stands among `conditions`.
    pub fn written<'c>(
        &self,
        formula: &Formula,
        conditions: &[&'c Condition],
        binding: &[EntityId],
    ) -> Option<&'c Spanned<rules::Test>> {
        let mut first = None;
        formula.each_test(&mut |test| first = first.or(Some(test)));
        let (test, var) = first.zip(first?.variables().next())?;
        let may_be = |term: &Term, entity: EntityId| match *term {
            Term::Entity(other) => other == entity,
            Term::Parameter(slot) => binding.get(slot).is_none_or(|&other| other == entity),
        };
        let is_it = |written: &rules::Test| match (&self.task.variables[var].meaning, written) {
            (Meaning::Value(atom), rules::Test::Fact(Fact::Holds(phrase)) | rules::Test::Compare(phrase, ..)) => {
                phrase.relation == atom.relation
                    && phrase.terms.iter().zip(&atom.entities).all(|(term, &entity)| may_be(term, entity))
            }
            (Meaning::Place(entity, places), rules::Test::Fact(fact)) => {
                let is_held =
                    matches!(test, Test::Range { low, .. } if matches!(places[low as usize], Place::HeldBy(_)));
                match fact {
                    Fact::Has { what, .. } => is_held && may_be(what, *entity),
                    Fact::In { what, .. } => !is_held && may_be(what, *entity),
                    Fact::Near { what, other } => !is_held && (may_be(what, *entity) || may_be(other, *entity)),
                    Fact::Holds(_) => false,
                }
            }
            _ => false,
        };
        conditions.iter().flat_map(|condition| condition.tests()).find(|written| is_it(&written.value))
    }
}
