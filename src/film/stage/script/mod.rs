//! Cuts a story into cues, one for each panel.

pub(super) mod cutaways;
pub(super) mod dialogue;
pub(super) mod roles;

use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::Name;
use crate::film::stage::script::dialogue::Utterance;
use crate::film::stage::script::roles::{Situation, mentions_walker};
use crate::film::stage::{Participant, Stage};
use crate::film::template::{ACTOR, Template};
use crate::level::pin::{PinKey, Pinned, Pins};
use crate::level::rules::{Condition, State, Step};
use crate::level::setting::{Say, Wording, split_sentence};
use crate::level::story::{Cause, Change, Event, Story};
use crate::level::wording::{captions, door_label};

pub(super) const WALKING: &str = "walk";
const CLIMBING: &str = "cross";
const MAX_ROOMS_A_PANEL: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The opening, a new floor or a new scene.
    Establishing,
    /// A step or a reaction.
    Event,
    /// What the event before it does in another room.
    Meanwhile,
}

#[derive(Clone)]
pub(crate) struct Cue<'a> {
    pub purpose: Purpose,
    /// The words that a pin names it by.
    pub key: String,
    pub pinned: Option<Pinned>,
    /// With no reactions.
    pub steps: Vec<Step>,
    /// The story's events that it shows, by their places in it.
    pub events: Vec<usize>,
    pub template: &'a Template,
    pub caption: String,
    pub lines: Vec<Utterance>,
    /// Everyone is in a new place, with no way there shown.
    pub is_new_scene: bool,
    pub actor: Option<Participant>,
    /// The step's or reaction's other parameters.
    pub named: Vec<Participant>,
    pub before: State,
    /// Once all that follows with no panel of its own has happened too.
    pub after: State,
    /// The doors walked through, each with the room that it is entered from.
    pub route: Vec<(usize, usize)>,
    pub(super) roles: Vec<(String, Participant)>,
    /// Things that have fallen by the rules, but whose fall the next panel shows.
    pub(super) held_aloft: Vec<EntityId>,
}

impl<'a> Cue<'a> {
    /// One in which nothing happens yet.
    pub(super) fn new(purpose: Purpose, template: &'a Template, actor: Option<Participant>, state: &State) -> Self {
        Self {
            purpose,
            key: String::new(),
            pinned: None,
            steps: Vec::new(),
            events: Vec::new(),
            template,
            caption: String::new(),
            lines: Vec::new(),
            is_new_scene: false,
            actor,
            named: Vec::new(),
            before: state.clone(),
            after: state.clone(),
            route: Vec::new(),
            roles: actor.map(|actor| (ACTOR.to_owned(), actor)).into_iter().collect(),
            held_aloft: Vec::new(),
        }
    }

    pub fn role(&self, name: &Name) -> Option<Participant> {
        self.played(&name.value)
    }

    fn played(&self, role: &str) -> Option<Participant> {
        let wanted = keyword(role);
        self.roles.iter().find(|(role, _)| *role == wanted).map(|(_, participant)| *participant)
    }
}

impl<'a> Stage<'a> {
    /// The first cue is the opening.
    pub fn script(&self, story: &Story) -> Vec<Cue<'a>> {
        let mut pins = Pins::new(self.pins);
        let mut cues = vec![self.opening(&story.start)];
        for (index, event) in story.events.iter().enumerate() {
            let (before, last) = (story.before(index), cues.len() - 1);
            let pinned =
                pins.next(|key| matches!(key, PinKey::Event(pattern) if story.event_fits(self.rules, index, pattern)));
            let worded = |wording: &Wording| Wording {
                panel: pinned.iter().find_map(|pinned| pinned.panel.clone()).or(wording.panel.clone()),
                ..wording.clone()
            };
            let cue = match (&event.cause, self.walk_of(story, index)) {
                (Cause::Step(step), Some((door, walker, from))) => {
                    let mut cue = self.walk(before, event, door, &worded(&self.setting.doors[door].wording));
                    if self.walks_on(&cues, door, walker) {
                        let so_far = cues.remove(last);
                        (cue.before, cue.steps, cue.route) = (so_far.before, so_far.steps, so_far.route);
                        cue.events = so_far.events;
                    }
                    cue.steps.push(step.clone());
                    cue.route.push((door, from.index()));
                    Some(Cue { caption: self.walk_caption(&cue, door, walker), key: step.text(self.rules), ..cue })
                }
                (Cause::Step(step @ Step::Act { action, .. }), _) => {
                    let (rule, wording) = (&self.rules.actions[*action], worded(&self.setting.actions[*action]));
                    let situation = Situation::new(self, before, event, &rule.needs, true);
                    let mut cue = self.cue(&situation, &rule.name, &wording, before, event);
                    if pinned.is_none() && self.is_repeat(&cues[last], step) {
                        let so_far = cues.remove(last);
                        (cue.before, cue.steps, cue.events) = (so_far.before, so_far.steps, so_far.events);
                        cue.caption = captions::repeated(&cue.caption, cue.steps.len() + 1);
                    }
                    cue.steps.push(step.clone());
                    Some(cue)
                }
                (Cause::Reaction(reaction), _)
                    if pinned.is_some() || self.shows(event, &self.setting.reactions[*reaction]) =>
                {
                    let (rule, wording) =
                        (&self.rules.reactions[*reaction], worded(&self.setting.reactions[*reaction]));
                    let situation = Situation::new(self, before, event, &rule.when, false);
                    let has_fallen = |id: &&EntityId| self.looks.has_fallen(before, **id);
                    cues[last].held_aloft.extend(event.binding.iter().filter(has_fallen));
                    Some(self.cue(&situation, &rule.name, &wording, before, event))
                }
                (Cause::Staging { is_new_scene, .. }, _) if *is_new_scene || self.sets_scene(&cues[last], event) => {
                    self.set_scene(&mut cues, event, *is_new_scene);
                    None
                }
                (Cause::Staging { .. } | Cause::Setback(_) | Cause::Edit, _) => {
                    event.wording(self.setting).and_then(|wording| {
                        let is_step = matches!(event.cause, Cause::Setback(_));
                        // A thing that is missed must not be shown.
                        let shown = if matches!(event.cause, Cause::Setback(None)) { 1 } else { event.binding.len() };
                        let event = &Event { binding: event.binding[..shown].to_vec(), ..event.clone() };
                        let situation = Situation::new(self, before, event, &Condition::default(), is_step);
                        let is_shown = wording.says.is_some() || self.shows(event, wording);
                        let cue = self.cue(&situation, "", &worded(wording), before, event);
                        is_shown.then(|| Cue {
                            caption: if wording.says.is_some() { cue.caption } else { String::new() },
                            ..cue
                        })
                    })
                }
                _ => None,
            };
            cues.extend(cue.map(|cue| Cue { pinned, events: [&cue.events[..], &[index]].concat(), ..cue }));
            let last = cues.len() - 1;
            cues[last].after = event.after.clone();
        }
        let mut cues = self.with_new_floors(self.with_replies(self.with_other_rooms(cues)));
        for (index, cue) in cues.iter_mut().enumerate() {
            if cue.purpose != Purpose::Event {
                cue.pinned = pins.next(|key| self.is_aside_named(cue, index == 0, key));
                let template =
                    cue.pinned.iter().find_map(|pinned| self.workshop.templates.find(&pinned.panel.as_ref()?.value));
                cue.template = template.unwrap_or(cue.template);
            }
            if let Some(caption) = cue.pinned.as_ref().and_then(|pinned| pinned.caption.as_ref()) {
                cue.caption = captions::said(self.setting, caption, &[]);
            }
        }
        cues
    }

    /// The door, the walker and the room left, if the event is shown as a walk.
    pub fn walk_of(&self, story: &Story, index: usize) -> Option<(usize, EntityId, EntityId)> {
        let event = &story.events[index];
        match event.cause {
            Cause::Step(Step::Walk { door, walker, from, .. }) => Some((door, walker, from)),
            Cause::Step(Step::Act { action, .. }) if self.setting.walks.contains(&action) => {
                let walker =
                    event.binding.iter().chain(&self.rules.heroes).copied().find(|&one| self.is_character(one))?;
                let way = (story.before(index).room_of(walker)?, event.after.room_of(walker)?);
                Some((self.rules.doors.iter().position(|door| door.directions().any(|own| own == way))?, walker, way.0))
            }
            _ => None,
        }
    }

    /// Whether a reaction changes something that can be seen, or that its designer has put into words.
    fn shows(&self, event: &Event, wording: &Wording) -> bool {
        let is_spoken = !wording.lines.is_empty();
        is_spoken
            || event.changes.iter().any(|change| match change {
                Change::Moved { .. } => true,
                Change::Fact { atom, holds } => {
                    self.looks.of_relation(atom).is_some()
                        || *holds && (wording.says.is_some() || wording.panel.is_some())
                }
                Change::Number { .. } => false,
            })
    }

    fn cue(
        &self,
        situation: &Situation<'_, 'a>,
        name: &str,
        wording: &Wording,
        before: &State,
        event: &Event,
    ) -> Cue<'a> {
        let template = situation.template(name, wording);
        let names = event.binding.iter().map(|&id| self.rules.entity(id).name.as_str());
        let mut cue = Cue {
            key: Vec::from_iter([name].into_iter().chain(names)).join(" "),
            roles: situation.cast(template),
            named: situation.named.clone(),
            after: event.after.clone(),
            lines: self.utterances(wording, &event.binding),
            ..Cue::new(Purpose::Event, template, situation.actor, before)
        };
        let said = wording.says.as_ref().map(|says| captions::said(self.setting, says, &event.binding));
        // A template that was only guessed at must not put words in the designer's mouth.
        let is_meant = wording.panel.as_ref().is_some_and(|panel| self.workshop.templates.find(&panel.value).is_some());
        let from_template =
            || template.captions.iter().filter(|_| is_meant).find_map(|one| self.filled(&cue, &one.value));
        let caption = said.filter(|text| !text.is_empty()).or_else(from_template);
        cue.caption = caption.unwrap_or_else(|| captions::from_name(self.setting, name, &event.binding, before));
        cue
    }

    /// A template's caption, if all of its roles are played.
    fn filled(&self, cue: &Cue, sentence: &str) -> Option<String> {
        let mut is_whole = true;
        let pieces = split_sentence(sentence, |role| {
            let label = cue.played(role).map(|participant| Say::Text(self.label(participant).to_owned()));
            is_whole &= label.is_some();
            label
        });
        is_whole.then(|| captions::capitalised(&captions::said(self.setting, &pieces, &[])))
    }

    fn walk(&self, before: &State, event: &Event, door: usize, wording: &Wording) -> Cue<'a> {
        let mut situation = Situation::new(self, before, event, &self.rules.doors[door].needs, true);
        situation.named.push(Participant::Door(door));
        self.cue(&situation, self.door_template(door), wording, before, event)
    }

    fn door_template(&self, door: usize) -> &'static str {
        if self.looks.doors[door].pose.is_some() { CLIMBING } else { WALKING }
    }

    /// Whether a door deserves a panel to itself.
    fn is_eventful(&self, door: usize) -> bool {
        let (rule, wording) = (&self.rules.doors[door], &self.setting.doors[door].wording);
        let is_worded = wording.says.is_some() || wording.panel.is_some();
        rule.notable || is_worded || self.door_template(door) == CLIMBING || !rule.effects.is_empty()
    }

    /// Whether the last cue is a walk that can go on through `door`. One ends at a lift or stairs, and the first time
    /// that it passes a door which takes a key.
    fn walks_on(&self, cues: &[Cue], door: usize, walker: EntityId) -> bool {
        let Some((cue, earlier)) = cues.split_last() else { return false };
        let is_known = |door: usize| earlier.iter().flat_map(|cue| &cue.route).any(|(other, _)| *other == door);
        let is_plain = |&(door, _): &(usize, usize)| {
            !self.is_eventful(door)
                && self.looks.doors[door].verb.is_none()
                && self.slope(self.layout.passage_of[door], 0).is_eq()
                && (is_known(door) || !mentions_walker(&self.rules.doors[door].needs))
        };
        cue.actor == Some(Participant::Entity(walker))
            && cue.pinned.is_none()
            && (1..MAX_ROOMS_A_PANEL).contains(&cue.route.len())
            && cue.route.iter().all(is_plain)
            && !self.is_eventful(door)
    }

    /// Whether `step` is such as a wait, and `cue` has shown it already, with nobody moving meanwhile.
    fn is_repeat(&self, cue: &Cue, step: &Step) -> bool {
        let is_plain = cue.pinned.is_none() && cue.lines.is_empty() && !step.is_move(self.rules);
        is_plain && cue.steps.last() == Some(step) && cue.before.places == cue.after.places
    }

    fn walk_caption(&self, cue: &Cue, door: usize, walker: EntityId) -> String {
        let said =
            self.setting.doors[door].wording.says.as_ref().map(|says| captions::said(self.setting, says, &[walker]));
        let entered = cue.route.iter().map(|&(door, left)| {
            let door = &self.rules.doors[door];
            if door.from.index() == left { door.to } else { door.from }
        });
        let by_name = door_label(self.setting, door)
            .filter(|_| self.is_eventful(door) || mentions_walker(&self.rules.doors[door].needs))
            .map(|label| format!("takes {label}"));
        let manner = by_name.as_deref().or(self.looks.doors[door].verb.as_deref());
        said.filter(|text| !text.is_empty())
            .unwrap_or_else(|| captions::walk(self.setting, walker, &entered.collect::<Vec<_>>(), manner))
    }
}
