//! Shapes and wraps text of any script, once, for pictures, PDF and lettering in the set. Knows nothing of pages.

mod outline;

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use cosmic_text::{Attrs, Buffer, Family, FontSystem, Metrics, Shaping, Wrap, fontdb};
use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, printable};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TextStyle {
    pub size: f32,
    pub is_bold: bool,
}

impl TextStyle {
    pub const fn regular(size: f32) -> Self {
        Self { size, is_bold: false }
    }

    pub const fn bold(size: f32) -> Self {
        Self { size, is_bold: true }
    }
}

/// A face is one font file, or one font of a collection.
pub(crate) struct Face {
    font: Arc<cosmic_text::Font>,
    pub index: u32,
}

impl AsRef<[u8]> for Face {
    fn as_ref(&self) -> &[u8] {
        self.font.data()
    }
}

/// A shaped line starts at x = 0, with its baseline at y = 0 and y running down.
#[derive(Clone, Default)]
pub(crate) struct Line {
    /// This is the whole paragraph, which the glyphs' ranges index.
    pub text: Arc<str>,
    pub glyphs: Vec<Glyph>,
    pub size: f32,
    pub width: f32,
    pub is_bold: bool,
    pub is_right_to_left: bool,
}

impl Line {
    /// Returns the line's part of the paragraph.
    pub fn own_text(&self) -> &str {
        let ends = || self.glyphs.iter().flat_map(|glyph| [glyph.range.start, glyph.range.end]);
        self.text.get(ends().min().unwrap_or(0)..ends().max().unwrap_or(0)).unwrap_or_default()
    }

    pub fn scaled(&self, factor: f32) -> Line {
        let glyphs = self.glyphs.iter().map(|glyph| Glyph {
            position: glyph.position * factor,
            advance: glyph.advance * factor,
            ..glyph.clone()
        });
        Line {
            text: self.text.clone(),
            glyphs: glyphs.collect(),
            size: self.size * factor,
            width: self.width * factor,
            ..*self
        }
    }
}

#[derive(Clone)]
pub(crate) struct Glyph {
    pub face: Arc<Face>,
    pub id: u16,
    pub position: Vec2,
    pub advance: f32,
    pub range: Range<usize>,
}

pub(crate) struct Typesetter {
    state: Mutex<State>,
}

struct State {
    /// The fonts that we carry give the same shapes on every machine.
    bundled: FontSystem,
    /// The system's fonts are added only for text that needs them.
    all: Option<FontSystem>,
    faces: FxHashMap<(bool, fontdb::ID), Arc<Face>>,
    missing: BTreeSet<char>,
}

fn font_system(with_system_fonts: bool) -> FontSystem {
    let mut fonts = fontdb::Database::new();
    for bytes in [notosans::REGULAR_TTF, notosans::BOLD_TTF, dejavu::sans::regular(), dejavu::sans::bold()] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(bytes)));
    }
    if with_system_fonts {
        fonts.load_system_fonts();
    }
    FontSystem::new_with_locale_and_db("en".to_owned(), fonts)
}

impl Typesetter {
    pub fn new() -> Self {
        let state =
            State { bundled: font_system(false), all: None, faces: Default::default(), missing: BTreeSet::new() };
        Self { state: Mutex::new(state) }
    }

    /// Wraps at words, and inside a word that is too long for a line. Returns at least one line.
    pub fn paragraph(&self, text: &str, style: TextStyle, width: f32) -> Vec<Line> {
        let text = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let (lines, missing) = state.shape(&text, style, width, false);
        if missing.is_empty() {
            return lines;
        }
        let (lines, missing) = state.shape(&text, style, width, true);
        state.missing.extend(missing);
        lines
    }

    /// Returns one line, cut short with an ellipsis if it is wider than `width`.
    pub fn line(&self, text: &str, style: TextStyle, width: f32) -> Line {
        let mut lines = self.paragraph(text, style, f32::MAX);
        while lines[0].width > width && lines[0].text.chars().count() > 2 {
            let whole = lines[0].text.trim_end_matches('…');
            let count = whole.chars().count();
            let kept = ((count as f32 * width / lines[0].width) as usize).clamp(1, count.max(2) - 1);
            let cut: String = whole.chars().take(kept).collect();
            lines = self.paragraph(&format!("{}…", cut.trim_end()), style, f32::MAX);
        }
        lines.swap_remove(0)
    }

    /// Names the characters so far that no font could draw.
    pub fn missing_glyph_warning(&self) -> Option<Diagnostic> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let shown: Vec<String> =
            state.missing.iter().take(12).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
        (!shown.is_empty()).then(|| {
            Diagnostic::warning(format!("no font here has {}, so boxes are drawn instead", shown.join(", ")))
                .hint("install a font for that script, such as Noto Sans CJK for Chinese, Japanese and Korean")
        })
    }
}

impl State {
    fn shape(&mut self, text: &str, style: TextStyle, width: f32, with_system_fonts: bool) -> (Vec<Line>, Vec<char>) {
        let fonts =
            if with_system_fonts { self.all.get_or_insert_with(|| font_system(true)) } else { &mut self.bundled };
        let weight = if style.is_bold { fontdb::Weight::BOLD } else { fontdb::Weight::NORMAL };
        let mut buffer = Buffer::new_empty(Metrics::new(style.size, style.size));
        buffer.set_wrap(Wrap::WordOrGlyph);
        buffer.set_size((width < f32::MAX).then_some(width), None);
        buffer.set_text(text, &Attrs::new().family(Family::Name("Noto Sans")).weight(weight), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        let (mut lines, mut missing) = (Vec::new(), Vec::new());
        let text: Arc<str> = text.into();
        for run in buffer.layout_runs() {
            let left = run.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            let mut glyphs = Vec::new();
            for glyph in run.glyphs {
                let Some(font) = fonts.get_font(glyph.font_id, glyph.font_weight) else { continue };
                let face = self.faces.entry((with_system_fonts, glyph.font_id));
                let index = fonts.db().face(glyph.font_id).map_or(0, |info| info.index);
                let face = face.or_insert_with(|| Arc::new(Face { font, index })).clone();
                if glyph.glyph_id == 0 {
                    missing.extend(text[glyph.start..glyph.end].chars());
                }
                let position =
                    Vec2::new(glyph.x - left, glyph.y) + Vec2::new(glyph.x_offset, -glyph.y_offset) * style.size;
                glyphs.push(Glyph {
                    face,
                    id: glyph.glyph_id,
                    position,
                    advance: glyph.w,
                    range: glyph.start..glyph.end,
                });
            }
            lines.push(Line {
                text: text.clone(),
                glyphs,
                size: style.size,
                width: run.line_w,
                is_bold: style.is_bold,
                is_right_to_left: run.rtl,
            });
        }
        if lines.is_empty() {
            lines.push(Line { size: style.size, ..Line::default() });
        }
        (lines, missing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arabic_letters_join_and_run_right_to_left() {
        let typesetter = Typesetter::new();
        let [alone, joined] = ["ف", "فن"].map(|text| typesetter.line(text, TextStyle::regular(20.0), 500.0));
        let first = joined.glyphs.iter().find(|glyph| glyph.range.start == 0).unwrap();
        assert!(joined.is_right_to_left && first.position.x > 0.0);
        assert_ne!(first.id, alone.glyphs[0].id);
        assert!(typesetter.missing_glyph_warning().is_none());
    }

    #[test]
    fn a_word_longer_than_the_line_is_broken_and_keeps_every_letter() {
        let lines = Typesetter::new().paragraph(&"w".repeat(90), TextStyle::regular(20.0), 200.0);
        assert!(lines.iter().all(|line| line.width <= 200.0));
        assert_eq!(lines.iter().map(|line| line.glyphs.len()).sum::<usize>(), 90);
    }

    #[test]
    fn a_character_that_no_font_has_is_named() {
        let typesetter = Typesetter::new();
        typesetter.line("a\u{10FFFD}", TextStyle::regular(20.0), 500.0);
        assert!(typesetter.missing_glyph_warning().unwrap().message().contains("U+10FFFD"));
    }
}
