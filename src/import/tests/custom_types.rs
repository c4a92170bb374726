//! Tests the ways of saying that a door is locked, or a cell solid, that the formats' own docs give.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value as Json, json};

use super::formats::blockout;
use super::{Desk, VAULT, tiled, world};

/// Imports `VAULT` with a plain door and a plain key, after `change` has been made to the door.
fn with_project(project: Json, change: impl FnOnce(&mut Json)) -> Desk {
    let (desk, mut map) = (Desk::new(), tiled(&VAULT.replace('D', "d").replace('k', "p")));
    desk.write("game.tiled-project", project.to_string());
    desk.write("types.xml", r#"<objecttypes><objecttype name="Door"><property name="locked" type="bool" default="true"/></objecttype></objecttypes>"#);
    change(&mut map["layers"][1]["objects"]);
    desk.import(map);
    desk
}

fn class(name: &str, member: Json) -> Json {
    json!({"propertyTypes": [{"type": "class", "name": name, "members": [member]}]})
}

#[test]
fn a_lock_may_be_the_default_of_a_class() {
    let locked = json!({"name": "locked", "type": "bool", "value": true});
    with_project(class("Door", locked.clone()), |_| {}).has(&["fits door-1"]);
    with_project(json!({"objectTypesFile": "types.xml"}), |_| {}).has(&["fits door-1"]);
    let property = json!([{"name": "latch", "type": "class", "propertytype": "Lock", "value": {}}]);
    with_project(class("Lock", locked), |objects| objects[1]["properties"] = property).has(&["fits door-1"]);
}

#[test]
fn a_reference_within_a_class_is_one() {
    let project = class("Wiring", json!({"name": "wire", "type": "object", "value": 0}));
    let wire = |objects: &mut Json| {
        let value = json!({"wire": objects[1]["id"]});
        objects[2]["properties"] =
            json!([{"name": "wiring", "type": "class", "propertytype": "Wiring", "value": value}]);
    };
    with_project(project, wire).has(&["button opens door-1"]);
}

#[test]
fn an_enum_that_is_saved_as_a_number_has_its_names() {
    for (as_flags, number) in [(false, 0), (true, 1)] {
        let colours = json!({"type": "enum", "name": "Colour", "storageType": "int", "values": ["Red", "Blue"], "valuesAsFlags": as_flags});
        let property = |name| json!([{"name": name, "type": "int", "propertytype": "Colour", "value": number}]);
        let paint = |objects: &mut Json| {
            (objects[1]["properties"], objects[5]["properties"]) = (property("key"), property("color"))
        };
        with_project(json!({"propertyTypes": [colours]}), paint).has(&["red-key fits door-1"]);
    }
}

#[test]
fn a_file_property_leads_to_a_map_of_the_world() {
    let (desk, hall) = (Desk::new(), "#####\n#S..#\n#...#\n#..E#\n#####");
    let mut town = tiled(hall);
    town["layers"][1]["objects"][1]["properties"] =
        json!([{"name": "to", "type": "file", "value": "../maps/cave.tmj"}]);
    desk.write("town.tmj", town.to_string());
    desk.write("cave.tmj", tiled(&hall.replace('S', ".")).to_string());
    desk.import(
        json!({"maps": [{"fileName": "town.tmj", "x": 0, "y": 0}, {"fileName": "cave.tmj", "x": 640, "y": 0}]}),
    );
    desk.has(&["from: town, to: cave"]);
}

#[test]
fn the_class_of_an_object_layer_or_of_its_group_says_what_its_objects_are() {
    let objects = json!([{"id": 9, "x": 64, "y": 0, "width": 16, "height": 80}]);
    let layer = json!({"type": "objectgroup", "name": "Object Layer 2", "objects": objects});
    let mut classed = layer.clone();
    classed["class"] = json!("Collision");
    let inner = json!({"type": "group", "name": "More", "layers": [layer]});
    for walls in [classed, json!({"type": "group", "name": "Collision", "layers": [inner]})] {
        let mut map = tiled("#########\n#.......#\n#.S...E.#\n#.......#\n#########");
        map["layers"].as_array_mut().unwrap().push(walls);
        assert!(!Desk::decides("accept unjoined-rooms: yes", &map));
    }
}

#[test]
fn the_tiles_of_an_auto_layer_count() {
    let mut project = world(&["#########\n#.......#\n#.S...E.#\n#.......#\n#########"]);
    project["defs"]["tilesets"] = json!([{"uid": 3, "enumTags": [{"enumValueId": "Solid", "tileIds": [5]}]}]);
    let tiles = Json::from_iter((0..5).map(|y| json!({"px": [64, 16 * y], "t": 5})));
    let layer = json!({"__identifier": "Terrain", "__type": "AutoLayer", "__gridSize": 16, "__cWid": 9, "__cHei": 5, "__tilesetDefUid": 3, "autoLayerTiles": tiles});
    project["levels"][0]["layerInstances"].as_array_mut().unwrap().push(layer);
    assert!(!Desk::decides("accept unjoined-rooms: yes", &project));
}

#[test]
fn a_blender_pointer_is_a_reference() {
    let (desk, mut scene) = (Desk::new(), blockout());
    scene["nodes"][3]["extras"] = json!({"key": {"name": "Key_Brass", "type": "Object"}});
    desk.import(scene);
    desk.has(&["key-brass fits door-1"]);
}

#[test]
fn each_instance_of_a_mesh_is_where_its_node_says() {
    let mut scene = blockout();
    let bytes =
        Vec::from_iter([0f32, 0., -2., 0., 0., 2., 0.2, 3., 2.8, 0.2, 3., 2.8].into_iter().flat_map(f32::to_le_bytes));
    scene["buffers"] = json!([{"uri": format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))}]);
    for offset in [0, 24] {
        scene["accessors"]
            .as_array_mut()
            .unwrap()
            .push(json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2}));
    }
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3, "SCALE": 4}}});
    scene["scenes"] = Json::Null;
    scene["nodes"] = json!([
        {"name": "Floor", "mesh": 0, "translation": [0, -0.2, 0], "scale": [12, 0.2, 6]},
        {"name": "Walls", "mesh": 0, "extensions": instancing},
    ]);
    let imported = Desk::new().import(&scene);
    assert_eq!((imported.rooms, imported.doors), (2, 1));
}
