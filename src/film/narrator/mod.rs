//! Tells a story: what happens, why, and what it changes. For a film, it speaks that, and shows a talking head.

mod head;
mod passages;
mod phrasing;
mod prose;
mod reasons;
mod results;
mod voice_over;

pub(crate) use head::TalkingHead;
pub(crate) use passages::{Narrator, Passage};
pub(crate) use phrasing::Phrasing;
pub(crate) use prose::Utterance;
pub(crate) use voice_over::{Recording, VoiceOver};
