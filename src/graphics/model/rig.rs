//! A model's tree of nodes, with the skins and animations that move it.

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::animation::{Interpolation, Property};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Animation, Index, Node, Skin};

use super::data::Data;
use crate::base::gltf_file::Outcome;

#[derive(Debug)]
pub(super) struct Rig {
    /// Each node of the scene is listed with its parent, and after it.
    tree: Vec<(usize, Option<usize>)>,
    /// Each node has a scale, a rotation and a translation at rest.
    rest: Vec<(Vec3, Quat, Vec3)>,
    /// Each skin lists its joints, with their inverse bind matrices.
    skins: Vec<Vec<(usize, Mat4)>>,
    clips: Vec<Clip>,
}

#[derive(Debug)]
struct Clip {
    name: String,
    channels: Vec<Channel>,
}

#[derive(Debug)]
struct Channel {
    node: usize,
    property: Property,
    /// The keys are sorted by time. They are blended linearly, whatever the file asks for.
    keys: Vec<(f32, Vec4)>,
}

fn at_rest(node: &Node) -> (Vec3, Quat, Vec3) {
    match node.matrix {
        Some(matrix) => Mat4::from_cols_array(&matrix).to_scale_rotation_translation(),
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |turn| Quat::from_array(turn.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    }
}

impl Rig {
    pub fn read(data: &Data) -> Outcome<Self> {
        let root = &data.root;
        let scene = data.get(root.scene.unwrap_or(Index::new(0)))?;
        let (mut open, mut tree) = (Vec::from_iter(scene.nodes.iter().map(|&node| (node, None))), Vec::new());
        while let Some((node, parent)) = open.pop() {
            open.extend(data.get(node)?.children.iter().flatten().map(|&child| (child, Some(node.value()))));
            tree.push((node.value(), parent));
            if tree.len() + open.len() > root.nodes.len() {
                return Err("its nodes do not form a tree".to_owned());
            }
        }
        let skin = |skin: &Skin| {
            let numbers = skin.inverse_bind_matrices.map(|index| data.numbers(index)).transpose()?.unwrap_or_default();
            let matrices =
                numbers.as_chunks().0.iter().map(Mat4::from_cols_array).chain(std::iter::repeat(Mat4::IDENTITY));
            skin.joints
                .iter()
                .zip(matrices)
                .map(|(&joint, matrix)| data.get(joint).map(|_| (joint.value(), matrix)))
                .collect()
        };
        Ok(Self {
            tree,
            rest: root.nodes.iter().map(at_rest).collect(),
            skins: root.skins.iter().map(skin).collect::<Outcome<_>>()?,
            clips: root.animations.iter().map(|animation| Clip::read(data, animation)).collect::<Outcome<_>>()?,
        })
    }

    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        self.tree.iter().map(|(node, _)| *node)
    }

    /// Returns the clip with the shortest name that has `word` in it.
    pub fn clip(&self, word: &str) -> Option<usize> {
        let has_word = |name: &str| name.match_indices(word).any(|(at, _)| !name[..at].ends_with(char::is_alphabetic));
        (0..self.clips.len())
            .filter(|&clip| has_word(&self.clips[clip].name))
            .min_by_key(|&clip| self.clips[clip].name.len())
    }

    /// Returns each node's transform in the scene, at a fraction of the length of a clip.
    pub fn posed(&self, moment: Option<(usize, f32)>) -> Vec<Affine3A> {
        let mut local = self.rest.clone();
        if let Some((clip, fraction)) = moment {
            let channels = &self.clips[clip].channels;
            let seconds = channels.iter().filter_map(|channel| Some(channel.keys.last()?.0)).fold(0.0, f32::max);
            for channel in channels {
                let next = channel.keys.partition_point(|(time, _)| *time <= fraction * seconds);
                let [(start, from), (end, to)] =
                    [next.saturating_sub(1), next.min(channel.keys.len() - 1)].map(|key| channel.keys[key]);
                let blend = ((fraction * seconds - start) / (end - start).max(1e-6)).clamp(0.0, 1.0);
                match channel.property {
                    Property::Scale => local[channel.node].0 = from.lerp(to, blend).truncate(),
                    Property::Rotation => {
                        local[channel.node].1 = Quat::from_vec4(from).lerp(Quat::from_vec4(to), blend)
                    }
                    _ => local[channel.node].2 = from.lerp(to, blend).truncate(),
                }
            }
        }
        let mut frames = vec![Affine3A::IDENTITY; local.len()];
        for &(node, parent) in &self.tree {
            let (scale, turn, shift) = local[node];
            let own = Affine3A::from_scale_rotation_translation(scale, turn, shift);
            frames[node] = parent.map_or(own, |parent| frames[parent] * own);
        }
        frames
    }

    pub fn joints(&self, skin: usize, frames: &[Affine3A]) -> Vec<Mat4> {
        self.skins[skin].iter().map(|&(joint, unbound)| Mat4::from(frames[joint]) * unbound).collect()
    }
}

impl Clip {
    fn read(data: &Data, animation: &Animation) -> Outcome<Self> {
        let mut channels = Vec::new();
        for channel in &animation.channels {
            let sampler = animation.samplers.get(channel.sampler.value()).ok_or("an animation lacks a sampler")?;
            let (property, width) = match channel.target.path {
                Valid(property @ (Property::Translation | Property::Scale)) => (property, 3),
                Valid(Property::Rotation) => (Property::Rotation, 4),
                _ => continue,
            };
            data.get(channel.target.node)?;
            // A spline has a tangent on each side of each value.
            let each = if sampler.interpolation == Valid(Interpolation::CubicSpline) { 3 } else { 1 };
            let numbers = data.numbers(sampler.output)?;
            let values = numbers
                .chunks_exact(width)
                .skip(each / 2)
                .step_by(each)
                .map(|row| Vec4::new(row[0], row[1], row[2], row[width - 1]));
            let keys = Vec::from_iter(data.numbers(sampler.input)?.into_iter().zip(values));
            channels.extend((!keys.is_empty()).then_some(Channel {
                node: channel.target.node.value(),
                property,
                keys,
            }));
        }
        Ok(Self { name: animation.name.as_deref().unwrap_or_default().to_lowercase(), channels })
    }
}
