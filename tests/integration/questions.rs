//! Questions and approaches.

use serde_json::{Value, json};

use crate::support::{CELLAR, Desk, items, shipped};

fn ask(flags: &[&str], status: i32) -> Value {
    Desk::with("").run_args(&[&["solve", &shipped("seventh-floor"), "--json"], flags].concat()).ends(status).json()
}

fn by_approach(answer: &Value) -> Vec<usize> {
    items(&answer["approaches"]).iter().map(|approach| items(&approach["solutions"]).len()).collect()
}

#[test]
fn solutions_are_grouped_by_approach_and_the_rest_are_unintended() {
    assert_eq!(by_approach(&ask(&[], 0)), [2, 3, 3]);
    let desk = Desk::with(format!("{CELLAR}approaches: {{sly: [{{any: [unlock, butler]}}, take]}}"));
    let answer = desk.run("solve level.yaml --json").json();
    let groups = items(&answer["approaches"]).iter().map(|one| json!([one["name"], one["solutions"], one["cost"]]));
    assert_eq!(Vec::from_iter(groups), [json!(["sly", [1], 3]), json!([null, [2], 6])]);
    desk.run("solve level.yaml").says("UNINTENDED, fitting no approach: solution 2");
}

#[test]
fn without_takes_an_action_a_step_a_tag_a_thing_a_room_or_a_reaction() {
    let cases = [
        ("poison", [0, 3, 3]),
        ("shoot broker", [2, 0, 3]),
        ("violent", [1, 0, 2]),
        ("pistol", [1, 0, 2]),
        ("kitchen", [0, 3, 0]),
        ("crush", [2, 3, 0]),
    ];
    for (what, left) in cases {
        assert_eq!(by_approach(&ask(&["--without", what], 0)), left, "{what}");
    }
    assert_eq!(ask(&["--without", "bleach,pistol,wrench"], 1)["solvable"], false);
}

#[test]
fn never_is_like_a_style() {
    assert_eq!(ask(&["--never", "fire-alarm is ringing"], 0), ask(&["--style", "quiet"], 0));
}

#[test]
fn using_and_via_count_only_the_wins_that_do_so() {
    assert_eq!(by_approach(&ask(&["--using", "wrench"], 0)), [0, 0, 3]);
    let by_balcony = ask(&["--via", "balcony", "--limit", "3"], 0);
    assert!(items(&by_balcony["solutions"]).iter().all(|solution| solution["plan"].to_string().contains("balcony")));
    assert!(by_balcony["fastest"]["cost"].as_u64() > Some(16));
}

#[test]
fn after_starts_in_the_middle_and_refuses_a_step_with_the_need_that_fails() {
    assert_eq!(ask(&["--after", "go agent street > lobby > laundry; Take agent bleach"], 0)["fastest"]["cost"], 13);
    let desk = Desk::with(CELLAR);
    let after = |steps: &str| desk.run_args(&["check", "level.yaml", "--after", steps]);
    after("unlock thief gate")
        .ends(2)
        .says("step 1, `unlock thief gate`, is not possible: it needs `thief has key`")
        .says("level.yaml:23:");
    after("blow thief gate; go thief hall cellar; take thief key").ends(2).says("won already");
    after("take key thief").ends(2).says("`take WHO WHAT`");
    after("go thief hall celar").ends(2).says("`cellar`");
    let stuck = "go diver porch > atrium > high-ledge; find-key diver ledge-chest; go diver high-ledge atrium; unlock diver treasury-door";
    desk.run_args(&["check", &shipped("sunken-temple"), "--after", stuck]).ends(1).says("It cannot be won");
}

#[test]
fn a_slip_in_a_question_is_an_error() {
    let desk = Desk::with(CELLAR);
    desk.run("solve level.yaml --without lod").ends(2).says("`loud`");
    desk.run("solve level.yaml --via key").ends(2).says("not a room");
    desk.run_args(&["solve", "level.yaml", "--never", "gate is blwn"]).ends(2).says("--never").says("`blown`");
}

#[test]
fn a_room_counts_as_visited_though_a_reaction_moves_the_hero_on() {
    let desk = Desk::with(
        "hero: ann\nrooms: {a: , b: , c: }\ndoors: [{between: [a, b]}, {between: [b, c]}]\ncast: {ann: {in: a}}\n\
         goal: ann in c\nreactions: {slide: {when: ann in b, effects: ann in c}}\nexpect: {unskippable: b}",
    );
    desk.run("check level.yaml").ends(0);
    desk.run("solve level.yaml --via b").ends(0);
    desk.run("solve level.yaml --without b").ends(1);
}

/// From `yard` to `hall`, by these doors.
fn yard(doors: &str, more: &str) -> Desk {
    Desk::with(format!(
        "hero: ada\nrooms: {{yard: , hall: , ballroom: {{needs: who is not muddy}}}}\ncast: {{ada: {{in: yard}}}}\n\
         optional: muddy\ndoors: [{doors}, {{between: [hall, ballroom]}}]\n{more}"
    ))
}

const FRONT_AND_SEWER: &str =
    "{name: front, between: [yard, hall]}, {name: sewer, between: [yard, hall], cost: 2, effects: who is muddy}";

#[test]
fn a_walk_says_which_door_it_takes_where_several_lead_that_way() {
    let unnamed = "{between: [hall, yard]}, {from: yard, to: hall, cost: 2, effects: who is muddy}";
    let named =
        "{name: front, between: [yard, hall]}, {name: sewer, from: yard, to: hall, cost: 2, effects: who is muddy}";
    for (doors, step) in [(named, "go ada yard hall by sewer"), (unnamed, "go ada yard hall by door 2")] {
        let desk = yard(doors, "goal: [ada in hall, ada is muddy]");
        assert_eq!(desk.run("solve level.yaml --json --plan-file plan").json()["fastest"]["plan"], json!([step]));
        desk.run("validate level.yaml plan").ends(0).says("costs 2");
        desk.run_args(&["solve", "level.yaml", "--without", step]).ends(1);
        let after = desk.run_args(&["solve", "level.yaml", "--json", "--after", step]);
        assert_eq!(after.json()["fastest"]["cost"], 0);
        desk.write("plan", "go ada yard hall by ballroom");
        desk.run("validate level.yaml plan").ends(1).says("`ballroom` is no door that leads that way");
    }
    let back = yard(unnamed, "goal: [ada in yard, ada is muddy]").run("solve level.yaml --json").json();
    assert_eq!(back["fastest"]["plan"][1], "go ada hall yard");
}

#[test]
fn a_walk_that_names_no_door_still_reads() {
    let desk = yard(FRONT_AND_SEWER, "goal: [ada in hall, ada is muddy]");
    desk.write("plan", "go ada yard hall");
    desk.run("validate level.yaml plan").ends(0).says("costs 2");
    let after = desk.run_args(&["solve", "level.yaml", "--json", "--after", "go ada yard hall"]);
    assert_eq!(after.json()["fastest"]["cost"], 3);
    let plays = "plays: [{steps: go ada yard hall, ends: winnable}, {steps: go ada yard hall by sewer, ends: stuck}]";
    let check = |accepted: &str| {
        let more = format!("goal: ada in ballroom\nexpect: {{soft-locks: [{accepted}], {plays}}}");
        yard(FRONT_AND_SEWER, &more).run("check level.yaml")
    };
    check("go yard hall, go hall yard").ends(0).says("`go ada yard hall by sewer`");
    check("go by sewer").ends(0);
    check("go by front").ends(1);
}

#[test]
fn a_story_that_gives_its_doors_by_number_alone_still_opens() {
    let desk = yard(
        FRONT_AND_SEWER,
        "story: {goals: {wallow: {with: {who: character}, until: who is muddy}}}\nfacts: ada wants wallow",
    );
    let story = desk.story("").to_string();
    assert!(story.contains("go ada yard hall by sewer"), "{story}");
    for saved in [story.replace(" by sewer", ""), story] {
        desk.write("story.json", saved);
        desk.run("narrate level.yaml --story story.json").ends(0);
    }
}

#[test]
fn a_crossing_is_known_by_the_room_that_it_leads_to() {
    let gate = "{name: gate, between: [yard, hall], notable: true}";
    let desk = yard(gate, "goal: ada in hall");
    for (pattern, status) in [("ada gate yard", 0), ("ada gate hall", 1), ("hall yard", 0), ("gate yard hall", 1)] {
        desk.run_args(&["solve", "level.yaml", "--without", &format!("cross {pattern}")]).ends(status);
    }
    yard(gate, "goal: ada in hall\nexpect: {unskippable: cross ada gate yard}").run("check level.yaml").ends(1);
}

/// Ada has to get from the cell to the hall. `gate` has more keys of the door between them.
fn cell(library: &str, gate: &str, things: &str, more: &str) -> Desk {
    let goal = if more.contains("goal:") { "" } else { "goal: ada in hall" };
    Desk::with(format!(
        "use: {library}\nhero: ada\nrooms: {{cell: , hall: }}\ncast: {{ada: {{in: cell}}}}\n{goal}\n\
         doors: [{{name: gate, between: [cell, hall], {gate}}}]\nthings: {{{things}}}\n{more}"
    ))
}

#[test]
fn play_relies_on_a_thing_however_the_rule_is_written() {
    let rules = [
        ("needs: who has gem", ""),
        ("needs: {any: [who has gem, ada is gate]}", ""),
        ("needs: {some: {it: jewel}, where: who has it}", ""),
        ("needs: {none: {it: jewel}, where: not who has it}", ""),
        ("", "goal: [ada in hall, ada has gem]"),
        ("", "fail: [[ada in hall, not ada has gem]]"),
        ("effects: {if: who has gem, then: who is rich}", "goal: ada is rich"),
        ("needs: gate is open", "reactions: {glow: {when: ada has gem, effects: gate is open}}"),
        ("needs: gate is open", "every-step: {if: ada has gem, then: gate is open}"),
        ("", "reactions: {burn: {when: [ada in hall, not ada has gem], effects: ada is burnt}}\nfail: ada is burnt"),
        ("needs: gate is open", "actions: {take: {effects: [who has what, {if: what is gem, then: gate is open}]}}"),
    ];
    for (gate, more) in rules {
        let level = |expect: &str| {
            let more = format!("{more}\nkinds: {{jewel: item}}\napproaches: {{rich: gem, odd: mop}}\nexpect: {expect}");
            cell("basics", gate, "gem: {kind: jewel, in: cell}, mop: {in: cell}", &more)
        };
        let desk = level("{unskippable: gem, possible: rich, impossible: odd, before: [take gem, gem]}");
        let verdict = desk.run("check level.yaml --json").json();
        let holding = Vec::from_iter(items(&verdict["expectations"]).iter().map(|one| one["holds"] == true));
        // Where taking the gem opens the gate, the two come at once.
        assert_eq!(holding, [true, true, true, !more.contains("take:")], "{gate} {more}");
        assert_eq!(by_approach(&desk.run("solve level.yaml --json").json()), [1, 0], "{gate} {more}");
        for (flags, status) in [("--using gem", 0), ("--without gem", 1), ("--using mop", 1), ("--without mop", 0)] {
            assert_eq!(desk.run(&format!("solve level.yaml {flags}")).status, status, "{flags}: {gate} {more}");
        }
    }
}

#[test]
fn a_thing_that_is_only_carried_or_has_a_stand_in_can_be_skipped() {
    let either = "needs: {any: [who has wrench, who has crowbar]}";
    let held = "wrench: {held-by: ada}, crowbar: {held-by: ada}";
    cell("basics", either, held, "expect: {unskippable: wrench}").run("check level.yaml").ends(1);
    let boxed = "box: {kind: chest, in: cell}, wrench: {held-by: box}, crowbar: {held-by: box}";
    cell("keys-and-locks", either, boxed, "").run("solve level.yaml --without wrench").ends(0);
    let given = cell("basics", "needs: not who has anvil", "anvil: {}", "facts: ada has anvil");
    given.run("solve level.yaml --without anvil").ends(0);
}

#[test]
fn a_small_key_is_relied_on_when_the_count_would_fall_short_without_it() {
    let places = ["in: cell}", "held-by: ada}", "held-by: box}, box: {kind: chest, in: cell}"];
    for place in places {
        let things = format!("tin-key: {{kind: small-key, {place}");
        let desk = cell("keys-and-locks", "kind: small-lock", &things, "expect: {unskippable: tin-key}");
        desk.run("check level.yaml").ends(0);
        desk.run("solve level.yaml --using tin-key").ends(0);
        desk.run("solve level.yaml --without tin-key").ends(1);
        desk.run_args(&["solve", "level.yaml", "--never", "ada has tin-key"]).ends(1);
        cell("keys-and-locks", "", &things, "").run("solve level.yaml --using tin-key").ends(1);
        cell("keys-and-locks", "", &things, "goal: ada has tin-key").run("solve level.yaml").ends(0);
        let spare = things + ", spare: {kind: small-key, in: cell}";
        cell("keys-and-locks", "kind: small-lock", &spare, "").run("solve level.yaml --without tin-key").ends(0);
    }
    let desk = cell("keys-and-locks", "kind: small-lock", "tin-key: {kind: small-key, in: cell}", "");
    for (option, status) in [("--using", 0), ("--without", 1)] {
        desk.run_args(&["solve", "level.yaml", "--after", "take ada tin-key", option, "tin-key"]).ends(status);
    }
}

#[test]
fn a_visit_comes_before_the_reaction_to_it() {
    let level = |pair: &str| {
        let more =
            format!("reactions: {{ring: {{when: ada in hall, effects: ada is heard}}}}\nexpect: {{before: {pair}}}");
        cell("basics", "", "", &more).run("check level.yaml")
    };
    level("[hall, ring]").ends(0);
    level("[ring, hall]").ends(1);
}
