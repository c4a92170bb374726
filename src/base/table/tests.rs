use super::*;

fn table(bytes: impl AsRef<[u8]>) -> Table {
    Table::parse("t.csv", bytes.as_ref(), None).unwrap()
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    Table::parse("t.csv", bytes.as_ref(), None).unwrap_err().to_string()
}

fn numbers(text: &str, mark: Option<DecimalMark>) -> Result<Vec<Option<f64>>, String> {
    table(text).numbers(1, mark).into_iter().map(|read| read.map_err(|error| error.message().to_owned())).collect()
}

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let clean = "id,camera,score\né1,near,3\né2,far,\n";
    let saved: [Vec<u8>; 10] = [
        clean.into(),
        "\u{feff}Study, spring;;\r\n;;\r\nid;camera;score\r\né1;near;3\r\n;;\r\né2;far;\r\n".into(),
        "sep=|\nid|camera|score\né1|near|3\né2|far".into(),
        "Exported,today\nBy,me\n\nid,camera,score,\né1,near,3,\né2,far,,\n".into(),
        "id, camera, score\n \"é1\", \"near\", 3\né2, far, \n".into(),
        "```csv\nid,camera,score\né1,near,3\nid,camera,score\né2,far,\n```\n".into(),
        ",id,camera,score\n,é1,near,3\n,é2,far,,,\n".into(),
        b"id,camera,score\r\xe91,near,3\r\xe92,far,\r".into(),
        utf16(&format!("\u{feff}{}", clean.replace(',', "\t"))),
        utf16(&format!("\u{feff}{clean}")),
    ];
    for bytes in saved {
        let table = table(&bytes);
        assert_eq!(table.header, ["id", "camera", "score"], "{}", bytes.escape_ascii());
        let cells = Vec::from_iter(table.rows.into_iter().map(|row| row.cells));
        assert_eq!(cells, [["é1", "near", "3"], ["é2", "far", ""]], "{}", bytes.escape_ascii());
    }
}

#[test]
fn lines_are_those_of_the_file() {
    let table = table("Title\r\n\r\na,b\r\n\r\n\r\n1,\"two\r\nlines\"\r\n2,x\r\n");
    assert_eq!(Vec::from_iter(table.rows.iter().map(|row| row.line)), [6, 8]);
}

#[test]
fn a_column_without_a_name_gets_its_number() {
    assert_eq!(table(",camera,score\n0,near,3\n1,far,4\n").header, ["column 1", "camera", "score"]);
}

#[test]
fn columns_are_found_by_any_spelling_and_the_exact_one_first() {
    let table = table("Bride Correct,q11,q1_1\n1,2,3\n");
    assert_eq!(["bride_correct", "Q1_1", "q11", "x"].map(|name| table.column(name)), [Some(0), Some(2), Some(1), None]);
    assert_eq!(["Third Person", "ＴＨＩＲＤ_person.", "third–person"].map(key), ["thirdperson"; 3]);
}

#[test]
fn broken_tables_are_refused_with_the_place() {
    assert!(error(" \n,,\n").contains("t.csv is empty"));
    assert!(error("a,b\nx,y\nx,2,5\n").contains("t.csv, line 3: 3 cells, but the header on line 1 has 2"));
    assert!(error("a,b,A\n1,2,3\n").contains("line 1: two columns are named `A`"));
    let open = error("a,b\n1,2\n3,\"x\n4,5\n");
    assert!(open.contains("never closed") && open.contains("t.csv:3"), "{open}");
    assert!(error(b"PK\x03\x04 and no more").contains("not a workbook"));
    assert!(error(utf16("a,b\n1,2\n")).contains("UTF-16 with no byte-order mark"));
}

#[test]
fn numbers_are_read_as_any_country_writes_them() {
    let read = numbers("a;b\nx;35,71\nx;1.234,5\nx;1 234\nx;75 %\nx;−2\nx;1,5E+2\nx;７\nx;n/a\nx;-\nx;1.250\n", None);
    let values = [35.71, 1234.5, 1234.0, 75.0, -2.0, 150.0, 7.0].map(Some);
    assert_eq!(read.unwrap(), [&values[..], &[None, None, Some(1250.0)]].concat());
    assert_eq!(numbers("a,b\nx,\"1,234\"\nx,.5\n", None).unwrap(), [Some(1234.0), Some(0.5)]);
    assert_eq!(numbers("a,b\nx,1.234\n", None).unwrap(), [Some(1.234)]);
    assert!(!["inf", "1e999", "1.2.3", "12,34,5", "3 or 4", "2024-01-02", "%", "--1"].into_iter().any(is_number));
}

#[test]
fn a_number_with_two_readings_needs_evidence_or_a_word() {
    let refusal = numbers("a;b\nx;1,234\n", None).unwrap_err();
    assert_eq!(refusal, "t.csv, line 2: `1,234` in the column `b` may be 1234 or 1.234");
    assert_eq!(numbers("a;b\nx;1,234\n", Some(DecimalMark::Point)).unwrap(), [Some(1234.0)]);
    assert_eq!(numbers("a;b\n0,5;1,234\n", None).unwrap(), [Some(1.234)]);
}

#[test]
fn written_text_is_no_formula_and_reads_back_unchanged() {
    let typed = ["=1+1", "@x", "-1+2", "'=kept", "so;=1", "a,\"b\"\n+c", "'tis", "-3.5", "é"].map(String::from);
    let bytes = csv(&[Vec::from_iter((0..typed.len()).map(|at| format!("c{at}"))), typed.to_vec()]);
    let text = String::from_utf8(bytes.clone()).unwrap();
    assert!(text.starts_with("\u{feff}c0,c1"));
    assert!(text.ends_with("\r\n'=1+1,'@x,'-1+2,''=kept,so;'=1,\"a,\"\"b\"\"\n'+c\",'tis,-3.5,é\r\n"), "{text}");
    assert_eq!(table(bytes).rows[0].cells, typed);
}
