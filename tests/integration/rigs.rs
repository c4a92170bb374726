//! The camera modes that stay with one character, and the animation that all modes share.

use serde_json::{Value, json};

use crate::support::{CELLAR, Desk, distance, items, point};

/// A lift, a window to crawl through, and someone in the way.
const TOWER: &str = "
hero: ann
rooms: {hall: {theme: lobby}, den: {theme: office, size: [4, 4]}, attic: {floor: 1}, roof: {floor: 1}}
doors: [{between: [hall, den]}, {between: [hall, attic], look: lift}, {between: [attic, roof], look: window}]
cast: {ann: {in: hall}, bob: {in: den}}
things: {key: {held-by: bob}}
goal: [ann has key, ann in roof]
actions: {ask: {with: {who: hero, whom: bob, what: key}, needs: [who near whom], effects: [who has what], panel: talk}}
";

#[test]
fn no_camera_is_inside_anything_and_nothing_pops() {
    let desk = Desk::with(TOWER);
    desk.run("video level.yaml --camera all --format json --fps 12 -o out").ends(0);
    for mode in ["cinematic", "first-person", "third-person", "godlike", "fixed"] {
        let report = desk.json(&format!("out/{mode}.json"));
        let (frames, shots) = (items(&report["frames"]), items(&report["shots"]));
        let wrong = frames
            .iter()
            .position(|frame| frame["inside"] == true || !frame["pops"].is_null() || !frame["bumps"].is_null());
        assert_eq!(wrong.map(|index| (index, &frames[index])), None, "{mode}");
        assert!(shots.iter().all(|shot| shot["seconds"].as_f64() >= Some(1.0)), "{mode}: {shots:?}");
        let seen = frames.iter().filter(|frame| frame["visible"].as_f64() >= Some(0.5)).count();
        assert!(mode != "third-person" || seen * 100 >= frames.len() * 99, "{seen} of {}", frames.len());
        // Between cuts, a camera goes no faster than a run.
        let is_cut =
            |index: usize| shots.iter().any(|shot| (shot["from"].as_f64().unwrap() * 12.0 - index as f64).abs() < 1.1);
        let leap = (1..frames.len()).find(|&index| {
            !is_cut(index) && distance(&frames[index - 1]["position"], &frames[index]["position"]) > 0.8
        });
        assert_eq!(leap, None, "{mode}");
    }
}

fn first_frame(settings: &str, flags: &str) -> Value {
    Desk::with(format!("{}film: {settings}", CELLAR.replace("{theme: mansion}", "{theme: mansion, size: [20, 20]}")))
        .film(flags)["frames"][0]
        .clone()
}

#[test]
fn the_level_sets_where_each_camera_is() {
    let eyes = first_frame("{first-person: {pitch: 0, lens: 36}}", "first-person");
    assert!(
        (point(&eyes["position"])[2] - point(&eyes["target"])[2]).abs() < 0.01
            && (eyes["fov"].as_f64().unwrap() - 31.4).abs() < 0.1
    );
    let behind = first_frame("{third-person: {back: 1.2, side: 0, up: 0.5}}", "third-person");
    assert!((distance(&behind["position"], &eyes["position"]) - 1.3).abs() < 0.05, "{behind}");
    let above = first_frame("{godlike: {distance: 20, pitch: 30}}", "godlike");
    assert!((point(&above["position"])[2] - point(&above["target"])[2] - 10.0).abs() < 0.01);
    let hung = first_frame("{fixed: {cameras: {hall: {from: [1, 1, 2.25], to: [9, 9, 1]}}}}", "fixed");
    assert_eq!(hung["position"][2], json!(2.25));
    let others = first_frame("{}", "first-person --follow butler");
    assert!(distance(&others["position"], &eyes["position"]) > 1.0);
}

#[test]
fn long_walks_are_hurried() {
    let frames = |pace: &str| {
        let desk = Desk::with(format!(
            "{{hero: ann, rooms: {{a: {{size: [60, 5]}}, b: }}, doors: [{{between: [a, b]}}], cast: {{ann: {{in: a, at: [30, 2]}}}}, goal: ann in b, film: {{pace: {pace}}}}}"
        ));
        desk.run("video level.yaml --format json --camera godlike --fps 1 -o out").ends(0);
        items(&desk.json("out/godlike.json")["frames"]).len()
    };
    let [strolled, hurried] = ["{speed: 0.25, hurry: 1}", "{speed: 0.25, hurry: 4, longest-walk: 2}"].map(frames);
    assert!(hurried * 3 < strolled * 2, "{hurried} against {strolled}");
}

#[test]
fn settings_that_make_no_sense_are_refused_at_their_line() {
    let refused = |settings: &str, words: &str| {
        drop(
            Desk::with(format!("{CELLAR}film: {settings}"))
                .run("solve level.yaml")
                .ends(2)
                .says("level.yaml:38")
                .says(words),
        )
    };
    refused("{third-person: {back: -2}}", "from 0.8 to 10");
    refused("{godlike: {projection: isometric}}", "orthographic");
    refused("{fixed: {cameras: {hal: {from: [1, 1, 2], to: [2, 2, 1]}}}}", "hall");
    refused("{cinematic: {cameras: 2.5}}", "whole number");
    refused("{pase: {}}", "pace");
}

#[test]
fn what_is_fetched_from_another_room_does_not_pop_out_of_this_one() {
    let level = CELLAR
        .replace("butler: {in: hall}", "butler: {in: cellar}")
        .replace("key: {in: hall}", "key: {in: hall}\n  vase: {in: hall}")
        .replace("reactions:\n", "reactions:\n  fetch: {with: {who: butler, what: vase}, when: [thief has key, what in hall], effects: who has what, panel: boast}\n");
    let report = Desk::with(level).film("godlike");
    assert_eq!(items(&report["frames"]).iter().find(|frame| !frame["pops"].is_null()), None);
}
