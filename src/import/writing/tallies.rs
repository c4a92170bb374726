//! Counts items that are alike, so that it does not matter which of them goes in which lock.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::names::{Names, stem};
use crate::import::map::Map;
use crate::import::mapping::Role;
use crate::import::pieces::Need;
use crate::import::puzzle::Puzzle;
use crate::import::words::{is_number, words};

#[derive(Default)]
pub(crate) struct Tallies {
    /// Each set of items has the name of the number that counts it.
    pub numbers: BTreeMap<Rc<[usize]>, String>,
    /// Like items in one place are a pile. Its first item stands for it, and has the worth of all. The others have 0.
    pub worths: BTreeMap<usize, usize>,
}

impl Tallies {
    pub fn new(map: &Map, puzzle: &Puzzle, names: &mut Names) -> Self {
        let (pieces, mut tallies) = (&puzzle.pieces, Self::default());
        let is_counted = |need: &Need| {
            let is_many = need.among.len() > 1
                || need.count > 1
                || pieces[need.among[0]].role == Role::Block
                || pieces[need.among[0]].worth() > 1;
            is_many && need.among.iter().all(|&own| pieces[own].role.is_item())
        };
        let mut sets = BTreeMap::<&Rc<[usize]>, bool>::new();
        puzzle.needs().for_each(|need| *sets.entry(&need.among).or_default() |= is_counted(need));
        let (mut memberships, mut uses) = (BTreeMap::<usize, Vec<usize>>::new(), BTreeMap::<String, usize>::new());
        for (index, (&items, _)) in sets.iter().enumerate() {
            items.iter().for_each(|&item| memberships.entry(item).or_default().push(index));
        }
        let mut piles = BTreeMap::new();
        for (&items, _) in sets.iter().filter(|(_, is_counted)| **is_counted) {
            let noun =
                Vec::from_iter(words(&pieces[items[0]].title).into_iter().filter(|word| !is_number(word))).join(" ");
            let plural = stem(&format!("{noun}{}", if noun.ends_with(['s', 'x']) { "es" } else { "s" }), "keys");
            let id = format!("number {plural} {}", map.areas[pieces[items[0]].area].name);
            let nth = uses.entry(id.clone()).and_modify(|count| *count += 1).or_default();
            tallies.numbers.insert(items.clone(), names.give(&format!("{id} {nth}"), &plural, false));
            for &item in items.iter().filter(|item| !tallies.worths.contains_key(item)).collect::<Vec<_>>() {
                let own = &pieces[item];
                let first =
                    *piles.entry((own.holder, Vec::from_iter(own.rooms()), &memberships[&item])).or_insert(item);
                tallies.worths.insert(item, 0);
                *tallies.worths.entry(first).or_default() += own.worth();
            }
        }
        tallies
    }

    /// Returns whether another item stands for this one.
    pub fn is_piled(&self, item: usize) -> bool {
        self.worths.get(&item) == Some(&0)
    }

    pub fn has_piles(&self) -> bool {
        self.worths.values().any(|&worth| worth > 1)
    }
}
