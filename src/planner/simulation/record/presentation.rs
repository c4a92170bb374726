//! Prepares a replayed story for pictures and charts: its events in an order that is easy to follow, and its tension.

use super::{Chronicle, Entry, Occurrence, Replay};
use crate::base::name::EntityId;
use crate::level::rules::{Atom, State, Step};
use crate::level::story::{Cause, Story};
use crate::level::story_spec::{Emotion, performer};
use crate::planner::simulation::StoryLevel;

impl StoryLevel<'_> {
    /// In a run, several people's walks and actions interleave. For pictures, each walk is put off until it matters,
    /// where that changes nothing.
    pub fn story_to_show(&self, chronicle: &Chronicle, whole: Replay) -> Story {
        let (mut shown, mut put_off): (Vec<Entry>, Vec<(&Entry, [EntityId; 3])>) = Default::default();
        for (entry, &place) in chronicle.entries.iter().zip(&whole.places) {
            let (binding, states) =
                (entry.occurrence.binding(), [whole.story.before(place), &whole.story.events[place].after]);
            if let Occurrence::Step(step @ Step::Walk { door, walker, from, to }) = &entry.occurrence
                && !step.is_move(self.rules)
                && self.rules.doors[*door].effects.is_empty()
            {
                put_off.push((entry, [*walker, *from, *to]));
                continue;
            }
            let rooms =
                Vec::from_iter(states.iter().filter_map(|state| state.room_of(performer(self.rules, &binding))));
            let is_of_all = matches!(entry.occurrence, Occurrence::Staging(_) | Occurrence::Intervention(..));
            let concerns = |who: EntityId| {
                let own = Vec::from_iter(put_off.iter().map(|(_, walk)| walk).filter(|walk| walk[0] == who));
                let ends = own.first().map(|walk| walk[1]).into_iter().chain(own.last().map(|walk| walk[2]));
                is_of_all || binding.contains(&who) || ends.into_iter().any(|room| rooms.contains(&room))
            };
            // The actor's own walk comes last, and leads into the action.
            let mut walkers = Vec::from_iter(self.rules.characters().filter(|&who| concerns(who)));
            walkers.sort_by_key(|who| binding.first() == Some(who));
            for who in walkers {
                shown.extend(put_off.extract_if(.., |(_, walk)| walk[0] == who).map(|(entry, _)| entry.clone()));
            }
            shown.push(entry.clone());
        }
        put_off.sort_by_key(|(_, walk)| walk[0]);
        shown.extend(put_off.into_iter().map(|(entry, _)| entry.clone()));
        let substance = |story: &Story| {
            let values = story
                .end()
                .values
                .iter()
                .filter(|(atom, _)| self.rules.relation(atom.relation).sense.objects().is_none());
            let reactions = story.events.iter().filter(|event| matches!(event.cause, Cause::Reaction(_))).count();
            (story.end().places.clone(), Vec::from_iter(values.map(|(atom, value)| (atom.clone(), *value))), reactions)
        };
        let tidy = self
            .replay(&shown, chronicle.seconds)
            .ok()
            .filter(|tidy| substance(&tidy.story) == substance(&whole.story));
        tidy.unwrap_or(whole).story
    }

    /// Returns the tension before and after each entry, with its time.
    pub fn tension(&self, chronicle: &Chronicle, Replay { story, places, .. }: &Replay) -> Vec<(u32, f32)> {
        let tension = |state: &State| {
            let is_tense = |atom: &Atom| {
                Emotion::TENSE.iter().any(|&emotion| self.spec.emotions[emotion as usize] == atom.relation)
            };
            state.values.iter().filter(|(atom, _)| is_tense(atom)).map(|(_, value)| value).sum::<i32>() as f32
                / self.rules.characters().count() as f32
        };
        let of_entry = |(entry, &place): (&Entry, &usize)| {
            let sequel = story.events[place + 1..]
                .iter()
                .take_while(|event| matches!(event.cause, Cause::Reaction(_) | Cause::Feeling));
            [place, place + 1 + sequel.count()].map(|index| (entry.end, tension(story.before(index))))
        };
        [(0, tension(&story.start))]
            .into_iter()
            .chain(chronicle.entries.iter().zip(places).flat_map(of_entry))
            .collect()
    }
}
