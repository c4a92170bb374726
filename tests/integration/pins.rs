//! Pins and exact places.

use serde_json::{Value, json};

use crate::support::{CELLAR, Desk, items};

fn pinned(pins: &str) -> Desk {
    Desk::with(format!("{CELLAR}pins:\n{pins}"))
}

fn numbers(list: &Value) -> Vec<f64> {
    items(list).iter().map(|number| (number.as_f64().unwrap() * 100.0).round() / 100.0).collect()
}

#[test]
fn the_more_particular_pin_wins_and_the_rest_of_both_hold() {
    let panels = pinned(
        "  take thief key: {caption: 'Got {key}!'}
  take: {caption: Any., idiom: high-angle}
  unlock: [{nth: 2, caption: Never.}, {nth: 1, panel: pick-lock}]
  establish: {caption: Night.}",
    )
    .sketch();
    assert_eq!((&panels[0]["caption"], &panels[1]["caption"]), (&json!("Night."), &json!("Got the key!")));
    assert_eq!((&panels[1]["idiom"], &panels[2]["template"]), (&json!("high-angle"), &json!("pick-lock")));
    assert_eq!(panels[2]["caption"], "The thief picks the gate.");
}

#[test]
fn a_camera_copied_from_the_listing_holds_and_moves_with_its_room() {
    let at = |corner: &str| CELLAR.replace("{theme: mansion}", &format!("{{theme: mansion, at: {corner}}}"));
    let free = Desk::with(at("[0, 0]")).sketch();
    let pin = &free[1]["pin"];
    let edited = at("[20, 10]").replace("things:", "things:\n  vase: {in: cellar}");
    let moved =
        Desk::with(format!("{edited}pins: {}", json!({pin["key"].as_str().unwrap(): {"camera": pin["camera"]}})))
            .sketch();
    let [was, now] = [&free, &moved].map(|panels| numbers(&panels[1]["camera"]["position"]));
    assert_eq!(numbers(&json!([now[0] - was[0], now[1] - was[1], now[2] - was[2]])), [20.0, 10.0, 0.0]);
    assert_eq!((&moved[1]["idiom"], &moved[1]["camera"]["fov"]), (&json!("pinned"), &free[1]["camera"]["fov"]));
}

#[test]
fn a_pinned_pose_or_face_changes_the_picture() {
    let camera = &Desk::with(CELLAR).sketch()[1]["pin"]["camera"];
    let picture = |more: &str| {
        let desk = pinned(&format!("  take: {{camera: {camera}, {more}}}"));
        desk.sketch();
        desk.read("out/solution-01/panel-02.png")
    };
    let [plain, posed, surprised] = ["", "pose: cheer", "face: {thief: shock}"].map(picture);
    assert!(plain != posed && plain != surprised);
}

#[test]
fn a_wrong_pin_is_an_error_at_its_line_and_an_orphan_is_only_a_warning() {
    pinned("  take: {idiom: low-angel}").run("board level.yaml").ends(2).says("low-angle").says("level.yaml:39");
    pinned("  take: {pose: chear}").run("board level.yaml").ends(2).says("cheer");
    pinned("  take: {camera: {from: [1, 1, 1]}}").run("solve level.yaml").ends(2).says("needs `from` and `to`");
    pinned("  take thief vase: {pose: cheer}").run("solve level.yaml").ends(0).says("this pin is left out");
}

#[test]
fn a_thing_is_where_it_is_placed() {
    let placed = |at: &str| {
        let level = CELLAR.replace("key: {in: hall}", &format!("key: {{in: hall, at: {at}, facing: east}}"));
        Desk::with(level + "pins: {take: {idiom: close-up}}")
    };
    for (at, [x, y]) in [("[1.5, 1.5]", [1.5, 1.5]), ("[6.5, 5.5, 1]", [6.5, 5.5])] {
        let seen = numbers(&placed(at).sketch()[1]["pin"]["camera"]["to"]);
        assert!((seen[0] - x).hypot(seen[1] - y) < 1.3, "{seen:?}");
    }
    placed("[9, 1]").run("board level.yaml").ends(2).says("outside `hall`, which is 8 by 7 m");
}
