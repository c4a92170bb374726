//! A short animated picture, with one palette, in which each frame holds only what has changed.
//!
//! The GIF encoder of `image` finds a palette for every frame, which is slower and gives larger files.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;

use color_quant::NeuQuant;

use super::overlay::Overlays;
use super::{Film, OnFrames, RUN_SECONDS, failed, workers};
use crate::base::diagnostic::Error;

const HIGHLIGHTS: usize = 5;
/// So many seconds are shown before a climax, and after it.
const ROUND_CLIMAX: [f32; 2] = [1.0, 1.0];
/// A beat that passes a door loses this much priority, as walking is seldom a highlight.
const TRAVEL_PENALTY: f32 = 9.0;
const PALETTE_FRAMES: usize = 12;
/// A pixel that stays as it was gets this index.
const UNCHANGED: u8 = 255;

impl Film<'_, '_> {
    /// Returns the frames round the climaxes that matter most, spread over the story.
    pub fn highlights(&self) -> Vec<Range<usize>> {
        let beats = Vec::from_iter(usize::from(self.play.beats.len() > 1)..self.play.beats.len());
        let priority = |index: &&usize| {
            self.play.beats[**index].cue.template.priority
                - f32::from(self.play.beats[**index].doors_passed() > 0) * TRAVEL_PENALTY
        };
        let chosen = beats
            .chunks(beats.len().div_ceil(HIGHLIGHTS))
            .filter_map(|beats| crate::base::geometry::best(beats, priority));
        let (frame, mut end) =
            (|seconds: f32| ((seconds * self.frames_a_second as f32).ceil() as usize).min(self.frames.end), 0);
        let run = |&index: &usize| {
            let start = frame(self.play.climax_of(index) - ROUND_CLIMAX[0]).max(end);
            end = frame(self.play.climax_of(index) + ROUND_CLIMAX[1]).max(start);
            start..end
        };
        chosen.map(run).filter(|run| !run.is_empty()).collect()
    }

    pub fn write_gif(&self, file: &mut File, parts: &[Range<usize>], on_frames: OnFrames) -> Result<(), Error> {
        let (numbers, [width, height]) =
            (Vec::from_iter(parts.iter().cloned().flatten()), self.size().map(|pixels| pixels as u16));
        let mut sampled = Vec::new();
        for &number in numbers.iter().step_by(numbers.len().div_ceil(PALETTE_FRAMES).max(1)) {
            let rgba = self.frame(number, &mut Overlays::default())?.rgba;
            sampled.extend(rgba.as_chunks::<4>().0.iter().step_by((rgba.len() / 200_000) | 1).flatten());
        }
        let palette = NeuQuant::new(3, UNCHANGED.into(), &sampled);
        // The nearest colour of the palette is looked up by the top six bits of each channel.
        let nearest = Vec::from_iter((0..1_u32 << 18).map(|color| {
            palette.index_of(&[color >> 12, color >> 6, color, 63].map(|channel| (channel as u8) << 2 | 2)) as u8
        }));
        let mut encoder =
            gif::Encoder::new(BufWriter::new(file), width, height, &palette.color_map_rgb()).map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        let encode = |run: &&[usize], tick: &dyn Fn()| {
            let (mut overlays, mut last) =
                (Overlays::default(), vec![UNCHANGED; usize::from(width) * usize::from(height)]);
            let picture = |&number: &usize| {
                let change = |(pixel, last): (&[u8; 4], &mut u8)| {
                    let index =
                        nearest[pixel[..3].iter().fold(0, |color, &channel| color << 6 | usize::from(channel >> 2))];
                    if std::mem::replace(last, index) == index { UNCHANGED } else { index }
                };
                let indices = Vec::from_iter(
                    self.frame(number, &mut overlays)?.rgba.as_chunks::<4>().0.iter().zip(&mut last).map(change),
                );
                let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, Some(UNCHANGED));
                let hundredths = |number: usize| number * 100 / self.frames_a_second as usize;
                frame.delay = (hundredths(number + 1) - hundredths(number)) as u16;
                frame.make_lzw_pre_encoded();
                tick();
                Ok(frame)
            };
            run.iter().map(picture).collect::<Result<Vec<_>, Error>>()
        };
        let write = |frames: Vec<gif::Frame>| {
            frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame)).map_err(failed)
        };
        workers::in_order(
            &Vec::from_iter(numbers.chunks(RUN_SECONDS * self.frames_a_second as usize)),
            self.size(),
            encode,
            write,
            on_frames,
        )?;
        encoder.into_inner().map_err(failed)?.flush().map_err(failed)
    }
}
