//! Counts the answers in a column that is not tested.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;

use super::groups::{Category, Grouping, categories, categories_of};
use super::{as_map, lists};
use crate::base::table::{DecimalMark, Table, is_missing};
use crate::study::statistics::{Description, Sample};

/// A column with more different answers is free text, of which a list would say little and might name people.
const MAX_LISTED: usize = 12;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Tally {
    pub answered: usize,
    pub no_answer: Count,
    /// This is true if an answer may have several options. Each is then counted by itself.
    pub several: bool,
    /// There are this many different answers.
    pub different: usize,
    /// All the answers are listed, unless there are very many. Then only the commonest of those given more than once
    /// are.
    #[serde(serialize_with = "as_map")]
    pub answers: Vec<(String, Count)>,
    /// The answers are described as numbers if every one is a number, such as an age.
    pub numbers: Option<Description>,
    /// This many participants gave an answer that is not among `answers`.
    #[serde(skip)]
    unlisted: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Count {
    pub n: usize,
    #[serde(serialize_with = "as_map")]
    pub groups: Vec<(String, usize)>,
}

impl Tally {
    pub fn new(table: &Table, column: usize, grouping: &Grouping, decimal: Option<DecimalMark>) -> Self {
        let cells = table.rows.iter().map(|row| row.cells[column].as_str());
        let cells = Vec::from_iter(cells.map(|cell| if is_missing(cell) { "" } else { cell }));
        let lists = lists::options(&cells);
        let mut answers = match &lists {
            Some(lists) => {
                categories_of((0..).zip(lists).flat_map(|(row, list)| list.iter().map(move |&it| (row, it))))
            }
            None => categories(table, column),
        };
        let rows_of = |answers: &[Category]| BTreeSet::from_iter(answers.iter().flat_map(|it| it.rows.iter().copied()));
        let (answered, different, several) = (rows_of(&answers), answers.len(), lists.is_some());
        let numbers = table.numbers(column, decimal).into_iter().collect::<Result<Vec<_>, _>>();
        let numbers = numbers.ok().and_then(|numbers| Sample::new(numbers.into_iter().flatten().collect()));
        let mut unlisted = Vec::new();
        if different > MAX_LISTED {
            answers.sort_by_key(|answer| Reverse(answer.rows.len()));
            let common = answers.partition_point(|answer| answer.rows.len() > 1 && numbers.is_none());
            unlisted = answers.split_off(if several { common } else { common.min(MAX_LISTED) });
        }
        let count = |rows: Vec<usize>| {
            let mut groups = Vec::from_iter(grouping.groups.iter().map(|(name, _)| (name.clone(), 0)));
            rows.iter().for_each(|&row| groups[grouping.of_row[row]].1 += 1);
            Count { n: rows.len(), groups }
        };
        Self {
            answered: answered.len(),
            no_answer: count((0..cells.len()).filter(|row| !answered.contains(row)).collect()),
            several,
            different,
            answers: answers.into_iter().map(|Category { name, rows }| (name, count(rows))).collect(),
            numbers: numbers.map(|numbers| numbers.describe()),
            unlisted: rows_of(&unlisted).len(),
        }
    }

    /// Returns what the list of answers does not show.
    pub fn remainder(&self) -> Option<String> {
        let unlisted = self.unlisted;
        match &self.numbers {
            _ if unlisted == 0 => None,
            Some(Description { n, min, max, median, .. }) => {
                Some(format!("{n} answers from {min} to {max}, with a median of {median}"))
            }
            None if self.answers.is_empty() => Some(format!("{unlisted} different answers, which are not listed")),
            None => Some(format!("{unlisted} with another answer")),
        }
    }

    /// Returns words such as "2 gave no answer".
    pub fn unanswered(&self) -> Option<String> {
        (self.no_answer.n > 0).then(|| format!("{} gave no answer", self.no_answer.n))
    }
}
