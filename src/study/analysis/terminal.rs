//! Writes the findings as text for a terminal.

use std::fmt;

use super::measure::Measure;
use super::number_format::{DESCRIPTION_TITLES, Precision};
use super::{Findings, sentences};
use crate::base::diagnostic::printable;
use crate::base::name::counted;

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut lines = Vec::from_iter(self.notice.clone());
        lines.push(format!("{}: {}", self.table, sentences::of_participants(self)));
        lines.extend(self.notes.iter().map(|note| format!("Note: {note}")));
        for (name, measure) in &self.measures {
            let missing = (measure.missing > 0).then(|| format!(" ({})", counted(measure.missing, "missing answer")));
            lines.extend([String::new(), format!("{name}{}", missing.unwrap_or_default())]);
            let notes = measure.notes.iter().map(|note| format!("Note: {note}"));
            let body = descriptives(measure).into_iter().chain(measure.sentences.iter().cloned()).chain(notes);
            lines.extend(body.map(|line| format!("  {line}")));
        }
        if !self.counts.is_empty() {
            lines.extend([String::new(), "Counted, and not tested".to_owned()]);
        }
        for (name, tally) in &self.counts {
            let answers = tally.answers.iter().map(|(answer, count)| format!("{answer} ({})", count.n));
            let answers = Vec::from_iter(answers.chain(tally.remainder()).chain(tally.unanswered()));
            let several = if tally.several { " (by option)" } else { "" };
            lines.push(format!("  {name}{several}: {}", answers.join(", ")));
        }
        // The first line has scrolled away by now.
        lines.extend(self.notice.iter().filter(|_| self.synthetic).flat_map(|notice| [String::new(), notice.clone()]));
        f.write_str(&Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n"))
    }
}

fn descriptives(measure: &Measure) -> Vec<String> {
    let precision = Precision::of(measure);
    let mut rows = vec![("", DESCRIPTION_TITLES.map(String::from))];
    rows.extend(measure.groups.iter().map(|(name, it)| (name.as_str(), precision.description(&it.description))));
    let name_width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let width = |column: usize| rows.iter().map(|(_, cells)| cells[column].chars().count()).max().unwrap_or(0);
    let padding = |text: &str, width: usize| " ".repeat(width - text.chars().count());
    let line = |(name, cells): &(&str, [String; 7])| {
        let cells = cells.iter().enumerate().map(|(column, cell)| format!("  {}{cell}", padding(cell, width(column))));
        format!("{name}{}{}", padding(name, name_width), String::from_iter(cells))
    };
    rows.iter().filter(|_| !measure.groups.is_empty()).map(line).collect()
}
