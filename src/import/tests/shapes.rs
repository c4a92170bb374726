//! Tests the outlines of rooms, and the places of what is in them.

use proptest::prelude::*;

use super::damage::seeded;
use super::{Desk, tiled};
use crate::base::geometry::Outline;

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

/// Returns the outlines as the level's reader has them. It refuses outlines that cross or overlap, and doors that are
/// off their walls.
fn outlines(picture: &str) -> (Desk, Vec<Option<Outline>>) {
    let desk = Desk::new();
    desk.import(tiled(picture));
    let level = crate::level::reader::read_alone("level.yaml", desk.text().as_bytes())
        .unwrap_or_else(|error| panic!("{picture}\n{error}"));
    (desk, level.setting.rooms.iter().map(|room| room.outline()).collect())
}

#[test]
fn rooms_doors_and_pieces_are_where_the_map_has_them() {
    outlines(BENT).0.has(&[
        "shape: [[0.5, -0.5], [0.5, -4.5], [4.5, -4.5], [4.5, -0.5]]",
        "shape: [[4.5, -0.5], [4.5, -4.5], [0.5, -4.5], [0.5, -8.5], [8.5, -8.5], [8.5, -0.5]]",
        "look: wooden, at: [4.5, -2.5]",
        "player: {in: start-room, at: [2, 2]",
    ]);
}

#[test]
fn a_piece_makes_way_for_a_door() {
    outlines(&BENT.replace("d.", "dg")).0.has(&["gem: {in: gem-room, at: [6, 6]"]);
}

#[test]
fn a_thin_wall_within_a_room_is_kept() {
    let (_, rooms) = outlines(&format!("#########\n{}{}#########", "#...#...#\n".repeat(3), "#.......#\n".repeat(3)));
    assert_eq!(Vec::from_iter(rooms.iter().flatten().map(Outline::area)), [8.0 * 7.0 - 3.5]);
}

#[test]
fn a_room_that_runs_round_another_has_a_hole_for_it() {
    let open = "...........\n".repeat(3);
    let (_, rooms) =
        outlines(&format!("{open}...#####...\n...#...#...\n...#.S.d...\n...#...#...\n...#####...\n{open}"));
    assert_eq!(Vec::from_iter(rooms.iter().flatten().map(Outline::area)), [121.0 - 16.0, 16.0]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_outline_is_sound(rows in prop::collection::vec("[.]{14}|([.]{2}|[.]{2}|[.]#|#[.]|##|[.]d|g[.]){7}", 14)) {
        let text = outlines(&rows.join("\n")).0.text();
        prop_assert!(!text.contains("intricate") && !text.contains("overlaps"), "{}\n{}", rows.join("\n"), text);
    }
}
