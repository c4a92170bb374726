//! Turns a `Scene` and a `View` into pixels. Knows nothing of levels or stories.

mod software;

use crate::scene::{Scene, View};

pub(crate) use software::Software;

/// An opaque RGBA picture, top row first.
#[derive(Clone)]
pub(crate) struct Frame {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// Four samples a pixel, and fine shadows.
    Print,
    /// One sample a pixel, with edges smoothed from their equations.
    Film,
}

pub(crate) trait Renderer: Sync {
    fn draw(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Frame;

    /// The tag of the object seen at each pixel.
    fn tags(&self, scene: &Scene, view: &View, size: [usize; 2]) -> Vec<u32>;
}
