//! Finds the column of groups, and sorts the rows into them however each is spelled.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;

use super::columns::{holds_numbers, is_background, is_bookkeeping};
use crate::base::diagnostic::{Diagnostic, closest};
use crate::base::name::fold;
use crate::base::table::{Table, is_missing, key};
use crate::film::camera::CameraMode;
use crate::level::wording::listed_up_to;

const USUAL_NAMES: [&str; 5] = ["cameramode", "cameratype", "group", "condition", "treatment"];
/// A column with more groups is most likely the wrong one, and its pairs would fill hundreds of lines.
const MAX_GROUPS: usize = 30;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Group {
    pub n: usize,
}

pub(super) struct Grouping {
    /// The groups are in alphabetical order.
    pub groups: Vec<(String, Group)>,
    /// Each row has an index into `groups`.
    pub of_row: Vec<usize>,
}

/// The cells that mean the same.
pub(super) struct Category {
    /// The name is the commonest spelling among the cells.
    pub name: String,
    /// The cells are in the rows with these indices.
    pub rows: Vec<usize>,
}

/// Normalises a cell as `key` does, except that `1.0` is `1`, `-1` is not `1`, and `1-2` is not `12`.
pub(super) fn spelling_key(cell: &str) -> String {
    match cell.parse::<f64>() {
        Ok(number) => number.to_string(),
        Err(_) if cell.contains(char::is_alphabetic) && !cell.ends_with('-') => key(cell),
        Err(_) => cell.replace('–', "-").replace(' ', "").to_lowercase(),
    }
}

/// Returns the different values of a column, without the missing ones: numbers in rising order, and then words.
pub(super) fn categories(table: &Table, column: usize) -> Vec<Category> {
    categories_of(table.rows.iter().map(|row| row.cells[column].as_str()).enumerate())
}

/// Does what `categories` does, for values that each come with the index of their row, in rising order.
pub(super) fn categories_of<'v>(values: impl Iterator<Item = (usize, &'v str)>) -> Vec<Category> {
    let mut rows_by_key = BTreeMap::<String, Vec<(usize, &str)>>::new();
    for (row, value) in values.filter(|(_, value)| !is_missing(value)) {
        rows_by_key.entry(spelling_key(value)).or_default().push((row, value));
    }
    let category = |values: Vec<(usize, &str)>| {
        let mut uses = BTreeMap::<&str, usize>::new();
        values.iter().for_each(|&(_, value)| *uses.entry(value).or_default() += 1);
        let commonest = uses.into_iter().max_by_key(|&(_, uses)| uses).map_or("", |(spelling, _)| spelling);
        let mut rows = Vec::from_iter(values.iter().map(|&(row, _)| row));
        rows.dedup();
        Category { name: Vec::from_iter(commonest.split_whitespace()).join(" "), rows }
    };
    let mut categories = Vec::from_iter(rows_by_key.into_values().map(category));
    categories.sort_by(|a, b| order(&a.name, &b.name));
    categories
}

fn order(a: &str, b: &str) -> Ordering {
    let number = |name: &str| name.parse().unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| fold(a).cmp(&fold(b)))
}

pub(super) fn column(table: &Table, wanted: Option<&str>, notes: &mut Vec<String>) -> Result<usize, Diagnostic> {
    if wanted.is_some() || table.column("camera").is_some() {
        return table.require(wanted.unwrap_or("camera"));
    }
    let of_service = table.service_columns();
    let could_be = |&column: &usize| {
        let (title, groups) = (&table.header[column], categories(table, column).len());
        !(is_bookkeeping(title) || of_service.contains(&column) || is_background(title) || holds_numbers(table, column))
            && (2..=MAX_GROUPS.min(table.rows.len() / 2)).contains(&groups)
    };
    let mut candidates = Vec::from_iter(USUAL_NAMES.iter().filter_map(|name| table.column(name)));
    if candidates.is_empty() {
        candidates.extend((0..table.header.len()).filter(could_be));
    }
    if let [only] = candidates[..] {
        notes.push(format!("No column is named camera, so the groups are those of {}.", table.header[only]));
        return Ok(only);
    }
    let titles = match candidates[..] {
        [] => table.header.clone(),
        _ => candidates.iter().map(|&column| table.header[column].clone()).collect(),
    };
    let error = Diagnostic::bad_option(format!("cannot tell which column of {} holds the groups", table.name));
    Err(error.hint(format!("name it with --group, from: {}", titles.join(", "))))
}

impl Grouping {
    /// Every row must have a group.
    pub fn new(table: &Table, column: usize, notes: &mut Vec<String>) -> Result<Self, Diagnostic> {
        let mut categories = categories(table, column);
        if categories.len() > MAX_GROUPS {
            let (title, count) = (&table.header[column], categories.len());
            let error = Diagnostic::bad_option(format!("the column `{title}` of {} makes {count} groups", table.name));
            return Err(error.hint(format!("at most {MAX_GROUPS} can be compared; name another column with --group")));
        }
        categories.iter_mut().for_each(name_as_camera);
        categories.sort_by(|a, b| order(&a.name, &b.name));
        let (mut groups, mut of_row) = (Vec::<(String, Group)>::new(), vec![0; table.rows.len()]);
        for category in &categories {
            // `Third Person Camera` has become `third-person`, which may be there already.
            match groups.last_mut().filter(|(name, _)| *name == category.name) {
                Some((_, group)) => group.n += category.rows.len(),
                None => groups.push((category.name.clone(), Group { n: category.rows.len() })),
            }
            category.rows.iter().for_each(|&row| of_row[row] = groups.len() - 1);
        }
        notes.extend(categories.iter().filter_map(|category| likely_slip(table, category, &categories)));
        Ok(Self { groups, of_row })
    }
}

fn name_as_camera(category: &mut Category) {
    let spelled = key(&category.name);
    let spelled = spelled.strip_suffix("camera").unwrap_or(&spelled);
    if let Some(mode) = CameraMode::ALL.iter().find(|mode| key(mode.name()) == spelled) {
        category.name = mode.name().to_owned();
    }
}

/// Returns a note on a rare group whose name is close to that of a common one.
fn likely_slip(table: &Table, rare: &Category, all: &[Category]) -> Option<String> {
    const FEW: usize = 3;
    let common = all.iter().filter(|other| other.rows.len() >= 4 * rare.rows.len() && other.name != rare.name);
    let meant = closest(&rare.name, common.map(|other| other.name.as_str()))?;
    let digits = |name: &str| String::from_iter(name.matches(char::is_numeric));
    (rare.rows.len() <= FEW && digits(meant) == digits(&rare.name)).then(|| {
        let noun = if rare.rows.len() == 1 { "line" } else { "lines" };
        let lines = listed_up_to(FEW, rare.rows.iter().map(|&row| table.rows[row].line.to_string()));
        format!("`{}`, on {noun} {lines}, counts as a group of its own. Did you mean `{meant}`?", rare.name)
    })
}
