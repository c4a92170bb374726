//! One panel: its picture with its marks, its mask, and its record.

use std::sync::Arc;

use super::id_buffer::IdBuffer;
use super::panel_record::PanelRecord;
use super::ribbons::add_ribbons;
use super::sketch::Sketch;
use super::storyline::Storyline;
use super::style::Medium;
use crate::base::diagnostic::Error;
use crate::base::output::Folder;
use crate::film::camera::{Exposure, Performance, Reel, Shot};
use crate::film::stage::{Participant, Play, Presence, Purpose};
use crate::graphics::canvas;
use crate::graphics::render::{Frame, Renderer};
use crate::graphics::scene::View;

pub(super) struct Panel {
    pub shot: Shot,
    /// This picture has the size that the panel has on the page.
    pub small: Frame,
    pub jpeg: Arc<Vec<u8>>,
    pub record: PanelRecord,
}

/// Draws panels, and writes each into a folder.
pub(super) struct PanelWriter<'w> {
    pub renderer: &'w dyn Renderer,
    pub folder: &'w Folder,
    pub pixels: [usize; 2],
    pub medium: Medium,
    pub with_masks: bool,
}

impl PanelWriter<'_> {
    /// `rig` is the film that the panels are frames of, unless the mode is the cinematic one.
    pub fn write(
        &self,
        performance: &Performance,
        rig: Option<&(Play, Reel)>,
        index: usize,
        storyline: &Storyline,
    ) -> Result<Panel, Error> {
        let (stage, take) = (performance.stage, &performance.takes[index]);
        let rigged = rig.filter(|_| take.beat.cue.purpose != Purpose::Establishing).and_then(|(play, reel)| {
            let Exposure { instant, shot } =
                reel.expose(play, play.starts[index] + take.shot.time, performance.aspect, |view| view.lens);
            // What happens where the rig is not gets its own shot.
            let shot = Shot {
                time: take.shot.time,
                moment: take.shot.moment,
                view: View { sun: shot.view.light, ..shot.view },
                ..shot
            };
            let (room, clip) =
                (stage.focus_room(&take.beat, shot.time), &reel.clips[reel.clip_at(play.starts[index] + shot.time)]);
            (instant.room == room || clip.subjects.first() == take.beat.cue.actor.as_ref()).then_some((instant, shot))
        });
        let is_rigged = rigged.is_some();
        let (mut instant, shot) =
            rigged.unwrap_or_else(|| (stage.instant(&take.beat, take.shot.time, take.shot.framing), take.shot.clone()));
        let is_seen = |participant: &Participant| participant.entity() != shot.framing.eyes_of;
        let found = take.subjects().filter(is_seen).filter_map(|participant| instant.find(stage, participant));
        let mut subjects: Vec<Presence> = found.filter(|found| instant.is_at_hand(found)).cloned().collect();
        subjects.dedup_by_key(|subject| subject.tag);
        add_ribbons(performance, index, &shot, &mut instant);
        instant.scene.is_pale = self.medium == Medium::Pencil;

        let ids = IdBuffer::new(&instant.scene, &shot, self.pixels);
        let sketch = Sketch::new(performance, index, (&instant, &shot), storyline);
        let frame = sketch.draw(self.renderer, self.pixels, self.medium, Some(&ids.tags))?;
        let [image, mask] =
            ["png", "mask.png"].map(|ending| format!("{}/panel-{:02}.{ending}", storyline.id, index + 1));
        self.folder.write(&image, &canvas::png(&frame)?)?;
        let mut record = PanelRecord::new(stage, take, &shot, &instant, image, frame.size);
        record.changes = storyline.chips(performance, index).into_iter().map(|chip| chip.text).collect();
        record.subjects = subjects.iter().enumerate().map(|(nth, one)| ids.measure(stage, one, nth)).collect();
        record.faults.extend(take.faults.iter().filter(|_| !is_rigged));
        if self.with_masks {
            self.folder.write(&mask, &canvas::png(&ids.mask(&subjects))?)?;
            record.mask = Some(mask);
        }
        Ok(Panel { small: canvas::downsampled(&frame, 2), jpeg: Arc::new(canvas::jpeg(&frame)?), shot, record })
    }
}
