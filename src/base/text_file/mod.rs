//! Reads a text file however it was saved, and saves a changed one in the same way.

mod decode;
mod encode;

pub(crate) use decode::{decode, decode_part, read_file, text_of};
pub(crate) use encode::encoded_like;
