//! Tests jumps and falls in maps that are seen from the side.

use super::{Desk, tiled};

fn can_win(mapping: &str, picture: &str) -> bool {
    let desk = Desk::with_mapping(mapping);
    desk.import(tiled(picture));
    desk.verdict().solvable.unwrap()
}

fn jump(height: usize, length: usize) -> String {
    format!("jump: {{height: {height}, length: {length}}}")
}

#[test]
fn a_jump_reaches_just_its_height_and_clears_just_its_length() {
    for (height, length) in [(1, 1), (2, 6), (3, 4), (5, 2)] {
        let sky = |width: usize| format!("{}\n", ".".repeat(width)).repeat(7);
        let ledge = |cells: usize| format!("{}.....E\n{}S...##\n######", sky(6), "....##\n".repeat(cells - 1));
        let gap = |cells: usize| format!("{}S.{1}.......E\n##{1}########", sky(cells + 10), ".".repeat(cells));
        let wins = |picture: String| can_win(&jump(height, length), &picture);
        assert!(wins(ledge(height)) && !wins(ledge(height + 1)), "{height}");
        assert!(wins(gap(length)) && !wins(gap(length + 1)), "{length}");
    }
}

#[test]
fn a_low_ceiling_shortens_a_jump() {
    let floor = "#S.........E#\n#####^^^#####\n#############";
    let under =
        |rows: usize| can_win(&jump(3, 4), &format!("#############\n{}{floor}", "#...........#\n".repeat(rows)));
    assert!(under(3) && !under(0));
}

const TOWER: &str = "\
#########
#......E#
#....####
#.......#
#.......#
#.......#
#.......#
#S......#
#########";

#[test]
fn ladders_platforms_springs_and_walls_lead_up() {
    assert!(!can_win(&jump(3, 3), TOWER));
    assert!(can_win(&jump(1, 1), &TOWER.replace("#.......#", "#...H...#").replace("#....#", "#...H#")));
    let with_platform = TOWER.replacen("#.......#\n#.......#\n#S", "#-------#\n#.......#\n#S", 1);
    assert!(can_win(&jump(4, 3), &with_platform) && !can_win(&jump(4, 3), &with_platform.replace('-', "#")));
    assert!(can_win(&format!("{}\nclass Widget: spring", jump(3, 3)), &TOWER.replace("S..", "S.w")));
    assert!(can_win(&format!("{}\nclimbs-walls: yes", jump(1, 4)), TOWER));
}

#[test]
fn an_item_extends_the_jump() {
    let (mapping, picture) =
        (format!("{}\nclass Widget: {{is: item, jump-height: 6}}", jump(2, 3)), TOWER.replace("S..", "S.w"));
    let desk = Desk::with_mapping(&mapping);
    desk.import(tiled(&picture));
    desk.has(&["to: exit-ledge, needs: [who has widget]"]);
    assert_eq!(desk.verdict().passes(), Some(true));
    assert!(!can_win(&mapping, &TOWER.replace(".E", "wE")));
}

#[test]
fn a_tall_hero_does_not_fit_a_low_gap() {
    let picture = "#########\n#...#...#\n#...#...#\n#S.....E#\n#########";
    assert!(can_win(&jump(2, 2), picture) && !can_win(&format!("{}\nhero-size: [1, 2]", jump(2, 2)), picture));
}

const PIT: &str = "\
###########
#.........#
#.........#
#S.......E#
####...####
####...####
####...####
####...####
###########";

#[test]
fn a_pit_with_no_way_out_is_a_soft_lock() {
    let verdict = |mapping: &str, picture: &str| {
        let desk = Desk::with_mapping(mapping);
        desk.import(tiled(picture));
        desk.verdict()
    };
    assert_eq!(verdict(&jump(2, 4), PIT).soft_locks[0].step, "go player start-ledge middle-ledge");
    assert_eq!(verdict(&jump(4, 4), PIT).passes(), Some(true));
    assert_eq!(verdict(&jump(2, 4), &PIT.replace("...####\n###########", "^^^####\n###########")).passes(), Some(true));
    let with_spike = PIT.replace("...####\n###########", "..^####\n###########");
    assert_eq!(verdict(&jump(2, 4), &with_spike).open_questions[0].id.as_deref(), Some("respawns"));
    assert_eq!(verdict(&format!("{}\nrespawns: yes", jump(2, 4)), &with_spike).passes(), Some(true));
    assert_eq!(verdict(&format!("{}\nrespawns: no", jump(2, 4)), &with_spike).passes(), Some(false));
}

#[test]
fn a_locked_door_bars_a_corridor_and_a_key_is_caught_in_the_air() {
    let picture = "###########\n#....#....#\n#..p.#....#\n#....#....#\n#S...L...E#\n###########";
    assert!(can_win(&jump(2, 2), picture) && !can_win(&jump(1, 2), picture));
}

#[test]
fn the_view_and_the_jump_are_questions_until_they_are_given() {
    let mut map = tiled(PIT);
    map["properties"] = serde_json::json!([{"name": "gravity", "value": 9.8}]);
    let ids = |mapping: &str| {
        Vec::from_iter(Desk::with_mapping(mapping).import(&map).questions.into_iter().map(|own| own.id))
    };
    assert_eq!(ids(""), ["view", "jump"]);
    assert_eq!(ids("view: side"), ["jump"]);
    assert!(ids("view: top-down").is_empty() && ids(&jump(4, 4)).is_empty());
}

#[test]
fn an_item_that_nothing_joins_to_the_rest_is_asked_about_only_if_it_is_needed() {
    let map = tiled("#########\n#.....#g#\n#.....###\n#S...E###\n#########");
    let questions = |more: &str| Desk::with_mapping(&format!("{}\n{more}", jump(2, 2))).import(&map).questions;
    assert!(questions("").is_empty());
    assert_eq!(questions("class Exit: {key: Gem}")[0].id, "unjoined-rooms");
}
