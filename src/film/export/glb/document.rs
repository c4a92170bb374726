//! The lists of a glTF file, its one buffer, and the container round both.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::base::diagnostic::{Diagnostic, Error};

pub(super) const UNLIT: &str = "KHR_materials_unlit";

/// A usage says what a buffer view holds. Each value is the number that OpenGL has for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Usage {
    Vertices = 34962,
    Indices = 34963,
    Other = 0,
}

#[derive(Clone, Copy)]
pub(super) enum Component {
    Byte = 5121,
    Short = 5123,
    Int = 5125,
    Float = 5126,
}

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    buffer: Vec<u8>,
    /// Accessors are found by their bytes and all else about them, so that what is written twice is kept once.
    known: BTreeMap<(Vec<u8>, Usage, String), usize>,
    /// Entries that may be shared are found likewise, by their list and their text.
    shared: BTreeMap<(&'static str, String), usize>,
}

impl Document {
    /// Adds an entry to a list, and returns its index.
    pub fn add(&mut self, list: &'static str, entry: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(entry);
        list.len() - 1
    }

    /// Adds an entry unless the list has the same already, under any name. Returns its index.
    pub fn intern(&mut self, list: &'static str, name: &str, mut entry: Value) -> usize {
        let key = (list, entry.to_string());
        entry["name"] = name.into();
        let index = self.shared.get(&key).copied().unwrap_or_else(|| self.add(list, entry));
        *self.shared.entry(key).or_insert(index)
    }

    /// Adds an accessor of elements with `width` components each. `more` has any other fields of it.
    pub fn accessor(
        &mut self,
        bytes: Vec<u8>,
        component: Component,
        width: usize,
        usage: Usage,
        mut more: Value,
    ) -> usize {
        let size = match component {
            Component::Byte => 1,
            Component::Short => 2,
            Component::Int | Component::Float => 4,
        };
        more["componentType"] = (component as u32).into();
        more["count"] = (bytes.len() / size / width).into();
        more["type"] = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        }
        .into();
        let key = (bytes, usage, more.to_string());
        if let Some(&index) = self.known.get(&key) {
            return index;
        }
        let mut view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": key.0.len()});
        if usage != Usage::Other {
            view["target"] = (usage as u32).into();
        }
        self.buffer.extend(&key.0);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        more["bufferView"] = self.add("bufferViews", view).into();
        let index = self.add("accessors", more);
        self.known.insert(key, index);
        index
    }

    pub fn floats(&mut self, values: &[f32], width: usize, usage: Usage) -> usize {
        self.accessor(bytes_of(values), Component::Float, width, usage, json!({}))
    }

    /// Adds an accessor that states its least and greatest values, as positions and times must.
    pub fn bounded_floats(&mut self, values: &[f32], width: usize, usage: Usage) -> usize {
        let [min, max] = [f32::min, f32::max].map(|extreme| {
            Vec::from_iter(
                (0..width).filter_map(|axis| values.iter().copied().skip(axis).step_by(width).reduce(extreme)),
            )
        });
        self.accessor(bytes_of(values), Component::Float, width, usage, json!({"min": min, "max": max}))
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        let generator = concat!("levelboard ", env!("CARGO_PKG_VERSION"));
        let mut root = json!({"asset": {"version": "2.0", "generator": generator}, "scene": 0});
        if self.lists.get("materials").into_iter().flatten().any(|one| one["extensions"].get(UNLIT).is_some()) {
            root["extensionsUsed"] = json!([UNLIT]);
        }
        root["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        self.lists.into_iter().for_each(|(name, list)| root[name] = list.into());
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let too_large =
            |_| Diagnostic::too_large("the film is too large for glTF, which holds 4 GiB").hint("try a lower --fps");
        let length = u32::try_from(28 + text.len() + self.buffer.len()).map_err(too_large)?;
        let [version, length, text_length, buffer_length] =
            [2, length, text.len() as u32, self.buffer.len() as u32].map(u32::to_le_bytes);
        let parts: [&[u8]; 9] =
            [b"glTF", &version, &length, &text_length, b"JSON", &text, &buffer_length, b"BIN\0", &self.buffer];
        Ok(parts.concat())
    }
}

fn bytes_of(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
