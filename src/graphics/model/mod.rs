//! A designer's glTF model: read once, with its textures baked into flat colours, and then posed into meshes.

mod bake;
mod data;
mod rig;
mod texture;

use std::path::Path;

use glam::{Affine3A, Mat3, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;

use crate::base::geometry::{Bounds, Color, Mesh, MeshBuilder};
use crate::base::gltf_file::Outcome;
use bake::{ColorBaker, facets};
use data::Data;
use rig::Rig;

/// More triangles than this would slow every panel.
const MAX_TRIANGLES: usize = 500_000;
/// glTF has Y up and its front toward Z.
const FROM_GLTF: Mat3 = Mat3::from_cols(Vec3::NEG_X, Vec3::Z, Vec3::Y);

#[derive(Debug)]
pub(crate) struct Model {
    rig: Rig,
    surfaces: Vec<Surface>,
    /// This transform is applied after the turn to Z up.
    pub placing: Affine3A,
}

/// A surface is one primitive of one node.
#[derive(Debug)]
struct Surface {
    node: usize,
    skin: Option<usize>,
    positions: Vec<Vec3>,
    /// There are no normals if the file has none, and the faces are then flat.
    normals: Vec<Vec3>,
    /// Each vertex has four joints of the skin, and their weights.
    bindings: Vec<([f32; 4], [f32; 4])>,
    /// Each triangle comes with the colours of its facets. `None` is see-through.
    triangles: Vec<([usize; 3], Vec<Option<Color>>)>,
    is_two_sided: bool,
}

impl Model {
    /// The error says what is wrong with the file.
    pub fn read(path: &Path) -> Outcome<Self> {
        let data = Data::open(path)?;
        let (rig, mut baker) = (Rig::read(&data)?, ColorBaker::new(&data));
        let (mut surfaces, mut count) = (Vec::new(), 0);
        for node in rig.nodes() {
            let Some(mesh) = data.root.nodes[node].mesh else { continue };
            for primitive in &data.get(mesh)?.primitives {
                let skin = data.root.nodes[node].skin.map(|skin| data.get(skin).map(|_| skin.value())).transpose()?;
                let surface = Surface::read(&data, primitive, node, skin, &mut baker)?;
                count += surface.triangles.iter().map(|(_, facets)| facets.len().max(1)).sum::<usize>();
                if count > MAX_TRIANGLES {
                    return Err(format!("it has over {MAX_TRIANGLES} triangles: export a simpler one"));
                }
                surfaces.push(surface);
            }
        }
        let model = Self { rig, surfaces, placing: Affine3A::IDENTITY };
        let mesh = model.mesh(None);
        if mesh.triangles.is_empty() {
            return Err("its scene has no triangles to be seen".to_owned());
        }
        let is_sane = mesh.positions.iter().all(|point| point.abs().cmplt(Vec3::splat(1e7)).all());
        is_sane.then_some(model).ok_or_else(|| "some of its points are endlessly far away".to_owned())
    }

    /// Returns an animation whose name has one of `words`, which are tried in order.
    pub fn clip<'w>(&self, words: impl IntoIterator<Item = &'w str>) -> Option<usize> {
        words.into_iter().find_map(|word| self.rig.clip(word))
    }

    pub fn bounds(&self) -> Bounds {
        self.mesh(None).bounds
    }

    /// `moment` is an animation and a fraction of its length. With none, the model is idle.
    pub fn mesh(&self, moment: Option<(usize, f32)>) -> Mesh {
        let frames = self.rig.posed(moment.or(self.clip(["idle", "stand", "survey"]).map(|clip| (clip, 0.0))));
        let mut builder = MeshBuilder::default();
        for surface in &self.surfaces {
            let joints = surface.skin.map(|skin| self.rig.joints(skin, &frames)).unwrap_or_default();
            let frame_of = |vertex: usize| {
                let skinned = surface.bindings.get(vertex).map(|(numbers, weights)| {
                    let pulls = numbers
                        .iter()
                        .zip(weights)
                        .filter_map(|(&joint, &weight)| Some(*joints.get(joint as usize)? * weight));
                    Affine3A::from_mat4(pulls.sum())
                });
                self.placing
                    * Affine3A::from_mat3(FROM_GLTF)
                    * skinned.filter(|_| !joints.is_empty()).unwrap_or(frames[surface.node])
            };
            surface.draw(&mut builder, frame_of);
        }
        builder.finish()
    }
}

impl Surface {
    fn read(
        data: &Data,
        primitive: &Primitive,
        node: usize,
        skin: Option<usize>,
        baker: &mut ColorBaker,
    ) -> Outcome<Self> {
        let vectors = |semantic| {
            Ok::<_, String>(Vec::from_iter(data.attribute::<3>(primitive, semantic)?.into_iter().map(Vec3::from)))
        };
        let (positions, mut normals) = (vectors(Semantic::Positions)?, vectors(Semantic::Normals)?);
        normals.truncate(if normals.len() == positions.len() { usize::MAX } else { 0 });
        let order: Vec<usize> = match primitive.indices {
            Some(indices) => data.numbers(indices)?.into_iter().map(|index| index as usize).collect(),
            None => (0..positions.len()).collect(),
        };
        if order.iter().any(|&index| index >= positions.len()) {
            return Err("a triangle names a point that its mesh does not have".to_owned());
        }
        let corners: Vec<[usize; 3]> = match primitive.mode {
            Valid(Mode::Triangles) => order.as_chunks().0.to_vec(),
            Valid(Mode::TriangleStrip) => order
                .array_windows()
                .enumerate()
                .map(|(nth, &[a, b, c])| if nth % 2 == 0 { [a, b, c] } else { [a, c, b] })
                .collect(),
            Valid(Mode::TriangleFan) => (2..order.len()).map(|nth| [order[0], order[nth - 1], order[nth]]).collect(),
            _ => Vec::new(),
        };
        let weights = data.attribute(primitive, Semantic::Weights(0))?;
        let material = primitive.material.map(|material| data.get(material)).transpose()?;
        Ok(Self {
            node,
            skin,
            positions,
            normals,
            bindings: data.attribute(primitive, Semantic::Joints(0))?.into_iter().zip(weights).collect(),
            triangles: corners.iter().copied().zip(baker.colors(primitive, material, &corners)?).collect(),
            is_two_sided: material.is_some_and(|material| material.double_sided),
        })
    }

    fn draw(&self, builder: &mut MeshBuilder, frame_of: impl Fn(usize) -> Affine3A) {
        builder.part(Color::WHITE);
        for (corners, colors) in &self.triangles {
            let frames = corners.map(&frame_of);
            let points = Mat3::from_cols_array_2d(
                &[0, 1, 2].map(|nth| frames[nth].transform_point3(self.positions[corners[nth]]).to_array()),
            );
            let is_mirrored = frames[0].matrix3.determinant() < 0.0;
            let flat = (points.y_axis - points.x_axis).cross(points.z_axis - points.x_axis)
                * if is_mirrored { -1.0 } else { 1.0 };
            let normal = |nth: usize| {
                self.normals
                    .get(corners[nth])
                    .map_or(flat, |&normal| frames[nth].matrix3.inverse().transpose() * normal)
            };
            let normals = Mat3::from_cols_array_2d(&[0, 1, 2].map(|nth| normal(nth).normalize_or(Vec3::Z).to_array()));
            for (mut facet, color) in
                facets(colors.len().isqrt()).zip(colors).filter_map(|(facet, color)| Some((facet, (*color)?)))
            {
                facet.swap(0, usize::from(is_mirrored));
                builder.pattern(color).triangle(facet.map(|weights| (points * weights, normals * weights)));
                if self.is_two_sided {
                    facet.swap(0, 1);
                    builder.triangle(facet.map(|weights| (points * weights, normals * -weights)));
                }
            }
        }
    }
}
