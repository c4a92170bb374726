//! Spoken lines. Each has a cue to itself, but for a first one that the actor says while acting.

use crate::base::name::EntityId;
use crate::film::stage::script::Purpose;
use crate::film::stage::{Cue, Participant, Stage};
use crate::level::setting::Wording;
use crate::level::wording::captions::{self, capitalised};

const SPEAKING: &str = "say";
const LISTENER: &str = "other";
/// As subtitles are read.
const LETTERS_A_SECOND: f32 = 19.0;

#[derive(Clone, Debug)]
pub(crate) struct Utterance {
    pub speaker: EntityId,
    pub words: String,
    pub is_thought: bool,
}

impl Cue<'_> {
    /// Its caption without its line. That of a reply is empty.
    pub fn deed(&self) -> String {
        match self.lines.first() {
            Some(_) if self.events.is_empty() => String::new(),
            Some(line) => self.caption.replacen(&format!(" “{}”", line.words), "", 1),
            None => self.caption.clone(),
        }
    }

    /// Whom its line is said to.
    pub fn listener(&self, stage: &Stage) -> Option<EntityId> {
        let line = self.lines.first().filter(|line| !line.is_thought)?;
        self.named
            .iter()
            .filter_map(|participant| participant.entity())
            .find(|&id| id != line.speaker && stage.is_character(id))
    }

    /// Of its act, which lasts until its line has been read.
    pub(in crate::film::stage) fn seconds(&self) -> f32 {
        let letters = self.lines.first().map_or(0, |_| self.caption.chars().count());
        self.template.seconds.max(0.2).max(letters as f32 / LETTERS_A_SECOND)
    }
}

impl<'a> Stage<'a> {
    pub(in crate::film::stage) fn utterances(&self, wording: &Wording, binding: &[EntityId]) -> Vec<Utterance> {
        let lines = wording.lines.iter();
        lines
            .map(|line| Utterance {
                speaker: line.speaker.resolve(binding),
                words: captions::said(self.setting, &line.words, binding),
                is_thought: line.is_thought,
            })
            .collect()
    }

    /// Leaves each cue with one line at most.
    pub(in crate::film::stage) fn with_replies(&self, cues: Vec<Cue<'a>>) -> Vec<Cue<'a>> {
        let mut all = Vec::new();
        for mut cue in cues {
            let mut lines = std::mem::take(&mut cue.lines).into_iter().peekable();
            let (first, mut addressed) = (all.len(), cue.actor.and_then(Participant::entity));
            cue.lines.extend(lines.next_if(|line| Some(line.speaker) == addressed));
            cue.caption.extend(cue.lines.iter().map(|line| format!(" “{}”", line.words)));
            all.push(cue.clone());
            for line in lines {
                let room = self.room_of(&cue.after, Participant::Entity(line.speaker));
                let caption = format!("{}: “{}”", capitalised(&self.setting.entity(line.speaker).label), line.words);
                // Someone who is off stage, or down, is only heard.
                if room.is_none() || !self.is_character(line.speaker) || self.looks.is_down(&cue.after, line.speaker) {
                    all[first].caption += &format!(" {caption}");
                    continue;
                }
                let others = addressed
                    .into_iter()
                    .chain(cue.actor.iter().chain(&cue.named).filter_map(|participant| participant.entity()));
                let mut listeners = others.filter(|&id| {
                    id != line.speaker
                        && self.is_character(id)
                        && self.room_of(&cue.after, Participant::Entity(id)) == room
                });
                let (speaker, listener) =
                    (Participant::Entity(line.speaker), listeners.next().map(Participant::Entity));
                let mut reply =
                    Cue::new(Purpose::Event, self.workshop.templates.named(SPEAKING), Some(speaker), &cue.after);
                reply.roles.extend(listener.map(|listener| (LISTENER.to_owned(), listener)));
                (reply.key, addressed) =
                    (format!("{} speaks", self.rules.entity(line.speaker).name), Some(line.speaker));
                all.push(Cue { caption, named: Vec::from_iter(listener), lines: vec![line], ..reply });
            }
        }
        all
    }
}
