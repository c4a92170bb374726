//! A designer's own glTF models.

use serde_json::{Value, json};

use crate::glb::Glb;
use crate::support::{CELLAR, Desk, picture, png};

const MAGENTA: [u8; 3] = [255, 0, 255];

/// A pyramid a metre high, textured in magenta, with an animation that squashes it. Its buffer is `shape data.bin`.
pub fn pyramid() -> (Value, Vec<u8>) {
    let corners = [[0.0, 1.0, 0.0], [-0.3, 0.0, 0.3], [0.3, 0.0, 0.3], [0.0, 0.0, -0.3]];
    let points = [0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2].into_iter().flat_map(|corner| corners[corner]);
    let bytes =
        Vec::from_iter(points.chain([0.0, 1.0]).chain([1.0, 1.0, 1.0, 1.0, 0.1, 1.0]).flat_map(f32::to_le_bytes));
    let accessor = |at: usize, count: usize, shape: &str| json!({"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": count, "type": shape});
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "skin.png"}],
        "animations": [{"name": "Death", "samplers": [{"input": 1, "output": 2}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}],
        "accessors": [accessor(0, 12, "VEC3"), accessor(144, 2, "SCALAR"), accessor(152, 2, "VEC3")],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "shape%20data.bin", "byteLength": bytes.len()}],
    });
    (document, bytes)
}

/// `owner` is the start of an entry of the cellar, which gets the model.
pub fn desk_with(owner: &str, document: &Value) -> Desk {
    let desk = Desk::with(CELLAR.replace(owner, &format!("{owner}model: art/shape.gltf, ")));
    desk.write("art/skin.png", png([1, 1], &MAGENTA));
    desk.write("art/shape.gltf", document.to_string());
    desk.write("art/shape data.bin", pyramid().1);
    desk
}

fn magenta_pixels(desk: &Desk, panel: &str) -> usize {
    let pixels = picture(&desk.path(&format!("out/{panel}.png"))).1;
    pixels.iter().filter(|[red, green, blue]| *red > 150 && *blue > 150 && *green < 70).count()
}

#[test]
fn a_thing_a_character_and_a_room_can_each_be_a_model() {
    for (owner, panel) in [("key: {", "panel-02"), ("thief: {", "panel-02"), ("hall: {", "panel-01")] {
        let desk = desk_with(owner, &pyramid().0);
        assert!(desk.sketch().iter().all(|panel| panel["clashes"] == json!([])), "{owner}");
        assert!(magenta_pixels(&desk, &format!("solution-01/{panel}")) > 20, "{owner}");
    }
}

#[test]
fn a_model_that_goes_down_plays_its_own_animation() {
    let size = |document: &Value| {
        let desk = desk_with("butler: {", document);
        let pin = "pins: {faint: {camera: {from: [4, -6, 6], to: [4, 3.5, 0], lens: 30}}}";
        desk.write("level.yaml", desk.text("level.yaml") + pin);
        desk.run("board level.yaml --solution 2 --grid 6x5 -o out").ends(0);
        magenta_pixels(&desk, "solution-02/panel-03")
    };
    let (mut still, animated) = (pyramid().0, size(&pyramid().0));
    still["animations"][0]["name"] = json!("Dance");
    assert!(0 < animated && animated < size(&still));
}

#[test]
fn a_missing_or_broken_model_is_an_error_that_names_its_line_and_cause() {
    let breaks = [
        ("/buffers/0/uri", json!("gone.bin"), "it needs `gone.bin`"),
        ("/images/0/uri", json!("shape.gltf"), "neither PNG nor JPEG"),
        ("/accessors/0/count", json!(900), "accessor 0 does not fit its data"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "refers to accessor 7"),
        ("/nodes/0", json!({"children": [0]}), "do not form a tree"),
        ("/scenes/0/nodes", json!([]), "no triangles"),
        ("", json!([1]), "not glTF 2"),
    ];
    for (place, value, cause) in breaks {
        let mut document = pyramid().0;
        *document.pointer_mut(place).unwrap() = value;
        desk_with("key: {", &document).run("board level.yaml").ends(2).says(cause).says("level.yaml:13");
    }
    let desk = desk_with("key: {", &pyramid().0);
    desk.write("art/shape.gltf", b"glTF\x02\0\0\0\x01\0\0\0");
    desk.run("board level.yaml").ends(2).says("cut short");
    std::fs::remove_file(desk.path("art/shape.gltf")).unwrap();
    desk.run("board level.yaml").ends(2).says("there is no file");
    desk.run("solve level.yaml").ends(0);
}

#[test]
fn a_model_is_exported_with_its_animation() {
    let glb = Glb::export(&desk_with("butler: {", &pyramid().0), "--solution 2 --fps 6 --camera fixed");
    let [before, after] =
        [0.0, glb.frames() as f32 / 6.0].map(|time| glb.property(glb.find("butler body"), "weights", time));
    assert!(before.unwrap().iter().all(|&weight| weight == 0.0) && after.unwrap().contains(&1.0));
}
