//! Reads YAML into a tree whose nodes know their place. It knows nothing of levels.

pub(crate) mod edit;
mod fields;
mod parse;
mod splice;
mod typed;
pub(crate) mod write;

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Span, Spanned};

pub(crate) use fields::Fields;
pub(crate) use parse::parse;

/// A node with its aliases and merges resolved. It is cheap to clone.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub value: Value,
    pub span: Span,
}

/// Scalars stay text, so that `no` and `101` can be names and `"3"` can be a number.
#[derive(Clone, Debug)]
pub(crate) enum Value {
    Scalar { text: Arc<str>, is_null: bool },
    List(Arc<[Node]>),
    Map(Arc<[(Node, Node)]>),
}

impl Node {
    pub fn is_null(&self) -> bool {
        matches!(self.value, Value::Scalar { is_null: true, .. })
    }

    /// Returns whether the node is a list with nothing in it but such lists.
    pub fn is_empty(&self) -> bool {
        matches!(&self.value, Value::List(items) if items.iter().all(Node::is_empty))
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match &self.value {
            Value::Scalar { is_null: true, .. } => "nothing".to_owned(),
            Value::Scalar { text, .. } => format!("`{text}`"),
            Value::List(_) => "a list".to_owned(),
            Value::Map(_) => "`key: value` pairs".to_owned(),
        };
        Diagnostic::error(format!("expected {what}, found {found}")).at(&self.span)
    }

    pub fn text(&self) -> Result<&str, Diagnostic> {
        match &self.value {
            Value::Scalar { text, .. } => Ok(text.trim()),
            _ => Err(self.expected("text").hint("put text that has `{`, `[` or `:` in it between double quotes")),
        }
    }

    pub fn spanned_text(&self) -> Result<Spanned<String>, Diagnostic> {
        Ok(Spanned { value: self.text()?.to_owned(), span: self.span.clone() })
    }

    pub fn number(&self) -> Result<f64, Diagnostic> {
        let parsed = self.text().ok().and_then(|text| text.replace('−', "-").parse::<f64>().ok());
        parsed
            .filter(|number| number.is_finite())
            .ok_or_else(|| self.expected("a number").hint("write digits, with a point for decimals: `2.5`"))
    }

    pub fn within(&self, range: std::ops::RangeInclusive<f32>) -> Result<f32, Diagnostic> {
        let number = Some(self.number()? as f32).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(&format!("a number from {} to {}", range.start(), range.end())))
    }

    pub fn whole(&self, range: std::ops::RangeInclusive<i32>) -> Result<i32, Diagnostic> {
        let number = Some(self.integer()?).filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(&format!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// Reads a whole number that fits 32 bits.
    pub fn integer(&self) -> Result<i32, Diagnostic> {
        match self.number() {
            Ok(number) if number.abs() > f64::from(i32::MAX) => {
                Err(self.expected("a smaller number").hint(format!("stay within ±{}", i32::MAX)))
            }
            Ok(number) if number.fract() == 0.0 => Ok(number as i32),
            _ => Err(self.expected("a whole number").hint("write digits only, such as `2`")),
        }
    }

    /// Reads three numbers, each at most `limit` from 0. `hint` says what they stand for.
    pub fn point(&self, limit: f32, hint: &'static str) -> Result<glam::Vec3, Diagnostic> {
        let along = |node: &Node| node.within(-limit..=limit);
        match self.items() {
            [x, y, z] => Ok(glam::Vec3::new(along(x)?, along(y)?, along(z)?)),
            _ => Err(self.expected("three numbers").hint(hint)),
        }
    }

    /// Checks the value of a file's `format`.
    pub fn require_format(&self, format: i32) -> Result<(), Diagnostic> {
        let other = || {
            self.expected(&format!("format {format}")).hint(format!("write `format: {format}`, or update levelboard"))
        };
        (self.integer().ok() == Some(format)).then_some(()).ok_or_else(other)
    }

    pub fn flag(&self) -> Result<bool, Diagnostic> {
        match self.text().map(str::to_ascii_lowercase).as_deref() {
            Ok("true" | "yes" | "on" | "y" | "1") => Ok(true),
            Ok("false" | "no" | "off" | "n" | "0") => Ok(false),
            _ => Err(self.expected("`true` or `false`")),
        }
    }

    /// Returns the items of a list. One item may stand alone, and nothing is an empty list.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ if self.is_null() => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// Returns the pairs of a mapping, in the order written.
    pub fn entries(&self) -> Result<&[(Node, Node)], Diagnostic> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::List(items) if items.is_empty() => Ok(&[]),
            _ if self.is_null() => Ok(&[]),
            Value::List(_) => {
                Err(self.expected("`key: value` pairs").hint("write `name: …` lines without a leading `-`"))
            }
            Value::Scalar { .. } => {
                Err(self.expected("`key: value` pairs").hint("a key needs `:` and a space after it"))
            }
        }
    }
}

/// Gives a key of our own formats its one spelling, so that `Held_By` is `held-by`.
pub(crate) fn keyword(text: &str) -> String {
    crate::base::name::fold(text).split(['_', ' ']).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-")
}
