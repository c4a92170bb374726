//! Draws the storylines that were chosen into a folder, and tells an observer how far it is.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::assets::Assets;
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::base::output::Folder;
use crate::film::board::{self, Grid, Job, Storyline, Work};
use crate::film::stage::Stage;
use crate::graphics::render::Renderer;
use crate::project::progress::Counter;
use crate::project::{BoardOptions, Observer, Phase, Storyboard};

/// Draws a storyboard into one folder.
pub(super) struct BoardWriter<'e> {
    pub folder: &'e Path,
    pub options: &'e BoardOptions,
    pub grid: Grid,
    pub assets: &'e Assets,
    pub renderer: &'e dyn Renderer,
    pub follow: Option<EntityId>,
}

/// The text and the room colours that the first pages give for the whole level.
#[derive(Default)]
pub(super) struct FrontMatter {
    pub summary: String,
    pub review: String,
    pub room_stages: Vec<Option<u64>>,
}

impl BoardWriter<'_> {
    pub fn draw(
        &self,
        stage: &Stage,
        storylines: &[Storyline],
        front: FrontMatter,
        mut made: Storyboard,
        observer: &mut dyn Observer,
    ) -> Result<Storyboard, Error> {
        let Self { folder, options, grid, assets, renderer, follow } = *self;
        let (output, panels, beats) = (Folder::open(folder, "board")?, Counter::new(observer), AtomicUsize::new(0));
        let job = Job {
            stage,
            idioms: &assets.idioms,
            renderer,
            follow,
            folder: &output,
            mode: options.camera,
            grid,
            medium: options.medium,
            with_masks: options.masks,
            summary: front.summary,
            review: front.review,
            room_stages: front.room_stages,
            // Storylines are drawn side by side, so once there is a panel, only panels are counted.
            on_work: &|work| match work {
                Work::Panel { total } => panels.add(1, |observer, done| observer.drawing(done, total)),
                Work::Beat { total } => panels.add(0, |observer, drawn| match drawn {
                    0 => observer.preparing(Phase::Shots, 1 + beats.fetch_add(1, Ordering::Relaxed), total),
                    _ => observer.drawing(drawn, total),
                }),
                Work::Camera { done, total } => panels.add(0, |observer, drawn| {
                    if drawn == 0 {
                        observer.preparing(Phase::Cameras, done, total);
                    }
                }),
                Work::Page { done, total } => panels.add(0, |observer, _| observer.preparing(Phase::Pdf, done, total)),
            },
        };
        let tally = output.together(|| job.run(storylines))?;
        output.clear_old()?;
        (made.panels, made.pages) = (tally.panels, tally.pages);
        made.files = [board::PDF, board::INDEX].map(|name| folder.join(name)).to_vec();
        made.warnings.extend(tally.warnings.into_iter().chain(assets.workshop.typesetter.missing_glyph_warning()));
        Ok(made)
    }
}
