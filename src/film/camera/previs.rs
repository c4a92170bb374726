//! Previsualisation stages a play roughly at any time, so that cameras can be planned before a frame is drawn.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::film::stage::{Detail, Framing, Instant, Play};

/// The cache holds at most so many instants, which bounds the memory on any film.
const MAX_CACHED: usize = 400;
/// A full cache keeps the instants that are within so many seconds of the one that is asked for.
const CACHED_SECONDS: f32 = 4.0;

/// How much of a film its cameras are planned for, and who hears how that is getting on.
#[derive(Clone, Copy)]
pub(crate) struct Planning<'p> {
    /// The reel is as it would be for the whole film up to this time, and is not to be used after it.
    pub until: f32,
    /// This is told each time in the film that is looked at.
    pub on_time: &'p dyn Fn(f32),
}

impl Planning<'_> {
    pub const WHOLE: Self = Self { until: f32::INFINITY, on_time: &|_| {} };
}

/// A play with a cache of its rough instants.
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

    /// Returns an instant with rough figures.
    pub fn instant(&self, room: usize, time: f32) -> Rc<Instant> {
        let mut cache = self.cache.borrow_mut();
        if cache.len() >= MAX_CACHED {
            cache.retain(|&(other, _), _| (f32::from_bits(other) - time).abs() < CACHED_SECONDS);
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
