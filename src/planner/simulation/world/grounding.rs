//! Grounds a story's rules for the whole cast, and with them each condition that a run will test.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::EntityId;
use crate::level::rules::{
    Action, Amount, Assignment, Condition, Domain, Effect, Parameter, Phrase, Place, Rule, Rules, Step, Term,
};
use crate::level::wording::Words;
use crate::planner::simulation::intervention::Intervention;
use crate::planner::simulation::story_level::{StoryLevel, is_wanted};
use crate::planner::task::{Formula, Meaning, Task, ground};

/// A condition of the story spec. Each is grounded as the needs of an action that is then taken out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Probe {
    /// These five are of a goal.
    When(usize),
    Wanted(usize),
    Once(usize),
    Until(usize),
    Fails(usize),
    Ending(usize),
    /// These two are of an episode.
    Eligible(usize),
    Over(usize),
    /// The trigger belongs to an episode, or else to the whole story.
    Trigger(Option<usize>, usize),
    /// This probe only gives every feeling a variable.
    Feelings,
}

pub(crate) struct Grounding {
    pub(super) task: Task,
    /// Each probe has a formula for each binding. One that is missing can never hold.
    pub(super) probes: BTreeMap<Probe, BTreeMap<Vec<EntityId>, Formula>>,
}

/// What may be done to a story from outside.
#[derive(Clone, Copy)]
pub(crate) enum Interventions<'m> {
    Given(&'m [Intervention]),
    /// Anything may be said to anyone.
    Speech,
    /// Things may be moved as well.
    Any,
}

impl Grounding {
    pub fn new(level: &StoryLevel, allowed: Interventions) -> Result<Self, Diagnostic> {
        let mut rules = level.rules.for_whole_cast();
        narrow_interventions(level, allowed, &mut rules);
        let (own, (probes, actions)): (_, (Vec<_>, Vec<_>)) = (rules.actions.len(), probes(level).into_iter().unzip());
        rules.actions.extend(actions);
        let mut grounding = Self { task: ground(&rules)?, probes: BTreeMap::new() };
        for operator in std::mem::take(&mut grounding.task.operators) {
            match operator.step {
                Step::Act { action, binding } if action >= own => {
                    grounding.probes.entry(probes[action - own]).or_default().insert(binding, operator.needs);
                }
                _ => grounding.task.operators.push(operator),
            }
        }
        // In a belief, off stage also stands for "nowhere that I know of".
        for variable in &mut grounding.task.variables {
            if let Meaning::Place(_, places) = &mut variable.meaning
                && !places.contains(&Place::OffStage)
            {
                places.push(Place::OffStage);
                variable.high += 1;
            }
        }
        grounding.task.advance(&[]).map_err(|looping| rules.looping(looping.0))?;
        Ok(grounding)
    }

    pub fn formula(&self, probe: Probe, binding: &[EntityId]) -> &Formula {
        static NEVER: Formula = Formula::Any(Vec::new());
        self.probes.get(&probe).and_then(|bindings| bindings.get(binding)).unwrap_or(&NEVER)
    }
}

/// If anything could be moved anywhere, no condition on a place would fold away.
fn narrow_interventions(level: &StoryLevel, allowed: Interventions, rules: &mut Rules) {
    let (tones, interventions) = match allowed {
        Interventions::Given(interventions) => (&level.spec.tones[..], interventions),
        Interventions::Speech => Default::default(),
        Interventions::Any => return,
    };
    let of_tones = tones.iter().flat_map(|tone| [tone.voiced, tone.spoken]);
    for action in of_tones.chain([level.spec.moving, level.spec.removing]) {
        for (slot, parameter) in rules.actions[action].parameters.iter_mut().enumerate() {
            let is_named =
                |id: &EntityId| interventions.iter().any(|one| one.action == action && one.binding[slot] == *id);
            parameter.domain.members.retain(is_named);
        }
    }
}

fn probes(level: &StoryLevel) -> Vec<(Probe, Action)> {
    let (spec, anywhere) = (level.spec, &level.rules.entity(level.rules.heroes[0]).span);
    let action = |name: &str, span: &Span, parameters: &[Parameter], needs: &Condition| Action {
        needs: needs.clone(),
        ..Action::bare(name.to_owned(), parameters.to_vec(), Vec::new(), span)
    };
    let mut probes = Vec::new();
    for (index, goal) in spec.goals.iter().enumerate() {
        let parts = [
            (Probe::When(index), &goal.when),
            (Probe::Wanted(index), &is_wanted(goal)),
            (Probe::Once(index), &goal.once),
            (Probe::Until(index), &goal.until),
            (Probe::Fails(index), &goal.fails),
        ];
        probes.extend(
            parts.map(|(probe, condition)| (probe, action(&goal.name, &goal.span, &goal.parameters, condition))),
        );
    }
    let mut add = |probe: Probe, condition: &Condition| probes.push((probe, action("story", anywhere, &[], condition)));
    spec.endings.iter().enumerate().for_each(|(index, ending)| add(Probe::Ending(index), &ending.when));
    spec.triggers.iter().enumerate().for_each(|(nth, trigger)| add(Probe::Trigger(None, nth), &trigger.when));
    for (index, episode) in spec.episodes.iter().enumerate() {
        add(Probe::Eligible(index), &episode.needs);
        add(Probe::Over(index), &episode.until);
        episode
            .triggers
            .iter()
            .enumerate()
            .for_each(|(nth, trigger)| add(Probe::Trigger(Some(index), nth), &trigger.when));
    }
    let touch = |relation, about: &[EntityId]| {
        let terms = about.iter().copied().map(Term::Entity).collect();
        Effect::Assign(Phrase { relation, terms }, Assignment::Add, Amount::Constant(0))
    };
    let mut effects = Vec::new();
    for who in level.rules.characters() {
        effects.extend(spec.emotions.iter().map(|&emotion| touch(emotion, &[who])));
        let others = level.rules.characters().filter(|&other| other != who);
        effects.extend(others.filter_map(|other| Some(touch(spec.likes?, &[who, other]))));
    }
    probes.push((Probe::Feelings, Action::bare("story".to_owned(), Vec::new(), effects, anywhere)));
    probes
}

impl StoryLevel<'_> {
    /// Returns a need of `step` that grounding finds can never hold, as a level would write it.
    pub fn hopeless_need(&self, step: &Step) -> Option<String> {
        let (mut rules, binding) = (self.rules.for_whole_cast(), step.binding());
        narrow_interventions(self, Interventions::Given(&[]), &mut rules);
        let (own, needs) = (rules.actions.len(), Vec::from_iter(step.needs(self.rules).flat_map(Condition::conjuncts)));
        let only = |&entity: &EntityId| Parameter {
            name: self.rules.entity(entity).name.clone(),
            domain: Domain { members: vec![entity], outer: Vec::new() },
        };
        let (parameters, span) = (Vec::from_iter(binding.iter().map(only)), &self.rules.entity(*binding.first()?).span);
        let probe = |&need: &&Condition| Action {
            needs: need.clone(),
            ..Action::bare(String::new(), parameters.clone(), Vec::new(), span)
        };
        rules.actions.extend(needs.iter().map(probe));
        let task = ground(&rules).ok()?;
        let may_hold =
            |nth: &usize| task.operators.iter().any(|operator| operator.step.rule() == Rule::Action(own + nth));
        let names = Vec::from_iter(parameters.into_iter().map(|parameter| parameter.name));
        (0..needs.len()).find(|nth| !may_hold(nth)).map(|nth| Words::by_name(self.rules).condition(needs[nth], &names))
    }
}
