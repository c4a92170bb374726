//! Imports small maps, which are drawn here as text.

mod damage;
mod formats;
mod merging;
mod puzzles;
mod shapes;

use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{ImportOptions, Imported, import_map, merge};

/// `#` is a wall, and a letter or digit is one of `OBJECTS`.
const VAULT: &str = "\
#############
#...#...#...#
#.S.D.b.G.E.#
#.k.#...#...#
#############";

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
        tiles.push(u32::from(letter == '#'));
        if let Some((_, class, fields)) = OBJECTS.iter().find(|object| object.0 == letter) {
            let fields: serde_json::Map<_, _> = serde_json::from_str(fields).unwrap();
            let properties = Json::from_iter(fields.iter().map(|(name, value)| json!({"name": name, "value": value})));
            let id = letter as usize * 100 + objects.iter().filter(|other| other["type"] == *class).count();
            objects.push(json!({"id": id, "type": class, "x": x * 16, "y": y * 16, "width": 16, "height": 16,
                                "properties": properties}));
        }
    }
    let (width, height) = (rows[0].len(), rows.len());
    json!({"type": "map", "orientation": "orthogonal", "width": width, "height": height,
           "tilewidth": 16, "tileheight": 16,
           "layers": [{"type": "tilelayer", "name": "Walls", "width": width, "height": height, "data": tiles},
                      {"type": "objectgroup", "name": "Things", "objects": objects}]})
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
        desk.write("names.yaml", text);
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

    fn text(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("level.yaml")).unwrap()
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
