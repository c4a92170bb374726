//! The index of an AAC track.

use super::atoms::{MATRIX, SampleTable, atom, media, words};
use crate::audio::Track;

/// Returns an MPEG-4 descriptor, which must be shorter than 128 bytes.
fn descriptor(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&[tag, body.len() as u8][..], &body].concat()
}

fn description() -> Vec<u8> {
    // The decoder is told of MPEG-4 audio, in a stream of sound, with a buffer of 1,536 bytes.
    let rates = words(&[Track::BITS_A_SECOND; 2]);
    let decoder = descriptor(4, &[&[0x40, 0x15, 0, 6, 0], &rates, &descriptor(5, &[&Track::configuration()])]);
    let stream = descriptor(3, &[&[0, 2, 0], &decoder, &descriptor(6, &[&[2]])]);
    let shape = words(&[0, 1, 0, 0, u32::from(Track::CHANNELS) << 16 | 16, 0, Track::RATE << 16]);
    atom(b"stsd", &[&words(&[0, 1]), &atom(b"mp4a", &[&shape, &atom(b"esds", &[&[0; 4], &stream])])])
}

/// `clock` is the film's ticks in a second.
pub(super) fn index(track: &Track, places: &SampleTable, clock: u32) -> Vec<u8> {
    let duration = ((track.samples * u64::from(clock) + u64::from(Track::RATE / 2)) / u64::from(Track::RATE)) as u32;
    let header = atom(b"tkhd", &[&words(&[3, 0, 0, 2, 0, duration, 0, 0, 1, 1 << 24]), &words(&MATRIX), &[0; 8]]);
    // Playing starts after the encoder's delay.
    let edits = atom(b"edts", &[&atom(b"elst", &[&words(&[0, 1, duration, Track::DELAY as u32, 1 << 16])])]);
    let (count, packet, samples) =
        (places.count() as u32, Track::PACKET as u32, track.samples as u32 + Track::DELAY as u32);
    let lengths = Vec::from_iter(
        [[count - 1, packet], [1, samples - (count - 1) * packet]].into_iter().filter(|[count, _]| *count > 0),
    );
    let tables = [
        description(),
        atom(b"stts", &[&words(&[0, lengths.len() as u32]), &words(lengths.as_flattened())]),
        places.tables(),
        // Each packet needs the one before it. Unless told so, Apple's players assume a delay of their own.
        atom(b"sgpd", &[&words(&[1 << 24]), b"roll", &words(&[2, 1]), &(-1_i16).to_be_bytes()]),
        atom(b"sbgp", &[&[0; 4], b"roll", &words(&[1, count, 1])]),
    ];
    atom(b"trak", &[&header, &edits, &media(b"soun", Track::RATE, samples, &atom(b"smhd", &[&[0; 8]]), &tables)])
}
