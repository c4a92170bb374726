//! Writes CSV in which no text can become a formula.

/// A spreadsheet that expects another separator would start a new cell at these characters.
const BREAKS: [char; 4] = [';', '\t', '\n', '\r'];
const GUARD: char = '\'';

/// Writes CSV with the byte-order mark and the line ends that Excel expects.
pub(crate) fn csv(rows: &[Vec<String>]) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.flexible(true).terminator(csv::Terminator::CRLF).from_writer(Vec::from("\u{feff}"));
    for row in rows {
        writer.write_record(row.iter().map(|cell| guarded(cell))).expect("memory takes every write");
    }
    writer.into_inner().expect("memory takes every write")
}

fn guarded(cell: &str) -> String {
    if cell.parse().is_ok_and(f64::is_finite) {
        return cell.to_owned();
    }
    let guard = |part: &str| if is_formula(part) { format!("{GUARD}{part}") } else { part.to_owned() };
    cell.split_inclusive(BREAKS).map(guard).collect()
}

pub(super) fn unguarded(cell: &str) -> String {
    let parts = cell.split_inclusive(BREAKS);
    parts.map(|part| part.strip_prefix(GUARD).filter(|rest| is_formula(rest)).unwrap_or(part)).collect()
}

/// Looks past guards too, so that one which the user typed survives being read back.
fn is_formula(text: &str) -> bool {
    let is_skipped = |c: char| c.is_whitespace() || c.is_control() || matches!(c, GUARD | '"');
    text.trim_start_matches(is_skipped).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
