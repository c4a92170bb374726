//! Finds which column of somebody's table holds which question.

use crate::diagnostic::{Diagnostic, Report};
use crate::survey::questionnaire::LEADING_COLUMNS;
use crate::survey::{Item, Study};
use crate::table::{Table, key};

const PARTICIPANT_TITLES: [&str; 6] =
    ["participant", "participant id", "response id", "respondent id", "subject", "id"];

pub(super) struct Columns<'a> {
    pub questions: Vec<(&'a Item, usize)>,
    pub participant: Option<usize>,
    /// `video`, `camera` or both.
    pub cameras: Vec<usize>,
    pub status: Option<usize>,
    pub synthetic: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn find(study: &'a Study, table: &Table, report: &mut Report) -> Self {
        let items = Vec::from_iter(study.questionnaire.items());
        let is_ours = |title: &str| LEADING_COLUMNS.contains(&key(title).as_str()) || key(title) == "video";
        let mut questions: Vec<(&Item, usize)> = Vec::new();
        for (column, title) in table.header.iter().enumerate().filter(|(_, title)| !is_ours(title)) {
            let fault = match questions_titled(title, &items)[..] {
                [] => continue,
                [item] => match questions.iter().find(|(other, _)| other.id == item.id) {
                    Some(&(_, other)) => {
                        format!("`{}` and `{title}` both stand for `{}`", table.header[other], item.id)
                    }
                    None => {
                        questions.push((item, column));
                        continue;
                    }
                },
                [first, second, ..] => format!("`{title}` may stand for `{}` or `{}`", first.id, second.id),
            };
            let error = Diagnostic::error(format!("in the header of {}, {fault}", table.name));
            report.add(error.hint("give each question one column, and name it by its id or number"));
        }
        let is_free = |column: &usize| questions.iter().all(|(_, taken)| taken != column);
        let columns = Self {
            participant: PARTICIPANT_TITLES.iter().filter_map(|title| table.column(title)).find(is_free),
            cameras: ["video", "camera"].iter().filter_map(|title| table.column(title)).collect(),
            status: table.column("status"),
            synthetic: table.column("synthetic"),
            questions,
        };
        if columns.cameras.is_empty() {
            let error = Diagnostic::error(format!("{} has no column `video` or `camera`", table.name));
            report.add(error.hint("add one that says which video each participant saw, such as `a`"));
        }
        columns.report_missing(study, table, report);
        let is_score = |title: &str| {
            study.questionnaire.parts.iter().any(|part| key(title) == key(&format!("{}_correct", part.name)))
        };
        let unused = table.header.iter().enumerate().filter(|&(column, title)| {
            !is_ours(title)
                && !is_score(title)
                && !columns.holds_question(column)
                && columns.participant != Some(column)
        });
        if let unused @ [_, ..] = &Vec::from_iter(unused.map(|(_, title)| format!("`{title}`")))[..] {
            report.add(Diagnostic::warning(format!(
                "columns that match no question are left out: {}",
                unused.join(", ")
            )));
        }
        columns
    }

    pub fn has(&self, item: &Item) -> bool {
        self.questions.iter().any(|(other, _)| other.id == item.id)
    }

    fn holds_question(&self, column: usize) -> bool {
        self.questions.iter().any(|&(_, other)| other == column)
    }

    /// With only some of a part's scored questions, its percentage would be wrong without anyone seeing it.
    fn report_missing(&self, study: &Study, table: &Table, report: &mut Report) {
        const NAMING: &str = "name each column by its question's id, number or text";
        if self.questions.is_empty() {
            return report
                .add(Diagnostic::error(format!("no column of {} matches a question", table.name)).hint(NAMING));
        }
        let (mut numbers, mut absent) = (1.., Vec::new());
        for part in &study.questionnaire.parts {
            let is_present = part.questions.iter().any(|item| self.has(item));
            for (item, number) in part.questions.iter().zip(&mut numbers).filter(|(item, _)| !self.has(item)) {
                if is_present && study.key.right_answer(item).is_some() {
                    let error = format!("{} has no column for question {number}, `{}`", table.name, item.id);
                    report.add(Diagnostic::error(error).hint(format!("{NAMING}, or list it as `unscored` in the key")));
                } else {
                    absent.push(format!("`{}`", item.id));
                }
            }
        }
        for &(_, column) in self.questions.iter().filter(|(item, _)| study.key.right_answer(item).is_some()) {
            if table.rows.iter().all(|row| row.cells[column].is_empty()) {
                let title = &table.header[column];
                report.add(Diagnostic::warning(format!("the column `{title}` is empty, so nobody has it correct")));
            }
        }
        if !absent.is_empty() {
            report.add(Diagnostic::warning(format!("questions with no column stay empty: {}", absent.join(", "))));
        }
    }
}

/// By the first of these that fits: the id, the text, the number with the text, the number.
fn questions_titled<'a>(title: &str, items: &[&'a Item]) -> Vec<&'a Item> {
    let all = |fits: &dyn Fn(&Item) -> bool| Vec::from_iter(items.iter().copied().filter(|item| fits(item)));
    let by_id = all(&|item| [key(&item.id), key(&format!("background_{}", item.id))].contains(&key(title)));
    let by_text = |text: &str| all(&|item| is_same_wording(text, &item.text));
    // Services name a row of a grid `Heading [Question]`, or `Heading - Question`.
    let in_grid = title.strip_suffix(']').and_then(|rest| rest.split_once('[')).or_else(|| title.split_once(" - "));
    let text = in_grid.map(|(_, text)| text).filter(|text| text.contains(char::is_alphabetic));
    let by_number = |title: &str| {
        let Some((number, rest)) = leading_number(title) else { return Vec::new() };
        match number.checked_sub(1).and_then(|at| items.get(at)) {
            Some(&item) if wording(rest).is_empty() || is_same_wording(rest, &item.text) => vec![item],
            // Questions may have been deleted or moved since the table was made.
            _ => by_text(rest),
        }
    };
    let in_grid = text.into_iter().flat_map(|text| [by_text(text), by_number(text)]);
    [by_id, by_text(title), by_number(title)]
        .into_iter()
        .chain(in_grid)
        .find(|found| !found.is_empty())
        .unwrap_or_default()
}

/// From `3`, `Q3`, `Question 3` or `3. Did she…`.
fn leading_number(title: &str) -> Option<(usize, &str)> {
    let (prefix, rest) = title.split_at(title.find(|c: char| c.is_ascii_digit())?);
    let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    ["", "q", "question", "item", "no"].contains(&wording(prefix).as_str()).then_some((digits.parse().ok()?, rest))
}

pub(super) fn is_same_wording(a: &str, b: &str) -> bool {
    let words = wording(a);
    !words.is_empty() && words == wording(b)
}

/// Without the punctuation, which services and typists change.
pub(super) fn wording(text: &str) -> String {
    key(text).chars().filter(|c| c.is_alphanumeric()).collect()
}
