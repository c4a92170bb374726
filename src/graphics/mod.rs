//! Draws meshes, text and pages. It knows nothing of levels.

pub(crate) mod canvas;
pub(crate) mod model;
pub(crate) mod render;
pub(crate) mod scene;
pub(crate) mod text;
