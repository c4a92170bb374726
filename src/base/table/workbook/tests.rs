use std::io::{Cursor, Write};

use crate::base::table::Table;

/// Every workbook here shows these cells, below a merged title. The column `marked` has a `%` that does not multiply.
const SHOWN: [[&str; 6]; 4] = [
    ["a", "0:01:07", "7%", "0.5", "20", "2024-01-02"],
    ["a", "0:02:00", "50%", "2", "30", "2024-01-02 12:00:00"],
    ["b", "26:00:00.5", "100%", "0.25", "40", "2024-01-03"],
    ["b", "0:00:30", "12.3456%", "3", "50", "2024-01-04"],
];
const HEADER: [&str; 6] = ["camera", "time", "score", "plain", "marked", "day"];
/// Python's xlwt wrote this file. Its first sheet has a percentage where the second has a plain number.
const XLS: &[u8] = include_bytes!("shown.xls");

fn cells(file: &[u8]) -> Vec<Vec<String>> {
    let table = Table::parse("book", file, Some("Answers")).unwrap();
    assert_eq!(table.header, HEADER);
    table.rows.into_iter().map(|row| row.cells).collect()
}

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Writes a record of an `.xlsb` file, which must be shorter than 128 bytes.
fn record(kind: u16, fields: &[&[u8]]) -> Vec<u8> {
    let kind = if kind < 0x80 { vec![kind as u8] } else { vec![kind as u8 | 0x80, (kind >> 7) as u8] };
    [kind, vec![fields.concat().len() as u8], fields.concat()].concat()
}

fn words(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u32]), text.encode_utf16().flat_map(u16::to_le_bytes).collect()].concat()
}

fn xlsb() -> Vec<u8> {
    let [plain, duration, time, built_in, custom, marked, date] = [0, 1, 2, 3, 4, 5, 6];
    let style = |format: u16| record(47, &[&[0; 2], &format.to_le_bytes(), &[0; 12]]);
    let format = |id: u16, code: &str| record(44, &[&id.to_le_bytes(), &string(code)]);
    let styles = [
        [record(615, &[&words(&[2])]), format(164, "0.0000%"), format(165, "0\"%\""), record(616, &[])].concat(),
        [record(626, &[&words(&[1])]), style(9), record(627, &[])].concat(),
        [record(617, &[&words(&[7])]), [0, 46, 21, 9, 164, 165, 22].map(style).concat(), record(618, &[])].concat(),
    ];

    let row = |row: u32| record(0, &[&words(&[row]), &[0; 13]]);
    let text = |column: u32, text: &str| record(6, &[&words(&[column, plain]), &string(text)]);
    let real = |column: u32, style: u32, value: f64| record(5, &[&words(&[column, style]), &value.to_le_bytes()]);
    let short = |style: u32, value: f64| record(16, &[&words(&[style]), &value.to_le_bytes()]);
    let whole = |column: u32, style: u32, value: u32| record(2, &[&words(&[column, style, (value << 2) | 2])]);
    let formula = |style: u32, value: f64| record(9, &[&words(&[2, style]), &value.to_le_bytes(), &[0; 10]]);
    let seconds = |style: u32, seconds: f64| real(1, style, seconds / 86_400.0);
    let rest =
        |number: f64, mark: u32, day: f64| [short(plain, number), whole(4, marked, mark), short(date, day)].concat();
    let merge = |rows_and_columns: [u32; 4]| record(176, &[&words(&rows_and_columns)]);
    let sheet = [
        [record(148, &[&words(&[0, 5, 0, 5])]), record(145, &[]), row(0), text(0, "Study"), row(1)].concat(),
        (0..).zip(HEADER).flat_map(|(column, title)| text(column, title)).collect(),
        [row(2), text(0, "a"), seconds(duration, 67.0), real(2, built_in, 0.07), rest(0.5, 20, 45_293.0)].concat(),
        [row(3), seconds(time, 120.0), formula(built_in, 0.5), rest(2.0, 30, 45_293.5)].concat(),
        [row(4), text(0, "b"), seconds(duration, 93_600.5), whole(2, built_in, 1), rest(0.25, 40, 45_294.0)].concat(),
        [row(5), seconds(time, 30.0), short(custom, 0.123_456), rest(3.0, 50, 45_295.0)].concat(),
        [record(146, &[]), [[0, 0, 0, 5], [2, 3, 0, 0], [4, 5, 0, 0]].map(merge).concat(), record(130, &[])].concat(),
    ];

    let tab = |id: &str, name: &str| record(156, &[&words(&[0, 1]), &string(id), &string(name)]);
    let book = [tab("b", "Notes"), tab("a", "Answers"), record(144, &[]), record(157, &[]), record(132, &[])];
    let link = |id: &str| format!(r#"<Relationship Id="{id}" Target="worksheets/{id}.bin"/>"#);
    let links = format!("<Relationships>{}{}</Relationships>", link("a"), link("b"));
    zipped(&[
        ("xl/workbook.bin", &book.concat()),
        ("xl/_rels/workbook.bin.rels", links.as_bytes()),
        ("xl/Styles.bin", &styles.concat()),
        ("xl/worksheets/a.bin", &sheet.concat()),
    ])
}

#[test]
fn an_xls_workbook_reads_as_it_is_shown() {
    assert_eq!(cells(XLS), SHOWN);
}

#[test]
fn an_xlsb_workbook_reads_as_it_is_shown() {
    assert_eq!(cells(&xlsb()), SHOWN);
}

#[test]
fn the_dates_of_an_ods_workbook_are_written_like_those_of_the_others() {
    let read = |iso: &str| super::text(&calamine::Data::DateTimeIso(iso.to_owned()));
    let dates = ["2024-01-02", "2024-01-02T12:00:00", "2024-01-03T00:00:00", "2024-01-04T00:00:00.000"];
    assert_eq!(dates.map(read), SHOWN.map(|[.., day]| day));
}

#[test]
fn damage_to_an_xls_workbook_gives_errors_and_no_panic() {
    let is_refused = |&at: &usize| {
        let mut damaged = XLS.to_vec();
        damaged[at] ^= 0xff;
        super::xls::percentages(&damaged, 1).is_err_and(|cause| cause.to_string() == "a record is cut short")
    };
    assert!((0..XLS.len()).filter(is_refused).count() > 0);
}
