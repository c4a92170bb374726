//! Parses text into words and bracketed lists, each with its place.

use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::name::{is_name, printed};
use crate::base::text_file;

const MAX_DEPTH: usize = 100;
/// Word processors turn a hyphen into one of these.
const DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];

pub(super) struct Expr {
    pub form: Form,
    pub span: Span,
}

pub(super) enum Form {
    /// A word is kept in lower case.
    Word(Box<str>),
    List(Box<[Expr]>),
}

impl Expr {
    pub fn word(&self) -> Option<&str> {
        if let Form::Word(word) = &self.form { Some(word) } else { None }
    }

    pub fn items(&self) -> Option<&[Expr]> {
        if let Form::List(items) = &self.form { Some(items) } else { None }
    }

    /// Returns the word that a list starts with.
    pub fn head(&self) -> Option<&str> {
        self.items()?.first()?.word()
    }

    /// Returns what follows the first item of a list.
    pub fn arguments(&self) -> &[Expr] {
        self.items().and_then(|items| items.get(1..)).unwrap_or_default()
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match (&self.form, self.head()) {
            (Form::Word(word), _) => format!("`{word}`"),
            (_, Some(head)) => format!("`({head} …)`"),
            _ => "a list".to_owned(),
        };
        Diagnostic::error(format!("expected {what}, found {found}")).at(&self.span)
    }

    /// Returns the arguments, if there are exactly `COUNT`. `shape` shows how the list is written.
    pub fn exactly<const COUNT: usize>(&self, shape: &str) -> Result<&[Expr; COUNT], Diagnostic> {
        self.arguments().try_into().map_err(|_| {
            let (head, found) = (self.head().unwrap_or_default(), self.arguments().len());
            let error = Diagnostic::error(format!("`{head}` has {found} parts here, and takes {COUNT}")).at(&self.span);
            error.hint(format!("write `{shape}`, and check the brackets"))
        })
    }
}

pub(super) fn parse((name, bytes): &super::File, report: &mut Report) -> Option<Vec<Expr>> {
    let source = text_file::decode(name, bytes, report);
    let (text, span) = (source.text.as_str(), |from: usize, to: usize| Span::new(&source, from..to));
    // For each open list, the stack holds where it starts in the text and where its items start.
    let (mut items, mut open, mut at) = (Vec::new(), Vec::<(usize, usize)>::new(), 0);
    while let Some(letter) = text[at..].chars().next() {
        let mut end = at + letter.len_utf8();
        match letter {
            ';' => end = text[at..].find('\n').map_or(text.len(), |length| at + length),
            '(' if open.len() == MAX_DEPTH => {
                return report.take(Err(
                    Diagnostic::error(format!("brackets are nested over {MAX_DEPTH} deep")).at(&span(at, end))
                ));
            }
            '(' => open.push((at, items.len())),
            ')' => {
                let error = || {
                    Diagnostic::error("this `)` closes nothing")
                        .at(&span(at, end))
                        .hint("one before it may close too early")
                };
                let (start, first) = report.take(open.pop().ok_or_else(error))?;
                let list = Form::List(items.drain(first..).collect());
                items.push(Expr { form: list, span: span(start, end) });
            }
            _ if letter.is_whitespace() => {}
            _ => {
                // `-type` is a dash and a type, while `-1` is a number.
                if letter != '-' || !text[end..].starts_with(char::is_alphabetic) {
                    let is_end = |c: char| matches!(c, '(' | ')' | ';' | '?') || c.is_whitespace();
                    end = text[end..].find(is_end).map_or(text.len(), |length| end + length);
                }
                let word = &text[at..end];
                // Loose files may name what they never declare, so a stray sign would silently make another name.
                let is_stray =
                    |c: char| !c.is_ascii_graphic() && !DASHES.contains(&c) && !is_name(c.encode_utf8(&mut [0; 4]));
                if let Some(stray) = word.chars().find(|&c| is_stray(c)) {
                    let error =
                        Diagnostic::error(format!("the character U+{:04X} cannot be part of PDDL", u32::from(stray)));
                    return report
                        .take(Err(error.at(&span(at, end)).hint("take it out, or put a `;` before a comment")));
                }
                let word = if word.is_ascii() { word.to_ascii_lowercase() } else { printed(word).replace(DASHES, "-") };
                items.push(Expr { form: Form::Word(word.into()), span: span(at, end) });
            }
        }
        at = end;
    }
    let Some(&(last_open, _)) = open.last() else { return Some(items) };
    let culprit = items
        .iter()
        .find_map(unclosed_section)
        .map_or_else(|| span(last_open, last_open + 1), |expr| expr.span.clone());
    report.take(Err(Diagnostic::error("a `)` is missing").at(&culprit).hint("look for it in what starts here")))
}

/// A missing bracket makes one section hold the next. This finds the list that does.
fn unclosed_section(expr: &Expr) -> Option<&Expr> {
    let is_section = |item: &Expr| item.head().is_some_and(|head| head.starts_with(':'));
    let holds_one = expr.head() != Some("define") && expr.arguments().iter().any(is_section);
    if holds_one { Some(expr) } else { expr.arguments().iter().find_map(unclosed_section) }
}
