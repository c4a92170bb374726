//! Recognises the answers to "choose all that apply", which list several options in one cell.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::spelling_key;
use crate::base::table::is_number;

/// Returns the options in each of `cells`, or `None` if these are single answers or prose.
pub(super) fn options<'c>(cells: &[&'c str]) -> Option<Vec<Vec<&'c str>>> {
    [';', '|', ','].into_iter().find_map(|separator| {
        let firsts =
            BTreeSet::from_iter(cells.iter().filter_map(|cell| cell.split(separator).next()).map(spelling_key));
        let lists = Vec::from_iter(cells.iter().map(|cell| split(cell, separator, &firsts)));
        are_lists(&lists, separator).then_some(lists)
    })
}

/// An option may hold the separator, as `Cards, dice` does. It then goes on in lower case, with words that start no cell.
fn split<'c>(cell: &'c str, separator: char, firsts: &BTreeSet<String>) -> Vec<&'c str> {
    if separator == ',' && is_number(cell) {
        return vec![cell];
    }
    let (mut options, mut start) = (Vec::new(), 0);
    for (at, _) in cell.match_indices(separator) {
        let next = cell[at + 1..].split(separator).next().unwrap_or_default().trim();
        let goes_on = cell.starts_with(char::is_uppercase)
            && next.starts_with(char::is_lowercase)
            && !firsts.contains(&spelling_key(next));
        if !goes_on {
            options.push(&cell[start..at]);
            start = at + 1;
        }
    }
    options.into_iter().chain([&cell[start..]]).map(str::trim).filter(|option| !option.is_empty()).collect()
}

/// Options come back in other combinations, which the clauses of sentences do not.
fn are_lists(lists: &[Vec<&str>], separator: char) -> bool {
    let combinations = lists.iter().map(|list| BTreeSet::from_iter(list.iter().map(|option| spelling_key(option))));
    let combinations = BTreeSet::from_iter(combinations);
    let mut uses = BTreeMap::<&String, usize>::new();
    combinations.iter().flatten().for_each(|option| *uses.entry(option).or_default() += 1);
    let recurs = |option: &String| uses[option] > 1;
    let several = Vec::from_iter(combinations.iter().filter(|options| options.len() > 1));
    if separator == ',' {
        // Commas stand in all kinds of answer, so they need more evidence.
        return 2 * several.iter().filter(|options| options.iter().all(recurs)).count() > several.len();
    }
    let is_capitalised =
        lists.iter().flat_map(|list| list.iter().skip(1)).all(|it| !it.starts_with(char::is_lowercase));
    !several.is_empty() && (is_capitalised || several.iter().copied().flatten().any(recurs))
}

#[cfg(test)]
mod tests {
    use super::options;

    #[test]
    fn lists_are_split_and_other_answers_are_not() {
        let read = |cells: &[&'static str]| options(cells).map(|lists| lists.concat().join("/"));
        assert_eq!(read(&["Chess; Cards, dice", "Go"]).unwrap(), "Chess/Cards, dice/Go");
        assert_eq!(read(&["chess;go;", "go"]).unwrap(), "chess/go/go");
        assert_eq!(read(&["Chess; Cards; also dice", "Go"]).unwrap(), "Chess/Cards; also dice/Go");
        assert_eq!(
            read(&["Chess, Cards, dice", "Cards, dice", "Chess"]).unwrap(),
            "Chess/Cards, dice/Cards, dice/Chess"
        );
        for cells in [
            &["Yes; often", "Yes; rarely", "Yes"][..],
            &["fun; but long", "dull"],
            &["Paris, France", "Paris, Texas", "Lyon, France"],
            &["1,5", "1", "5"],
            &[],
        ] {
            assert_eq!(read(cells), None, "{cells:?}");
        }
    }
}
