//! Turns events into emotions and liking, by what they mean for each character's goals.

use super::World;
use crate::level::story_spec::{Emotion, STRONGEST};
use crate::planner::task::{Formula, Meaning, Test, Var};

/// Someone whose beliefs an event has changed.
pub(super) struct Witness<'s> {
    pub who: usize,
    pub beliefs: [&'s [u64]; 2],
    /// They are there to see who does it, and how the others take it.
    pub is_present: bool,
}

/// What to add to each variable.
struct Feelings<'f, 'w>(&'f World<'w>, Vec<(Var, i32)>);

impl Feelings<'_, '_> {
    fn feel(&mut self, who: usize, emotion: Emotion, amount: i32) {
        self.1.push((self.0.cast[who].feeling(emotion), amount));
    }

    fn like(&mut self, who: usize, whom: usize, amount: i32) {
        self.1.extend(self.0.cast[who].likes[whom].map(|var| (var, amount)));
    }

    /// Gives how good it is for them, on the whole.
    fn of_prospects(&mut self, &Witness { who, beliefs, .. }: &Witness) -> i32 {
        let (world, mut fortune) = (self.0, 0);
        for &wish in world.cast[who].wishes.iter().filter(|&&wish| world.holds(beliefs[0], world.aims[wish].wanted)) {
            let (aim, importance) = (&world.aims[wish], world.goal(wish).importance);
            let [reached, lost] =
                [aim.until, aim.fails].map(|formula| beliefs.map(|belief| world.holds(belief, formula)));
            let shift = |formula: &Formula| {
                let [from, to] = beliefs.map(|belief| world.nearness(belief, formula));
                ((to - from) * 2.0 * importance as f32).round().clamp(-importance as f32, importance as f32) as i32
            };
            let (joy, distress, hope, fear) = match (reached, lost) {
                (_, [false, true]) | ([true, false], _) => (0, importance, -importance, -importance / 2),
                ([false, true], [_, false]) => (importance, 0, -importance, -importance),
                ([false, false], [false, false]) => {
                    let (progress, danger) = (shift(aim.until), shift(aim.fails));
                    fortune += progress.max(0) - danger.max(0);
                    ((-danger).max(0), (-progress).max(0), progress, danger)
                }
                _ => continue,
            };
            fortune += joy - distress;
            for (emotion, amount) in
                [(Emotion::Joy, joy), (Emotion::Distress, distress), (Emotion::Hope, hope), (Emotion::Fear, fear)]
            {
                self.feel(who, emotion, amount);
            }
        }
        fortune
    }

    fn of_doer(&mut self, who: usize, actor: usize, fortune: i32) {
        if who == actor {
            return self.feel(who, Emotion::Pride, fortune.max(0) / 3);
        }
        self.feel(who, if fortune > 0 { Emotion::Gratitude } else { Emotion::Anger }, (fortune.abs() + 1) / 2);
        self.like(who, actor, (fortune + 2 * fortune.signum()) / 3);
    }

    /// `liking` is that of `who` for `other`.
    fn of_another(&mut self, who: usize, other: usize, actor: Option<usize>, fortune: i32, liking: i32) {
        let strength = ((fortune * liking).abs() + STRONGEST / 2) / STRONGEST;
        match (fortune > 0, liking > 0) {
            (true, true) => self.feel(who, Emotion::Joy, strength / 2),
            (true, false) => self.feel(who, Emotion::Distress, strength / 2),
            (false, false) => self.feel(who, Emotion::Gloating, strength),
            (false, true) if actor == Some(who) => self.feel(who, Emotion::Shame, strength),
            (false, true) => {
                self.feel(who, Emotion::Pity, strength);
                if let Some(actor) = actor.filter(|&actor| actor != other) {
                    self.of_doer(who, actor, -strength);
                }
            }
        }
    }
}

impl World<'_> {
    /// `truth` is the world before the event and after it. Gives what to add to each feeling.
    pub(super) fn appraise(&self, witnesses: &[Witness], truth: [&[u64]; 2], actor: Option<usize>) -> Vec<(Var, i32)> {
        let mut feelings = Feelings(self, Vec::new());
        let mut fortune_of = |witness: &Witness| {
            let rise = |emotion| self.rise(truth, self.cast[witness.who].feeling(emotion));
            let felt = rise(Emotion::Joy) - rise(Emotion::Distress) - rise(Emotion::Fear);
            (feelings.of_prospects(witness) + felt).clamp(-STRONGEST, STRONGEST)
        };
        let fortunes = Vec::from_iter(witnesses.iter().map(&mut fortune_of));
        for (witness, &fortune) in
            witnesses.iter().zip(&fortunes).filter(|(witness, fortune)| witness.is_present && **fortune != 0)
        {
            actor.into_iter().for_each(|actor| feelings.of_doer(witness.who, actor, fortune));
            for other in witnesses.iter().filter(|other| other.is_present) {
                let liking = self.cast[other.who].likes[witness.who].map_or(0, |var| self.get(truth[1], var));
                feelings.of_another(other.who, witness.who, actor, fortune, liking);
            }
        }
        let mut all = feelings.1;
        all.sort_unstable();
        let sums = all.chunk_by(|a, b| a.0 == b.0).map(|same| (same[0].0, same.iter().map(|one| one.1).sum()));
        sums.filter(|(_, amount)| *amount != 0).collect()
    }

    fn rise(&self, [before, after]: [&[u64]; 2], var: Var) -> i32 {
        self.get(after, var) - self.get(before, var)
    }

    /// How far the emotions of `who` have moved.
    pub(super) fn impact_on(&self, who: usize, states: [&[u64]; 2]) -> u32 {
        self.cast[who].emotions.iter().map(|&var| self.rise(states, var).unsigned_abs()).sum()
    }

    /// From 0 to 1: the mean over the parts that must all hold. A number counts by how near it is.
    fn nearness(&self, state: &[u64], formula: &Formula) -> f32 {
        match formula {
            Formula::All(parts) => {
                parts.iter().map(|part| self.nearness_of_part(state, part)).sum::<f32>() / parts.len().max(1) as f32
            }
            _ => self.nearness_of_part(state, formula),
        }
    }

    fn nearness_of_part(&self, state: &[u64], formula: &Formula) -> f32 {
        let each = |parts: &'_ [Formula]| Vec::from_iter(parts.iter().map(|part| self.nearness_of_part(state, part)));
        match *formula {
            Formula::All(ref parts) => each(parts).into_iter().fold(1.0, f32::min),
            Formula::Any(ref parts) => each(parts).into_iter().fold(0.0, f32::max),
            _ if self.holds(state, formula) => 1.0,
            Formula::Test(Test::Range { var, low, high, inside })
                if matches!(self.task.variables[var].meaning, Meaning::Value(_)) =>
            {
                let (variable, value) = (&self.task.variables[var], self.get(state, var));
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
}
