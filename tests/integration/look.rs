//! Composition, page formats and the kit.

use std::collections::BTreeSet;

use serde_json::json;

use crate::generated;
use crate::support::{CELLAR, Desk, items, picture, texts};

#[test]
fn generated_levels_show_their_subjects_keep_the_rules_and_stay_out_of_the_set() {
    for seed in [4, 16] {
        for panel in Desk::with(generated::level(seed)).sketch() {
            assert_eq!([&panel["faults"], &panel["clashes"], &panel["unshown"]], [&json!([]); 3], "{panel}");
            let subjects = items(&panel["subjects"]).iter().filter(|_| panel["steps"] != json!([]));
            assert!(subjects.into_iter().all(|subject| subject["visible"].as_f64() >= Some(0.8)), "{panel}");
        }
    }
}

#[test]
fn a_figure_that_is_placed_in_a_wall_is_reported() {
    let panels = Desk::with(CELLAR.replace("butler: {in: hall}", "butler: {in: hall, at: [0.1, 0.1]}")).sketch();
    assert!(panels[..3].iter().all(|panel| items(&panel["clashes"]).contains(&json!("butler"))));
}

#[test]
fn a_new_floor_is_established_and_another_room_gets_its_own_panel() {
    let level = "
hero: ann
rooms: {hall: , landing: {floor: 1}, attic: {floor: 1}}
doors: [{between: [hall, landing]}, {name: grille, between: [landing, attic], needs: lever is pulled}]
cast: {ann: {in: hall}}
things: {lever: {kind: fixture, in: hall}}
goal: ann in attic
actions: {pull: {with: {who: hero, it: lever}, needs: who near it, effects: it is pulled}}
pins: {meanwhile grille: {idiom: low-angle}}
";
    let panels = Desk::with(level).sketch();
    let keys = [
        "establish",
        "pull ann lever",
        "meanwhile grille",
        "go ann hall landing",
        "establish landing",
        "go ann landing attic",
    ];
    assert_eq!(texts(panels.iter().map(|panel| &panel["pin"]["key"])), keys);
    assert_eq!(texts([&panels[2]["caption"], &panels[2]["idiom"]]), ["In the landing, the grille opens.", "low-angle"]);
    assert_eq!(panels[4]["caption"], "Floor 1: the landing and the attic.");
}

#[test]
fn the_aspect_the_grid_and_pencil_are_the_designers() {
    let desk = Desk::with(CELLAR);
    desk.run("board level.yaml --top 1 --aspect 3:4 --grid 3x1 --pencil -o out").ends(0);
    assert_eq!(picture(&desk.path("out/solution-01/panel-02.png")).0, [1248, 1664]);
    assert_eq!(items(&desk.json("out/storyboard.json")["solutions"][0]["pages"]).len(), 2);
    let page = picture(&desk.path("out/solution-01/page-01.png")).1;
    assert!(page.iter().all(|[red, green, blue]| red == green && green == blue) && page[0] == [255; 3]);
    assert!(BTreeSet::from_iter(page).len() > 100);
    desk.run("board level.yaml --aspect 9").ends(2).says("give 0.4 to 3");
    desk.run("board level.yaml --grid 0x2").ends(2).says("give 1x1 to 6x5");
}

#[test]
fn two_guards_in_one_uniform_differ() {
    let level = "
hero: ann
rooms: {hall: }
cast: {ann: {in: hall}, tom: {in: hall, look: security}, bob: {in: hall, look: security}}
goal: [tom is greeted, bob is greeted]
actions: {greet: {with: {who: hero, whom: [tom, bob]}, needs: who near whom, effects: whom is greeted}}
";
    let desk = Desk::with(level);
    desk.run("board level.yaml --masks --grid 6x5 -o out").ends(0);
    let [bob, tom] = [2, 3].map(|panel| {
        let [mask, image] = ["mask.png", "png"]
            .map(|ending| picture(&desk.path(&format!("out/solution-01/panel-0{panel}.{ending}"))).1);
        let blues = Vec::from_iter(
            mask.iter().zip(image).filter(|(mask, _)| **mask == [0, 255, 0]).map(|(_, pixel)| usize::from(pixel[2])),
        );
        blues.iter().sum::<usize>() / blues.len()
    });
    assert!(bob.abs_diff(tom) > 20, "{bob} {tom}");
}

#[test]
fn contact_sheets_cover_themes_too() {
    let desk = Desk::with("");
    desk.run("kit cave wolf key -o out").ends(0).says("themes.png").says("characters.png").says("props.png");
    assert!(BTreeSet::from_iter(picture(&desk.path("out/themes.png")).1).len() > 500);
}
