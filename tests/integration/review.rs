//! `diff`, and the storyboards and charts for a review.

use serde_json::json;

use crate::support::{CELLAR, Desk, items, texts};

/// Blowing the gate is gone, unlocking is dearer, and the key can be thrown away.
fn two_versions() -> Desk {
    let old = format!("{CELLAR}approaches: {{sly: unlock, loud: blow}}\n");
    let new = old
        .replace("needs: [who near lock]", "needs: [who in cellar]")
        .replace("  unlock:\n", "  unlock:\n    cost: 2\n");
    let new = new.replace(
        "\nactions:\n",
        "\nrevision: r<7>\nactions:\n  toss: {with: {who: hero}, needs: who has key, effects: not who has key}\n",
    );
    let desk = Desk::with(new);
    desk.write("old.yaml", old);
    desk
}

#[test]
fn diff_lists_what_is_gained_and_lost() {
    let desk = two_versions();
    let found = desk.run("diff old.yaml level.yaml --json").ends(0).json();
    assert_eq!(
        (&found["solutions"]["gained"], &found["solutions"]["lost"][0]["moves"]),
        (&json!([]), &json!(["blow thief gate"]))
    );
    assert_eq!((&found["costs"][0]["was"], &found["costs"][0]["cost"]), (&json!(3), &json!(4)));
    assert_eq!(found["approaches"], json!({"gained": [], "lost": ["loud"]}));
    assert_eq!(found["soft_locks"]["gained"][0]["step"], "toss thief");
    desk.run("diff level.yaml old.yaml").ends(0).says("Soft-locks that are gone").says("Fastest plan: 4 → 3");
    let cut_short = desk.run("diff old.yaml level.yaml --json --time-limit 0").ends(3).json();
    assert_eq!((&cut_short["complete"], &cut_short["solutions"]["lost"]), (&json!(false), &json!([])));
}

#[test]
fn a_review_opens_with_the_verdict_and_draws_the_new_soft_lock() {
    let desk = two_versions();
    desk.run("board level.yaml --against old.yaml -o out").ends(0).says("1 solution and 1 soft-lock");
    let board = desk.json("out/review/storyboard.json");
    let panels = items(&board["soft_locks"][0]["panels"]);
    assert_eq!(texts(panels.iter().flat_map(|panel| items(&panel["steps"]))), ["take thief key", "toss thief"]);
    assert!(panels[2]["caption"].as_str().unwrap().contains("‘key’ is gone for good"));
    let pdftotext = std::process::Command::new("pdftotext")
        .args(["-l", "1"])
        .arg(desk.path("out/review/storyboard.pdf"))
        .arg("-")
        .output();
    let first_page = String::from_utf8(pdftotext.unwrap().stdout).unwrap();
    assert!(
        ["FAILS", "Approaches lost", "Revision r<7> ("].iter().all(|words| first_page.contains(words)),
        "{first_page}"
    );
    assert!(desk.text("out/review/index.html").contains("Revision r&lt;7&gt;"));
}

#[test]
fn one_solution_is_drawn_for_each_approach_with_its_charts() {
    let desk = Desk::with(
        format!("{CELLAR}approaches: {{sly: unlock}}\n").replace("key: {in: hall}", "key: {in: hall, label: <key>}"),
    );
    desk.run("board level.yaml --approaches -o out").ends(0).says("2 solutions");
    let charts = ["charts/branches.svg", "charts/dependencies.svg", "charts/floor-plan.svg"];
    assert_eq!(texts(items(&desk.json("out/storyboard.json")["charts"])), charts);
    assert!(desk.text("out/charts/branches.svg").contains("(unintended)"));
    assert!(desk.text("out/charts/floor-plan.svg").contains(">after 1<"));
    assert!(desk.text("out/solution-01/links.svg").contains(">+ thief has &lt;key&gt;<"));
}
