//! `study build`, and a whole study from there to its report.

use std::collections::BTreeSet;

use crate::browser::{Answer, Browser};
use crate::served::{Served, Visitor, lines};
use crate::support::{CELLAR, Desk, items};
use crate::video::{probe, shape};

const BUILD: &str = "study build level.yaml --size 96x54 --fps 2 -o study";

/// The cells of each row of the visibility report.
fn visibility(desk: &Desk) -> Vec<Vec<String>> {
    let cells = |record: csv::Result<csv::StringRecord>| record.unwrap().iter().map(str::to_owned).collect();
    csv::Reader::from_path(desk.path("study/visibility.csv")).unwrap().records().map(cells).collect()
}

#[test]
fn conceal_goes_from_one_command_through_participants_to_a_report() {
    let desk = Desk::with_shipped("conceal");
    desk.run(BUILD).ends(0).says("built a study of story");
    let videos = ["a", "b", "c"].map(|letter| format!("study/videos/{letter}.mp4"));
    for video in &videos {
        let (seen, bytes) = (probe(&desk, video), String::from_utf8_lossy(&desk.read(video)).into_owned());
        assert_eq!((items(&seen["streams"]).len(), items(&seen["chapters"]).len()), (1, 0));
        assert!(["person", "godlike", "Bride"].iter().all(|word| !bytes.contains(word)));
        assert_eq!(shape(&desk, video), shape(&desk, &videos[0]));
    }
    let (rows, questionnaire) = (visibility(&desk), desk.text("study/questionnaire.yaml"));
    let asked = Vec::from_iter(rows.iter().filter(|row| row[7].starts_with("question")));
    assert!(asked.len() >= 12 && asked.iter().all(|row| row[6] == "yes"), "{rows:?}");
    assert!(rows.iter().any(|row| row[7].starts_with("left out: not shown by")));
    for part in ["protagonist", "others", "relationships", "background"] {
        assert!(questionnaire.contains(&format!("name: {part}")), "{questionnaire}");
    }
    assert!(desk.read("study/questionnaire.pdf").starts_with(b"%PDF"));

    // The participants watch it fast.
    let key = desk.text("study/key.yaml");
    let seconds = key.lines().find(|line| line.starts_with("seconds:")).unwrap();
    desk.write("study/key.yaml", key.replace(seconds, "seconds: 1"));
    let happened = BTreeSet::from_iter(rows.iter().map(|row| row[2].as_str()));
    let (served, browser) = (Served::start(&desk, "study", &["--synthetic"]), Browser::new());
    for slips in 0..6 {
        browser.take_part(&served.url, |asked| {
            let truth = usize::from(!happened.contains(asked.text.as_str()));
            let is_statement = asked.options[0] == "Yes";
            Answer::Tick(vec![match is_statement {
                true if asked.number <= slips => 1 - truth,
                true => truth,
                false => slips % asked.options.len(),
            }])
        });
    }
    desk.run("study export study").ends(0).says("6 complete");
    let scores = lines(&desk, "study/scores.csv");
    assert!(scores[0].contains(",protagonist_correct,others_correct,") && scores[1].contains(",yes,100,100,"));
    let findings = desk.run("study analyze study/scores.csv --json -o report").ends(0).json();
    assert!(findings["measures"]["protagonist_correct"]["anova"]["f"].is_number(), "{findings}");
    let report = desk.text("report/report.html");
    assert!(report.contains("F(2, 3) = ") && report.to_lowercase().contains("synthetic"));
}

#[test]
fn a_rebuild_keeps_edits_and_is_refused_once_there_are_answers() {
    let desk = Desk::with(CELLAR);
    desk.run(BUILD).ends(0).says("there is no part on the others");
    let edited = desk.text("study/questionnaire.yaml").replace("How old are you?", "Your age?");
    desk.write("study/questionnaire.yaml", &edited);
    let printed = desk.read("study/questionnaire.pdf");
    desk.run("study print study").ends(0);
    assert!(desk.read("study/questionnaire.pdf") != printed);
    desk.run(BUILD).ends(0).says("questionnaire.old-1.yaml");
    assert_eq!(desk.text("study/questionnaire.old-1.yaml"), edited);

    Visitor::consenting(&Served::start(&desk, "study", &[]));
    let video = desk.read("study/videos/a.mp4");
    desk.run(&format!("{BUILD} --solution 2")).ends(2).says("has answers");
    assert!(desk.read("study/videos/a.mp4") == video);
}

#[test]
fn a_study_needs_two_cameras_and_something_to_film() {
    let desk = Desk::with(CELLAR);
    desk.run(&format!("{BUILD} --camera godlike")).ends(2).says("at least two cameras");
    desk.run(&format!("{BUILD} --follow nobody")).ends(2).says("nobody");
    desk.run(&format!("{BUILD} --without unlock --without blow")).ends(1);
    assert!(!desk.path("study/key.yaml").exists());
}
