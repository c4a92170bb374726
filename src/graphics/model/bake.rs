//! Bakes base colours and textures into flat colours. A triangle with a pattern on it is split into facets.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::json::Material;
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use super::data::Data;
use super::texture::Texture;
use crate::base::geometry::Color;
use crate::base::gltf_file::Outcome;

/// The patterns of one model may take about this many facets.
const FACET_BUDGET: usize = 60_000;
const MAX_SUBDIVISIONS: usize = 64;
/// Colours that differ by less in every channel count as one.
const COLOR_TOLERANCE: u8 = 36;
const GAMMA: f32 = 2.2;

pub(super) struct ColorBaker<'d> {
    data: &'d Data,
    textures: BTreeMap<usize, Texture>,
    /// Each side of a patterned triangle is cut into so many pieces.
    subdivisions: usize,
}

/// Cuts each side of a triangle into `subdivisions` pieces, and returns the facets in barycentric coordinates.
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

    /// Returns for each triangle one colour, or one for each of its [`facets`]. `None` is see-through.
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
                picture.sample(shift.transform_point2(place.sum()))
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
