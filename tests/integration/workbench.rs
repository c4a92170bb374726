//! The workbench, as its page calls it.

use serde_json::{Value, json};
use ureq::http::Request;

use crate::served::{Served, client, eventually};
use crate::support::{CELLAR, Desk, items, texts};

/// `serve level.yaml`, which writes into `out`.
pub struct Bench {
    pub served: Served,
}

impl Bench {
    pub fn open(desk: &Desk) -> Self {
        let bench = Self { served: Served::by(desk, desk.command().args(["serve", "level.yaml", "-o", "out"])) };
        bench.settled(desk);
        bench
    }

    fn send(&self, method: &str, path: &str, headers: &[(&str, &str)], body: &str) -> (u16, Vec<u8>) {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.served.url));
        let request = headers.iter().fold(request, |request, &(name, value)| request.header(name, value));
        let sent = if method == "POST" {
            client().run(request.body(body).unwrap())
        } else {
            client().run(request.body(()).unwrap())
        };
        let (head, mut body) = sent.unwrap().into_parts();
        (head.status.as_u16(), body.read_to_vec().unwrap())
    }

    /// The status, once the level as it is now has been dealt with.
    #[track_caller]
    pub fn settled(&self, desk: &Desk) -> Value {
        let text = desk.text("level.yaml").replace("\r\n", "\n").replace('\u{feff}', "");
        self.status_where(|status| status["text"] == text)
    }

    #[track_caller]
    fn status_where(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let status = || serde_json::from_slice::<Value>(&self.send("GET", "status/-1", &[], "").1).unwrap();
        eventually("the status", || Some(status()).filter(|status| status["is_working"] == false && is_wanted(status)))
    }

    /// The JSON of the reply, or the first message of its refusal.
    pub fn attempt(&self, name: &str, body: Value) -> Result<Value, String> {
        let (status, bytes) = self.send("POST", &format!("calls/{name}"), &[], &body.to_string());
        let reply: Value = serde_json::from_slice(bytes.split(|&byte| byte == b'\n').next().unwrap()).unwrap();
        if status == 200 { Ok(reply) } else { Err(reply[0]["message"].as_str().unwrap().to_owned()) }
    }

    #[track_caller]
    pub fn call(&self, name: &str, body: Value) -> Value {
        self.attempt(name, body).unwrap()
    }

    /// Makes a director's choice for the first solution, and gives the timeline that follows.
    #[track_caller]
    fn choose(&self, choice: Value) -> Value {
        let before = self.status_where(|_| true)["snapshot"]["number"].clone();
        self.call("film", json!({"subject": first(), "order": {"choose": choice}}));
        self.status_where(|status| status["snapshot"]["number"] != before);
        self.call("film", json!({"subject": first(), "order": "timeline"}))
    }
}

fn first() -> Value {
    json!({"kind": "solution", "number": 1})
}

fn walk(steps: &[&str]) -> Value {
    json!({"moves": Vec::from_iter(steps.iter().map(|step| json!({"step": step}))), "patience": 120})
}

/// With a pit that cannot be left, and a trap.
pub fn perilous() -> String {
    let level = CELLAR.replace("doors:\n", "  pit: {}\ndoors:\n  - {from: hall, to: pit}\n");
    level.replace(
        "reactions:\n",
        "  shout: {with: {who: hero}, effects: [who is caught]}\nfail: [thief is caught]\nreactions:\n",
    )
}

#[test]
fn only_its_own_page_is_answered_and_no_file_is_served_by_name() {
    let desk = Desk::with(CELLAR);
    desk.write("secret.json", "{}");
    let bench = Bench::open(&desk);
    assert!(bench.served.url.starts_with("http://127.0.0.1:"));
    assert_eq!(bench.send("GET", "", &[("sec-fetch-site", "cross-site")], "").0, 200);
    for header in [
        ("host", "evil.example"),
        ("host", "192.0.2.1"),
        ("origin", "http://evil.example"),
        ("origin", "null"),
        ("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(bench.send("GET", "status/-1", &[header], "").0, 403, "{header:?}");
        assert_eq!(
            bench.send("POST", "calls/save", &[header], &json!({"base": CELLAR, "text": ""}).to_string()).0,
            403
        );
    }
    for path in
        ["level.yaml", "page/../mod.rs", "page/..%2F..%2Flib.rs", "page//etc/passwd", "downloads/0", "panels/zz"]
    {
        assert_eq!(bench.send("GET", path, &[], "").0, 404, "{path}");
    }
    let refusal = bench.attempt("storyboard", json!({"kind": "story", "name": "../../secret"})).unwrap_err();
    assert!(refusal.starts_with("there is no saved story"), "{refusal}");
    assert!(bench.attempt("position", json!("?")).unwrap_err().contains("not understood"));
    assert_eq!(desk.text("level.yaml"), CELLAR);

    let port = bench.served.url.trim_end_matches('/').rsplit(':').next().unwrap();
    desk.run(&format!("serve level.yaml --port {port}")).ends(2).says("another program has this port");
    desk.run("serve gone.yaml --port 0").ends(2).says("cannot read gone.yaml");
}

#[test]
fn a_save_shows_its_gains_and_losses_and_an_error_keeps_the_last_good_result() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    desk.write("level.yaml", CELLAR.replace("who has key]", "who has kee]"));
    let status = bench.settled(&desk);
    assert_eq!((&status["problems"][0]["line"], &status["snapshot"]["listing"]["count"]), (&json!(23), &json!(2)));

    desk.write("level.yaml", perilous().replace("key: {in: hall}", "key: {}"));
    let status = bench.settled(&desk);
    let difference = &status["snapshot"]["difference"];
    assert_eq!(
        (&difference["solutions"]["lost"]["count"], &difference["solutions"]["gained"]["count"]),
        (&json!(1), &json!(0))
    );
    assert_eq!(difference["soft_locks"]["gained"]["first"][0]["name"], "go thief hall pit");
    assert_eq!((&status["snapshot"]["verdict"]["passes"], items(&status["problems"]).len()), (&json!(false), 0));
}

#[test]
fn a_newer_save_takes_the_place_of_a_search_that_would_not_end() {
    let desk = Desk::with(CELLAR);
    let flags = ["serve", "level.yaml", "--method", "exhaustive", "--time-limit", "3600"];
    let bench = Bench { served: Served::by(&desk, desk.command().args(flags)) };
    desk.write("level.yaml", crate::families::case("clutter", 60).level);
    let status = || serde_json::from_slice::<Value>(&bench.send("GET", "status/-1", &[], "").1).unwrap();
    eventually("the big level", || {
        status()["snapshot"]["level"]["rooms"].as_array().filter(|rooms| rooms.len() > 60).map(drop)
    });
    desk.write("level.yaml", CELLAR);
    assert_eq!(bench.settled(&desk)["snapshot"]["verdict"]["passes"], true);
}

#[test]
fn a_panel_keeps_its_address_unless_its_picture_changes() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let images = || {
        Vec::from_iter(items(&bench.call("storyboard", first())["panels"]).iter().map(|panel| panel["image"].clone()))
    };
    let before = images();
    let (status, jpeg) = bench.send("GET", &before[1].as_str().unwrap()[1..], &[], "");
    assert!(status == 200 && jpeg.starts_with(&[0xff, 0xd8]));

    desk.write("level.yaml", CELLAR.replace("takes {what}", "pockets {what}"));
    bench.settled(&desk);
    assert_eq!(images(), before);
    desk.write("level.yaml", format!("{CELLAR}pins:\n  go: {{pose: cower}}\n"));
    bench.settled(&desk);
    let after = images();
    assert!(after[1] == before[1] && after.last() != before.last(), "{before:?} {after:?}");
}

#[test]
fn solutions_are_filtered_by_style_move_or_thing_and_paged() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let numbers = |filter: Value| {
        Vec::from_iter(
            items(&bench.call("solutions", filter)["rows"]).iter().map(|row| row["number"].as_u64().unwrap()),
        )
    };
    assert_eq!(numbers(json!({})), [1, 2]);
    assert_eq!(numbers(json!({"style": "quiet"})), [1]);
    assert_eq!(numbers(json!({"using": ["blow"]})), [2]);
    assert_eq!(numbers(json!({"using": ["key"]})), [1]);
    assert_eq!(numbers(json!({"without": ["key"]})), [2]);
    assert!(bench.attempt("solutions", json!({"using": ["kye"]})).unwrap_err().contains("`kye`"));
    let links = bench.call("charts", first())[0]["links"].clone();
    assert_eq!(Vec::from_iter(items(&links).iter().map(|link| link["line"].as_u64())), [Some(16), Some(21), None]);

    desk.write("level.yaml", crate::families::case("gates", 8).level);
    bench.settled(&desk);
    assert_eq!(numbers(json!({"page": 2})), Vec::from_iter(201..=256));
}

#[test]
fn each_step_is_marked_by_what_is_proved_of_it() {
    let desk = Desk::with(perilous());
    let bench = Bench::open(&desk);
    let marks = |request: Value| {
        let mark = |option: &Value| {
            format!("{} {} {}", option["move"]["step"], option["standing"], option["total"]).replace('"', "")
        };
        Vec::from_iter(items(&bench.call("position", request)["options"]).iter().map(mark))
    };
    assert!(marks(json!({"moves": [], "patience": 0})).contains(&"go thief hall pit null 1".to_owned()));
    assert_eq!(
        marks(walk(&[])),
        [
            "take thief key winnable 3",
            "blow thief gate winnable 6",
            "shout thief game-over 1",
            "go thief hall pit stuck 1"
        ]
    );
    let stuck = bench.call("position", walk(&["go thief hall pit", "take thief key"]));
    assert_eq!((&stuck["made"], &stuck["standing"]), (&json!(1), &json!("stuck")));
    assert_eq!(stuck["refusal"]["message"], "`take thief key` is not possible: it needs `thief near key`");

    let changed = json!([{"step": "go thief hall pit"}, {"change": "[thief in hall, gate is open]"}]);
    assert_eq!(
        bench.call("position", json!({"moves": changed, "patience": 120}))["finish"]["moves"][0]["step"],
        "go thief hall cellar"
    );
    let panels = bench.call("storyboard", json!({"kind": "turn", "moves": changed}))["panels"].clone();
    assert!(panels[0]["caption"].as_str().unwrap().starts_with("The world is changed"), "{panels}");
    assert!(bench.attempt("expect", json!({"moves": changed})).unwrap_err().contains("no player can change the world"));
    assert!(
        bench.call("position", json!({"moves": [{"change": "gate is opne"}]}))["refusal"]["hint"]
            .as_str()
            .unwrap()
            .contains("open")
    );
}

#[test]
fn a_walk_is_kept_as_an_expectation_that_check_holds_the_level_to() {
    let original = format!("\u{feff}# Mine.\n{CELLAR}expect:  # so far\n    solutions: 2\n").replace('\n', "\r\n");
    let desk = Desk::with(&original);
    let bench = Bench::open(&desk);
    bench.call("expect", walk(&["take thief key", "unlock thief gate", "go thief hall cellar"]));
    let added = "    plays: [{steps: [take thief key, unlock thief gate, go thief hall cellar], ends: won}]\r\n";
    assert_eq!(desk.text("level.yaml"), original + added);
    desk.run("check level.yaml").ends(0);
    let kept = desk.text("level.yaml");
    desk.write("level.yaml", kept.replace("who has key]", "who has key, butler is down]"));
    desk.run("check level.yaml")
        .ends(1)
        .says("Step 2, `unlock thief gate`, is not possible: it needs `butler is down`");
    desk.write("level.yaml", kept.replace(", go thief hall cellar", ""));
    desk.run("check level.yaml").ends(1).says("Instead, the level can still be won.");

    let stale = bench.attempt("save", json!({"base": CELLAR, "text": "title: Lost"})).unwrap_err();
    assert!(stale.contains("changed meanwhile") && desk.text("level.yaml").contains("# Mine."), "{stale}");
}

#[test]
fn a_directors_choices_go_into_files_that_the_command_line_honours() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let lens = json!({"from": [1.5, 1.5, 2], "to": [3, 3, 1], "lens": 21});
    let seen = bench.call(
        "film",
        json!({"subject": first(), "order": {"frame": {"view": {"free": lens}, "time": 4, "width": 64}}}),
    );
    bench.choose(json!({"do": "pin-view", "event": 1, "time": 4, "view": {"free": lens}}));
    assert!(desk.text("level.yaml").starts_with(CELLAR));
    assert!(crate::support::distance(&desk.sketch()[1]["camera"]["position"], &seen["lens"]["from"]) < 0.02);
    bench.choose(json!({"do": "unpin", "event": 1}));
    assert_eq!(desk.text("level.yaml").trim_end(), CELLAR.trim_end());

    assert_eq!(bench.choose(json!({"do": "style", "style": "action"}))["style"], "action");
    assert_eq!(bench.choose(json!({"do": "priority", "event": 2, "priority": 9}))["events"][2]["priority"], 9.0);
    bench.choose(json!({"do": "cut", "time": 4.5, "seconds": 2, "shot": {"idiom": "close-up"}}));
    let mut overlapping = json!({"do": "cut", "time": 5, "seconds": 2, "shot": {"path": [lens, seen["lens"]]}});
    let refusal = bench.attempt("film", json!({"subject": first(), "order": {"choose": overlapping}})).unwrap_err();
    assert!(refusal.contains("falls within") && desk.text("level.director.yaml").contains("close-up"), "{refusal}");
    overlapping["replacing"] = json!([0]);
    let timeline = bench.choose(overlapping);
    let [cut] = items(&timeline["cuts"]) else { panic!("{timeline}") };
    assert!((cut["from"].as_f64().unwrap() - 5.0).abs() < 0.02);
    let idioms = |flags: &str| texts(items(&desk.film(flags)["shots"]).iter().map(|shot| &shot["idiom"])).join(" ");
    assert!(idioms("cinematic").contains("path") && !idioms("cinematic --solution 2").contains("path"));
    desk.run("check .").ends(0);

    let notes = desk.text("level.director.yaml");
    let unknown = json!({"do": "cut", "time": 9, "seconds": 1, "shot": {"idiom": "nosuch"}});
    assert!(
        bench
            .attempt("film", json!({"subject": first(), "order": {"choose": unknown}}))
            .unwrap_err()
            .contains("nosuch")
    );
    assert_eq!(desk.text("level.director.yaml"), notes);
    assert!(items(&bench.choose(json!({"do": "uncut", "index": 0}))["cuts"]).is_empty());
}

#[test]
fn an_included_file_that_was_missing_is_noticed_when_it_comes() {
    let desk = Desk::with(format!("{CELLAR}include: later.yaml\n"));
    let bench = Bench::open(&desk);
    assert!(bench.settled(&desk)["problems"][0].to_string().contains("cannot include"));
    desk.write("later.yaml", "things: {vase: {in: hall}}");
    let status = || serde_json::from_slice::<Value>(&bench.send("GET", "status/-1", &[], "").1).unwrap();
    eventually("the verdict", || (status()["snapshot"]["verdict"]["passes"] == true).then_some(()));
}

#[test]
fn an_accepted_stage_keeps_its_steps_whatever_an_edited_level_would_offer() {
    let desk = Desk::with_shipped("swords-and-dragons");
    let (bench, level) = (Bench::open(&desk), desk.text("level.yaml"));
    let steps = bench.call("plot", json!({"accepted": [], "commands": [{"do": "another"}]}))["stage"]["steps"].take();
    assert_eq!(texts(items(&steps)).last(), Some(&"attack draco"));
    let restored_in = |level: String| {
        desk.write("level.yaml", level);
        bench.settled(&desk);
        bench.call("plot", json!({"accepted": [{"commands": [{"do": "another"}], "steps": steps}], "commands": []}))
    };
    let shorter_way = "  bribe: {with: {who: knight}, effects: [castle protection = 0]}\n  attack:";
    for edited in [
        level.replace("  attack:", shorter_way),
        level.replace("[who in castle, castle", "[who in castle, who is not saved, castle"),
    ] {
        let plot = restored_in(edited);
        assert_eq!((&plot["accepted"][0]["steps"], &plot["misfit"]), (&steps, &Value::Null));
    }
    let plot = restored_in(level.replace("[castle protection -= 1, marian", "[marian"));
    assert_eq!(plot["misfit"]["message"], "it misses the goal to be rid of her guards");
    assert!(items(&plot["accepted"]).is_empty());
}

#[test]
fn a_seed_that_tells_another_story_leaves_the_earlier_one() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    assert_eq!([(); 2].map(|()| bench.call("simulate", json!(1))["name"].take()), ["seed-1", "seed-1"]);
    let earlier = desk.text("out/stories/seed-1.json");
    desk.write("level.yaml", CELLAR.replace(" needs: [gate is open],", ""));
    bench.settled(&desk);
    assert_eq!(bench.call("simulate", json!(1))["name"], "seed-1-2");
    assert_eq!(desk.text("out/stories/seed-1.json"), earlier);
}

#[test]
fn text_is_saved_although_its_file_has_been_removed() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    std::fs::remove_file(desk.path("level.yaml")).unwrap();
    bench.call("save", json!({"base": CELLAR, "text": perilous()}));
    assert_eq!(desk.text("level.yaml"), perilous());
}
