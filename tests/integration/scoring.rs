//! `study score`.

use crate::served::{KEY, QUESTIONNAIRE, lines};
use crate::support::Desk;

const PAPER: &str = "\
participant,video,took_key,sang,hid,likes,age,plays,remarks
ann,a,Yes,No,Yes,4,30.5,\"Chess; Cards, dice\",=1+1
bob,b,No,No,,1,41,,
cat,c,Not sure,No,Yes,,,,
";

/// Scoring needs no videos.
pub fn desk() -> Desk {
    let desk = Desk::with("");
    desk.write("study/questionnaire.yaml", QUESTIONNAIRE);
    desk.write("study/key.yaml", KEY);
    desk.write("paper.csv", PAPER);
    desk
}

fn scored(desk: &Desk, table: &str, flags: &str) -> Vec<String> {
    desk.write("paper.csv", table);
    desk.run(format!("study score study paper.csv {flags}").trim_end()).ends(0);
    lines(desk, "study/paper-scores.csv")
}

#[test]
fn a_table_is_marked_however_its_columns_and_answers_are_written() {
    let desk = desk();
    let expected = [
        "participant,camera,status,source,synthetic,hero_correct,likes,\
         background_age,background_plays,background_remarks",
        "ann,third-person,complete,table,no,100,4,30.5,\"Chess; Cards, dice\",'=1+1",
        "bob,godlike,complete,table,no,33.33,1,41,,",
        "cat,first-person,dropped,table,no,66.67,,,,",
    ];
    let numbered = "Our study\n\nID;Video;Q1;2;Question 3;4.;5;6;7\n\
                    ann;A;y;N;YES;4 - Agree;30,5;cards, dice, chess;=1+1\n\
                    bob;b.mp4;n;no;-;disagree completely;41;;\ncat;Video C;don't know;No;true;;;;\n";
    let titles = "Camera,did the thief take the key,2. Did the thief sing <i>aloud</i>?,Thief [Did the thief hide?]";
    let second_header = "Who,Group,Did the thief take the key?,,Did the thief hide?,,How old are you?,,Any remarks?";
    let worded = PAPER.replace("video,took_key,sang,hid", titles).replace(",a,", ",Third Person,");
    let worded = worded.replace("\nann", &format!("\n{second_header}\nann"));
    let raw = scored(&desk, PAPER, "--raw").join("\n");
    for table in [PAPER, numbered, &worded, &raw] {
        assert_eq!(scored(&desk, table, ""), expected, "{table}");
    }
    let marked = scored(&desk, PAPER, "--raw --pilot --synthetic");
    assert!(marked[3].starts_with("cat,first-person,pilot,table,yes,"));
    assert_eq!(scored(&desk, &marked.join("\n"), "--raw"), marked);
    assert!(!desk.path("study/answers.sqlite").exists());
}

#[test]
fn what_is_not_understood_is_named_by_row_and_column() {
    let desk = desk();
    for (old, new, cause) in [
        ("b,No", "b,Nope", "line 3: `Nope` in the column `took_key`"),
        ("Yes,4", "Yes,2 - Agree", "line 2: `2 - Agree` in the column `likes`"),
        ("41", "old", "line 3: `old` in the column `age`"),
        ("cat,c", "cat,d", "line 4: `d` in the column `video`"),
        ("cat,c", "cat,", "line 4: the column `video` or `camera` is empty"),
        ("video", "film", "no column `video` or `camera`"),
        ("sang", "sung", "no column for question 2, `sang`"),
        ("remarks", "Q1", "`took_key` and `Q1` both stand for `took_key`"),
    ] {
        desk.write("paper.csv", PAPER.replace(old, new));
        desk.run("study score study paper.csv").ends(2).says(cause);
    }
    assert!(!desk.path("study/paper-scores.csv").exists());
    desk.write("paper.csv", PAPER.replace("remarks", "notes"));
    desk.run("study score study paper.csv").ends(0).says("left out: `notes`").says("stay empty: `remarks`");
    desk.write("paper.csv", "video,1,2,3,Timing - 4\na,y,,n,2\n");
    desk.run("study score study paper.csv").ends(0).says("the column `2` is empty").says("left out: `Timing - 4`");
}

#[test]
fn only_a_table_of_scores_is_written_over() {
    let desk = desk();
    for name in ["study/key.yaml", "paper.csv"] {
        let before = desk.read(name);
        desk.run(&format!("study score study paper.csv -o {name}")).ends(2).says("choose another file");
        assert_eq!(desk.read(name), before);
    }
    desk.run("study score study paper.csv --raw -o raw.csv").ends(0);
    desk.run("study score study raw.csv -o ./raw.csv").ends(2).says("being scored");
    desk.run("study score study paper.csv -o study").ends(2).says("is in the way");
    desk.run("study score . paper.csv").ends(2).says("is not a study");
}

/// Its tags are not the questions' numbers, and it has a question of its own.
const QUALTRICS: &str = "\
StartDate,Status,Finished,ResponseId,Q4,Q2,Q1,Q3,Q9_1,Q5,Q5,video
Start Date,Response Type,Finished,Response ID,Do you agree to take part?,Did the thief take the key?,\
Did the thief sing <i>aloud</i>?,Did the thief hide?,Well - how far? - The butler likes the thief.,How old are you?,\
What do you play? - Selected Choice,video
IDS
2026-01-05,IP Address,True,R_1,Yes,Yes,No,Yes,Agree,30,\"Chess,Cards, dice\",a
2026-01-05,Survey Preview,True,R_2,Yes,Yes,No,Yes,Agree,test,,
2026-01-05,Spam,True,R_3,Yes,Yes,No,Yes,Agree,30,,b
2026-01-05,IP Address,False,R_4,Yes,No,No,Yes,Disagree,41,,b
2026-01-05,IP Address,True,R_5,No,,,,,,,
";

#[test]
fn a_qualtrics_export_goes_by_its_texts_and_has_only_its_participants() {
    let (desk, ids) = (desk(), ["\"{\"\"ImportId\"\":\"\"x\"\"}\""; 12].join(","));
    let (csv, workbook) = (QUALTRICS.replace("IDS", &ids), QUALTRICS.replace("IDS\n", ""));
    let coded = csv.replace("IP Address", "0").replace("Survey Preview", "1").replace("Spam", "8");
    let coded = coded.replace("True", "1").replace("False", "0");
    let joined = format!("{csv}{}", Vec::from_iter(csv.lines().take(3)).join("\n"));
    for table in [&csv, &workbook, &coded, &joined] {
        let rows = [
            "R_1,third-person,complete,table,no,100,4,30,\"Chess; Cards, dice\",",
            "R_4,godlike,dropped,table,no,66.67,2,41,,",
        ];
        assert_eq!(scored(&desk, table, "")[1..], rows, "{table}");
    }
    desk.run("study score study paper.csv")
        .says("left out: 2 rows marked as preview, test or spam, and 1 row with no video and no answer")
        .says("are left out: `Q4` (Do you agree to take part?)\n");
    desk.write("paper.csv", csv.replace("thief hide?", "butler hide?"));
    desk.run("study score study paper.csv").ends(2).says("no column for question 3, `hid`");
}

#[test]
fn a_survey_monkey_export_has_two_headers_and_a_column_for_each_option() {
    let table = "\
Respondent ID,Collector ID,Did the thief take the key?,,,The thief,,What do you play?,,,,How old are you?,video
,,Yes,No,Not sure,Did the thief sing <i>aloud</i>?,Did the thief hide?,Video games,\"Cards, dice\",Chess,Other,\
Open-Ended Response,
101,55,Yes,,,No,Yes,Video games,,Chess,Go,30,a
102,55,,No,,No,Yes,,\"Cards, dice\",,Go,41,b
";
    let desk = desk();
    let rows = [
        "101,third-person,complete,table,no,100,,30,Chess; Video games,",
        "102,godlike,complete,table,no,66.67,,41,\"Cards, dice\",",
    ];
    assert_eq!(scored(&desk, table, "")[1..], rows);
    for (old, new, cause) in [
        ("55,Yes,,", "55,Yes,No,", "line 3: `took_key` takes one answer, but has Yes and No"),
        (",,Yes,No,Not", ",,Aye,No,Not", "options of `took_key`, but none for `Yes`"),
        ("Chess,Go", "Poker,Go", "line 3: `Poker` in the column `What do you play? - Chess` is not a tick"),
    ] {
        desk.write("paper.csv", table.replace(old, new));
        desk.run("study score study paper.csv").ends(2).says(cause);
    }
}
