//! Gives each solution a short name from what sets it apart from those before it.
//! A name never depends on later solutions, so it is the same while they stream and under any limit.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::phrases::{Interest, phrases};
use crate::level::rules::{Rules, Step};
use crate::level::setting::Setting;

const MAX_PHRASES: usize = 3;

struct Move {
    phrase: String,
    is_common: bool,
    interest: Interest,
    /// For each other move, this counts the solutions that have had both. The move's own entry counts those that have
    /// had it.
    together: Vec<u32>,
}

pub(crate) struct Namer<'a> {
    rules: &'a Rules,
    setting: &'a Setting,
    /// Every solution has these moves, so they tell none apart.
    pub common: Vec<Step>,
    ids: FxHashMap<Step, usize>,
    moves: Vec<Move>,
    taken_phrases: FxHashSet<String>,
    /// Counts the solutions that have wanted each name.
    taken_names: FxHashMap<String, usize>,
}

impl<'a> Namer<'a> {
    pub fn new(rules: &'a Rules, setting: &'a Setting) -> Self {
        let (ids, taken_phrases, taken_names) = Default::default();
        Self { rules, setting, common: Vec::new(), ids, moves: Vec::new(), taken_phrases, taken_names }
    }

    /// Returns the name of the next solution, given its plan.
    pub fn name(&mut self, plan: &[Step]) -> String {
        let mut moves = Vec::new();
        for step in plan.iter().filter(|step| step.is_move(self.rules)) {
            let id = self.id_of(step);
            moves.extend((!moves.contains(&id)).then_some(id));
        }
        let name = if moves.is_empty() { "just walking".to_owned() } else { self.telling_name(&moves) };
        let known = self.moves.len();
        for &one in &moves {
            let together = &mut self.moves[one].together;
            together.resize(known, 0);
            moves.iter().for_each(|&other| together[other] += 1);
        }
        let wanted = self.taken_names.entry(name.clone()).or_default();
        *wanted += 1;
        if *wanted == 1 { name } else { format!("{name} #{wanted}") }
    }

    fn id_of(&mut self, step: &Step) -> usize {
        if let Some(&id) = self.ids.get(step) {
            return id;
        }
        let (interest, phrases) = phrases(self.rules, self.setting, step);
        let phrase = phrases.into_iter().find(|phrase| !self.taken_phrases.contains(phrase));
        let phrase = phrase.unwrap_or_else(|| step.text(self.rules));
        self.taken_phrases.insert(phrase.clone());
        self.ids.insert(step.clone(), self.moves.len());
        self.moves.push(Move { phrase, is_common: self.common.contains(step), interest, together: Vec::new() });
        self.moves.len() - 1
    }

    fn together(&self, one: usize, other: usize) -> u32 {
        self.moves[one].together.get(other).copied().unwrap_or(0)
    }

    /// Picks moves, by their place in `moves`, until no earlier solution has had two of them, or they make a new name.
    fn telling_name(&self, moves: &[usize]) -> String {
        let mut chosen: Vec<usize> = Vec::new();
        let mut name = String::new();
        while chosen.len() < MAX_PHRASES {
            let shared = |place: usize| {
                let with_chosen = chosen.iter().map(|&other| self.together(moves[place], moves[other])).min();
                with_chosen.unwrap_or_else(|| self.together(moves[place], moves[place]))
            };
            let unchosen = (0..moves.len()).filter(|place| !chosen.contains(place));
            let rarest = unchosen.min_by_key(|&place| {
                let Move { is_common, interest, .. } = self.moves[moves[place]];
                (shared(place), is_common, Reverse((interest, place)))
            });
            let Some(rarest) = rarest else { break };
            let is_new = shared(rarest) == 0;
            chosen.push(rarest);
            chosen.sort_unstable();
            name = listed(&Vec::from_iter(chosen.iter().map(|&place| self.moves[moves[place]].phrase.as_str())));
            if is_new || chosen.len() > 1 && !self.taken_names.contains_key(&name) {
                break;
            }
        }
        name
    }
}

/// Lists at most `most` items, and counts the rest: "a, b and 3 more".
pub(crate) fn listed_up_to(most: usize, items: impl ExactSizeIterator<Item = String>) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    let shown: Vec<String> = items.take(most).chain(more).collect();
    listed(&Vec::from_iter(shown.iter().map(String::as_str)))
}

/// Lists items as "a", "a and b" or "a, b and c".
pub(crate) fn listed(items: &[&str]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
