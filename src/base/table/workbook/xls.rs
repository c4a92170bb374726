//! Finds the percentages of an `.xls` workbook, which calamine does not report. The records are those of [MS-XLS].

use std::io::{Cursor, Read};

use encoding_rs::mem::decode_latin1;

use super::bytes::Bytes;
use super::number_formats::NumberFormats;
use super::{Failure, Position};

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const XF: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;
const BOF: u16 = 0x0809;
/// Excel 5 and 95 write this version, whose strings have another layout.
const BIFF5: u16 = 0x0500;

/// `sheet` counts all the sheets of the workbook, from 0.
pub(super) fn percentages(file: &[u8], sheet: usize) -> Result<Vec<Position>, Failure> {
    let (mut container, mut stream) = (cfb::CompoundFile::open(Cursor::new(file))?, Vec::new());
    container.open_stream("Workbook").or_else(|_| container.open_stream("Book"))?.read_to_end(&mut stream)?;
    let (mut formats, mut sheet_starts, mut version) = (NumberFormats::default(), Vec::new(), 0);
    for (kind, mut record) in substream(&stream)? {
        match kind {
            BOF => version = record.u16()?,
            BOUND_SHEET => sheet_starts.push(record.u32()? as usize),
            FORMAT => formats.add_format(record.u16()?, &format_code(&mut record, version)?),
            XF => {
                let _font = record.u16()?;
                formats.add_style(record.u16()?);
            }
            _ => {}
        }
    }
    let sheet = sheet_starts.get(sheet).and_then(|&start| stream.get(start..)).ok_or("it is not in the file")?;
    let mut found = Vec::new();
    for (kind, mut record) in substream(sheet)? {
        let cells = match kind {
            NUMBER | RK | FORMULA => 1,
            // A run of cells has six bytes for each, and six more for its row and its first and last columns.
            MUL_RK => (record.0.len() / 6).saturating_sub(1),
            _ => continue,
        };
        let (row, first_column) = (u32::from(record.u16()?), u32::from(record.u16()?));
        for column in (first_column..).take(cells) {
            let (style, _value) = (record.u16()?, record.take(4)?);
            found.extend(formats.shows_percentage(style.into()).then_some((row, column)));
        }
    }
    Ok(found)
}

/// Returns the records from a `BOF` to its `EOF`, without those of the charts that are embedded between them.
fn substream(stream: &[u8]) -> Result<Vec<(u16, Bytes<'_>)>, Failure> {
    let (mut stream, mut records, mut depth) = (Bytes(stream), Vec::new(), 0_usize);
    while !stream.0.is_empty() {
        let (kind, length) = (stream.u16()?, stream.u16()?);
        let record = Bytes(stream.take(length.into())?);
        depth += usize::from(kind == BOF);
        match (kind, depth) {
            (EOF, 0 | 1) => break,
            (EOF, _) => depth -= 1,
            (_, 0 | 1) => records.push((kind, record)),
            _ => {}
        }
    }
    Ok(records)
}

/// Only the ASCII signs of a code matter here, so the file's code page does not.
fn format_code(record: &mut Bytes, version: u16) -> Result<String, Failure> {
    let (length, is_wide) =
        if version == BIFF5 { (record.u8()?.into(), false) } else { (record.u16()?.into(), record.u8()? & 1 == 1) };
    if is_wide { record.utf16(length) } else { Ok(decode_latin1(record.take(length)?).into_owned()) }
}
