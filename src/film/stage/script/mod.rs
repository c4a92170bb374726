//! Cuts a story into cues, one for each panel.

mod cutaways;
mod dialogue;
mod roles;
mod walks;

use super::{Cue, Participant, Purpose, Stage};
use crate::level::pin::{PinKey, Pins};
use crate::level::rules::{Condition, Step};
use crate::level::setting::Wording;
use crate::level::story::{Cause, Change, Event, Story};
use crate::level::wording::captions;
use cutaways::{with_new_floors, with_other_rooms};
use dialogue::with_replies;
use roles::Situation;

pub(crate) use walks::Walk;

/// A scriptwriter goes through a story's events in order. Each starts a cue, or joins the last one.
pub(super) struct Scriptwriter<'s, 'a> {
    stage: &'s Stage<'a>,
    story: &'s Story,
    pins: Pins<'a>,
    cues: Vec<Cue<'a>>,
}

impl<'s, 'a> Scriptwriter<'s, 'a> {
    pub fn new(stage: &'s Stage<'a>, story: &'s Story) -> Self {
        Self { stage, story, pins: Pins::new(stage.pins), cues: vec![Cue::opening(stage, &story.start)] }
    }

    pub fn write(mut self) -> Vec<Cue<'a>> {
        let stage = self.stage;
        (0..self.story.events.len()).for_each(|index| self.add_event(index));
        let mut cues = with_new_floors(stage, with_replies(stage, with_other_rooms(stage, self.cues)));
        for (index, cue) in cues.iter_mut().enumerate() {
            if cue.purpose != Purpose::Event {
                cue.pinned = self.pins.next(|key| cue.is_cutaway_named(stage, index == 0, key));
                let template =
                    cue.pinned.iter().find_map(|pinned| stage.workshop.templates.find(&pinned.panel.as_ref()?.value));
                cue.template = template.unwrap_or(cue.template);
            }
            if let Some(caption) = cue.pinned.as_ref().and_then(|pinned| pinned.caption.as_ref()) {
                cue.caption = captions::said(stage.setting, caption, &[]);
            }
        }
        cues
    }

    fn add_event(&mut self, index: usize) {
        let (stage, story, last) = (self.stage, self.story, self.cues.len() - 1);
        let (rules, setting, event, before) = (stage.rules, stage.setting, &story.events[index], story.before(index));
        let pinned =
            self.pins.next(|key| matches!(key, PinKey::Event(pattern) if story.event_fits(rules, index, pattern)));
        let worded = |wording: &Wording| Wording {
            panel: pinned.iter().find_map(|pinned| pinned.panel.clone()).or(wording.panel.clone()),
            ..wording.clone()
        };
        let cue = match (&event.cause, Walk::of(stage, story, index)) {
            (Cause::Step(step), Some(walk)) => {
                let mut situation = Situation::new(stage, before, event, &rules.doors[walk.door].needs, true);
                situation.named.push(Participant::Door(walk.door));
                let mut cue = situation.cue(walk.verb(stage), &worded(&setting.doors[walk.door].wording));
                if walk.goes_on_from(stage, &self.cues) {
                    self.merge_last_into(&mut cue);
                }
                cue.steps.push(step.clone());
                cue.route.push((walk.door, walk.from.index()));
                Some(Cue { caption: walk.caption(stage, &cue.route), key: step.text(rules), ..cue })
            }
            (Cause::Step(step @ Step::Act { action, .. }), _) => {
                let (rule, wording) = (&rules.actions[*action], worded(&setting.actions[*action]));
                let mut cue = Situation::new(stage, before, event, &rule.needs, true).cue(&rule.name, &wording);
                if pinned.is_none() && self.is_repeat(step) {
                    // Only the cue of a walk has a route.
                    self.merge_last_into(&mut cue);
                    cue.route.clear();
                    cue.caption = captions::repeated(&cue.caption, cue.steps.len() + 1);
                }
                cue.steps.push(step.clone());
                Some(cue)
            }
            (Cause::Reaction(reaction), _) if pinned.is_some() || self.shows(event, &setting.reactions[*reaction]) => {
                let (rule, wording) = (&rules.reactions[*reaction], worded(&setting.reactions[*reaction]));
                self.cues[last]
                    .held_aloft
                    .extend(event.binding.iter().filter(|&&id| stage.cast.has_fallen(before, id)));
                Some(Situation::new(stage, before, event, &rule.when, false).cue(&rule.name, &wording))
            }
            (Cause::Staging { is_new_scene, .. }, _) if *is_new_scene || self.only_sets_scene(event) => {
                self.set_scene(event, *is_new_scene);
                None
            }
            (Cause::Staging { .. } | Cause::Setback(_) | Cause::Edit, _) => {
                event.wording(setting).and_then(|wording| {
                    let is_step = matches!(event.cause, Cause::Setback(_));
                    // A thing that is missed must not be shown.
                    let shown = if matches!(event.cause, Cause::Setback(None)) { 1 } else { event.binding.len() };
                    let event = &Event { binding: event.binding[..shown].to_vec(), ..event.clone() };
                    let is_shown = wording.says.is_some() || self.shows(event, wording);
                    let cue =
                        Situation::new(stage, before, event, &Condition::default(), is_step).cue("", &worded(wording));
                    is_shown.then(|| Cue {
                        caption: if wording.says.is_some() { cue.caption } else { String::new() },
                        ..cue
                    })
                })
            }
            _ => None,
        };
        self.cues.extend(cue.map(|cue| Cue { pinned, events: [&cue.events[..], &[index]].concat(), ..cue }));
        let last = self.cues.len() - 1;
        self.cues[last].after = event.after.clone();
    }

    /// Makes `cue` start where the last cue does, and takes that one out.
    fn merge_last_into(&mut self, cue: &mut Cue) {
        if let Some(last) = self.cues.pop() {
            (cue.before, cue.steps, cue.route, cue.events) = (last.before, last.steps, last.route, last.events);
        }
    }

    /// Returns whether a reaction changes something that can be seen, or that its designer has put into words.
    fn shows(&self, event: &Event, wording: &Wording) -> bool {
        let is_spoken = !wording.lines.is_empty();
        is_spoken
            || event.changes.iter().any(|change| match change {
                Change::Moved { .. } => true,
                Change::Fact { atom, holds } => {
                    self.stage.cast.relations.of(atom).is_some()
                        || *holds && (wording.says.is_some() || wording.panel.is_some())
                }
                Change::Number { .. } => false,
            })
    }

    /// Returns whether `step` is such as a wait, which the last cue has shown already with nobody moving meanwhile.
    fn is_repeat(&self, step: &Step) -> bool {
        self.cues.last().is_some_and(|cue| {
            let is_plain = cue.pinned.is_none() && cue.lines.is_empty() && !step.is_move(self.stage.rules);
            is_plain && cue.steps.last() == Some(step) && cue.before.places == cue.after.places
        })
    }

    /// Returns whether a move of the facilitator's is one with the scene that the last cue opens, and needs no panel.
    fn only_sets_scene(&self, event: &Event) -> bool {
        let wording = event.wording(self.stage.setting);
        let is_acted = wording.is_some_and(|wording| wording.panel.is_some() || !wording.lines.is_empty());
        self.cues.last().is_some_and(|last| last.purpose == Purpose::Establishing) && !is_acted
    }

    /// Makes the scene open on what `event` leaves.
    fn set_scene(&mut self, event: &Event, is_new: bool) {
        let (stage, rules) = (self.stage, self.stage.rules);
        let mut scene = Cue::opening(stage, &event.after);
        let on_stage =
            rules.heroes.iter().copied().chain(rules.characters()).find(|&id| event.after.room_of(id).is_some());
        scene.actor = on_stage.map(Participant::Entity).or(scene.actor);
        let says = event.wording(stage.setting).and_then(|wording| wording.says.as_ref());
        let said = says.map(|says| captions::said(stage.setting, says, &event.binding));
        let is_first = self.cues.len() == 1;
        let last = self.cues.pop_if(|_| is_first || !is_new);
        scene.caption = match (last.filter(|_| !is_new), said) {
            (Some(last), Some(said)) => format!("{} {said}", last.caption),
            (Some(last), None) if last.caption != Cue::opening(stage, &last.before).caption => last.caption,
            (_, said) => said.unwrap_or(scene.caption),
        };
        self.cues.push(Cue { is_new_scene: !self.cues.is_empty(), ..scene });
    }
}
