//! An MP4 file of one H.264 track, with chapters. Frames go straight to the disk, and the index goes before them, in
//! room left for it, so that a browser can play the file as it loads.

use std::fs::File;
use std::io::{Seek, Write};

use super::h264::{Sample, failed};
use crate::diagnostic::Error;

const MATRIX: [u32; 9] = [1 << 16, 0, 0, 0, 1 << 16, 0, 0, 0, 1 << 30];
/// Ticks of the clock in one frame.
const TICKS: u32 = 512;
/// The most chapters that the format takes, and the most bytes in the title of each.
const MAX_CHAPTERS: usize = 255;

pub(super) struct Writer<'f> {
    file: &'f mut File,
    size: [u32; 2],
    frames_a_second: u32,
    chapters: Vec<u8>,
    /// Where the frames start.
    start: usize,
    lengths: Vec<u32>,
    /// From 1.
    keys: Vec<u32>,
    parameters: [Vec<u8>; 2],
}

fn atom(kind: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [&(body.len() as u32 + 8).to_be_bytes()[..], kind, &body].concat()
}

fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_be_bytes()).collect()
}

/// In Nero's form. Of too many, an even spread is kept.
fn chapter_list(chapters: &[(f32, &str)]) -> Vec<u8> {
    let kept = Vec::from_iter(chapters.iter().step_by(chapters.len().div_ceil(MAX_CHAPTERS).max(1)));
    let entry = |&&(seconds, title): &&(f32, &str)| {
        let title = &title[..title.floor_char_boundary(MAX_CHAPTERS)];
        [&((f64::from(seconds) * 1e7) as u64).to_be_bytes()[..], &[title.len() as u8], title.as_bytes()].concat()
    };
    atom(
        b"udta",
        &[&atom(b"chpl", &[&words(&[1 << 24, 0]), &[kept.len() as u8], &Vec::from_iter(kept.iter().flat_map(entry))])],
    )
}

impl<'f> Writer<'f> {
    pub fn new(
        file: &'f mut File,
        size: [usize; 2],
        frames_a_second: u32,
        frames: usize,
        chapters: Vec<(f32, &str)>,
    ) -> Result<Self, Error> {
        let chapters = chapter_list(&chapters);
        let start = 1500 + 8 * frames + chapters.len();
        file.write_all(&vec![0; start]).map_err(failed)?;
        let (size, (lengths, keys, parameters)) = (size.map(|pixels| pixels as u32), Default::default());
        Ok(Self { file, size, frames_a_second, chapters, start, lengths, keys, parameters })
    }

    pub fn add(&mut self, sample: Sample) -> Result<(), Error> {
        self.lengths.push(sample.bytes.len() as u32);
        self.keys.extend(sample.is_key.then_some(self.lengths.len() as u32));
        if self.lengths.len() == 1 {
            self.parameters = sample.parameters;
        }
        self.file.write_all(&sample.bytes).map_err(failed)
    }

    pub fn finish(self) -> Result<(), Error> {
        let head = [atom(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]), self.index()].concat();
        let length = 16 + self.lengths.iter().copied().map(u64::from).sum::<u64>();
        let data = [&words(&[1])[..], b"mdat", &length.to_be_bytes()].concat();
        let spare =
            self.start.checked_sub(head.len() + data.len() + 8).ok_or_else(|| failed("its index is too long"))?;
        self.file
            .rewind()
            .and_then(|()| self.file.write_all(&[head, atom(b"free", &[&vec![0; spare]]), data].concat()))
            .map_err(failed)
    }

    fn index(&self) -> Vec<u8> {
        let ([width, height], clock, duration) =
            (self.size, self.frames_a_second * TICKS, self.lengths.len() as u32 * TICKS);
        let movie = atom(
            b"mvhd",
            &[&words(&[0, 0, 0, clock, duration, 1 << 16, 1 << 24, 0, 0]), &words(&MATRIX), &[0; 24], &words(&[2])],
        );
        let track = atom(
            b"tkhd",
            &[&words(&[3, 0, 0, 1, 0, duration, 0, 0, 0, 0]), &words(&MATRIX), &words(&[width << 16, height << 16])],
        );
        let source = atom(b"dinf", &[&atom(b"dref", &[&words(&[0, 1]), &atom(b"url ", &[&words(&[1])])])]);
        let media = [
            // Its language is "und".
            atom(b"mdhd", &[&words(&[0, 0, 0, clock, duration, 0x55c4 << 16])]),
            atom(b"hdlr", &[&[0; 8], b"vide", &[0; 12], b"levelboard\0"]),
            atom(b"minf", &[&atom(b"vmhd", &[&words(&[1, 0, 0])]), &source, &self.samples()]),
        ];
        atom(b"moov", &[&movie, &atom(b"trak", &[&track, &atom(b"mdia", &[&media.concat()])]), &self.chapters])
    }

    fn samples(&self) -> Vec<u8> {
        let ([width, height], count, [sequence, picture]) = (self.size, self.lengths.len() as u32, &self.parameters);
        let listed = |unit: &[u8]| [&(unit.len() as u16).to_be_bytes()[..], unit].concat();
        let codec = atom(
            b"avcC",
            &[&[1], sequence.get(1..4).unwrap_or_default(), &[0xff, 0xe1], &listed(sequence), &[1], &listed(picture)],
        );
        let shape = words(&[0, 1, 0, 0, 0, 0, width << 16 | height, 72 << 16, 72 << 16, 0]);
        let tables = [
            atom(
                b"stsd",
                &[&words(&[0, 1]), &atom(b"avc1", &[&shape, &[0, 1], &[0; 32], &[0, 24, 0xff, 0xff], &codec])],
            ),
            atom(b"stts", &[&words(&[0, 1, count, TICKS])]),
            atom(b"stss", &[&words(&[0, self.keys.len() as u32]), &words(&self.keys)]),
            atom(b"stsc", &[&words(&[0, 1, 1, count, 1])]),
            atom(b"stsz", &[&words(&[0, 0, count]), &words(&self.lengths)]),
            atom(b"stco", &[&words(&[0, 1, self.start as u32])]),
        ];
        atom(b"stbl", &[&tables.concat()])
    }
}
