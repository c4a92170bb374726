//! Counts the answers in a column that is not tested.

use std::cmp::Reverse;

use serde::Serialize;

use super::as_map;
use super::groups::{Category, Grouping, categories};
use crate::statistics::{Description, Sample};
use crate::table::{DecimalMark, Table};

/// More than these are free text, of which a list would say little and might name people.
const MAX_LISTED: usize = 12;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Tally {
    pub answered: usize,
    /// How many different answers there are.
    pub different: usize,
    /// All of them, or of very many, the commonest of those that were given more than once.
    #[serde(serialize_with = "as_map")]
    pub answers: Vec<(String, Count)>,
    /// If every answer is a number, such as an age.
    pub numbers: Option<Description>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Count {
    pub n: usize,
    #[serde(serialize_with = "as_map")]
    pub groups: Vec<(String, usize)>,
}

impl Tally {
    pub fn new(table: &Table, column: usize, grouping: &Grouping, decimal: Option<DecimalMark>) -> Self {
        let mut answers = categories(table, column);
        let (answered, different) = (answers.iter().map(|answer| answer.rows.len()).sum(), answers.len());
        let numbers = table.numbers(column, decimal).into_iter().collect::<Result<Vec<_>, _>>();
        let numbers = numbers.ok().and_then(|numbers| Sample::new(numbers.into_iter().flatten().collect()));
        if different > MAX_LISTED {
            answers.retain(|answer| answer.rows.len() > 1 && numbers.is_none());
            answers.sort_by_key(|answer| Reverse(answer.rows.len()));
            answers.truncate(MAX_LISTED);
        }
        let count = |Category { name, rows }| {
            let mut groups = Vec::from_iter(grouping.groups.iter().map(|(name, _)| (name.clone(), 0)));
            rows.iter().for_each(|&row| groups[grouping.of_row[row]].1 += 1);
            (name, Count { n: rows.len(), groups })
        };
        let numbers = numbers.map(|numbers| numbers.describe());
        Self { answered, different, answers: answers.into_iter().map(count).collect(), numbers }
    }

    /// What the list of answers does not show.
    pub fn remainder(&self) -> Option<String> {
        let unlisted = self.answered - self.answers.iter().map(|(_, count)| count.n).sum::<usize>();
        match &self.numbers {
            _ if self.answered == 0 => Some("no answers".to_owned()),
            _ if unlisted == 0 => None,
            Some(Description { n, min, max, median, .. }) => {
                Some(format!("{n} answers from {min} to {max}, with a median of {median}"))
            }
            None if self.answers.is_empty() => Some(format!("{unlisted} different answers, which are not listed")),
            None => Some(format!("{unlisted} with another answer")),
        }
    }
}
