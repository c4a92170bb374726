//! Reads the rows of a table of answers from paper or a survey service.

use std::collections::BTreeSet;

use super::columns::{Columns, is_same_wording};
use super::sheet::{Response, Standing, is_blank};
use super::{ScoreOptions, cells};
use crate::diagnostic::{Diagnostic, Error, Report};
use crate::survey::participants::Answers;
use crate::survey::{Item, Kind, Part, Study};
use crate::table::{Row, Table, is_missing, key};

struct Reader<'a> {
    study: &'a Study,
    table: &'a Table,
    columns: Columns<'a>,
    options: &'a ScoreOptions,
}

/// The responses and the warnings, or every cell that is not understood.
pub(super) fn read(
    study: &Study,
    table: &Table,
    options: &ScoreOptions,
) -> Result<(Vec<Response>, Vec<Diagnostic>), Error> {
    let mut report = Report::default();
    let reader = Reader { study, table, columns: Columns::find(study, table, &mut report), options };
    let mut warnings = table.warnings.clone();
    warnings.extend(report.finish()?);

    let numeric = reader.columns.questions.iter().filter(|(item, _)| item.kind == Kind::Number);
    let numbers = Vec::from_iter(numeric.map(|&(item, column)| (item, table.numbers(column, options.decimal))));
    let (mut responses, mut faults, mut names) = (Vec::new(), Report::default(), BTreeSet::new());
    for (at, row) in table.rows.iter().enumerate().filter(|(_, row)| !reader.is_second_header(row)) {
        let ticked = reader.columns.questions.iter().map(|&(item, column)| (item, reader.answer(row, item, column)));
        let typed = numbers.iter().map(|(item, numbers)| {
            (*item, numbers[at].clone().map(|number| Vec::from_iter(number.map(|number| number.to_string()))))
        });
        let mut answers = Answers::new();
        for (item, answer) in ticked.chain(typed) {
            answers.extend(faults.take(answer).filter(|given| !given.is_empty()).map(|given| (item.id.clone(), given)));
        }
        let Some(response) = faults.take(reader.response(row, answers)) else { continue };
        if !names.insert(response.participant.clone()) {
            let again = format!("the participant `{}` has a row above too", response.participant);
            warnings.push(table.error_at(row, again).demoted("both are kept"));
        }
        responses.push(response);
    }
    faults.finish()?;
    if responses.is_empty() {
        return Err(Diagnostic::error(format!("{} has no rows below its header", table.name)).into());
    }
    Ok((responses, warnings))
}

impl Reader<'_> {
    /// Some services put the questions' texts, and then their own ids, below the header.
    fn is_second_header(&self, row: &Row) -> bool {
        let questions = &self.columns.questions;
        let repeated = questions.iter().filter(|&&(item, column)| is_same_wording(&row.cells[column], &item.text));
        2 * repeated.count() > questions.len() || row.filled().all(|cell| cell.starts_with("{\"ImportId\""))
    }

    fn not_understood(&self, row: &Row, column: usize, what: &str) -> Diagnostic {
        let (cell, title) = (&row.cells[column], &self.table.header[column]);
        self.table.error_at(row, format!("`{cell}` in the column `{title}` is not {what}"))
    }

    /// Empty for a skipped question, and for a number, which is read along with its whole column.
    fn answer(&self, row: &Row, item: &Item, column: usize) -> Result<Vec<String>, Diagnostic> {
        let cell = &row.cells[column];
        let understood = match &item.kind {
            _ if cell.is_empty() => None,
            Kind::Choice(options) => cells::option(cell, options).map(|option| vec![option.clone()]),
            Kind::Choices(options) => cells::options(cell, options),
            Kind::Scale => cells::point(cell).map(|point| vec![point.to_string()]),
            Kind::Number => Some(Vec::new()),
            Kind::Text => Some(vec![cell.clone()]),
        };
        understood.or_else(|| is_missing(cell).then(Vec::new)).ok_or_else(|| {
            let allowed = match item.kind.options() {
                [] => "a point from 1 to 5".to_owned(),
                options => format!("one of: {}", options.join(", ")),
            };
            let error = self.not_understood(row, column, &format!("an answer to `{}`", item.id));
            error.hint(format!("write {allowed}; or empty the cell if there is no answer"))
        })
    }

    fn response(&self, row: &Row, answers: Answers) -> Result<Response, Diagnostic> {
        let cell = |column: Option<usize>| column.map_or("", |column| &row.cells[column]);
        let is_skipped = |part: &Part| {
            is_blank(part, &answers) && part.questions.iter().any(|item| !item.is_optional && self.columns.has(item))
        };
        let has_finished = !answers.is_empty() && !self.study.questionnaire.parts.iter().any(is_skipped);
        // Services have a `status` column too, with words of their own.
        let stated = Standing::ALL.into_iter().find(|standing| standing.word() == key(cell(self.columns.status)));
        let is_synthetic = match (self.columns.synthetic, key(cell(self.columns.synthetic)).as_str()) {
            (None, _) | (_, "" | "no" | "n" | "false" | "0") => false,
            (_, "yes" | "y" | "true" | "1") => true,
            (Some(column), _) => return Err(self.not_understood(row, column, "`yes` or `no`")),
        };
        Ok(Response {
            participant: match cell(self.columns.participant) {
                "" => format!("row{}", row.line),
                name => name.to_owned(),
            },
            camera: self.camera(row)?,
            standing: stated.filter(|_| !self.options.pilot).unwrap_or(Standing::of(self.options.pilot, has_finished)),
            is_synthetic: is_synthetic || self.options.synthetic,
            answers,
        })
    }

    fn camera(&self, row: &Row) -> Result<String, Diagnostic> {
        let videos = &self.study.key.videos;
        let choices = || {
            let names = videos.iter().map(|(name, _)| name).chain(videos.iter().map(|(_, camera)| camera));
            format!("write one of: {}", Vec::from_iter(names.map(String::as_str)).join(", "))
        };
        let read = |&column: &usize| {
            let camera = cells::camera(&row.cells[column], &self.study.key);
            camera.ok_or_else(|| self.not_understood(row, column, "a video or camera of the study").hint(choices()))
        };
        let filled = self.columns.cameras.iter().filter(|&&column| !row.cells[column].is_empty());
        match filled.map(read).collect::<Result<Vec<_>, _>>()?[..] {
            [] => Err(self.table.error_at(row, "the column `video` or `camera` is empty").hint(choices())),
            [shown, stated] if shown != stated => {
                Err(self.table.error_at(row, format!("the `video` is that of {shown}, but the `camera` is {stated}")))
            }
            [camera, ..] => Ok(camera.clone()),
        }
    }
}
