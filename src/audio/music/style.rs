//! What the music plays in each mood. All share one tonic, so that any bar can follow any other.

use super::instrument::{BELL, HARP, Instrument, MARIMBA};
use crate::base::mood::Mood;

/// A bar as eight quavers. A digit plays so many steps of the scale above the chord's root, and a dot is a rest.
pub(super) type Figure = &'static [u8; 8];

pub(super) struct Style {
    /// The steps of the scale are in semitones above the tonic.
    pub scale: [i32; 7],
    pub beats_per_minute: f32,
    /// The root of each bar's chord, as a step of the scale from 0.
    pub chords: [i32; 8],
    pub bass: Figure,
    pub drum: Figure,
    pub arpeggio: Figure,
    pub arpeggio_instrument: &'static Instrument,
    /// Each phrase picks from these melodies. Their strong beats are notes of the chord.
    pub melodies: &'static [Figure],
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
            beats_per_minute: 76.0,
            chords: [0, 5, 3, 4, 0, 2, 3, 4],
            bass: b"0.......",
            drum: SILENT,
            arpeggio: b"047.9.4.",
            arpeggio_instrument: &HARP,
            melodies: &[b"4...2...", b"2..34...", b"4..32...", b"0..12...", b"7...4...", SILENT],
        },
        Mood::Happy => &Style {
            scale: MAJOR,
            beats_per_minute: 108.0,
            chords: [0, 4, 5, 3, 0, 3, 1, 4],
            bass: b"0...4...",
            drum: SILENT,
            arpeggio: b"04749747",
            arpeggio_instrument: &HARP,
            melodies: &[b"0.2.4.7.", b"4.432.4.", b"2.347...", b"7.4.2.10", b"4..54.2."],
        },
        Mood::Surprised => &Style {
            scale: LYDIAN,
            beats_per_minute: 98.0,
            chords: [0, 1, 0, 1, 5, 1, 4, 1],
            bass: b"0.......",
            drum: SILENT,
            arpeggio: b"02479...",
            arpeggio_instrument: &BELL,
            melodies: &[b".....47.", b"......9.", SILENT],
        },
        Mood::Annoyed => &Style {
            scale: DORIAN,
            beats_per_minute: 94.0,
            chords: [0, 3, 0, 6, 0, 3, 2, 4],
            bass: b"0..0..4.",
            drum: SILENT,
            arpeggio: b".4.42.4.",
            arpeggio_instrument: &MARIMBA,
            melodies: &[b"2.10....", b"....432.", SILENT],
        },
        Mood::Angry => &Style {
            scale: HARMONIC_MINOR,
            beats_per_minute: 122.0,
            chords: [0, 0, 5, 4, 0, 3, 5, 4],
            bass: b"0.00.00.",
            drum: b"0..0..0.",
            arpeggio: b"00400420",
            arpeggio_instrument: &MARIMBA,
            melodies: &[b"0..2..4.", b"4..2..0.", SILENT],
        },
        Mood::Frightened => &Style {
            scale: PHRYGIAN,
            beats_per_minute: 88.0,
            chords: [0, 1, 0, 6, 0, 1, 3, 1],
            bass: b"0.......",
            drum: b"00..00..",
            arpeggio: b"..45..4.",
            arpeggio_instrument: &HARP,
            melodies: &[b"7..87...", b"....4.5.", SILENT],
        },
        Mood::Disappointed => &Style {
            scale: MINOR,
            beats_per_minute: 58.0,
            chords: [0, 5, 2, 6, 0, 3, 5, 4],
            bass: b"0.......",
            drum: SILENT,
            arpeggio: b"0.4.9.4.",
            arpeggio_instrument: &HARP,
            melodies: &[b"4..32...", b"2..10...", b"7...4...", SILENT],
        },
    }
}
