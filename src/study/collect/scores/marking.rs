//! Reads the rows of a table of answers from paper or a survey service.

use std::collections::BTreeSet;

use super::columns::Columns;
use super::sheet::{Response, Status, is_blank};
use super::{ScoreOptions, cells, titles};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::counted;
use crate::base::table::{Row, Table, is_missing, key};
use crate::study::collect::participants::Answers;
use crate::study::collect::{Item, Kind, Part, Study};

struct Reader<'a> {
    study: &'a Study,
    table: &'a Table,
    columns: Columns<'a>,
    options: &'a ScoreOptions,
    /// By the word of the survey service, the participants on these lines did not finish.
    unfinished: BTreeSet<usize>,
}

/// Returns the responses and the warnings, or every cell that is not understood.
pub(super) fn read(
    study: &Study,
    mut table: Table,
    options: &ScoreOptions,
) -> Result<(Vec<Response>, Vec<Diagnostic>), Error> {
    let lines = |rows: Vec<&Row>| BTreeSet::from_iter(rows.iter().map(|row| row.line));
    if has_second_header(study, &table) {
        table.take_captions();
    }
    let (trials, mut report) = (lines(table.trial_rows()), Report::default());
    table.rows.retain(|row| !trials.contains(&row.line));
    let (table, unfinished) = (&table, lines(table.unfinished_rows()));
    let reader = Reader { study, table, columns: Columns::find(study, table, &mut report), options, unfinished };
    let mut warnings = table.warnings.clone();
    warnings.extend(report.finish()?);

    let numeric = reader.columns.questions.iter().filter(|(subject, _)| subject.item.kind == Kind::Number);
    let numbers =
        Vec::from_iter(numeric.map(|(subject, column)| (subject.item, table.numbers(*column, options.decimal))));
    let (mut responses, mut faults, mut names, mut unbegun) = (Vec::new(), Report::default(), BTreeSet::new(), 0);
    for (at, row) in table.rows.iter().enumerate() {
        if reader.has_not_begun(row) {
            unbegun += 1;
            continue;
        }
        let ticked = study.questionnaire.items().map(|item| (item, reader.answer(row, item)));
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
    let left_out = [(trials.len(), "marked as preview, test or spam"), (unbegun, "with no video and no answer")];
    let left_out = left_out.iter().filter(|(count, _)| *count > 0);
    let left_out =
        Vec::from_iter(left_out.map(|(count, why)| format!("{} {why}", counted(*count, "row")))).join(", and ");
    if responses.is_empty() {
        let but = if left_out.is_empty() { left_out } else { format!(" but {left_out}") };
        return Err(Diagnostic::error(format!("{} has no rows below its header{but}", table.name)).into());
    }
    warnings.extend((!left_out.is_empty()).then(|| Diagnostic::warning(format!("left out: {left_out}"))));
    Ok((responses, warnings))
}

/// Returns whether the first row has the texts of questions, and names no video as a participant's row would.
fn has_second_header(study: &Study, table: &Table) -> bool {
    let items = Vec::from_iter(study.questionnaire.items());
    let names_video = |row: &Row| {
        let mut columns = ["video", "camera"].into_iter().filter_map(|title| table.column(title));
        columns.any(|column| cells::camera(&row.cells[column], &study.key).is_some())
    };
    let has_texts = |row: &Row| row.filled().any(|cell| !titles::by_words(cell, &items).is_empty());
    table.captions.iter().all(String::is_empty)
        && table.rows.first().is_some_and(|row| has_texts(row) && !names_video(row))
}

impl Reader<'_> {
    /// A service has a row for everyone who opened the survey.
    fn has_not_begun(&self, row: &Row) -> bool {
        let questions = self.columns.questions.iter().map(|(_, column)| column);
        questions.chain(&self.columns.cameras).all(|&column| row.cells[column].is_empty())
    }

    fn not_understood(&self, row: &Row, column: usize, what: &str) -> Diagnostic {
        let (cell, title) = (&row.cells[column], &self.table.header[column]);
        self.table.error_at(row, format!("`{cell}` in the column `{title}` is not {what}"))
    }

    /// The answer is empty for a skipped question, and for a number, which is read along with its whole column.
    fn answer(&self, row: &Row, item: &Item) -> Result<Vec<String>, Diagnostic> {
        let mut ticked = Vec::new();
        for (option, column) in self.columns.of(item) {
            let Some(option) = option else { return self.written_answer(row, item, column) };
            let is_the_option = self.written_answer(row, item, column).is_ok_and(|given| given == [option.as_str()]);
            let is_ticked = cells::tick(&row.cells[column], is_the_option).ok_or_else(|| {
                self.not_understood(row, column, "a tick").hint("write the option or 1; or empty the cell")
            })?;
            ticked.extend(is_ticked.then(|| option.clone()));
        }
        if ticked.len() > 1 && !matches!(item.kind, Kind::Choices(_)) {
            let fault = format!("`{}` takes one answer, but has {}", item.id, ticked.join(" and "));
            return Err(self.table.error_at(row, fault));
        }
        ticked.sort_by_key(|answer| item.kind.options().iter().position(|option| option == answer));
        Ok(ticked)
    }

    fn written_answer(&self, row: &Row, item: &Item, column: usize) -> Result<Vec<String>, Diagnostic> {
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
        let has_finished = !answers.is_empty()
            && !self.unfinished.contains(&row.line)
            && !self.study.questionnaire.parts.iter().any(is_skipped);
        // Services have a `status` column too, with words of their own.
        let stated = Status::ALL.into_iter().find(|status| status.word() == key(cell(self.columns.status)));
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
            status: stated.filter(|_| !self.options.pilot).unwrap_or(Status::of(self.options.pilot, has_finished)),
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
