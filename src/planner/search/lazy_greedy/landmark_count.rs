//! The landmark-count heuristic. Landmarks are propositions that every plan passes through, and it counts those that a
//! path still has to reach, or reach again.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::planner::search::state_registry::NodeId;
use crate::planner::task::{GOAL, Lists, RelaxedTask, Task, Test, Var};

const NONE: u32 = u32::MAX;

pub(super) struct LandmarkCount {
    /// Each proposition has its number among the landmarks, or `NONE`.
    numbers: Vec<u32>,
    words: usize,
    goals: Vec<u64>,
    /// For each landmark, this holds those that must hold just before it first does, and the goals that reaching it
    /// would undo.
    needed_for: Lists,
    undone_by: Lists,
    /// For each node, this holds the set of those that its way has passed, and then its count.
    passed: Vec<u64>,
    sets: [Vec<u64>; 2],
}

/// Returns, for each proposition that can be reached, the sorted propositions that every relaxed path to it passes.
fn labels(task: &Task, relaxed: &RelaxedTask) -> Vec<Option<Vec<u32>>> {
    let mut labels: Vec<Option<Vec<u32>>> = vec![None; relaxed.tests.len()];
    let (mut waiting, mut open) = (Vec::from_iter(relaxed.needs.iter().map(<[u32]>::len)), VecDeque::new());
    let mut is_open = vec![false; waiting.len()];
    let mut wake = |proposition: u32, is_new: bool, open: &mut VecDeque<u32>, is_open: &mut [bool]| {
        for &rule in &relaxed.needed_by[proposition as usize] {
            waiting[rule as usize] -= usize::from(is_new);
            open.extend(
                (waiting[rule as usize] == 0 && !std::mem::replace(&mut is_open[rule as usize], true)).then_some(rule),
            );
        }
    };
    relaxed.each_true(&|var| task.start[var], |proposition| {
        labels[proposition as usize] = Some(vec![proposition]);
        wake(proposition, true, &mut open, &mut is_open);
    });
    let (mut last_in, mut turn, mut passed) = (vec![0_usize; labels.len()], 0, Vec::new());
    while let Some(rule) = open.pop_front().map(|rule| rule as usize) {
        is_open[rule] = false;
        if relaxed.adds[rule].iter().all(|&given| labels[given as usize].as_ref().is_some_and(|label| label.len() == 1))
        {
            continue;
        }
        turn += 1;
        passed.clear();
        let before = relaxed.needs[rule].iter().flat_map(|&need| labels[need as usize].iter().flatten());
        passed.extend(before.filter(|&&one| std::mem::replace(&mut last_in[one as usize], turn) != turn));
        for &given in &relaxed.adds[rule] {
            let old = labels[given as usize].as_ref().map(Vec::len);
            let label = labels[given as usize].get_or_insert_with(|| {
                let mut label = [&passed[..], &[given]].concat();
                label.sort_unstable();
                label
            });
            label.retain(|&one| one == given || last_in[one as usize] == turn);
            if old != Some(label.len()) {
                wake(given, old.is_none(), &mut open, &mut is_open);
            }
        }
    }
    labels
}

/// Returns what all of some sorted lists have.
fn shared<'l>(mut lists: impl Iterator<Item = &'l [u32]>) -> Vec<u32> {
    let mut shared = lists.next().unwrap_or_default().to_vec();
    lists.for_each(|list| shared.retain(|one| list.binary_search(one).is_ok()));
    shared
}

fn insert(set: &mut [u64], number: u32) {
    if number != NONE {
        set[number as usize / 64] |= 1 << (number % 64);
    }
}

impl LandmarkCount {
    pub fn new(task: &Task, relaxed: &RelaxedTask) -> Self {
        let labels = labels(task, relaxed);
        let all = Vec::from_iter(
            labels[GOAL as usize].iter().flatten().copied().filter(|&one| relaxed.tests[one as usize].is_some()),
        );
        let (mut numbers, words) = (vec![NONE; labels.len()], all.len() / 64 + 1);
        (0..).zip(&all).for_each(|(number, &proposition)| numbers[proposition as usize] = number);
        let value = |proposition: u32| relaxed.tests[proposition as usize].and_then(Test::equality);
        let (mut goals, mut rivals) = (vec![0; words], FxHashMap::<(Var, i32), Vec<u32>>::default());
        let wanted = FxHashMap::from_iter(
            relaxed.needs[relaxed.added_by[GOAL as usize][0] as usize].iter().filter_map(|&goal| {
                insert(&mut goals, numbers[goal as usize]);
                value(goal)
                    .filter(|_| numbers[goal as usize] != NONE)
                    .map(|(var, value)| (var, (value, numbers[goal as usize])))
            }),
        );
        for mutex in &task.mutexes {
            for (own, (_, goal)) in
                mutex.iter().filter_map(|own| Some((own, wanted.get(&own.0).filter(|goal| goal.0 == own.1)?)))
            {
                mutex
                    .iter()
                    .filter(|other| *other != own)
                    .for_each(|other| rivals.entry(*other).or_default().push(*goal));
            }
        }
        let (mut needed_for, mut undone_by) = (Lists::default(), Lists::default());
        for &landmark in &all {
            let is_without = |need: &u32| {
                labels[*need as usize].as_ref().is_some_and(|label| label.binary_search(&landmark).is_err())
            };
            let first_ways = relaxed.added_by[landmark as usize].iter().map(|&rule| rule as usize);
            let first_ways = Vec::from_iter(first_ways.filter(|&rule| relaxed.needs[rule].iter().all(is_without)));
            let [needs, add_effects] =
                [&relaxed.needs, &relaxed.adds].map(|lists| shared(first_ways.iter().map(|&rule| &lists[rule])));
            needed_for.push(needs.iter().map(|&need| numbers[need as usize]).filter(|&number| number != NONE));
            let undone = needs.iter().chain(&add_effects).filter_map(|&one| value(one)).flat_map(|(var, value)| {
                let by_variable = wanted.get(&var).filter(|goal| goal.0 != value).map(|goal| &goal.1);
                by_variable.into_iter().chain(rivals.get(&(var, value)).into_iter().flatten())
            });
            undone_by.push(FxHashSet::from_iter(undone.copied()));
        }
        Self {
            numbers,
            words,
            goals,
            needed_for,
            undone_by,
            passed: Vec::new(),
            sets: [(); 2].map(|()| vec![0; words]),
        }
    }

    pub fn len(&self) -> usize {
        self.needed_for.len()
    }

    pub fn bytes(&self) -> usize {
        8 * self.passed.len()
    }

    pub fn counted(&self, node: NodeId) -> usize {
        self.passed[node as usize * (self.words + 1) + self.words] as usize
    }

    /// Counts the landmarks ahead of the next node, in which `propositions` hold.
    pub fn count(&mut self, parent: Option<NodeId>, propositions: &[u32]) -> usize {
        let ([now, ahead], own) = (&mut self.sets, self.passed.len());
        now.fill(0);
        propositions.iter().for_each(|&proposition| insert(now, self.numbers[proposition as usize]));
        for (word, now) in now.iter().enumerate() {
            self.passed.push(now | parent.map_or(0, |parent| self.passed[parent as usize * (self.words + 1) + word]));
            ahead[word] = self.goals[word] & !now;
        }
        let has = |set: &[u64], number: usize| set[number / 64] >> (number % 64) & 1 == 1;
        for landmark in (0..self.needed_for.len()).filter(|&landmark| !has(&self.passed[own..], landmark)) {
            let lacking = self.needed_for[landmark].iter().filter(|&&need| !has(now, need as usize));
            lacking
                .chain(&self.undone_by[landmark])
                .chain([&(landmark as u32)])
                .for_each(|&number| insert(ahead, number));
        }
        let count = ahead.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        self.passed.push(count as u64);
        count
    }
}
