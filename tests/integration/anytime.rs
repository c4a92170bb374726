//! What the commands give for a level that is too hard for their limits.

use serde_json::{Value, json};

use crate::families;
use crate::support::{CELLAR, Desk, items, texts};

/// Too little for any list of these levels, and enough for a plan.
const BRIEFLY: &str = "--effort 0.05";

/// One room, with two ways to each of `pairs` things that the goal needs, and a trapdoor to a pit.
fn either_or(pairs: usize) -> Value {
    let things = (0..pairs).flat_map(|nth| ["a", "b"].map(|side| (format!("{side}{nth}"), json!({"in": "hall"}))));
    let goal = (0..pairs).map(|nth| json!({"any": [format!("ann has a{nth}"), format!("ann has b{nth}")]}));
    json!({
        "use": "basics",
        "hero": "ann",
        "rooms": {"hall": {}, "pit": {}},
        "doors": [{"from": "hall", "to": "pit"}],
        "cast": {"ann": {"in": "hall"}},
        "things": serde_json::Map::from_iter(things),
        "goal": Vec::from_iter(goal),
        "approaches": {"left": "take a0", "right": "take b0", "fall": "pit"},
    })
}

pub fn hard_desk() -> Desk {
    Desk::with(either_or(20).to_string())
}

fn assert_wins(desk: &Desk, plan: &Value) {
    desk.write("found.plan", texts(items(plan)).join("\n"));
    desk.run("validate level.yaml found.plan").ends(0);
}

#[test]
fn solve_gives_plans_that_win_and_says_that_they_are_not_proved() {
    let desk = hard_desk();
    let line = format!("solve level.yaml --json {BRIEFLY}");
    let run = desk.run(&line).ends(0);
    let answer = run.json();
    assert_eq!(
        [&answer["solvable"], &answer["complete"], &answer["stopped"]],
        [&json!(true), &json!(false), &json!("effort-limit")]
    );
    let solutions = items(&answer["solutions"]);
    assert!(solutions.len() > 1 && solutions.iter().all(|one| one["proved"] == false && one["cost"] == 20));
    assert_wins(&desk, &solutions[0]["plan"]);
    let possible = Vec::from_iter(items(&answer["approaches"]).iter().map(|one| one["possible"].as_bool()));
    assert!(possible[..2] == [Some(true); 2] && possible[2] != Some(true), "{possible:?}");
    assert_eq!(desk.run(&line).out, run.out, "work is counted, so a run repeats");
    let run = desk.run(&format!("solve level.yaml {BRIEFLY}")).says("not proved)").says("give a higher --effort");
    assert!(!run.out.contains("no other") && !run.out.contains("no solution"), "{}", run.out);
}

#[test]
fn check_says_that_it_can_be_won_and_explains_the_soft_locks_that_it_proves() {
    let desk = hard_desk();
    let verdict = desk.run("check level.yaml --json --effort 0.1").ends(1).json();
    assert_eq!([&verdict["solvable"], &verdict["complete"]], [&json!(true), &json!(false)]);
    assert_eq!(texts(items(&verdict["soft_locks"]).iter().map(|lock| &lock["step"])), ["go ann hall pit"]);
    assert_eq!(verdict["soft_locks"][0]["cause"], 0);
    assert_wins(&desk, &verdict["approaches"][1]["plan"]);
}

#[test]
fn an_expectation_that_one_plan_settles_needs_no_proof_of_the_fastest() {
    let mut level = either_or(20);
    level["expect"] = json!({"possible": ["left"], "unskippable": ["take a3"], "cost": {"at-most": 25}});
    let verdict = Desk::with(level.to_string()).run(&format!("check level.yaml --json {BRIEFLY}")).ends(1).json();
    let holds =
        Vec::from_iter(items(&verdict["expectations"]).iter().map(|one| (one["holds"].as_bool(), &one["text"])));
    let is_right = |(holds, text): &(Option<bool>, &Value)| *holds == Some(!text.as_str().unwrap().contains("skipped"));
    assert!(holds.len() == 3 && holds.iter().all(is_right), "{holds:?}");
}

#[test]
fn diff_claims_no_change_that_is_not_proved() {
    let desk = hard_desk();
    desk.write("old.yaml", either_or(1).to_string());
    let difference = desk.run("diff old.yaml level.yaml --json --effort 0.1").ends(3).json();
    assert_eq!(difference["versions"][1]["solvable"], true);
    assert_eq!(difference["solutions"], json!({"gained": [], "lost": []}));
}

#[test]
fn board_draws_the_best_that_is_known_and_says_so() {
    let desk = hard_desk();
    desk.run("board level.yaml --top 1 --grid 6x5 -o out --effort 0.02").ends(0).says("not proved");
    let panels = desk.json("out/storyboard.json")["solutions"][0]["panels"].clone();
    assert_wins(&desk, &Value::from_iter(items(&panels).iter().flat_map(|panel| items(&panel["steps"]).to_vec())));
    assert!(desk.text("out/index.html").contains("not proved"));
}

#[cfg(unix)]
#[test]
fn a_command_that_draws_goes_on_with_what_it_has_after_an_interrupt() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let desk = hard_desk();
    let mut command = desk.command();
    command.args(["narrate", "level.yaml", "--effort", "inf"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("can be won")));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && String::from_utf8(done.stdout).unwrap().contains("takes"));
    assert!(lines.any(|line| line.unwrap().contains("interrupted")));
}

#[test]
fn a_long_list_is_printed_only_in_part_unless_it_is_asked_for() {
    let desk = Desk::with(families::case("gates", 8).level);
    let run = desk.run("solve level.yaml").ends(0).says("256 solutions, and there is no other").says("more. --limit N");
    assert!(run.out.lines().count() < 1100);
    desk.run("solve level.yaml --limit 256").says("256. ");
}

#[test]
fn a_short_list_does_not_deny_what_it_leaves_out() {
    let desk = Desk::with(format!(
        "{CELLAR}approaches: {{sly: unlock, loud: blow, both: [unlock, blow], late: [cellar, faint, go cellar hall]}}"
    ));
    for flags in ["--limit 1", "--within 1.1"] {
        let run = desk.run(&format!("solve level.yaml {flags}")).ends(0).says("loud: possible, by a plan that costs 6");
        assert!(!run.out.contains("no solution") && !run.out.contains("there is no other"), "{}", run.out);
    }
    desk.run("solve level.yaml --within 1.1").says("within 1.1 times");
    desk.run("solve level.yaml")
        .says("both: no solution takes it, but a plan that costs 8 does")
        .says("late: impossible");
    desk.run("solve level.yaml --without gate").ends(1).says("cannot be won on the terms asked for");
}

#[test]
fn expectations_are_judged_whatever_the_question_is() {
    let desk = Desk::with(format!("{CELLAR}expect: {{cost: {{at-least: 50}}, possible: [quiet]}}"));
    desk.run("check level.yaml --without unlock --junit report.xml")
        .ends(1)
        .says("It costs 3")
        .says("holds: It can be won");
    assert!(desk.text("report.xml").contains("failures=\"1\""));
}

#[test]
fn a_level_that_turns_on_chance_neither_passes_nor_is_called_unsolvable() {
    let level = |outcomes: &str| {
        Desk::with(format!(
            "{{hero: ann, rooms: {{hall: }}, cast: {{ann: {{in: hall}}}}, goal: ann is rich,
              actions: {{bet: {{with: {{who: hero}}, needs: who is not broke, outcomes: {{{outcomes}}}}}}}}}"
        ))
    };
    let [win, lose] = ["win: {effects: who is rich}", "lose: {effects: who is broke}"];
    level(&format!("{win}, {lose}")).run("check level.yaml").ends(3).says("UNDECIDED. If `bet` always has the first");
    for command in ["check", "solve"] {
        let answer = level(&format!("{lose}, {win}")).run(&format!("{command} level.yaml --json")).ends(3).json();
        assert_eq!([&answer["solvable"], &answer["assumes"]], [&json!(null), &json!(["bet"])]);
    }
}

#[test]
fn an_approach_and_the_expectation_of_it_are_decided_together() {
    let mut level = either_or(20);
    level["expect"] = json!({"possible": ["left", "right"], "impossible": ["fall"]});
    let desk = Desk::with(level.to_string());
    for effort in ["0.002", "0.005", "0.02", "0.1"] {
        let verdict = desk.run(&format!("check level.yaml --json --effort {effort}")).json();
        let decided =
            |list: &str, key: &str| Vec::from_iter(items(&verdict[list]).iter().map(|one| !one[key].is_null()));
        assert_eq!(decided("approaches", "possible"), decided("expectations", "holds"), "{effort}");
    }
}
