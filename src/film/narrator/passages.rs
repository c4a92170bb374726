//! Composes what is said about each cue: a new wish, the deed with its reason, its line, and its results.

use std::collections::BTreeMap;

use super::Phrasing;
use super::prose::{Clause, Piece, Realiser, Utterance, embeddable, filled, parsed, tagged};
use crate::base::mood::Mood;
use crate::base::name::EntityId;
use crate::film::stage::{Cue, Participant, Purpose, Stage};
use crate::level::story::{Change, Event, Links, Story, Wish};
use crate::level::wording::captions::{self, capitalised};

pub(crate) struct Passage {
    pub utterances: Vec<Utterance>,
    /// So many of the utterances come before the deed.
    pub lead: usize,
    pub mood: Mood,
    pub starts_paragraph: bool,
}

pub(crate) struct Narrator<'t, 'a> {
    pub(super) stage: &'t Stage<'a>,
    pub(super) story: &'t Story,
    pub(super) cues: &'t [&'t Cue<'a>],
    pub(super) phrasing: &'t Phrasing,
    pub(super) links: Links<'t>,
    realiser: Realiser<'t, 'a>,
    /// This counts how often each kind of sentence has been used.
    uses: BTreeMap<&'static str, usize>,
    /// These wishes and changes have been told already. Each change has the last cue at which it is too soon to repeat
    /// it.
    pub(super) wishes: Vec<&'t Wish>,
    pub(super) told: Vec<(&'t Change, usize)>,
    /// The kind of the last deed's sentence.
    pub(super) last_kind: &'static str,
}

impl<'t, 'a> Narrator<'t, 'a> {
    /// Returns a passage for each cue. `ending` is that of a story. With none, the narrator says that the level is won.
    pub fn tell(
        stage: &'t Stage<'a>,
        story: &'t Story,
        cues: &'t [&'t Cue<'a>],
        phrasing: &'t Phrasing,
        ending: Option<&str>,
    ) -> Vec<Passage> {
        let (uses, wishes, told, last_kind) = Default::default();
        let (links, realiser) = (story.all_links(stage.rules), Realiser::new(stage, phrasing));
        let mut narrator = Self { stage, story, cues, phrasing, links, realiser, uses, wishes, told, last_kind };
        let mut passages = Vec::from_iter((0..cues.len()).map(|index| narrator.passage(index)));
        let ending = ending.map(|text| parsed(stage, text)).or_else(|| narrator.sentence("won", &[]));
        if let (Some(last), Some(ending)) = (passages.last_mut(), ending) {
            narrator.realiser.forget();
            last.utterances.extend(narrator.realiser.write(&ending, last.mood));
        }
        passages
    }

    pub(super) fn sentence(&mut self, kind: &'static str, slots: &[(&str, &[Piece])]) -> Option<Clause> {
        let uses = self.uses.entry(kind).or_default();
        *uses += 1;
        self.phrasing.sentence(kind, *uses - 1).map(|pattern| filled(pattern, slots))
    }

    pub(super) fn actor(&self, index: usize) -> Option<EntityId> {
        let cue = self.cues.get(index).filter(|cue| cue.purpose == Purpose::Event)?;
        cue.actor.and_then(Participant::entity)
    }

    /// Returns the last event that a cue shows.
    pub(super) fn event(&self, index: usize) -> Option<&'t Event> {
        Some(&self.story.events[*self.cues.get(index)?.events.last()?])
    }

    /// Returns the narrator's own words for a cue, where the level has some.
    pub(super) fn own_words(&self, index: usize) -> Option<Clause> {
        let event = self.event(index)?;
        let text =
            captions::said(self.stage.setting, event.wording(self.stage.setting)?.narrates.as_ref()?, &event.binding);
        Some(tagged(parsed(self.stage, &text)))
    }

    /// Returns a cue's deed as a clause about its actor.
    pub(super) fn clause(&self, index: usize) -> Option<Clause> {
        let actor = self.actor(index).filter(|_| self.own_words(index).is_none())?;
        embeddable(&parsed(self.stage, &self.cues[index].deed())).filter(|clause| clause[0] == Piece::Name(actor))
    }

    fn passage(&mut self, index: usize) -> Passage {
        let (cue, is_same_actor) = (self.cues[index], index > 0 && self.actor(index) == self.actor(index - 1));
        let starts_paragraph = cue.purpose == Purpose::Establishing || !cue.steps.is_empty() && !is_same_actor;
        if starts_paragraph {
            self.realiser.forget();
        }
        let wish = self.new_wish(index);
        let deed = self.deed(index, wish.is_some());
        let results = self.results(index);
        let felt =
            results.iter().flatten().find_map(|piece| if let Piece::Tag(mood) = piece { Some(*mood) } else { None });
        let own_mood = self.event(index).and_then(|event| event.wording(self.stage.setting)?.mood);
        let mood = own_mood.or(cue.template.mood).or(felt).unwrap_or_default();
        let mut utterances = wish.map(|wish| self.realiser.write(&wish, Mood::Natural)).unwrap_or_default();
        let lead = utterances.len();
        utterances.extend(self.realiser.write(&deed, mood));
        for line in &cue.lines {
            utterances.push(Utterance { speaker: Some(line.speaker), text: line.words.clone(), mood });
            self.realiser.forget();
        }
        utterances.extend(results.iter().flat_map(|results| self.realiser.write(results, mood)));
        Passage { utterances, lead, mood, starts_paragraph }
    }
}

impl Utterance {
    /// Returns the text as it stands in a subtitle or a walkthrough.
    pub fn written(&self, stage: &Stage) -> String {
        let text = Vec::from_iter(self.text.split_whitespace()).join(" ");
        match self.speaker {
            Some(speaker) => format!("{}: “{text}”", capitalised(&stage.setting.entity(speaker).label)),
            None => text,
        }
    }
}
