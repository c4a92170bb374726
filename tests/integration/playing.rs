//! Play in the workbench, on a clock that the test moves.

use serde_json::{Value, json};

use crate::shapes::{HORSESHOE, keeps_to_the_floor};
use crate::support::{CELLAR, Desk, deeds, items, texts};
use crate::workbench::Bench;

const MODES: [&str; 5] = ["cinematic", "first-person", "third-person", "godlike", "fixed"];

struct Game<'b> {
    bench: &'b Bench,
    number: Value,
    last: Value,
    hints: Vec<String>,
}

impl<'b> Game<'b> {
    fn start(bench: &'b Bench, character: Option<&str>, mode: &str) -> Self {
        let number = bench.call("start-play", json!({"character": character, "mode": mode, "seed": 1}))["game"].take();
        let mut game = Self { bench, number, last: Value::Null, hints: Vec::new() };
        game.frame(json!({}));
        game
    }

    /// A tenth of a second.
    fn frame(&mut self, mut input: Value) -> &Value {
        (input["game"], input["seconds"]) = (self.number.clone(), json!(0.1));
        self.last = self.bench.call("play", input);
        self.hints.extend(self.last["hint"].as_str().map(str::to_owned));
        &self.last
    }

    /// Gives a command, and waits until the player's character is free again.
    #[track_caller]
    fn order(&mut self, command: Value) {
        self.frame(json!({"commands": [command]}));
        assert!((0..600).any(|_| self.frame(json!({}))["is_busy"] == false), "{}", self.last);
    }

    #[track_caller]
    fn take(&mut self, step: &str) {
        let choice = items(&self.last["choices"]).iter().find(|choice| choice["step"] == step);
        self.order(
            json!({"do": "take", "choice": choice.unwrap_or_else(|| panic!("no {step} in {}", self.last))["choice"]}),
        );
    }

    /// Ends it, and gives its story, which `board` must be able to read.
    fn story(&mut self, desk: &Desk) -> Value {
        let file = self.frame(json!({"commands": [{"do": "stop"}]}))["saved"]["file"].as_str().unwrap().to_owned();
        desk.run(&format!("narrate level.yaml --story {file}")).ends(0);
        desk.json(&file)
    }
}

#[test]
fn a_locked_door_stops_the_player_until_the_rules_open_it() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let mut game = Game::start(&bench, Some("thief"), "godlike");
    game.order(json!({"do": "go", "room": "cellar"}));
    assert_eq!(game.hints.last().unwrap(), "No way through: it needs `gate is open`.");
    game.order(json!({"do": "move", "thing": "key", "to": "cellar"}));
    for choice in 0..40 {
        game.frame(json!({"commands": [{"do": "take", "choice": 1000 + choice}]}));
    }
    assert_eq!(game.last["where"]["room"], 0);

    game.order(json!({"do": "mode", "mode": "fixed"}));
    game.take("take thief key");
    game.take("unlock thief gate");
    game.order(json!({"do": "go", "room": "cellar"}));
    assert_eq!(game.last["ending"]["name"], "won");
    assert!(desk.text("out/stories/play-1.csv").contains(",step,go thief hall cellar,"));
    let story = game.story(&desk);
    let steps = texts(items(&story["events"]).iter().map(|event| &event["step"]));
    assert_eq!(steps, ["take thief key", "unlock thief gate", "go thief hall cellar"]);
    let log = desk.text("out/stories/play-1.csv");
    assert!(
        [",camera,fixed,", ",click,cellar,", ",move,hall,", ",step,take thief key,"]
            .iter()
            .all(|row| log.contains(row)),
        "{log}"
    );
    desk.run("board level.yaml --story out/stories/play-1.json --grid 6x5 -o board").ends(0);
}

#[test]
fn the_player_finds_the_way_round_a_wall_of_their_own_room() {
    let desk = Desk::with(HORSESHOE);
    let bench = Bench::open(&desk);
    let (mut game, mut way) = (Game::start(&bench, Some("ann"), "godlike"), Vec::new());
    game.frame(json!({"commands": [{"do": "go", "room": "den"}]}));
    while game.last["where"]["room"] == 0 && way.len() < 300 {
        let at = &game.frame(json!({}))["where"]["people"][0]["at"];
        way.push([0, 1].map(|axis| at[axis].as_f64().unwrap()));
    }
    keeps_to_the_floor(&way);
}

#[test]
fn every_solution_step_of_a_level_with_lifts_and_reactions_can_be_played() {
    let desk = Desk::with_shipped("seventh-floor");
    let (bench, solved) = (Bench::open(&desk), desk.run("solve level.yaml --json").json());
    let plan = texts(items(&solved["solutions"][0]["plan"]));
    let mut game = Game::start(&bench, Some("agent"), "third-person");
    for (step, mode) in plan.iter().zip(MODES.iter().cycle()) {
        game.order(json!({"do": "mode", "mode": mode}));
        match step.strip_prefix("go ") {
            Some(way) => game.order(json!({"do": "go", "room": way.rsplit(' ').next()})),
            None => game.take(step),
        }
    }
    let story = game.story(&desk);
    let played = items(&story["events"]).iter().filter(|event| event["kind"] == "step");
    assert_eq!((texts(played.map(|event| &event["step"])), &story["ending"]["name"]), (plan, &json!("won")));
}

#[test]
fn the_others_pursue_their_goals_whatever_the_player_does() {
    let desk = Desk::with_shipped("conceal");
    let bench = Bench::open(&desk);
    let (mut game, mut dice) = (Game::start(&bench, Some("bride"), "first-person"), 7_usize);
    for _ in 0..60 {
        let mut roll = |sides: usize| {
            dice = dice.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            (dice >> 8) % sides
        };
        let choices = items(&game.last["choices"]);
        let command = match roll(3) {
            0 => json!({"do": "click", "at": [roll(100) as f32 / 99.0, roll(100) as f32 / 99.0]}),
            1 if !choices.is_empty() => json!({"do": "take", "choice": choices[roll(choices.len())]["choice"]}),
            _ => json!({"do": "mode", "mode": MODES[roll(5)]}),
        };
        let keys = json!({"walk": [0, roll(3) / 2], "run": true, "camera": {"turn": [roll(9) as f32 - 4.0, 0]}});
        game.frame(json!({"commands": [command]}));
        for _ in 0..12 {
            game.frame(keys.clone());
        }
    }
    let story = game.story(&desk);
    let acts = |who: &str| items(&story["events"]).iter().filter(|event| event["actor"] == who).count();
    assert!(acts("groom") > 2 && acts("bride") > 2, "{story}");
}

#[test]
fn a_ghost_moves_things_and_speaks_in_a_tone() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let mut game = Game::start(&bench, None, "godlike");
    game.order(json!({"do": "move", "thing": "key", "to": "cellar"}));
    game.order(json!({"do": "say", "to": "butler", "words": "=Boo <b>", "tone": "harsh"}));
    assert!(items(&game.last["choices"]).is_empty() && game.hints.is_empty(), "{:?}", game.hints);
    let story = game.story(&desk);
    assert_eq!(deeds(&story, "intervention").len(), 2);
    assert_eq!(story["events"][1]["words"], "=Boo <b>");
    assert!(story["events"][1]["changes"].to_string().contains("butler fear"), "{story}");
}

#[test]
fn a_game_is_on_the_disk_without_being_saved() {
    let desk = Desk::with(CELLAR);
    let bench = Bench::open(&desk);
    let mut game = Game::start(&bench, Some("thief"), "fixed");
    game.take("take thief key");
    let file = game.last["saved"]["file"].as_str().unwrap().to_owned();
    assert!(desk.text("out/stories/play-1.csv").contains(",step,take thief key,"));
    game.frame(json!({"commands": [{"do": "mode", "mode": "godlike"}]}));
    drop(bench);
    assert!(desk.text("out/stories/play-1.csv").contains(",camera,godlike,"));
    desk.run(&format!("narrate level.yaml --story {file}")).ends(0).says("takes the key");
}
