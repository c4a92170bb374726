//! Packs the variables of a task into words, and plays steps on states packed so.

use super::{Effect, Formula, Lists, Operator, Task, Update, Var};
use crate::level::rules::MAX_FIRINGS;

/// Reactions that undo one another for ever, by their index in the rules.
#[derive(Clone, Debug)]
pub(crate) struct Looping(pub Vec<usize>);

#[derive(Clone, Copy)]
struct Slot {
    word: usize,
    shift: u32,
    mask: u64,
    low: i32,
    high: i32,
}

pub(crate) struct TransitionFunction<'t> {
    pub task: &'t Task,
    /// A packed state has so many words.
    pub words: usize,
    slots: Vec<Slot>,
    /// For each axiom, this holds the others of its stratum that read it.
    readers: Lists,
}

/// Some bits of one word of a state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bits {
    pub word: usize,
    pub mask: u64,
    pub bits: u64,
}

impl<'t> TransitionFunction<'t> {
    pub fn new(task: &'t Task) -> Self {
        let (mut word, mut shift) = (0, 0);
        let mut slots = Vec::with_capacity(task.variables.len());
        for variable in &task.variables {
            let bits = (u32::BITS - variable.high.abs_diff(variable.low).leading_zeros()).max(1);
            if shift + bits > u64::BITS {
                (word, shift) = (word + 1, 0);
            }
            slots.push(Slot { word, shift, mask: (1 << bits) - 1, low: variable.low, high: variable.high });
            shift += bits;
        }
        let mut axiom_of = vec![None; task.variables.len()];
        task.axioms.iter().enumerate().for_each(|(index, axiom)| axiom_of[axiom.var] = Some(index));
        let mut reads = Vec::new();
        for (index, axiom) in (0..).zip(&task.axioms) {
            axiom.when.each_variable(&mut |var| {
                let read = axiom_of[var].filter(|&read| task.axioms[read].stratum == axiom.stratum);
                reads.extend(read.map(|read| (read, index)));
            });
        }
        Self { task, words: word + 1, slots, readers: Lists::grouped(task.axioms.len(), reads.into_iter()) }
    }

    /// Returns where a variable has a value that is within its range.
    pub(super) fn bits(&self, var: Var, value: i32) -> Bits {
        let Slot { word, shift, mask, low, .. } = self.slots[var];
        Bits { word, mask: mask << shift, bits: u64::from(value.abs_diff(low)) << shift }
    }

    /// Gives the derived variables their values.
    pub fn derive(&self, state: &mut [u64]) {
        let axioms = &self.task.axioms;
        axioms.iter().for_each(|axiom| self.set(state, axiom.var, 0));
        let mut open = Vec::new();
        for first in 0..axioms.len() {
            let mut next = Some(first as u32);
            while let Some(index) = next {
                let axiom = &axioms[index as usize];
                if self.get(state, axiom.var) == 0 && self.holds(state, &axiom.when) {
                    self.set(state, axiom.var, 1);
                    // The later ones get their turn in any case.
                    open.extend(self.readers[index as usize].iter().filter(|&&reader| reader as usize <= first));
                }
                next = open.pop();
            }
        }
    }

    pub fn pack(&self, values: &[i32]) -> Vec<u64> {
        let mut state = vec![0; self.words];
        values.iter().enumerate().for_each(|(var, &value)| self.set(&mut state, var, value.into()));
        state
    }

    pub fn unpack(&self, state: &[u64]) -> Vec<i32> {
        (0..self.slots.len()).map(|var| self.get(state, var)).collect()
    }

    /// Returns, for each variable, how far its value is above its lowest.
    #[inline]
    pub fn unpack_above_lowest(&self, state: &[u64], values: &mut Vec<u32>) {
        values.clear();
        values.extend(self.slots.iter().map(|slot| ((state[slot.word] >> slot.shift) & slot.mask) as u32));
    }

    #[inline]
    pub fn get(&self, state: &[u64], var: Var) -> i32 {
        let slot = &self.slots[var];
        slot.low.wrapping_add(((state[slot.word] >> slot.shift) & slot.mask) as i32)
    }

    #[inline]
    pub fn set(&self, state: &mut [u64], var: Var, value: i64) {
        let Slot { word, shift, mask, low, high } = self.slots[var];
        let bits = (value.clamp(low.into(), high.into()) - i64::from(low)) as u64;
        state[word] = state[word] & !(mask << shift) | bits << shift;
    }

    #[inline]
    pub fn holds(&self, state: &[u64], formula: &Formula) -> bool {
        formula.is(true) || formula.holds(&|var| self.get(state, var))
    }

    /// Returns the variables in which two states differ.
    pub fn differences<'s>(&'s self, one: &'s [u64], other: &'s [u64]) -> impl Iterator<Item = Var> + 's {
        let first_of = |word: usize| self.slots.partition_point(|slot| slot.word < word);
        let words = (0..self.words).filter(|&word| one[word] != other[word]);
        words
            .flat_map(move |word| first_of(word)..first_of(word + 1))
            .filter(|&var| self.get(one, var) != self.get(other, var))
    }

    /// Takes a step whose needs hold. Only `reactions` are tried, and `scratch` is as long as a state.
    pub fn take(
        &self,
        operator: &Operator,
        reactions: &[usize],
        state: &mut [u64],
        scratch: &mut [u64],
    ) -> Result<(), Looping> {
        self.apply(&operator.effects, state, scratch);
        if !self.task.clock.is_empty() {
            self.apply(&self.task.clock, state, scratch);
        }
        self.derive(state);
        self.settle(reactions, state, scratch)
    }

    /// Fires `reactions` until none would change the state.
    pub fn settle(&self, reactions: &[usize], state: &mut [u64], scratch: &mut [u64]) -> Result<(), Looping> {
        /// Short runs of reactions are not worth watching for a loop.
        const WATCHED_FROM: usize = 16;
        let (mut checkpoint, mut cycle) = (Vec::new(), Vec::new());
        let mut fired = 0;
        while let Some(&index) = reactions.iter().find(|&&index| self.fire(index, state, scratch)) {
            fired += 1;
            if fired < WATCHED_FROM {
                continue;
            }
            let rule = self.task.reactions[index].rule;
            if !cycle.contains(&rule) {
                cycle.push(rule);
            }
            if checkpoint == state || fired > MAX_FIRINGS {
                return Err(Looping(cycle));
            }
            if fired.is_power_of_two() {
                (checkpoint, cycle) = (state.to_vec(), Vec::new());
            }
        }
        Ok(())
    }

    fn fire(&self, index: usize, state: &mut [u64], before: &mut [u64]) -> bool {
        let reaction = &self.task.reactions[index];
        self.holds(state, &reaction.when) && {
            self.apply(&reaction.effects, state, before);
            let changes = |effect: &Effect| {
                !self.task.variables[effect.var].is_record
                    && self.get(state, effect.var) != self.get(before, effect.var)
            };
            let fires = reaction.effects.iter().any(changes);
            if !fires {
                state.copy_from_slice(before);
            }
            fires
        }
    }

    /// Applies effects together, and leaves the old state in `before`.
    pub fn apply(&self, effects: &[Effect], state: &mut [u64], before: &mut [u64]) {
        before.copy_from_slice(state);
        for effect in effects.iter().filter(|effect| self.holds(before, &effect.condition)) {
            let read = |state: &[u64], var| i64::from(self.get(state, var));
            let value = match effect.update {
                Update::Set(value) => value.into(),
                Update::Add(amount) => read(state, effect.var) + amount,
                Update::Copy(source) => read(before, source),
                Update::AddTimes(source, sign) => read(state, effect.var) + sign * read(before, source),
            };
            self.set(state, effect.var, value);
        }
    }
}

impl Task {
    /// Lets the reactions to the start fire, and then starts from where `operators` lead. Their needs must hold.
    pub fn advance(&mut self, operators: &[usize]) -> Result<(), Looping> {
        let transition = TransitionFunction::new(self);
        let reactions = Vec::from_iter(0..self.reactions.len());
        let (mut state, mut scratch) = (transition.pack(&self.start), vec![0; transition.words]);
        transition.derive(&mut state);
        transition.settle(&reactions, &mut state, &mut scratch)?;
        for &operator in operators {
            transition.take(&self.operators[operator], &reactions, &mut state, &mut scratch)?;
        }
        self.start = transition.unpack(&state);
        Ok(())
    }
}
