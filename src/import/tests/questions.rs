//! Tests that each guess which bears on the verdict is asked about, and that one line settles it.

use serde_json::json;

use super::{Desk, VAULT, add_object, tiled};

/// Imports a map, which must raise just these questions. Then the line of each is given, and none is left.
#[track_caller]
fn asks(map: &serde_json::Value, ids: &[&str]) -> Desk {
    let desk = Desk::new();
    let questions = desk.import(map).questions;
    assert_eq!(Vec::from_iter(questions.iter().map(|question| &*question.id)), ids, "{}", desk.text());
    let verdict = desk.verdict();
    assert_eq!((verdict.open_questions.len(), verdict.passes().is_none()), (ids.len(), !ids.is_empty()));
    let lines = String::from_iter(questions.iter().map(|question| format!("{}\n", question.acceptance)));
    desk.write("level.mapping.yaml", lines);
    assert_eq!(desk.import(map).questions.len(), 0, "{}", desk.text());
    assert_eq!(desk.verdict().passes(), verdict.passes_as_guessed.or(verdict.passes()));
    desk
}

#[test]
fn a_map_that_is_understood_passes_at_once_whatever_its_scenery() {
    let mut map = tiled(VAULT);
    add_object(&mut map, "Barrel", [1, 1], json!({"style": "oak"}));
    add_object(&mut map, "Torch", [5, 2], json!({"target": "far"}));
    assert_eq!(asks(&map, &[]).verdict().passes(), Some(true));
}

#[test]
fn a_guessed_start_or_goal_is_asked_about() {
    asks(&tiled(&VAULT.replace('S', ".")), &["start"]);
    asks(&tiled(&VAULT.replace('E', "g")), &["goal"]).has(&["goal: [player has gem]"]);
    asks(&tiled(&VAULT.replace(".E.", "SE.")), &["starts"]);
    asks(&tiled(".....\n.S.E.\n....."), &["walls"]);
}

#[test]
fn what_opens_nothing_or_is_opened_by_nothing_is_asked_about() {
    asks(&tiled(&VAULT.replace('D', "d")), &["unused-key Key"]);
    asks(&tiled(&VAULT.replace('G', "d")), &["lost Button.target", "unused-switch Button"]);
    asks(&tiled(&VAULT.replace('b', ".")), &["free-door Gate"]);
    assert_eq!(asks(&tiled(&VAULT.replace('k', ".")), &["no-key Door"]).verdict().solvable, Some(false));
}

#[test]
fn a_room_that_nothing_joins_and_a_lock_that_stops_nobody_are_asked_about() {
    asks(&tiled("#########\n#...#...#\n#.S.#.E.#\n#...#...#\n#########"), &["unjoined-rooms"]);
    asks(&tiled("#########\n#...#...#\n#.S.D.E.#\n#...#...#\n#.k.....#\n#########"), &["idle-lock Door"]);
    asks(&tiled("#########\n#...#...#\n#.S.D.E.#\n#.k.....#\n#...#...#\n#########"), &["narrow-door Door"]);
    asks(&tiled(&VAULT.replace(".E.#", ".E.d")), &["dead-end Door"]);
}

#[test]
fn an_unread_field_is_asked_about_again_when_a_class_gains_another() {
    let mut map = tiled(&VAULT.replace('b', "."));
    add_object(&mut map, "Button", [6, 2], json!({"target": "far", "timer": 3, "sprite": "red.png"}));
    let desk = asks(&map, &["fields Button"]);
    add_object(&mut map, "Button", [6, 1], json!({"target": "far", "timer": 3, "once": true}));
    let questions = desk.import(&map).questions;
    assert!(questions.iter().any(|own| own.question.contains("`once: true`") && !own.question.contains("timer")));
}

#[test]
fn an_unknown_class_is_asked_about_in_a_doorway_or_if_it_refers_to_something() {
    asks(&tiled("#########\n#...#...#\n#.S.w.E.#\n#...#...#\n#########"), &["unknown Widget"]);
    asks(&tiled("#########\n#S..w..E#\n#########\n#########"), &["unknown Widget"]);
    let mut map = tiled(&VAULT.replace('b', "."));
    add_object(&mut map, "Statue", [6, 2], json!({"target": "far"}));
    asks(&map, &["unknown Statue"]).has(&["statue opens far-gate"]);
}

#[test]
fn doubtful_cells_are_asked_about_only_where_they_decide_the_way() {
    let pond = "#########\n#.......#\n#.S.~.E.#\n#.......#\n#########";
    asks(&tiled(pond), &[]);
    asks(&tiled(&pond.replace(".......", "...~...")), &["cells Water"]);
    asks(&tiled(&pond.replace('~', "^").replace(".......", "...^...")), &["cells Spikes", "unjoined-rooms"]);
}

#[test]
fn several_switches_and_too_few_keys_are_asked_about() {
    asks(&tiled(&VAULT.replace(".E.", "bE.")), &["switches Gate"]);
    asks(&tiled(&VAULT.replace('G', "D").replace('b', ".")), &["used-up Key"]);
    asks(&tiled(&VAULT.replace(".k.", "kk.")), &["key-count Door"]);
}

#[test]
fn questions_survive_importing_again_unless_the_designer_deletes_them() {
    let (desk, map) = (Desk::new(), tiled(&VAULT.replace('E', "g").replace('D', "d")));
    desk.import(&map);
    desk.write("level.yaml", desk.text().replace("title: map", "title: Mine"));
    assert_eq!(desk.import(&map).questions.len(), 2);
    let text = desk.text();
    let (from, to) = (text.find("  - id: unused-key").unwrap(), text.find("  - id: goal").unwrap());
    desk.write("level.yaml", format!("{}{}", &text[..from], &text[to..]));
    assert_eq!(desk.import(&map).questions.len(), 1);
    // A second key is news, so the question comes back.
    let imported = desk.import(tiled(&VAULT.replace('E', "g").replace('D', "d").replace(".k.", "kk.")));
    assert_eq!((imported.questions.len(), desk.verdict().open_questions.len()), (2, 2));
}

#[test]
fn the_mapping_file_lists_the_map_and_keeps_the_designers_lines() {
    let (desk, map) = (Desk::new(), tiled(&VAULT.replace('E', "w").replace('b', "~")));
    desk.import(&map);
    let listed = desk.read("level.mapping.yaml");
    for line in ["# class Door: door  #> 1", "# class Water: open  #> 1", "# field Key.colour: channel  #> 1: `red`"] {
        assert!(listed.contains(line), "{listed}");
    }
    let answered = listed.replace("# class Widget: ignored", "# Mine\nclass Widget: exit");
    desk.write("level.mapping.yaml", &answered);
    assert!(desk.import(&map).questions.iter().all(|question| question.id != "goal"));
    let refreshed = desk.read("level.mapping.yaml");
    assert!(refreshed.starts_with("format: 1\n\n# Mine\nclass Widget: exit"), "{refreshed}");
    desk.import(&map);
    assert_eq!(desk.read("level.mapping.yaml"), refreshed);
}

#[test]
fn every_listed_reading_can_be_given_as_it_stands() {
    let (desk, map) = (Desk::new(), tiled(&VAULT.replace("#.k.#", "#wk~#")));
    desk.import(&map);
    let (level, listed) = (desk.level(), desk.read("level.mapping.yaml"));
    desk.write("level.mapping.yaml", listed.replace("\n# ", "\n"));
    let imported = desk.import(&map);
    assert_eq!((imported.warnings.len(), desk.level()), (0, level));
}

#[test]
fn the_picture_marks_the_questions_and_replaces_only_its_own() {
    let red_pixels = |picture: &str| {
        let desk = Desk::new();
        let image = image::open(desk.import(tiled(picture)).picture).unwrap().into_rgb8();
        image.pixels().filter(|pixel| pixel.0 == [0xD6, 0x20, 0x3C]).count()
    };
    assert_eq!(red_pixels(VAULT), 0);
    assert!(red_pixels(&VAULT.replace('D', "d")) > 400);
    let desk = Desk::new();
    desk.write("level.import.png", "a sketch");
    desk.refuses(tiled(VAULT), "level.import.png is in the way");
    assert_eq!(desk.read("level.import.png"), "a sketch");
}
