//! Finds which column of somebody's table holds which question.

use super::titles::{Subject, subjects};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::table::{Table, key};
use crate::study::collect::questionnaire::LEADING_COLUMNS;
use crate::study::collect::{Item, Study};

const PARTICIPANT_TITLES: [&str; 6] =
    ["participant", "participant id", "response id", "respondent id", "subject", "id"];

pub(super) struct Columns<'a> {
    pub questions: Vec<(Subject<'a>, usize)>,
    pub participant: Option<usize>,
    /// These are the columns `video`, `camera` or both.
    pub cameras: Vec<usize>,
    pub status: Option<usize>,
    pub synthetic: Option<usize>,
}

impl<'a> Columns<'a> {
    pub fn find(study: &'a Study, table: &Table, report: &mut Report) -> Self {
        let items = Vec::from_iter(study.questionnaire.items());
        let is_ours = |title: &str| LEADING_COLUMNS.contains(&key(title).as_str()) || key(title) == "video";
        let mut questions: Vec<(Subject, usize)> = Vec::new();
        for (column, title) in table.header.iter().enumerate().filter(|(_, title)| !is_ours(title)) {
            let fault = match &subjects(title, &table.captions[column], &items)[..] {
                [] => continue,
                [subject] => match questions.iter().find(|(other, _)| other.overlaps(subject)) {
                    Some(&(_, other)) => {
                        format!("`{}` and `{title}` both stand for `{}`", table.header[other], subject.item.id)
                    }
                    None => {
                        questions.push((subject.clone(), column));
                        continue;
                    }
                },
                [first, second, ..] => format!("`{title}` may stand for `{}` or `{}`", first.item.id, second.item.id),
            };
            let error = Diagnostic::error(format!("in the header of {}, {fault}", table.name));
            report.add(error.hint("give each question one column, and name it by its id"));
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
        let of_service = table.service_columns();
        let unused = table.header.iter().enumerate().filter(|&(column, title)| {
            !is_ours(title)
                && !is_score(title)
                && !columns.holds_question(column)
                && !columns.cameras.contains(&column)
                && !of_service.contains(&column)
                && columns.participant != Some(column)
        });
        let named = |(column, title): (usize, &String)| match &table.captions[column] {
            caption if caption.is_empty() || key(caption) == key(title) => format!("`{title}`"),
            caption => format!("`{title}` ({caption})"),
        };
        if let unused @ [_, ..] = &Vec::from_iter(unused.map(named))[..] {
            report.add(Diagnostic::warning(format!(
                "columns that match no question are left out: {}",
                unused.join(", ")
            )));
        }
        columns
    }

    pub fn has(&self, item: &Item) -> bool {
        self.of(item).next().is_some()
    }

    /// Returns the question's column, or that of each of its options.
    pub fn of(&self, item: &Item) -> impl Iterator<Item = (Option<&String>, usize)> {
        let own = self.questions.iter().filter(|(subject, _)| subject.item.id == item.id);
        own.map(|(subject, column)| (subject.option.as_ref(), *column))
    }

    fn holds_question(&self, column: usize) -> bool {
        self.questions.iter().any(|&(_, other)| other == column)
    }

    /// With only some of a part's scored questions, its percentage would be wrong without anyone seeing it.
    fn report_missing(&self, study: &Study, table: &Table, report: &mut Report) {
        let naming = match table.captions.iter().all(String::is_empty) {
            true => "name each column by its question's id, number or text",
            false => "put each question's text in the second header, or its id in the first",
        };
        if self.questions.is_empty() {
            return report
                .add(Diagnostic::error(format!("no column of {} matches a question", table.name)).hint(naming));
        }
        let (mut numbers, mut absent) = (1.., Vec::new());
        for part in &study.questionnaire.parts {
            let is_present = part.questions.iter().any(|item| self.has(item));
            for (item, number) in part.questions.iter().zip(&mut numbers).filter(|(item, _)| !self.has(item)) {
                if is_present && study.key.right_answer(item).is_some() {
                    let error = format!("{} has no column for question {number}, `{}`", table.name, item.id);
                    report.add(Diagnostic::error(error).hint(format!("{naming}, or list it as `unscored` in the key")));
                } else {
                    absent.push(format!("`{}`", item.id));
                }
            }
        }
        for item in study.questionnaire.items().filter(|item| self.has(item)) {
            let Some(right) = study.key.right_answer(item) else { continue };
            match self.of(item).find(|(option, _)| option.is_none_or(|option| option == right)) {
                Some((None, column)) if table.rows.iter().all(|row| row.cells[column].is_empty()) => {
                    let title = &table.header[column];
                    report.add(Diagnostic::warning(format!("the column `{title}` is empty, so nobody has it correct")));
                }
                Some(_) => {}
                None => {
                    let error =
                        format!("{} has columns for options of `{}`, but none for `{right}`", table.name, item.id);
                    report.add(Diagnostic::error(error).hint("word each option as the questionnaire does"));
                }
            }
        }
        if !absent.is_empty() {
            report.add(Diagnostic::warning(format!("questions with no column stay empty: {}", absent.join(", "))));
        }
    }
}
