//! Finds the formatting that changes what the cells of a sheet say.

use std::io::Cursor;

use calamine::{Dimensions, Reader, Sheets};
use roxmltree::{Document, Node};

use super::archive::Archive;
use super::number_formats::is_percentage;
use super::{Failure, xls, xlsb};

const ODS_TABLE: &str = "urn:oasis:names:tc:opendocument:xmlns:table:1.0";
const ODS_OFFICE: &str = "urn:oasis:names:tc:opendocument:xmlns:office:1.0";

#[derive(Default)]
pub(super) struct Formatting {
    pub merged: Vec<Dimensions>,
    /// These cells hold 0.75 and show 75%.
    pub percentages: Vec<Dimensions>,
}

impl Formatting {
    /// `bytes` are those of `book`.
    pub fn of(book: &mut Sheets<Cursor<&[u8]>>, bytes: &[u8], sheet: &str) -> Result<Self, Failure> {
        let (merged, percentages) = match book {
            Sheets::Xls(book) => {
                let index = book.sheets_metadata().iter().take_while(|other| other.name != sheet).count();
                (book.merge_cells_by_sheet_name(sheet)?, xls::percentages(bytes, index)?)
            }
            Sheets::Xlsb(book) => (book.merge_cells_by_sheet_name(sheet)?, xlsb::percentages(bytes, sheet)?),
            Sheets::Xlsx(book) => {
                let (merged, mut percentages) = (book.merge_cells_by_sheet_name(sheet)?, Vec::new());
                let mut cells = book.worksheet_cells_reader(sheet)?;
                while let Some((row, column, style)) = cells.next_style_id()? {
                    let format = cells.styles()[style].number_format.as_ref();
                    if format.is_some_and(|format| is_percentage(&format.format_code)) {
                        percentages.push((row, column));
                    }
                }
                (merged, percentages)
            }
            Sheets::Ods(_) => return Self::of_ods(bytes, sheet),
        };
        Ok(Self { merged, percentages: percentages.into_iter().map(|at| Dimensions::new(at, at)).collect() })
    }

    /// Calamine gives only the values of this format.
    fn of_ods(bytes: &[u8], sheet: &str) -> Result<Self, Failure> {
        let (xml, mut found) = (Archive::new(bytes)?.text("content.xml")?, Self::default());
        // Most sheets have no merged cells and no percentages, and need not be parsed again.
        if !xml.contains("-spanned") && !xml.contains("percentage") {
            return Ok(found);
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
                    found.merged.push(span);
                }
                if cell.attribute((ODS_OFFICE, "value-type")) == Some("percentage") {
                    found.percentages.push(area(height, width));
                }
                left = left.saturating_add(width);
            }
            top = top.saturating_add(height);
        }
        Ok(found)
    }
}
