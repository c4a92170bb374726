//! A designer's own templates, idioms and kit.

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
fn a_slip_in_one_is_shown_at_its_line() {
    let slips = [
        ("panel-templates/bow.yaml", "acting:\n  actor: [{at: 0.5, pose: kneal}]", "`kneel`"),
        ("panel-templates/bow.yaml", "\nshots: [{idiom: medum}]", "`medium`"),
        ("panel-templates/bow.yaml", "\nmarks: [{glow: nobody}]", "nobody"),
        ("camera-idioms/far.yaml", "like: full\nlenses: [0]", "from 10 to 300"),
        ("kit/mine.yaml", "props:\n  egg: {parts: [{ball: [1, 1, 1], color: wite}]}", "`white`"),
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
