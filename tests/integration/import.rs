//! Imports a map, and solves the level.

use crate::support::{CELLAR, Desk, items, texts};

/// Three rooms in a row. A key opens the first door, and a lever the second.
const MAP: &str = r#"<map orientation="orthogonal" width="11" height="3" tilewidth="16" tileheight="16">
 <layer name="Walls" width="11" height="3"><data encoding="csv">
  0,0,0,1,0,0,0,1,0,0,0,
  0,0,0,0,0,0,0,0,0,0,0,
  0,0,0,1,0,0,0,1,0,0,0
 </data></layer>
 <objectgroup name="Things">
  <object id="1" type="Player" x="8" y="8"/>
  <object id="2" type="Key" name="Brass" x="24" y="40"/>
  <object id="3" type="Door" name="Oak" x="48" y="16" width="16" height="16">
   <properties><property name="key" value="brass"/></properties>
  </object>
  <object id="4" type="Lever" x="88" y="8">
   <properties><property name="target" type="object" value="5"/></properties>
  </object>
  <object id="5" type="Gate" x="112" y="16" width="16" height="16"/>
  <object id="6" type="Exit" x="152" y="24"/>
 </objectgroup>
</map>"#;

fn desk() -> Desk {
    let desk = Desk::with(CELLAR);
    desk.write("keep.tmx", MAP);
    desk
}

/// Of the one solution, which must be found with no warnings.
fn moves(desk: &Desk) -> String {
    let run = desk.run("solve keep.yaml --json").ends(0);
    assert!(!run.err.contains("warning"), "{}", run.err);
    texts(items(&run.json()["solutions"][0]["moves"])).join("; ")
}

#[test]
fn a_map_becomes_a_level_that_follows_it_and_keeps_the_designers_rules() {
    let desk = desk();
    desk.run("import keep.tmx").ends(0).says("Wrote keep.yaml: 3 rooms, 2 doors, 2 locks.");
    assert_eq!(
        moves(&desk),
        "press player lever; reach player exit-1; take player brass-key; unlock player oak-door brass-key"
    );
    desk.write(
        "keep.yaml",
        desk.text("keep.yaml").replace("goal: [player is out]", "goal: player in exit-room  # Mine"),
    );
    desk.write("keep.tmx", MAP.replace("value=\"brass\"", "value=\"\"").replace("name=\"Brass\"", ""));
    desk.write("keep.mapping.yaml", "accept unused-key Key: yes");
    desk.run("import keep.tmx").ends(0).says("Updated keep.yaml");
    assert_eq!(moves(&desk), "press player lever");
    assert!(desk.text("keep.yaml").contains("# Mine"));
}

#[test]
fn a_level_that_was_written_by_hand_is_left_alone() {
    let desk = desk();
    desk.run("import keep.tmx -o level.yaml").ends(2).says("is not an imported level");
    assert_eq!(desk.text("level.yaml"), CELLAR);
}

/// Three rooms in a row, with the player in the first and the exit in the last. `objects` are placed by cell.
fn imported(objects: &[(&str, [u8; 2], &str)]) -> Desk {
    let object = |(id, (class, [x, y], fields)): (usize, &(&str, [u8; 2], &str))| {
        let fields = fields.split(' ').filter_map(|field| field.split_once('='));
        let fields =
            String::from_iter(fields.map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#)));
        let place = format!(r#"x="{}" y="{}" width="16" height="16""#, x * 16, y * 16);
        format!(r#"<object id="{id}" type="{class}" {place}><properties>{fields}</properties></object>"#)
    };
    let all = [&[("Player", [0, 1], ""), ("Exit", [10, 1], "")], objects].concat();
    let (desk, walls) = (desk(), MAP.split_once("<objectgroup").unwrap().0);
    desk.write(
        "keep.tmx",
        format!("{walls}<objectgroup>{}</objectgroup></map>", String::from_iter(all.iter().enumerate().map(object))),
    );
    desk.write("game.yaml", "accept starts-open Gate: yes");
    desk.run("import keep.tmx --mapping game.yaml").ends(0);
    desk
}

#[test]
fn a_one_way_door_leads_where_it_says_or_else_away_from_the_start() {
    let desk = imported(&[("OneWayDoor", [3, 1], ""), ("Door", [7, 1], "oneWay=true direction=West")]);
    let text = desk.text("keep.yaml");
    assert!(
        text.contains("from: start-room, to: middle-room") && text.contains("from: exit-room, to: middle-room"),
        "{text}"
    );
    desk.run("solve keep.yaml").ends(1);
}

#[test]
fn a_switch_may_toggle_and_a_trigger_shuts_what_starts_open() {
    let gates = [("Gate", [3, 1], "id=near open=true"), ("Gate", [7, 1], "id=far")];
    let with = |more: &[(&str, [u8; 2], &str)]| imported(&[&gates, more].concat());
    assert_eq!(moves(&with(&[("Lever", [5, 0], "toggles=near,far")])), "press player lever; reach player exit-1");
    // From the first room, it opens the far gate only by shutting the near one.
    with(&[("Lever", [1, 0], "target=near,far toggle=true")]).run("solve keep.yaml").ends(1);
    let trap = with(&[("Lever", [1, 0], "target=far"), ("Trigger", [5, 0], "target=near")]);
    assert_eq!(moves(&trap), "press player lever; reach player exit-1");
    trap.run("check keep.yaml").ends(1).says("soft-lock");
}

#[test]
fn a_lock_may_need_all_of_a_list_of_keys_or_so_many() {
    let [red, blue] = [("Key", [1, 0], "colour=red"), ("Key", [1, 2], "colour=blue")];
    let both = moves(&imported(&[red, blue, ("Door", [3, 1], "keys=red,blue")]));
    assert!(both.contains("take player blue-key; take player red-key; unlock-door-1"), "{both}");
    let locked_in = ("Key", [5, 0], "colour=blue");
    imported(&[red, red, locked_in, ("Door", [3, 1], "key1=red key2=blue")]).run("solve keep.yaml").ends(1);
    let key = ("Key", [1, 0], "");
    imported(&[key, key, key, ("Door", [3, 1], "keyCount=3")]).run("check keep.yaml").ends(0);
    let short = imported(&[key, ("Door", [3, 1], "keys=2")]);
    assert!(short.text("keep.yaml").contains("It needs 2, and the map has 1"));
    short.run("solve keep.yaml").ends(1);
}

#[test]
fn a_level_with_an_open_question_is_undecided_everywhere_until_it_is_answered() {
    let desk = imported(&[("Door", [3, 1], ""), ("Key", [5, 0], "")]);
    desk.run("check keep.yaml --junit report.xml")
        .ends(3)
        .says("UNDECIDED. It has 1 open question. If the guesses are right, it would pass")
        .says("1. Which lock does `Key` at (5, 0) of keep open?");
    let report = desk.text("report.xml");
    assert!(report.contains(r#"tests="3" failures="0" errors="3""#) && report.contains("Which lock"), "{report}");
    let verdict = desk.run("check keep.yaml --json").ends(3).json();
    assert_eq!(verdict["open_questions"][0]["id"], "unused-key Key");
    assert!(verdict["complete"] == false && verdict["passes_as_guessed"] == true);
    let solved = desk.run("solve keep.yaml --json").ends(0);
    assert!(solved.err.contains("1 open question") && solved.json()["open_questions"][0].is_object());

    let answer = desk.text("keep.mapping.yaml").replace("# class Door: {key: Key}", "class Door: {key: Key}");
    desk.write("keep.mapping.yaml", answer);
    desk.run("import keep.tmx").ends(2).says("was imported with game.yaml");
    desk.run("import keep.tmx --mapping game.yaml").ends(0);
    desk.run("check keep.yaml").ends(1).says("FAILS. It cannot be won.");
    std::fs::remove_file(desk.path("game.yaml")).unwrap();
    desk.run("check .").says("of 2 levels passed");
}
