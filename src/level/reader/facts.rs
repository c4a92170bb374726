//! One fact, from its words: `subject relation objects…`, as a test or as an effect.

use super::Reader;
use super::goals::wanting;
use super::relations::Use;
use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::{Sort, fold, is_name};
use crate::base::yaml::Node;
use crate::level::rules::{Amount, Assignment, Comparison, Condition, Effect, Fact, Phrase, Term, Test};

/// Longer ones first, so that `<=` is not read as `<`.
const OPERATORS: &[&str] = &["+=", "-=", "!=", "<=", ">=", "==", "≤", "≥", "≠", "=", "<", ">"];

/// A fact split into its parts, with `not` and `is` taken out.
struct Words<'a> {
    negated: bool,
    has_is: bool,
    subject: &'a str,
    relation: &'a str,
    objects: Vec<&'a str>,
    /// An operator and the text after it.
    operation: Option<(&'static str, &'a str)>,
    span: &'a Span,
}

impl Reader {
    pub(super) fn test(&mut self, node: &Node) -> Result<Condition, Diagnostic> {
        let words = self.split(node.text()?, &node.span)?;
        let test = if let Some((operator, right)) = words.operation {
            let comparison = match operator {
                "=" | "==" => Comparison::Equal,
                "!=" | "≠" => Comparison::NotEqual,
                "<" => Comparison::Less,
                "<=" | "≤" => Comparison::AtMost,
                ">" => Comparison::Greater,
                ">=" | "≥" => Comparison::AtLeast,
                _ => {
                    return Err(
                        words.error(format!("`{operator}` is an effect, not a condition"), "use = != < <= > >=")
                    );
                }
            };
            let (number, amount) = (self.phrase(&words, true, Use::Tested)?, self.amount(right, &node.span)?);
            self.warn_if_out_of_range(&number, comparison, &amount, &node.span);
            Test::Compare(number, comparison, amount)
        } else if let Some(identity) = self.identity(&words)? {
            identity
        } else {
            Test::Fact(self.fact(&words, Use::Tested)?)
        };
        let condition = Condition::Test(Spanned { value: test, span: node.span.clone() });
        Ok(if words.negated { Condition::Not(Box::new(condition)) } else { condition })
    }

    pub(super) fn simple_effect(&mut self, node: &Node) -> Result<Effect, Diagnostic> {
        let words = self.split(node.text()?, &node.span)?;
        if let Some((operator, right)) = words.operation {
            let assignment = match operator {
                _ if words.negated => return Err(words.error("a number effect cannot be negated", "remove the `not`")),
                "=" => Assignment::Set,
                "+=" => Assignment::Add,
                "-=" => Assignment::Subtract,
                _ => return Err(words.error(format!("`{operator}` is a condition, not an effect"), "use = += -=")),
            };
            let (number, amount) = (self.phrase(&words, true, Use::Set)?, self.amount(right, &node.span)?);
            if assignment == Assignment::Set {
                self.warn_if_out_of_range(&number, Comparison::Equal, &amount, &node.span);
            }
            Ok(Effect::Assign(number, assignment, amount))
        } else if self.identity(&words)?.is_some() {
            let message = format!("an effect cannot change what something is: `{}` is a name or kind", words.relation);
            Err(words.error(message, "use a word of your own for the relation"))
        } else if words.negated {
            Ok(Effect::Remove(self.fact(&words, Use::Removed)?))
        } else {
            Ok(Effect::Add(self.fact(&words, Use::Set)?))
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

    fn split<'a>(&self, text: &'a str, span: &'a Span) -> Result<Words<'a>, Diagnostic> {
        let operation = text.char_indices().find_map(|(at, _)| {
            OPERATORS.iter().find(|operator| text[at..].starts_with(**operator)).map(|&operator| (at, operator))
        });
        let left = operation.map_or(text, |(at, _)| &text[..at]);
        let all: Vec<&str> = left.split_whitespace().collect();
        let mut rest = &all[..];
        // The last word is always the relation, so that `not` and `is` alone are errors.
        let skip = |rest: &mut &[&str], keyword: &str| {
            let found = rest.len() > 1 && rest[0].eq_ignore_ascii_case(keyword);
            *rest = &rest[usize::from(found)..];
            found
        };
        let not_is_subject =
            self.known_term("not").is_some() && all.get(1).is_some_and(|w| self.known_term(w).is_none());
        let mut negated = !not_is_subject && skip(&mut rest, "not");
        let malformed = || {
            Diagnostic::error(format!("`{text}` is not a fact"))
                .at(span)
                .hint("write `subject relation objects…`, such as `guard is down` or `agent has key`")
        };
        let subject = *rest.split_off_first().ok_or_else(malformed)?;
        let has_is = skip(&mut rest, "is");
        negated ^= has_is && skip(&mut rest, "not");
        let relation = *rest.split_off_first().ok_or_else(malformed)?;
        let operation = operation.map(|(at, operator)| (operator, text[at + operator.len()..].trim()));
        let words = Words { negated, has_is, subject, relation, objects: rest.to_vec(), operation, span };
        match fold(relation).as_str() {
            "not" if !has_is && !rest.is_empty() => {
                let hint = format!("write `not {subject} {0}` or `{subject} is not {0}`", rest.join(" "));
                Err(words.error("`not` stands first or after `is`", hint))
            }
            "does" | "do" if rest.first().is_some_and(|word| word.eq_ignore_ascii_case("not")) => {
                Err(words.error("`not` stands first or after `is`", format!("write as in `not {subject} has key`")))
            }
            "not" | "is" if self.known_term(relation).is_none() => Err(malformed()),
            _ if !is_name(relation) => Err(malformed()),
            _ => Ok(words),
        }
    }

    /// `x is y` or `x is kind`, if that is what the words are.
    fn identity(&self, words: &Words) -> Result<Option<Test>, Diagnostic> {
        if !words.has_is || !words.objects.is_empty() {
            return Ok(None);
        }
        let subject = self.term(words.subject, words.span)?;
        Ok(match (self.known_term(words.relation), self.names.kinds.get(&fold(words.relation))) {
            (Some(other @ Term::Parameter(_)), _) | (Some(other), None) => Some(Test::Same(subject, other)),
            (_, Some(kind)) => Some(Test::OfKind(subject, kind.members.clone())),
            (None, None) => None,
        })
    }

    fn fact(&mut self, words: &Words, usage: Use) -> Result<Fact, Diagnostic> {
        let relation = fold(words.relation);
        if let ("wants", &[goal]) = (relation.as_str(), &words.objects[..])
            && !self.names.goals.is_empty()
            && (self.known_term(goal).is_none() || self.names.goals.contains(&fold(goal)))
        {
            self.goal_named(goal, words.span)?;
            let relation = self.relations.mention(&wanting(goal), 0, false, usage, words.span.narrow(goal))?;
            return Ok(Fact::Holds(Phrase { relation, terms: vec![self.term(words.subject, words.span)?] }));
        }
        if !matches!(relation.as_str(), "in" | "has" | "near") {
            return self.phrase(words, false, usage).map(Fact::Holds);
        }
        let &[object] = &words.objects[..] else {
            let message = format!("`{relation}` takes one object, not {}", words.objects.len());
            return Err(words.error(message, "write one fact for each, with commas between them"));
        };
        let (a, b) = (self.term(words.subject, words.span)?, self.term(object, words.span)?);
        let require = |word: &str, term: Term, fits: fn(Sort) -> bool, problem: &str, hint: &str| {
            let sorts = self.sorts_of(term);
            // A test over a mixed list is merely false for the misfits; an effect has to suit them all.
            let tolerated = usage == Use::Tested && sorts.iter().any(|&sort| fits(sort));
            match sorts.into_iter().find(|&sort| !fits(sort) && !tolerated) {
                Some(sort) => Err(Diagnostic::error(format!("`{word}` is a {}, {problem}", sort.word()))
                    .at(&words.span.narrow(word))
                    .hint(hint)),
                None => Ok(()),
            }
        };
        let movable = |word: &str, term: Term| {
            require(word, term, Sort::is_movable, "which cannot be moved or held", "only characters and things can")
        };
        match relation.as_str() {
            "in" => {
                movable(words.subject, a)?;
                require(object, b, |sort| sort == Sort::Room, "not a room", "use `near` to be beside it, or `has`")?;
                Ok(Fact::In { what: a, room: b })
            }
            "has" => {
                require(words.subject, a, Sort::is_movable, "which cannot hold anything", "for a room, use `in`")?;
                movable(object, b)?;
                Ok(Fact::Has { holder: a, what: b })
            }
            _ => {
                for (word, term) in [(words.subject, a), (object, b)] {
                    require(word, term, |sort| sort != Sort::Room, "and nothing is `near` a room", "use `in`")?;
                }
                if usage != Use::Tested {
                    movable(words.subject, a)?;
                }
                Ok(Fact::Near { what: a, other: b })
            }
        }
    }

    fn phrase(&mut self, words: &Words, is_number: bool, usage: Use) -> Result<Phrase, Diagnostic> {
        let names = [&words.subject].into_iter().chain(&words.objects);
        let terms = names.map(|word| self.term(word, words.span)).collect::<Result<_, _>>()?;
        let span = words.span.narrow(words.relation);
        let relation = self.relations.mention(words.relation, words.objects.len(), is_number, usage, span)?;
        let phrase = Phrase { relation, terms };
        self.note_terms(&phrase, usage, words.span);
        Ok(phrase)
    }

    fn amount(&mut self, text: &str, span: &Span) -> Result<Amount, Diagnostic> {
        if let Ok(constant) = text.replace('−', "-").parse() {
            return Ok(Amount::Constant(constant));
        }
        match self.split(text, span) {
            Ok(words) if !words.negated && words.operation.is_none() => {
                self.phrase(&words, true, Use::Tested).map(Amount::Number)
            }
            _ => Err(Diagnostic::error(format!("expected a number after the operator, found `{text}`"))
                .at(&span.narrow(text))
                .hint("write a whole number, or another's number such as `what price`")),
        }
    }
}

impl Words<'_> {
    fn error(&self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span).hint(hint)
    }
}
