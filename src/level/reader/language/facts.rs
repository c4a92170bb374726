//! Resolves one clause as a test or as an effect.

use super::clause::Clause;
use super::parser::Parser;
use super::relations::{Use, wanting};
use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::{Sort, fold};
use crate::base::yaml::Node;
use crate::level::rules::{Amount, Assignment, Comparison, Condition, Effect, Fact, Phrase, Term, Test};

impl Parser {
    pub(super) fn test(&mut self, node: &Node) -> Result<Condition, Diagnostic> {
        let clause = Clause::parse(node.text()?, &node.span, &self.symbols)?;
        let test = if let Some((operator, right)) = clause.operation {
            let comparison = match operator {
                "=" | "==" => Comparison::Equal,
                "!=" | "≠" => Comparison::NotEqual,
                "<" => Comparison::Less,
                "<=" | "≤" => Comparison::AtMost,
                ">" => Comparison::Greater,
                ">=" | "≥" => Comparison::AtLeast,
                _ => {
                    return Err(
                        clause.error(format!("`{operator}` is an effect, not a condition"), "use = != < <= > >=")
                    );
                }
            };
            let (number, amount) = (self.phrase(&clause, true, Use::Tested)?, self.amount(right, &node.span)?);
            self.warn_if_out_of_range(&number, comparison, &amount, &node.span);
            Test::Compare(number, comparison, amount)
        } else if let Some(identity) = self.identity(&clause)? {
            identity
        } else {
            Test::Fact(self.fact(&clause, Use::Tested)?)
        };
        let condition = Condition::Test(Spanned { value: test, span: node.span.clone() });
        Ok(if clause.negated { Condition::Not(Box::new(condition)) } else { condition })
    }

    pub fn simple_effect(&mut self, node: &Node) -> Result<Effect, Diagnostic> {
        let clause = Clause::parse(node.text()?, &node.span, &self.symbols)?;
        if let Some((operator, right)) = clause.operation {
            let assignment = match operator {
                _ if clause.negated => {
                    return Err(clause.error("a number effect cannot be negated", "remove the `not`"));
                }
                "=" => Assignment::Set,
                "+=" => Assignment::Add,
                "-=" => Assignment::Subtract,
                _ => return Err(clause.error(format!("`{operator}` is a condition, not an effect"), "use = += -=")),
            };
            let (number, amount) = (self.phrase(&clause, true, Use::Set)?, self.amount(right, &node.span)?);
            if assignment == Assignment::Set {
                self.warn_if_out_of_range(&number, Comparison::Equal, &amount, &node.span);
            }
            Ok(Effect::Assign(number, assignment, amount))
        } else if self.identity(&clause)?.is_some() {
            let message = format!("an effect cannot change what something is: `{}` is a name or kind", clause.relation);
            Err(clause.error(message, "use a word of your own for the relation"))
        } else if clause.negated {
            Ok(Effect::Remove(self.fact(&clause, Use::Removed)?))
        } else {
            Ok(Effect::Add(self.fact(&clause, Use::Set)?))
        }
    }

    /// Numbers are clamped, so a value beyond the range can be neither set nor met. A level may narrow a library's range.
    fn warn_if_out_of_range(&mut self, number: &Phrase, comparison: Comparison, amount: &Amount, span: &Span) {
        let relation = self.relations.get(number.relation);
        let (&Amount::Constant(value), Some((lowest, highest)), None) = (amount, relation.range, span.inclusion())
        else {
            return;
        };
        if ![lowest, value.clamp(lowest, highest), highest].iter().any(|&own| comparison.holds(own, value)) {
            let warning = format!("this can never be so, as `{}` stays from {lowest} to {highest}", relation.name);
            self.report.add(Diagnostic::warning(warning).at(span).hint("widen its range under `numbers`"));
        }
    }

    /// Returns the test if the clause is `x is y` or `x is kind`.
    fn identity(&self, clause: &Clause) -> Result<Option<Test>, Diagnostic> {
        if !clause.has_is || !clause.objects.is_empty() {
            return Ok(None);
        }
        let subject = self.term(clause.subject, clause)?;
        Ok(match (self.symbols.known_term(clause.relation), self.symbols.kinds.get(clause.relation)) {
            (Some(other @ Term::Parameter(_)), _) | (Some(other), None) => Some(Test::Same(subject, other)),
            (_, Some(kind)) => Some(Test::OfKind(subject, kind.members.clone())),
            (None, None) => None,
        })
    }

    fn fact(&mut self, clause: &Clause, usage: Use) -> Result<Fact, Diagnostic> {
        let relation = fold(clause.relation);
        if let ("wants", &[goal]) = (relation.as_str(), &clause.objects[..])
            && !self.symbols.goals().is_empty()
            && (self.symbols.known_term(goal).is_none() || self.symbols.goals().contains(&fold(goal)))
        {
            self.symbols.goal_named(goal, clause.span)?;
            let relation = self.relations.mention(&wanting(goal), 0, false, usage, clause.span.narrow(goal))?;
            return Ok(Fact::Holds(Phrase { relation, terms: vec![self.term(clause.subject, clause)?] }));
        }
        if !matches!(relation.as_str(), "in" | "has" | "near") {
            return self.phrase(clause, false, usage).map(Fact::Holds);
        }
        let &[object] = &clause.objects[..] else {
            let message = format!("`{relation}` takes one object, not {}", clause.objects.len());
            return Err(clause.error(message, "write one fact for each, with commas between them"));
        };
        let (a, b) = (self.term(clause.subject, clause)?, self.term(object, clause)?);
        let require = |word: &str, term: Term, fits: fn(Sort) -> bool, problem: &str, hint: &str| {
            let sorts = self.symbols.sorts_of(term);
            // A test over a mixed list is merely false for the misfits; an effect has to suit them all.
            let tolerated = usage == Use::Tested && sorts.iter().any(|&sort| fits(sort));
            match sorts.into_iter().find(|&sort| !fits(sort) && !tolerated) {
                Some(sort) => Err(Diagnostic::error(format!("`{word}` is a {}, {problem}", sort.word()))
                    .at(&clause.span.narrow(word))
                    .hint(hint)),
                None => Ok(()),
            }
        };
        let movable = |word: &str, term: Term| {
            require(word, term, Sort::is_movable, "which cannot be moved or held", "only characters and things can")
        };
        match relation.as_str() {
            "in" => {
                movable(clause.subject, a)?;
                require(object, b, |sort| sort == Sort::Room, "not a room", "use `near` to be beside it, or `has`")?;
                Ok(Fact::In { what: a, room: b })
            }
            "has" => {
                require(clause.subject, a, Sort::is_movable, "which cannot hold anything", "for a room, use `in`")?;
                movable(object, b)?;
                Ok(Fact::Has { holder: a, what: b })
            }
            _ => {
                for (word, term) in [(clause.subject, a), (object, b)] {
                    require(word, term, |sort| sort != Sort::Room, "and nothing is `near` a room", "use `in`")?;
                }
                if usage != Use::Tested {
                    movable(clause.subject, a)?;
                }
                Ok(Fact::Near { what: a, other: b })
            }
        }
    }

    fn term(&self, word: &str, clause: &Clause) -> Result<Term, Diagnostic> {
        self.symbols.term(word, clause.span, &self.report)
    }

    fn phrase(&mut self, clause: &Clause, is_number: bool, usage: Use) -> Result<Phrase, Diagnostic> {
        let names = [&clause.subject].into_iter().chain(&clause.objects);
        let terms = names.map(|word| self.term(word, clause)).collect::<Result<_, _>>()?;
        let span = clause.span.narrow(clause.relation);
        let relation = self.relations.mention(clause.relation, clause.objects.len(), is_number, usage, span)?;
        let phrase = Phrase { relation, terms };
        self.usage.record(&phrase, usage, clause.span, &self.symbols);
        Ok(phrase)
    }

    fn amount(&mut self, text: &str, span: &Span) -> Result<Amount, Diagnostic> {
        if let Ok(constant) = text.replace('−', "-").parse() {
            return Ok(Amount::Constant(constant));
        }
        match Clause::parse(text, span, &self.symbols) {
            Ok(clause) if !clause.negated && clause.operation.is_none() => {
                self.phrase(&clause, true, Use::Tested).map(Amount::Number)
            }
            _ => Err(Diagnostic::error(format!("expected a number after the operator, found `{text}`"))
                .at(&span.narrow(text))
                .hint("write a whole number, or another's number such as `what price`")),
        }
    }
}
