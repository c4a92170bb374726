//! What a first level meets: slips that the libraries cannot heed, and the libraries' steps in words and pictures.

use crate::support::{Desk, items, texts};

fn base(patrol: &str, facts: &str) -> Desk {
    Desk::with(format!(
        "use: [stealth, keys-and-locks, combat]\nhero: spy\nrooms: {{dock: , yard: , shed: , vault: }}\n\
         doors: [{{between: [dock, yard]}}, {{between: [dock, shed]}}, {{name: gate, kind: locked-door, between: [shed, vault]}}]\n\
         cast: {{spy: {{in: dock}}, boss: {{kind: enemy, in: shed}}, sentry: {{kind: guard, patrol: [{patrol}]}}}}\n\
         things: {{pistol: {{kind: weapon, in: yard}}, truck: {{kind: cover, in: dock}}, card: {{kind: key, held-by: boss}}}}\n\
         facts: [{facts}]\ngoal: spy in vault\n"
    ))
}

const ROUND: &str = "yard, yard, yard, dock";

#[test]
fn a_fact_with_another_word_or_order_is_pointed_out() {
    let check = |facts: &str| base(ROUND, facts).run("check level.yaml");
    check("card unlocks gate").says("`unlocks` is set, but nothing tests it").says("did you mean `opens`?");
    check("card opens gate, pistol kills boss").says("did you mean `defeats`?");
    check("gate opens card").says("did you mean `card opens gate`?");
    check("card open gate").ends(2).says("did you mean `opens`?");
    check("spy does not have card").ends(2).says("`not spy has key`");
    let desk = base(ROUND, "card opens gate, pistol kills boss, boss distrusts spy");
    desk.write("level.yaml", desk.text("level.yaml") + "optional: [kills]");
    assert_eq!(desk.run("solve level.yaml").ends(0).err, "");
}

#[test]
fn a_game_over_names_the_guard() {
    base("dock, yard", "card opens gate").run("check level.yaml").ends(1).says("start, as `sentry catches spy`");
    let watched = base("yard, yard", "card opens gate");
    watched.run("check level.yaml").ends(1).says("game over, as by `sentry catches spy`");
}

#[test]
fn a_pistol_is_fired_and_a_hidden_hero_waits_crouching() {
    let desk = base(ROUND, "card opens gate");
    desk.run("export commands level.yaml -o out --camera godlike").ends(0);
    let commands = desk.json("out/godlike.commands.json");
    let templates = texts(items(&commands["events"]).iter().map(|event| &event["template"]));
    assert!(["lie-low", "shoot"].iter().all(|name| templates.contains(name)), "{templates:?}");
}

#[test]
fn a_solution_is_named_with_the_preposition_of_its_sentence() {
    let desk = Desk::with(
        "use: stealth\nhero: spy\nrooms: {yard: }\ncast: {spy: {in: yard}}\n\
         things: {truck: {kind: cover, in: yard}}\ngoal: spy is hidden",
    );
    desk.run("solve level.yaml").ends(0).says("1. hiding by the truck");
}

#[test]
fn the_kit_draws_a_look_by_any_of_its_names() {
    let desk = Desk::with("");
    desk.run("kit elevator -o out").ends(0);
    assert!(desk.path("out/doors.png").exists());
}
