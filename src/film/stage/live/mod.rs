//! Acts a story while it is made up. Each beat starts once its participants are free, and the player is steered.
//!
//! What is shown is the truth, less the changes of the beats that have yet to end. So it may lag, but it cannot drift.

mod puppet;

use std::collections::{BTreeMap, BTreeSet};

use super::blocking::Crossing;
use super::open_floor::STANDING_ROOM;
use super::play::participants_in;
use super::{Beat, Cue, Participant, Placement, Play, Purpose, Spot, Stage};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::rules::{State, Step};
use crate::level::story::{Cause, Change, Story, changes_between};
use puppet::Puppet;

pub(crate) use puppet::{Doorstep, Steering};

/// A beat is kept so long after its end, for poses to ease out of it.
const AFTERGLOW_SECONDS: f32 = 0.6;
/// The backdrop lasts this long beyond the present, so that nothing eases out toward its end.
const BACKDROP_SPARE_SECONDS: f32 = 10.0;
/// Each passage remembers so many crossings.
const CROSSINGS_KEPT: usize = 6;

pub(crate) struct Live<'s, 'a> {
    pub stage: &'s Stage<'a>,
    pub now: f32,
    truth: State,
    shown: Placement,
    /// The parts are in the order in which they were cued.
    parts: Vec<Part<'a>>,
    /// So many parts have come true.
    count: usize,
    /// Each passage has its crossings, each with the start of its beat.
    crossings: BTreeMap<usize, Vec<(f32, Crossing)>>,
    puppet: Option<Puppet>,
}

struct Part<'a> {
    cue: Cue<'a>,
    standing: Standing,
    participants: BTreeSet<Participant>,
    /// A part gets its start and its beat once its participants are free.
    beat: Option<(f32, Beat<'a>)>,
}

enum Standing {
    /// Someone is at it, and it is not to take effect before a time.
    Begun(EntityId, f32),
    /// It has its place in the order of those that have happened, and these changes are yet to be shown.
    HasHappened(usize, Vec<Change>),
    Shown,
}

impl Part<'_> {
    fn is_begun_by(&self, who: EntityId) -> bool {
        matches!(self.standing, Standing::Begun(own, _) if own == who)
    }

    fn holds_participants(&self) -> bool {
        !matches!(self.standing, Standing::Shown)
    }
}

impl<'s, 'a> Live<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>, state: &State, player: Option<EntityId>) -> Self {
        let (shown, (parts, crossings)) = (Placement::first(stage, state), Default::default());
        Self {
            stage,
            now: 0.0,
            truth: state.clone(),
            shown,
            parts,
            count: 0,
            crossings,
            puppet: player.map(|who| Puppet::new(&stage.cast.characters, who)),
        }
    }

    /// Returns where someone or something is, if no beat has them.
    pub fn resting_spot(&self, entity: EntityId) -> Option<Spot> {
        self.shown.spot(entity)
    }

    /// Returns whether a beat has or awaits `who`, other than a step of their own that they can still think better of.
    pub fn is_held(&self, who: EntityId) -> bool {
        let is_committed = |part: &Part| match &part.beat {
            _ if !part.is_begun_by(who) => true,
            Some((start, beat)) => self.now - start >= beat.act[0],
            None => false,
        };
        self.parts.iter().any(|part| {
            part.holds_participants() && part.participants.contains(&Participant::Entity(who)) && is_committed(part)
        })
    }

    pub fn is_still(&self) -> bool {
        !self.parts.iter().any(Part::holds_participants)
    }

    /// `who` sets about a step. `due` is the earliest time for its effect.
    pub fn begin(&mut self, who: EntityId, step: &Step, due: f32) -> Result<(), Diagnostic> {
        let rules = self.stage.rules;
        let mut foreseen = Story { start: self.truth.clone(), events: Vec::new(), outcome: rules.outcome(&self.truth) };
        foreseen.add(
            rules,
            Cause::Step(step.clone()),
            step.binding().to_vec(),
            rules.settle(rules.acted(&self.truth, step))?,
        );
        let cue = self.stage.script(&foreseen).into_iter().find(|cue| cue.purpose == Purpose::Event);
        cue.into_iter().for_each(|cue| self.cue(cue, Standing::Begun(who, due)));
        Ok(())
    }

    /// `who` drops the step that they have begun, and everyone in it stays where they have got to.
    pub fn call_off(&mut self, who: EntityId) {
        for part in Vec::from_iter(self.parts.extract_if(.., |part| part.is_begun_by(who))) {
            let Some((start, beat)) = part.beat.filter(|(start, _)| *start <= self.now) else { continue };
            for (id, track) in &beat.tracks {
                let (spot, room) = (track.at(self.now - start).spot, self.shown.spot(*id).map(|spot| spot.room));
                let outline = self.stage.layout.rooms[spot.room].outline.grown(-STANDING_ROOM);
                let on_floor =
                    Spot::on_floor(&self.stage.layout, spot.room, outline.nearest(spot.on_plan()), spot.facing);
                self.shown.spots.extend((room == Some(spot.room)).then_some((*id, on_floor)));
            }
        }
    }

    /// Returns whether the step that `who` has begun is acted as far as its effect.
    pub fn is_ripe(&self, who: EntityId) -> bool {
        let own = self.parts.iter().find(|part| part.is_begun_by(who));
        own.is_none_or(|part| {
            part.beat.as_ref().is_some_and(|(start, beat)| self.now >= start + beat.effect.min(beat.seconds))
        })
    }

    /// `events` have happened. If the first is a step of `actor`'s, that has been acted already, or walked.
    pub fn follow(&mut self, events: &Story, actor: Option<EntityId>) {
        self.truth = events.end().clone();
        let mut cues = self.stage.script(events);
        if let Some(scene) = cues.iter().rposition(|cue| cue.is_new_scene) {
            (self.shown, self.parts) = (Placement::first(self.stage, &cues[scene].after), Vec::new());
            cues.drain(..scene);
        }
        let is_acted =
            actor.is_some() && matches!(events.events.first().map(|event| &event.cause), Some(Cause::Step(_)));
        for (nth, cue) in cues.into_iter().filter(|cue| cue.purpose != Purpose::Establishing).enumerate() {
            self.count += 1;
            let standing =
                Standing::HasHappened(self.count, changes_between(self.stage.rules, &cue.before, &cue.after));
            if nth > 0 || !is_acted {
                self.cue(cue, standing);
            } else if let Some(own) =
                self.parts.iter_mut().find(|part| actor.is_some_and(|actor| part.is_begun_by(actor)))
            {
                (own.standing, own.cue.caption) = (standing, cue.caption);
            }
        }
        actor.into_iter().for_each(|actor| self.call_off(actor));
        self.refresh();
    }

    fn cue(&mut self, cue: Cue<'a>, standing: Standing) {
        let changes = changes_between(self.stage.rules, &cue.before, &cue.after);
        let changed = changes.iter().filter(|change| !matches!(change, Change::Number { .. }));
        let named =
            cue.actor.iter().chain(&cue.named).chain(cue.roles.iter().map(|(_, participant)| participant)).copied();
        let is_on_stage = |participant: &Participant| {
            participant.entity().is_some_and(|id| self.stage.rules.entity(id).sort.is_movable())
        };
        let mut participants = BTreeSet::from_iter(
            named.chain(changed.map(|change| Participant::Entity(change.subject()))).filter(is_on_stage),
        );
        // The player stays free while someone else does something to them, unless that moves or fells them.
        if let Some(who) = self.puppet.as_ref().map(|puppet| puppet.who) {
            let [before, after] =
                [&cue.before, &cue.after].map(|state| (state.place(who), self.stage.cast.is_down(state, who)));
            participants.retain(|&one| one != Participant::Entity(who) || cue.actor == Some(one) || before != after);
        }
        self.parts.push(Part { cue, standing, participants, beat: None });
    }

    fn refresh(&mut self) {
        let (mut state, mut unshown) = (self.truth.clone(), BTreeMap::new());
        for part in &self.parts {
            if let Standing::HasHappened(order, changes) = &part.standing {
                unshown.insert(order, changes);
            }
        }
        unshown
            .values()
            .rev()
            .flat_map(|changes| changes.iter())
            .for_each(|change| change.undo(self.stage.rules, &mut state));
        let waiting = self.parts.iter().filter(|part| part.beat.is_none()).flat_map(|part| &part.participants);
        self.shown =
            self.shown.following(self.stage, &state, None, &Vec::from_iter(waiting.filter_map(|one| one.entity())));
    }

    /// Ends the beats that are over, and starts those whose participants are free.
    pub fn keep_up(&mut self) {
        let (now, mut has_ended) = (self.now, false);
        for part in self.parts.iter_mut().filter(|part| matches!(part.standing, Standing::HasHappened(..))) {
            let Some((_, beat)) = part.beat.as_ref().filter(|(start, beat)| now >= start + beat.seconds) else {
                continue;
            };
            for id in part.participants.iter().filter_map(|participant| participant.entity()) {
                self.shown.spots.remove(&id);
                self.shown.spots.extend(beat.after.spot(id).map(|spot| (id, spot)));
            }
            self.shown.stands.extend(beat.after.stands.iter().skip(beat.before.stands.len()));
            (part.standing, has_ended) = (Standing::Shown, true);
        }
        if has_ended {
            self.refresh();
        }
        let is_fresh = |(start, beat): &(f32, Beat)| now < start + beat.seconds + AFTERGLOW_SECONDS;
        self.parts.retain(|part| part.holds_participants() || part.beat.as_ref().is_some_and(is_fresh));
        for index in 0..self.parts.len() {
            let is_ahead =
                |(other, part): &(usize, &Part)| part.holds_participants() && (*other < index || part.beat.is_some());
            let ahead = self.parts.iter().enumerate().filter(is_ahead).flat_map(|(_, part)| &part.participants);
            let busy = BTreeSet::from_iter(ahead.copied());
            if self.parts[index].beat.is_none() && self.parts[index].participants.is_disjoint(&busy) {
                self.start(index, busy);
            }
        }
    }

    /// Those who are `busy` keep out of it, even as onlookers.
    fn start(&mut self, index: usize, mut busy: BTreeSet<Participant>) {
        let (stage, part) = (self.stage, &mut self.parts[index]);
        match &mut self.puppet {
            Some(puppet) if part.participants.contains(&Participant::Entity(puppet.who)) => puppet.stride = None,
            Some(puppet) => drop(busy.insert(Participant::Entity(puppet.who))),
            None => {}
        }
        let mut cue = Cue { before: self.shown.state.clone(), after: self.shown.state.clone(), ..part.cue.clone() };
        // Undoing the way back does the way there.
        let back = changes_between(stage.rules, &part.cue.after, &part.cue.before);
        back.iter().for_each(|change| change.undo(stage.rules, &mut cue.after));
        let mut beat = stage.block(&cue, &self.shown, 0);
        beat.tracks.retain(|&id, _| !busy.contains(&Participant::Entity(id)));
        part.participants.extend(participants_in(stage, &beat).difference(&busy).filter(|one| one.entity().is_some()));
        let start =
            if let Standing::Begun(_, due) = part.standing { self.now.max(due - beat.effect) } else { self.now };
        for crossing in beat.all_crossings() {
            let kept = self.crossings.entry(crossing.passage).or_default();
            kept.push((start, *crossing));
            kept.drain(..kept.len().saturating_sub(CROSSINGS_KEPT));
        }
        part.beat = Some((start, beat));
    }

    /// Lists the captions of the beats that are on, each with its room. A step's is given once it has happened.
    pub fn captions(&self) -> impl Iterator<Item = (usize, &str)> {
        self.parts.iter().filter(|part| !matches!(part.standing, Standing::Begun(..))).filter_map(|part| {
            let (start, beat) = part.beat.as_ref()?;
            Some((self.stage.focus_room(beat, self.now - start), part.cue.caption.as_str()))
        })
    }

    /// Hands `work` the play as far as it has got. Only `now` is a time of it.
    pub fn with_play<T>(&self, work: impl FnOnce(&Play<'_, 'a>) -> T) -> T {
        let player = self.puppet.as_ref().map(|puppet| Participant::Entity(puppet.who));
        let cue = Cue { actor: player, ..Cue::opening(self.stage, &self.shown.state) };
        let backdrop = Beat::still(cue, &self.shown, self.now + BACKDROP_SPARE_SECONDS);
        let walk = self.puppet.as_ref().and_then(|puppet| puppet.walk(&backdrop));
        let (own, running) = (BTreeSet::from_iter(player), self.parts.iter());
        let running =
            running.filter_map(|part| part.beat.as_ref().map(|(start, beat)| (*start, beat, &part.participants)));
        let timed = running.chain(walk.iter().map(|(time, beat)| (self.now - time, beat, &own)));
        work(&Play::live(
            self.stage,
            &backdrop,
            timed.filter(|one| one.0 <= self.now).collect(),
            self.crossings.clone(),
        ))
    }
}
