//! Unpacks the tiles of a layer or a chunk, in any of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value as Json;

use crate::base::diagnostic::Diagnostic;
use crate::import::formats::files::{JsonFields, as_number, as_text};

/// The four highest bits of a tile's number flip and turn it.
pub(super) const TILE_BITS: u32 = 0x0fff_ffff;

/// Returns exactly `count` global tile numbers.
pub(super) fn unpacked(layer: &Json, data: &Json, count: usize) -> Result<Vec<u32>, Diagnostic> {
    let wrong = |text: &str| Diagnostic::error(format!("`{}` is not the number of a tile", as_text(&text.into())));
    let tiles: Vec<u32> = match (data, layer.text("encoding").as_str()) {
        (Json::Array(items), _) => {
            let tile = |item| as_number(item).filter(|tile| (0.0..=f64::from(u32::MAX)).contains(tile));
            items
                .iter()
                .map(|item| tile(item).map(|tile| tile as u32).ok_or_else(|| wrong(&item.to_string())))
                .collect()
        }
        (Json::String(text), "csv") => {
            let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
            words.map(|word| word.parse().map_err(|_| wrong(word))).collect()
        }
        (Json::String(text), "base64") => {
            let bytes = inflated(text, &layer.text("compression"), count * 4)?;
            Ok(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
        }
        (Json::String(_), other) => Err(Diagnostic::error(format!("unknown encoding `{other}`"))),
        _ => Err(Diagnostic::error("it has no `data`")),
    }?;
    match tiles.len() {
        // An empty layer of an infinite map has a size, and no chunks.
        0 => Ok(tiles),
        found if found > count => Err(Diagnostic::error(format!("it has more tiles than its {count} cells"))),
        found if found < count => Err(Diagnostic::error(format!("it has only {found} tiles for {count} cells"))),
        _ => Ok(tiles.into_iter().map(|tile| tile & TILE_BITS).collect()),
    }
}

/// Stops just past `length` bytes.
fn inflated(text: &str, compression: &str, length: usize) -> Result<Vec<u8>, Diagnostic> {
    let damaged = |cause: &dyn std::fmt::Display| Diagnostic::error(format!("its tiles are damaged: {cause}"));
    let packed = STANDARD.decode(String::from_iter(text.split_whitespace())).map_err(|cause| damaged(&cause))?;
    let stream: Box<dyn Read> = match compression {
        _ if packed.is_empty() => return Ok(packed),
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(GzDecoder::new(&packed[..])),
        "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|cause| damaged(&cause))?),
        other => return Err(Diagnostic::error(format!("unknown compression `{other}`")).hint("save it as CSV or zlib")),
    };
    let mut bytes = Vec::new();
    stream.take(length as u64 + 4).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
    Ok(bytes)
}
