//! Imports maps that are damaged or hostile.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value as Json, json};

use super::formats::{blockout, csv, glb, ldtk, tmx, zlib};
use super::{Desk, VAULT, tiled};

/// Returns fixed settings, unless `PROPTEST_CASES` and `PROPTEST_RNG_SEED` say otherwise.
pub(super) fn seeded(cases: u32) -> ProptestConfig {
    let config = ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() };
    proptest::test_runner::contextualize_config(config)
}

#[test]
fn an_error_names_the_place_and_the_cause() {
    let (desk, map) = (Desk::new(), tmx(&csv()));
    desk.refuses(map.replace("\"orthogonal\"", "\"isometric\""), "the map is isometric");
    desk.refuses(map.replace("x=\"32\"", "x=\"1,5\""), "layer `Things`: object 3: `x` is not a usable number: `1,5`");
    desk.refuses(map.replace("1,\n0,", "1,"), "layer `All`: layer `Tiles`: it has only 19 tiles for 21 cells");
    desk.refuses(map.replace("</group>", "</grop>"), "map:28");
    desk.refuses("{\n\"type\": \"map\",\n}", "map:3");
    desk.refuses("", "is not an LDtk project");
    desk.refuses("{\"name\": \"package\"}", "is not an LDtk project");
    assert!(!desk.folder.path().join("level.yaml").exists());
}

#[test]
fn huge_sizes_and_cycles_are_refused() {
    let (desk, map) = (Desk::new(), tmx(&csv()));
    desk.refuses(map.replace("width=\"7\"", "width=\"4000000000\""), "tiles");
    desk.refuses(map.replacen("width=\"7\"", "width=\"4000000000\"", 1), "cells");
    let bomb = format!(r#"<data encoding="base64" compression="zlib">{}</data>"#, zlib(&vec![0; 1 << 20]));
    desk.refuses(tmx(&bomb), "more tiles than its 21 cells");
    desk.refuses(format!("<map>{}", "<group a='/>'>".repeat(100_000)), "nested over");
    desk.refuses(format!("{{\"layers\": {}", "[".repeat(100_000)), "not valid JSON");
    desk.refuses(map.replace("SYSTEM \"map.dtd\"", "[<!ENTITY a 'aaaa'>]"), "entities");
    desk.refuses(json!({"maps": [{"fileName": "map"}]}), "`tilewidth` is missing");
    let mut scene = blockout();
    scene["nodes"][1]["children"] = json!([0]);
    desk.refuses(scene, "node 0 `Rooms`: it has two parents, or is its own ancestor");
}

fn pointers(value: &Json, at: String, all: &mut Vec<String>) {
    match value {
        Json::Array(items) => {
            items.iter().take(9).enumerate().for_each(|(key, item)| pointers(item, format!("{at}/{key}"), all))
        }
        Json::Object(entries) => entries.iter().for_each(|(key, value)| pointers(value, format!("{at}/{key}"), all)),
        _ => {}
    }
    all.push(at);
}

fn odd_values() -> Vec<Json> {
    let all = json!([
        null,
        true,
        0,
        1,
        -1,
        3,
        0.001,
        -40,
        77,
        4294967295u32,
        -3e9,
        9e11,
        1e300,
        "",
        "Door",
        "Room",
        "Key",
        "Wall",
        "Exit",
        "Chest",
        "Teleporter",
        "Enemy",
        "Trigger",
        "far",
        "Plate",
        "Crate",
        "Spring",
        "gravity",
        "NaN",
        [],
        [[]],
        [0, 0],
        {}
    ]);
    all.as_array().unwrap().clone()
}

/// A level that is written must load, and must survive the next import.
fn survives(map: &[u8]) {
    let desk = Desk::new();
    if desk.try_import(map).is_ok() {
        crate::level::reader::read_alone("level.yaml", desk.text().as_bytes())
            .unwrap_or_else(|error| panic!("{error}"));
        let text = desk.text() + "# Mine\n";
        desk.write("level.yaml", &text);
        assert_eq!(desk.try_import(map).unwrap().conflicts, [""; 0]);
        assert_eq!(desk.text(), text);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn no_value_makes_it_panic(
        which in 0..4usize,
        changes in prop::collection::vec(any::<[Index; 2]>(), 1..5),
    ) {
        let mut map = [|| tiled(VAULT), ldtk, blockout, || tiled("#......#\n#.-.p..#\nSH.^bLGE\n########")][which]();
        for [place, value] in changes {
            let mut all = Vec::new();
            pointers(&map, String::new(), &mut all);
            *map.pointer_mut(place.get::<String>(&all)).unwrap() = value.get(&odd_values()).clone();
        }
        survives(map.to_string().as_bytes());
    }

    #[test]
    fn no_byte_makes_it_panic(
        is_xml: bool,
        changes in prop::collection::vec((any::<Index>(), "[-0-9<>/\"e é\0]{0,3}"), 1..4),
    ) {
        let mut map = if is_xml { tmx(&csv()).into_bytes() } else { glb(&blockout()) };
        for (place, text) in changes {
            let at = place.index(map.len());
            map.splice(at..=at, text.bytes());
        }
        survives(&map);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_map_gives_a_level_that_loads(
        rows in prop::collection::vec("([.]{2}|[.]{2}|##|##|[.#][-#H^~SEkpDLdGbRrgTCw]){6}", 8),
        answers in prop::sample::subsequence(ANSWERS, 0..5),
    ) {
        let desk = Desk::with_mapping(&answers.join("\n"));
        desk.import(tiled(&rows.join("\n")));
        let read = crate::level::reader::read_alone("level.yaml", desk.text().as_bytes());
        prop_assert!(read.is_ok(), "{}\n{}", read.err().unwrap(), desk.text());
    }
}

const ANSWERS: &[&str] = &[
    "jump: {height: 2, length: 2}",
    "respawns: yes",
    "switches: all",
    "keys: used-up",
    "channel-scope: room",
    "goal: all Gem",
    "class Button: plate",
    "class Widget: block",
    "class Teleporter: trigger",
    "class Gem: {jump-height: 5}",
    "class Exit: {key: Gem, key-count: all}",
    "class Gate: {open: yes}",
    "class Water: {is: room, key: Key}",
];
