//! Casts rays against a scene, to find what a lens really sees and where there is room for one.

use glam::{Vec2, Vec3};

use crate::base::geometry::{Ray, Rect};
use crate::film::stage::{Instant, Presence};
use crate::graphics::scene::{Layer, Object, Projector, Scene, View};

/// So many rays are cast along each side of a subject's box.
const SUBJECT_RAYS: u8 = 12;
pub(super) const FRAME: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };
/// A lens keeps so many metres from the set, and more from a rough figure, which lacks its hat and skirt.
const SET_CLEARANCE: f32 = 0.13;
const FIGURE_CLEARANCE: f32 = 0.24;
/// A line of sight is tested along this fraction of its length, so that the surface at its end does not block it.
const SIGHT_LINE_FRACTION: f32 = 0.97;

/// Furniture and the foreground are each measured by a grid of rays, with so many columns and rows.
const FURNITURE_RAYS: [u8; 2] = [9, 3];
const FOREGROUND_RAYS: [u8; 2] = [10, 5];
/// Furniture is looked for in this upper fraction of the frame, as the rest is mostly floor.
const BACKGROUND_HEIGHT: f32 = 0.75;
/// Furniture is looked for up to this far away.
const BACKGROUND_METRES: f32 = 30.0;
/// A part of a room's shell that is thinner than this, in metres, is a floor or a ceiling.
const MAX_FLOOR_THICKNESS: f32 = 0.4;
/// A ray near a corner of the frame is longer than its depth, by up to about this factor.
const CORNER_RAY_FACTOR: f32 = 1.5;

/// The objects that one view may show, ready to have rays cast at them from its lens.
pub(super) struct VisibilityProbe<'s> {
    projector: Projector,
    position: glam::Vec3,
    objects: Vec<&'s Object>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visibility {
    /// The fraction of the subject that is in the frame and not hidden.
    pub visible: f32,
    /// The fraction of the frame that the subject fills.
    pub size: f32,
}

/// Returns the box that the points fill in the frame, or `None` if any is behind the lens.
pub(super) fn screen_box(projector: &Projector, points: impl IntoIterator<Item = glam::Vec3>) -> Option<Rect> {
    points.into_iter().map(|point| projector.project(point)).collect::<Option<Vec<Vec2>>>().map(Rect::around)
}

fn grid(area: Rect, [columns, rows]: [u8; 2]) -> impl Iterator<Item = Vec2> {
    let counts = Vec2::new(columns.into(), rows.into());
    (0..rows).flat_map(move |y| {
        (0..columns).map(move |x| area.min + area.size() * (Vec2::new(x.into(), y.into()) + 0.5) / counts)
    })
}

impl<'s> VisibilityProbe<'s> {
    pub fn new(scene: &'s Scene, view: &View, aspect: f32) -> Self {
        let projector = view.lens.projector(aspect);
        let objects = scene.objects.iter().filter(|object| view.shows(object) && projector.may_see(&object.bounds));
        Self { objects: objects.collect(), projector, position: view.lens.position }
    }

    pub fn visibility_of(&self, subject: &Presence) -> Visibility {
        let whole = screen_box(&self.projector, subject.outline.iter().copied()).unwrap_or(FRAME);
        let area = Rect { min: FRAME.nearest(whole.min), max: FRAME.nearest(whole.max) };
        let (own, mut others): (Vec<&Object>, Vec<&Object>) =
            self.objects.iter().partition(|object| object.tag == subject.tag);
        let farthest =
            subject.bounds.corners().map(|corner| corner.distance(self.position)).into_iter().fold(0.0, f32::max);
        others.retain(|object| {
            object.bounds.distance_to(self.position) < farthest
                && screen_box(&self.projector, object.bounds.corners())
                    .is_none_or(|other| other.overlap(&area).min_element() > 0.0)
        });
        let (mut hits, mut seen) = (0_u16, 0_u16);
        for ray in grid(area, [SUBJECT_RAYS; 2]).map(|point| self.projector.ray(point)) {
            let depth = own.iter().fold(None, |depth, object| object.hit(&ray, depth.unwrap_or(f32::MAX)).or(depth));
            hits += u16::from(depth.is_some());
            seen += u16::from(depth.is_some_and(|depth| others.iter().all(|object| object.hit(&ray, depth).is_none())));
        }
        let size = area.size().element_product() * f32::from(seen) / f32::from(SUBJECT_RAYS * SUBJECT_RAYS);
        Visibility { visible: f32::from(seen) / f32::from(hits.max(1)), size }
    }

    /// Tests that nothing lies between the lens and `point`, other than what has `tag`.
    pub fn reaches(&self, point: glam::Vec3, tag: u32) -> bool {
        let ray = Ray::new(self.position, point - self.position);
        self.objects.iter().all(|object| object.tag == tag || object.hit(&ray, SIGHT_LINE_FRACTION).is_none())
    }

    /// Returns the fraction of the frame, above its floor, that shows furniture.
    pub fn furniture_fraction(&self) -> f32 {
        let rays = grid(Rect::at(Vec2::ZERO, Vec2::new(1.0, BACKGROUND_HEIGHT)), FURNITURE_RAYS)
            .map(|point| self.projector.ray(point));
        let hits_furniture = |ray: &Ray| {
            let pieces = self.objects.iter().filter(|object| object.layer == Layer::Furniture);
            let walls = self.objects.iter().filter(|object| object.layer == Layer::Shell);
            let depth = walls.fold(BACKGROUND_METRES, |depth, wall| wall.hit(ray, depth).unwrap_or(depth));
            pieces.into_iter().any(|piece| ray.enters(&piece.bounds, depth))
        };
        rays.filter(hits_furniture).count() as f32 / f32::from(FURNITURE_RAYS[0] * FURNITURE_RAYS[1])
    }

    /// Returns the fraction of the frame that is filled, nearer than `depth`, by anything but the floor and those with
    /// `tags`.
    pub fn foreground_fraction(&self, depth: f32, tags: &[u32]) -> f32 {
        let is_floor = |object: &Object| object.layer == Layer::Shell && object.bounds.size().z < MAX_FLOOR_THICKNESS;
        let blockers: Vec<&&Object> = self
            .objects
            .iter()
            .filter(|object| {
                !is_floor(object)
                    && !tags.contains(&object.tag)
                    && object.bounds.distance_to(self.position) < CORNER_RAY_FACTOR * depth
            })
            .collect();
        let rays = grid(FRAME, FOREGROUND_RAYS).map(|point| self.projector.ray(point));
        rays.filter(|ray| blockers.iter().any(|object| object.hit(ray, depth).is_some())).count() as f32
            / f32::from(FOREGROUND_RAYS[0] * FOREGROUND_RAYS[1])
    }
}

/// The objects that matter to one lens or one subject.
pub(super) struct Obstacles<'i>(Vec<&'i Object>);

impl<'i> Obstacles<'i> {
    pub fn of(instant: &'i Instant, is_wanted: impl Fn(&Object) -> bool) -> Self {
        Self(instant.scene.objects.iter().filter(|object| is_wanted(object)).collect())
    }

    /// Collects the objects that `view` shows within `metres` of its lens.
    pub fn before(instant: &'i Instant, view: &View, metres: f32) -> Self {
        Self::of(instant, |object| object.bounds.distance_to(view.lens.position) < metres && view.shows(object))
    }

    pub fn are_clear_of(&self, point: Vec3) -> bool {
        let clearance = |object: &Object| if object.layer == Layer::Subject { FIGURE_CLEARANCE } else { SET_CLEARANCE };
        !self.0.iter().any(|object| object.touches(point, clearance(object)))
    }

    /// Returns the fraction of `way` that is free, up to `limit`.
    pub fn free_fraction(&self, from: Vec3, way: Vec3, limit: f32) -> f32 {
        let ray = Ray::new(from, way);
        self.0.iter().fold(limit, |free, object| object.hit(&ray, free).unwrap_or(free))
    }

    /// Tests that nothing but what has `tag` lies between two points.
    pub fn leave_line_of_sight(&self, from: Vec3, point: Vec3, tag: u32) -> bool {
        let ray = Ray::new(from, point - from);
        self.0.iter().all(|object| object.tag == tag || object.hit(&ray, SIGHT_LINE_FRACTION).is_none())
    }
}
