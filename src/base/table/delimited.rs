//! Splits text into rows and cells, at whichever separator it uses.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Row;
use crate::base::diagnostic::{Diagnostic, Source, Span};

/// Of two separators that fit equally well the later wins, as commas also stand in numbers and sentences.
const SEPARATORS: [u8; 4] = *b"|,;\t";
const SAMPLED_ROWS: usize = 100;

pub(super) fn rows(source: &Arc<Source>) -> Result<(Vec<Row>, u8), Diagnostic> {
    let text = source.text.as_str();
    let declared = declared_separator(text);
    let separator = declared.or_else(|| SEPARATORS.into_iter().max_by_key(|&it| fit(text, it))).unwrap_or(b',');
    let (mut rows, mut line, mut start) = (Vec::new(), 1, 0);
    for record in records(text, separator).skip(usize::from(declared.is_some())) {
        // A record's position is before the blank lines that lead up to it.
        let position = record.position().map_or(start, |position| position.byte() as usize);
        let next = text.len() - text[position..].trim_start_matches('\n').len();
        line += text[start..next].matches('\n').count();
        start = next;
        // Pasting from a chat or a README brings the code fence along.
        if !(record.len() == 1 && record[0].starts_with("```")) {
            rows.push(Row { line, cells: record.iter().map(unquoted).collect() });
        }
    }
    // A quote that is still open takes in whatever follows it, and so would hide rows.
    if records(&format!("{}\n.", &text[start..]), separator).count() == 1 && start < text.len() {
        let error = Diagnostic::error("a quote in this row is never closed").at(&Span::new(source, start..text.len()));
        return Err(error.hint("end the cell with `\"`, or remove the quote"));
    }
    Ok((rows, separator))
}

/// Reads the first line by which Excel names a separator, such as `sep=;`.
fn declared_separator(text: &str) -> Option<u8> {
    let (word, rest) = text.lines().next()?.trim_start_matches('"').split_once('=')?;
    let separator = rest.bytes().next().filter(|&byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
    separator.filter(|&byte| byte != b'"' && word.eq_ignore_ascii_case("sep"))
}

/// The score is greater the more rows `separator` splits, and the more of them it splits alike.
fn fit(text: &str, separator: u8) -> usize {
    let mut rows_by_width = BTreeMap::<usize, usize>::new();
    for record in records(text, separator).take(SAMPLED_ROWS).filter(|record| record.len() > 1) {
        *rows_by_width.entry(record.len()).or_default() += 1;
    }
    rows_by_width.values().sum::<usize>() + rows_by_width.values().max().unwrap_or(&0)
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Valid text in memory, with rows of any length, gives no errors.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// After `, ` a quote does not count as one for the parser.
fn unquoted(cell: &str) -> String {
    let inner = cell.strip_prefix(" \"").and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| cell.to_owned(), |inner| inner.replace("\"\"", "\""))
}
