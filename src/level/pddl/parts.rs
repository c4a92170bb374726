//! Finds the parts of an action in its text, and takes them out.

use super::declarations::TOTAL_COST;
use super::syntax::{self, Expr};
use crate::base::diagnostic::{Report, Span};

/// Returns the conjuncts under `key` of the action whose name is at `name`, in the order in which they are read. Costs
/// are left out.
pub(crate) fn parts_of_action(name: &Span, key: &str) -> Vec<Span> {
    let source = name.source();
    let all = syntax::parse(&(source.name.clone(), source.text.clone().into()), &mut Report::default());
    let sections =
        all.iter().flatten().flat_map(Expr::arguments).filter_map(|section| section.arguments().split_first());
    let fields = sections.filter(|(own, _)| own.span.range() == name.range()).flat_map(|(_, fields)| fields.chunks(2));
    let mut parts = Vec::new();
    fields.filter(|field| field[0].word() == Some(key)).flat_map(|field| &field[1..]).for_each(|value| {
        conjuncts(value, &mut |part| parts.push(Span::new(source, part.span.range())));
    });
    parts
}

fn conjuncts(expr: &Expr, visit: &mut impl FnMut(&Expr)) {
    let is_cost = || expr.arguments().first().is_some_and(|what| what.head().or(what.word()) == Some(TOTAL_COST));
    match expr.head() {
        Some("and") => expr.arguments().iter().for_each(|part| conjuncts(part, visit)),
        Some("increase") if is_cost() => {}
        Some(_) => visit(expr),
        None => {}
    }
}

/// Returns `text` without some of the parts of its actions. A part that stands alone after its key leaves an empty
/// `and`.
pub(crate) fn without<'s>(text: &str, parts: impl Iterator<Item = &'s Span>) -> String {
    let (mut ranges, mut text) = (Vec::from_iter(parts.map(Span::range)), text.to_owned());
    ranges.sort_by_key(|range| std::cmp::Reverse(range.start));
    ranges.dedup();
    for range in ranges {
        let before = &text[..range.start];
        let code = before.rsplit('\n').filter_map(|line| line.split(';').next());
        let last_word = code.flat_map(|line| line.split_whitespace().rev()).next().unwrap_or_default().to_lowercase();
        match [":effect", ":precondition"].iter().any(|key| last_word.ends_with(key)) {
            true => text.replace_range(range, "(and)"),
            false => text.replace_range(before.trim_end_matches([' ', '\t']).len()..range.end, ""),
        }
    }
    text
}
