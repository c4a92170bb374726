//! Keeps users' text as text in XML and WebVTT. Pages are built with maud, which escapes by itself.

use crate::base::diagnostic::printable;

/// The result is safe between tags, and in an attribute in double quotes.
pub(crate) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
