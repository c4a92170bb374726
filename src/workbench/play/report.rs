//! What the page is told with each frame.

use serde_json::{Value, json};

use super::game::Game;
use crate::film::camera::Exposure;
use crate::film::stage::Participant;
use crate::level::rules::{Place, Step};
use crate::level::story::Cause;
use crate::level::wording::{captions, goal_chips};
use crate::workbench::frames::whereabouts;
use crate::workbench::rounded;

impl Game<'_, '_> {
    pub fn report(&mut self, exposure: &Exposure, events: Vec<Value>) -> Value {
        let (stage, state) = (self.live.stage, self.replay.story.end());
        let (rules, setting) = (stage.rules, stage.setting);
        let has = |who| setting.ids().filter(move |&id| state.place(id) == Place::HeldBy(who));
        let mut goals = self.run.players_wishes();
        if goals.is_empty()
            && self.run.world.lore.premise.has_goal
            && self.player.is_some_and(|who| rules.heroes.contains(&who))
        {
            goals.extend(goal_chips(rules, setting).iter().map(|chip| chip.text.replacen("goal: ", "", 1)));
        }
        let is_seen = |(room, _): &(usize, &str)| *room == exposure.instant.room;
        json!({
            "seconds": rounded(self.live.now),
            "mode": self.camera.mode.name(),
            "where": whereabouts(stage, exposure),
            "followed": rules.entity(self.followed.0).name,
            "caption": self.live.captions().filter(is_seen).last().map(|(_, caption)| caption),
            "choices": self.choices(exposure),
            "is_busy": self.errand.is_some() || self.player.is_some_and(|who| self.has_begun(who) || self.live.is_held(who)),
            "holding": Vec::from_iter(self.player.into_iter().flat_map(has).map(|id| setting.entity(id).short_label())),
            "goals": goals,
            "events": events,
            "hint": self.hint.take(),
            "picked": self.picked.take().map(|id| &rules.entity(id).name),
            "ending": (self.run.is_over && self.live.is_still()).then_some(&self.run.chronicle.ending),
            "saved": self.record.saved.as_ref().map(|(name, path)| json!({"name": name, "file": path.display().to_string()})),
        })
    }

    /// Acts come before walks. Each says how far off the nearest thing is that it names.
    fn choices(&self, exposure: &Exposure) -> Vec<Value> {
        let (stage, state, (who, here)) = (self.live.stage, self.replay.story.end(), self.followed);
        let mut choices = Vec::from_iter(self.run.choices());
        choices.sort_by_key(|(_, step)| matches!(step, Step::Walk { .. }));
        let choice = |(operator, step): (usize, &Step)| {
            let named = Vec::from_iter(step.binding().iter().copied().filter(|&id| id != who));
            let apart =
                named.iter().filter(|&&id| state.place(id) != Place::HeldBy(who)).map(|&id| stage.participant(id));
            let found = apart.filter_map(|one: Participant| exposure.instant.find(stage, one));
            json!({
                "choice": operator,
                "step": step.text(stage.rules),
                "caption": captions::of_step(stage.rules, stage.setting, step, state),
                "is_walk": matches!(step, Step::Walk { .. }),
                "is_awaited": self.run.awaited() == Some(operator),
                "names": Vec::from_iter(named.iter().map(|&id| &stage.rules.entity(id).name)),
                "metres": found.map(|one| one.anchor.truncate().distance(here.on_plan())).reduce(f32::min).map(rounded),
            })
        };
        choices.into_iter().map(choice).collect()
    }

    /// Notes the events since the last frame in the log, and gives them as the page shows them.
    pub fn new_events(&mut self) -> Vec<Value> {
        let (stage, story, mut events) = (self.live.stage, &self.replay.story, Vec::new());
        for index in std::mem::replace(&mut self.record.told, story.events.len())..story.events.len() {
            let (event, caption) = (&story.events[index], captions::of_event(stage.rules, stage.setting, story, index));
            let is_own = match &event.cause {
                Cause::Step(step) => {
                    Some(crate::level::story_spec::performer(stage.rules, step.binding())) == self.player
                }
                _ => false,
            };
            match &event.cause {
                Cause::Step(step) if is_own => self.record.note(self.live.now, "step", &step.text(stage.rules), None),
                _ if caption.is_empty() => continue,
                _ => self.record.note(self.live.now, "event", &caption, None),
            }
            events.push(json!({"seconds": self.live.now as u32, "caption": caption, "is_own": is_own}));
        }
        events
    }
}
