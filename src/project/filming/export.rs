//! Writes a film for other tools.

use std::path::Path;

use super::production::Production;
use super::soundtrack::score;
use crate::base::diagnostic::Error;
use crate::base::output::Folder;
use crate::film::export::{Feature, FilmExport};
use crate::project::{Observer, Project, VideoOptions, Videos};

impl Project {
    /// Exports the film that [`Project::video`] makes with the same `options`, frame for frame. It is always the whole
    /// film, and what only bears on the pictures, such as `format`, `stereo` or `renderer`, makes no difference.
    ///
    /// ```no_run
    /// use levelboard::{FilmExport, Project, VideoOptions};
    /// Project::load("levels/heist.yaml")?.export_film("out/heist", FilmExport::Gltf, &VideoOptions::default(), &mut ())?;
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn export_film(
        &self,
        folder: impl AsRef<Path>,
        what: FilmExport,
        options: &VideoOptions,
        observer: &mut dyn Observer,
    ) -> Result<Videos, Error> {
        let options = &VideoOptions { frames: None, ..options.clone() };
        options.check()?;
        let folder = self.folder_for(options.source()?, folder.as_ref());
        self.produce(options, observer, |production, observer, _| {
            let Production { play, reels, voice_over, ref frames, .. } = *production;
            let narration = options.narration.as_ref().zip(voice_over);
            let feature = Feature {
                play,
                reels,
                voice_over,
                has_sound: narration.is_some_and(|(narration, over)| score(play, over, narration).is_some()),
                frames_a_second: options.fps,
                frames: frames.end,
                aspect: options.aspect(),
            };
            feature.write(what, &Folder::open(&folder, "export")?, &mut |done, total| observer.drawing(done, total))
        })
    }
}
