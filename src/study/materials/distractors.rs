//! Makes the distractors of a questionnaire, which are plausible things that did not happen.

use std::collections::BTreeSet;

use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::film::stage::{Cue, Stage};
use crate::level::rules::{Condition, Effect, Rules, State, Step, Test};
use crate::level::story::{Cause, Story};
use crate::level::story_spec::{StorySpec, performer};
use crate::level::wording::captions::{self, capitalised};
use crate::planner::task::ground;

pub(crate) struct Distractor {
    pub actor: EntityId,
    pub caption: String,
    /// The verb is the action's name. Distractors with one verb are much alike.
    pub verb: String,
    /// A borrowed distractor is another character's action, and not one that the rules allow its actor.
    pub is_borrowed: bool,
}

impl Distractor {
    /// No distractor reads like anything in `cues`, and none from the rules would have had a result that came about
    /// otherwise.
    pub fn all(stage: &Stage, premise: &StorySpec, story: &Story, cues: &[&Cue]) -> Result<Vec<Self>, Diagnostic> {
        let rules = stage.rules.for_whole_cast();
        let is_outward =
            |action: usize| premise.forms.get(action).is_some_and(|form| form.base == Some(action) && !form.interprets);
        let of_rules = |step: &Step| {
            let Step::Act { action, binding } = step else { return None };
            (is_outward(*action) && !may_have_happened(&rules, story, *action, binding)).then(|| Self {
                actor: performer(stage.rules, binding),
                caption: captions::of_step(&rules, stage.setting, step, &story.start),
                verb: rules.actions[*action].name.clone(),
                is_borrowed: false,
            })
        };
        let mut distractors =
            Vec::from_iter(ground(&rules)?.operators.iter().filter_map(|operator| of_rules(&operator.step)));
        distractors.extend(cues.iter().flat_map(|cue| borrowed(stage, story, cue)));
        let of_events = (0..story.events.len()).map(|index| captions::of_event(&rules, stage.setting, story, index));
        let mut said = BTreeSet::from_iter(cues.iter().map(|cue| cue.deed()).chain(of_events));
        let names_actor = |distractor: &Self| {
            distractor.caption.starts_with(&capitalised(&stage.setting.entity(distractor.actor).label))
        };
        distractors.retain(|distractor| names_actor(distractor) && said.insert(distractor.caption.clone()));
        Ok(distractors)
    }
}

/// Returns whether the action happened in some other form, by another's hand or by a reaction. A viewer could then not
/// be blamed for saying yes.
fn may_have_happened(rules: &Rules, story: &Story, action: usize, binding: &[EntityId]) -> bool {
    let own = &rules.actions[action];
    let is_alike = |step: &Step| matches!(step, Step::Act { action, binding: other } if rules.actions[*action].name == own.name && other.iter().take(2).eq(binding.iter().take(2)));
    let has_same_cast =
        |other: &[EntityId]| binding.len() > 1 && BTreeSet::from_iter(other) == BTreeSet::from_iter(binding);
    let gain = |effect: &Effect| match effect {
        Effect::Add(fact) => Some(Condition::Test(crate::base::diagnostic::Spanned {
            value: Test::Fact(fact.clone()),
            span: own.span.clone(),
        })),
        _ => None,
    };
    let gains = Condition::All(own.effects.iter().filter_map(gain).collect());
    let holds = |state: &State| rules.holds(state, &gains, &mut binding.to_vec());
    story.events.iter().any(|event| {
        matches!(&event.cause, Cause::Step(step) | Cause::Setback(Some(step)) if is_alike(step))
            || has_same_cast(&event.binding)
            || holds(&event.after) && !holds(&story.start)
    })
}

/// Puts the action of a cue down to each character who has no part in it and does nothing of the kind.
fn borrowed(stage: &Stage, story: &Story, cue: &Cue) -> Vec<Distractor> {
    let label = |id: EntityId| capitalised(&stage.setting.entity(id).label);
    let (caption, verb) = (cue.deed(), cue.key.split(' ').next().unwrap_or_default());
    let actor = cue.actor.and_then(|actor| actor.entity()).filter(|_| cue.route.is_empty() && !cue.events.is_empty());
    let Some(rest) = actor.and_then(|actor| caption.strip_prefix(&label(actor))).filter(|rest| rest.starts_with(' '))
    else {
        return Vec::new();
    };
    let objects = story.events[cue.events[0]].binding.get(1..).unwrap_or_default();
    let is_apart = |&other: &EntityId| {
        Some(other) != actor
            && !rest.contains(&stage.setting.entity(other).label)
            && !story.events.iter().any(|event| {
                event.binding.first() == Some(&other) && event.binding[1..] == *objects && !objects.is_empty()
            })
    };
    let distractor = |other: EntityId| Distractor {
        actor: other,
        caption: label(other) + rest,
        verb: verb.to_owned(),
        is_borrowed: true,
    };
    stage.rules.characters().filter(is_apart).map(distractor).collect()
}
