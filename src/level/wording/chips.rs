//! Tells what a panel changed, as short tags.

use super::facts::Words;
use crate::base::name::EntityId;
use crate::level::rules::{Place, Rules, Sense, State};
use crate::level::setting::Setting;
use crate::level::story::{Change, changes_between};

/// A feeling that moves by less is not told, and gets no chip.
pub(crate) const MIN_FEELING_SHIFT: i32 = 3;
const MAX_FEELING_CHIPS: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Chip {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    /// Something changes hands.
    Holding,
    Gain,
    Loss,
    Plain,
}

/// Leaves out where `walker` went, which the caption tells.
pub(crate) fn change_chips(
    rules: &Rules,
    setting: &Setting,
    [before, after]: [&State; 2],
    walker: Option<EntityId>,
) -> Vec<Chip> {
    let changes = changes_between(rules, before, after);
    let told = changes.iter().filter(|change| match change {
        Change::Moved { what, .. } => Some(*what) != walker,
        Change::Fact { atom, .. } | Change::Number { atom, .. } => !rules.is_depiction(atom.relation),
    });
    let (mut feelings, others): (Vec<_>, Vec<_>) = told.partition(|change| feeling_shift(rules, change).is_some());
    feelings.retain(|change| feeling_shift(rules, change) >= Some(MIN_FEELING_SHIFT));
    feelings.sort_by_key(|change| std::cmp::Reverse(feeling_shift(rules, change)));
    // More of an emotion is neither a gain nor a loss.
    let felt = feelings
        .iter()
        .take(MAX_FEELING_CHIPS)
        .map(|change| Chip { tone: Tone::Plain, ..chip_of(rules, setting, change) });
    let mut chips: Vec<Chip> = others.iter().map(|change| chip_of(rules, setting, change)).chain(felt).collect();
    chips.sort_by_key(|chip| chip.tone);
    chips
}

/// Returns how far a change moves a mind, or `None` if it changes the world. Emotions fade, goals lapse and patrols
/// move on all the time, so those count for nothing.
pub(crate) fn feeling_shift(rules: &Rules, change: &Change) -> Option<i32> {
    match change {
        Change::Number { atom, from, to } => match rules.relation(atom.relation).sense {
            Sense::Emotion => Some(to - from),
            Sense::Liking => Some((to - from).abs()),
            Sense::Patrol => Some(0),
            _ => None,
        },
        Change::Fact { atom, holds: false } if rules.relation(atom.relation).sense == Sense::Wanting => Some(0),
        _ => None,
    }
}

pub(crate) fn chip_of(rules: &Rules, setting: &Setting, change: &Change) -> Chip {
    let words = Words::by_label(rules, setting);
    let (tone, text) = match change {
        Change::Moved { what, to, .. } => match (*to, words.label(*what)) {
            (Place::HeldBy(holder), what) => (Tone::Holding, format!("+ {} has {what}", words.label(holder))),
            (Place::Room(room), what) => (Tone::Plain, format!("{what} in {}", words.label(room))),
            (Place::OffStage, what) => (Tone::Loss, format!("− {what}")),
        },
        Change::Fact { atom, holds: true } => (Tone::Gain, format!("+ {}", words.atom(atom))),
        Change::Fact { atom, holds: false } => (Tone::Loss, format!("− {}", words.atom(atom))),
        Change::Number { atom, from, to } => {
            (if to > from { Tone::Gain } else { Tone::Loss }, format!("{} {from} → {to}", words.atom(atom)))
        }
    };
    Chip { text, tone }
}

pub(crate) fn goal_chips(rules: &Rules, setting: &Setting) -> Vec<Chip> {
    let parts = rules.goal.conjuncts();
    let words = Words::by_label(rules, setting);
    parts.iter().map(|part| Chip { text: format!("goal: {}", words.condition(part, &[])), tone: Tone::Plain }).collect()
}
