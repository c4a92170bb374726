//! Tests what the pieces of a map become.

use serde_json::json;

use super::{Desk, VAULT, tiled};

fn imported(picture: &str) -> Desk {
    let desk = Desk::new();
    desk.import(tiled(picture));
    desk
}

#[test]
fn keys_and_switches_open_their_doors() {
    let desk = Desk::new();
    let imported = desk.import(tiled(VAULT));
    assert_eq!((imported.rooms, imported.doors, imported.locks, imported.warnings.len()), (3, 2, 2, 0));
    desk.has(&[
        "{name: door-1, kind: lock, between: [start-room, button-room], needs: [door-1 is open]",
        "red-key fits door-1",
        "button opens far-gate",
        "player: {in: start-room",
        "goal: [player is out]",
    ]);
}

#[test]
fn what_a_second_start_holds_is_not_the_goal() {
    let (desk, mut map) = (Desk::new(), tiled("#####\n#S..#\n#...#\n#..S#\n#####"));
    map["layers"][1]["objects"][1]["properties"] = json!([{"name": "inventory", "value": "Apple"}]);
    desk.import(map);
    desk.has(&["goal: [player in start-room"]);
}

#[test]
fn a_narrow_gap_parts_two_rooms_and_a_wide_one_does_not() {
    let count = |picture| Desk::new().import(tiled(picture)).rooms;
    assert_eq!(count("...#...\n.......\n...#...\n...#..."), 2);
    assert_eq!(count(".......\n.......\n.......\n...#..."), 1);
}

#[test]
fn a_wide_passage_that_steps_aside_is_one_room() {
    assert_eq!(Desk::new().import(tiled("...###\n.....#\n.....#\n##...#")).rooms, 1);
}

#[test]
fn a_door_shuts_all_of_its_opening() {
    let desk = imported("#########\n#...#...#\n#.S.D.E.#\n#.k.....#\n#########");
    assert_eq!(desk.level()["doors"].as_array().unwrap().len(), 1);
    desk.has(&["narrower than its opening"]);
}

#[test]
fn of_two_doors_in_a_row_both_must_be_open() {
    imported("##########\n#...##...#\n#.S.DL.E.#\n#kp.##...#\n##########")
        .has(&["needs: [door-1 is open, door-2 is open]", "key-1 fits door-2"]);
}

#[test]
fn what_holds_things_is_a_chest_and_two_teleporters_are_a_pair() {
    imported("#############\n#..T#T..#...#\n#.S.#.C.D.E.#\n#...#...#...#\n#############")
        .has(&["red-key: {kind: key, held-by: box}", "between: [start-room, box-room], look: portal"]);
}

#[test]
fn a_button_in_a_wall_is_on_the_near_side() {
    imported("#########\n#...b...#\n#.S.#.E.#\n#...G...#\n#########").has(&["button: {kind: switch, in: start-room,"]);
}

#[test]
fn a_mapping_file_teaches_names_and_its_slips_are_shown() {
    let map = tiled(&VAULT.replace('D', "Z").replace('k', "w"));
    let desk =
        Desk::with_mapping("names: {door: zap, item: [widget, wodget]}\nfields: {key: fuel}\nlooks: {widget: drive}");
    let warnings = desk.import(&map).warnings;
    assert_eq!(
        Vec::from_iter(warnings.iter().map(|warning| warning.message())),
        ["nothing in the map is named `wodget`"]
    );
    desk.has(&["widget fits zap", "look: drive"]);
    Desk::with_mapping("names: {dor: zap}").refuses(&map, "did you mean `door`?");
    Desk::with_mapping("names: {door: zap, key: Zap}").refuses(&map, "two meanings");
    Desk::with_mapping("cell: 0").refuses(&map, "from 0.1 to 100");
}

#[test]
fn text_from_a_map_stays_text() {
    let (mut map, desk) = (tiled(&VAULT.replace('b', "g").replace('k', "w")), Desk::new());
    map["layers"][1]["objects"][2]["name"] = json!("Ключ}\ngoal: {who} *a");
    map["layers"][1]["objects"][5]["type"] = json!("x\nfail: [oops]\u{2028}fail: \u{1b}");
    desk.import(map);
    assert!(desk.level()["fail"].is_null() && desk.level()["things"]["ключ-goal-who-a"].is_object(), "{}", desk.text());
}
