//! Rooms that are no rectangles, and doors that have a place.

use serde_json::{Value, json};

use crate::support::{Desk, items, point};

/// The hall is a U round a wall 1 m thick. The den lies beyond its east arm, and has a pillar.
pub const HORSESHOE: &str = "
hero: ann
rooms:
  hall: {theme: mansion, shape: [[0, 0], [9, 0], [9, 9], [5, 9], [5, 3], [4, 3], [4, 9], [0, 9]]}
  den: {shape: [[9, 2], [16, 2], [16, 9], [9, 9]], holes: [[[12, 4], [13, 4], [13, 5], [12, 5]]]}
doors: [{name: gate, between: [hall, den], at: [9, 7.5]}]
cast: {ann: {in: hall, at: [3, 7]}}
things: {key: {in: hall, at: [6, 5.5]}}
goal: [ann has key, ann in den]
actions: {take: {with: {who: hero, what: item}, needs: [who near what], effects: [who has what]}}
";

/// The way must go round the end of the wall, and through the door.
#[track_caller]
pub fn keeps_to_the_floor(way: &[[f64; 2]]) {
    assert!(way.iter().all(|[x, y]| !(3.9..5.1).contains(x) || *y < 2.9), "{way:?}");
    assert!(way.iter().any(|[x, _]| (4.0..5.0).contains(x)), "{way:?}");
    let door = way.iter().find(|[x, _]| *x > 8.8).unwrap();
    assert!((door[1] - 7.5).abs() < 0.45, "{door:?}");
}

#[test]
fn nobody_walks_through_a_wall_and_no_camera_is_inside_one() {
    let desk = Desk::with(HORSESHOE);
    desk.run("video level.yaml --camera all --format json --fps 12 -o out").ends(0);
    let frames = |mode: &str| desk.json(&format!("out/{mode}.json"))["frames"].take();
    for mode in ["cinematic", "first-person", "third-person", "godlike", "fixed"] {
        let is_wrong = |frame: &&Value| frame["inside"] == true || !frame["bumps"].is_null();
        assert_eq!(items(&frames(mode)).iter().find(is_wrong), None, "{mode}");
    }
    let on_plan = |frame: &Value| [0, 1].map(|axis| point(&frame["position"])[axis]);
    keeps_to_the_floor(&Vec::from_iter(items(&frames("first-person")).iter().map(on_plan)));
    assert!(desk.sketch().iter().all(|panel| panel["clashes"] == json!([])));
}

#[test]
fn a_plan_that_cannot_be_built_is_refused_at_its_line() {
    for (old, new, line, words) in [
        ("[5, 3], [4, 3]", "[5, 3], [4, 2]", 4, "the side from [5, 3] to [4, 2] is slanted"),
        ("[5, 3], [4, 3]", "[5, -1], [4, -1]", 4, "meets itself at [5, 0]"),
        ("[9, 2], [16, 2], [16, 9], [9, 9]", "[9, 2]", 5, "four corners"),
        ("[9, 2], [16, 2], [16, 9], [9, 9]", "9, 2", 5, "expected a corner"),
        ("[16, 2], [16, 9]", "[400, 2], [400, 9]", 5, "too narrow, large or far"),
        ("[9, 2], [16, 2], [16, 9], [9, 9]", "[8, 2], [16, 2], [16, 9], [8, 9]", 5, "`den` overlaps `hall`"),
        ("[12, 4], [13, 4], [13, 5], [12, 5]", "[20, 4], [21, 4], [21, 5], [20, 5]", 5, "a hole must lie on"),
        ("theme: mansion", "size: [3, 3]", 4, "has no `at` or `size`"),
        ("at: [9, 7.5]", "at: [9, 1]", 6, "the nearest place that is on one is [9, 2.5]"),
        ("den: {shape", "den: {floor: 1, shape", 6, "two rooms of one floor"),
        ("den: {shape", "den: {}\n  other: {shape", 7, "to have a place"),
    ] {
        let run = Desk::with(HORSESHOE.replace(old, new)).run("check level.yaml").ends(2);
        run.says(words).says(&format!("level.yaml:{line}:"));
    }
    Desk::with(HORSESHOE.replace("[6, 5.5]", "[4.5, 5.5]"))
        .run("board level.yaml")
        .ends(2)
        .says("outside the shape of `hall`");
}
