//! Videos, and the exports of a film for other tools.

pub(super) mod cameras;
pub(super) mod export;
pub(super) mod options;
pub(super) mod production;
pub(super) mod soundtrack;
pub(super) mod video;
