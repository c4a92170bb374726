//! The rules of the built-in libraries, and a designer's own templates, idioms and kit.

use crate::support::{CELLAR, Desk};

#[test]
fn files_beside_the_level_extend_and_override_the_built_in_ones() {
    let desk = Desk::with(CELLAR.replace("key: {in: hall}", "key: {in: hall, look: egg}"));
    desk.write("kit/mine.yaml", "format: 1\nprops:\n  egg: {parts: [{ball: [0.1, 0.1, 0.15], at: [0, 0, 0.15]}]}");
    desk.write("camera-idioms/dutch.yaml", "format: 1\nlike: medium\nlabel: Dutch angle\nroll: 20");
    desk.write("panel-templates/take.yaml", "\u{feff}format: 1\r\nlike: take\r\nshots: [{idiom: dutch}]\r\n");
    let run = desk.run("board level.yaml --top 1 -o out").ends(0);
    assert!(!run.err.contains("warning"), "{}", run.err);
    let panel = &desk.json("out/storyboard.json")["solutions"][0]["panels"][1];
    assert_eq!((panel["shot"].as_str(), panel["camera"]["roll"].as_f64()), (Some("Dutch angle"), Some(20.0)));
}

#[test]
fn a_kit_changes_only_the_defaults_that_it_gives() {
    let templates = |kit: &str| {
        let desk = Desk::with(CELLAR);
        desk.write("kit/mine.yaml", kit);
        desk.run("board level.yaml --top 1 -o out").ends(0);
        let panels = &desk.json("out/storyboard.json")["solutions"][0]["panels"];
        Vec::from_iter(panels.as_array().unwrap().iter().map(|panel| panel["template"].as_str().unwrap().to_owned()))
    };
    let usual = templates("format: 1");
    let own = templates("format: 1\ndefaults: {panels: {establishing: meanwhile}, colors: {spare: []}}");
    assert_eq!([&usual[0], &own[0]], ["establish", "meanwhile"]);
    assert_eq!(usual[1..], own[1..]);
}

#[test]
fn a_slip_in_one_is_shown_at_its_line() {
    let slips = [
        ("panel-templates/bow.yaml", "acting:\n  actor: [{at: 0.5, pose: kneal}]", "`kneel`"),
        ("panel-templates/bow.yaml", "\nshots: [{idiom: medum}]", "`medium`"),
        ("panel-templates/bow.yaml", "\nmarks: [{glow: nobody}]", "nobody"),
        ("camera-idioms/far.yaml", "like: full\nlenses: [0]", "from 10 to 300"),
        ("kit/mine.yaml", "props:\n  egg: {parts: [{ball: [1, 1, 1], color: wite}]}", "`white`"),
        ("kit/mine.yaml", "defaults:\n  poses: {rowing: roww}", "`row`"),
        ("kit/mine.yaml", "defaults:\n  poses: {rowng: row}", "`rowing`"),
        ("kit/mine.yaml", "defaults:\n  panels: {fallback: gestur}", "`gesture`"),
        ("kit/mine.yaml", "defaults:\n  colors: {spare: [purpel]}", "`purple`"),
    ];
    for (file, contents, fix) in slips {
        let desk = Desk::with(CELLAR);
        desk.write(file, contents);
        desk.run("board level.yaml").ends(2).says(&format!("{file}:2:")).says(fix);
    }
}

#[test]
fn the_kit_is_drawn_by_name() {
    let desk = Desk::with("");
    desk.run("kit key knight -o out").ends(0).says("props.png").says("characters.png");
    desk.run("kit kinght").ends(2).says("`knight`");
}

/// Ada has to get from the cell to the hall, through a small lock.
fn locked_in(things: &str, more: &str) -> Desk {
    Desk::with(format!(
        "use: keys-and-locks\nhero: ada\nrooms: {{cell: , hall: }}\ncast: {{ada: {{in: cell}}}}\ngoal: ada in hall\n\
         doors: [{{name: gate, kind: small-lock, between: [cell, hall]}}]\nthings: {{{things}}}\n{more}"
    ))
}

#[test]
fn a_small_key_is_counted_as_soon_as_it_is_got() {
    let gift = "reactions: {gift: {when: ada is not thanked, effects: [ada has tin-key, ada is thanked]}}";
    for (place, more) in [("held-by: ada", ""), ("", "facts: ada has tin-key"), ("", gift)] {
        let desk = locked_in(&format!("tin-key: {{kind: small-key, {place}}}"), more);
        let verdict = desk.run("check level.yaml --json").ends(0).json();
        assert_eq!(verdict["fastest"]["plan"], serde_json::json!(["spend-key ada gate", "go ada cell hall"]));
    }
    let bribe = "actions: {bribe: {needs: ada has tin-key, effects: gate is open}}";
    locked_in("tin-key: {kind: small-key, in: cell}", bribe).run("solve level.yaml").says("`tin-key` is counted");
}

#[test]
fn a_switch_unlocks_a_chest_that_it_opens() {
    let things =
        "lever: {kind: switch, in: cell}, box: {kind: chest, in: cell}, tin-key: {kind: small-key, held-by: box}";
    locked_in(things, "facts: [box is locked, lever opens box]").run("solve level.yaml").ends(0).says("pull ada lever");
}

#[test]
fn a_hero_stays_hidden_while_another_takes_a_step() {
    let desk = Desk::with(
        "use: stealth\nhero: [ada, bo]\nrooms: {yard: , hall: , study: , shed: }\ngoal: ada in study\n\
         doors: [{between: [yard, hall]}, {between: [hall, study]}, {between: [yard, shed]}]\n\
         cast: {ada: {in: hall}, bo: {in: yard}, sentry: {kind: guard, patrol: [study, study, hall, hall]}}\n\
         things: {curtain: {kind: cover, in: hall}, cup: {in: hall}, pail: {in: yard}}",
    );
    let play = |step: &str| {
        desk.write("plan", format!("hide ada curtain\n{step}"));
        desk.run("validate level.yaml plan")
    };
    for step in ["wait bo", "go bo yard shed", "take bo pail", "wait bo\ngo bo yard shed"] {
        play(step).says("the goal needs");
    }
    play("take ada cup").says("the game is over");
}

/// With a boss who walks a round, and an action that has these effects on him.
fn round(libraries: &str, effects: &str, more: &str) -> Desk {
    Desk::with(format!(
        "use: {libraries}\nhero: ada\nrooms: {{hall: , yard: }}\ndoors: [{{between: [hall, yard]}}]\ngoal: ada in yard\n\
         cast: {{ada: {{in: hall}}, boss: {{patrol: [hall, hall, yard]}}}}\n\
         actions: {{stab: {{with: {{who: hero, victim: boss}}, needs: who near victim, effects: [{effects}]}}}}\n{more}"
    ))
}

#[test]
fn a_word_that_only_the_pictures_heed_gets_a_warning() {
    let warnings = |libraries, effects, more| round(libraries, effects, more).run("solve level.yaml").ends(0);
    warnings("stealth", "victim is dead", "").says("look `dead`, but the library heeds only `down`").says("yaml:7:");
    warnings("combat", "victim is asleep", "").says("heeds only `down`");
    warnings("stealth", "who is hiding", "").says("heeds only `hidden`");
    warnings("stealth", "victim is tied", "").says("stays on patrol");
    warnings("basics", "victim is down", "").says("stays on patrol");
    let falls = "reactions: {fall: {when: boss is dead, effects: boss is down}}";
    for (libraries, effects, more) in [
        ("stealth", "victim is dead, victim is down", ""),
        ("stealth", "victim is dead", falls),
        ("stealth", "victim is dead", "optional: dead"),
        ("stealth", "who is dead", ""),
        ("basics", "victim is dead", "on-patrol: who is not dead"),
    ] {
        assert_eq!(warnings(libraries, effects, more).err, "", "{effects} {more}");
    }
    let blast = "actions: {blast: {effects: gate is blown}}";
    locked_in("", blast).run("solve level.yaml").says("look `blown`, but the library heeds only `open`");
}

#[test]
fn each_library_can_stop_a_patrol() {
    for (libraries, effect) in [("combat", "victim is down"), ("[stealth, combat]", "victim distraction = 3")] {
        let desk = round(libraries, effect, "fail: boss in yard");
        desk.write("plan", "stab ada boss\ngo ada hall yard");
        desk.run("validate level.yaml plan").ends(0);
    }
}

#[test]
fn a_secret_door_and_one_that_takes_a_tool_bar_the_way() {
    let desk = Desk::with(
        "
use: adventure
hero: ada
rooms: {inn: , cave: , vault: , yard: }
doors: [{name: tunnel, between: [inn, cave]}, {name: grate, between: [cave, vault]}, {name: arch, between: [inn, yard]}]
cast: {ada: {in: inn}, hermit: {kind: local, in: yard}}
things: {bar: {in: inn}}
facts: [tunnel is secret, hermit knows tunnel, bar works-on grate]
goal: ada in vault
",
    );
    let answer = desk.run("solve level.yaml --json").ends(0).json();
    assert_eq!(
        answer["solutions"][0]["moves"],
        serde_json::json!(["ask ada hermit tunnel", "take ada bar", "use ada grate bar"])
    );
    assert_eq!(desk.run("check level.yaml").ends(0).err, "");
}

#[test]
fn any_step_that_makes_a_hero_hidden_hides_them() {
    let level = |more: &str| {
        Desk::with(format!(
            "use: stealth\nhero: ada\nrooms: {{hall: , yard: , loft: }}\ngoal: [ada is hidden, bob near ada]\n\
             cast: {{ada: {{in: hall}}, bob: {{kind: guard, patrol: [yard, yard, hall, loft]}}}}\n{more}"
        ))
    };
    let doors = "doors: [{between: [hall, yard]}, {between: [hall, loft]}, {between: [loft, yard]}]\n";
    let crouch = "actions: {wait: off, crouch: {with: {who: hero}, effects: who is hidden}}";
    let answer = level(&format!("{doors}{crouch}")).run("solve level.yaml --optimal --json").ends(0).json();
    assert_eq!(answer["solutions"][0]["plan"], serde_json::json!(["crouch ada", "crouch ada"]));
    let curtain = doors.replace("[hall, loft]", "[hall, loft], effects: who is hidden");
    level(&curtain).run("solve level.yaml").ends(0);
    level(doors).run("solve level.yaml").ends(1);
}

#[test]
fn the_rules_of_the_stealth_library_can_be_turned_off() {
    let desk = Desk::with(
        "use: stealth\nhero: ada\nrooms: {hall: , yard: }\ndoors: [{between: [hall, yard]}]\ncast: {ada: {in: hall}}\n\
         goal: ada in yard\nactions: {hide: off, put-on: off, make-noise: off, throw: off}\n\
         reactions: {glimpse: off, find-body: off}",
    );
    assert_eq!(desk.run("solve level.yaml").ends(0).err, "");
}
