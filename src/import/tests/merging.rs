//! Tests importing a map again into a level that may have been edited.

use super::{Desk, VAULT, tiled};

fn edited(changes: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    desk.import(tiled(VAULT));
    for (old, new) in changes {
        desk.has(&[old]);
        desk.write("level.yaml", desk.text().replacen(old, new, 1));
    }
    desk
}

#[test]
fn the_designers_changes_stay_and_the_maps_arrive() {
    let desk = edited(&[
        ("goal: [player is out]", "# Mine\nGoal: player has gem  # for now"),
        ("actions:\n", "actions:\n  nap: {with: {who: hero}, effects: who is asleep}\n"),
        ("things:\n", "things:\n  gem: {in: exit-room}\n"),
        ("needs: [door-1 is open]", "needs: [door-1 is open, who is not asleep]"),
        ("facts:\n", "facts:\n  - player is tired\n"),
    ]);
    let before = desk.text();
    assert!(desk.import(tiled(VAULT)).is_update);
    assert_eq!(desk.text(), before);
    let grown = format!(
        "{}\n#...#########\n#.g.#########\n#...#########\n#############",
        VAULT.replacen("\n#############", "\n##d##########", 1)
    );
    assert!(desk.import(tiled(&grown.replace('b', ".").replace('G', "d"))).conflicts.is_empty());
    desk.has(&["# Mine\nGoal: player has gem  # for now", "nap:", "who is not asleep]", "player is tired"]);
    desk.has(&["gem: {in: exit-room}", "gem-1: {in: gem-room", "between: [start-room, gem-room]"]);
    assert!(!desk.text().contains("button:") && !desk.text().contains("switch"), "{}", desk.text());
}

#[test]
fn names_stay_with_what_bears_them() {
    let desk = edited(&[]);
    let wider = Vec::from_iter(VAULT.lines().enumerate().map(|(y, row)| match y {
        0 | 4 => format!("{row}####"),
        2 => format!("{}d...#", &row[..12]),
        _ => format!("{row}...#"),
    }));
    desk.import(tiled(&wider.join("\n").replacen("#################", "#############...#", 1)));
    desk.has(&["between: [exit-room, north-east-room]", "player: {in: start-room"]);
}

#[test]
fn conflicts_are_reported_and_the_designer_wins() {
    let desk = edited(&[
        ("key, in: start-room, at: [2, 1]}", "key, in: exit-room}"),
        ("goal: [", "fail: [button is pulled]\ngoal: ["),
    ]);
    let conflicts = desk.import(tiled(&VAULT.replace('k', ".").replace('b', "k"))).conflicts;
    assert_eq!(
        conflicts,
        [
            "`things: red-key: in`: the map now gives `button-room`, but you have `exit-room`, which is kept",
            "`things: red-key: at`: the map now gives `[2, 2]`, but you have nothing, which is kept",
            "`fail` still uses `button`, which is gone from the map"
        ]
    );
    desk.has(&["red-key: {kind: key, in: exit-room}"]);
}

#[test]
fn old_guesses_go_and_new_ones_come() {
    let desk = edited(&[("title: map", "title: Mine")]);
    desk.import(tiled(&VAULT.replace('E', "g")));
    desk.has(&["The map has no exit", "goal: [player has gem]", "title: Mine"]);
    desk.import(tiled(VAULT));
    assert!(!desk.text().contains("no exit"));
}

#[test]
fn only_a_level_of_this_map_is_changed() {
    let map = tiled(VAULT);
    let desk = Desk::new();
    desk.write("level.yaml", "title: Mine\n");
    desk.refuses(&map, "is not an imported level");
    assert_eq!((&*desk.text(), desk.folder.path().read_dir().unwrap().count()), ("title: Mine\n", 2));
    edited(&[("from: map", "from: other.tmx")]).refuses(&map, "was imported from other.tmx");
    edited(&[("rooms:", "rooms: [")]).refuses(&map, "not valid YAML");
    let desk = edited(&[]);
    desk.write("level.import.json", r#"{"levelboard-import-format": 2}"#);
    desk.refuses(&map, "another version");
    std::fs::remove_file(desk.folder.path().join("level.import.json")).unwrap();
    desk.refuses(&map, "cannot be brought up to date");
    let mut desk = Desk::with_mapping("cell: 2");
    desk.import(&map);
    desk.options.mapping = None;
    desk.refuses(&map, "was imported with names.yaml");
}

#[test]
fn a_level_is_left_as_it_is_if_its_record_cannot_be_written() {
    let desk = edited(&[("things:\n", "things:\n  cup: {in: exit-room}\n")]);
    let (before, record) = (desk.text(), desk.folder.path().join("level.import.json"));
    let mut permissions = record.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(record, permissions).unwrap();
    desk.refuses(tiled(&VAULT.replace(".E.", "gE.")), "level.import.json is read-only");
    assert_eq!(desk.text(), before);
}
