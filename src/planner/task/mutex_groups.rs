//! Finds groups of facts of which at most one holds at a time, such as the places of one thing.
//!
//! A family is the facts of one relation that agree on some of their entities. A group starts as one family, and takes
//! in others until each rule that makes a member true also makes false one that it needs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effect, Formula, Lists, Meaning, Task, Update, Var};
use crate::base::name::EntityId;

const MAX_FAMILIES: usize = 6;
/// In so many of their entities the facts of a family may differ.
const MAX_FREE: u32 = 2;
/// The facts of a longer relation agree on the rest of its entities in any case.
const MAX_ENTITIES: usize = 6;
/// This is the effort that may be spent for each effect of the task, and besides.
const EFFORT_EACH: usize = 40;
const EFFORT_BESIDES: usize = 100_000;

struct Family {
    /// All members name these entities, which are sorted.
    shared: Vec<EntityId>,
    members: Vec<Var>,
}

struct Finder<'t> {
    start: &'t [i32],
    rules: Vec<(&'t Formula, &'t [Effect])>,
    /// For each variable, this holds the rules that make it true, and the families that it is in.
    adders: Lists,
    families_of: Lists,
    families: Vec<Family>,
    tried: FxHashSet<Vec<u32>>,
    is_member: Vec<bool>,
    effort_left: usize,
    groups: Vec<Vec<Var>>,
}

impl Task {
    /// Returns the groups. Each has at least two of the variables that `is_fact` marks, in order. Their tests must be
    /// equalities.
    pub(super) fn mutex_groups(&self, is_fact: &[bool]) -> Vec<Vec<Var>> {
        let (mut families, mut numbers, mut families_of) = (Vec::new(), FxHashMap::default(), Lists::default());
        for (var, variable) in self.variables.iter().enumerate() {
            let atom =
                if let (Meaning::Value(atom), true) = (&variable.meaning, is_fact[var]) { Some(atom) } else { None };
            let masks = 0..atom.map_or(0, |atom| 1_u32 << atom.entities.len().min(MAX_ENTITIES));
            families_of.push(masks.filter(|free| free.count_ones() <= MAX_FREE).filter_map(|free| {
                let kept = atom?
                    .entities
                    .iter()
                    .enumerate()
                    .filter(|&(slot, _)| slot >= MAX_ENTITIES || free >> slot & 1 == 0);
                let mut shared = Vec::from_iter(kept.map(|(_, entity)| *entity));
                let number = *numbers.entry((atom?.relation, free, shared.clone())).or_insert_with(|| {
                    shared.sort_unstable();
                    families.push(Family { shared, members: Vec::new() });
                    families.len() - 1
                });
                families[number].members.push(var);
                Some(number as u32)
            }));
        }
        let rules = Vec::from_iter(self.rules());
        let adds = (0..).zip(&rules).flat_map(|(rule, (_, effects))| {
            effects.iter().filter(|effect| effect.update == Update::Set(1)).map(move |effect| (effect.var, rule))
        });
        let mut finder = Finder {
            start: &self.start,
            adders: Lists::grouped(self.variables.len(), adds),
            rules,
            families_of,
            families,
            tried: FxHashSet::default(),
            is_member: vec![false; self.variables.len()],
            effort_left: EFFORT_EACH * self.effects().count() + EFFORT_BESIDES,
            groups: Vec::new(),
        };
        // The big families come first, as they are worth the most if the effort runs out.
        let mut seeds = Vec::from_iter(0..finder.families.len() as u32);
        seeds.sort_by_key(|&seed| std::cmp::Reverse(finder.families[seed as usize].members.len()));
        seeds.into_iter().for_each(|seed| finder.grow(vec![seed]));
        finder.groups.sort_unstable();
        finder.groups.dedup();
        finder.groups
    }
}

impl Finder<'_> {
    fn grow(&mut self, mut chosen: Vec<u32>) {
        chosen.sort_unstable();
        if self.effort_left == 0 || !self.tried.insert(chosen.clone()) {
            return;
        }
        let mut members = Vec::from_iter(chosen.iter().flat_map(|&one| &self.families[one as usize].members).copied());
        members.sort_unstable();
        members.dedup();
        if members.iter().filter(|&&var| self.start[var] == 1).count() > 1 {
            return;
        }
        members.iter().for_each(|&var| self.is_member[var] = true);
        let mut effort = members.len();
        let mut adders = members.iter().flat_map(|&var| &self.adders[var]).inspect(|_| effort += 1);
        let remedies = adders.find_map(|&rule| self.flaw_of(self.rules[rule as usize]));
        members.iter().for_each(|&var| self.is_member[var] = false);
        self.effort_left = self.effort_left.saturating_sub(effort);
        let Some(remedies) = remedies else { return self.groups.extend((members.len() > 1).then_some(members)) };
        let shared = &self.families[chosen[0] as usize].shared;
        let fitting = remedies.iter().flat_map(|&var| &self.families_of[var]).copied();
        let fitting =
            fitting.filter(|&one| chosen.len() < MAX_FAMILIES && self.families[one as usize].shared == *shared);
        for family in Vec::from_iter(fitting) {
            self.grow([&chosen[..], &[family]].concat());
        }
    }

    /// If the rule may leave two members true, returns the other facts that it needs and makes false, which might mend
    /// that.
    fn flaw_of(&self, (needs, effects): (&Formula, &[Effect])) -> Option<Vec<Var>> {
        let mut added = None;
        for add in effects.iter().filter(|effect| self.is_member[effect.var] && effect.update == Update::Set(1)) {
            let needed = needs
                .equalities()
                .chain(add.condition.equalities())
                .filter(|(_, value)| *value == 1)
                .map(|(var, _)| var);
            let mut members = needed.clone().filter(|&var| self.is_member[var]);
            let old = members.next();
            if members.any(|other| Some(other) != old) {
                continue;
            }
            let is_lost = |var: Var| {
                let is_certain = |effect: &&Effect| effect.condition.is(true) || effect.condition == add.condition;
                effects
                    .iter()
                    .filter(|effect| effect.var == var && effect.update == Update::Set(0))
                    .any(|one| is_certain(&one))
            };
            if *added.get_or_insert(add.var) != add.var || old.is_none_or(|old| old != add.var && !is_lost(old)) {
                return Some(needed.filter(|&var| !self.is_member[var] && is_lost(var)).collect());
            }
        }
        None
    }
}
