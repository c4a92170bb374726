//! Puts what happens into words. Knows nothing of cameras.

mod names;
mod phrases;

pub(crate) use names::Namer;
