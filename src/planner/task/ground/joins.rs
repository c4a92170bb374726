//! Matches the facts that a rule needs against those that have been reached, as a database joins its tables.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use crate::base::name::EntityId;
use crate::level::rules::{Parameter, Term};
use crate::planner::task::Lists;

const END: u32 = u32::MAX;

/// A fact that a rule needs.
pub(super) struct Need {
    pub table: usize,
    pub terms: Vec<Term>,
}

/// The facts reached so far.
pub(super) struct Tables {
    rows: Lists<EntityId>,
    sizes: Vec<usize>,
    /// For each table, this holds its indexes, each with its number and the columns that it is keyed on.
    indexes: Vec<Vec<(usize, Vec<usize>)>>,
    /// For each index, this holds the first link for each digest of those columns.
    heads: Vec<FxHashMap<u64, u32>>,
    /// A link is a row, and the next link.
    links: Vec<(u32, u32)>,
}

/// One need in the order of a join.
struct Lookup {
    need: usize,
    index: usize,
    /// This is what the index is keyed on.
    known: Vec<Term>,
    /// A binding that needs the newest row twice is to be found only once.
    shuns_newest: bool,
}

pub(super) struct Join {
    /// This is the need that the newest row is to meet, if any.
    first: Option<usize>,
    rest: Vec<Lookup>,
}

/// What one run of a join works on.
pub(super) struct Matching<'m> {
    pub needs: &'m [Need],
    pub parameters: &'m [Parameter],
    pub binding: Vec<Option<EntityId>>,
    /// These are the slots that are bound, in that order.
    pub bound: Vec<usize>,
    /// This gets each match, and returns whether to go on.
    pub visit: &'m mut dyn FnMut(&[Option<EntityId>]) -> bool,
    pub tries_left: u64,
}

fn digest(entities: impl Iterator<Item = EntityId>) -> u64 {
    let mut hasher = FxHasher::default();
    entities.for_each(|entity| hasher.write_u32(entity.0));
    hasher.finish()
}

impl Tables {
    /// `sizes` are those that the tables are expected to have.
    pub fn new(sizes: Vec<usize>) -> Self {
        let (rows, heads, links) = Default::default();
        Self { rows, indexes: vec![Vec::new(); sizes.len()], sizes, heads, links }
    }

    /// Always takes next the need that is likely to have the fewest matches. Every join is planned before any row is
    /// added.
    pub fn plan(&mut self, needs: &[Need], parameters: &[Parameter], first: Option<usize>) -> Join {
        let mut known = first.map_or(Vec::new(), |first| needs[first].terms.clone());
        let (mut waiting, mut rest) =
            (Vec::from_iter((0..needs.len()).filter(|&need| Some(need) != first)), Vec::new());
        while !waiting.is_empty() {
            let is_known = |term: &Term| matches!(term, Term::Entity(_)) || known.contains(term);
            let rank = |&place: &usize| {
                let Need { table, terms } = &needs[waiting[place]];
                let (bound, free) =
                    (terms.iter().filter(|term| is_known(term)).count(), terms.iter().filter(|term| !is_known(term)));
                let most = free.map(|term| {
                    if let Term::Parameter(slot) = term { parameters[*slot].domain.members.len() as f64 } else { 1.0 }
                });
                let likely = libm::pow(self.sizes[*table] as f64, 1.0 - bound as f64 / terms.len() as f64);
                (bound < terms.len(), bound == 0, likely.min(most.product()) as u64)
            };
            let need = waiting.remove((0..waiting.len()).min_by_key(rank).unwrap_or(0));
            let Need { table, terms } = &needs[need];
            let columns = Vec::from_iter((0..terms.len()).filter(|&column| is_known(&terms[column])));
            let keyed = columns.iter().map(|&column| terms[column]).collect();
            rest.push(Lookup {
                need,
                index: self.index(*table, columns),
                known: keyed,
                shuns_newest: Some(need) < first,
            });
            known.extend(terms);
        }
        Join { first, rest }
    }

    fn index(&mut self, table: usize, columns: Vec<usize>) -> usize {
        let known = self.indexes[table].iter().find(|(_, other)| *other == columns).map(|(index, _)| *index);
        known.unwrap_or_else(|| {
            self.indexes[table].push((self.heads.len(), columns));
            self.heads.push(FxHashMap::default());
            self.heads.len() - 1
        })
    }

    /// Adds a row, which must be a new one.
    pub fn add(&mut self, table: usize, row: &[EntityId]) {
        for (index, columns) in &self.indexes[table] {
            let key = digest(columns.iter().map(|&column| row[column]));
            let next = self.heads[*index].insert(key, self.links.len() as u32).unwrap_or(END);
            self.links.push((self.rows.len() as u32, next));
        }
        self.rows.push(row.iter().copied());
    }

    /// Returns false if it was cut short.
    pub fn run(&self, join: &Join, matching: &mut Matching) -> bool {
        let meets = |first: usize| matching.unify(first, &self.rows[self.rows.len() - 1]);
        !join.first.is_none_or(meets) || self.extend(&join.rest, matching)
    }

    fn extend(&self, lookups: &[Lookup], matching: &mut Matching) -> bool {
        let Some((lookup, later)) = lookups.split_first() else { return (matching.visit)(&matching.binding) };
        let key = digest(lookup.known.iter().filter_map(|term| match *term {
            Term::Entity(entity) => Some(entity),
            Term::Parameter(slot) => matching.binding[slot],
        }));
        let (mut link, bound) = (self.heads[lookup.index].get(&key).copied().unwrap_or(END), matching.bound.len());
        while link != END {
            let row;
            (row, link) = self.links[link as usize];
            let is_shunned = lookup.shuns_newest && row as usize + 1 == self.rows.len();
            let matches = !is_shunned && matching.unify(lookup.need, &self.rows[row as usize]);
            if matching.tries_left == 0 || matches && !self.extend(later, matching) {
                return false;
            }
            matching.bound.drain(bound..).for_each(|slot| matching.binding[slot] = None);
        }
        true
    }
}

impl Matching<'_> {
    fn unify(&mut self, need: usize, row: &[EntityId]) -> bool {
        self.tries_left = self.tries_left.saturating_sub(1);
        self.needs[need].terms.iter().zip(row).all(|(term, entity)| match *term {
            Term::Entity(wanted) => wanted == *entity,
            Term::Parameter(slot) if self.binding[slot].is_some() => self.binding[slot] == Some(*entity),
            Term::Parameter(slot) => {
                self.binding[slot] = Some(*entity);
                self.bound.push(slot);
                self.parameters[slot].domain.members.binary_search(entity).is_ok()
            }
        })
    }
}
