//! Stages a story, chooses its shots, and makes storyboards, videos and exports of it. It knows nothing of search.

pub(crate) mod board;
pub(crate) mod camera;
pub(crate) mod export;
pub(crate) mod kit;
pub(crate) mod layout;
pub(crate) mod narrator;
pub(crate) mod stage;
pub(crate) mod template;
pub(crate) mod video;
