//! Writes a director's choices down: as pins in the level, and as notes and cuts in the director's file.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::film_editor::{FilmEditor, FreeLens, Viewpoint};
use super::{refusal, rounded};
use crate::base::diagnostic::Error;
use crate::base::geometry::best;
use crate::base::rewrite::{changed_meanwhile, rewrite};
use crate::base::yaml::edit::{edited, entry, list, remove_entry};
use crate::film::layout::Room;
use crate::graphics::scene::Lens;
use crate::level::film_settings::FilmStyle;
use crate::level::pin::{Moment, PinKey};

const NEW_FILE: &str = "# How the cinematic mode films the level beside this file.\nformat: 1\n";
/// A cut is timed from an event at most so many seconds before it.
const FARTHEST: f32 = 600.0;

/// A change that a director makes to a film. An `event` is the index of a beat.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub(crate) enum Choice {
    PinView {
        event: usize,
        view: Viewpoint,
        time: f32,
    },
    PinIdiom {
        event: usize,
        idiom: String,
    },
    PinCaption {
        event: usize,
        caption: String,
    },
    Unpin {
        event: usize,
    },
    Priority {
        event: usize,
        priority: f32,
    },
    Style {
        style: FilmStyle,
    },
    /// Only the cuts that it is `replacing` make way for it. To overlap any other is an error.
    Cut {
        time: f32,
        seconds: f32,
        shot: Shot,
        #[serde(default)]
        replacing: Vec<usize>,
    },
    Uncut {
        index: usize,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shot {
    Camera(usize),
    Idiom(String),
    Path(Vec<FreeLens>),
}

/// Writes a camera as a pin or a path has it.
fn camera(lens: &Lens, room: &Room) -> Value {
    let [from, to] = [lens.position, lens.target].map(|at| (at - room.corner()).to_array().map(rounded));
    let mut camera = json!({"from": from, "to": to, "lens": lens.millimetres.clamp(10.0, 300.0).round() as u32});
    if lens.roll.abs() > 1.0 {
        camera["roll"] = json!(lens.roll.round() as i32);
    }
    camera
}

impl FilmEditor<'_, '_> {
    /// Writes the choice down, and returns the path of the file that it changed.
    pub fn choose(&mut self, choice: Choice) -> Result<PathBuf, Error> {
        match choice {
            Choice::PinView { event, view, time } => {
                self.key_of(event)?;
                let (lens, beat, within) =
                    (self.expose(view, time)?.shot.view.lens, self.play.beats[event], time - self.play.starts[event]);
                let moments = [Moment::Acting, Moment::Leaving, Moment::Passing, Moment::Arriving];
                let moments = moments.into_iter().filter_map(|moment| Some((moment, beat.time_of(moment)?)));
                let (when, at) = best(moments, |(_, at)| -(at - within).abs()).unwrap_or_default();
                let room = &self.play.stage.layout.rooms[self.play.stage.focus_room(beat, at)];
                self.pin(event, |pin| {
                    remove_entry(pin, "idiom");
                    (*entry(pin, "camera"), *entry(pin, "when")) = (camera(&lens, room), json!(when));
                })
            }
            Choice::PinIdiom { event, idiom } => self.pin(event, |pin| {
                ["camera", "when"].iter().for_each(|key| remove_entry(pin, key));
                *entry(pin, "idiom") = json!(idiom);
            }),
            // Braces would be placeholders.
            Choice::PinCaption { event, caption } => self.pin(event, |pin| match caption.trim() {
                "" => remove_entry(pin, "caption"),
                words => *entry(pin, "caption") = json!(words.replace('{', "{{").replace('}', "}}")),
            }),
            Choice::Unpin { event } => self
                .pin(event, |pin| ["camera", "when", "idiom", "caption"].iter().for_each(|key| remove_entry(pin, key))),
            Choice::Priority { event, priority } => {
                let key = self.key_of(event)?;
                self.note(false, |notes| {
                    *entry(entry(entry(notes, "events"), key), "priority") = json!(rounded(priority))
                })
            }
            Choice::Style { style } => self.note(false, |notes| *entry(notes, "style") = json!(style.name())),
            Choice::Cut { time, seconds, shot, replacing } => {
                self.replace_cuts(&replacing, Some(self.cut(time, seconds, shot)))
            }
            Choice::Uncut { index } => self.replace_cuts(&[index], None),
        }
    }

    fn key_of(&self, event: usize) -> Result<&str, Error> {
        let key = self.play.beats.get(event).map(|beat| beat.cue.key.as_str());
        let is_known = |key: &&str| PinKey::parse(self.level.rules(), key).is_some();
        key.filter(is_known)
            .ok_or_else(|| refusal("the level has no words for this event, so nothing can be fixed about it"))
    }

    /// Returns which occurrence this is, from 1, of an event that happens more than once.
    fn nth(&self, event: usize) -> Option<usize> {
        let (cue, rules) = (&self.play.beats[event].cue, self.play.stage.rules);
        let PinKey::Event(pattern) = PinKey::parse(rules, &cue.key)? else { return None };
        let alike =
            Vec::from_iter((0..self.story.events.len()).filter(|&index| self.story.event_fits(rules, index, &pattern)));
        alike
            .iter()
            .position(|index| cue.events.last() == Some(index))
            .filter(|_| alike.len() > 1)
            .map(|index| index + 1)
    }

    fn pin(&self, event: usize, change: impl Fn(&mut Value)) -> Result<PathBuf, Error> {
        let (key, nth) = (self.key_of(event)?, self.nth(event).map(|nth| json!(nth.to_string())));
        self.level.edit(&mut |level| {
            let own = entry(entry(level, "pins"), key);
            let (was_list, pins) = (own.is_array(), list(own));
            let place = pins.iter().position(|pin| pin.get("nth") == nth.as_ref()).unwrap_or(pins.len());
            pins.extend((place == pins.len()).then(|| Value::from_iter(nth.clone().map(|nth| ("nth", nth)))));
            change(&mut pins[place]);
            pins.retain(|pin| pin.as_object().is_none_or(|pin| pin.keys().any(|key| key != "nth")));
            match pins.len() {
                0 => remove_entry(entry(level, "pins"), key),
                1 if !was_list => *own = pins.remove(0),
                _ => {}
            }
            if entry(level, "pins").as_object().is_some_and(|pins| pins.is_empty()) {
                remove_entry(level, "pins");
            }
        })
    }

    /// Writes a cut. It is timed from an event, so that it keeps its place when the level changes.
    fn cut(&self, time: f32, seconds: f32, shot: Shot) -> Value {
        let anchors = self
            .coverage
            .covered
            .iter()
            .enumerate()
            .filter_map(|(beat, one)| Some((self.key_of(beat).ok()?, one.anchor?)));
        let mut cut = match best(anchors.filter(|(_, at)| (0.0..FARTHEST).contains(&(time - at))), |anchor| anchor.1) {
            Some((key, at)) => json!({"film": self.name, "at": key, "after": rounded(time - at)}),
            None => json!({"film": self.name, "at": rounded(time)}),
        };
        cut["seconds"] = json!(rounded(seconds));
        match shot {
            Shot::Camera(number) => cut["camera"] = json!(number),
            Shot::Idiom(name) => cut["idiom"] = json!(name),
            Shot::Path(points) => {
                let (stage, lenses) = (self.play.stage, Vec::from_iter(points.iter().map(FreeLens::lens)));
                let middle = lenses.get(lenses.len() / 2).map(|lens| lens.position.truncate()).unwrap_or_default();
                let room = stage.layout.room_nearest(self.room_at(time), middle);
                if stage.setting.rooms.len() > room {
                    cut["room"] = json!(stage.setting.entities[room].name);
                }
                cut["path"] = lenses.iter().map(|lens| camera(lens, &stage.layout.rooms[room])).collect();
            }
        }
        cut
    }

    /// `old` holds indices among the cuts of the director's file. The cuts of other films stay.
    fn replace_cuts(&self, old: &[usize], new: Option<Value>) -> Result<PathBuf, Error> {
        let gone =
            Vec::from_iter(self.coverage.orders.iter().map(|order| order.index).filter(|index| old.contains(index)));
        self.note(!gone.is_empty(), |notes| {
            let cuts = list(entry(notes, "cuts"));
            let kept = std::mem::take(cuts).into_iter().enumerate().filter(|(index, _)| !gone.contains(index));
            cuts.extend(kept.map(|(_, cut)| cut).chain(new));
        })
    }

    /// A change that goes `by_place` holds only for the file that the film was planned by.
    fn note(&self, by_place: bool, change: impl FnOnce(&mut Value)) -> Result<PathBuf, Error> {
        let path = &self.director_file;
        let name = path.display().to_string();
        rewrite(path, |text| {
            (!by_place || text == self.notes).then_some(()).ok_or_else(|| changed_meanwhile(&name))?;
            let text = edited(&name, if text.trim().is_empty() { NEW_FILE } else { text }, |notes| {
                change(notes);
                Ok(())
            })?;
            let notes = self.level.project.read_notes((&name, text.as_bytes()), self.name, &self.level.assets)?;
            notes.check(self.play, self.story).map(|()| text)
        })?;
        Ok(path.clone())
    }
}
