//! What the player is told with each frame.

use serde::Serialize;

use super::Game;
use crate::film::camera::Exposure;
use crate::film::stage::Participant;
use crate::level::rules::{Place, Step};
use crate::level::story::Cause;
use crate::level::wording::{captions, goal_chips};
use crate::planner::simulation::StoryEnding;
use crate::project::interactive::renderer::Whereabouts;
use crate::project::interactive::rounded;

#[derive(Serialize)]
pub(crate) struct Report {
    seconds: f64,
    mode: &'static str,
    r#where: Whereabouts,
    followed: String,
    caption: Option<String>,
    choices: Vec<PossibleStep>,
    is_busy: bool,
    holding: Vec<String>,
    goals: Vec<String>,
    events: Vec<NewEvent>,
    hint: Option<String>,
    picked: Option<String>,
    ending: Option<StoryEnding>,
    saved: Option<SavedGame>,
}

#[derive(Serialize)]
struct PossibleStep {
    /// A command takes the step by this number.
    choice: usize,
    step: String,
    caption: String,
    is_walk: bool,
    /// The plot waits for this step.
    is_awaited: bool,
    names: Vec<String>,
    /// The nearest thing that the step names is this far off.
    metres: Option<f64>,
}

#[derive(Serialize)]
pub(super) struct NewEvent {
    seconds: u32,
    caption: String,
    is_own: bool,
}

#[derive(Serialize)]
struct SavedGame {
    name: String,
    file: String,
}

impl Game<'_, '_> {
    pub(super) fn report(&mut self, exposure: &Exposure, events: Vec<NewEvent>) -> Report {
        let (stage, state) = (self.live.stage, self.replay.story.end());
        let (rules, setting) = (stage.rules, stage.setting);
        let has = |who| setting.ids().filter(move |&id| state.place(id) == Place::HeldBy(who));
        let mut goals = self.run.players_desires();
        if goals.is_empty()
            && self.run.world.level.spec.has_goal
            && self.player.is_some_and(|who| rules.heroes.contains(&who))
        {
            goals.extend(goal_chips(rules, setting).iter().map(|chip| chip.text.replacen("goal: ", "", 1)));
        }
        let is_seen = |(room, _): &(usize, &str)| *room == exposure.instant.room;
        Report {
            seconds: rounded(self.live.now),
            mode: self.camera.mode.name(),
            r#where: Whereabouts::new(stage, exposure),
            followed: rules.entity(self.followed.0).name.clone(),
            caption: self.live.captions().filter(is_seen).last().map(|(_, caption)| caption.to_owned()),
            choices: self.choices(exposure),
            is_busy: self.intention.is_some()
                || self.player.is_some_and(|who| self.has_begun(who) || self.live.is_held(who)),
            holding: Vec::from_iter(
                self.player.into_iter().flat_map(has).map(|id| setting.entity(id).short_label().to_owned()),
            ),
            goals,
            events,
            hint: self.hint.take(),
            picked: self.picked.take().map(|id| rules.entity(id).name.clone()),
            ending: (self.run.is_over && self.live.is_still()).then(|| self.run.chronicle.ending.clone()),
            saved: self
                .log
                .saved
                .as_ref()
                .map(|(name, path)| SavedGame { name: name.clone(), file: path.display().to_string() }),
        }
    }

    /// Acts come before walks.
    fn choices(&self, exposure: &Exposure) -> Vec<PossibleStep> {
        let (stage, state, (who, here)) = (self.live.stage, self.replay.story.end(), self.followed);
        let mut choices = Vec::from_iter(self.run.choices());
        choices.sort_by_key(|(_, step)| matches!(step, Step::Walk { .. }));
        let choice = |(operator, step): (usize, &Step)| {
            let named = Vec::from_iter(step.binding().iter().copied().filter(|&id| id != who));
            let apart =
                named.iter().filter(|&&id| state.place(id) != Place::HeldBy(who)).map(|&id| stage.participant(id));
            let found = apart.filter_map(|one: Participant| exposure.instant.find(stage, one));
            PossibleStep {
                choice: operator,
                step: step.text(stage.rules),
                caption: captions::of_step(stage.rules, stage.setting, step, state),
                is_walk: matches!(step, Step::Walk { .. }),
                is_awaited: self.run.awaited() == Some(operator),
                names: Vec::from_iter(named.iter().map(|&id| stage.rules.entity(id).name.clone())),
                metres: found.map(|one| one.anchor.truncate().distance(here.on_plan())).reduce(f32::min).map(rounded),
            }
        };
        choices.into_iter().map(choice).collect()
    }

    /// Notes the events since the last frame in the log, and returns them as the page shows them.
    pub(super) fn new_events(&mut self) -> Vec<NewEvent> {
        let (stage, story, mut events) = (self.live.stage, &self.replay.story, Vec::new());
        for index in std::mem::replace(&mut self.log.told, story.events.len())..story.events.len() {
            let (event, caption) = (&story.events[index], captions::of_event(stage.rules, stage.setting, story, index));
            let is_own = match &event.cause {
                Cause::Step(step) => {
                    Some(crate::level::story_spec::performer(stage.rules, step.binding())) == self.player
                }
                _ => false,
            };
            match &event.cause {
                Cause::Step(step) if is_own => self.log.note(self.live.now, "step", &step.text(stage.rules), None),
                _ if caption.is_empty() => continue,
                _ => self.log.note(self.live.now, "event", &caption, None),
            }
            events.push(NewEvent { seconds: self.live.now as u32, caption, is_own });
        }
        events
    }
}
