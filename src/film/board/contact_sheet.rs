//! Contact sheets of the kit, for choosing a look or making one.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};
use rayon::prelude::*;

use super::style::{MUTED, PAPER};
use crate::base::geometry::{Color, Mesh, MeshBuilder, Rect, raised, turned};
use crate::film::kit::{Costume, DoorLook, Modeller, Pose};
use crate::film::layout::{HALF_WALL, WALL_HEIGHT};
use crate::film::stage::{Reach, Stage, Workshop};
use crate::graphics::canvas::Canvas;
use crate::graphics::render::{Frame, Quality, Software};
use crate::graphics::scene::{Layer, Lens, Object, Scene, View};
use crate::graphics::text::TextStyle;
use crate::level::pin::Expression;

const CELL: usize = 200;
const COLUMNS: usize = 10;
const LABEL_HEIGHT: usize = 24;
/// If a sheet has no more models than this, they are shown at twice the size.
const MAX_ENLARGED: usize = 15;
/// A face is what a standing figure has above so many metres.
const NECK_HEIGHT: f32 = 1.45;

/// Returns one sheet for each section of the kit that has anything `is_wanted`.
pub(crate) fn kit_sheets(workshop: &Workshop, is_wanted: &dyn Fn(&str) -> bool) -> Vec<(&'static str, Frame)> {
    let (kit, modeller) = (&workshop.kit, Modeller::new(&workshop.kit, &workshop.typesetter));
    let figure = |look, pose: &Pose| Costume::of(look).mesh(&modeller, pose, true);
    let props = kit.props.iter().filter(|(name, _)| is_wanted(name)).map(|(name, prop)| {
        let mut modeller = modeller.clone().with(&prop.colors);
        modeller.label = name;
        (name, modeller.mesh(&prop.parts))
    });
    let characters = kit
        .characters
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .map(|(name, look)| (name, figure(look, kit.standing_pose())));
    let poses = kit
        .poses
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .map(|(name, pose)| (name, figure(kit.character(&kit.defaults.looks.character.value), pose)));
    let doors =
        kit.doors.iter().filter(|(name, _)| is_wanted(name)).map(|(name, look)| (name, door_in_wall(&modeller, look)));
    let names = Expression::ALL.map(|face| format!("{face:?}").to_lowercase());
    let faces = names.iter().zip(Expression::ALL).filter(|(name, _)| is_wanted(name)).map(|(name, face)| {
        let whole =
            figure(kit.character(&kit.defaults.looks.character.value), &Pose { face, ..kit.standing_pose().clone() });
        (name, whole.part(|corners| corners.iter().all(|corner| corner.z > NECK_HEIGHT)))
    });
    let sections: [(_, Vec<_>); 5] = [
        ("faces", faces.collect()),
        ("props", props.collect()),
        ("characters", characters.collect()),
        ("doors", doors.collect()),
        ("poses", poses.collect()),
    ];
    let filled = sections.into_iter().filter(|(_, models)| !models.is_empty());
    filled.map(|(section, models)| (section, sheet(workshop, models))).collect()
}

fn door_in_wall(modeller: &Modeller, look: &DoorLook) -> Mesh {
    let (mut modeller, mut builder) = (modeller.clone().with(&look.colors), MeshBuilder::default());
    let (states, [width, height]) = (["up".to_owned()], look.opening.unwrap_or_default());
    (modeller.states, modeller.openness) = (&states, 0.25);
    let (reach, back) = (width / 2.0 + 0.9, -2.0 * HALF_WALL);
    builder.part(modeller.color("wall"));
    for side in [-1.0, 1.0] {
        builder.cuboid(Vec3::new(side * reach, back, 0.0), Vec3::new(side * width / 2.0, 0.0, WALL_HEIGHT));
    }
    for [bottom, top] in [[0.0, look.sill], [look.sill + height, WALL_HEIGHT]] {
        builder.cuboid(Vec3::new(-width / 2.0, back, bottom), Vec3::new(width / 2.0, 0.0, top));
    }
    builder.part(modeller.color("floor")).cuboid(Vec3::new(-reach, back, -0.1), Vec3::new(reach, 1.6, 0.0));
    modeller.draw(&mut builder, &look.frame);
    builder.within(Affine3A::from_translation(Vec3::Y * -HALF_WALL), |builder| modeller.draw(builder, &look.leaf));
    builder.finish()
}

fn sheet(workshop: &Workshop, models: Vec<(&String, Mesh)>) -> Frame {
    let cell = if models.len() <= MAX_ENLARGED { 2 * CELL } else { CELL };
    let (columns, mut canvas) = ((COLUMNS * CELL / cell).min(models.len()), Canvas::default());
    for (index, (name, _)) in models.iter().enumerate() {
        let corner = Vec2::new((index % columns * cell) as f32, (index / columns * (cell + LABEL_HEIGHT)) as f32);
        canvas.picture(index, Rect::at(corner, Vec2::splat(cell as f32)));
        let line = workshop.typesetter.line(name, TextStyle::bold(15.0), cell as f32);
        canvas.centred_text(&line, corner + Vec2::new(cell as f32 / 2.0, cell as f32 + 8.0), MUTED);
    }
    let size = [columns * cell, models.len().div_ceil(columns) * (cell + LABEL_HEIGHT)];
    let draw = |(_, mesh): (&String, Mesh)| {
        let (middle, span) = (mesh.bounds.centre(), mesh.bounds.size().length().max(0.1));
        let objects = vec![Object::new(Arc::new(mesh), Affine3A::IDENTITY, Layer::Subject)];
        let lens = Lens::new(middle + raised(turned(Vec2::Y, -32.0), 14.0) * span * 2.0, middle, 70.0);
        let scene = Scene { objects, backdrop: [PAPER; 2], haze: Color::WHITE, ..Scene::default() };
        crate::graphics::canvas::downsampled(
            &Software::new().picture(&scene, &View::new(lens, middle), [2 * cell; 2], Quality::Film),
            2,
        )
    };
    canvas.to_frame(size, PAPER, &models.into_par_iter().map(draw).collect::<Vec<_>>())
}

/// Draws each room of `stage` from above, under its name.
pub(crate) fn theme_sheet(stage: &Stage) -> Frame {
    const PICTURE: [usize; 2] = [400, 300];
    let (rooms, mut canvas) = (stage.layout.rooms.len(), Canvas::default());
    let (columns, size) = (rooms.min(COLUMNS * CELL / PICTURE[0]), Vec2::from(PICTURE.map(|side| side as f32)));
    for (index, room) in stage.setting.entities[..rooms].iter().enumerate() {
        let corner =
            Vec2::new((index % columns) as f32, (index / columns) as f32) * (size + Vec2::Y * LABEL_HEIGHT as f32);
        canvas.picture(index, Rect::at(corner, size));
        let line = stage.workshop.typesetter.line(&room.label, TextStyle::bold(15.0), size.x);
        canvas.centred_text(&line, corner + Vec2::new(size.x / 2.0, size.y + 10.0), MUTED);
    }
    let draw = |room: usize| {
        let (plan, scene) = (&stage.layout.rooms[room], stage.set.empty_scene(room, &[room], Reach::Cutaway(0.0)));
        let middle = plan.on_floor(plan.outline.centre()) + Vec3::Z * 0.8;
        let lens = Lens::new(middle + raised(turned(Vec2::NEG_Y, 32.0), 30.0) * 15.0, middle, 50.0);
        Software::new().picture(
            &scene,
            &View { cutaway: Some(vec![middle.truncate()]), ..View::new(lens, middle) },
            PICTURE,
            Quality::Print,
        )
    };
    let pictures: Vec<Frame> = (0..rooms).into_par_iter().map(draw).collect();
    canvas.to_frame([columns * PICTURE[0], rooms.div_ceil(columns) * (PICTURE[1] + LABEL_HEIGHT)], PAPER, &pictures)
}
