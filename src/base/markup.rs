//! Keeps users' text as text in HTML, SVG, XML and WebVTT.

use crate::base::diagnostic::printable;

/// Safe between tags, and in an attribute in double quotes.
pub(crate) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
