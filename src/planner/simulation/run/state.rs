//! The state of a run, what it has passed, and how it ends.

use std::collections::VecDeque;

use super::agenda::Agenda;
use super::deliberation::Deliberation;
use super::mind::Mind;
use super::plot_progress::PlotProgress;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::readable;
use crate::base::random::Random;
use crate::level::story_spec::{Appraisal, Emotion, Facilitator};
use crate::level::wording::captions::capitalised;
use crate::planner::simulation::intervention::Intervention;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::record::{Chronicle, StoryEnding};
use crate::planner::simulation::world::{Probe, Truth, World};
use crate::planner::task::Looping;

/// What is asked of a run.
#[derive(Clone, Copy)]
pub(crate) struct RunSettings<'w> {
    pub seed: u64,
    pub appraisal: Appraisal,
    pub facilitator: Facilitator,
    /// The facilitator makes its choices so as to reach the way-points.
    pub steers: bool,
    /// The interventions are in the order of their times.
    pub interventions: &'w [Intervention],
}

#[derive(Clone)]
pub(crate) struct Run<'w> {
    pub world: &'w World<'w>,
    pub(super) settings: RunSettings<'w>,
    /// A person chooses the steps of this character.
    pub(super) player: Option<usize>,
    pub(super) now: u32,
    pub(super) truth: Truth,
    pub(super) minds: Vec<Mind>,
    pub(super) cast_dice: Random,
    /// The facilitator has its own dice, so that a rehearsal does not change what the characters do.
    pub(super) facilitator_dice: Random,
    /// This run only tries a choice out, so it rehearses none of its own in full.
    pub(super) is_rehearsal: bool,
    pub(super) agenda: Agenda<'w>,
    pub(super) plot: PlotProgress,
    pub(super) interventions: VecDeque<&'w Intervention>,
    /// The `once` of these goals has yet to hold.
    pub(super) dormant: Vec<usize>,
    /// So many way-points, and so many constraints, have been passed.
    pub way_points: usize,
    pub(super) constraints: usize,
    pub chronicle: Chronicle,
    pub is_over: bool,
    /// There is an entry for each time that the tension changed, with its new value.
    pub tension: Vec<(u32, f32)>,
}

impl<'w> Run<'w> {
    pub fn new(world: &'w World<'w>, settings: RunSettings<'w>) -> Self {
        let state = world.space.transition.pack(&world.task.start);
        let mut run = Self {
            player: None,
            now: 0,
            minds: world.cast.iter().map(|person| Mind::new(person.id, state.clone())).collect(),
            truth: Truth { sight: world.sight(&state), state },
            cast_dice: Random::new(&format!("{} cast", settings.seed)),
            facilitator_dice: Random::new(&format!("{} facilitator", settings.seed)),
            is_rehearsal: false,
            agenda: Agenda::new(world.level.spec),
            plot: PlotProgress::default(),
            interventions: settings.interventions.iter().collect(),
            dormant: (0..world.goals.len()).filter(|&goal| !world.goals[goal].once.is(true)).collect(),
            way_points: 0,
            constraints: 0,
            chronicle: Chronicle::default(),
            is_over: false,
            tension: Vec::new(),
            world,
            settings,
        };
        run.note_progress();
        run
    }

    /// Turns reactions that loop into an error that names them.
    pub(super) fn worded<T>(&self, result: Result<T, Looping>) -> Result<T, Diagnostic> {
        result.map_err(|looping| self.world.level.rules.looping(looping.0))
    }

    pub(super) fn deliberation<'d>(&'d mut self, who: usize, planner: &'d mut Planner<'w>) -> Deliberation<'d, 'w> {
        let Self { world, minds, dormant, settings, cast_dice, .. } = self;
        Deliberation {
            world,
            who,
            mind: &minds[who],
            dormant,
            appraisal: settings.appraisal,
            random: cast_dice,
            planner,
        }
    }

    /// Returns whether the facilitator has done all that is due, and nobody is in the middle of anything.
    pub(super) fn is_idle(&self) -> bool {
        self.agenda.is_empty() && self.minds.iter().all(|mind| mind.activity.is_none())
    }

    /// Fires the reactions that feelings have set off.
    pub(super) fn settle(&mut self) -> Result<(), Looping> {
        let (world, mut scratch) = (self.world, self.truth.state.clone());
        if !world.every_reaction.is_empty() {
            world.space.transition.settle(&world.every_reaction, &mut self.truth.state, &mut scratch)?;
            self.truth.sight = world.sight(&self.truth.state);
        }
        Ok(())
    }

    /// Notes what has been passed, and whether the story is over. Call it after every change.
    pub(super) fn note_progress(&mut self) {
        let (world, spec) = (self.world, self.world.level.spec);
        let (minds, truth) = (&self.minds, &self.truth.state);
        self.dormant.retain(|&goal| {
            let owner = world.goals[goal].owner.filter(|_| !spec.is_plotted());
            !world.holds(owner.map_or(truth, |owner| &minds[owner].beliefs.state), world.goals[goal].once)
        });
        for (passed, schemas) in [(&mut self.way_points, &spec.way_points), (&mut self.constraints, &spec.constraints)]
        {
            *passed +=
                schemas[*passed..].iter().take_while(|&&schema| world.passes(truth, Probe::Until(schema))).count();
        }
        let tense = world
            .cast
            .iter()
            .flat_map(|person| Emotion::TENSE.map(|emotion| world.get(truth, person.feeling(emotion))));
        let tension = tense.sum::<i32>() as f32 / world.cast.len() as f32;
        if self.tension.last().is_none_or(|last| last.1 != tension) {
            self.tension.push((self.now, tension));
        }
        self.reach_ending(false);
    }

    /// Ends the story with the first of the level's endings that fits, if any does.
    pub(super) fn reach_ending(&mut self, is_at_rest: bool) {
        let (world, level) = (self.world, self.world.level);
        let mut endings = level.spec.endings.iter().enumerate().filter(|(_, ending)| is_at_rest || !ending.at_rest);
        if let Some((_, ending)) = endings.find(|(index, _)| world.passes(&self.truth.state, Probe::Ending(*index))) {
            let says = ending.says.as_ref().map(|says| level.said(says, &[]));
            let says = says.unwrap_or_else(|| capitalised(&format!("{}.", readable(&ending.name))));
            self.end_with(StoryEnding { name: ending.name.clone(), says, stalled: false });
        }
    }

    /// Ends the story short of any ending, and says what each character is left wanting.
    pub fn stall(&mut self, why: &str, planner: &mut Planner<'w>) {
        let unmet =
            Vec::from_iter((0..self.minds.len()).filter_map(|who| self.deliberation(who, planner).unmet_desire()));
        let unmet = if unmet.is_empty() { "No character has a goal left.".to_owned() } else { unmet.join(" ") };
        let says = if self.world.level.spec.is_plotted() { why.to_owned() } else { format!("{why} {unmet}") };
        self.end_with(StoryEnding::stalled(&says));
    }

    pub(super) fn end_with(&mut self, ending: StoryEnding) {
        (self.is_over, self.chronicle.ending) = (true, ending);
    }

    /// Returns the sum of the impacts of all that has happened.
    pub fn impact(&self) -> u32 {
        self.chronicle.entries.iter().map(|entry| entry.impact).sum()
    }
}
