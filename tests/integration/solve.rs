//! `solve`.

use std::collections::BTreeMap;

use serde_json::json;

use crate::support::{CELLAR, Desk, items, shipped, texts};

#[test]
fn solutions_come_cheapest_first_with_their_moves_and_plans() {
    let answer = Desk::with(CELLAR).run("solve level.yaml --json").ends(0).json();
    assert_eq!(
        (&answer["solvable"], &answer["complete"], &answer["fastest"]["cost"]),
        (&json!(true), &json!(true), &json!(3))
    );
    assert_eq!(answer["solutions"][0]["plan"], json!(["take thief key", "unlock thief gate", "go thief hall cellar"]));
    assert_eq!(
        (&answer["solutions"][1]["moves"], &answer["solutions"][1]["cost"]),
        (&json!(["blow thief gate"]), &json!(6))
    );
}

#[test]
fn a_style_a_limit_and_a_cost_bound_each_shorten_the_list() {
    let desk = Desk::with(CELLAR);
    for (flags, is_complete) in [("--style quiet", true), ("--limit 1", false), ("--within 1.5", true)] {
        let answer = desk.run(&format!("solve level.yaml --json {flags}")).ends(0).json();
        assert_eq!((items(&answer["solutions"]).len(), &answer["complete"]), (1, &json!(is_complete)), "{flags}");
    }
    desk.run("solve level.yaml --style quite").ends(2).says("`quiet`");
}

#[test]
fn solutions_are_named_for_what_sets_them_apart() {
    let answer = Desk::with("").run_args(&["solve", &shipped("seventh-floor"), "--json"]).ends(0).json();
    let mut names = texts(items(&answer["solutions"]).iter().map(|solution| &solution["name"]));
    assert_eq!(names[0], "the poisoned champagne");
    names.sort_unstable();
    names.dedup();
    assert_eq!(names.len(), 8);
}

#[test]
fn a_spent_budget_is_never_a_verdict() {
    for limit in [["--time-limit", "0"], ["--memory-limit", "0"]] {
        let answer =
            Desk::with("").run_args(&["solve", &shipped("data-vault"), "--json", limit[0], limit[1]]).ends(3).json();
        assert_eq!((&answer["solvable"], &answer["complete"]), (&json!(null), &json!(false)));
    }
}

#[test]
fn an_unsolvable_level_ends_with_status_1() {
    Desk::with("").run_args(&["solve", &shipped("walled-garden")]).ends(1).says("cannot be won");
}

#[test]
fn an_inner_parameter_is_bound_rightly_where_a_later_outer_one_goes_unread() {
    let alone = "needs: [who near lock, {none: {witness: character}, where: [witness near who, witness is not who]}]";
    let desk = Desk::with(CELLAR.replace("needs: [who near lock]", alone));
    assert_eq!(items(&desk.run("solve level.yaml --json").ends(0).json()["solutions"]).len(), 1);
}

#[test]
fn plans_that_are_left_from_a_longer_list_go_and_other_files_stay() {
    let desk = Desk::with(CELLAR);
    desk.run("solve level.yaml --plan-file plan").ends(0);
    desk.write("plan.3", "my notes");
    desk.run("solve level.yaml --style quiet --plan-file plan").ends(0);
    assert_eq!(["plan", "plan.1", "plan.2", "plan.3"].map(|name| desk.path(name).exists()), [true, false, false, true]);
}

/// The level has twelve solutions, each of which costs `cost`.
fn twelve_ways(cost: u32) -> String {
    let coins = String::from_iter((1..=12).map(|nth| format!("coin-{nth}: {{in: hall}}, ")));
    format!(
        "hero: ann\nrooms: {{hall: }}\ncast: {{ann: {{in: hall}}}}\nthings: {{{coins}}}\ngoal: ann is rich\n\
         actions: {{take: {{with: {{who: hero, what: item}}, effects: [who has what, who is rich], cost: {cost}}}}}"
    )
}

fn files_in(desk: &Desk, folder: &str) -> BTreeMap<String, String> {
    let names = desk.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), desk.text(&format!("{folder}/{name}")))).collect()
}

#[test]
fn a_list_of_plans_that_fails_part_way_leaves_the_earlier_list_whole() {
    // A name may have 255 bytes, so the tenth plan is the first that cannot be written.
    let (desk, name) = (Desk::with(twelve_ways(1)), format!("plans/{}", "p".repeat(253)));
    desk.run(&format!("solve level.yaml --limit 3 --plan-file {name}")).ends(0);
    let earlier = files_in(&desk, "plans");
    assert_eq!(earlier.len(), 3);
    desk.write("level.yaml", twelve_ways(2));
    desk.run(&format!("solve level.yaml --plan-file {name}")).ends(2).says("cannot write");
    assert_eq!(files_in(&desk, "plans"), earlier);
}

#[test]
fn no_earlier_plan_stays_beyond_a_gap_in_the_numbers() {
    let desk = Desk::with(twelve_ways(1));
    desk.run("solve level.yaml --plan-file plans/plan").ends(0);
    std::fs::rename(desk.path("plans/plan.3"), desk.path("plans/other.3")).unwrap();
    desk.write("level.yaml", twelve_ways(2));
    desk.run("solve level.yaml --limit 2 --plan-file plans/plan").ends(0);
    let files = files_in(&desk, "plans");
    assert_eq!(Vec::from_iter(files.keys()), ["other.3", "plan.1", "plan.2"]);
    assert!(files["plan.1"].contains("cost = 2") && files["plan.2"].contains("cost = 2"));
}

#[test]
fn another_planners_plan_an_edited_plan_and_another_report_are_neither_replaced_nor_removed() {
    let desk = Desk::with(CELLAR);
    desk.run("solve level.yaml --plan-file plan").ends(0);
    let (edited, other) =
        (desk.text("plan.2").replace("(blow", "(take thief key)\n(blow"), "(a)\n; cost = 1 (unit cost)\n");
    desk.write("plan.2", &edited);
    desk.write("plan.3", other);
    desk.run("solve level.yaml --plan-file plan").ends(2).says("plan.2 is in the way");
    desk.run("solve level.yaml --first --plan-file plan").ends(0);
    desk.run("solve level.yaml --time-limit 0 --plan-file plan").ends(3);
    desk.run("validate level.yaml plan").ends(0);
    desk.write("mine.xml", other);
    desk.run("check level.yaml --junit mine.xml").ends(2).says("mine.xml is in the way");
    assert_eq!(["plan.2", "plan.3", "mine.xml"].map(|name| desk.text(name)), [&edited, other, other]);
    (0..2).for_each(|_| drop(desk.run("check level.yaml --junit ours.xml").ends(0)));
}
