//! Rooms as outlines, and as rectangles.

use glam::DVec2;
use proptest::prelude::*;
use serde_json::Value as Plain;

use super::damage::seeded;
use super::{Desk, tiled};
use crate::import::grid::crossings;

const BENT: &str = "\
#########
#...#...#
#.S.d...#
#...#...#
#####...#
#.......#
#.......#
#.......#
#########";

#[test]
fn a_room_is_its_outline_or_else_the_largest_rectangle_in_it() {
    let desk = Desk { has_shapes: true, ..Desk::new() };
    desk.import(tiled(BENT));
    desk.has(&[
        "room-1: {shape: [[0.5, -0.5], [0.5, -4.5], [4.5, -4.5], [4.5, -0.5]]",
        "room-2: {shape: [[4.5, -0.5], [4.5, -4.5], [0.5, -4.5], [0.5, -8.5], [8.5, -8.5], [8.5, -0.5]]",
        "look: wooden, at: [4.5, -2.5]",
    ]);
    let desk = Desk::new();
    desk.import(tiled(BENT));
    desk.has(&["room-1: {at: [0.5, -4.5], size: [4, 4]", "room-2: {at: [4.5, -8.5], size: [4, 8]"]);
    assert!(desk.level()["doors"][0]["at"].is_null());
}

fn outline(room: &Plain) -> Vec<DVec2> {
    let point = |pair: &Plain| DVec2::from([0, 1].map(|axis| pair[axis].as_str().unwrap().parse::<f64>().unwrap()));
    if room["at"].is_array() {
        return crate::import::map::rectangle([point(&room["at"]), point(&room["at"]) + point(&room["size"])]);
    }
    room["shape"].as_array().into_iter().flatten().map(point).collect()
}

fn check_outlines(picture: &str, has_shapes: bool) {
    let desk = Desk { has_shapes, ..Desk::new() };
    desk.import(tiled(picture));
    let outlines = Vec::from_iter(desk.level()["rooms"].as_object().unwrap().values().map(outline));
    for corners in outlines.iter().filter(|corners| !corners.is_empty()) {
        let edges = Vec::from_iter(corners.iter().zip(corners.iter().cycle().skip(1)));
        assert!(edges.iter().all(|(from, to)| (from.x == to.x) != (from.y == to.y)), "{picture}");
        assert!(edges.iter().map(|(from, to)| from.perp_dot(**to)).sum::<f64>() > 0.0, "{picture}");
        assert!(corners.iter().all(|one| corners.iter().filter(|other| *other == one).count() == 1), "{picture}");
    }
    for point in (0..900).map(|index| DVec2::new(f64::from(index % 30), -f64::from(index / 30)) / 2.0 + 0.25) {
        let holds =
            |corners: &&Vec<DVec2>| crossings(corners, point.y).iter().filter(|&&x| x < point.x).count() % 2 == 1;
        assert!(outlines.iter().filter(holds).count() <= 1, "{point} is in two rooms of\n{picture}");
    }
}

#[test]
fn a_room_that_runs_round_another_does_not_cover_it() {
    let open = "...........\n".repeat(3);
    check_outlines(&format!("{open}...#####...\n...#...#...\n...#.S.d...\n...#...#...\n...#####...\n{open}"), true);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn outlines_are_simple_and_never_overlap(
        rows in prop::collection::vec("[.]{14}|([.]{2}|[.]{2}|[.]#|#[.]|##|[.]d|g[.]){7}", 14),
        has_shapes: bool,
    ) {
        check_outlines(&rows.join("\n"), has_shapes);
    }
}
