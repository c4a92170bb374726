//! Reads the triangles of a glTF mesh. Where they cannot be had, the box that the file states for them stands in.

use std::path::Path;

use glam::{DVec3, DVec4};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use crate::base::diagnostic::Diagnostic;
use crate::base::gltf_file::linked;
use crate::import::formats::files::{Files, JsonFields, as_whole};

pub(super) type Triangle = [DVec3; 3];

/// A finer mesh is no blockout, and its box will do.
const MAX_CORNERS: usize = 60_000;
const MAX_PRIMITIVES: usize = 256;
const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;
const FLOAT: u64 = 5126;

pub(super) struct Meshes<'m> {
    root: &'m Json,
    buffers: Vec<Option<Vec<u8>>>,
    known: FxHashMap<usize, Vec<Triangle>>,
    pub has_placeholders: bool,
}

impl<'m> Meshes<'m> {
    /// `own` is the buffer within a .glb.
    pub fn new(path: &Path, root: &'m Json, mut own: Option<Vec<u8>>, files: &mut Files) -> Self {
        let read = |buffer: &Json| match buffer["uri"].as_str() {
            Some(uri) => linked(path, uri, |file| files.bytes(file).map_err(|error| error.to_string())).ok(),
            None => own.take(),
        };
        let buffers = root.list("buffers").unwrap_or_default().iter().map(read).collect();
        Self { root, buffers, known: FxHashMap::default(), has_placeholders: false }
    }

    pub fn triangles(&mut self, mesh: &Json) -> Result<Vec<Triangle>, Diagnostic> {
        let missing = || Diagnostic::error(format!("there is no mesh {mesh}"));
        if let Some(known) = as_whole(mesh).and_then(|index| self.known.get(&index)) {
            return Ok(known.clone());
        }
        let mut all = Vec::new();
        for primitive in self.part("meshes", mesh).ok_or_else(missing)?.list("primitives")?.iter().take(MAX_PRIMITIVES)
        {
            let Some(positions) = self.part("accessors", &primitive["attributes"]["POSITION"]) else { continue };
            if let Some(triangles) = (all.len() < MAX_CORNERS).then(|| self.exact(primitive, positions)).flatten() {
                all.extend(triangles);
            } else if let Some((min, max)) = positions.numbers("min")?.zip(positions.numbers("max")?) {
                self.has_placeholders = true;
                let unit = unit_of(positions);
                all.extend(cuboid(DVec3::from(min) / unit, DVec3::from(max) / unit));
            }
        }
        self.known.extend(as_whole(mesh).map(|index| (index, all.clone())));
        Ok(all)
    }

    /// Reads an accessor of vectors that have `size` parts each, and fills them up with zeros.
    pub fn vectors(&self, index: &Json, size: usize) -> Option<Vec<DVec4>> {
        let accessor = self.part("accessors", index)?;
        let width =
            [(FLOAT, 4), (5122, 2), (5120, 1)].into_iter().find(|(code, _)| accessor["componentType"] == *code)?.1;
        let number = |bytes: &[u8]| match *bytes {
            [a, b, c, d] => f64::from(f32::from_le_bytes([a, b, c, d])),
            [a, b] => f64::from(i16::from_le_bytes([a, b])),
            _ => f64::from(bytes[0].cast_signed()),
        };
        let vector = |bytes: &[u8]| {
            let mut parts = bytes.chunks(width).map(number);
            Some(DVec4::from_array([(); 4].map(|()| parts.next().unwrap_or(0.0))) / unit_of(accessor))
                .filter(|own| own.is_finite())
        };
        self.elements(accessor, size * width)?.into_iter().map(vector).collect()
    }

    fn part(&self, section: &str, index: &Json) -> Option<&'m Json> {
        self.root[section].get(as_whole(index)?)
    }

    fn exact(&self, primitive: &Json, positions: &Json) -> Option<Vec<Triangle>> {
        let is_plain = positions["componentType"] == FLOAT;
        let point = |bytes: &[u8]| {
            DVec3::from_array([0, 1, 2].map(|axis| f32::from_le_bytes(bytes.as_chunks().0[axis]).into()))
        };
        let mut corners = Vec::from_iter(self.elements(positions, 12).filter(|_| is_plain)?.into_iter().map(point));
        if let Some(indices) = self.part("accessors", &primitive["indices"]) {
            let size =
                [(5121, 1), (5123, 2), (5125, 4)].into_iter().find(|(code, _)| indices["componentType"] == *code)?.1;
            let index = |bytes: &[u8]| bytes.iter().rev().fold(0, |index, &byte| index << 8 | usize::from(byte));
            let indexed = self.elements(indices, size)?.into_iter().map(|bytes| corners.get(index(bytes)).copied());
            corners = indexed.collect::<Option<_>>()?;
        }
        corners.iter().all(|corner| corner.is_finite()).then_some(())?;
        match as_whole(&primitive["mode"]).unwrap_or(TRIANGLES) {
            TRIANGLES => Some(corners.as_chunks().0.to_vec()),
            STRIP => Some(corners.array_windows().copied().collect()),
            FAN => Some(corners.array_windows().skip(1).map(|&[one, next]| [corners[0], one, next]).collect()),
            _ => None,
        }
    }

    fn elements(&self, accessor: &Json, size: usize) -> Option<Vec<&[u8]>> {
        let view = self.part("bufferViews", &accessor["bufferView"]).filter(|_| accessor["sparse"].is_null())?;
        let whole = |owner: &Json, key: &str| owner.number_or(key, 0.0).ok().map(|number| number as usize);
        let buffer = self.buffers.get(whole(view, "buffer")?)?.as_ref()?;
        let bytes = buffer.get(whole(view, "byteOffset")?..)?.get(whole(accessor, "byteOffset")?..)?;
        let count = whole(accessor, "count").filter(|&count| count <= MAX_CORNERS)?;
        let stride = whole(view, "byteStride")?.max(size);
        (0..count).map(|index| bytes.get(index.checked_mul(stride)?..)?.get(..size)).collect()
    }
}

/// Returns what stands for 1 in an accessor. Its `min` and `max` are whole numbers, even if these are `normalized`.
fn unit_of(accessor: &Json) -> f64 {
    let greatest = [(5120, 127.0), (5121, 255.0), (5122, 32767.0), (5123, 65535.0)];
    let own =
        greatest.into_iter().find(|(code, _)| accessor["componentType"] == *code && accessor["normalized"] == true);
    own.map_or(1.0, |(_, unit)| unit)
}

pub(super) fn cuboid(min: DVec3, max: DVec3) -> Vec<Triangle> {
    let corner = |bits: u8| DVec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), max, min);
    let faces = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(|triangle| triangle.map(corner)).collect()
}
