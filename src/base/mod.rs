//! Holds what every part needs: errors, names, files, YAML, tables, geometry and HTTP. It knows nothing of levels.

pub(crate) mod catalog;
pub(crate) mod diagnostic;
pub(crate) mod geometry;
pub(crate) mod gltf_file;
pub(crate) mod http;
pub(crate) mod mood;
pub(crate) mod name;
pub(crate) mod output;
pub(crate) mod random;
pub(crate) mod rewrite;
pub(crate) mod table;
pub(crate) mod text_file;
pub(crate) mod yaml;
