//! Finds the percentages of an `.xlsb` workbook, which calamine does not report. The records are those of [MS-XLSB].

use roxmltree::Document;

use super::archive::Archive;
use super::bytes::Bytes;
use super::number_formats::NumberFormats;
use super::{Failure, Position};

const ROW_HEADER: u32 = 0;
const FIRST_CELL: u32 = 1;
const LAST_CELL: u32 = 11;
/// A short cell names no column, and stands in the one after the cell before it.
const FIRST_SHORT_CELL: u32 = 12;
const LAST_SHORT_CELL: u32 = 18;
const FORMAT: u32 = 44;
const XF: u32 = 47;
const END_SHEET_DATA: u32 = 146;
const BUNDLE_SHEET: u32 = 156;
const BEGIN_CELL_XFS: u32 = 617;
/// The bits above these, in the field that holds a cell's style, are flags.
const STYLE_BITS: u32 = 0x00ff_ffff;
const NULL_STRING: u32 = u32::MAX;

pub(super) fn percentages(file: &[u8], sheet: &str) -> Result<Vec<Position>, Failure> {
    let mut archive = Archive::new(file)?;
    let (formats, path) = (number_formats(&archive.part("xl/styles.bin")?)?, sheet_path(&mut archive, sheet)?);
    let part = archive.part(&path)?;
    let (mut stream, mut found, mut row, mut next_column) = (Bytes(&part), Vec::new(), 0, 0);
    while let Some((kind, mut record)) = next_record(&mut stream)? {
        match kind {
            ROW_HEADER => (row, next_column) = (record.u32()?, 0),
            FIRST_CELL..=LAST_CELL | FIRST_SHORT_CELL..=LAST_SHORT_CELL => {
                let column = if kind <= LAST_CELL { record.u32()? } else { next_column };
                let style = record.u32()? & STYLE_BITS;
                found.extend(formats.shows_percentage(style as usize).then_some((row, column)));
                next_column = column.saturating_add(1);
            }
            END_SHEET_DATA => break,
            _ => {}
        }
    }
    Ok(found)
}

fn number_formats(styles: &[u8]) -> Result<NumberFormats, Failure> {
    let (mut stream, mut formats, mut is_for_cells) = (Bytes(styles), NumberFormats::default(), false);
    while let Some((kind, mut record)) = next_record(&mut stream)? {
        match kind {
            FORMAT if !is_for_cells => formats.add_format(record.u16()?, &string(&mut record)?),
            // The records of named styles come before this one, and cells do not count them.
            BEGIN_CELL_XFS => is_for_cells = true,
            XF if is_for_cells => {
                let _parent = record.u16()?;
                formats.add_style(record.u16()?);
            }
            _ => {}
        }
    }
    Ok(formats)
}

fn sheet_path(archive: &mut Archive, sheet: &str) -> Result<String, Failure> {
    let (book, links) = (archive.part("xl/workbook.bin")?, archive.text("xl/_rels/workbook.bin.rels")?);
    let (mut stream, links) = (Bytes(&book), Document::parse(&links)?);
    while let Some((kind, mut record)) = next_record(&mut stream)? {
        if kind == BUNDLE_SHEET {
            let (_state_and_tab, id, name) = (record.take(8)?, string(&mut record)?, string(&mut record)?);
            let link = links.descendants().find(|link| link.attribute("Id") == Some(&id));
            if let Some(target) = link.and_then(|link| link.attribute("Target")).filter(|_| name == sheet) {
                return Ok(format!("xl/{target}"));
            }
        }
    }
    Err("it is not in the file".into())
}

fn next_record<'a>(stream: &mut Bytes<'a>) -> Result<Option<(u32, Bytes<'a>)>, Failure> {
    if stream.0.is_empty() {
        return Ok(None);
    }
    let (kind, length) = (varint(stream)?, varint(stream)?);
    Ok(Some((kind, Bytes(stream.take(length as usize)?))))
}

/// Each of up to four bytes has seven bits of the number, and a high bit that says whether another follows.
fn varint(stream: &mut Bytes) -> Result<u32, Failure> {
    let mut number = 0;
    for shift in [0, 7, 14, 21] {
        let byte = stream.u8()?;
        number |= u32::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            break;
        }
    }
    Ok(number)
}

fn string(record: &mut Bytes) -> Result<String, Failure> {
    match record.u32()? {
        NULL_STRING => Ok(String::new()),
        units => record.utf16(units as usize),
    }
}
