//! Imports small maps, which are drawn here as text.

mod custom_types;
mod damage;
mod evidence;
mod formats;
mod merging;
mod puzzles;
mod questions;
mod shapes;
mod side_views;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{ImportOptions, Imported, import_map, merge};
use crate::{Project, Verdict};

/// `#` is a wall, and any other sign but `.` is one of `TILES` or `OBJECTS`.
const VAULT: &str = "\
#############
#...#...#...#
#.S.D.b.G.E.#
#.k.#...#...#
#############";

const TILES: [(char, &str); 5] = [('#', ""), ('H', "Ladder"), ('-', "Platform"), ('^', "Spikes"), ('~', "Water")];

const OBJECTS: &[(char, &str, &str)] = &[
    ('S', "Player", "{}"),
    ('E', "Exit", "{}"),
    ('k', "Key", r#"{"colour": "red"}"#),
    ('p', "Key", "{}"),
    ('D', "Door", r#"{"key": "RedKey"}"#),
    ('L', "Door", r#"{"locked": true}"#),
    ('d', "Door", "{}"),
    ('G', "Gate", r#"{"id": "far"}"#),
    ('b', "Button", r#"{"target": "far"}"#),
    ('R', "Gate", r#"{"channel": 1}"#),
    ('r', "Button", r#"{"channel": 1}"#),
    ('g', "Gem", "{}"),
    ('T', "Teleporter", "{}"),
    ('C', "Box", r#"{"loot": "Red key, Apple"}"#),
    ('Z', "Zap", r#"{"fuel": "Widget"}"#),
    ('w', "Widget", "{}"),
];

/// Writes a drawn map in Tiled's JSON. An object's id is made of its letter, and the count of its like before it.
fn tiled(picture: &str) -> Json {
    let rows = Vec::from_iter(picture.lines());
    let (mut tiles, mut objects) = (Vec::new(), Vec::<Json>::new());
    for (y, x, letter) in
        rows.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (y, x, c)))
    {
        tiles.push(TILES.iter().position(|tile| tile.0 == letter).map_or(0, |index| index + 1));
        if let Some((_, class, fields)) = OBJECTS.iter().find(|object| object.0 == letter) {
            let fields: serde_json::Map<_, _> = serde_json::from_str(fields).unwrap();
            let properties = Json::from_iter(fields.iter().map(|(name, value)| json!({"name": name, "value": value})));
            let id = letter as usize * 100 + objects.iter().filter(|other| other["type"] == *class).count();
            objects.push(json!({"id": id, "type": class, "x": x * 16, "y": y * 16, "width": 16, "height": 16,
                                "properties": properties}));
        }
    }
    let (width, height) = (rows[0].len(), rows.len());
    let kinds = Json::from_iter(TILES.iter().enumerate().map(|(id, tile)| json!({"id": id, "type": tile.1})));
    json!({"type": "map", "orientation": "orthogonal", "width": width, "height": height,
           "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1, "name": "set", "tiles": kinds}],
           "layers": [{"type": "tilelayer", "name": "Walls", "width": width, "height": height, "data": tiles},
                      {"type": "objectgroup", "name": "Things", "objects": objects}]})
}

fn add_object(map: &mut Json, class: &str, [x, y]: [i32; 2], fields: Json) {
    let objects = map["layers"][1]["objects"].as_array_mut().unwrap();
    let properties =
        Json::from_iter(fields.as_object().unwrap().iter().map(|(name, value)| json!({"name": name, "value": value})));
    objects.push(json!({"id": 500 + objects.len(), "type": class, "x": x * 16, "y": y * 16, "width": 16, "height": 16,
                        "properties": properties}));
}

/// Writes drawn maps as the levels of an LDtk project, which lie apart.
fn world(pictures: &[&str]) -> Json {
    let level = |(index, picture): (usize, &&str)| {
        let map = tiled(picture);
        let entity = |object: &Json| {
            let field = |own: &Json| json!({"__identifier": own["name"], "__value": own["value"]});
            let fields = Json::from_iter(object["properties"].as_array().unwrap().iter().map(field));
            json!({"__identifier": object["type"], "px": [object["x"], object["y"]], "width": 16, "height": 16, "fieldInstances": fields})
        };
        let entities = Json::from_iter(map["layers"][1]["objects"].as_array().unwrap().iter().map(entity));
        let [width, height] = ["width", "height"].map(|key| map[key].as_u64().unwrap());
        json!({"identifier": format!("Level_{index}"), "worldX": 640 * index, "pxWid": 16 * width, "pxHei": 16 * height, "layerInstances": [
            {"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": entities},
            {"__identifier": "Grid", "__type": "IntGrid", "__gridSize": 16, "__cWid": width, "__cHei": height, "intGridCsv": map["layers"][0]["data"]}]})
    };
    json!({"defs": {"layers": [{"__type": "IntGrid", "gridSize": 16}]}, "levels": Json::from_iter(pictures.iter().enumerate().map(level))})
}

struct Desk {
    folder: TempDir,
    options: ImportOptions,
}

impl Desk {
    fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), options: ImportOptions::default() }
    }

    fn with_mapping(text: &str) -> Self {
        let mut desk = Self::new();
        desk.write("names.yaml", format!("{text}\nformat: 1"));
        desk.options.mapping = Some(desk.folder.path().join("names.yaml"));
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
    }

    fn try_import(&self, map: impl AsRef<[u8]>) -> Result<Imported, String> {
        self.write("map", map);
        let [map, level] = ["map", "level.yaml"].map(|name| self.folder.path().join(name));
        import_map(&map, &level, &self.options).map_err(|error| error.to_string())
    }

    #[track_caller]
    fn import(&self, map: impl ToString) -> Imported {
        self.try_import(map.to_string()).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    fn refuses(&self, map: impl ToString, words: &str) {
        let error = self.try_import(map.to_string()).unwrap_err();
        assert!(error.contains(words), "{error}");
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn text(&self) -> String {
        self.read("level.yaml")
    }

    #[track_caller]
    fn verdict(&self) -> Verdict {
        let level = Project::load(self.folder.path().join("level.yaml"));
        level.unwrap_or_else(|error| panic!("{error}\n{}", self.text())).check(&Default::default(), &mut ()).unwrap()
    }

    /// Returns whether a map passes, which must raise no question.
    #[track_caller]
    fn decides(mapping: &str, map: &Json) -> bool {
        let desk = Self::with_mapping(mapping);
        desk.import(map);
        desk.verdict().passes().unwrap_or_else(|| panic!("{}", desk.text()))
    }

    fn level(&self) -> Json {
        merge::parsed("level.yaml", &self.text()).unwrap()
    }

    #[track_caller]
    fn has(&self, parts: &[&str]) {
        let text = self.text();
        for part in parts {
            assert!(text.contains(part), "no `{part}` in:\n{text}");
        }
    }
}
