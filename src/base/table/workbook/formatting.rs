//! Finds the formatting that changes what the cells of a sheet say.

use std::error::Error;
use std::io::{Cursor, Read};

use calamine::{Dimensions, Sheets};
use roxmltree::{Document, Node};

const ODS_TABLE: &str = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";
const ODS_OFFICE: &str = "urn:oasis:names:tc:opendocument:xmlns:office:1.0";
/// A small archive can unpack to any size.
const MAX_XML_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub(super) struct Formatting {
    pub merged: Vec<Dimensions>,
    /// The cells that hold 0.75 and show 75%. The binary formats do not tell.
    pub percentages: Vec<Dimensions>,
}

impl Formatting {
    /// `bytes` are those of `book`.
    pub fn of(book: &mut Sheets<Cursor<&[u8]>>, bytes: &[u8], sheet: &str) -> Result<Self, Box<dyn Error>> {
        let mut found = Self::default();
        match book {
            Sheets::Xls(book) => found.merged = book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xlsb(book) => found.merged = book.merge_cells_by_sheet_name(sheet)?,
            Sheets::Xlsx(book) => {
                found.merged = book.merge_cells_by_sheet_name(sheet)?;
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some((row, column, style)) = cells.next_style_id()? {
                    let format = cells.styles()[style].number_format.as_ref();
                    if format.is_some_and(|format| is_percentage(&format.format_code)) {
                        found.percentages.push(Dimensions { start: (row, column), end: (row, column) });
                    }
                }
            }
            Sheets::Ods(_) => found.read_ods(bytes, sheet)?,
        }
        Ok(found)
    }

    /// Calamine gives only the values of this format.
    fn read_ods(&mut self, bytes: &[u8], sheet: &str) -> Result<(), Box<dyn Error>> {
        let (mut archive, mut xml) = (zip::ZipArchive::new(Cursor::new(bytes))?, String::new());
        archive.by_name("content.xml")?.take(MAX_XML_BYTES).read_to_string(&mut xml)?;
        // Most sheets have neither, and need not be parsed again.
        if !xml.contains("-spanned") && !xml.contains("percentage") {
            return Ok(());
        }
        let document = Document::parse(&xml)?;
        let is = |node: &Node, tag: &str| node.has_tag_name((ODS_TABLE, tag));
        let count = |node: &Node, name: &str| {
            node.attribute((ODS_TABLE, name)).and_then(|count| count.parse().ok()).unwrap_or(1_u32).max(1)
        };
        let table =
            document.descendants().find(|node| is(node, "table") && node.attribute((ODS_TABLE, "name")) == Some(sheet));
        let mut top = 0_u32;
        for row in table.iter().flat_map(Node::descendants).filter(|node| is(node, "table-row")) {
            let (mut left, height) = (0_u32, count(&row, "number-rows-repeated"));
            for cell in row.children().filter(|node| is(node, "table-cell") || is(node, "covered-table-cell")) {
                let area = |rows: u32, columns: u32| Dimensions {
                    start: (top, left),
                    end: (top.saturating_add(rows - 1), left.saturating_add(columns - 1)),
                };
                let (width, span) = (
                    count(&cell, "number-columns-repeated"),
                    area(count(&cell, "number-rows-spanned"), count(&cell, "number-columns-spanned")),
                );
                if span.start != span.end {
                    self.merged.push(span);
                }
                if cell.attribute((ODS_OFFICE, "value-type")) == Some("percentage") {
                    self.percentages.push(area(height, width));
                }
                left = left.saturating_add(width);
            }
            top = top.saturating_add(height);
        }
        Ok(())
    }
}

/// In quotes or after a backslash, `%` is only a letter, and does not multiply.
fn is_percentage(format: &str) -> bool {
    format.split('"').step_by(2).any(|code| code.replace("\\%", "").replace("_%", "").contains('%'))
}
