//! What users have stored opens whole. The files in `tests/stored/format-1` were written by the first release, from the
//! level, map and questionnaire beside them. They are never written again.

use std::path::Path;

use crate::support::{Desk, items, texts};

fn desk() -> Desk {
    fn copy(from: &Path, desk: &Desk, to: &Path) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() {
                copy(&from, desk, &to);
            } else {
                desk.write(to.to_str().unwrap(), std::fs::read(from).unwrap());
            }
        }
    }
    let desk = Desk::with("");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1"), &desk, Path::new(""));
    desk
}

#[test]
fn a_story_and_a_played_game_have_all_their_steps() {
    let desk = desk();
    for (name, count) in [("story", 5), ("play", 2)] {
        desk.run(&format!("board level.yaml --story {name}.json --grid 6x5 -o out")).ends(0);
        let (saved, board) =
            (desk.json(&format!("{name}.json")), desk.json(&format!("out/story-{name}/storyboard.json")));
        let drawn = items(&board["solutions"][0]["panels"]).iter().flat_map(|panel| items(&panel["steps"]));
        let deeds = items(&saved["events"]).iter().filter(|event| event["kind"] == "step").map(|event| &event["step"]);
        let drawn = texts(drawn);
        assert_eq!((drawn.len(), drawn), (count, texts(deeds)));
    }
}

#[test]
fn a_plan_is_valid_and_a_directors_cut_is_made() {
    let desk = desk();
    desk.run("validate level.yaml route.plan").ends(0).says("5 steps");
    let with_cut = desk.film("cinematic");
    std::fs::remove_file(desk.path("level.director.yaml")).unwrap();
    assert_ne!(with_cut["shots"], desk.film("cinematic")["shots"]);
}

#[test]
fn a_map_is_imported_again_over_the_designers_changes() {
    let desk = desk();
    let edited = desk.text("keep.yaml") + "revision: mine\n";
    desk.write("keep.yaml", &edited);
    desk.run("import keep.tmx -o keep.yaml").ends(0);
    assert_eq!(desk.text("keep.yaml"), edited);
    desk.run("check keep.yaml").ends(0);
}

#[test]
fn a_study_keeps_its_answers() {
    let desk = desk();
    desk.run("study export study -o scores.csv").ends(0).says("1 complete");
    let table = desk.text("scores.csv");
    assert!(table.contains(",complete,browser,no,66.") && table.contains(",4,30,Chess; Video games,"), "{table}");
}
