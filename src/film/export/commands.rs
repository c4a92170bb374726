//! A film as timed commands, for an engine that has its own set, characters and animations.

use glam::{Vec2, Vec3};
use serde_json::{Map, Value, json};

use super::curve::{Blend, Key, thinned};
use super::{Feature, Progress, Shot, rounded};
use crate::base::name::EntityId;
use crate::film::camera::Reel;
use crate::film::stage::{Deed, Order, Participant, Spot};
use crate::graphics::scene::Lens;
use crate::level::story::Change;
use crate::level::wording::Words;

/// A path may stray by so many metres, and a camera by so many degrees.
const TOLERANCE: f32 = 0.02;

pub(super) struct CommandList {
    /// The heading describes the whole film.
    pub heading: Value,
    pub events: Vec<Value>,
    /// Commands are in the order of their times.
    pub commands: Vec<Command>,
}

pub(super) struct Command {
    pub times: [f32; 2],
    /// This is the first frame that shows the command.
    pub frame: usize,
    /// The command belongs to the event with this index.
    pub event: usize,
    pub verb: &'static str,
    pub details: Value,
}

fn point(at: Vec3) -> [f64; 3] {
    at.to_array().map(rounded)
}

fn direction(facing: Vec2) -> [f64; 2] {
    facing.to_array().map(rounded)
}

impl Feature<'_, '_> {
    pub(super) fn commands(&self, name: &str, reel: &Reel, progress: &mut Progress) -> CommandList {
        let (play, lenses, captions) = (self.play, self.lenses(reel, progress), self.captions());
        let mut commands = Vec::from_iter(play.orders().iter().filter_map(|order| self.ordered(order)));
        commands.extend(self.shots(reel).iter().map(|shot| self.set_camera(shot, &lenses[shot.frames.clone()])));
        commands.extend(self.speeches());
        commands.extend(captions.timed().iter().map(|(times, text)| {
            self.command([times.start, times.end], play.latest(times.start), "caption", json!({"text": text}))
        }));
        commands.sort_by(|a, b| a.times[0].total_cmp(&b.times[0]));
        let events = play.beats.iter().enumerate().map(|(index, beat)| {
            json!({"time": rounded(play.starts[index]), "seconds": rounded(beat.seconds), "steps": self.steps(index),
                "template": beat.cue.template.name, "caption": beat.cue.caption})
        });
        let heading = json!({"format": 1, "title": self.title(), "camera": name, "fps": self.frames_a_second,
            "frames": self.frames, "aspect": rounded(self.aspect)});
        CommandList { heading, events: events.collect(), commands }
    }

    /// A command is cut short where the film ends.
    fn command(&self, times: [f32; 2], event: usize, verb: &'static str, details: Value) -> Command {
        let times = [times[0], times[1].min(self.time_of(self.frames)).max(times[0])];
        Command { times, frame: self.frame_from(times[0]).min(self.frames - 1), event, verb, details }
    }

    fn name_of(&self, entity: EntityId) -> String {
        self.play.stage.name(Participant::Entity(entity))
    }

    fn ordered(&self, Order { beat, times, deed }: &Order) -> Option<Command> {
        let (stage, name) = (self.play.stage, |entity: &EntityId| self.name_of(*entity));
        let door_name = |door: &usize| stage.name(Participant::Door(*door));
        let (verb, details) = match deed {
            Deed::Place(what, Spot { room, at, facing }) => (
                "place",
                json!({"what": name(what), "room": stage.room_name(*room), "at": point(*at), "facing": direction(*facing)}),
            ),
            Deed::Attach { what, holder } => ("attach", json!({"what": name(what), "to": name(holder)})),
            Deed::Remove(what) => ("remove", json!({"what": name(what)})),
            Deed::Go { who, manner, path } => {
                let (_, end) = path.last()?;
                let keys = Vec::from_iter(
                    path.iter().map(|(time, spot)| Key { time: *time, value: spot.at.to_array().to_vec() }),
                );
                let path = thinned(&keys, Blend::Straight, TOLERANCE)
                    .map(|key| json!({"time": rounded(key.time), "at": point(Vec3::from_slice(&key.value))}));
                let details = json!({"who": name(who), "room": stage.room_name(end.room), "manner": manner, "at": point(end.at),
                    "facing": direction(end.facing), "path": Vec::from_iter(path)});
                ("go-to", details)
            }
            Deed::Turn(who, spot) => ("turn", json!({"who": name(who), "facing": direction(spot.facing)})),
            Deed::Act { who, role } => {
                let beat = self.play.beats[*beat];
                let others = beat.roles().iter().filter(|(_, participant)| *participant != Participant::Entity(*who));
                let others =
                    Map::from_iter(others.map(|(role, participant)| (role.clone(), stage.name(*participant).into())));
                (
                    "animate",
                    json!({"who": name(who), "animation": beat.cue.template.name, "role": role, "with": others}),
                )
            }
            Deed::Pass { who, door } => ("use-door", json!({"who": name(who), "door": door_name(door)})),
            Deed::Swing { door, is_open } => ("set-door", json!({"door": door_name(door), "open": is_open})),
            Deed::Change(change) => {
                let (atom, value) = match change {
                    Change::Fact { atom, holds } => (atom, json!(holds)),
                    Change::Number { atom, to, .. } => (atom, json!(to)),
                    Change::Moved { .. } => return None,
                };
                if stage.rules.is_depiction(atom.relation) {
                    return None;
                }
                let (fact, relation) =
                    (Words::by_name(stage.rules).atom(atom), &stage.rules.relation(atom.relation).name);
                (
                    "set-fact",
                    json!({"fact": fact, "value": value, "relation": relation, "of": Vec::from_iter(atom.entities.iter().map(name))}),
                )
            }
        };
        Some(self.command(*times, *beat, verb, details))
    }

    /// `lenses` has a lens for each frame of the shot.
    fn set_camera(&self, shot: &Shot, lenses: &[Lens]) -> Command {
        let key = |(frame, lens): (usize, &Lens)| {
            let (up, fov) = (lens.eye_from_set().matrix3.transpose() * Vec3::Y, lens.vertical_degrees(self.aspect));
            // A turn shows far more than a shift of the same size.
            let value = [lens.position, lens.target, up * 5.0].iter().flat_map(Vec3::to_array).chain([fov]).collect();
            Key { time: self.time_of(frame), value }
        };
        let keys = Vec::from_iter(shot.frames.clone().zip(lenses).map(key));
        let mut kept = Vec::from_iter(thinned(&keys, Blend::Straight, TOLERANCE));
        if matches!(kept[..], [first, last] if first.value == last.value) {
            kept.pop();
        }
        let path = kept.iter().map(|Key { time, value }| {
            let [position, target, up] = [0, 3, 6].map(|first| Vec3::from_slice(&value[first..]));
            json!({"time": rounded(*time), "position": point(position), "target": point(target), "up": point(up.normalize_or_zero()), "fov": rounded(value[9])})
        });
        let times = [shot.frames.start, shot.frames.end].map(|frame| self.time_of(frame));
        let details = json!({"shot": shot.number, "idiom": shot.clip.idiom, "subjects": self.subjects(shot),
            "orthographic": lenses[0].is_orthographic, "path": Vec::from_iter(path)});
        self.command(times, self.play.latest(times[0]), "set-camera", details)
    }

    /// With a narrator, all speeches are timed as they are heard, and the narrator's own have no speaker.
    fn speeches(&self) -> Vec<Command> {
        let play = self.play;
        let speak = |times: [f32; 2], beat: usize, speaker: Option<EntityId>, text: &str| {
            let cue = &play.beats[beat].cue;
            let line = cue.lines.first().filter(|line| Some(line.speaker) == speaker);
            let [who, to] = [speaker, line.and(cue.listener(play.stage))].map(|one| one.map(|one| self.name_of(one)));
            let is_thought = line.is_some_and(|line| line.is_thought);
            self.command(times, beat, "speak", json!({"who": who, "to": to, "text": text, "thought": is_thought}))
        };
        let mut lines = play
            .beats
            .iter()
            .enumerate()
            .flat_map(|(index, beat)| beat.cue.lines.iter().map(move |line| (index, line)));
        let Some(voice_over) = self.voice_over else {
            let times = |beat: usize| play.beats[beat].act.map(|time| play.starts[beat] + time);
            return lines.map(|(beat, line)| speak(times(beat), beat, Some(line.speaker), &line.words)).collect();
        };
        let spoken = voice_over.0.iter().map(|spoken| {
            // The characters' lines are heard in their order.
            let (times, utterance) = (&spoken.times, &spoken.utterance);
            let beat = utterance.speaker.and_then(|_| lines.next()).map_or(play.latest(times.start), |(beat, _)| beat);
            speak([times.start, times.end], beat, utterance.speaker, &utterance.text)
        });
        spoken.collect()
    }
}
