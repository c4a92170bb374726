//! Turns a `Scene` and a `View` into pixels. Knows nothing of levels or stories.

mod blur;
#[cfg(target_os = "linux")]
mod gl;
mod look;
mod software;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::graphics::scene::{Scene, View};

pub(crate) use software::{Software, tags, visible_fraction};

/// A backend draws the pictures. All give the same look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Uses OpenGL if there is a real GPU, and otherwise the software renderer.
    #[default]
    Auto,
    /// The software renderer needs nothing, and gives the same bytes on every machine.
    Software,
    /// Uses OpenGL 3.3 through EGL, with no display. Only Linux has it.
    Gl,
}

/// A frame is an opaque RGBA picture, top row first.
#[derive(Clone)]
pub(crate) struct Frame {
    pub size: [usize; 2],
    pub rgba: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quality {
    /// Print has four samples a pixel, and fine shadows.
    Print,
    /// Film has one sample a pixel, with only the edges smoothed.
    Film,
}

impl Quality {
    /// Returns how many samples a pixel has each way, and how many texels the shadow map has.
    fn resolution(self) -> (usize, usize) {
        match self {
            Quality::Print => (2, 2048),
            Quality::Film => (1, 1536),
        }
    }
}

pub(crate) trait Renderer: Send + Sync {
    fn draw(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Result<Frame, Error>;
}

impl Backend {
    pub(crate) fn open(self) -> Result<Box<dyn Renderer>, Error> {
        match self {
            Backend::Software => Ok(Box::new(Software::new())),
            Backend::Auto => open_gl(true).or_else(|_| Backend::Software.open()),
            Backend::Gl => open_gl(false).map_err(|cause| {
                let error = Diagnostic::missing_tool(format!("cannot draw with OpenGL: {cause}"));
                error
                    .hint("use `--renderer software`. Debian has OpenGL in libegl1, libegl-mesa0 and libgl1-mesa-dri")
                    .into()
            }),
        }
    }
}

#[cfg(target_os = "linux")]
fn open_gl(needs_gpu: bool) -> Result<Box<dyn Renderer>, String> {
    Ok(Box::new(gl::Gl::open(needs_gpu)?))
}

#[cfg(not(target_os = "linux"))]
fn open_gl(_: bool) -> Result<Box<dyn Renderer>, String> {
    Err("it needs EGL, which only Linux has".to_owned())
}
