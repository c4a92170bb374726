//! The figures of the look, which both renderers draw by.

use glam::{Affine3A, Mat3, Vec2, Vec3};

use crate::base::geometry::{Color, Material};
use crate::graphics::scene::{Lens, Object, Projector, Scene, View};

/// Light falls in three bands, brightest first. `splits` are the values of normal·light that part them, and each band
/// multiplies a colour by its tint.
pub(super) struct Bands {
    pub splits: [f32; 2],
    pub tints: [[f32; 3]; 3],
    pub haze_strength: f32,
    pub vignette: f32,
}

pub(super) const SUBJECT: Bands = Bands {
    splits: [0.45, 0.12],
    tints: [[1.03, 1.01, 0.98], [0.88, 0.84, 0.87], [0.68, 0.63, 0.75]],
    haze_strength: 0.3,
    vignette: 0.0,
};
pub(super) const SET: Bands = Bands {
    splits: [0.34, -0.3],
    tints: [[1.09, 1.06, 1.0], [0.98, 0.94, 0.92], [0.82, 0.78, 0.84]],
    haze_strength: 1.0,
    vignette: 0.24,
};
/// Narrow ramps in place of steps keep the bands' edges smooth at one sample a pixel.
pub(super) const RAMP: f32 = 30.0;
pub(super) const RIM_LIFT: [f32; 3] = [18.0, 23.0, 31.0];
/// Green is dimmed most, so that darkness turns a warm violet.
pub(super) const DARKNESS: [f32; 3] = [30.0, 8.0, 30.0];
pub(super) const MAX_HAZE: f32 = 0.42;
pub(super) const CONTACT_DARKNESS: f32 = 0.3;

/// Each kind of line has a width and an opacity. Widths are in pixels of a panel of 624 by 351.
pub(super) const SILHOUETTE: (f32, f32) = (1.9, 1.0);
pub(super) const STEP_LINE: (f32, f32) = (1.275, 1.0);
pub(super) const INNER_LINE: (f32, f32) = (0.85, 0.9);
pub(super) const SET_LINE: (f32, f32) = (0.7, 0.55);
/// Lines thin with the size of things on the screen, or far figures would be all ink.
pub(super) const LINE_SCALES: [f32; 2] = [0.4, 1.35];
/// No line has a radius of more samples than this.
pub(super) const MAX_LINE_RADIUS: f32 = 6.5;
/// Faces meet in a crease if the cosine between their normals is less than this, which is that of 44°.
pub(super) const CREASE: f32 = 0.72;
/// A line does not show through what is this many metres nearer.
pub(super) const SEE_THROUGH: f32 = 0.25;

/// A `Look` holds the shading parameters of one picture. Directions are in the set's frame.
pub(super) struct Look {
    pub projector: Projector,
    /// The screen's size, its centre and the focal length are in samples.
    pub screen: Vec2,
    /// The lens's axis meets the screen here.
    pub centre: Vec2,
    pub focal: f32,
    pub light: Vec3,
    pub rim: Vec3,
    pub forward: Vec3,
    pub haze: Color,
    pub backdrop: [Color; 2],
    pub haze_start: f32,
    pub haze_per_metre: f32,
    /// The vignette's strength runs from 0 to 1.
    pub vignette: f32,
    pub focus_distance: f32,
    /// The blur is this much times how far a depth is from `focus_depth`, as a fraction of that depth.
    pub blur: f32,
    pub focus_depth: f32,
    pub samples_per_pixel: f32,
    is_pale: bool,
}

impl Look {
    pub fn new(scene: &Scene, view: &View, samples: [usize; 2]) -> Self {
        let screen = Vec2::new(samples[0] as f32, samples[1] as f32);
        let (projector, distance) = (view.lens.projector(screen.x / screen.y), view.focus_distance());
        let (focal, turn) = (screen.x / 2.0 / projector.spread.x, projector.eye_from_set.matrix3);
        Self {
            projector,
            screen,
            centre: screen / 2.0 + view.lens.shift * Vec2::new(-focal, focal),
            focal,
            light: view.light,
            rim: turn.transpose() * Vec3::new(-(turn * view.light).x.signum(), 0.3, 0.0).normalize(),
            forward: view.lens.forward(),
            haze: if scene.is_pale { Color::WHITE } else { scene.haze },
            backdrop: if scene.is_pale { [Color::WHITE; 2] } else { scene.backdrop },
            haze_start: distance + 0.5,
            haze_per_metre: MAX_HAZE / (12.0 + 2.0 * distance),
            vignette: f32::from(!scene.is_pale && !view.lens.is_window),
            focus_distance: distance,
            blur: view.blur * 2.0,
            focus_depth: projector.eye_from_set.transform_point3(view.focus).z.max(Lens::NEAR),
            samples_per_pixel: (screen.element_product() / (624.0 * 351.0)).sqrt(),
            is_pale: scene.is_pale,
        }
    }

    /// In pencil, the set is paler than the subjects. What is painted in ink, as eyes are, stays dark.
    #[inline(always)]
    pub fn color(&self, Material { color, .. }: Material, is_subject: bool) -> Color {
        if !self.is_pale {
            return color;
        }
        let fraction = color.luma() / 255.0;
        let grey = match is_subject {
            _ if color == Color::INK => 40.0,
            true => 122.0 + 150.0 * fraction,
            false if fraction < 0.3 => 140.0,
            false => 175.0 + 100.0 * fraction,
        };
        Color([grey as u8; 3])
    }

    /// A subject's lines have their usual width at this depth.
    pub fn usual_depth(&self) -> f32 {
        self.focal / self.samples_per_pixel / 170.0
    }

    pub fn widest_radius(&self) -> f32 {
        (SILHOUETTE.0 * LINE_SCALES[1] * self.samples_per_pixel / 2.0).min(MAX_LINE_RADIUS)
    }
}

/// A shadow frame says where a shadow map lies.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShadowFrame {
    /// In the map, x and y are in texels, and z runs toward the sun from 0 to 1.
    pub map_from_set: Affine3A,
    pub texels: usize,
    pub bias: f32,
}

impl ShadowFrame {
    /// The frame grows and moves in steps, so that edges do not crawl and the set's shadows can be kept between
    /// pictures.
    pub fn new(view: &View, texels: usize) -> Self {
        let radius = (view.focus_distance() * 0.8 + 2.7).ceil();
        let (per_metre, depth) = (texels as f32 / (2.0 * radius), 4.0 * radius + 20.0);
        let across = view.sun.cross(Vec3::Z).normalize_or(Vec3::X);
        let axes =
            Mat3::from_cols(across * per_metre, view.sun.cross(across) * per_metre, view.sun / depth).transpose();
        let corner = Vec2::splat(texels as f32 / 2.0).extend(0.5) - axes * view.focus.round();
        let map_from_set = Affine3A::from_mat3_translation(axes, corner.truncate().round().extend(corner.z));
        Self { map_from_set, texels, bias: (0.018 + 2.0 / per_metre) / depth }
    }

    pub fn has_shadow_of(&self, object: &Object) -> bool {
        object.casts_shadow && {
            let area = object.bounds.transformed(&self.map_from_set).footprint();
            area.max.min_element() > 0.0 && area.min.max_element() < self.texels as f32
        }
    }
}
