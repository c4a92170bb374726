//! `simulate`: minds, time, chance, interventions and saved stories.

use serde_json::Value;

use crate::support::{CELLAR, Desk, deeds, items, texts};

/// The example of the manual.
fn bun() -> String {
    include_str!("../../docs/story-format.md").split("```").nth(1).unwrap().trim_start_matches("yaml").to_owned()
}

/// Ann alone, with a pantry beyond the kitchen.
fn errand() -> String {
    bun()
        .replace(", bob wants snack", "")
        .replace("rooms: {", "rooms: {pantry: {}, ")
        .replace("doors: [", "doors: [{between: [kitchen, pantry]}, ")
}

fn with_story(level: &str, keys: &str) -> Desk {
    Desk::with(level.replace("story:\n", &format!("story:\n  {keys}\n")))
}

fn intervened(desk: &Desk, what: &str) -> crate::support::Run {
    desk.run_args(&["simulate", "level.yaml", "--json", "--intervene", what])
}

fn steps(story: &Value) -> Vec<&str> {
    texts(items(&story["events"]).iter().map(|event| &event["step"]))
}

#[test]
fn a_seed_gives_one_story_on_any_number_of_threads() {
    let desk = Desk::with_shipped("conceal");
    assert_eq!(desk.story("--seed 5"), desk.story("--seed 5"));
    assert_ne!(steps(&desk.story("--seed 5")), steps(&desk.story("--seed 6")));
    let runs = desk.story("--runs 12 --jobs 1");
    assert_eq!(runs, desk.story("--runs 12 --jobs 3"));
    assert_eq!(runs["impacts"][4], desk.story("--seed 5")["impact"]);
}

#[test]
fn two_who_want_one_thing_compete_for_it() {
    let desk = Desk::with(bun());
    assert_eq!(items(&desk.story("--runs 30")["endings"]).len(), 2);
    let story = desk.story("");
    let events = items(&story["events"]);
    assert!(events[1]["start"].as_u64() < events[0]["end"].as_u64(), "the two walks overlap");
    let attempt = events.iter().find(|event| event["kind"] == "attempt").unwrap();
    assert_eq!(attempt["rival"], events.last().unwrap()["actor"]);
    desk.run("simulate level.yaml --runs 30 -o out").ends(0).says("ann-eats").says("Tension");
    assert!(desk.text("out/runs-tension.svg").starts_with("<svg"));
}

#[test]
fn a_false_belief_misleads_until_it_is_seen_to_be_false() {
    let level =
        errand().replace("Ann: {in: hall}", "Ann: {in: kitchen}").replace("bun: {in: kitchen}", "bun: {in: pantry}");
    assert_eq!(steps(&Desk::with(&level).story("")), ["go ann kitchen pantry", "take ann bun"]);
    let story = with_story(&level, "beliefs: {ann: [bun in hall]}").story("");
    assert_eq!(steps(&story)[0], "go ann kitchen hall");
}

#[test]
fn a_thing_that_is_moved_is_missed_and_looked_for() {
    let story = intervened(&Desk::with(errand()), "at: 1, move: bun, to: pantry").ends(0).json();
    assert_eq!(
        steps(&story),
        ["move bun pantry", "go ann hall kitchen", "miss ann bun", "go ann kitchen pantry", "take ann bun"]
    );
    let missing = &story["events"][2];
    assert!(missing["causes"] == serde_json::json!([1]) && missing["feelings"][0]["of"] == "ann distress");
    assert_eq!(missing["goals"][0]["says"], "have the last bun");
}

#[test]
fn a_story_that_stalls_says_why() {
    let story = intervened(&Desk::with(errand()), "at: 1, remove: bun").ends(0).json();
    assert_eq!(story["ending"]["stalled"], true);
    assert!(story["ending"]["says"].as_str().unwrap().contains("Ann wants to have the last bun, but finds no way."));
    with_story(&errand(), "longest: 5").run("simulate level.yaml").ends(0).says("Time runs out after 5 seconds");
}

#[test]
fn emotions_fade_and_can_be_needs() {
    let level = errand().replace("needs: [who near what]", "needs: [who near what, who fear <= 1]");
    let story = intervened(&Desk::with(level), "at: 1, say: Thief!, to: ann, tone: harsh").ends(0).json();
    assert_eq!(story["ending"]["name"], "ann-eats");
    // From 4, by one in ten seconds.
    assert!((30..50).contains(&story["seconds"].as_u64().unwrap()), "{story}");
}

#[test]
fn outcomes_come_by_their_chances_and_a_bad_one_is_tried_again() {
    let level = errand()
        .replace("effects: [who has what]", "outcomes: {grasps: {effects: who has what}, fumbles: {chance: 3}}");
    let desk = Desk::with(level);
    let tries = Vec::from_iter((1..=12).map(|seed| deeds(&desk.story(&format!("--seed {seed}")), "step").len()));
    assert!((24..=90).contains(&tries.iter().sum::<usize>()), "{tries:?}");
    assert_eq!(desk.story("--runs 40")["endings"][0]["runs"], 40);
}

#[test]
fn the_heroes_of_a_plain_level_want_to_win() {
    assert_eq!(Desk::with(CELLAR).story("")["ending"]["name"], "won");
}

#[test]
fn a_saved_story_outlives_new_wording_but_not_new_rules() {
    let desk = Desk::with(errand());
    desk.story("--save story.json");
    let show = |level: String| {
        desk.write("level.yaml", level);
        desk.run("video level.yaml --story story.json --camera godlike --size 64x36 --frames 0..1 -o out")
    };
    show(errand().replace("Mine!", "All mine!")).ends(0);
    assert!(desk.text("out/subtitles.vtt").contains("All mine!"));
    show(errand().replace("bun: {in: kitchen}", "bun: {in: pantry}"))
        .ends(2)
        .says("event 2, `take ann bun`, does not fit");
    show(errand().replace("[who has what]", "[who has what, who is fed]"))
        .ends(2)
        .says("it now also gives `ann is fed`");
    desk.write("story.json", desk.text("story.json").replace("\"format\": 1", "\"format\": 2"));
    show(errand()).ends(2).says("story.json:2");
    desk.run("simulate level.yaml --save level.yaml").ends(2).says("is in the way");
    assert_eq!(desk.text("level.yaml"), errand());
}

#[test]
fn slips_in_a_story_are_named() {
    let desk = Desk::with(bun());
    intervened(&desk, "at: 1, move: bum, to: hall").ends(2).says("no thing named `bum`").says("`bun`");
    intervened(&desk, "at: 1, say: Hello, to: ann, tone: icy").ends(2).says("no tone named `icy`");
    intervened(&desk, "move: bun").ends(2).says("this is not an intervention");
    desk.run("simulate level.yaml --view ann").ends(2).says("no point of view named `ann`");
    desk.run("solve level.yaml").ends(2).says("`goal`");
    Desk::with(bun().replace("bob wants snack", "bob wants snak"))
        .run("simulate level.yaml")
        .ends(2)
        .says("no goal named `snak`");
    Desk::with(bun().replace("until:", "by: [snack], until:"))
        .run("simulate level.yaml")
        .ends(2)
        .says("refined into itself");
}
