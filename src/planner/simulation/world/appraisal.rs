//! Turns events into emotions and liking, by what they mean for each character's goals.
//!
//! An event is appraised in three ways, as in the model of Ortony, Clore and Collins: by one's own prospects, by who is
//! to thank or blame for it, and by the fortunes of others.

use super::World;
use super::goals::GroundGoal;
use crate::level::story_spec::{Emotion, MAX_FEELING};
use crate::planner::task::{Formula, Meaning, Test, Var};

/// To come half of the way nearer to a goal, or to its failure, is felt with the goal's whole importance.
const PROGRESS_GAIN: f32 = 2.0;
/// When a goal is lost, the fear for it falls by its importance over this.
const FEAR_AFTER_LOSS_DIVISOR: i32 = 2;
/// A failed step distresses its actor by 1, and by the importance of the goal over this.
const SETBACK_DIVISOR: i32 = 3;
/// Each of these divides how desirable an event is, to give one reaction to whoever did it.
const PRIDE_DIVISOR: i32 = 3;
const GRATITUDE_OR_ANGER_DIVISOR: i32 = 2;
const LIKING_DIVISOR: i32 = 3;
/// The good fortune of another is felt so many times less than their misfortune.
const GOOD_FORTUNE_DIVISOR: i32 = 2;

/// Someone whose beliefs an event has changed.
pub(crate) struct Witness<'s> {
    pub who: usize,
    /// These are the beliefs before the event and after it.
    pub beliefs: [&'s [u64]; 2],
    /// The witness is there to see who does it, and how the others take it.
    pub is_present: bool,
}

/// What an event means for one goal of a witness. The first four fields are added to those emotions.
#[derive(Default)]
struct Prospect {
    joy: i32,
    distress: i32,
    hope: i32,
    fear: i32,
    /// It is positive if the event is good for the goal, and negative if it is bad.
    desirability: i32,
}

impl Prospect {
    fn won(importance: i32) -> Self {
        Self { joy: importance, distress: 0, hope: -importance, fear: -importance, desirability: importance }
    }

    fn lost(importance: i32) -> Self {
        let fear = -importance / FEAR_AFTER_LOSS_DIVISOR;
        Self { joy: 0, distress: importance, hope: -importance, fear, desirability: -importance }
    }

    /// The goal is still open, and has come nearer by `progress`, while its failure has come nearer by `danger`.
    fn shifted(progress: i32, danger: i32) -> Self {
        let (relief, disappointment) = ((-danger).max(0), (-progress).max(0));
        let desirability = progress.max(0) - danger.max(0) + relief - disappointment;
        Self { joy: relief, distress: disappointment, hope: progress, fear: danger, desirability }
    }

    fn of(world: &World, goal: &GroundGoal, beliefs: [&[u64]; 2]) -> Self {
        let importance = goal.schema.importance;
        let [reached, failed] =
            [goal.until, goal.fails].map(|formula| beliefs.map(|belief| world.holds(belief, formula)));
        let shift = |formula: &Formula| {
            let [from, to] = beliefs.map(|belief| nearness(world, belief, formula));
            ((to - from) * PROGRESS_GAIN * importance as f32).round().clamp(-importance as f32, importance as f32)
                as i32
        };
        match (reached, failed) {
            (_, [false, true]) | ([true, false], _) => Self::lost(importance),
            ([false, true], [_, false]) => Self::won(importance),
            ([false, false], [false, false]) => Self::shifted(shift(goal.until), shift(goal.fails)),
            _ => Self::default(),
        }
    }
}

/// Gathers what one event adds to the variables of the cast's feelings.
struct Appraiser<'a, 'w> {
    world: &'a World<'w>,
    changes: Vec<(Var, i32)>,
}

impl Appraiser<'_, '_> {
    fn feel(&mut self, who: usize, emotion: Emotion, amount: i32) {
        self.changes.push((self.world.cast[who].feeling(emotion), amount));
    }

    /// Returns how desirable the event is for all the goals of the witness together.
    fn own_prospects(&mut self, &Witness { who, beliefs, .. }: &Witness) -> i32 {
        let (world, mut desirability) = (self.world, 0);
        let desires = world.cast[who].desires.iter().map(|&goal| &world.goals[goal]);
        for goal in desires.filter(|goal| world.holds(beliefs[0], goal.wanted)) {
            let prospect = Prospect::of(world, goal, beliefs);
            desirability += prospect.desirability;
            self.feel(who, Emotion::Joy, prospect.joy);
            self.feel(who, Emotion::Distress, prospect.distress);
            self.feel(who, Emotion::Hope, prospect.hope);
            self.feel(who, Emotion::Fear, prospect.fear);
        }
        desirability
    }

    /// Has `who` thank or blame `actor` for an event.
    fn attribution(&mut self, who: usize, actor: usize, desirability: i32) {
        if who == actor {
            return self.feel(who, Emotion::Pride, desirability.max(0) / PRIDE_DIVISOR);
        }
        let emotion = if desirability > 0 { Emotion::Gratitude } else { Emotion::Anger };
        self.feel(who, emotion, divide_away_from_zero(desirability.abs(), GRATITUDE_OR_ANGER_DIVISOR));
        let liking = divide_away_from_zero(desirability, LIKING_DIVISOR);
        self.changes.extend(self.world.cast[who].likes[actor].map(|var| (var, liking)));
    }

    /// Has `who` react to an event that has this `desirability` for `other`. `liking` is that of `who` for `other`.
    fn fortune_of_other(&mut self, who: usize, other: usize, actor: Option<usize>, desirability: i32, liking: i32) {
        let strength = ((desirability * liking).abs() + MAX_FEELING / 2) / MAX_FEELING;
        match (desirability > 0, liking > 0) {
            (true, true) => self.feel(who, Emotion::Joy, strength / GOOD_FORTUNE_DIVISOR),
            (true, false) => self.feel(who, Emotion::Distress, strength / GOOD_FORTUNE_DIVISOR),
            (false, false) => self.feel(who, Emotion::Gloating, strength),
            (false, true) if actor == Some(who) => self.feel(who, Emotion::Shame, strength),
            (false, true) => {
                self.feel(who, Emotion::Pity, strength);
                if let Some(actor) = actor.filter(|&actor| actor != other) {
                    self.attribution(who, actor, -strength);
                }
            }
        }
    }
}

fn divide_away_from_zero(value: i32, divisor: i32) -> i32 {
    (value + (divisor - 1) * value.signum()) / divisor
}

impl World<'_> {
    /// Returns what to add to each feeling. `truth` is the state before the event and after it.
    pub fn appraise(&self, witnesses: &[Witness], truth: [&[u64]; 2], actor: Option<usize>) -> Vec<(Var, i32)> {
        let mut appraiser = Appraiser { world: self, changes: Vec::new() };
        let mut desirability_for = |witness: &Witness| {
            let rise = |emotion| self.rise(truth, self.cast[witness.who].feeling(emotion));
            let by_effects = rise(Emotion::Joy) - rise(Emotion::Distress) - rise(Emotion::Fear);
            (appraiser.own_prospects(witness) + by_effects).clamp(-MAX_FEELING, MAX_FEELING)
        };
        let desirabilities = Vec::from_iter(witnesses.iter().map(&mut desirability_for));
        let is_seen_moved = |(witness, desirability): &(&Witness, i32)| witness.is_present && *desirability != 0;
        for (witness, desirability) in witnesses.iter().zip(desirabilities).filter(is_seen_moved) {
            actor.into_iter().for_each(|actor| appraiser.attribution(witness.who, actor, desirability));
            for other in witnesses.iter().filter(|other| other.is_present) {
                let liking = self.cast[other.who].likes[witness.who].map_or(0, |var| self.get(truth[1], var));
                appraiser.fortune_of_other(other.who, witness.who, actor, desirability, liking);
            }
        }
        let mut all = appraiser.changes;
        all.sort_unstable();
        let sums = all.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|one| one.1).sum()));
        sums.filter(|(_, amount)| *amount != 0).collect()
    }

    /// Returns what to add to the distress of `who`, whose step towards `goal` has come to nothing.
    pub fn appraise_setback(&self, who: usize, goal: usize) -> (Var, i32) {
        (self.cast[who].feeling(Emotion::Distress), 1 + self.goals.importance(goal) / SETBACK_DIVISOR)
    }

    fn rise(&self, [before, after]: [&[u64]; 2], var: Var) -> i32 {
        self.get(after, var) - self.get(before, var)
    }

    /// Returns how far the emotions of `who` have moved between two states.
    pub fn impact_on(&self, who: usize, states: [&[u64]; 2]) -> u32 {
        self.cast[who].emotions.iter().map(|&var| self.rise(states, var).unsigned_abs()).sum()
    }
}

/// Returns how near `formula` is to holding, from 0 to 1, as the mean over the parts that must all hold.
fn nearness(world: &World, state: &[u64], formula: &Formula) -> f32 {
    let parts = formula.conjuncts();
    parts.iter().map(|part| nearness_of_part(world, state, part)).sum::<f32>() / parts.len().max(1) as f32
}

/// A test of a number counts by how near the number is to its bound.
fn nearness_of_part(world: &World, state: &[u64], formula: &Formula) -> f32 {
    let of_part = |part| nearness_of_part(world, state, part);
    match *formula {
        Formula::All(ref parts) => parts.iter().map(of_part).fold(1.0, f32::min),
        Formula::Any(ref parts) => parts.iter().map(of_part).fold(0.0, f32::max),
        _ if world.holds(state, formula) => 1.0,
        Formula::Test(Test::Range { var, low, high, inside })
            if matches!(world.task.variables[var].meaning, Meaning::Value(_)) =>
        {
            let (variable, value) = (&world.task.variables[var], world.get(state, var));
            let gap = if inside {
                value.abs_diff(value.clamp(low, high))
            } else {
                value.abs_diff(low).min(value.abs_diff(high)).saturating_add(1)
            };
            (1.0 - gap as f32 / variable.high.abs_diff(variable.low).max(1) as f32).max(0.0)
        }
        Formula::Test(_) => 0.0,
    }
}
