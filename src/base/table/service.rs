//! Handles what survey services add to the answers: more rows of headers, columns of their own, and trial responses.

use super::{Row, Table, key};

/// SurveyMonkey's second header has one of these words for a question with a single column.
const ONLY_COLUMN: [&str; 2] = ["response", "openendedresponse"];
/// Qualtrics's `Status` has one of these words for a response that is no participant's. A numeric status has a bit for
/// each.
const TRIALS: [(&str, u32); 3] = [("preview", 1), ("surveytest", 2), ("spam", 8)];
const OWN_COLUMNS: [&str; 23] = [
    "startdate",
    "enddate",
    "recordeddate",
    "datecreated",
    "datemodified",
    "ipaddress",
    "progress",
    "duration(inseconds)",
    "finished",
    "firstname",
    "lastname",
    "emailaddress",
    "recipientfirstname",
    "recipientlastname",
    "recipientemail",
    "externalreference",
    "locationlatitude",
    "locationlongitude",
    "distributionchannel",
    "userlanguage",
    "collectorid",
    "customdata1",
    "custom1",
];

/// Makes one row of SurveyMonkey's two headers, and gives its index. The first has each question's text once, and the
/// second has the row of a matrix, or the option, for each of that question's columns.
pub(super) fn join_survey_monkey_headers(rows: &mut Vec<Row>) -> Option<usize> {
    let column = |row: &Row, name: &str| row.cells.iter().position(|cell| key(cell) == name);
    let id_column = |row: &Row| column(row, "collectorid").and_then(|_| column(row, "respondentid"));
    let mut searched = rows.iter().take(super::header::SEARCHED_ROWS).enumerate();
    let (at, id) = searched.find_map(|(at, row)| Some((at, id_column(row)?)))?;
    if !rows.get(at + 1)?.cells.get(id)?.is_empty() {
        return Some(at);
    }
    let (mut upper, lower) = (rows[at].clone(), rows.remove(at + 1));
    // Joining two exports repeats both.
    rows.retain(|row| row.line <= upper.line || !(row.filled().eq(upper.filled()) || row.filled().eq(lower.filled())));
    upper.cells.resize(upper.cells.len().max(lower.cells.len()), String::new());
    let mut question = String::new();
    for (title, below) in upper.cells.iter_mut().zip(&lower.cells) {
        if !title.is_empty() {
            question.clone_from(title);
        }
        if !below.is_empty() && !ONLY_COLUMN.contains(&key(below).as_str()) {
            *title = format!("{question} - {below}");
        }
    }
    rows[at] = upper;
    Some(at)
}

/// Qualtrics heads a column with a tag, then with the question's text, and in CSV then with an id.
pub(super) fn take_qualtrics_captions(table: &mut Table) {
    let is_ids =
        |row: &Row| row.cells.iter().any(|cell| cell.starts_with("{\"ImportId\"") || cell.starts_with("{'ImportId'"));
    let names_response_id = |row: &Row| row.filled().any(|cell| key(cell) == "responseid");
    if let [first, rest @ ..] = &table.rows[..]
        && (names_response_id(first) || rest.first().is_some_and(is_ids))
    {
        table.take_captions();
    }
    table.rows.retain(|row| !is_ids(row));
}

impl Table {
    /// Moves the first row into `captions`.
    pub fn take_captions(&mut self) {
        self.captions = self.rows.remove(0).cells;
        self.rows.retain(|row| row.cells != self.captions);
    }

    fn is_from_service(&self) -> bool {
        self.column("response id").is_some() || self.column("collector id").is_some()
    }

    /// Returns the columns that tell of the response, such as its time and its network address, and are no answers.
    pub fn service_columns(&self) -> Vec<usize> {
        OWN_COLUMNS.iter().filter(|_| self.is_from_service()).filter_map(|name| self.column(name)).collect()
    }

    /// Returns the rows that the service marks as previews, tests or spam.
    pub fn trial_rows(&self) -> Vec<&Row> {
        let (status, channel) = (self.column("status"), self.column("distribution channel"));
        let has_codes = self.column("response id").is_some() && self.column("finished").is_some();
        let is_trial = |status: &str| match status.parse::<u32>() {
            Ok(code) => has_codes && TRIALS.iter().any(|(_, bit)| code & bit != 0),
            Err(_) => TRIALS.iter().any(|(word, _)| key(status).contains(word)),
        };
        let marked = |row: &&Row| {
            status.is_some_and(|column| is_trial(&row.cells[column]))
                || channel.is_some_and(|column| matches!(key(&row.cells[column]).as_str(), "preview" | "test"))
        };
        self.rows.iter().filter(marked).collect()
    }

    /// Returns the rows of those who left before the end, by the service's word.
    pub fn unfinished_rows(&self) -> Vec<&Row> {
        let Some(column) = self.column("finished").filter(|_| self.is_from_service()) else { return Vec::new() };
        self.rows.iter().filter(|row| matches!(key(&row.cells[column]).as_str(), "false" | "0")).collect()
    }
}
