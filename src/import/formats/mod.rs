//! Reads each format as a `Map`.

pub(crate) mod blockout;
pub(crate) mod files;
pub(crate) mod ldtk;
pub(crate) mod tiled;
