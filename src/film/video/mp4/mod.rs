//! An MP4 file of one H.264 track, with chapters and perhaps sound. Frames go straight to the disk, and the index goes
//! before them, in room left for it, so that a browser can play the file as it loads.

mod atoms;
mod audio;

use std::fs::File;
use std::io::{Seek, Write};

use super::h264::Sample;
use super::{encoder_failed, failed};
use crate::audio::Track;
use crate::base::diagnostic::Error;
use atoms::{MATRIX, SampleTable, atom, media, words};

/// One frame lasts so many ticks of the clock.
const TICKS: u32 = 512;
/// The format takes at most so many chapters, and as many bytes in the title of each.
const MAX_CHAPTERS: usize = 255;
/// So many packets of sound, about half a second, lie together before the frames that go with them.
const CHUNK: usize = 22;

pub(super) struct Writer<'f> {
    file: &'f mut File,
    size: [u32; 2],
    frames_a_second: u32,
    chapters: Vec<u8>,
    /// The samples start here in the file, and those so far end at `end`.
    start: usize,
    end: u64,
    frames: SampleTable,
    /// Key frames are numbered from 1.
    keys: Vec<u32>,
    parameters: [Vec<u8>; 2],
    sound: Option<(&'f Track, SampleTable)>,
}

/// Returns the chapters in Nero's form. If there are too many, an even spread is kept.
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
        let room = 1500 + 8 * frames + chapters.len();
        let (size, (frames, keys, parameters)) = (size.map(|pixels| pixels as u32), Default::default());
        Self { file, size, frames_a_second, chapters, start: 0, end: 0, frames, keys, parameters, sound: None }
            .reserve(room)
    }

    /// Call it before `add`. The track starts with the first frame.
    pub fn with_sound(self, track: &'f Track) -> Result<Self, Error> {
        // Each chunk of sound also starts a chunk of frames.
        let room =
            1000 + 4 * track.packets.len() + 2 * SampleTable::BYTES_PER_CHUNK * track.packets.len().div_ceil(CHUNK);
        Self { sound: Some((track, SampleTable::default())), ..self }.reserve(room)
    }

    fn reserve(self, room: usize) -> Result<Self, Error> {
        self.file.write_all(&vec![0; room]).map_err(failed)?;
        Ok(Self { start: self.start + room, end: self.end + room as u64, ..self })
    }

    pub fn add(&mut self, sample: Sample) -> Result<(), Error> {
        let heard = (self.frames.count() as u64 + 1) * u64::from(Track::RATE) / u64::from(self.frames_a_second);
        self.add_sound((heard as usize + Track::DELAY).div_ceil(Track::PACKET).next_multiple_of(CHUNK))?;
        self.frames.add(self.end, sample.bytes.len());
        self.end += sample.bytes.len() as u64;
        self.keys.extend(sample.is_key.then_some(self.frames.count() as u32));
        if self.frames.count() == 1 {
            self.parameters = sample.parameters;
        }
        self.file.write_all(&sample.bytes).map_err(failed)
    }

    /// Writes those of the first `count` packets that are not yet written.
    fn add_sound(&mut self, count: usize) -> Result<(), Error> {
        let Some((track, places)) = &mut self.sound else { return Ok(()) };
        let packets = &track.packets[places.count()..count.min(track.packets.len())];
        for packet in packets {
            places.add(self.end, packet.len());
            self.end += packet.len() as u64;
        }
        self.file.write_all(&packets.concat()).map_err(failed)
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.add_sound(usize::MAX)?;
        let head = [atom(b"ftyp", &[b"isom", &words(&[512]), b"isomiso2avc1mp41"]), self.index()].concat();
        let length = 16 + self.end - self.start as u64;
        let data = [&words(&[1])[..], b"mdat", &length.to_be_bytes()].concat();
        let spare = self
            .start
            .checked_sub(head.len() + data.len() + 8)
            .ok_or_else(|| encoder_failed("its index is too long"))?;
        self.file
            .rewind()
            .and_then(|()| self.file.write_all(&[head, atom(b"free", &[&vec![0; spare]]), data].concat()))
            .map_err(failed)
    }

    fn index(&self) -> Vec<u8> {
        let ([width, height], clock, duration) =
            (self.size, self.frames_a_second * TICKS, self.frames.count() as u32 * TICKS);
        let next_track = 2 + u32::from(self.sound.is_some());
        let movie = atom(
            b"mvhd",
            &[
                &words(&[0, 0, 0, clock, duration, 1 << 16, 1 << 24, 0, 0]),
                &words(&MATRIX),
                &[0; 24],
                &words(&[next_track]),
            ],
        );
        let track = atom(
            b"tkhd",
            &[&words(&[3, 0, 0, 1, 0, duration, 0, 0, 0, 0]), &words(&MATRIX), &words(&[width << 16, height << 16])],
        );
        let media = media(b"vide", clock, duration, &atom(b"vmhd", &[&words(&[1, 0, 0])]), &self.tables());
        let sound = self.sound.as_ref().map(|(track, places)| audio::index(track, places, clock));
        atom(b"moov", &[&movie, &atom(b"trak", &[&track, &media]), &sound.unwrap_or_default(), &self.chapters])
    }

    fn tables(&self) -> [Vec<u8>; 4] {
        let ([width, height], count, [sequence, picture]) = (self.size, self.frames.count() as u32, &self.parameters);
        let listed = |unit: &[u8]| [&(unit.len() as u16).to_be_bytes()[..], unit].concat();
        let codec = atom(
            b"avcC",
            &[&[1], sequence.get(1..4).unwrap_or_default(), &[0xff, 0xe1], &listed(sequence), &[1], &listed(picture)],
        );
        let shape = words(&[0, 1, 0, 0, 0, 0, width << 16 | height, 72 << 16, 72 << 16, 0]);
        [
            atom(
                b"stsd",
                &[&words(&[0, 1]), &atom(b"avc1", &[&shape, &[0, 1], &[0; 32], &[0, 24, 0xff, 0xff], &codec])],
            ),
            atom(b"stts", &[&words(&[0, 1, count, TICKS])]),
            atom(b"stss", &[&words(&[0, self.keys.len() as u32]), &words(&self.keys)]),
            self.frames.tables(),
        ]
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn sound_comes_just_before_its_frames_and_the_index_fits() {
        let seconds = 300;
        let samples = seconds * Track::RATE as usize;
        let packets = vec![Box::from(*b"\xf1"); (samples + Track::DELAY).div_ceil(Track::PACKET)];
        let track = Track { packets, samples: samples as u64 };
        for rate in [1, 24, 60] {
            let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
            let writer = Writer::new(&mut file, [16, 16], rate as u32, seconds * rate, Vec::new()).unwrap();
            let mut writer = writer.with_sound(&track).unwrap();
            (0..seconds * rate)
                .for_each(|_| writer.add(Sample { bytes: vec![0xf2], is_key: true, ..Sample::default() }).unwrap());
            writer.finish().unwrap();
            file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
            let data = &bytes[bytes.windows(4).position(|name| name == b"mdat").unwrap() + 12..];
            assert_eq!(data.len(), track.packets.len() + seconds * rate);
            for (frame, (at, _)) in data.iter().enumerate().filter(|&(_, &byte)| byte == 0xf2).enumerate() {
                let heard = ((at - frame) * Track::PACKET - Track::DELAY) as f64 / f64::from(Track::RATE);
                assert!((0.0..0.6).contains(&(heard - (frame + 1) as f64 / rate as f64)), "frame {frame} at {rate}");
            }
        }
    }
}
