//! `check`.

use serde_json::{Value, json};

use crate::families;
use crate::support::{CELLAR, Desk, items, shipped, texts};

fn verdict(level: &str, status: i32) -> Value {
    Desk::with(level).run("check level.yaml --json").ends(status).json()
}

fn shipped_text(name: &str) -> String {
    std::fs::read_to_string(shipped(name)).unwrap()
}

fn lint<'v>(verdict: &'v Value, kind: &str) -> Vec<&'v str> {
    texts(items(&verdict["lints"]).iter().filter(|lint| lint["kind"] == kind).flat_map(|lint| items(&lint["names"])))
}

#[test]
fn a_key_on_the_wrong_door_is_found_explained_and_cured() {
    let level = shipped_text("sunken-temple");
    let found = verdict(&level, 1);
    let (lock, cause) = (&found["soft_locks"][0], &found["causes"][0]);
    assert_eq!(
        (&lock["step"], &lock["ending"], items(&lock["witness"]).len()),
        (&json!("unlock diver treasury-door"), &json!("wandering"), 5)
    );
    assert!(
        cause["summary"]
            .as_str()
            .unwrap()
            .starts_with("It spends `diver keys`, from 1 to 0. `unlock diver armoury-door` needs")
    );
    assert_eq!(cause["repairs"][0]["text"], "Put `pearl-chest keys = 1` under `facts`.");
    assert_eq!(verdict(&level.replace("facts:\n", "facts:\n  - pearl-chest keys = 1\n"), 0)["soft_locks"], json!([]));
}

#[test]
fn soft_locks_with_one_cause_are_grouped_and_those_that_end_the_game_are_set_apart() {
    let found = verdict(&shipped_text("heist"), 1);
    let lock = |step: &str| items(&found["soft_locks"]).iter().find(|lock| lock["step"] == step).unwrap();
    assert_eq!(lock("blow fox vault-gate")["cause"], lock("steal wren diamond")["cause"]);
    assert_ne!(lock("blow fox vault-gate")["cause"], lock("wait fox")["cause"]);
    assert_eq!(lock("blow fox vault-gate")["ending"], "game-over");
}

#[test]
fn an_unsolvable_level_gets_its_chain_with_lines_and_a_proved_repair() {
    let level = shipped_text("walled-garden");
    let cause = &verdict(&level, 1)["causes"][0];
    let last = items(&cause["reasons"]).last().unwrap();
    assert!(last["text"].as_str().unwrap().ends_with("needs `niece in glasshouse`, which closes a circle."));
    assert!(level.lines().nth(last["line"].as_u64().unwrap() as usize - 1).unwrap().contains("who near what"));
    assert_eq!(cause["repairs"][0]["text"], "Start `mint` within reach, such as `in: lane`.");
    let repaired = verdict(&level.replace("{in: glasshouse,", "{in: lane,"), 0);
    assert_eq!(repaired["fastest"]["cost"], cause["repairs"][0]["fastest"]);
}

#[test]
fn a_tool_that_is_needed_twice_and_lasts_once_is_named() {
    let run = Desk::with(families::case("sealed", 3).level).run("check level.yaml").ends(1);
    run.says("`agent has crowbar` is lost by `pry agent hatch crowbar`")
        .says("Drop `not who has tool` from the effects of `pry`");
}

#[test]
fn levels_too_big_for_exhaustive_search_get_complete_answers() {
    for (family, size) in [("gates", 9), ("clutter", 60), ("sealed", 60), ("keys", 61)] {
        let case = families::case(family, size);
        let desk = Desk::with(&case.level);
        let (answer, verdict) =
            (desk.run("solve level.yaml --json").json(), desk.run("check level.yaml --json").json());
        assert_eq!(
            (items(&answer["solutions"]).len(), &answer["complete"], &verdict["complete"]),
            (case.solutions, &json!(true), &json!(true))
        );
        assert_eq!(texts(items(&verdict["soft_locks"]).iter().map(|lock| &lock["step"])), case.soft_locks);
    }
}

#[test]
fn lints_name_what_is_out_of_reach_unneeded_needed_and_bypassed() {
    let level =
        CELLAR.replace("rooms:\n", "rooms:\n  attic: {}\n").replace("things:\n", "things:\n  vase: {in: attic}\n");
    let level = level.replace("\nactions:\n", "\nactions:\n  dust: {with: {who: hero}, needs: [who near vase]}\n");
    let found = verdict(&level.replace("needs: [who near lock]", "needs: [who has key]"), 0);
    assert_eq!([lint(&found, "unreached-room"), lint(&found, "impossible-action")], [["attic"], ["dust"]]);
    assert_eq!([lint(&found, "unneeded-thing"), lint(&found, "necessary-move")], [["vase"], ["take thief key"]]);
    assert!(lint(&found, "bypassed-door").is_empty());
    let with_chute = CELLAR.replace("doors:\n", "doors:\n  - {from: hall, to: cellar}\n");
    assert_eq!(lint(&verdict(&with_chute, 0), "bypassed-door"), ["gate"]);
}

#[test]
fn expectations_hold_or_show_a_counter_example() {
    let outcome = |expect: &str, status| {
        verdict(
            &format!("{CELLAR}approaches: {{scare: faint, both: [unlock, take vase]}}\nexpect: {expect}")
                .replace("things:\n", "things:\n  vase:\n"),
            status,
        )
    };
    let kept = "{solvable: yes, solutions: 2, cost: {at-most: 3}, possible: [quiet, scare], impossible: both, before: [take key, unlock], unskippable: cellar}";
    assert_eq!(Vec::from_iter(items(&outcome(kept, 0)["expectations"]).iter().map(|one| &one["holds"])), [true; 8]);
    let broken = [
        ("{solutions: 1}", "blow thief gate"),
        ("{cost: {at-least: 4}}", "take thief key"),
        ("{impossible: scare}", "blow thief gate"),
        ("{impossible: quiet}", "take thief key"),
        ("{before: [[take key, gate]]}", "blow thief gate"),
        ("{unskippable: key}", "blow thief gate"),
        ("{solvable: false}", "take thief key"),
    ];
    for (expect, first_step) in broken {
        let found = &outcome(expect, 1)["expectations"][0];
        assert_eq!(
            (&found["holds"], &found["counter_example"]["plan"][0]),
            (&json!(false), &json!(first_step)),
            "{expect}"
        );
    }
}

#[test]
fn a_slip_in_an_expectation_is_an_error() {
    for (expect, fix) in [
        ("{possible: quite}", "`quiet`"),
        ("{unskippable: unlok}", "`unlock`"),
        ("{before: [take]}", "[first, then]"),
        ("{soft-locks: take gate}", "no step"),
    ] {
        Desk::with(format!("{CELLAR}expect: {expect}"))
            .run("check level.yaml")
            .ends(2)
            .says("level.yaml:38:")
            .says(fix);
    }
}

#[test]
fn an_accepted_soft_lock_and_a_level_meant_to_be_lost_both_pass() {
    let found =
        verdict(&format!("{}\nexpect: {{soft-locks: [unlock treasury-door, pull]}}", shipped_text("sunken-temple")), 0);
    assert_eq!((&found["soft_locks"][0]["accepted"], lint(&found, "stale-acceptance")), (&json!(true), vec!["pull"]));
    assert_eq!(
        verdict(&format!("{}\nexpect: {{solvable: false}}", shipped_text("walled-garden")), 0)["solvable"],
        false
    );
}

#[test]
fn a_folder_is_checked_whole_and_written_as_junit() {
    let desk = Desk::with("");
    desk.write("all/a.yaml", CELLAR);
    desk.write("all/deep/b&c.yml", shipped_text("sunken-temple"));
    desk.write("all/kit/mine.yaml", "format: 1");
    desk.run("check all").ends(1).says("1 of 2 levels passed");
    desk.write("all/z.yaml", "hero: <nobody>");
    let list = desk.run("check all --json --junit report.xml").ends(2).json();
    assert_eq!(
        Vec::from_iter(items(&list).iter().map(|one| one["solvable"].as_bool())),
        [Some(true), Some(true), None]
    );
    let xml = desk.text("report.xml");
    assert!(
        xml.contains("b&amp;c.yml\" tests=\"2\" failures=\"1\" errors=\"0\"") && xml.contains("&lt;nobody&gt;"),
        "{xml}"
    );
    desk.run("check --junit all/a.yaml all/z.yaml").ends(2).says(".xml");
    assert_eq!(desk.text("all/a.yaml"), CELLAR);
}

#[test]
fn a_limit_never_passes_a_level() {
    let desk = Desk::with(shipped_text("seventh-floor"));
    let run = desk.run("check level.yaml --time-limit 0 --junit report.xml").ends(3).says("UNDECIDED");
    assert!(!run.out.contains("no soft-locks") && !desk.text("report.xml").contains("errors=\"0\""));
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_what_is_known() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let desk = Desk::with(families::case("gates", 40).level);
    let mut command = Command::new(env!("CARGO_BIN_EXE_levelboard"));
    command.arg("solve").arg(desk.path("level.yaml")).args(["--json", "--method", "heuristic"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // Its first line of progress shows that it is searching.
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let answer: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!((&answer["complete"], &answer["stopped"]), (&json!(false), &json!("interrupted")));
}

#[test]
fn a_limit_keeps_the_soft_locks_that_are_proved() {
    let level = "
hero: ann
rooms: {hall: , exit: , pit: }
doors: [{between: [hall, exit]}, {from: hall, to: pit}]
cast: {ann: {in: hall}}
numbers: {debt: [0, 100000000], rate: [0, 100000000]}
goal: ann in exit
fail: [ann debt = 99999989]
actions:
  borrow: {effects: [ann rate += 1]}
  delay: {effects: [ann debt += ann rate]}
";
    let desk = Desk::with(level);
    let found = desk.run("check level.yaml --json --memory-limit 4").ends(1).json();
    assert_eq!((&found["complete"], &found["stopped"]), (&json!(false), &json!("memory-limit")));
    assert_eq!(texts(items(&found["soft_locks"][0]["witness"])), ["go ann hall pit"]);
    desk.run("check level.yaml --memory-limit 4").says("at least 1 soft-lock").says("One way to it");
}

#[test]
fn a_weapon_that_is_left_behind_is_no_circle() {
    let level = "{use: combat, hero: ann, rooms: {a: , trap: , c: }, goal: ann in c, facts: bow defeats bat,
        doors: [{from: a, to: trap}, {from: trap, to: c, needs: bat is down}],
        cast: {ann: {in: a}, bat: {kind: enemy, in: trap}}, things: {bow: {kind: weapon, in: a}}}";
    let found = verdict(level, 1);
    let reasons = texts(items(&found["causes"][0]["reasons"]).iter().map(|reason| &reason["text"]));
    assert_eq!(reasons[3], "For `ann has bow`, `take ann bow` needs `ann in a`.");
    assert!(reasons[4].starts_with("No door leads toward `a`") && reasons.len() == 5, "{reasons:?}");
}

#[test]
fn a_cost_that_has_no_value_is_named() {
    let desk = Desk::with("");
    desk.write(
        "d.pddl",
        "(define (domain d) (:requirements :action-costs) (:functions (total-cost) (len ?a ?b)) (:predicates (at ?a) (adj ?a ?b))
         (:action mv :parameters (?a ?b) :precondition (and (at ?a) (adj ?a ?b))
          :effect (and (not (at ?a)) (at ?b) (increase (total-cost) (len ?a ?b)))))",
    );
    let check = |init: &str| {
        let goal = "(:goal (at z)) (:metric minimize (total-cost))";
        desk.write(
            "p.pddl",
            format!("(define (problem p) (:domain d) (:objects w x y z) (:init (at x) {init}) {goal})"),
        );
        desk.run("check d.pddl p.pddl").ends(1)
    };
    check("(adj x y) (adj y z)").says("gave a value for `(len x y)` and `(len y z)`.").says("(line 2 of d.pddl)");
    check("(adj x y) (adj y z) (adj z y) (= (len y z) 1) (= (len z y) 1)").says("gave a value for `(len x y)`.");
    // Here it is the way back from a side road that has no cost.
    check("(adj x z) (adj x w) (adj w x) (= (len x z) 1) (= (len x w) 1)").says("gave a value for `(len w x)`.");
}

#[test]
fn a_cure_in_an_included_file_names_it_and_changes_nothing_on_disk() {
    let desk = Desk::with("include: map.yaml\nhero: ann\ncast: {ann: {in: hall}}\ngoal: ann in exit\n");
    let map = "rooms: {hall: , exit: , pit: }\r\ndoors:\r\n  - between: [hall, exit]\r\n  - {from: hall, to: pit} # Mind!\r\n";
    desk.write("map.yaml", map);
    let found = desk.run("check level.yaml --json").ends(1).json();
    let (old, new) = (["  - {from: hall, to: pit} # Mind!"], ["  - {between: [hall, pit]} # Mind!"]);
    assert_eq!(
        found["causes"][0]["repairs"][0]["edits"],
        json!([{"file": "map.yaml", "line": 4, "old": old, "new": new}])
    );
    assert_eq!(desk.text("map.yaml"), map);
    desk.write("map.yaml", map.replace(old[0], new[0]));
    desk.run("check level.yaml").ends(0);
}
