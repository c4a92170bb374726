//! Reads an exported glTF file: through the Khronos validator, and as a player would.

use std::process::Command;

use glam::{Affine3A, Quat, Vec3};
use serde_json::Value;

use crate::support::{Desk, Run, items};

const VALIDATOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/.ci/web-tools/node_modules/gltf-validator");
const VALIDATE: &str = "const [validator, file] = process.argv.slice(1);
    require(validator).validateBytes(new Uint8Array(require('fs').readFileSync(file)))
        .then((report) => console.log(JSON.stringify(report.issues)));";

pub struct Glb {
    pub json: Value,
    buffer: Vec<u8>,
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

impl Glb {
    /// Exports `level.yaml`. The validator must have no error and no warning.
    pub fn export(desk: &Desk, flags: &str) -> Self {
        desk.run(&format!("export gltf level.yaml -o out {flags}")).ends(0);
        assert!(std::fs::exists(VALIDATOR).unwrap(), "the validator is not installed: run .ci/web");
        let issues = Run::of(Command::new("node").args(["-e", VALIDATE, VALIDATOR]).arg(desk.path("out/film.glb")))
            .ends(0)
            .json();
        assert!(issues["numErrors"] == 0 && issues["numWarnings"] == 0, "{issues:#}");
        let bytes = desk.read("out/film.glb");
        let end = 20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
        Self { json: serde_json::from_slice(&bytes[20..end]).unwrap(), buffer: bytes[end + 8..].to_vec() }
    }

    pub fn nodes(&self) -> &[Value] {
        items(&self.json["nodes"])
    }

    #[track_caller]
    pub fn find(&self, name: &str) -> usize {
        self.nodes().iter().position(|node| node["name"] == name).unwrap_or_else(|| panic!("no node `{name}`"))
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes()[node]["children"].as_array().into_iter().flatten().map(number)
    }

    pub fn frames(&self) -> usize {
        number(&self.json["scenes"][0]["extras"]["frames"])
    }

    fn floats(&self, accessor: &Value) -> Vec<f32> {
        let view = &self.json["bufferViews"][number(&self.json["accessors"][number(accessor)]["bufferView"])];
        let bytes = &self.buffer[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
    }

    /// A property of a node at `time`. `None` if it is neither animated nor given.
    pub fn property(&self, node: usize, path: &str, time: f32) -> Option<Vec<f32>> {
        let animation = &self.json["animations"][0];
        let is_own = |channel: &&Value| channel["target"]["node"] == node && channel["target"]["path"] == path;
        let Some(channel) = items(&animation["channels"]).iter().find(is_own) else {
            return serde_json::from_value(self.nodes()[node][path].clone()).ok();
        };
        let sampler = &animation["samplers"][number(&channel["sampler"])];
        let (times, values) = (self.floats(&sampler["input"]), self.floats(&sampler["output"]));
        let (next, values) =
            (times.partition_point(|&key| key <= time), Vec::from_iter(values.chunks(values.len() / times.len())));
        let (from, to) = (next.saturating_sub(1), next.min(times.len() - 1));
        if from == to || sampler["interpolation"] == "STEP" {
            return Some(values[from].to_vec());
        }
        let share = (time - times[from]) / (times[to] - times[from]);
        Some(match path {
            "rotation" => Quat::from_slice(values[from]).slerp(Quat::from_slice(values[to]), share).to_array().to_vec(),
            _ => values[from].iter().zip(values[to]).map(|(a, b)| a + (b - a) * share).collect(),
        })
    }

    /// From a node's frame to the level's, which has Z up.
    pub fn place(&self, node: usize, time: f32) -> Affine3A {
        let vector =
            |path: &str, usual: Vec3| self.property(node, path, time).map_or(usual, |own| Vec3::from_slice(&own));
        let turn = self.property(node, "rotation", time).map_or(Quat::IDENTITY, |own| Quat::from_slice(&own));
        let parent = (0..self.nodes().len()).find(|&parent| self.children(parent).any(|child| child == node));
        parent.map_or(Affine3A::from_rotation_x(std::f32::consts::FRAC_PI_2), |parent| self.place(parent, time))
            * Affine3A::from_scale_rotation_translation(
                vector("scale", Vec3::ONE),
                turn,
                vector("translation", Vec3::ZERO),
            )
    }

    pub fn position(&self, name: &str, time: f32) -> Vec3 {
        self.place(self.find(name), time).translation.into()
    }

    pub fn is_shown(&self, name: &str, time: f32) -> bool {
        self.place(self.find(name), time).matrix3.determinant() > 0.0
    }
}
