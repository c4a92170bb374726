//! Looks ahead through a play for the cameras: where there is room, and what can be seen from there.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::base::geometry::Ray;
use crate::film::stage::{Detail, Framing, Instant, Play, Presence};
use crate::graphics::scene::{Layer, Object, View};

/// Past this many, sketches are forgotten, which bounds the memory on any film.
const MAX_CACHED: usize = 400;
/// A lens keeps so many metres from the set, and more from a sketched figure, which has no hat or skirt.
const MARGINS: [f32; 2] = [0.13, 0.24];

/// How much of a film its cameras are planned for, and who hears how that is getting on.
#[derive(Clone, Copy)]
pub(crate) struct Planning<'p> {
    /// The reel is as it would be for the whole film up to this time, and is not to be used after it.
    pub until: f32,
    /// Is told each time in the film that is looked at.
    pub on_time: &'p dyn Fn(f32),
}

impl Planning<'_> {
    pub const WHOLE: Self = Self { until: f32::INFINITY, on_time: &|_| {} };
}

pub(super) struct Previs<'s, 'a> {
    pub play: &'s Play<'s, 'a>,
    /// The width of the frame over its height.
    pub aspect: f32,
    pub planning: Planning<'s>,
    cache: RefCell<FxHashMap<(u32, usize), Rc<Instant>>>,
}

impl<'s, 'a> Previs<'s, 'a> {
    pub fn new(play: &'s Play<'s, 'a>, aspect: f32) -> Self {
        Self::planning(play, aspect, Planning::WHOLE)
    }

    pub fn planning(play: &'s Play<'s, 'a>, aspect: f32, planning: Planning<'s>) -> Self {
        Self { play, aspect, planning, cache: RefCell::default() }
    }

    /// An instant with rough figures.
    pub fn instant(&self, room: usize, time: f32) -> Rc<Instant> {
        let mut cache = self.cache.borrow_mut();
        if cache.len() >= MAX_CACHED {
            cache.retain(|&(other, _), _| (f32::from_bits(other) - time).abs() < 4.0);
            if cache.len() >= MAX_CACHED / 2 {
                cache.clear();
            }
        }
        let make = || {
            (self.planning.on_time)(time);
            Rc::new(self.play.instant(room, time, Framing { eases_jumps: false, ..Framing::EYE_LEVEL }, Detail::None))
        };
        cache.entry((time.to_bits(), room)).or_insert_with(make).clone()
    }
}

/// The objects that matter to one lens or one subject.
pub(super) struct Obstacles<'i>(Vec<&'i Object>);

impl<'i> Obstacles<'i> {
    pub fn of(instant: &'i Instant, is_wanted: impl Fn(&Object) -> bool) -> Self {
        Self(instant.scene.objects.iter().filter(|object| is_wanted(object)).collect())
    }

    /// Those that `view` shows within `metres` of its lens.
    pub fn before(instant: &'i Instant, view: &View, metres: f32) -> Self {
        Self::of(instant, |object| object.bounds.distance_to(view.lens.position) < metres && view.shows(object))
    }

    pub fn are_clear_of(&self, point: Vec3) -> bool {
        !self.0.iter().any(|object| object.touches(point, MARGINS[usize::from(object.layer == Layer::Subject)]))
    }

    /// The share of `way` that is free, up to `limit`.
    pub fn free_fraction(&self, from: Vec3, way: Vec3, limit: f32) -> f32 {
        let ray = Ray::new(from, way);
        self.0.iter().fold(limit, |free, object| object.hit(&ray, free).unwrap_or(free))
    }

    /// Whether nothing but what has `tag` lies between two points.
    pub fn leave_line_of_sight(&self, from: Vec3, point: Vec3, tag: u32) -> bool {
        let ray = Ray::new(from, point - from);
        self.0.iter().all(|object| object.tag == tag || object.hit(&ray, 0.97).is_none())
    }
}

/// The head, chest and waist, or their like.
pub(super) fn landmarks(subject: &Presence) -> [Vec3; 3] {
    let (middle, height) = (subject.anchor, if subject.bones.is_empty() { 0.0 } else { subject.bounds.size().z });
    subject.body.map_or([middle + Vec3::Z * 0.25 * height, middle, middle], |body| [body.head, middle, body.waist])
}
