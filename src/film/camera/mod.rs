//! Chooses how a story is seen: a shot for each panel, and a reel of moving shots for a film. Knows nothing of pixels.

mod candidate;
mod cinema;
mod clip;
mod establish;
mod fit;
mod grammar;
mod idiom;
mod live;
mod mode;
mod occlusion;
mod performance;
mod placements;
mod previs;
mod reel;
mod rigs;
mod search;
mod sequence;
mod shot;
mod shot_score;
mod subject;
mod take;
mod ticks;

mod penalty;
mod walls;
mod weights;

pub(crate) use cinema::{Coverage, DirectorNotes, Trees};
pub(crate) use clip::Clip;
pub(crate) use grammar::Fault;
pub(crate) use idiom::Idioms;
pub(crate) use live::{CameraInput, LiveCamera};
pub use mode::CameraMode;
pub(crate) use performance::Performance;
pub(crate) use previs::Planning;
pub(crate) use reel::{Exposure, Reel};
pub(crate) use shot::Shot;
pub(crate) use take::Take;
