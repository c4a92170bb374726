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
    desk.write("keep.yaml", desk.text("keep.yaml").replace("goal: [player is out]", "goal: player in room-3  # Mine"));
    desk.write("keep.tmx", MAP.replace("value=\"brass\"", "value=\"\"").replace("name=\"Brass\"", ""));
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
