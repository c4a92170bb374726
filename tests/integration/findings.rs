//! `study analyze`, on made-up tables.

use std::io::{Cursor, Write};

use serde_json::{Value, json};

use crate::support::{Desk, Run, items};

/// The means of `score` are 2.5, 6.5 and 3.5, and its variance is 1 in each group, so F is 13.
const CLEAN: &str = "\
participant,camera,score,trust
p1,first-person,1.5,1
p2,first-person,2.5,2
p3,first-person,3.5,2
p4,third-person,5.5,5
p5,third-person,6.5,4
p6,third-person,7.5,
p7,godlike,2.5,3
p8,godlike,3.5,1
p9,godlike,4.5,3
";

const EXPORTED: &str = "\
participant,camera,status,source,synthetic,hero_correct,background_age,background_plays,comment
1,godlike,complete,browser,no,50,21,daily,
2,godlike,complete,table,no,60,34,Daily,
3,godlike,complete,browser,no,70,21,never,fun
4,first-person,complete,browser,no,20,25,never,
5,first-person,complete,browser,no,40,40,daily,
6,first-person,pilot,browser,no,100,22,daily,
7,godlike,pilot,browser,no,0,22,daily,
8,first-person,dropped,browser,no,,,,
";

fn desk(table: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with("");
    desk.write("t.csv", table);
    desk
}

fn analyze(table: impl AsRef<[u8]>, flags: &str) -> Run {
    desk(table).run(format!("study analyze t.csv {flags}").trim_end())
}

fn findings(table: impl AsRef<[u8]>, flags: &str) -> Value {
    analyze(table, &format!("--json {flags}")).ends(0).json()
}

/// The terminal's text, and the report.
fn told(table: &str, flags: &str) -> [String; 2] {
    let desk = desk(table);
    [desk.run(format!("study analyze t.csv {flags}").trim_end()).ends(0).out, desk.text("out/t/report.html")]
}

fn keys(map: &Value) -> Vec<&str> {
    map.as_object().unwrap().keys().map(String::as_str).collect()
}

/// A table of `camera` and `x`.
fn of_groups(groups: &[(&str, &[f64])]) -> String {
    let rows = groups.iter().flat_map(|(name, values)| values.iter().map(move |value| format!("{name},{value}\n")));
    format!("camera,x\n{}", String::from_iter(rows))
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        archive.start_file(*name, stored).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The rows of `table` as XML, with the tags of a row, a number and a text. `{}` stands for what each holds.
fn sheet(table: &str, [row, number, text]: [&str; 3]) -> String {
    let cell = |cell: &str| if cell.parse::<f64>().is_ok() { number } else { text }.replace("{}", cell);
    table.lines().map(|line| row.replace("{}", &String::from_iter(line.split(',').map(cell)))).collect()
}

fn xlsx(table: &str) -> Vec<u8> {
    let rows = sheet(table, ["<row>{}</row>", "<c><v>{}</v></c>", r#"<c t="inlineStr"><is><t>{}</t></is></c>"#]);
    xlsx_of(&rows, "")
}

/// `after` follows the rows. The styles 1 to 3 are `[h]:mm:ss`, `h:mm:ss` and `0%`.
fn xlsx_of(rows: &str, after: &str) -> Vec<u8> {
    let styles = String::from_iter([0, 46, 21, 9].map(|format| format!(r#"<xf numFmtId="{format}"/>"#)));
    let link = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    zipped(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="Answers" sheetId="1" r:id="a"/></sheets></workbook>"#),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{rows}</sheetData>{after}</worksheet>")),
        ("xl/styles.xml", &format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
    ])
}

fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let tags = [
        "<table:table-row>{}</table:table-row>",
        r#"<table:table-cell office:value-type="float" office:value="{}"/>"#,
        r#"<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>"#,
    ];
    let table = |&(name, rows): &(&str, &str)| {
        format!(r#"<table:table table:name="{name}">{}</table:table>"#, sheet(rows, tags))
    };
    ods_of(&String::from_iter(sheets.iter().map(table)))
}

fn ods_of(tables: &str) -> Vec<u8> {
    let spaces =
        ["office", "table", "text"].map(|it| format!(r#"xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0""#));
    let content = format!("<office:spreadsheet {}>{tables}</office:spreadsheet>", spaces.join(" "));
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest:manifest/>"), ("content.xml", &content)])
}

#[test]
fn the_figures_are_those_worked_out_by_hand() {
    let found = findings(CLEAN, "");
    let (score, trust) = (&found["measures"]["score"], &found["measures"]["trust"]);
    assert_eq!(keys(&score["groups"]), ["first-person", "godlike", "third-person"]);
    assert_eq!(json!([score["groups"]["godlike"]["mean"], score["groups"]["godlike"]["sd"]]), json!([3.5, 1.0]));
    assert_eq!(json!([score["anova"]["df1"], score["anova"]["df2"]]), json!([2, 6]));
    // With two degrees of freedom above, p is (1 + 2F / df) to the power of −df / 2.
    assert!((score["anova"]["p"].as_f64().unwrap() - (3.0_f64 / 16.0).powi(3)).abs() < 1e-12);
    assert_eq!(json!([trust["missing"], trust["anova"]["df2"], trust["scale"]]), json!([1, 5, "five_point"]));
    analyze(CLEAN, "")
        .says("a significant difference in score between the groups, F(2, 6) = 13.00, p = .007, η² = .81")
        .says("third-person (M = 6.50, SD = 1.00) was higher than first-person (M = 2.50, SD = 1.00) by 4.00");
    analyze(CLEAN, "--alpha 0.001").says("no significant difference in score");
}

#[test]
fn levenes_result_picks_the_post_hoc_test() {
    analyze(CLEAN, "--measure score").says("By the Tukey test");
    let (wide, narrow) = ([0.0, 2.0, 5.0, 20.0, 21.0, 25.0], [40.0, 40.5, 41.0, 41.5, 42.0, 43.0]);
    let uneven = of_groups(&[("wide", &wide), ("narrow", &narrow)]);
    analyze(&uneven, "").says("found unequal variances").says("By the Games-Howell test, narrow");
    assert_eq!(findings(&uneven, "")["measures"]["x"]["post_hoc"], "games_howell");
    let six = String::from_iter((0..18).map(|row| format!("g{},{}\n", row / 3, row / 3 * 10 + row % 3)));
    analyze(format!("camera,x\n{six}"), "").says("By the Tukey test, 15 of the 15 pairs");
}

#[test]
fn tables_as_spreadsheets_save_them_read_like_clean_ones() {
    let german = format!("Studie;;;\n;;;\n{}", CLEAN.replace(',', ";").replace('.', ",")).replace('\n', "\r\n");
    let tabbed = format!("\u{feff}{}", CLEAN.replace(',', "\t"));
    let saved: [Vec<u8>; 8] = [
        german.into(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.replace("third-person", "Third Person").replacen("godlike", "God-like camera", 1).into(),
        CLEAN.replace("7.5,", "7.5,n/a").into(),
        CLEAN.replace("trust\n", "trust\nId,Which video?,How many?,How much?\n").into(),
        format!("{CLEAN}Total,,37.5,21\n,Mean,4.2,2.6\n").into(),
        xlsx(&format!("Study\n{CLEAN}")),
        ods(&[("Notes", "by,me"), ("Answers", CLEAN)]),
    ];
    let clean = findings(CLEAN, "");
    for (index, table) in saved.iter().enumerate() {
        assert_eq!(findings(table, "")["measures"], clean["measures"], "table {index}");
    }
    let book = ods(&[("All", CLEAN), ("Few", EXPORTED)]);
    assert_eq!(findings(&book, "--sheet all")["participants"], 9);
    analyze(&book, "--sheet Data").ends(2).says("use one of: All, Few");
}

#[test]
fn pilots_and_drop_outs_are_left_out_and_counted() {
    for text in told(EXPORTED, "--exclude source=Table") {
        assert!(text.contains("Left out: 2 pilots, 1 drop-out and 1 row with source=Table."), "{text}");
    }
    let found = findings(EXPORTED, "");
    assert_eq!(found["left_out"][0], json!({"reason": "pilot", "count": 2, "lines": [7, 8]}));
    assert_eq!(found["measures"]["hero_correct"]["groups"]["godlike"]["mean"], 60.0);
    let flags = ["", "--keep-pilots", "--keep-pilots --keep-dropouts"];
    assert_eq!(flags.map(|flags| findings(EXPORTED, flags)["participants"].clone()), [5, 7, 8]);
    analyze(EXPORTED, "--exclude source=tabel").ends(0).says("No row has source=tabel").says("Did you mean `table`?");
}

#[test]
fn background_and_text_are_counted_unless_columns_are_chosen() {
    let found = findings(EXPORTED, "");
    assert_eq!(keys(&found["measures"]), ["hero_correct"]);
    assert_eq!(keys(&found["counts"]), ["background_age", "background_plays", "comment"]);
    let daily = &found["counts"]["background_plays"]["answers"]["daily"];
    assert_eq!(*daily, json!({"n": 3, "groups": {"first-person": 1, "godlike": 2}}));
    let chosen = findings(EXPORTED, "--group background-plays --measure Background_Age");
    assert_eq!([keys(&chosen["groups"]), keys(&chosen["measures"])].concat(), ["daily", "never", "background_age"]);
    assert_eq!(keys(&findings(CLEAN, "--skip score")["measures"]), ["trust"]);
    analyze(CLEAN.replace("camera", "view"), "").ends(0).says("the groups are those of view");
}

#[test]
fn made_up_answers_are_labelled_everywhere() {
    let partly = EXPORTED.replacen("browser,no", "browser,yes", 1);
    for (table, flags) in [(partly.as_str(), ""), (CLEAN, "--synthetic")] {
        let found = findings(table, flags);
        assert_eq!(found["synthetic"], true);
        for text in told(table, flags).iter().chain([&found["notice"].to_string()]) {
            assert!(text.contains("ynthetic") && text.contains("no finding about people"), "{text}");
        }
    }
    assert!(told(EXPORTED, "").iter().all(|text| !text.contains("no finding")));
}

#[test]
fn what_cannot_be_tested_gets_a_note_and_never_nan() {
    let varied: &[f64] = &[1.0, 2.0, 4.0];
    let cases = [
        (of_groups(&[("a", &[0.1; 3]), ("b", &[0.1; 3])]), "Every answer is 0.1, so no test"),
        (of_groups(&[("a", &[1.0; 3]), ("b", &[2.0; 3])]), "do not vary within any group"),
        (of_groups(&[("a", varied), ("b", &[2.0; 3])]), "do not vary within b, so Welch"),
        (of_groups(&[("a", varied), ("b", varied), ("c", &[9.0])]), "The group c has only one answer"),
        (of_groups(&[("a", &[1.0]), ("b", &[2.0])]), "Fewer than two groups"),
        (of_groups(&[("a", varied)]), "There is only one group, a"),
        (of_groups(&[("a", &[1.0, 2.0]), ("b", &[3.0, 7.0])]), "Levene's test cannot be made"),
        (of_groups(&[("godlike", &[2.0; 4]), ("godlik", &[1.0])]), "Did you mean `godlike`?"),
        (CLEAN.replace("p2", "p1"), "More than one row has the participant p1"),
    ];
    for (table, note) in cases {
        for text in told(&table, "") {
            assert!(text.contains(note) && !text.contains("NaN") && !text.contains("inf"), "{note}: {text}");
        }
    }
    let constant = &findings(of_groups(&[("a", varied), ("b", &[2.0; 3])]), "")["measures"]["x"];
    assert!(constant["welch"].is_null() && items(&constant["games_howell"]).len() == 1);
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let cases = [
        (CLEAN.replace("6.5", "six"), "", "t.csv, line 6: `six` in the column `score` is not a number"),
        (CLEAN.replace("6.5", "1e200"), "", "t.csv, line 6: `1e200` in the column `score` is too large"),
        (CLEAN.replace("2.5,2", "2,5,2"), "", "t.csv, line 3: 5 cells"),
        (CLEAN.into(), "--measure scor", "did you mean `score`?"),
        (CLEAN.into(), "--measure camera", "holds the groups"),
        (CLEAN.into(), "--exclude pilot", "as in source=table"),
        (CLEAN.into(), "--alpha 5", "between 0 and 1"),
        (EXPORTED.into(), "--exclude status=complete", "every row of t.csv is left out: 2 pilots"),
        ("camera,x\n".into(), "", "no rows"),
        ("camera,x\na,Agree\nb,Disagree\n".into(), "", "no column of numbers"),
        ("u,v,x\na,c,1\na,d,2\nb,c,3\nb,d,4\n".into(), "", "name it with --group, from: u, v"),
        ("camera;x\na;1,250\nb;2,500\n".into(), "", "--decimal comma"),
    ];
    for (table, flags, cause) in cases {
        analyze(table, flags).ends(2).says(cause);
    }
    assert_eq!(findings("camera;x\na;1,250\nb;2,500\n", "--decimal comma")["measures"]["x"]["overall"]["max"], 2.5);
}

#[test]
fn the_report_stands_alone_and_keeps_text_as_text() {
    let [_, report] = told(&CLEAN.replace("godlike", "<script>").replace("trust", "<img src=x>\""), "");
    assert!(!report.contains("<script") && !report.contains("<img") && !report.contains("http"));
    assert!(report.contains("&lt;img src=x&gt;&quot;") && report.contains("F(2, 6) = 13.00, p = .007"));
    // Two plots of each measure, a dot for each answer, and five white-edged bars for each group of the five-point item.
    assert_eq!(["<svg", "<circle", "stroke=\"#ffffff\""].map(|mark| report.matches(mark).count()), [4, 17, 15]);
}

#[test]
fn json_writes_a_report_only_where_told_and_never_over_a_strangers() {
    let desk = desk(CLEAN);
    desk.run("study analyze t.csv --json").ends(0);
    assert!(!desk.path("out").exists());
    for _ in 0..2 {
        desk.run("study analyze t.csv --json -o mine").ends(0).says("report.html");
    }
    desk.write("theirs/report.html", "kept");
    desk.run("study analyze t.csv -o theirs").ends(2).says("is in the way");
    assert_eq!(desk.text("theirs/report.html"), "kept");
}

#[test]
fn merged_cells_durations_and_percentages_read_as_they_are_shown() {
    let shown = "camera,time,share\na,0:01:07,7%\na,0:02:00,50%\nb,26:00:00.5,100%\nb,0:00:30,25%\n";
    // The third column has the style of the time, and the fourth its seconds. `c` is hidden under a merged cell.
    let rows = [
        ("a", "PT00H01M07S", 1, 67.0, 0.07),
        ("", "PT2M", 2, 120.0, 0.5),
        ("b", "P1DT2H0.5S", 1, 93_600.5, 1.0),
        ("c", "PT30S", 2, 30.0, 0.25),
    ];
    let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let cells = rows.map(|(group, _, style, seconds, share)| {
        format!(
            r#"<row>{}<c s="{style}"><v>{}</v></c><c s="3"><v>{share}</v></c></row>"#,
            text(group),
            seconds / 86_400.0
        )
    });
    let header = ["camera", "time", "share"];
    let merges = r#"<mergeCells><mergeCell ref="A1:C1"/><mergeCell ref="A3:A4"/><mergeCell ref="A5:A9"/></mergeCells>"#;
    let xlsx = xlsx_of(
        &format!("<row>{}</row><row>{}</row>{}", text("Study"), header.map(text).concat(), cells.concat()),
        merges,
    );

    let text = |tag: &str, span: u8, text: &str| {
        format!(
            r#"<table:{tag} table:number-rows-spanned="{span}" office:value-type="string" office:string-value="{text}"/>"#
        )
    };
    let cells = rows.map(|(group, time, style, _, share)| {
        let group = if style == 1 { text("table-cell", 2, group) } else { text("covered-table-cell", 1, group) };
        format!(
            r#"<table:table-row>{group}<table:table-cell office:value-type="time" office:time-value="{time}"/>
            <table:table-cell office:value-type="percentage" office:value="{share}"/></table:table-row>"#
        )
    });
    let ods = ods_of(&format!(
        r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="3"><table:table-cell/></table:table-row>
        <table:table-row>{}</table:table-row>{}</table:table>"#,
        header.map(|title| text("table-cell", 1, title)).concat(),
        cells.concat()
    ));
    let clean = findings("camera,time,share\na,67,7\na,120,50\nb,93600.5,100\nb,30,25\n", "");
    for (index, table) in [shown.into(), xlsx, ods].iter().enumerate() {
        let found = findings(table, "");
        assert_eq!(found["measures"], clean["measures"], "table {index}");
        assert_eq!(found["notes"], json!(["The times in the column time are given in seconds."]));
    }
}

#[test]
fn several_options_are_counted_one_by_one_beside_those_who_gave_no_answer() {
    let table =
        "camera,x,background_plays,background_age\na,1,Chess; Go,\na,2,Go,20\nb,3,\"Cards, dice; Go\",\nb,5,,\n";
    let plays = &findings(table, "")["counts"]["background_plays"];
    assert_eq!(keys(&plays["answers"]), ["Cards, dice", "Chess", "Go"]);
    assert_eq!(plays["answers"]["Go"], json!({"n": 3, "groups": {"a": 2, "b": 1}}));
    assert_eq!(json!([plays["answered"], plays["no_answer"]]), json!([3, {"n": 1, "groups": {"a": 0, "b": 1}}]));
    let [text, report] = told(table, "");
    assert!(text.contains("Go (3), 1 gave no answer") && text.contains("20 (1), 3 gave no answer"), "{text}");
    assert!(report.contains("Go</th><td>2</td><td>1</td><td>3</td><td>100.0%"));
    assert!(report.contains("<i>no answer</i></th><td>1</td><td>2</td><td>3</td>"));
}

#[test]
fn a_service_s_own_rows_and_columns_are_no_answers() {
    let table = "\
Status,IPAddress,Progress,Finished,ResponseId,camera,Q1
Response Type,IP Address,Progress,Finished,Response ID,camera,How many?
0,192.0.2.1,100,1,R_1,a,1
1,,100,1,R_2,a,9
9,192.0.2.2,100,1,R_3,b,9
4,192.0.2.3,100,1,R_4,b,2
0,192.0.2.4,50,0,R_5,b,9
";
    let found = findings(table, "");
    assert_eq!((keys(&found["measures"]), keys(&found["counts"])), (vec!["Q1"], vec![]));
    let left_out =
        json!([{"reason": "preview", "count": 2, "lines": [4, 5]}, {"reason": "dropped", "count": 1, "lines": [7]}]);
    assert_eq!(found["left_out"], left_out);
}
