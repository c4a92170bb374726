//! Films a performance, as H.264 in MP4. Knows nothing of search.

mod encode;
mod subtitles;

use std::fs::File;

use rayon::prelude::*;

use crate::camera::{CameraMode, Performance};
use crate::diagnostic::Error;
use crate::render::{Frame, Quality, Renderer};

pub(crate) use subtitles::web_vtt;

use encode::Mp4Writer;

pub(crate) struct Film<'f, 's, 'a> {
    pub performance: &'f Performance<'s, 'a>,
    pub renderer: &'f dyn Renderer,
    pub size: [usize; 2],
    pub frames_a_second: u32,
    pub with_subtitles: bool,
}

impl Film<'_, '_, '_> {
    /// The same in every mode.
    pub fn frames(&self) -> usize {
        (self.performance.seconds() * self.frames_a_second as f32).ceil() as usize
    }

    fn frame(&self, mode: CameraMode, number: usize) -> Frame {
        let (take, time) = self.performance.locate(number as f32 / self.frames_a_second as f32);
        let (instant, shot) = self.performance.shoot(mode, take, time);
        let mut frame = self.renderer.draw(&instant.scene, &shot.view, self.size, Quality::Film).unwrap();
        if self.with_subtitles {
            subtitles::burn_in(
                &mut frame,
                &self.performance.stage.workshop.typesetter,
                &self.performance.takes[take].beat.cue.caption,
            );
        }
        frame
    }

    /// `on_frames` is told each time that so many more are done.
    pub fn write(&self, mode: CameraMode, file: &mut File, on_frames: &mut dyn FnMut(usize)) -> Result<(), Error> {
        let mut writer = Mp4Writer::new(file, self.size, self.frames_a_second)?;
        let (batch, mut ready) = (4 * rayon::current_num_threads().min(8), Vec::new());
        // One batch is encoded while the next is drawn.
        for start in (0..self.frames() + batch).step_by(batch) {
            let draw = || {
                (start..self.frames().min(start + batch))
                    .into_par_iter()
                    .map(|number| encode::picture(&self.frame(mode, number)))
                    .collect()
            };
            let (written, next) = rayon::join(|| ready.iter().try_for_each(|picture| writer.add(picture)), draw);
            written?;
            on_frames(std::mem::replace(&mut ready, next).len());
        }
        writer.finish()
    }
}
