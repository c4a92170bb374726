//! Bakes base colours and textures into flat colours. A triangle with a pattern on it is split into facets.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Image, Material};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::data::Data;
use crate::base::geometry::Color;
use crate::base::gltf_file::Outcome;

/// About how many facets the patterns of one model may take.
const FACET_BUDGET: usize = 60_000;
const MAX_SUBDIVISIONS: usize = 64;
/// Colours that differ by less in every channel count as one.
const COLOR_TOLERANCE: u8 = 36;
const MAX_SIDE: usize = 8192;
const GAMMA: f32 = 2.2;

struct Texture {
    size: [usize; 2],
    /// Grey or red, green and blue, with or without alpha.
    bytes: Vec<u8>,
}

pub(super) struct ColorBaker<'d> {
    data: &'d Data,
    textures: BTreeMap<usize, Texture>,
    /// Along each side of a patterned triangle.
    subdivisions: usize,
}

/// The triangle with `subdivisions` pieces to each side, as weights of its three corners.
pub(super) fn facets(subdivisions: usize) -> impl Iterator<Item = [Vec3; 3]> {
    let at = move |(a, b): (usize, usize)| {
        Vec3::new((subdivisions - a - b) as f32, a as f32, b as f32) / subdivisions as f32
    };
    (0..subdivisions).flat_map(move |a| (0..subdivisions - a).map(move |b| (a, b))).flat_map(move |(a, b)| {
        let inverted = (a + b + 1 < subdivisions).then_some([(a + 1, b), (a + 1, b + 1), (a, b + 1)]);
        [[(a, b), (a + 1, b), (a, b + 1)]].into_iter().chain(inverted).map(move |corners| corners.map(at))
    })
}

impl<'d> ColorBaker<'d> {
    pub fn new(data: &'d Data) -> Self {
        let primitives = data.root.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let counted = primitives
            .filter_map(|one| data.get(one.indices.or(one.attributes.get(&Valid(Semantic::Positions)).copied())?).ok());
        let triangles = counted.fold(1_usize, |sum, accessor| sum.saturating_add(accessor.count.0 as usize / 3));
        Self {
            data,
            textures: BTreeMap::new(),
            subdivisions: (FACET_BUDGET / triangles).isqrt().clamp(1, MAX_SUBDIVISIONS),
        }
    }

    /// For each triangle: one colour, or those of its [`facets`]. `None` is see-through.
    pub fn colors(
        &mut self,
        primitive: &Primitive,
        material: Option<&Material>,
        triangles: &[[usize; 3]],
    ) -> Outcome<Vec<Vec<Option<Color>>>> {
        let (data, surface) = (self.data, material.map(|material| &material.pbr_metallic_roughness));
        let factor = surface.map_or(Vec4::new(0.7, 0.7, 0.7, 1.0), |surface| surface.base_color_factor.0.into());
        let is_opaque = material.is_none_or(|material| material.alpha_mode == Valid(AlphaMode::Opaque));
        let tints = data.attribute::<4>(primitive, Semantic::Colors(0))?;
        let mut texture = None;
        if let Some(info) = surface.and_then(|surface| surface.base_color_texture.as_ref()) {
            let source = data.get(info.index)?.source;
            let picture = match self.textures.entry(source.value()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Texture::read(data, data.get(source)?)?),
            };
            let moved = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref());
            let shift = moved.map_or(Affine2::IDENTITY, |by| {
                Affine2::from_scale_angle_translation(by.scale.0.into(), -by.rotation.0, by.offset.0.into())
            });
            texture = Some((&*picture, shift, data.attribute::<2>(primitive, Semantic::TexCoords(info.tex_coord))?));
        }
        let color_at = |corners: &[usize; 3], weights: Vec3| {
            let weighted = || corners.iter().copied().zip(weights.to_array());
            let tint: Vec4 = weighted()
                .map(|(corner, weight)| tints.get(corner).map_or(Vec4::ONE, |&tint| tint.into()) * weight)
                .sum();
            let texel = texture.as_ref().map_or(Vec4::ONE, |(picture, shift, places)| {
                let place = weighted()
                    .map(|(corner, weight)| Vec2::from(places.get(corner).copied().unwrap_or_default()) * weight);
                picture.at(shift.transform_point2(place.sum()))
            });
            // Factors and tints are linear, and texels are not.
            let color =
                (factor * tint).truncate().map(|linear| libm::powf(linear.max(0.0), 1.0 / GAMMA)) * texel.truncate();
            (is_opaque || factor.w * tint.w * texel.w >= 0.5)
                .then(|| Color(color.to_array().map(|channel| (channel * 255.0).round() as u8)))
        };
        let baked = |corners: &[usize; 3]| {
            let all = Vec::from_iter(facets(self.subdivisions).map(|[a, b, c]| color_at(corners, (a + b + c) / 3.0)));
            let middle = color_at(corners, Vec3::splat(1.0 / 3.0));
            let is_alike = |color: &Option<Color>| match (color, middle) {
                (Some(color), Some(middle)) => {
                    color.0.iter().zip(middle.0).all(|(one, other)| one.abs_diff(other) < COLOR_TOLERANCE)
                }
                _ => *color == middle,
            };
            if all.iter().all(is_alike) { vec![middle] } else { all }
        };
        Ok(triangles.iter().map(baked).collect())
    }
}

impl Texture {
    fn read(data: &Data, image: &Image) -> Outcome<Self> {
        let bytes = match (&image.uri, image.buffer_view) {
            (_, Some(view)) => data.view(view)?.to_vec(),
            (Some(uri), None) => data.linked(uri)?,
            (None, None) => return Err("a texture has no picture".to_owned()),
        };
        let picture = match bytes[..] {
            [0x89, b'P', ..] => Self::from_png(&bytes),
            [0xFF, 0xD8, ..] => Self::from_jpeg(&bytes),
            _ => Err("it is neither PNG nor JPEG".into()),
        };
        let name = image.uri.as_ref().filter(|uri| !uri.starts_with("data:")).or(image.name.as_ref());
        picture.map_err(|cause| {
            format!("its texture{} is broken: {cause}", name.map(|name| format!(" `{name}`")).unwrap_or_default())
        })
    }

    fn from_png(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size =
            reader.output_buffer_size().filter(|&size| size <= 4 * MAX_SIDE * MAX_SIDE).ok_or("it is too large")?;
        let mut bytes = vec![0; size];
        let frame = reader.next_frame(&mut bytes)?;
        bytes.truncate(frame.buffer_size());
        Ok(Self { size: [frame.width as usize, frame.height as usize], bytes })
    }

    fn from_jpeg(bytes: &[u8]) -> Result<Self, Box<dyn std::error::Error>> {
        let options = DecoderOptions::default()
            .jpeg_set_out_colorspace(ColorSpace::RGB)
            .set_max_width(MAX_SIDE)
            .set_max_height(MAX_SIDE);
        let mut decoder = zune_jpeg::JpegDecoder::new_with_options(ZCursor::new(bytes), options);
        let bytes = decoder.decode()?;
        let (width, height) = decoder.dimensions().filter(|(width, height)| width * height > 0).ok_or("it is empty")?;
        Ok(Self { size: [width, height], bytes })
    }

    /// The picture repeats.
    fn at(&self, place: Vec2) -> Vec4 {
        let [x, y] = [0, 1]
            .map(|axis| ((place[axis].rem_euclid(1.0) * self.size[axis] as f32) as usize).min(self.size[axis] - 1));
        let channels = self.bytes.len() / (self.size[0] * self.size[1]);
        let texel = match self.bytes[(y * self.size[0] + x) * channels..][..channels] {
            [grey] => [grey, grey, grey, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, alpha] => [red, green, blue, alpha],
            _ => [255; 4],
        };
        Vec4::from(texel.map(f32::from)) / 255.0
    }
}
