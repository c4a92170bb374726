//! What a run leaves behind, and all that is made of that: the replayed story, its events in words, and saved files.
//! It needs only the interpreter, so a saved story is shown with no grounding and no search.

mod captions;
mod chronicle;
mod events;
mod presentation;
mod replay;
mod saved;

pub(crate) use captions::place_words;
pub use chronicle::StoryEnding;
pub(crate) use chronicle::{Chronicle, Entry, Obstacle, Occurrence};
pub use events::{Feeling, Motive, SpokenLine, StoryEvent, StoryEventKind};
pub(crate) use replay::Replay;
