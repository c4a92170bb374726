//! Turns the bytes that editors really save into clean text.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::diagnostic::{Diagnostic, Error, Inclusion, Report, Source, Span};

const MAX_FILE_MIB: u64 = 32;

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, &cause))?;
    if bytes.len() as u64 > MAX_FILE_MIB << 20 {
        return Err(Diagnostic::error(format!("{} is larger than {MAX_FILE_MIB} MiB", path.display())).into());
    }
    Ok(bytes)
}

pub(crate) fn decode(name: &str, bytes: &[u8], report: &mut Report) -> Arc<Source> {
    decode_part(name, bytes, None, report)
}

pub(crate) fn decode_part(name: &str, bytes: &[u8], inclusion: Option<Inclusion>, report: &mut Report) -> Arc<Source> {
    let (encoding, mark) = encoding_of(bytes);
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let source = Arc::new(Source { name: name.to_owned(), text: tidy(&text), inclusion });
    let first = |wanted: fn(char) -> bool| source.text.find(wanted).map(|at| Span::new(&source, at..at + 1));
    let resave = "save the file as plain text in UTF-8";
    if let Some(span) = first(|c| c == '\0') {
        report.add(Diagnostic::error("this is not a text file").at(&span).hint(resave));
    } else if is_damaged && let Some(span) = first(|c| c == char::REPLACEMENT_CHARACTER) {
        report.add(Diagnostic::error(format!("this is not valid {}", encoding.name())).at(&span).hint(resave));
    } else if encoding == WINDOWS_1252
        && let Some(span) = first(|c| !c.is_ascii())
    {
        report.add(Diagnostic::warning("the file is not UTF-8, and was read as Windows-1252").at(&span).hint(resave));
    }
    source
}

/// With the length of the byte-order mark.
pub(super) fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0))
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // Keys are ASCII, so UTF-16 has a zero in every other byte of them.
    let zeros = |offset: usize| bytes.iter().skip(offset).step_by(2).take(512).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if odd > 2 * even + 2 {
        UTF_16LE
    } else if even > 2 * odd + 2 {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Unifies line ends, and removes the invisible characters that pasting and joining files leave behind.
pub(super) fn tidy(text: &str) -> String {
    text.trim_end_matches(['\u{1a}', '\0'])
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
        .replace(['\u{feff}', '\u{200b}'], "")
}
