//! Warns of facts that are valid, but that the libraries will not act on as the designer expects.

mod ignored_facts;
mod picture_words;

pub(super) use ignored_facts::IgnoredFacts;
pub(super) use picture_words::PictureWords;
