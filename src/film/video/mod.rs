//! Films a play: as MP4, PNG frames or a GIF, or as a report on each frame. Knows nothing of search.

mod gif;
mod h264;
mod mp4;
mod overlay;
mod report;
mod screens;
mod subtitles;
mod workers;

use std::fs::File;
use std::ops::Range;

use crate::audio::Track;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::geometry::Color;
use crate::base::output::Folder;
use crate::film::camera::Reel;
use crate::film::narrator::{TalkingHead, VoiceOver};
use crate::film::stage::Play;
use crate::graphics::canvas;
use crate::graphics::render::{Frame, Quality, Renderer};
use overlay::Overlays;

pub(crate) use report::explanation;
pub(crate) use screens::{Screens, Window};
pub(crate) use subtitles::Captions;

/// Each run of this many seconds starts with a key frame, and is drawn and encoded by one thread.
const RUN_SECONDS: usize = 2;

/// A pane is one camera's picture in a film.
pub(crate) struct Pane<'p> {
    /// The name is the one that files get, such as `fixed.front.left`.
    pub name: String,
    pub reel: &'p Reel,
    pub window: Window,
}

pub(crate) struct Film<'f, 'a> {
    pub play: &'f Play<'f, 'a>,
    pub renderer: &'f dyn Renderer,
    /// Several panes must be of one size, and are shown side by side under their names.
    pub panes: &'f [Pane<'f>],
    pub frames_a_second: u32,
    pub frames: Range<usize>,
    pub captions: &'f Captions,
    pub burns_captions: bool,
    pub chapters: &'f Captions,
    pub voice_over: Option<&'f VoiceOver>,
    pub head: Option<&'f TalkingHead<'f>>,
    pub sound: Option<&'f Track>,
}

/// This callback is told each time that so many more frames are done.
pub(crate) type OnFrames<'o> = &'o mut dyn FnMut(usize);

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::io(format!("cannot write the video: {cause}")).into()
}

fn encoder_failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::internal(format!("cannot write the video: {cause}")).into()
}

/// Returns the length of a film in frames, which is the same in every mode.
pub(crate) fn frame_count(play: &Play, frames_a_second: u32) -> usize {
    (play.seconds * frames_a_second as f32).ceil().max(1.0) as usize
}

impl<'f, 'a> Film<'f, 'a> {
    /// Returns a film of all of a play, with no words, chapters or sound. `none` must be empty.
    pub fn plain(
        play: &'f Play<'f, 'a>,
        renderer: &'f dyn Renderer,
        panes: &'f [Pane<'f>],
        frames_a_second: u32,
        none: &'f Captions,
    ) -> Self {
        let (frames, (voice_over, head, sound)) = (0..frame_count(play, frames_a_second), Default::default());
        Self {
            play,
            renderer,
            panes,
            frames_a_second,
            frames,
            captions: none,
            burns_captions: false,
            chapters: none,
            voice_over,
            head,
            sound,
        }
    }

    fn time_of(&self, frame: usize) -> f32 {
        frame as f32 / self.frames_a_second as f32
    }

    /// A frame shows until the next, so lips fit the sound best as they are half-way there.
    fn middle_of(&self, frame: usize) -> f32 {
        (frame as f32 + 0.5) / self.frames_a_second as f32
    }

    fn columns(&self) -> usize {
        (self.panes.len() as f32).sqrt().ceil() as usize
    }

    fn pane_size(&self) -> [usize; 2] {
        self.panes[0].window.size.map(|pixels| ((pixels / self.columns()) & !1).max(16))
    }

    /// Where panes are side by side, the captions get a bar of their own.
    pub fn size(&self) -> [usize; 2] {
        if let [pane] = self.panes {
            return pane.window.size;
        }
        let [width, height] = self.pane_size();
        let bar = if self.burns_captions { (self.panes[0].window.size[1] / 12) & !1 } else { 0 };
        [width * self.columns(), height * self.panes.len().div_ceil(self.columns()) + bar]
    }

    fn picture(&self, pane: &Pane, size: [usize; 2], time: f32) -> Result<Frame, Error> {
        let exposure =
            pane.reel.expose(self.play, time, size[0] as f32 / size[1] as f32, |view| pane.window.lens(view));
        self.renderer.draw(&exposure.instant.scene, &exposure.shot.view, size, Quality::Film)
    }

    fn frame(&self, number: usize, overlays: &mut Overlays) -> Result<Frame, Error> {
        let (time, size, typesetter) = (self.time_of(number), self.size(), &self.play.stage.workshop.typesetter);
        let mut frame = match self.panes {
            [pane] => self.picture(pane, size, time)?,
            panes => {
                let ([width, height], [red, green, blue]) = (self.pane_size(), Color::INK.0);
                let mut frame = Frame { size, rgba: [red, green, blue, 255].repeat(size[0] * size[1]) };
                let corners = Vec::from_iter(
                    (0..panes.len()).map(|index| [index % self.columns() * width, index / self.columns() * height]),
                );
                for (pane, [left, top]) in panes.iter().zip(&corners) {
                    let picture = self.picture(pane, [width, height], time)?;
                    for (to, from) in frame.rgba.chunks_mut(size[0] * 4).skip(*top).zip(picture.rgba.chunks(width * 4))
                    {
                        to[left * 4..][..width * 4].copy_from_slice(from);
                    }
                }
                overlays.name_panes(
                    &mut frame,
                    typesetter,
                    panes.iter().map(|pane| pane.name.as_str()).zip(corners),
                    [width, height],
                );
                frame
            }
        };
        if let Some(head) = self.head {
            head.draw_on(&mut frame, self.middle_of(number));
        }
        if self.burns_captions {
            overlays.caption(&mut frame, typesetter, self.captions.at(time), self.panes.len() > 1);
        }
        Ok(frame)
    }

    /// Returns the runs of frames, whose bounds are the same whatever frames are asked for and however many threads
    /// there are.
    fn runs(&self) -> Vec<Range<usize>> {
        let length = RUN_SECONDS * self.frames_a_second as usize;
        let starts = (self.frames.start / length * length..self.frames.end).step_by(length);
        starts.map(|start| start.max(self.frames.start)..(start + length).min(self.frames.end)).collect()
    }

    pub fn write_mp4(&self, file: &mut File, on_frames: OnFrames) -> Result<(), Error> {
        let seconds = self.time_of(self.frames.start)..self.time_of(self.frames.end);
        let mut writer = mp4::Writer::new(
            file,
            self.size(),
            self.frames_a_second,
            self.frames.len(),
            self.chapters.chapters(seconds),
        )?;
        if let Some(track) = self.sound {
            writer = writer.with_sound(track)?;
        }
        let encode = |run: &Range<usize>, tick: &dyn Fn()| {
            let (mut encoder, mut overlays) =
                (h264::Encoder::new(self.size(), self.frames_a_second)?, Overlays::default());
            run.clone()
                .map(|number| encoder.encode(&self.frame(number, &mut overlays)?).inspect(|_| tick()))
                .collect::<Result<Vec<_>, Error>>()
        };
        workers::in_order(
            &self.runs(),
            self.size(),
            encode,
            |samples| samples.into_iter().try_for_each(|sample| writer.add(sample)),
            on_frames,
        )?;
        writer.finish()
    }

    /// `name_of` gives a frame's file in `folder`.
    pub fn write_pngs(
        &self,
        folder: &Folder,
        name_of: impl Fn(usize) -> String + Sync,
        on_frames: OnFrames,
    ) -> Result<(), Error> {
        let write = |run: &Range<usize>, tick: &dyn Fn()| {
            let mut overlays = Overlays::default();
            run.clone().try_for_each(|number| {
                folder.write(&name_of(number), &canvas::png(&self.frame(number, &mut overlays)?)?).map(|_| tick())
            })
        };
        workers::in_order(&self.runs(), self.size(), write, Ok, on_frames)
    }
}
