//! The task as it looks when only some variables are kept, with every state that can be reached there.
//! Reactions and the clock count as steps that are free, and that may be left out.

use rustc_hash::FxHashMap;

use crate::planner::task::{Effect, Formula, Lists, Task, Test, Update, Var};

const UNREACHED: u32 = u32::MAX;
const IMPOSSIBLE: u32 = u32::MAX - 1;

/// What every projection of one task needs to know.
pub(super) struct TaskIndex {
    /// For each variable, this holds the rules that write it, numbered as in [`Task::rules`].
    pub writers: Lists,
    /// For each variable, this holds its values that are in a mutex, each with the number of that.
    mutexes: Lists<(i32, u32)>,
}

/// A piece of a rule, with places in the pattern for variables.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Need(Test),
    /// This test is a condition of the next write.
    If(Test),
    /// A write is not certain if its condition reads more than the pattern. With no update, any value may come.
    Write {
        place: usize,
        update: Option<Update>,
        is_certain: bool,
    },
}

pub(super) struct Projection {
    /// The variables of the pattern are sorted.
    pub variables: Vec<Var>,
    /// For each place, this holds the variable's lowest value, how many it has, and what each counts in a rank.
    digits: Vec<(i32, usize, usize)>,
    /// This pairs each variable with what it counts in a rank, side by side for speed.
    units: Vec<(u32, u32)>,
    /// Each rank has the number of its abstract state. The start is state 0.
    states: Vec<u32>,
    pub goals: Vec<u32>,
    /// Rules that look the same here share a label.
    pub rules_of: Lists,
    /// For each label, this says whether it ever leaves a state as it is.
    pub loops: Vec<bool>,
    /// For each state, this holds the others that lead to it, each with a label.
    pub sources: Lists<(u32, u32)>,
}

pub(super) fn rule(task: &Task, number: u32) -> (&Formula, &[Effect]) {
    task.operators.get(number as usize).map_or_else(
        || task.rules().nth(number as usize).expect("rules are numbered without gaps"),
        |operator| (&operator.needs, &operator.effects[..]),
    )
}

impl TaskIndex {
    pub fn new(task: &Task) -> Self {
        let writes = (0..)
            .zip(task.rules())
            .flat_map(|(rule, (_, effects))| effects.iter().map(move |effect| (effect.var, rule)));
        let members = (0..)
            .zip(&task.mutexes)
            .flat_map(|(mutex, values)| values.iter().map(move |&(var, value)| (var, (value, mutex))));
        Self {
            writers: Lists::grouped(task.variables.len(), writes),
            mutexes: Lists::grouped(task.variables.len(), members),
        }
    }
}

impl Projection {
    /// Returns `None` if the projection would have more than `room` entries. It adds what it has taken to `effort`.
    pub fn new(
        task: &Task,
        task_index: &TaskIndex,
        mut variables: Vec<Var>,
        room: usize,
        effort: &mut usize,
    ) -> Option<Self> {
        variables.sort_unstable();
        let (mut ranks, mut digits) = (1_usize, Vec::new());
        for variable in variables.iter().map(|&var| &task.variables[var]) {
            digits.push((variable.low, variable.size(), ranks));
            ranks = ranks.checked_mul(variable.size()).filter(|&ranks| ranks <= 4 * room.min(1 << 28))?;
        }
        let (goals, rules_of, loops, sources) = Default::default();
        let units = variables.iter().zip(&digits).map(|(&var, (.., unit))| (var as u32, *unit as u32)).collect();
        let mut projection =
            Self { variables, digits, units, states: vec![UNREACHED; ranks], goals, rules_of, loops, sources };
        let labels = projection.label_rules(task, task_index);
        *effort += ranks / 16 + 12 * projection.rules_of.items();
        projection.explore(task, task_index, &labels, room, effort).then_some(projection)
    }

    pub fn size(&self) -> usize {
        self.states.len() / 2 + self.sources.len() / 2 + self.sources.items() + self.rules_of.items() / 2
    }

    /// Returns the abstract state for `values`, which has the value of each variable above its lowest.
    #[inline]
    pub fn state_of(&self, values: &[u32]) -> u32 {
        let mut rank = 0;
        for &(var, unit) in &self.units {
            rank += values[var as usize] * unit;
        }
        self.states[rank as usize]
    }

    fn own(&self, test: Test) -> Option<Test> {
        let Test::Range { var, .. } = test else { return None };
        self.variables.iter().position(|&own| own == var).map(|place| test.renamed(|_| place))
    }

    fn label_rules(&mut self, task: &Task, task_index: &TaskIndex) -> Lists<Part> {
        let mut rules = Vec::from_iter(self.variables.iter().flat_map(|&var| &task_index.writers[var]).copied());
        rules.sort_unstable();
        rules.dedup();
        let (mut labels, mut numbers, mut parts) =
            (Lists::default(), FxHashMap::<Vec<Part>, usize>::default(), Vec::new());
        let label = |number: u32| {
            let (needs, effects) = rule(task, number);
            parts.clear();
            parts.extend(needs.tests().filter_map(|test| self.own(test)).map(Part::Need));
            for effect in effects {
                let Some(place) = self.variables.iter().position(|&own| own == effect.var) else { continue };
                let before = parts.len();
                parts.extend(effect.condition.tests().filter_map(|test| self.own(test)).map(Part::If));
                let is_certain = parts.len() - before == effect.condition.conjuncts().len();
                parts.push(Part::Write {
                    place,
                    update: Some(effect.update).filter(|update| update.source().is_none()),
                    is_certain,
                });
            }
            let label = numbers.get(&parts).copied().unwrap_or_else(|| {
                numbers.insert(parts.clone(), labels.len());
                labels.push(parts.iter().copied());
                labels.len() - 1
            });
            (label, number)
        };
        let pairs = Vec::from_iter(rules.into_iter().map(label));
        (self.rules_of, self.loops) = (Lists::grouped(labels.len(), pairs.into_iter()), vec![false; labels.len()]);
        labels
    }

    /// Finds all abstract states and their transitions. Returns whether they fit into `room`.
    fn explore(
        &mut self,
        task: &Task,
        task_index: &TaskIndex,
        labels: &Lists<Part>,
        room: usize,
        effort: &mut usize,
    ) -> bool {
        // The values of the pattern's variables are numbered in a row. Labels are listed under one that they need, or
        // last.
        let firsts = Vec::from_iter(
            self.digits.iter().scan(0, |next, (_, size, _)| Some(std::mem::replace(next, *next + size))),
        );
        let count = self.digits.iter().map(|(_, size, _)| size).sum::<usize>();
        let number = |place: usize, value: i32| firsts[place] + value.abs_diff(self.digits[place].0) as usize;
        let listed = (0..).zip(labels.iter()).map(|(label, parts)| {
            let needed =
                parts.iter().filter_map(|part| if let Part::Need(test) = part { test.equality() } else { None });
            let within =
                needed.filter(|&(place, value)| (value.abs_diff(self.digits[place].0) as usize) < self.digits[place].1);
            (
                within
                    .max_by_key(|&(place, _)| self.digits[place].1)
                    .map_or(count, |(place, value)| number(place, value)),
                label,
            )
        });
        let labels_at = Lists::grouped(count + 1, Vec::from_iter(listed).into_iter());
        let mutexes = self.variables.iter().enumerate().flat_map(|(place, &var)| {
            task_index.mutexes[var].iter().map(move |&(value, mutex)| (number(place, value), mutex))
        });
        let (mutexes_at, mut met_at) = (Lists::grouped(count, mutexes), vec![usize::MAX; task.mutexes.len()]);
        let goal = Vec::from_iter(task.goal.tests().filter_map(|test| self.own(test)));
        let start = self
            .variables
            .iter()
            .zip(&self.digits)
            .map(|(&var, (low, _, unit))| task.start[var].abs_diff(*low) as usize * unit);
        let (mut ranks, mut edges, mut values, mut targets) =
            (vec![start.sum::<usize>()], Vec::new(), Vec::new(), Vec::new());
        self.states[ranks[0]] = 0;
        let mut state = 0;
        while let Some(&rank) = ranks.get(state as usize) {
            values.clear();
            values.extend(self.digits.iter().map(|(low, size, unit)| low + (rank / unit % size) as i32));
            self.goals.extend(goal.iter().all(|test| test.holds(&|place| values[place])).then_some(state));
            let lists = values.iter().enumerate().map(|(place, &value)| number(place, value)).chain([count]);
            for &label in lists.flat_map(|list| &labels_at[list]) {
                self.follow(&labels[label as usize], rank, &values, &mut targets);
                *effort += 1 + 2 * targets.len();
                for &target in &targets {
                    if self.states[target] == UNREACHED {
                        let values = self
                            .digits
                            .iter()
                            .zip(&firsts)
                            .map(|((_, size, unit), first)| first + target / unit % size);
                        let mut mutexes = values.flat_map(|value| &mutexes_at[value]);
                        let is_impossible =
                            mutexes.any(|&mutex| std::mem::replace(&mut met_at[mutex as usize], target) == target);
                        self.states[target] = if is_impossible { IMPOSSIBLE } else { ranks.len() as u32 };
                        ranks.extend((!is_impossible).then_some(target));
                        *effort += 2 * self.digits.len();
                    }
                    match self.states[target] {
                        IMPOSSIBLE => {}
                        next if next == state => self.loops[label as usize] = true,
                        next => edges.push((next, state, label)),
                    }
                }
            }
            if edges.len() + ranks.len() > room {
                return false;
            }
            state += 1;
        }
        self.sources =
            Lists::grouped(ranks.len(), edges.iter().map(|&(next, state, label)| (next as usize, (state, label))));
        true
    }

    /// Puts into `targets` the ranks that a label may lead to, from the state with this rank and these values.
    #[inline]
    fn follow(&self, parts: &[Part], rank: usize, values: &[i32], targets: &mut Vec<usize>) {
        targets.clear();
        targets.push(rank);
        let mut applies = true;
        for part in parts {
            let (place, update, is_certain) = match *part {
                Part::Need(test) if !test.holds(&|place| values[place]) => return targets.clear(),
                Part::Need(_) => continue,
                Part::If(test) => {
                    applies &= test.holds(&|place| values[place]);
                    continue;
                }
                Part::Write { .. } if !std::mem::replace(&mut applies, true) => continue,
                Part::Write { place, update, is_certain } => (place, update, is_certain),
            };
            let (low, size, unit) = self.digits[place];
            for index in 0..targets.len() {
                let old = if targets[index] == rank {
                    values[place].abs_diff(low) as usize
                } else {
                    targets[index] / unit % size
                };
                let rest = targets[index] - old * unit;
                let new = match update {
                    Some(Update::Set(value)) => value.abs_diff(low) as usize,
                    Some(Update::Add(amount)) => (old as i64 + amount).clamp(0, size as i64 - 1) as usize,
                    _ => {
                        targets.extend((0..size).map(|new| rest + new * unit));
                        continue;
                    }
                };
                if is_certain { targets[index] = rest + new * unit } else { targets.push(rest + new * unit) }
            }
            if targets.len() > 1 {
                targets.sort_unstable();
                targets.dedup();
            }
        }
    }
}
