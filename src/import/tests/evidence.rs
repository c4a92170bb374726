//! Tests what is read from a map's own evidence, and what a mapping can say where there is none.

use serde_json::{Value as Json, json};

use super::{Desk, add_object, tiled, world};

/// The start is in the first of three rooms, and the exit in the last. The doorways are at (4, 2) and (8, 2).
const ROOMS: &str = "#############\n#...#...#...#\n#.S.......E.#\n#...#...#...#\n#############";

fn rooms_with(objects: &[(&str, [i32; 2], Json)]) -> Json {
    let mut map = tiled(ROOMS);
    objects.iter().for_each(|(class, at, fields)| add_object(&mut map, class, *at, fields.clone()));
    map
}

/// The opener is put before its lock and then behind it, and that alone must decide the verdict.
#[track_caller]
fn ties(mapping: &str, (lock, of_lock): (&str, Json), (opener, of_opener): (&str, Json)) {
    for (x, passes) in [(1, true), (6, false)] {
        let map = rooms_with(&[(lock, [4, 2], of_lock.clone()), (opener, [x, 1], of_opener.clone())]);
        assert_eq!(Desk::decides(mapping, &map), passes);
    }
}

#[test]
fn a_shared_value_ties_a_lock_to_its_opener() {
    ties("", ("Door", json!({"door_id": 1})), ("Key", json!({"door_id": 1})));
    ties("", ("Door", json!({"name": "d1"})), ("Key", json!({"lock": "d1"})));
    ties("", ("Door", json!({"id": 0})), ("Key", json!({"id": 0})));
    ties("", ("Gate", json!({"Button_Channel": "A"})), ("Button", json!({"Button_Channel": "A"})));
    ties("", ("Gate", json!({"listens": "north"})), ("Lever", json!({"fires": "north"})));
    ties("", ("switch_door", json!({"name": "d1"})), ("switch", json!({"wire": "d1"})));
}

#[test]
fn a_value_that_the_hero_has_too_ties_nothing() {
    let atlas = json!({"atlas": "things"});
    let mut map = rooms_with(&[("Door", [4, 2], atlas.clone()), ("Key", [1, 1], atlas)]);
    map["layers"][1]["objects"][0]["properties"] = json!([{"name": "atlas", "value": "things"}]);
    assert_eq!(Desk::new().import(map).locks, 0);
}

#[test]
fn the_kind_may_be_in_any_field_or_a_path() {
    ties("", ("Thing", json!({"entity": "locked_door"})), ("Thing", json!({"scene": "res://things/key.tscn"})));
    ties(
        "field Thing.what: type\nclass zap: {is: door, key: fuse}",
        ("Thing", json!({"what": "zap"})),
        ("Thing", json!({"what": "fuse"})),
    );
    ties(
        "with code=7: {is: door, locked: yes}\nwith code=8: key",
        ("Thing", json!({"code": 7})),
        ("Thing", json!({"code": 8})),
    );
}

#[test]
fn a_mapping_gives_a_class_its_fields() {
    ties("class Door: {key: Key}", ("Door", json!({})), ("Key", json!({})));
    ties("class Lever: {targets: Gate}", ("Gate", json!({})), ("Lever", json!({})));
    ties("class Gate: {opened-by: Slime}", ("Gate", json!({})), ("Slime", json!({})));
}

#[test]
fn what_holds_an_item_is_no_start_however_it_is_named() {
    ties("", ("LockedDoor", json!({})), ("spawn_1", json!({"item": "Key"})));
}

#[test]
fn a_lock_on_the_exit_bars_it() {
    let map = rooms_with(&[("LockedDoor", [10, 2], json!({})), ("Key", [1, 1], json!({}))]);
    let desk = Desk::new();
    assert_eq!(desk.import(map).questions.len(), 0);
    desk.has(&["key-1 fits exit-1"]);
}

#[test]
fn leaves_that_touch_are_one_door_but_doors_in_a_row_are_two() {
    let locks = |picture| Desk::new().import(tiled(picture)).locks;
    assert_eq!(locks("#########\n#...#...#\n#.S.L.E.#\n#.p.L...#\n#...#...#\n#########"), 1);
    assert_eq!(locks("##########\n#...##...#\n#.S.LL.E.#\n#pp.##...#\n##########"), 2);
}

#[test]
fn keys_that_are_alike_are_counted_and_used_up() {
    let keys = |places: &[i32]| {
        let mut objects = vec![("LockedDoor", [4, 2], json!({})), ("LockedDoor", [8, 2], json!({}))];
        objects.extend(places.iter().map(|&x| ("Key", [x, 1], json!({}))));
        rooms_with(&objects)
    };
    assert!(Desk::decides("", &keys(&[1, 6])) && !Desk::decides("", &keys(&[1, 10])));
    assert!(Desk::decides("keys: kept", &keys(&[1, 10])));
    let desk = Desk::new();
    desk.import(keys(&[1, 2, 3]));
    desk.has(&["key-1 worth = 3"]);
    assert_eq!(desk.verdict().solution_count, Some(1));
}

#[test]
fn a_lock_or_the_goal_may_need_a_count_or_all() {
    let gems = |door: Json| {
        let gems = [1, 2, 6].map(|x| ("Gem", [x, 1], json!({})));
        rooms_with(&[&gems[..], &[("Door", [4, 2], door)]].concat())
    };
    assert!(Desk::decides("", &gems(json!({"requires": "gem", "count": 2}))));
    assert!(!Desk::decides("", &gems(json!({"requires": "gem", "count": 3}))));
    assert!(!Desk::decides("class Door: {key: Gem, key-count: all}", &gems(json!({}))));
    let desk = Desk::with_mapping("goal: all Gem\nstart: [10, 1]");
    desk.import(gems(json!({})));
    desk.has(&["goal: [player gems >= 3]"]);
    assert_eq!(desk.verdict().fastest.unwrap().cost, 4);
}

#[test]
fn a_door_may_need_all_of_its_switches() {
    let levers = |fields: Json| {
        let lever = |x| ("Lever", [x, 1], json!({"target": "Gate"}));
        rooms_with(&[("Gate", [4, 2], fields), lever(1), lever(6)])
    };
    assert!(!Desk::decides("", &levers(json!({"DoorControl": "And"}))));
    assert!(Desk::decides("", &levers(json!({"DoorControl": "Or"}))));
    assert!(!Desk::decides("switches: all", &levers(json!({}))));
    assert!(Desk::decides("switches: all\nchannel-scope: room", &levers(json!({}))));
}

#[test]
fn a_plate_holds_its_door_only_under_a_block() {
    let with = |crates: &[i32]| {
        let mut objects = vec![("Gate", [4, 2], json!({"id": 1})), ("Plate", [1, 1], json!({"id": 1}))];
        objects.extend(crates.iter().map(|&x| ("Crate", [x, 3], json!({}))));
        rooms_with(&objects)
    };
    let held = "class Plate: plate\naccept pushing Crate: yes";
    assert!(Desk::decides(held, &with(&[2])));
    assert!(!Desk::decides(held, &with(&[6])) && !Desk::decides(held, &with(&[])));
    assert!(Desk::decides("class Plate: switch", &with(&[])));
}

#[test]
fn cells_may_need_an_item() {
    let lake = |x| {
        let mut map = tiled("###########\n#...~~~...#\n#.S.~~~.E.#\n#...~~~...#\n###########");
        add_object(&mut map, "Flippers", [x, 1], json!({}));
        Desk::decides("class Water: {is: room, key: Flippers}", &map)
    };
    assert!(lake(1) && !lake(9));
}

#[test]
fn entities_stand_on_floor() {
    let mut project = world(&[ROOMS]);
    for value in project["levels"][0]["layerInstances"][1]["intGridCsv"].as_array_mut().unwrap() {
        *value = json!(2 - value.as_u64().unwrap());
    }
    let imported = Desk::new().import(project);
    assert_eq!((imported.rooms, imported.questions.len()), (3, 0));
}

const HALL: &str = "#####\n#S..#\n#...#\n#..E#\n#####";

#[test]
fn levels_that_each_have_a_start_and_an_exit_are_each_checked() {
    let locked = "#########\n#...#...#\n#.S.L.E.#\n#...#.p.#\n#########";
    assert!(Desk::decides("", &world(&[HALL, &locked.replace("#...#.p.#", "#.p.#...#"), HALL])));
    assert!(!Desk::decides("", &world(&[HALL, locked, HALL])));
    assert!(Desk::decides("skip-levels: Level_1", &world(&[HALL, locked, HALL])));
    // A key of an earlier level is of no use, unless the mapping says that it is.
    let spare = world(&[&HALL.replace("S.", "Sp"), locked]);
    assert!(!Desk::decides("accept unused-key Key: yes", &spare));
    let desk = Desk::with_mapping("key-scope: map");
    desk.import(spare);
    assert_eq!(desk.verdict().solvable, Some(true));
}

#[test]
fn a_linear_world_ends_in_its_last_level() {
    let (desk, mut project) = (Desk::new(), world(&[&HALL.replace("S.", "Sg"), &HALL.replace('E', ".")]));
    project["worldLayout"] = json!("LinearHorizontal");
    desk.import(project);
    desk.has(&["goal: [player in level-1]"]);
    assert_eq!(desk.verdict().passes_as_guessed, Some(true));
}

#[test]
fn entities_that_refer_to_each_other_lead_to_each_other() {
    let mut project = world(&[&HALL.replace('E', "w"), &HALL.replace('S', "w")]);
    for (level, index, own, other) in [(0, 1, "a", "b"), (1, 0, "b", "a")] {
        let entity = &mut project["levels"][level]["layerInstances"][0]["entityInstances"][index];
        (entity["iid"], entity["fieldInstances"]) =
            (json!(own), json!([{"__identifier": "pair", "__value": {"entityIid": other}}]));
    }
    assert!(Desk::decides("", &project));
}

#[test]
fn a_channel_that_several_levels_use_has_a_scope() {
    let level = "#########\n#...#...#\n#.S.R.r.#\n#...#...#\n#########";
    let mut project = world(&[
        &level.replace("#...#...#\n#.S", "#r..#T..#\n#.S").replace("R.r", "R.."),
        &level.replace("#...#...#\n#.S", "#T..#.E.#\n#.."),
    ]);
    project["worldLayout"] = json!("Free");
    assert_eq!(Desk::new().import(&project).questions[0].id, "channel-scope");
    assert!(!Desk::decides("channel-scope: level", &project));
    assert!(Desk::decides("channel-scope: map\nswitches: any", &project));
}

#[test]
fn a_slip_in_an_answer_is_shown_where_it_is() {
    let map = tiled(ROOMS);
    for (mapping, words) in [
        ("class Door: dor", "`dor` is not a role"),
        ("class Door: {keys: Gem}", "did you mean `key`?"),
        ("class Door: {key-count: many}", "names.yaml:1"),
        ("tile walls: wall", "a name and numbers"),
        ("jump: {height: 2}", "a height and a length"),
        ("skip-levels: map", "skips all of its levels"),
    ] {
        Desk::with_mapping(mapping).refuses(&map, words);
    }
    let warnings = Desk::with_mapping("class Dor: door\ngoal: Trophy").import(&map).warnings;
    assert_eq!(Vec::from_iter(warnings.iter().map(|warning| warning.line())), [Some(1), Some(2)]);
}

#[test]
fn two_doors_of_one_letter_that_stand_in_no_opening_lead_to_each_other() {
    let mut map = tiled(
        "#############\n#.....#.....#\n#S....#....E#\n#.....#.....#\n#.....#.....#\n#.....#.....#\n#############",
    );
    add_object(&mut map, "DoorA", [3, 1], json!({}));
    assert_eq!(Desk::new().import(&map).questions[1].id, "dead-end DoorA");
    add_object(&mut map, "DoorA", [9, 1], json!({}));
    assert!(Desk::decides("", &map));
}

#[test]
fn a_mapping_adds_what_the_games_code_puts_on_the_map() {
    let map = tiled("#########\n#...#...#\n#.S.#.E.#\n#...#...#\n#########");
    assert!(Desk::decides("at 4 2: open", &map));
    assert!(Desk::decides("at map 4 2: {is: door, locked: yes}\nat 1 1: key", &map));
    assert!(!Desk::decides("at 4 2: {is: door, locked: yes}\nat 7 1: key", &map));
    Desk::with_mapping("at 4: open").refuses(&map, "cells, as in");
}
