//! Unpacks the parts of a workbook that is a zip archive.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::Failure;

/// A small archive can unpack to any size.
const MAX_PART_MIB: usize = 256;

pub(super) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Archive<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self, Failure> {
        Ok(Self(ZipArchive::new(Cursor::new(file))?))
    }

    /// Returns no bytes for a part that is absent. Like calamine, it ignores the case of names and the way their
    /// slashes lean.
    pub fn part(&mut self, path: &str) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        for index in 0..self.0.len() {
            if self.0.by_index_raw(index)?.name_raw().iter().map(plain).eq(path.as_bytes().iter().map(plain)) {
                self.0.by_index(index)?.take((MAX_PART_MIB << 20) as u64 + 1).read_to_end(&mut bytes)?;
                break;
            }
        }
        if bytes.len() > MAX_PART_MIB << 20 {
            return Err(format!("it unpacks to more than {MAX_PART_MIB} MiB").into());
        }
        Ok(bytes)
    }

    pub fn text(&mut self, path: &str) -> Result<String, Failure> {
        Ok(String::from_utf8(self.part(path)?)?)
    }
}

fn plain(&byte: &u8) -> u8 {
    if byte == b'\\' { b'/' } else { byte.to_ascii_lowercase() }
}
