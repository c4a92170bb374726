//! Splits the text of one fact into its parts: `subject relation objects…`, and perhaps an operator and an amount.

use super::symbols::SymbolTable;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::{fold, is_name};

/// The longer operators come first, so that `<=` is not read as `<`.
const OPERATORS: &[&str] = &["+=", "-=", "!=", "<=", ">=", "==", "≤", "≥", "≠", "=", "<", ">"];

/// A clause is a fact split into its parts, with `not` and `is` taken out.
pub(super) struct Clause<'a> {
    pub negated: bool,
    pub has_is: bool,
    pub subject: &'a str,
    pub relation: &'a str,
    pub objects: Vec<&'a str>,
    /// This is an operator and the text after it.
    pub operation: Option<(&'static str, &'a str)>,
    pub span: &'a Span,
}

impl<'a> Clause<'a> {
    pub fn parse(text: &'a str, span: &'a Span, symbols: &SymbolTable) -> Result<Self, Diagnostic> {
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
            symbols.known_term("not").is_some() && all.get(1).is_some_and(|w| symbols.known_term(w).is_none());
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
        let clause = Clause { negated, has_is, subject, relation, objects: rest.to_vec(), operation, span };
        match fold(relation).as_str() {
            "not" if !has_is && !rest.is_empty() => {
                let hint = format!("write `not {subject} {0}` or `{subject} is not {0}`", rest.join(" "));
                Err(clause.error("`not` stands first or after `is`", hint))
            }
            "does" | "do" if rest.first().is_some_and(|word| word.eq_ignore_ascii_case("not")) => {
                Err(clause.error("`not` stands first or after `is`", format!("write as in `not {subject} has key`")))
            }
            "not" | "is" if symbols.known_term(relation).is_none() => Err(malformed()),
            _ if !is_name(relation) => Err(malformed()),
            _ => Ok(clause),
        }
    }

    pub fn error(&self, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.span).hint(hint)
    }
}
