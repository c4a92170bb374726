//! The shipped story worlds do what each is there to show.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Desk, deeds, items, panels, texts};

fn runs_ending(runs: &Value, name: &str) -> u64 {
    items(&runs["endings"]).iter().find(|ending| ending["name"] == name).map_or(0, |one| one["runs"].as_u64().unwrap())
}

fn impacts(runs: &Value) -> Vec<f64> {
    items(&runs["impacts"]).iter().map(|impact| impact.as_f64().unwrap()).collect()
}

/// How many standard errors the mean gain is, seed by seed.
fn gain(plain: &Value, other: &Value) -> f64 {
    let gains = Vec::from_iter(impacts(other).iter().zip(impacts(plain)).map(|(one, of)| one - of));
    let (count, mean) = (gains.len() as f64, gains.iter().sum::<f64>() / gains.len() as f64);
    mean / (gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt()
}

#[test]
fn conceal_ends_both_ways_with_every_tactic_in_use() {
    for name in ["conceal", "conceal-seven"] {
        let runs = Desk::with_shipped(name).story("--runs 100");
        let [wedding, none] = ["wedding", "no-wedding"].map(|ending| runs_ending(&runs, ending));
        assert!(wedding >= 10 && none >= 10 && wedding + none == 100, "{name}: {wedding}, {none}");
        for tactic in ["hide", "destroy", "tamper", "swap"] {
            assert!(runs["actions"][tactic].as_u64().unwrap() >= 10, "{name}: {tactic}");
        }
    }
}

#[test]
fn conceal_is_also_a_level_that_each_tactic_helps_to_win() {
    let listed = Desk::with_shipped("conceal").run("solve level.yaml --json").ends(0).json();
    let moves =
        Vec::from_iter(items(&listed["solutions"]).iter().flat_map(|solution| texts(items(&solution["moves"]))));
    for tactic in ["hide bride", "destroy bride", "tamper bride", "swap bride"] {
        assert!(moves.iter().any(|step| step.starts_with(tactic)), "{tactic}");
    }
}

#[test]
fn double_appraisal_raises_the_impact_of_the_same_seeds() {
    let desk = Desk::with_shipped("conceal");
    let [single, own, others] =
        ["single", "self", "others"].map(|whose| desk.story(&format!("--runs 100 --appraisal {whose}")));
    assert!(gain(&single, &own) > 2.6 && gain(&single, &others) > 2.6);
}

#[test]
fn the_five_events_of_the_paper_are_among_the_plots_of_swords_and_dragons() {
    let desk = Desk::with_shipped("swords-and-dragons");
    desk.feed("plot level.yaml --save story.json", "finish\n").ends(0).says("Draco wants to have Marian");
    let five = [
        "reduce-protection marian",
        "kidnap draco marian",
        "kill brian draco sword",
        "free brian marian",
        "marry brian marian",
    ];
    assert_eq!(deeds(&desk.json("story.json"), "step"), five);
    assert!(runs_ending(&desk.story("--runs 20"), "hoel-weds") > 0);
}

#[test]
fn a_stage_can_be_changed_ordered_forced_and_asked_about() {
    let desk = Desk::with_shipped("swords-and-dragons");
    let script = "another\naccept\naccept\nstate 2 marian\nforce pray hoel altar\norder 5\nfinish\n";
    desk.feed("plot level.yaml --save story.json", script).ends(0).says("marian is captive");
    let story = desk.json("story.json");
    assert_eq!(deeds(&story, "step")[..3], ["attack draco", "kidnap draco marian", "pray hoel altar"]);
    desk.feed("plot level.yaml --save story.json", "reach hoel is victor\nfinish\n").ends(0);
    assert!(deeds(&desk.json("story.json"), "step").contains(&"kill hoel draco axe"));
}

#[test]
fn what_cannot_fit_a_plot_is_refused_with_the_reason() {
    let desk = Desk::with_shipped("swords-and-dragons");
    for (script, reason) in [
        ("force kill hoel draco sword", "it needs `hoel has sword`"),
        ("state 9", "there is no event 9"),
        ("accept\naccept\norder 4 3", "has to come after 3, `kill brian draco sword`"),
        ("accept\nforce attack draco", "it needs `castle protection"),
    ] {
        desk.feed("plot level.yaml --save story.json", script).ends(2).says(reason);
        assert_eq!(desk.path("story.json").exists(), script.contains("accept"));
    }
}

#[test]
fn the_accepted_stages_of_a_plot_outlive_a_refusal_and_the_end_of_the_program() {
    let desk = Desk::with_shipped("swords-and-dragons");
    desk.feed("plot level.yaml --save meant.json", "another\naccept\naccept\nquit\n").ends(0);
    let meant = desk.text("meant.json");
    assert_eq!(deeds(&desk.json("meant.json"), "step"), ["attack draco", "kidnap draco marian"]);
    desk.feed("plot level.yaml --save refused.json", "another\naccept\naccept\naccept\nback\nfly\n").ends(2);
    assert_eq!(desk.text("refused.json"), meant);

    let mut command = desk.command();
    command.args(["plot", "level.yaml", "--save", "killed.json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"another\naccept\naccept\n").unwrap();
    let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Stage 3")));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.text("killed.json"), meant);
}

#[test]
fn a_cold_word_turns_emma_from_love_to_regret() {
    let desk = Desk::with_shipped("madame-bovary");
    desk.write("word.yaml", include_str!("../../docs/examples/cold-word.yaml"));
    assert_eq!(runs_ending(&desk.story("--runs 30"), "joy-of-love"), 30);
    let story = desk.story("--interventions word.yaml");
    assert_eq!(story["ending"]["name"], "regret");
    let event = |step: &str| items(&story["events"]).iter().find(|event| event["step"] == step).unwrap();
    assert!(items(&event("compose emma")["causes"]).contains(&event("say-cold emma rodolphe")["number"]));
    desk.write("word.yaml", include_str!("../../docs/examples/cold-word.yaml").replace("cold}", "warm}"));
    assert_eq!(desk.story("--interventions word.yaml")["ending"]["name"], "joy-of-love");
}

#[test]
fn one_bond_is_told_from_two_sides() {
    let desk = Desk::with_shipped("merchant-of-venice");
    let [antonio, shylock] =
        ["antonio", "shylock"].map(|view| desk.story(&format!("--view {view} --save {view}.json")));
    for story in [&antonio, &shylock] {
        let place = |verb: &str| deeds(story, "step").iter().position(|step| step.starts_with(verb)).unwrap();
        assert!(["seal-bond", "hand-over", "learn-of-wreck", "claim", "sentence"].map(place).is_sorted());
    }
    let has = |story: &Value, step: &str| deeds(story, "step").contains(&step);
    assert!(has(&shylock, "insult antonio shylock") && !has(&antonio, "insult antonio shylock"));
    assert!(has(&antonio, "take-leave antonio bassanio") && !has(&shylock, "take-leave antonio bassanio"));
    desk.run("video level.yaml --story shylock.json --camera godlike --size 64x36 --frames 0..1 -o out").ends(0);
    let subtitles = desk.text("out/subtitles.vtt");
    assert!(subtitles.contains("Shylock: “Yesterday I was a dog.") && !subtitles.contains("little joke"));
}

#[test]
fn the_facilitator_steers_the_school_toward_its_way_points() {
    let desk = Desk::with_shipped("school");
    let [steered, left] = ["", " --no-steering"].map(|flag| desk.story(&format!("--runs 60{flag}")));
    assert!(runs_ending(&steered, "stopped") > runs_ending(&left, "stopped") + 15);
    assert!(runs_ending(&left, "alone") > 0);
    assert!(gain(&left, &desk.story("--runs 60 --no-steering --facilitator impact")) > 2.6);
    let story = desk.story("--save story.json");
    let episodes = ["first-day", "lunch", "lockers", "friday"];
    assert!(episodes.iter().all(|episode| deeds(&story, "staging").contains(episode)));
    // Each deed is a child's or the teacher's own.
    assert!(items(&story["events"]).iter().all(|event| event["kind"] != "step" || !items(&event["goals"]).is_empty()));
    desk.run("board level.yaml --story story.json --grid 6x5 -o out").ends(0);
    let board = desk.json("out/storyboard.json");
    assert_eq!(panels(&board, 0).iter().filter(|panel| panel["template"] == "establish").count(), episodes.len());
}
