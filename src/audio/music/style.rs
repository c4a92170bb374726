//! What the music plays in each mood. All share one keynote, so that any bar can follow any other.

use super::instrument::{BELL, HARP, Instrument, MARIMBA};
use crate::base::mood::Mood;

/// A bar as eight quavers. A digit plays so many steps of the scale above the chord's root, and a dot is a rest.
pub(super) type Figure = &'static [u8; 8];

pub(super) struct Style {
    /// Semitones above the keynote.
    pub scale: [i32; 7],
    pub beats_a_minute: f32,
    /// The root of each bar's chord, as a step of the scale from 0.
    pub chords: [i32; 8],
    pub bass: Figure,
    pub drum: Figure,
    pub ripple: Figure,
    pub ripple_on: &'static Instrument,
    /// Each phrase picks from these. Their strong beats are notes of the chord.
    pub tunes: &'static [Figure],
}

const MAJOR: [i32; 7] = [0, 2, 4, 5, 7, 9, 11];
const LYDIAN: [i32; 7] = [0, 2, 4, 6, 7, 9, 11];
const DORIAN: [i32; 7] = [0, 2, 3, 5, 7, 9, 10];
const MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 10];
const HARMONIC_MINOR: [i32; 7] = [0, 2, 3, 5, 7, 8, 11];
const PHRYGIAN: [i32; 7] = [0, 1, 3, 5, 7, 8, 10];
const SILENT: Figure = b"........";

pub(super) fn style_of(mood: Mood) -> &'static Style {
    match mood {
        Mood::Natural => &Style {
            scale: MAJOR,
            beats_a_minute: 76.0,
            chords: [0, 5, 3, 4, 0, 2, 3, 4],
            bass: b"0.......",
            drum: SILENT,
            ripple: b"047.9.4.",
            ripple_on: &HARP,
            tunes: &[b"4...2...", b"2..34...", b"4..32...", b"0..12...", b"7...4...", SILENT],
        },
        Mood::Happy => &Style {
            scale: MAJOR,
            beats_a_minute: 108.0,
            chords: [0, 4, 5, 3, 0, 3, 1, 4],
            bass: b"0...4...",
            drum: SILENT,
            ripple: b"04749747",
            ripple_on: &HARP,
            tunes: &[b"0.2.4.7.", b"4.432.4.", b"2.347...", b"7.4.2.10", b"4..54.2."],
        },
        Mood::Surprised => &Style {
            scale: LYDIAN,
            beats_a_minute: 98.0,
            chords: [0, 1, 0, 1, 5, 1, 4, 1],
            bass: b"0.......",
            drum: SILENT,
            ripple: b"02479...",
            ripple_on: &BELL,
            tunes: &[b".....47.", b"......9.", SILENT],
        },
        Mood::Annoyed => &Style {
            scale: DORIAN,
            beats_a_minute: 94.0,
            chords: [0, 3, 0, 6, 0, 3, 2, 4],
            bass: b"0..0..4.",
            drum: SILENT,
            ripple: b".4.42.4.",
            ripple_on: &MARIMBA,
            tunes: &[b"2.10....", b"....432.", SILENT],
        },
        Mood::Angry => &Style {
            scale: HARMONIC_MINOR,
            beats_a_minute: 122.0,
            chords: [0, 0, 5, 4, 0, 3, 5, 4],
            bass: b"0.00.00.",
            drum: b"0..0..0.",
            ripple: b"00400420",
            ripple_on: &MARIMBA,
            tunes: &[b"0..2..4.", b"4..2..0.", SILENT],
        },
        Mood::Frightened => &Style {
            scale: PHRYGIAN,
            beats_a_minute: 88.0,
            chords: [0, 1, 0, 6, 0, 1, 3, 1],
            bass: b"0.......",
            drum: b"00..00..",
            ripple: b"..45..4.",
            ripple_on: &HARP,
            tunes: &[b"7..87...", b"....4.5.", SILENT],
        },
        Mood::Disappointed => &Style {
            scale: MINOR,
            beats_a_minute: 58.0,
            chords: [0, 5, 2, 6, 0, 3, 5, 4],
            bass: b"0.......",
            drum: SILENT,
            ripple: b"0.4.9.4.",
            ripple_on: &HARP,
            tunes: &[b"4..32...", b"2..10...", b"7...4...", SILENT],
        },
    }
}
