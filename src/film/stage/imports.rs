//! The designer's own models, sized and stood up as what they stand for.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{Affine3A, Vec3};

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::geometry::{Color, Mesh, best, rotation};
use crate::base::name::{EntityId, Sort};
use crate::film::kit::{Character, Prop};
use crate::graphics::model::Model;
use crate::level::setting::{Appearance, ModelFile, Mount, Setting};

/// A fixture that is taller than this stands on the floor.
const TABLE_TOP_THING: f32 = 0.7;
/// A model whose longest side makes no sense in metres is in some other unit, and is scaled to the usual size.
const CHARACTER_SIZES: std::ops::RangeInclusive<f32> = 1.2..=4.0;
const USUAL_CHARACTER_SIZE: f32 = 1.8;
const THING_SIZES: std::ops::RangeInclusive<f32> = 0.25..=4.0;
const USUAL_THING_SIZE: f32 = 0.4;
/// No side of a model counts as shorter than this.
const MIN_SIDE: f32 = 1e-3;
/// A grey has this weight for its area. Any other colour has more, by the spread of its channels.
const GREY_WEIGHT: f32 = 20.0;

#[derive(Default)]
pub(crate) struct Imports {
    pub(super) props: BTreeMap<EntityId, Prop>,
    pub(super) characters: BTreeMap<EntityId, Character>,
    /// The origin of each of these is the middle of its floor.
    pub(super) rooms: BTreeMap<EntityId, Mesh>,
}

impl Imports {
    /// The level lies in `folder`.
    pub fn load(setting: &Setting, folder: &Path) -> Result<Self, Error> {
        let (mut imports, mut report) = (Self::default(), Report::default());
        for (id, entity) in setting.ids().zip(&setting.entities) {
            let Some(file) = &entity.model else { continue };
            let model = Model::read(&folder.join(file.path.value.replace('\\', "/"))).map_err(|cause| {
                Diagnostic::error(format!("cannot read the model `{}`: {cause}", file.path.value)).at(&file.path.span)
            });
            report.take(model).into_iter().for_each(|model| imports.add(id, entity, file, model));
        }
        report.finish().map(|_| imports)
    }

    pub(super) fn has_animation(&self, name: &str) -> bool {
        self.characters.values().filter_map(|look| look.model.as_ref()).any(|model| model.clip([name]).is_some())
    }

    fn add(&mut self, id: EntityId, entity: &Appearance, file: &ModelFile, mut model: Model) {
        model.placing = Affine3A::from_quat(rotation([file.turn, 0.0, 0.0]));
        let bounds = model.bounds();
        let (size, longest) = (bounds.size().max(Vec3::splat(MIN_SIDE)), bounds.size().max_element().max(MIN_SIDE));
        let guessed = match entity.sort {
            Sort::Character if !CHARACTER_SIZES.contains(&longest) => USUAL_CHARACTER_SIZE / longest,
            Sort::Thing if !THING_SIZES.contains(&longest) => USUAL_THING_SIZE / longest,
            _ => 1.0,
        };
        let scale = file.height.map(|height| height / size.z).or(file.scale).unwrap_or(guessed);
        let by_size = if size.z * scale > TABLE_TOP_THING && entity.is_fixture() { Mount::Floor } else { Mount::Table };
        let mount = file.mount.unwrap_or(if entity.sort == Sort::Thing { by_size } else { Mount::Floor });
        let origin = match mount {
            _ if entity.sort == Sort::Room => bounds.centre().with_z(0.0),
            Mount::Wall => bounds.centre().with_y(bounds.min.y),
            Mount::Ceiling => bounds.centre().with_z(bounds.max.z),
            Mount::Floor | Mount::Table => bounds.centre().with_z(bounds.min.z),
        };
        model.placing = Affine3A::from_scale(Vec3::splat(scale)) * Affine3A::from_translation(-origin) * model.placing;
        match entity.sort {
            Sort::Room => drop(self.rooms.insert(id, model.mesh(None))),
            Sort::Character => {
                let colors = [("main".to_owned(), main_color(&model.mesh(None)))].into();
                self.characters.insert(id, Character { colors, model: Some(model.into()), ..Character::default() });
            }
            _ => drop(self.props.insert(id, Prop { mount, model: Some(model.into()), ..Prop::default() })),
        }
    }
}

/// Returns the colour that covers the most, with a bias toward the vivid.
fn main_color(mesh: &Mesh) -> Color {
    let mut areas: BTreeMap<[u8; 3], f32> = BTreeMap::new();
    for (index, material) in mesh.materials.iter().enumerate() {
        let ([a, b, c], channels) = (mesh.corners(index), Vec3::from(material.color.0.map(f32::from)));
        let vividness = GREY_WEIGHT + channels.max_element() - channels.min_element();
        *areas.entry(material.color.0.map(|channel| channel | 15)).or_default() +=
            (b - a).cross(c - a).length() * vividness;
    }
    best(areas, |(_, area)| *area).map_or(Color::WHITE, |(color, _)| Color(color))
}
