//! Turns the bytes that editors really save into clean text.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::base::diagnostic::{Diagnostic, Error, Inclusion, Report, Source, Span};

const MAX_FILE_MIB: u64 = 32;
/// The detector takes the region to expect as a top-level domain. A few accents cannot tell the Latin code pages apart,
/// and this settles them as Windows-1252.
const WESTERN_DOMAIN: &[u8] = b"fr";

pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)
        .and_then(|file| file.take((MAX_FILE_MIB << 20) + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io("read", path, &cause))?;
    if bytes.len() as u64 > MAX_FILE_MIB << 20 {
        return Err(Diagnostic::too_large(format!("{} is larger than {MAX_FILE_MIB} MiB", path.display())).into());
    }
    Ok(bytes)
}

pub(crate) fn decode(name: &str, bytes: &[u8], report: &mut Report) -> Arc<Source> {
    decode_part(name, bytes, None, report)
}

pub(crate) fn decode_part(name: &str, bytes: &[u8], inclusion: Option<Inclusion>, report: &mut Report) -> Arc<Source> {
    let (text, encoding, is_damaged) = text_of(bytes);
    let source = Arc::new(Source { name: name.to_owned(), text: tidy(&text), inclusion });
    let first = |wanted: fn(char) -> bool| source.text.find(wanted).map(|at| Span::new(&source, at..at + 1));
    let resave = "save the file as plain text in UTF-8";
    if let Some(span) = first(|c| c == '\0') {
        report.add(
            Diagnostic::error("this is not a text file, or is UTF-16 with no byte-order mark").at(&span).hint(resave),
        );
    } else if is_damaged && let Some(span) = first(|c| c == char::REPLACEMENT_CHARACTER) {
        report.add(Diagnostic::error(format!("this is not valid {}", encoding.name())).at(&span).hint(resave));
    } else if encoding != UTF_8
        && Encoding::for_bom(bytes).is_none()
        && let Some(span) = first(|c| !c.is_ascii())
    {
        let message = format!("the file is not UTF-8, and was read as {}", encoding.name());
        report.add(Diagnostic::warning(message).at(&span).hint(resave));
    }
    source
}

/// Returns the text without its byte-order mark, its encoding, and whether some bytes were not valid in that.
pub(crate) fn text_of(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding, bool) {
    // The detector gives the same answer for valid UTF-8, but only after it has scored every other encoding.
    let encoding = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow)
    };
    encoding.decode(bytes)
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

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn an_old_encoding_is_read_and_named_in_a_warning() {
        let western = [
            "café",
            "naïve",
            "à",
            "señor",
            "Größe",
            "ÜBER",
            "Ægir på øya",
            "São João",
            "così è",
            "£5",
            "20 °C",
            "Ann’s",
            "“Go” – now…",
            "½ × 2",
            "€",
            "Éowyn",
            "© Zoë",
            "¿Qué?",
            "Þór",
        ];
        let others = [
            (WINDOWS_1251, "Вор открывает дверь в подвал и берёт ключ"),
            (SHIFT_JIS, "泥棒は地下室の扉を開けて、鍵を取ります"),
            (GBK, "小偷打开了地下室的门，然后拿走了钥匙"),
        ];
        for (encoding, words) in western.map(|words| (WINDOWS_1252, words)).into_iter().chain(others) {
            let (text, mut report) = (format!("title: {words}\nformat: 1\n"), Report::default());
            assert_eq!(decode("level.yaml", &encoding.encode(&text).0, &mut report).text, text);
            assert!(report.finish().unwrap()[0].message().ends_with(encoding.name()), "{words}");
        }
    }
}
