//! Cuts a story into cues, one for each panel.

use super::roles::{Situation, mentions_walker};
use super::{Player, Stage};
use crate::kit::Name;
use crate::name::EntityId;
use crate::narration::{captions, door_label};
use crate::rules::{State, Step};
use crate::setting::{Say, Wording, split_sentence};
use crate::story::{Cause, Change, Event, Story};
use crate::template::{ACTOR, Template};
use crate::yaml::keyword;

const OPENING: &str = "establish";
const WALKING: &str = "walk";
const CLIMBING: &str = "cross";
const MAX_ROOMS_A_PANEL: usize = 4;

#[derive(Clone)]
pub(crate) struct Cue<'a> {
    /// None for the opening, or for a reaction.
    pub steps: Vec<Step>,
    pub template: &'a Template,
    pub caption: String,
    pub actor: Option<Player>,
    /// The step's or reaction's other parameters.
    pub named: Vec<Player>,
    pub before: State,
    /// Once all that follows with no panel of its own has happened too.
    pub after: State,
    /// The doors walked through, each with the room that it is entered from.
    pub route: Vec<(usize, usize)>,
    pub(super) roles: Vec<(String, Player)>,
    /// Things that have fallen by the rules, but whose fall the next panel shows.
    pub(super) held_aloft: Vec<EntityId>,
}

impl Cue<'_> {
    pub fn role(&self, name: &Name) -> Option<Player> {
        self.played(&name.value)
    }

    fn played(&self, role: &str) -> Option<Player> {
        let wanted = keyword(role);
        self.roles.iter().find(|(role, _)| *role == wanted).map(|(_, player)| *player)
    }
}

impl<'a> Stage<'a> {
    /// The first cue is the opening.
    pub fn script(&self, story: &Story) -> Vec<Cue<'a>> {
        let mut cues = vec![self.opening(&story.start)];
        for (index, event) in story.events.iter().enumerate() {
            let (before, last) = (story.before(index), cues.len() - 1);
            match &event.cause {
                Cause::Step(step @ Step::Walk { door, walker, from, .. }) => {
                    let mut cue = self.walk(before, event, *door);
                    if self.walks_on(&cues, *door, *walker) {
                        let so_far = cues.remove(last);
                        (cue.before, cue.steps, cue.route) = (so_far.before, so_far.steps, so_far.route);
                    }
                    cue.steps.push(step.clone());
                    cue.route.push((*door, from.index()));
                    cue.caption = self.walk_caption(&cue, *door, *walker);
                    cues.push(cue);
                }
                Cause::Step(step @ Step::Act { action, .. }) => {
                    let (rule, wording) = (&self.rules.actions[*action], &self.setting.actions[*action]);
                    let situation = Situation::new(self, before, event, &rule.needs, true);
                    cues.push(Cue {
                        steps: vec![step.clone()],
                        ..self.cue(&situation, &rule.name, wording, before, event)
                    });
                }
                Cause::Reaction(reaction) if self.shows(event, &self.setting.reactions[*reaction]) => {
                    let (rule, wording) = (&self.rules.reactions[*reaction], &self.setting.reactions[*reaction]);
                    let situation = Situation::new(self, before, event, &rule.when, false);
                    let has_fallen = |id: &&EntityId| self.looks.has_fallen(before, **id);
                    cues[last].held_aloft.extend(event.binding.iter().filter(has_fallen));
                    cues.push(self.cue(&situation, &rule.name, wording, before, event));
                }
                Cause::Reaction(_) | Cause::Clock => {}
            }
            let last = cues.len() - 1;
            cues[last].after = event.after.clone();
        }
        cues
    }

    fn opening(&self, start: &State) -> Cue<'a> {
        let actor = self.rules.heroes.first().copied().map(Player::Entity);
        Cue {
            steps: Vec::new(),
            template: self.workshop.templates.named(OPENING),
            caption: captions::opening(self.setting, |hero| start.room_of(hero)),
            roles: actor.map(|actor| (ACTOR.to_owned(), actor)).into_iter().collect(),
            actor,
            named: Vec::new(),
            before: start.clone(),
            after: start.clone(),
            route: Vec::new(),
            held_aloft: Vec::new(),
        }
    }

    /// Whether a reaction changes something that can be seen, or that its designer has put into words.
    fn shows(&self, event: &Event, wording: &Wording) -> bool {
        event.changes.iter().any(|change| match change {
            Change::Moved { .. } => true,
            Change::Fact { key, holds } => {
                self.looks.of_relation(key).is_some() || *holds && (wording.says.is_some() || wording.panel.is_some())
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
        let mut cue = Cue {
            steps: Vec::new(),
            roles: situation.cast(template),
            template,
            caption: String::new(),
            actor: situation.actor,
            named: situation.named.clone(),
            before: before.clone(),
            after: event.after.clone(),
            route: Vec::new(),
            held_aloft: Vec::new(),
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
            let label = cue.played(role).map(|player| Say::Text(self.label(player).to_owned()));
            is_whole &= label.is_some();
            label
        });
        is_whole.then(|| captions::capitalised(&captions::said(self.setting, &pieces, &[])))
    }

    fn walk(&self, before: &State, event: &Event, door: usize) -> Cue<'a> {
        let mut situation = Situation::new(self, before, event, &self.rules.doors[door].needs, true);
        situation.named.push(Player::Door(door));
        let wording = &self.setting.doors[door].wording;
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
                && (is_known(door) || !mentions_walker(&self.rules.doors[door].needs))
        };
        cue.actor == Some(Player::Entity(walker))
            && (1..MAX_ROOMS_A_PANEL).contains(&cue.route.len())
            && cue.route.iter().all(is_plain)
            && !self.is_eventful(door)
    }

    fn walk_caption(&self, cue: &Cue, door: usize, walker: EntityId) -> String {
        let said =
            self.setting.doors[door].wording.says.as_ref().map(|says| captions::said(self.setting, says, &[walker]));
        let entered = cue.steps.iter().filter_map(|step| match step {
            Step::Walk { to, .. } => Some(*to),
            Step::Act { .. } => None,
        });
        let by_name = door_label(self.setting, door)
            .filter(|_| self.is_eventful(door) || mentions_walker(&self.rules.doors[door].needs))
            .map(|label| format!("takes {label}"));
        let manner = by_name.as_deref().or(self.looks.doors[door].verb.as_deref());
        said.filter(|text| !text.is_empty())
            .unwrap_or_else(|| captions::walk(self.setting, walker, &entered.collect::<Vec<_>>(), manner))
    }
}
