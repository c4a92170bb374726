//! Tells from the title of a column which question it holds.

use super::cells;
use crate::base::table::key;
use crate::study::collect::{Item, Kind};

/// Qualtrics adds these words to the text of a question that has an "Other" box.
const SELECTED_CHOICE: &str = "selectedchoice";

/// The question, or the option of one, that a column holds.
#[derive(Clone, PartialEq)]
pub(super) struct Subject<'a> {
    pub item: &'a Item,
    /// Where each option has a column of its own, this column has the ticks of this one.
    pub option: Option<String>,
}

impl Subject<'_> {
    /// Returns whether two columns would give the same answer twice.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.item.id == other.item.id
            && (self.option == other.option || self.option.is_none() || other.option.is_none())
    }
}

/// Returns all that a column may stand for. A `caption` is the question's text, as a second header gives it. It counts
/// for more than the title: services number their questions in the order in which they were made, and count others in
/// too.
pub(super) fn subjects<'a>(title: &str, caption: &str, items: &[&'a Item]) -> Vec<Subject<'a>> {
    let by_id =
        |id: &str| whole(items, |item| [key(&item.id), key(&format!("background_{}", item.id))].contains(&key(id)));
    let (named, captioned) = (by_id(title), by_words(caption, items));
    let agreed = Vec::from_iter(named.iter().filter(|subject| captioned.contains(subject)).cloned());
    // A service repeats the title of a column that has no text.
    let is_uncaptioned = caption.is_empty() || key(caption) == key(title);
    let numbered = if is_uncaptioned { by_number(title, items) } else { Vec::new() };
    first_found([agreed, captioned, named, by_id(caption), by_words(title, items), numbered])
}

fn first_found<'a>(tries: impl IntoIterator<Item = Vec<Subject<'a>>>) -> Vec<Subject<'a>> {
    tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
}

fn whole<'a>(items: &[&'a Item], fits: impl Fn(&Item) -> bool) -> Vec<Subject<'a>> {
    items.iter().filter(|item| fits(item)).map(|&item| Subject { item, option: None }).collect()
}

/// Matches a title by the question's text: alone, before one of its options, or after the heading of a matrix.
pub(super) fn by_words<'a>(title: &str, items: &[&'a Item]) -> Vec<Subject<'a>> {
    /// Bounds the work on a title that is very long.
    const MAX_JOINTS: usize = 20;
    let joints = || {
        let places = title.match_indices(['-', '–', '[']).take(MAX_JOINTS);
        places.map(|(at, joint)| (&title[..at], title[at + joint.len()..].trim().trim_end_matches(']')))
    };
    let with_option = |(text, rest): (&str, &str)| {
        let narrowed = |Subject { item, .. }| {
            let option = match item.kind {
                _ if wording(rest) == SELECTED_CHOICE => None,
                Kind::Scale => Some(cells::point(rest)?.to_string()),
                _ => Some(cells::option(rest, item.kind.options())?.clone()),
            };
            Some(Subject { item, option })
        };
        Vec::from_iter(by_text(text, items).into_iter().filter_map(narrowed))
    };
    let options = joints().map(with_option);
    // The hyphen within a word follows no heading.
    let is_row = |(heading, row): &(&str, &str)| heading.ends_with(' ') || !row.starts_with(char::is_lowercase);
    let rows = joints().filter(is_row).flat_map(|(_, row)| {
        let options_of_row = row.rsplit_once(" - ").map(with_option).unwrap_or_default();
        [by_text(row, items), options_of_row]
    });
    first_found([by_text(title, items)].into_iter().chain(options).chain(rows))
}

/// Matches a question's text, with or without a number before it. Questions may have been deleted or moved since the
/// table was made, so the number only tells apart those that have the same text.
fn by_text<'a>(title: &str, items: &[&'a Item]) -> Vec<Subject<'a>> {
    let worded = |items: &[&'a Item], text: &str| {
        let words = wording(text);
        whole(items, |item| !words.is_empty() && wording(&item.text) == words)
    };
    let numbered = leading_number(title)
        .into_iter()
        .flat_map(|(index, text)| [worded(items.get(index..=index).unwrap_or_default(), text), worded(items, text)]);
    first_found([worded(items, title)].into_iter().chain(numbered))
}

/// Matches a title such as `3`, `Q3`, `Question 3` or `Heading [Q3]`.
fn by_number<'a>(title: &str, items: &[&'a Item]) -> Vec<Subject<'a>> {
    let in_grid = title.strip_suffix(']').and_then(|rest| rest.split_once('[')).or_else(|| title.split_once(" - "));
    let tag = in_grid.map(|(_, tag)| tag).filter(|tag| tag.contains(char::is_alphabetic)).unwrap_or(title);
    let index = leading_number(tag).filter(|(_, rest)| wording(rest).is_empty()).map(|(index, _)| index);
    whole(index.and_then(|index| items.get(index..=index)).unwrap_or_default(), |_| true)
}

/// Returns the index of the question, and what follows its number.
fn leading_number(title: &str) -> Option<(usize, &str)> {
    let (prefix, rest) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let index = digits.parse::<usize>().ok()?.checked_sub(1)?;
    ["", "q", "question", "item", "no"].contains(&wording(prefix).as_str()).then_some((index, rest))
}

/// Normalises a text without its punctuation, which services and typists change.
pub(super) fn wording(text: &str) -> String {
    key(text).chars().filter(|c| c.is_alphanumeric()).collect()
}
