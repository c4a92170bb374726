//! The JSON and the buffers of a glTF file. The library's own readers trust a file's indices and lengths, and panic if
//! they are wrong, so only its types are used and every lookup is checked here.

use std::path::{Path, PathBuf};

use gltf::json::accessor::{ComponentType, GenericComponentType};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::root::Get;
use gltf::json::validation::Checked::Valid;
use gltf::json::validation::USize64;
use gltf::json::{Accessor, Index, Root, buffer};

use crate::base::gltf_file::{self, Outcome};

/// These extensions change only how a surface shines, or need nothing more than is done here.
const UNDERSTOOD: [&str; 4] = ["KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_", "KHR_lights_"];
const MAX_NUMBERS: u64 = 1 << 24;
const MAX_BYTES: u64 = 1 << 29;

pub(super) struct Data {
    pub root: Root,
    path: PathBuf,
    buffers: Vec<Vec<u8>>,
}

fn read_file(path: &Path) -> Outcome<Vec<u8>> {
    match std::fs::metadata(path) {
        Ok(found) if !found.is_file() => Err("it is not a file".to_owned()),
        Ok(found) if found.len() > MAX_BYTES => Err(format!("it is over {} MiB", MAX_BYTES >> 20)),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
            Err(format!("there is no file {}", path.display()))
        }
        _ => std::fs::read(path).map_err(|cause| cause.to_string()),
    }
}

impl Data {
    pub fn open(path: &Path) -> Outcome<Self> {
        let bytes = read_file(path)?;
        if bytes.starts_with(b"version https://git-lfs") {
            return Err("it is a Git LFS pointer, and not the model itself: run `git lfs pull`".to_owned());
        }
        let (json, mut own_buffer) = match gltf_file::is_binary(&bytes) {
            true => {
                let glb = gltf_file::chunks(&bytes)?;
                (glb.json, glb.bin.map(|bin| bin.into_owned()))
            }
            false => (bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes).into(), None),
        };
        let root = Root::from_slice(&json).map_err(|cause| format!("it is not glTF 2: {cause}"))?;
        if let Some(name) =
            root.extensions_required.iter().find(|name| !UNDERSTOOD.iter().any(|known| name.starts_with(known)))
        {
            return Err(format!("it needs the extension {name}: export it without compression"));
        }
        let mut data = Self { root, path: path.to_owned(), buffers: Vec::new() };
        let read = |buffer: &buffer::Buffer| match &buffer.uri {
            Some(uri) => data.linked(uri),
            None => own_buffer.take().ok_or_else(|| "a buffer has no data".to_owned()),
        };
        data.buffers = data.root.buffers.iter().map(read).collect::<Outcome<_>>()?;
        Ok(data)
    }

    pub fn linked(&self, uri: &str) -> Outcome<Vec<u8>> {
        gltf_file::linked(&self.path, uri, read_file)
    }

    pub fn get<T>(&self, index: Index<T>) -> Outcome<&T>
    where
        Root: Get<T>,
    {
        let sort = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| format!("it refers to {sort} {}, which it does not have", index.value()))
    }

    pub fn view(&self, index: Index<buffer::View>) -> Outcome<&[u8]> {
        let view = self.get(index)?;
        let rest = self.buffers.get(view.buffer.value()).and_then(|buffer| buffer.get(offset(view.byte_offset)..));
        let bytes = rest.and_then(|rest| rest.get(..view.byte_length.0 as usize));
        bytes.ok_or_else(|| format!("view {} runs past the end of its buffer", index.value()))
    }

    /// Returns all the components of an accessor, in a row.
    pub fn numbers(&self, index: Index<Accessor>) -> Outcome<Vec<f32>> {
        let (accessor, broken) = (self.get(index)?, || format!("accessor {} does not fit its data", index.value()));
        let (Valid(GenericComponentType(kind)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(broken());
        };
        let (width, count) = (shape.multiplicity(), accessor.count.0.min(MAX_NUMBERS) as usize);
        let read =
            |view, start: Option<USize64>, kind: ComponentType, [count, width]: [usize; 2], is_normalized: bool| {
                let bytes = self.view(view)?.get(offset(start)..).ok_or_else(broken)?;
                let stride = self.get(view)?.byte_stride.map_or(0, |stride| stride.0).clamp(width * kind.size(), 256);
                let at = |nth: usize| {
                    component(bytes.get(nth / width * stride + nth % width * kind.size()..)?, kind, is_normalized)
                };
                (0..count * width).map(at).collect::<Option<Vec<f32>>>().ok_or_else(broken)
            };
        let mut numbers = match accessor.buffer_view {
            _ if (count * width) as u64 >= MAX_NUMBERS => {
                return Err(format!("accessor {} is too large", index.value()));
            }
            Some(view) => read(view, accessor.byte_offset, kind, [count, width], accessor.normalized)?,
            None => vec![0.0; count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (Valid(index_kind), count) = (sparse.indices.component_type, count.min(sparse.count.0 as usize)) else {
                return Err(broken());
            };
            let places =
                read(sparse.indices.buffer_view, Some(sparse.indices.byte_offset), index_kind.0, [count, 1], false)?;
            let values = read(
                sparse.values.buffer_view,
                Some(sparse.values.byte_offset),
                kind,
                [count, width],
                accessor.normalized,
            )?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                numbers.chunks_mut(width).nth(place as usize).ok_or_else(broken)?.copy_from_slice(value);
            }
        }
        numbers.iter().all(|number| number.is_finite()).then_some(numbers).ok_or_else(broken)
    }

    /// Returns nothing if the primitive has no such attribute. Missing components are 1, as the alpha of a colour is.
    pub fn attribute<const N: usize>(&self, primitive: &Primitive, semantic: Semantic) -> Outcome<Vec<[f32; N]>> {
        let Some(&index) = primitive.attributes.get(&Valid(semantic)) else { return Ok(Vec::new()) };
        let numbers = self.numbers(index)?;
        let width = (numbers.len() / (self.get(index)?.count.0 as usize).max(1)).max(1);
        Ok(numbers.chunks(width).map(|row| std::array::from_fn(|nth| row.get(nth).copied().unwrap_or(1.0))).collect())
    }
}

fn offset(bytes: Option<USize64>) -> usize {
    bytes.map_or(0, |bytes| bytes.0 as usize)
}

/// With `is_normalized`, whole numbers stand for fractions of the largest that their type holds.
fn component(bytes: &[u8], kind: ComponentType, is_normalized: bool) -> Option<f32> {
    let (value, largest) = match kind {
        ComponentType::I8 => (f32::from(i8::from_le_bytes(*bytes.first_chunk()?)), 127.0),
        ComponentType::U8 => (f32::from(*bytes.first()?), 255.0),
        ComponentType::I16 => (f32::from(i16::from_le_bytes(*bytes.first_chunk()?)), 32767.0),
        ComponentType::U16 => (f32::from(u16::from_le_bytes(*bytes.first_chunk()?)), 65535.0),
        ComponentType::U32 => (u32::from_le_bytes(*bytes.first_chunk()?) as f32, 1.0),
        ComponentType::F32 => (f32::from_le_bytes(*bytes.first_chunk()?), 1.0),
    };
    Some(if is_normalized { value / largest } else { value })
}
