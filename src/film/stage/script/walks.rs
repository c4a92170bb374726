//! Steps through doors, of which several can share a panel.

use crate::base::name::EntityId;
use crate::film::stage::set::mentions_walker;
use crate::film::stage::{Cue, Participant, Stage};
use crate::level::rules::Step;
use crate::level::story::{Cause, Story};
use crate::level::wording::{captions, door_label};

const MAX_ROOMS_A_PANEL: usize = 4;

/// A walk is one event that is shown as a step through a door.
pub(crate) struct Walk {
    pub door: usize,
    pub walker: EntityId,
    /// The walker leaves this room.
    pub from: EntityId,
}

impl Walk {
    /// Returns `None` unless the story's event at `index` is shown as a walk.
    pub fn of(stage: &Stage, story: &Story, index: usize) -> Option<Self> {
        let event = &story.events[index];
        match event.cause {
            Cause::Step(Step::Walk { door, walker, from, .. }) => Some(Self { door, walker, from }),
            Cause::Step(Step::Act { action, .. }) if stage.setting.walks.contains(&action) => {
                let walker =
                    event.binding.iter().chain(&stage.rules.heroes).copied().find(|&one| stage.is_character(one))?;
                let way = (story.before(index).room_of(walker)?, event.after.room_of(walker)?);
                let door = stage.rules.doors.iter().position(|door| door.directions().any(|own| own == way))?;
                Some(Self { door, walker, from: way.0 })
            }
            _ => None,
        }
    }

    /// Returns the word that its template is found by, as that of an action is by the action's name.
    pub(super) fn verb<'a>(&self, stage: &Stage<'a>) -> &'a str {
        let verbs = &stage.workshop.kit.defaults.verbs;
        if stage.set.doors.look(self.door).pose.is_some() { &verbs.climbing } else { &verbs.walking }
    }

    /// Returns whether the last of `cues` is a walk that this one can be part of. A walk ends at a lift or stairs, and
    /// the first time that it passes a door which takes a key.
    pub(super) fn goes_on_from(&self, stage: &Stage, cues: &[Cue]) -> bool {
        let Some((cue, earlier)) = cues.split_last() else { return false };
        let is_known = |door: usize| earlier.iter().flat_map(|cue| &cue.route).any(|(other, _)| *other == door);
        let is_plain = |&(door, _): &(usize, usize)| {
            !is_eventful(stage, door)
                && stage.set.doors.look(door).verb.is_none()
                && stage.set.doors.slope(stage.layout.passage_of[door], 0).is_eq()
                && (is_known(door) || !mentions_walker(&stage.rules.doors[door].needs))
        };
        cue.actor == Some(Participant::Entity(self.walker))
            && cue.pinned.is_none()
            && (1..MAX_ROOMS_A_PANEL).contains(&cue.route.len())
            && cue.route.iter().all(is_plain)
            && !is_eventful(stage, self.door)
    }

    /// Returns the caption of a whole `route`, which ends with this walk.
    pub(super) fn caption(&self, stage: &Stage, route: &[(usize, usize)]) -> String {
        let (&Self { door, walker, .. }, setting) = (self, stage.setting);
        let said = setting.doors[door].wording.says.as_ref().map(|says| captions::said(setting, says, &[walker]));
        let entered = route.iter().map(|&(door, left)| {
            let door = &stage.rules.doors[door];
            if door.from.index() == left { door.to } else { door.from }
        });
        let by_name = door_label(setting, door)
            .filter(|_| is_eventful(stage, door) || mentions_walker(&stage.rules.doors[door].needs))
            .map(|label| format!("takes {label}"));
        let manner = by_name.as_deref().or(stage.set.doors.look(door).verb.as_deref());
        said.filter(|text| !text.is_empty())
            .unwrap_or_else(|| captions::walk(setting, walker, &entered.collect::<Vec<_>>(), manner))
    }
}

/// Returns whether a door deserves a panel to itself.
fn is_eventful(stage: &Stage, door: usize) -> bool {
    let (rule, wording) = (&stage.rules.doors[door], &stage.setting.doors[door].wording);
    let is_worded = wording.says.is_some() || wording.panel.is_some();
    rule.notable || is_worded || stage.set.doors.look(door).pose.is_some() || !rule.effects.is_empty()
}
