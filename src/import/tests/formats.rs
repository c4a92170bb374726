//! Tests each format's ways of saying the same thing.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value as Json, json};

use super::{Desk, VAULT, tiled};

pub(super) fn zlib(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    STANDARD.encode(encoder.finish().unwrap())
}

/// The map has two rooms. Tile 1 is a wall, and tile 2 a locked door.
pub(super) fn tmx(data: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE map SYSTEM "map.dtd">
<map orientation="orthogonal" width="7" height="3" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="set"><image source="missing.png"/>
  <tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>
  <tile id="1" class="Door"><properties><property name="lock" type="class">
   <properties><property name="key" value="blue"/></properties></property></properties></tile>
  <tile id="2" type="BlueKey"/></tileset>
 <group name="All"><layer name="Tiles" width="7" height="3">{data}</layer></group>
 <objectgroup name="Things" offsetx="8">
  <object id="1" name="start" x="0" y="8"><point/></object>
  <object id="2" gid="3" x="8" y="24" width="8" height="8"/>
  <object id="3" type="exit" x="32" y="8"><polygon points="0,0 8,0 8,8"/></object>
 </objectgroup>
</map>"#
    )
}

const TILES: [u32; 21] = [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0x8000_0002, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0];

pub(super) fn csv() -> String {
    format!(r#"<data encoding="csv">{}</data>"#, TILES.map(|tile| tile.to_string()).join(",\n"))
}

#[test]
fn every_encoding_of_tiles_gives_the_same_level() {
    let bytes = TILES.map(u32::to_le_bytes).concat();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&bytes).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = |how: &str, text: String| format!(r#"<data encoding="base64" compression="{how}"> {text} </data>"#);
    let levels = [
        csv(),
        format!("<data>{}</data>", TILES.map(|tile| format!(r#"<tile gid="{tile}"/>"#)).concat()),
        packed("", STANDARD.encode(&bytes)),
        packed("zlib", zlib(&bytes)),
        packed("gzip", STANDARD.encode(gzip.finish().unwrap())),
        packed("zstd", STANDARD.encode(zstd)),
        packed("zlib", format!(r#"<chunk x="0" y="0" width="7" height="3">{}</chunk>"#, zlib(&bytes))),
    ]
    .map(|data| {
        let desk = Desk::new();
        desk.import(tmx(&data));
        desk.has(&[
            "between: [start-room, exit-room]",
            "blue-key: {kind: key, in: start-room,",
            "blue-key fits door-1",
        ]);
        desk.text()
    });
    assert!(levels.iter().all(|level| *level == levels[0]));
}

#[test]
fn templates_are_followed_once_and_a_missing_one_is_reported() {
    let (desk, mut map) = (Desk::new(), tiled(VAULT));
    desk.write("gem.tx", r#"<template><object type="Gem" template="gem.tx" width="4" height="4"/></template>"#);
    let objects = map["layers"][1]["objects"].as_array_mut().unwrap();
    objects.extend(["gem.tx", "lost.tx", "map"].map(|file| json!({"id": file, "template": file, "x": 90, "y": 20})));
    desk.import(map);
    desk.has(&["gem: {in: button-room,", "id: unread lost.tx"]);
}

#[test]
fn the_maps_of_a_world_join_at_their_edges() {
    let desk = Desk::new();
    desk.write("west.tmj", tiled("####\n#...\n#S..\n#...\n####").to_string());
    desk.write("east.tmj", tiled("####\n#..#\n..E#\n#..#\n####").to_string());
    desk.import(json!({"maps": [{"fileName": "west.tmj", "x": 0, "y": 0}, {"fileName": "east.tmj", "x": 64, "y": 0}]}));
    desk.has(&["between: [west, east]"]);
}

#[test]
fn a_map_that_states_no_size_is_as_large_as_its_layers() {
    let mut map = tiled(VAULT);
    map["width"] = Json::Null;
    assert_eq!(Desk::new().import(map).rooms, 3);
}

#[test]
fn a_world_finds_its_maps_by_patterns() {
    let desk = Desk::new();
    desk.write("cave_-1_0.tmj", tiled("####\n#...\n#S..\n#...\n####").to_string());
    desk.write("cave_0_0.tmj", tiled("####\n#..#\n..E#\n#..#\n####").to_string());
    desk.write("cave_0_0.png", "");
    let world =
        |regexp: &str| json!({"patterns": [{"regexp": regexp, "multiplierX": 64, "multiplierY": 80, "offsetY": 160}]});
    for pattern in [r"cave_(-?\d+)_(\d+)", r"^.*?_(-?[0-9]{1,3})_(?<y>[-\d]+)\.(?:tmx|tmj)$", r"(?i)VE_([\d-]+)_(x)?"] {
        desk.import(world(pattern));
        desk.has(&["look: arch, at: [0, -12.5]"]);
    }
    desk.refuses(world(r"cave_(\d+)"), "needs two groups");
    desk.refuses(world(r"(\d+"), "without closing ')'");
    desk.refuses(world(r"(?<=_)(\d)_(\d)"), "look-around is not supported");
    desk.refuses(world(r"(\d)_(\d)\1"), "backreferences are not supported");
    desk.refuses(world(r"((a{999}){999}){999}"), "size limit");
    desk.refuses(world(r"(\d)_(\d)$"), "has no maps");
    desk.refuses(world(r"hill_(\d)_(\d)"), "has no maps");
}

#[test]
fn a_tile_object_with_no_size_has_that_of_its_tile() {
    let (desk, mut map) = (Desk::new(), tiled(&VAULT.replace('k', ".")));
    map["tilesets"] = json!([{"firstgid": 2, "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "Gem"}]}]);
    map["layers"][1]["objects"] = json!([{"id": 1, "gid": 2, "x": 32, "y": 48}]);
    desk.import(map);
    desk.has(&["gem: {in: start-room, at: [2, 2]"]);
}

#[test]
fn regions_are_rooms_and_only_their_doors_join_them() {
    fn object(class: &str, name: &str, [x, y, width, height]: [i32; 4]) -> Json {
        json!({"id": name, "type": class, "name": name, "x": x, "y": y, "width": width, "height": height})
    }
    let (desk, mut map) = (Desk::new(), tiled(&".............\n".repeat(9)));
    map["layers"][1]["objects"] = json!([
        object("room", "Hall", [0, 0, 160, 64]),
        object("room", "Vault", [0, 64, 80, 64]),
        object("room", "Study", [80, 64, 80, 64]),
        object("door", "Locked door", [32, 62, 16, 4]),
        object("door", "Side door", [112, 64, 0, 0]),
    ]);
    assert_eq!(desk.import(map).doors, 2);
    desk.has(&[
        "between: [hall, vault], needs",
        "between: [hall, study]",
        "{shape: [[0, -4], [0, -8], [5, -8], [5, -4]]}",
    ]);
}

/// The project has two levels side by side. A button sets off a relay, which opens a door in the other level.
pub(super) fn ldtk() -> Json {
    let entity = |class: &str, [x, y]: [i32; 2], target: Option<&str>| {
        let targets = Json::from_iter(target.map(|id| json!({"entityIid": id})));
        json!({"__identifier": class, "iid": class, "px": [x * 8 + 4, y * 8 + 8], "__pivot": [0.5, 1], "width": 8,
               "height": 8, "fieldInstances": [{"__identifier": "wires", "__value": targets}]})
    };
    let level = |name: &str, x: i32, walls: &str, entities: Json| {
        let values = Json::from_iter(walls.chars().map(|cell| u8::from(cell == '#')));
        json!({"identifier": name, "worldX": x, "worldY": 0, "pxWid": 32, "pxHei": 24, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": entities},
            {"__identifier": "Grid", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 3,
             "intGridCsv": values}]})
    };
    let west = json!([
        entity("Hero", [0, 1], None),
        entity("Lever", [1, 0], Some("Delay")),
        entity("Delay", [1, 1], Some("Door"))
    ]);
    let east = json!([entity("Door", [0, 1], None), entity("Exit", [2, 1], None)]);
    json!({"worldLayout": "Free", "defs": {"layers": [{"__type": "IntGrid", "gridSize": 8}]},
           "levels": [level("West", 0, "............", west), level("East", 32, "#.......#...", east)]})
}

#[test]
fn ldtk_levels_join_whether_they_are_in_the_file_or_beside_it() {
    let (desk, mut project) = (Desk::new(), ldtk());
    desk.import(&project);
    desk.has(&["between: [west, east], needs: [door-1 is open]", "lever opens door-1"]);
    let text = desk.text();
    desk.write("East.ldtkl", project["levels"][1].to_string());
    project["levels"][1]["layerInstances"] = Json::Null;
    project["levels"][1]["externalRelPath"] = json!("East.ldtkl");
    desk.import(&project);
    assert_eq!(desk.text(), text);
    project["levels"][1]["externalRelPath"] = json!("Lost.ldtkl");
    desk.refuses(project, "Lost.ldtkl");
}

#[test]
fn levels_in_a_row_lead_from_exit_to_start() {
    let (desk, mut project) = (Desk::new(), ldtk());
    project["worldLayout"] = json!("LinearVertical");
    project["levels"].as_array_mut().unwrap().reverse();
    desk.import(project);
    desk.has(&["from: east, to: west"]);
}

/// Mesh 0 is a unit box that stands on its origin, with no buffer. Mesh 1 is a floor in the shape of an L.
pub(super) fn blockout() -> Json {
    let corners = [[0f32, 0., 0.], [8., 0., 0.], [8., 0., 4.], [0., 0., 4.], [4., 0., 4.], [4., 0., 8.], [0., 0., 8.]];
    let mut bytes = Vec::from_iter(corners.concat().into_iter().flat_map(f32::to_le_bytes));
    bytes.extend([0, 1, 2, 0, 2, 3, 3, 4, 5, 3, 5, 6]);
    json!({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 3, 4, 5, 6, 7, 8]}],
        "nodes": [
            {"name": "Rooms", "children": [1, 2]},
            {"name": "Hall", "mesh": 1},
            {"name": "Vault", "mesh": 0, "translation": [10, 0, 2], "scale": [4, 3, 4]},
            {"name": "Door.001", "mesh": 0, "translation": [8, 0, 2], "scale": [1, 2, 0.1],
             "rotation": [0, 0.7, 0, 0.7], "extras": {"key": "Key_Brass"}},
            {"name": "PlayerStart", "translation": [2, 0, 2]},
            {"name": "Key_Brass", "translation": [2, 4.5, 6]},
            {"name": "Room_Loft", "mesh": 0, "translation": [2, 3.5, 6], "scale": [4, 3, 4]},
            {"name": "Stairs", "mesh": 0, "translation": [1, 0, 6], "scale": [1, 3.5, 3]},
            {"name": "Exit", "translation": [10, 0, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]},
                   {"primitives": [{"attributes": {"POSITION": 1}, "indices": 2}]}],
        "accessors": [{"min": [-0.5, 0, -0.5], "max": [0.5, 1, 0.5]},
                      {"bufferView": 0, "componentType": 5126, "count": 7},
                      {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 12}],
        "bufferViews": [{"buffer": 0, "byteLength": 96}],
        "buffers": [{"uri": format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))}]})
}

pub(super) fn glb(root: &Json) -> Vec<u8> {
    let json = root.to_string() + "   ";
    let length = json.len() as u32 / 4 * 4;
    let header = [u32::from_le_bytes(*b"glTF"), 2, 20 + length, length, u32::from_le_bytes(*b"JSON")];
    [&header.map(u32::to_le_bytes).concat(), &json.as_bytes()[..length as usize]].concat()
}

#[test]
fn a_blockout_keeps_its_shapes_and_storeys() {
    let desk = Desk::new();
    desk.try_import(glb(&blockout())).unwrap();
    desk.has(&[
        "hall: {shape: [[0, 0], [0, -8], [4, -8], [4, -4], [8, -4], [8, 0]]}",
        "floor: 1",
        "between: [hall, vault], needs: [door-1 is open]",
        "between: [hall, loft], look: stairs",
        "key-brass: {kind: key, in: loft,",
    ]);
}

#[test]
fn a_fan_of_triangles_keeps_its_shape() {
    let (desk, mut scene) = (Desk::new(), blockout());
    scene["meshes"][1]["primitives"] = json!([{"attributes": {"POSITION": 1}, "mode": 6}]);
    desk.import(scene);
    assert!(desk.level()["rooms"]["hall"]["shape"].as_array().unwrap().len() > 4, "{}", desk.text());
}

#[test]
fn a_blockout_of_walls_has_doorways_under_its_lintels() {
    let wall = |at: [f64; 3], size: [f64; 3]| json!({"name": "Wall", "mesh": 0, "translation": at, "scale": size});
    let mut scene = blockout();
    scene["scenes"] = Json::Null;
    scene["nodes"] = json!([
        {"name": "Floor", "mesh": 0, "translation": [0, -0.2, 0], "scale": [12, 0.2, 6]},
        wall([0.0, 0.0, -1.8], [0.2, 3.0, 2.4]),
        wall([0.0, 0.0, 1.8], [0.2, 3.0, 2.4]),
        wall([0.0, 2.1, 0.0], [0.2, 0.9, 1.2]),
    ]);
    let imported = Desk::new().import(&scene);
    assert_eq!((imported.rooms, imported.doors), (2, 1));
    scene["nodes"].as_array_mut().unwrap().push(json!({"name": "Door_Locked"}));
    let imported = Desk::new().import(&scene);
    assert_eq!((imported.rooms, imported.doors, imported.locks), (2, 1, 1));
}

#[test]
fn two_flights_of_one_name_each_join_their_own_storeys() {
    let (desk, mut scene) = (Desk::new(), blockout());
    scene["scenes"][0]["nodes"].as_array_mut().unwrap().extend([json!(9), json!(10)]);
    scene["nodes"].as_array_mut().unwrap().extend([
        json!({"name": "Room_Attic", "mesh": 0, "translation": [2, 7, 6], "scale": [4, 3, 4]}),
        json!({"name": "Stairs", "mesh": 0, "translation": [3, 3.5, 6], "scale": [1, 3.5, 3]}),
    ]);
    desk.import(scene);
    desk.has(&["between: [hall, loft], look: stairs", "between: [loft, attic], look: stairs"]);
}

#[test]
fn a_key_on_a_layer_of_decoration_is_still_a_key() {
    let (desk, mut map) = (Desk::new(), tiled(&VAULT.replace('k', ".")));
    map["tilesets"] =
        json!([{"firstgid": 2, "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 0, "type": "RedKey"}]}]);
    let cells = Vec::from_iter((0..13 * 5).map(|cell| if cell == 3 * 13 + 2 { 2 } else { 0 }));
    let layer = json!({"type": "tilelayer", "name": "Decor", "width": 13, "height": 5, "data": cells});
    map["layers"].as_array_mut().unwrap().push(layer);
    desk.import(map);
    desk.has(&["red-key: {kind: key, in: start-room"]);
}
