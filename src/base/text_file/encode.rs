//! Saves a changed text as its file was saved: in the same encoding, with the same line ends.

use std::collections::VecDeque;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use rustc_hash::FxHashMap;

use super::decode::{text_of, tidy};

/// `text` is what `decode` made of `original`, changed. Lines that are still there keep their very characters.
pub(crate) fn encoded_like(original: &[u8], text: &str) -> Vec<u8> {
    let (old, encoding, _) = text_of(original);
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| old.contains(ending)).unwrap_or("\n");
    let mut kept: FxHashMap<String, VecDeque<&str>> = FxHashMap::default();
    old.split_inclusive('\n').for_each(|line| kept.entry(tidy(line)).or_default().push_back(line));
    let line = |line: &str| {
        kept.get_mut(line).and_then(VecDeque::pop_front).map_or_else(|| line.replace('\n', ending), str::to_owned)
    };
    let text = String::from_iter(text.split_inclusive('\n').map(line));
    let bytes = match encoding.encode(&text) {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        (bytes, _, false) => bytes.into_owned(),
        // The file's old encoding lacks one of the new letters, so the file becomes UTF-8.
        (_, _, true) => text.clone().into_bytes(),
    };
    let mark = Encoding::for_bom(original).map_or(0, |(_, length)| length);
    [&original[..mark], &bytes].concat()
}

#[cfg(test)]
mod tests {
    use super::encoded_like;

    #[test]
    fn the_mark_the_line_ends_and_the_encoding_stay() {
        let utf_16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(
            encoded_like("\u{feff}a:\u{a0}1\r\n".as_bytes(), "a: 1\nb: 2\n"),
            "\u{feff}a:\u{a0}1\r\nb: 2\r\n".as_bytes()
        );
        assert_eq!(encoded_like(&utf_16("\u{feff}a: 1\r\n"), "a: é\n"), utf_16("\u{feff}a: é\r\n"));
        assert_eq!(encoded_like(b"a: \xe9\r", "a: é\nb: ü\n"), b"a: \xe9\rb: \xfc\r");
        assert_eq!(encoded_like(b"a: \xe9\n", "a: é\nb: 鍵\n"), "a: é\nb: 鍵\n".as_bytes());
    }
}
