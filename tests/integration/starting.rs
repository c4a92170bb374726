//! `new`, the libraries of actions, and included files.

use std::process::Command;

use crate::support::{CELLAR, Desk, PYTHON, Run, items, texts};

fn moves(desk: &Desk, flags: &str) -> Vec<String> {
    let answer = desk.run(format!("solve level.yaml --json {flags}").trim()).json();
    items(&answer["solutions"]).iter().map(|solution| texts(items(&solution["moves"])).join("; ")).collect()
}

#[test]
fn every_starter_is_short_passes_and_is_drawn_without_a_warning() {
    for starter in ["stealth", "dungeon", "adventure", "story"] {
        let desk = Desk::with("");
        desk.run(&format!("new my-{starter} --starter {starter}")).ends(0);
        let text = desk.text(&format!("my-{starter}.yaml"));
        assert!(text.lines().count() <= 25 && text.contains(&format!("title: \"My {starter}\"")), "{text}");
        assert_eq!(desk.run(&format!("check my-{starter}.yaml")).ends(0).err, "");
        let drawn = desk.run(&format!("board my-{starter}.yaml --top 1 --grid 6x5")).ends(0);
        assert!(!drawn.err.contains("warning"), "{}", drawn.err);
        assert_eq!(desk.json("levelboard.schema.json"), desk.run("schema").json());
    }
}

#[test]
fn new_replaces_nothing() {
    let desk = Desk::with(CELLAR);
    desk.run("new").ends(2).says("level.yaml is there already");
    desk.write("levelboard.schema.json", "mine");
    desk.run("new other").ends(0);
    assert_eq!((desk.text("level.yaml"), desk.text("levelboard.schema.json")), (CELLAR.into(), "mine".into()));
}

#[test]
fn the_published_schema_is_the_program_s() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/levelboard.schema.json");
    let printed = Desk::with("").run("schema").ends(0).out;
    if std::env::var_os("UPDATE_REFERENCES").is_some() {
        std::fs::write(path, &printed).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(printed.lines()), "set UPDATE_REFERENCES=1");
}

#[test]
fn the_schema_takes_every_shipped_level_and_no_slip() {
    const VALIDATE: &str = "
import glob, json, jsonschema, ruamel.yaml
schema = json.load(open('docs/levelboard.schema.json'))
jsonschema.Draft7Validator.check_schema(schema)
errors = jsonschema.Draft7Validator(schema).iter_errors
for folder in ['levels', 'levels/scenes', 'starters', 'action-libraries']:
    for file in glob.glob(folder + '/*.yaml'):
        for error in errors(ruamel.yaml.YAML(typ='safe').load(open(file))):
            print(file, error.json_path, error.message)
slips = [{'room': {}}, {'doors': [{'between': ['a']}]}, {'goal': [{'all': []}]}, {'use': 'stelth'}, {'film': {'pace': {'speed': 9}}}]
print([any(errors(slip)) for slip in slips].count(True))";
    let run = Run::of(Command::new(PYTHON).args(["-c", VALIDATE]).current_dir(env!("CARGO_MANIFEST_DIR")));
    assert_eq!(run.ends(0).out.trim(), "5");
}

#[test]
fn shells_get_completions_and_libraries_can_be_read() {
    let desk = Desk::with("");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        desk.run(&format!("completions {shell}")).ends(0).says("time-limit");
    }
    desk.run("library").says("keys-and-locks   Keys");
    desk.run("library Stealth").says("find-body:");
}

/// A corridor from `a` to `d`, to be walked from end to end.
fn corridor(cast: &str, more: &str) -> Desk {
    Desk::with(format!(
        "use: stealth\nhero: spy\nrooms: {{a: , b: , c: , d: , side: }}\ngoal: spy in d\n\
         doors: [{{between: [a, b]}}, {{between: [b, c]}}, {{between: [c, d]}}, {{between: [b, side]}}]\n\
         cast: {{spy: {{in: a}}, {cast}}}\n{more}"
    ))
}

#[test]
fn a_patrol_is_waited_out_and_cannot_be_passed_in_a_doorway() {
    let desk = corridor("sentry: {kind: guard, patrol: [b, b, side, side]}", "");
    let plan = &desk.run("solve level.yaml --json").json()["fastest"]["plan"];
    assert_eq!(texts(items(plan)), ["wait spy", "wait spy", "go spy a b", "go spy b c", "go spy c d"]);
    let pacing = "sentry: {kind: guard, patrol: [b, c]}";
    corridor(pacing, "").run("solve level.yaml").ends(1);
    corridor(pacing, "facts: [b is dark, c is dark]").run("solve level.yaml").ends(0);
    corridor("sentry: {kind: guard, patrol: [a, b, c]}", "").run("solve level.yaml").ends(2).says("from `c` to `a`");
}

#[test]
fn a_hidden_hero_is_walked_past_or_strikes() {
    let desk = corridor("sentry: {kind: guard, patrol: [c, c, c, b, a, b]}", "things: {crate: {kind: cover, in: b}}");
    assert_eq!(moves(&desk, ""), ["hide spy crate"]);
    assert_eq!(moves(&desk, "--using knock-out"), ["hide spy crate; knock-out spy sentry"]);
}

#[test]
fn noise_draws_a_guard_until_the_alert_is_raised() {
    let lure = "things: {coin: {kind: decoy, held-by: spy}}\nfacts: [a overlooks side, b hears side";
    let guard = "sentry: {kind: guard, in: b}";
    assert_eq!(moves(&corridor(guard, &format!("{lure}]")), ""), ["throw spy coin side"]);
    corridor(guard, &format!("{lure}, spy alert = 1]")).run("solve level.yaml").ends(1);
}

#[test]
fn sight_and_found_bodies_raise_the_alert() {
    let watched = |rooms: &str| corridor("sentry: {kind: guard, in: side}", &format!("facts: [{rooms}]"));
    watched("side overlooks b, side overlooks c").run("solve level.yaml").ends(0);
    watched("side overlooks b, side overlooks c, side overlooks a").run("solve level.yaml").ends(1);
    watched("side overlooks b").run("solve level.yaml --style ghost").ends(1);
    let cast = "sentry: {kind: guard, patrol: [side, side, side, b]}, body: {kind: guard, in: b}";
    let desk = corridor(cast, "things: {bin: {kind: cover, in: b}}\nfacts: [body is down]");
    assert_eq!(moves(&desk, "--style ghost"), ["hide-body spy body bin"]);
}

#[test]
fn floor_plans_show_patrols_and_watched_rooms() {
    let desk = corridor("sentry: {kind: guard, patrol: [b, b, side, side]}", "things: {eye: {kind: camera, in: c}}");
    let captions = Vec::from_iter(desk.sketch().iter().map(|panel| panel["caption"].to_string()));
    assert!(captions[1..].iter().all(|caption| !caption.contains("sentry")), "{captions:?}");
    let plan = desk.text("out/charts/floor-plan.svg");
    for words in ["Round of the sentry", "Always watched", "Watched at times"] {
        assert!(plan.contains(words), "{words}");
    }
}

#[test]
fn a_level_changes_and_drops_what_a_library_has() {
    let level = "use: keys-and-locks\nhero: ann\nrooms: {a: , b: }\ngoal: ann in b\ncast: {ann: {in: a}}\n\
        doors: [{name: gate, kind: locked-door, between: [a, b]}]\n\
        things: {pin: {kind: lockpick, held-by: ann}, key: {kind: key, held-by: ann}}\n\
        facts: [key opens gate, gate is pickable]\n";
    assert_eq!(moves(&Desk::with(level), ""), ["unlock ann gate key", "pick-lock ann gate pin"]);
    let changed = Desk::with(format!("{level}actions: {{unlock: {{cost: 9}}}}"));
    assert_eq!(moves(&changed, ""), ["pick-lock ann gate pin", "unlock ann gate key"]);
    assert_eq!(moves(&Desk::with(format!("{level}actions: {{unlock: off}}")), ""), ["pick-lock ann gate pin"]);
    Desk::with(format!("{level}actions: {{unlok: off}}"))
        .run("solve level.yaml")
        .ends(2)
        .says("did you mean `unlock`?");
    Desk::with(format!("{level}actions: {{unlok: {{cost: 9}}}}"))
        .run("solve level.yaml")
        .ends(2)
        .says("mean `unlock`?");
    corridor("", "actions: {knock-out: off}").run("solve level.yaml").ends(0);
    Desk::with(level.replace("pickable", "pikable")).run("solve level.yaml").ends(0).says("did you mean `pickable`?");
    Desk::with(level.replace("keys-and", "key-and"))
        .run("solve level.yaml")
        .ends(2)
        .says("did you mean `keys-and-locks`?");
}

#[test]
fn what_is_wrong_in_an_included_file_is_shown_there() {
    let (world, verbs) = CELLAR.split_at(CELLAR.find("actions:").unwrap());
    let desk = Desk::with(format!("include: studio\\all.yaml\n{world}"));
    desk.write("studio/all.yaml", "include: [verbs.yaml, ./verbs.yaml]\n");
    desk.write("studio/verbs.yaml", verbs);
    assert_eq!(moves(&desk, ""), moves(&Desk::with(CELLAR), ""));
    desk.run("check .").ends(0).says("1 of 1 level passed");
    let revision = desk.run("check level.yaml --json").json()["revision"].clone();

    desk.write("studio/verbs.yaml", verbs.replace("who has key]", "who has kee]"));
    desk.run("solve level.yaml").ends(2).says("verbs.yaml:9:");
    desk.write("studio/verbs.yaml", verbs.replace("needs: [who near lock", "needs: [who in cellar, who near lock"));
    let verdict = desk.run("check level.yaml --json").ends(1).json();
    assert!(verdict["revision"] != revision && verdict["causes"].to_string().contains("verbs.yaml"), "{verdict}");
    desk.run("check level.yaml").says("(line 9 of studio");

    desk.write("studio/verbs.yaml", "include: ../level.yaml\n");
    desk.run("solve level.yaml").ends(2).says("ends up including itself");
    desk.write("studio/all.yaml", "\ninclude: gone.yaml\n");
    desk.run("solve level.yaml").ends(2).says("cannot include `gone.yaml`").says("all.yaml:2:");
    desk.write("studio/all.yaml", "use: basics\ninclude: verbs.yaml\n");
    desk.write("studio/verbs.yaml", verbs);
    desk.run("solve level.yaml").ends(2).says("`take` is also at line 5 of action-libraries/basics.yaml");
}

#[test]
fn an_included_file_brings_the_templates_beside_it() {
    let desk = Desk::with(format!(
        "include: studio/verbs.yaml\n{}",
        CELLAR.replace("    says: \"{who} takes {what}.\"\n", "    panel: filch\n")
    ));
    desk.write("studio/verbs.yaml", "format: 1\n");
    desk.write("studio/panel-templates/filch.yaml", "format: 1\nlike: take\ncaptions: [\"{actor} filches it.\"]\n");
    assert_eq!(desk.sketch()[1]["caption"], "The thief filches it.");
}

#[test]
fn the_tutorial_s_level_has_the_flaw_that_it_says() {
    let level = include_str!("../../docs/tutorial.md").split("```").nth(1).unwrap().trim_start_matches("yaml");
    let desk = Desk::with(level);
    desk.run("solve level.yaml").says("1. giving the ham");
    let verdict = desk.run("check level.yaml --json").ends(1).json();
    assert_eq!(texts(items(&verdict["soft_locks"]).iter().map(|lock| &lock["step"])), ["give nell eagle pie"]);
    desk.run("check level.yaml").says("`throw nell pie ogre` needs `nell has pie`");
    Desk::with(level.replace(", eagle accepts pie", "")).run("check level.yaml").ends(0);
}

#[test]
fn a_stealth_level_is_explained_and_named_in_its_own_words() {
    let desk = Desk::with("");
    desk.run("new heist").ends(0);
    desk.write("level.yaml", desk.text("heist.yaml").split("expect:").next().unwrap());
    desk.run("check level.yaml").ends(1).says("as by `watchman catches thief` after `");
    // Both solutions unlock the door, so neither is named for that.
    let names = desk.run("solve level.yaml --json").json();
    assert!(items(&names["solutions"]).iter().all(|one| one["name"].as_str().unwrap().contains("watchman")), "{names}");
}

#[test]
fn a_forgotten_kind_is_pointed_out_and_no_cure_changes_a_library() {
    let desk = Desk::with("");
    desk.run("new heist").ends(0);
    desk.write("level.yaml", desk.text("heist.yaml").replace("kind: key, ", ""));
    let verdict =
        desk.run("check level.yaml --json").ends(1).says("give `brass-key` `kind: key` or `kind: switch`").json();
    assert!(items(&verdict["causes"][0]["repairs"]).iter().all(|repair| repair["file"].is_null()), "{verdict}");
}

#[test]
fn waits_in_a_row_share_a_panel() {
    let desk = Desk::with(
        "use: stealth\nhero: Ann\nrooms: {hall: {}}\ncast: {Ann: {in: hall}}\nnumbers: {time: [0, 3]}\nevery-step: ann time += 1\ngoal: ann time = 3",
    );
    let panels = desk.sketch();
    assert_eq!(panels[1]["caption"], "Ann waits, 3 times.");
    assert_eq!((panels.len(), texts(items(&panels[1]["steps"]))), (2, vec!["wait ann"; 3]));
}

#[test]
fn a_built_in_template_is_printed_as_a_file_that_can_stand_in_for_it() {
    let desk = Desk::with(CELLAR);
    desk.run("library").ends(0).says("panel-templates");
    desk.run("library panel-templates").ends(0).says("panel-templates/throw");
    let text = desk.run("library panel-templates/take").ends(0).out;
    desk.write("panel-templates/take.yaml", &text);
    assert_eq!(desk.sketch()[1]["template"], "take");
    desk.run("library panel-templates/tak").ends(2).says("panel-templates/take");
}

#[test]
fn a_kit_that_could_not_be_built_is_refused_at_its_line() {
    let desk = Desk::with(CELLAR);
    for (entry, words) in [
        ("doors:\n  vast: {like: wooden, opening: [1e9, 2]}", "from 0.3 to 6"),
        ("props:\n  ring: {parts: [{use: ring}]}", "nested over"),
    ] {
        desk.write("kit/mine.yaml", format!("format: 1\n{entry}"));
        desk.run("board level.yaml").ends(2).says("mine.yaml:3").says(words);
    }
}
