//! Says why a deed is done: by a character's goals, by what made a deed possible, or by what it will be needed for.

use super::Narrator;
use super::prose::{Clause, Piece, embeddable, has_any, infinitive, parsed};
use crate::base::name::EntityId;
use crate::level::rules::{Place, Sense, Step};
use crate::level::story::{Change, Wish};

/// A kind of sentence, with the name of its own slot and what fills that.
type Reason = (&'static str, &'static str, Clause);

impl<'t> Narrator<'t, '_> {
    fn wishes_of(&self, index: usize) -> &'t [Wish] {
        self.event(index).map_or(&[], |event| &event.wishes)
    }

    fn untold_wish(&self, index: usize) -> Option<&'t Wish> {
        self.wishes_of(index).first().filter(|wish| !self.wishes.contains(wish))
    }

    /// Tells the ultimate goal, the first time that it is served.
    pub(super) fn new_wish(&mut self, index: usize) -> Option<Clause> {
        let wish = self.untold_wish(index)?;
        self.wishes.push(wish);
        self.sentence("wish", &[("who", &[Piece::Name(wish.owner)]), ("goal", &parsed(self.stage, &wish.words))])
    }

    /// Returns the sentence for the deed of a cue.
    pub(super) fn deed(&mut self, index: usize, follows_wish: bool) -> Clause {
        let last_kind = std::mem::take(&mut self.last_kind);
        let plain = self.own_words(index).unwrap_or_else(|| parsed(self.stage, &self.cues[index].deed()));
        let Some((actor, deed)) = self.actor(index).zip(self.clause(index)) else { return plain };
        let bare = |kind: &'static str, is_due: bool| is_due.then_some((kind, "", Vec::new()));
        let is_step = !self.cues[index].steps.is_empty() && !follows_wish;
        let previous = index.checked_sub(1).filter(|&previous| !self.cues[previous].steps.is_empty() && is_step);
        let reason = bare("arrival", last_kind == "setting-out")
            .or_else(|| self.purpose(index, actor))
            .or_else(|| bare("setting-out", self.leads_to_deed(index)))
            .or_else(|| self.cause(index).filter(|_| last_kind != "cause"))
            .or_else(|| self.foresight(index).filter(|_| last_kind != "foresight" && !has_any(&deed, &[","])))
            .or_else(|| bare("meanwhile", previous.is_some_and(|previous| self.is_elsewhere(previous, index))))
            .or_else(|| bare("sequel", previous.is_some_and(|previous| self.actor(previous) == Some(actor))));
        let Some((kind, slot, filling)) = reason else { return plain };
        let deed = if kind == "arrival" { self.with_foresight(index, actor, &deed).unwrap_or(deed) } else { deed };
        let sentence = self.sentence(kind, &[("who", &[Piece::Name(actor)]), ("deed", &deed), (slot, &filling)]);
        self.last_kind = if sentence.is_some() { kind } else { "" };
        sentence.unwrap_or(plain)
    }

    /// Returns a deed with its foresight as a clause, for a sentence that has begun with a walk.
    fn with_foresight(&mut self, index: usize, actor: EntityId, deed: &[Piece]) -> Option<Clause> {
        let (kind, slot, later) = self.foresight(index).filter(|_| !has_any(deed, &[","]))?;
        embeddable(&self.sentence(kind, &[("who", &[Piece::Name(actor)]), ("deed", deed), (slot, &later)])?)
    }

    /// Returns the concrete goal, if it is new, and this deed does not reach it at once.
    fn purpose(&mut self, index: usize, actor: EntityId) -> Option<Reason> {
        let wish = self.wishes_of(index).last().filter(|wish| wish.owner == actor && !self.wishes.contains(wish))?;
        self.wishes.push(wish);
        let next = (index + 1..self.cues.len()).find(|&next| self.actor(next) == Some(actor))?;
        (self.wishes_of(next).last() == Some(wish)).then(|| ("purpose", "goal", parsed(self.stage, &wish.words)))
    }

    /// Tests that a cue is a walk that one sentence can join to what its walker does next.
    fn leads_to_deed(&self, index: usize) -> bool {
        self.cues.get(index + 1).is_some_and(|next| next.route.is_empty() && !next.steps.is_empty())
            && !self.cues[index].route.is_empty()
            && self.clause(index).is_some_and(|walk| !has_any(&walk, &[","]))
            && self.actor(index + 1) == self.actor(index)
            && self.clause(index + 1).is_some()
            && self.untold_wish(index + 1).is_none()
            && self.phrasing.sentence("arrival", 0).is_some()
    }

    /// Returns the latest fact that a cue needs, unless that has just been told, or has served as a cause before.
    fn cause(&mut self, index: usize) -> Option<Reason> {
        let is_fresh = |change: &Change| self.told.iter().all(|(told, until)| *told != change || *until < index);
        let needs = self.cues[index].events.iter().flat_map(|event| &self.links[event]).map(|(_, change)| *change);
        let (change, state) = needs.rev().filter(|change| is_fresh(change)).find_map(|change| match change {
            Change::Fact { atom, holds: true } if self.stage.rules.relation(atom.relation).sense == Sense::Plain => {
                Some((change, self.fact(atom, |phrases| &phrases.holds)?))
            }
            _ => None,
        })?;
        self.told.push((change, usize::MAX));
        Some(("cause", "state", state))
    }

    /// A plan has no goals, so this returns the later step that needs what this one brings about.
    fn foresight(&self, index: usize) -> Option<Reason> {
        let own = *self.cues[index].events.last().filter(|_| self.wishes_of(index).is_empty())?;
        let is_own_effect = |&(source, change): &(usize, &Change)| {
            source == own && !matches!(change, Change::Moved { to: Place::Room(_) | Place::OffStage, .. })
        };
        let needs_it =
            |later: &usize| self.cues[*later].events.iter().any(|event| self.links[event].iter().any(is_own_effect));
        let later = (index + 1..self.cues.len()).find(needs_it).filter(|&later| later > index + 1)?;
        let verb = match self.cues[later].steps.last().filter(|_| self.actor(later) == self.actor(index))? {
            Step::Act { action, .. } => self.stage.rules.actions[*action].name.split('-').next()?,
            Step::Walk { .. } => "go",
        };
        Some(("foresight", "later", infinitive(&parsed(self.stage, &self.cues[later].deed()), &[verb])?))
    }

    fn is_elsewhere(&self, previous: usize, index: usize) -> bool {
        let room = |index: usize| self.actor(index).and_then(|actor| self.cues[index].after.room_of(actor));
        self.actor(previous) != self.actor(index)
            && room(previous) != room(index)
            && self.cues[previous].lines.is_empty()
            && self.cues[index]
                .events
                .iter()
                .flat_map(|event| &self.links[event])
                .all(|(source, _)| !self.cues[previous].events.contains(source))
    }
}
