//! The cinematic mode: events, behaviour trees, styles and the director's file.

use serde_json::{Value, json};

use crate::support::{CELLAR, Desk, distance, items, texts};

fn shots(report: &Value) -> &[Value] {
    items(&report["shots"])
}

fn shot_at(report: &Value, seconds: f64) -> &Value {
    shots(report).iter().rfind(|shot| shot["from"].as_f64() <= Some(seconds)).unwrap()
}

fn is_by(shot: &Value, words: &str) -> bool {
    texts(items(&shot["reasons"])).iter().any(|reason| reason.contains(words))
}

#[test]
fn a_conversation_is_shot_and_reverse_shot_on_one_side_of_the_line() {
    let report = Desk::with_shipped("scenes/conversation").film("cinematic");
    let reverses = shots(&report).array_windows().filter(|[one, other]| {
        is_by(one, "shot-reverse")
            && one["subjects"] == json!(["innkeeper", "traveller"])
            && other["subjects"] == json!(["traveller", "innkeeper"])
    });
    assert!(
        reverses.count() > 0 && shots(&report).iter().all(|shot| shot["faults"] == json!([])),
        "{:#}",
        report["shots"]
    );
}

#[test]
fn balls_that_roll_at_once_get_a_camera_each_and_idle_cameras_wander() {
    let desk = Desk::with_shipped("scenes/rolling-balls");
    let master = desk.film("cinematic --feeds");
    let feeds = [1, 2, 3].map(|camera| desk.json(&format!("out/camera-{camera}.json")));
    let followed =
        |seconds: f64| Vec::from_iter(feeds.iter().flat_map(|feed| texts(items(&shot_at(feed, seconds)["subjects"]))));
    assert!((0..60).any(|quarter| {
        ["red-ball", "blue-ball", "gold-ball"].iter().all(|ball| followed(f64::from(quarter) / 4.0).contains(ball))
    }));
    assert_eq!(feeds.iter().filter(|feed| shot_at(feed, 1.0)["idiom"] == "wander").count(), 2);
    assert!(shots(&master).iter().all(|shot| shot["idiom"] != "wander"));
}

#[test]
fn a_crowd_moves_at_once_with_no_bumps_and_loses_no_caption() {
    let desk = Desk::with_shipped("scenes/crowd");
    let report = desk.film("cinematic");
    assert!(shots(&report).iter().any(|shot| is_by(shot, "covers `crowd`") && items(&shot["subjects"]).len() >= 6));
    assert!(items(&report["frames"]).iter().all(|frame| frame["bumps"].is_null()));
    // One after another, the six would take longer than this alone.
    assert!(items(&report["frames"]).len() < 12 * 30);
    assert_eq!(desk.text("out/subtitles.vtt").matches("makes for the yard").count(), 6);
}

#[test]
fn action_cuts_more_often_than_calm_and_shakes() {
    let desk = Desk::with(CELLAR);
    let [calm, action] = ["calm", "action"].map(|style| desk.film(&format!("cinematic --film-style {style}")));
    assert!(
        shots(&action).len() > shots(&calm).len()
            && shots(&action).iter().all(|shot| shot["seconds"].as_f64() >= Some(1.0))
    );
    let still = |report: &Value| {
        items(&report["frames"])[48..].array_windows().filter(|[a, b]| a["target"] == b["target"]).count()
    };
    assert!(still(&calm) > 10 + 5 * still(&action), "{} and {}", still(&calm), still(&action));
}

#[test]
fn a_tree_of_your_own_runs_with_its_blackboard_and_is_explained() {
    let desk = Desk::with(CELLAR);
    desk.write(
        "camera-trees/establish.yaml",
        "root:
          sequence:
            - set: {wanted: high-angle, mood: grim}
            - selector:
                - sequence: [{assert: mood is merry}, {cut: close-up}]
                - cut: {idiom: $wanted, lens: 20}
            - loop: {times: 2, do: [{parallel: [{zoom: {by: 0.8, seconds: 1}}, {wait: 0.5}]}]}
            - wait: until not engaged",
    );
    let report = desk.film("cinematic");
    let lens =
        |frame: usize| 18.0 * 9.0 / 16.0 / (report["frames"][frame]["fov"].as_f64().unwrap() / 2.0).to_radians().tan();
    assert_eq!(shots(&report)[0]["idiom"], "high-angle");
    assert!(
        [(0, 20.0), (12, 16.0), (30, 12.8)].iter().all(|&(frame, wanted)| (lens(frame) - wanted).abs() < 0.5),
        "{}",
        lens(30)
    );
    desk.run("video level.yaml --format json --fps 1 --explain -o out")
        .ends(0)
        .says("0.00 s  camera 1: high-angle of thief")
        .says("zoom by 0.8");
}

#[test]
fn a_tree_that_never_cuts_or_never_ends_still_gives_a_film() {
    let desk = Desk::with(CELLAR);
    for root in [
        "{loop: {set: {a: b}}}",
        "{assert: not engaged}",
        "{sequence: [{set: {next: camera}}, {tree: $next}]}",
        "{loop: {cut: full}}",
    ] {
        desk.write("camera-trees/camera.yaml", format!("root: {root}"));
        let report = desk.film("cinematic");
        assert!(
            shots(&report).len() > 1 && shots(&report).iter().all(|shot| shot["seconds"].as_f64() >= Some(1.0)),
            "{root}"
        );
    }
}

#[test]
fn slips_in_a_tree_are_named() {
    let desk = Desk::with(CELLAR);
    for (root, words) in [
        ("{secuence: []}", "sequence"),
        ("{cut: closeup}", "close-up"),
        ("{assert: enganged}", "engaged"),
        ("{tree: hlod}", "hold"),
        ("{tree: mine}", "uses itself"),
        ("{cut: full, wait: 2}", "exactly one key"),
        ("{wait: soon}", "`shot`"),
        ("{track: [1, 2]}", "three numbers"),
    ] {
        desk.write("camera-trees/mine.yaml", format!("format: 1\nroot: {root}"));
        desk.run("video level.yaml").ends(2).says("mine.yaml:2").says(words);
    }
}

#[test]
fn the_director_orders_idioms_lenses_cameras_and_paths() {
    let desk = Desk::with(CELLAR);
    let path = "[{from: [1, 1, 2], to: [3, 3, 1]}, {from: [3, 1, 2], to: [3, 3, 1]}]";
    desk.write("notes.yaml", format!("events:\n  unlock: {{idiom: low-angle, lens: 18}}\n  blow: {{priority: 1}}\ncuts:\n- {{at: 0, seconds: 2, path: {path}}}\n- {{at: 2, seconds: 1.5, camera: 3}}"));
    let report = desk.film("cinematic --director notes.yaml");
    assert_eq!(
        [&shots(&report)[0]["idiom"], &shots(&report)[1]["from"], &shots(&report)[1]["camera"]],
        [&json!("path"), &json!(2.0), &json!(3)]
    );
    assert!((distance(&report["frames"][0]["position"], &report["frames"][23]["position"]) - 2.0).abs() < 0.05);
    let low =
        shots(&report).iter().find(|shot| is_by(shot, "`unlock thief gate`") && shot["idiom"] == "low-angle").unwrap();
    assert_eq!(report["frames"][(low["from"].as_f64().unwrap() * 12.0) as usize + 2]["fov"], json!(58.716));
    desk.run("video level.yaml --director notes.yaml --format json --fps 1")
        .ends(0)
        .says("nothing in this solution is `blow`");
    desk.write("notes.yaml", "cuts:\n- {at: 2, seconds: 3, idiom: full}\n- {at: 4, idiom: medium}");
    desk.run("video level.yaml --director notes.yaml").ends(2).says("notes.yaml:3").says("falls within that of line 2");
    desk.write("notes.yaml", "cuts: [{at: 2, camera: 4}]");
    desk.run("video level.yaml --director notes.yaml").ends(2).says("from 1 to 3");
}

#[test]
fn the_directors_priorities_decide_among_events_that_overlap() {
    let desk = Desk::with_shipped("scenes/rolling-balls");
    let share = |ball: &str| {
        desk.write("notes.yaml", format!("events: {{{ball}-rolls: {{priority: 50}}}}"));
        let report = desk.film("cinematic --director notes.yaml");
        shots(&report)
            .iter()
            .filter(|shot| shot["subjects"][0] == "blue-ball")
            .map(|shot| shot["seconds"].as_f64().unwrap())
            .sum::<f64>()
    };
    assert!(share("blue") > share("red") + 1.0);
}

#[test]
fn the_director_is_told_of_what_cannot_be_obeyed() {
    let desk = Desk::with(CELLAR);
    desk.write("notes.yaml", "cuts:\n- {at: 0, seconds: 2, idiom: two-shot}\n- {film: soluton-1, at: 3, camera: 2}\n- {film: solution-2, at: 3, camera: 2}");
    let run = desk.run("video level.yaml --director notes.yaml --format json --fps 1").ends(0);
    let run = run.says("`two-shot` has no place for its camera here").says("this film is `solution-1`");
    assert_eq!(run.err.matches("warning").count(), 2, "{}", run.err);
}
