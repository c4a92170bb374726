//! Gives every variable and object a single type, as Fast Downward takes `either` only where predicates are declared.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::dfs_reach;

use super::names::Names;
use crate::level::pddl::declarations::OBJECT;

pub(super) struct Hierarchy {
    /// Maps each type to its parents, by the names that are written.
    parents: BTreeMap<String, BTreeSet<String>>,
    /// All declared objects have this type. It is `object`, unless the domain names some that no variable may stand
    /// for.
    root: String,
    /// These two map a set of types to the type that has been made up to join them.
    unions: BTreeMap<BTreeSet<String>, String>,
    intersections: BTreeMap<BTreeSet<String>, String>,
}

impl Hierarchy {
    pub fn new(read: &BTreeMap<String, Vec<String>>, has_undeclared_objects: bool, names: &mut Names) -> Self {
        let (mut parents, mut root) = (BTreeMap::new(), OBJECT.to_owned());
        if has_undeclared_objects {
            root = names.fresh("declared-object");
            parents.insert(root.clone(), BTreeSet::from([OBJECT.to_owned()]));
        }
        for (kind, own) in read {
            // Types that form a ring would not lead up to the root.
            let is_in_ring = own.iter().any(|parent| dfs_reach(parent, |kind| &read[*kind]).any(|above| above == kind));
            let top = (own.is_empty() || is_in_ring).then(|| root.clone());
            parents.insert(names.of(kind), own.iter().map(|parent| names.of(parent)).chain(top).collect());
        }
        Self { parents, root, unions: BTreeMap::new(), intersections: BTreeMap::new() }
    }

    pub fn has_own_root(&self) -> bool {
        self.root != OBJECT
    }

    fn written(&self, kind: &str, names: &Names) -> String {
        if kind == OBJECT { self.root.clone() } else { names.of(kind) }
    }

    /// A variable of several types gets a type of its own, above all of them.
    pub fn of_variable<'k>(&mut self, kinds: impl IntoIterator<Item = &'k str>, names: &mut Names) -> String {
        let kinds = BTreeSet::from_iter(kinds.into_iter().map(|kind| self.written(kind, names)));
        match kinds.first() {
            _ if kinds.contains(&self.root) => self.root.clone(),
            Some(only) if kinds.len() == 1 => only.clone(),
            _ => {
                let union = self.unions.entry(kinds.clone()).or_insert_with(|| names.fresh(&joined(&kinds, "-or-")));
                self.parents.entry(union.clone()).or_default().insert(self.root.clone());
                for kind in kinds {
                    self.parents.entry(kind).or_default().insert(union.clone());
                }
                union.clone()
            }
        }
    }

    /// An object of several types gets a type of its own, under all of them.
    pub fn of_object(&mut self, kinds: &[String], names: &mut Names) -> String {
        let kinds = BTreeSet::from_iter(kinds.iter().map(|kind| self.written(kind, names)));
        if kinds.len() < 2 {
            return kinds.into_iter().next().unwrap_or_else(|| OBJECT.to_owned());
        }
        let own = self.intersections.entry(kinds.clone()).or_insert_with(|| names.fresh(&joined(&kinds, "-and-")));
        self.parents.insert(own.clone(), kinds);
        own.clone()
    }

    pub fn declarations(&self) -> impl Iterator<Item = String> {
        self.parents.iter().flat_map(|(kind, parents)| parents.iter().map(move |parent| format!("{kind} - {parent}")))
    }
}

fn joined(kinds: &BTreeSet<String>, link: &str) -> String {
    Vec::from_iter(kinds.iter().map(String::as_str)).join(link)
}
