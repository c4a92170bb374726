//! Which rooms are watched.

use crate::base::name::EntityId;
use crate::film::stage::Stage;
use crate::level::rules::State;

/// Patrols of different lengths can take very long to repeat.
const MAX_STEPS: usize = 240;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Watch {
    Never,
    Sometimes,
    Always,
}

impl Stage<'_> {
    pub fn is_watched(&self, state: &State, room: usize) -> bool {
        let watched = self.setting.watched.as_ref().filter(|_| room < self.setting.rooms.len());
        watched.is_some_and(|watched| self.rules.holds(state, watched, &mut vec![EntityId(room as u32)]))
    }

    /// By room, while time passes from `start` and nobody does anything.
    pub fn watches(&self, start: &State) -> Vec<Watch> {
        let mut states = vec![start.clone()];
        while self.setting.watched.is_some() && states.len() < MAX_STEPS {
            let next = self.rules.apply(&states[states.len() - 1], &self.rules.every_step, &[]);
            if states.contains(&next) {
                break;
            }
            states.push(next);
        }
        let watch = |room: usize| match states.iter().filter(|state| self.is_watched(state, room)).count() {
            0 => Watch::Never,
            count if count == states.len() => Watch::Always,
            _ => Watch::Sometimes,
        };
        (0..self.layout.rooms.len()).map(watch).collect()
    }
}
