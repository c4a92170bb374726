//! Reads the little-endian fields of a binary workbook's records.

use encoding_rs::UTF_16LE;

use super::Failure;

/// Holds the bytes that have not been read yet.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Failure> {
        Ok(self.0.split_off(..count).ok_or("a record is cut short")?)
    }

    pub fn u8(&mut self) -> Result<u8, Failure> {
        Ok(self.take(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16, Failure> {
        Ok(u16::from_le_bytes(self.take(2)?.try_into()?))
    }

    pub fn u32(&mut self) -> Result<u32, Failure> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into()?))
    }

    pub fn utf16(&mut self, units: usize) -> Result<String, Failure> {
        Ok(UTF_16LE.decode_without_bom_handling(self.take(units.saturating_mul(2))?).0.into_owned())
    }
}
