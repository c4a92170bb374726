//! Keeps what was used lately, so that memory depends on what is in view and not on the size of the level.

use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

/// A cache has two generations.
/// When the young one is full it becomes the old one, and what was not used meanwhile goes.
pub(super) struct Cache<K, V> {
    /// A generation may weigh this much.
    capacity: usize,
    weight_of: fn(&V) -> usize,
    generations: Mutex<Generations<K, V>>,
}

struct Generations<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    /// The young generation weighs this much.
    weight: usize,
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn new(capacity: usize, weight_of: fn(&V) -> usize) -> Self {
        let (young, old, weight) = Default::default();
        Self { capacity, weight_of, generations: Mutex::new(Generations { young, old, weight }) }
    }

    /// `make` runs unlocked, so it may use the cache too. If two threads make a value at once, both get the same one.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let lock = || self.generations.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = lock();
        if let Some(value) = kept.young.get(&key) {
            return value.clone();
        }
        let earlier = kept.old.get(&key).cloned();
        drop(kept);
        let value = earlier.unwrap_or_else(make);
        let kept = &mut *lock();
        if kept.weight >= self.capacity {
            (kept.old, kept.weight) = (std::mem::take(&mut kept.young), 0);
        }
        let add = || {
            kept.weight += (self.weight_of)(&value);
            value
        };
        kept.young.entry(key).or_insert_with(add).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::Cache;

    #[test]
    fn what_stays_in_use_is_made_once_and_the_rest_is_let_go() {
        let (cache, mut made) = (Cache::new(4, |_| 1), Vec::new());
        for key in (1..100).flat_map(|passing| [0, passing]).chain([99, 1]) {
            cache.get(key, || made.push(key));
        }
        assert_eq!(made, Vec::from_iter((0..100).chain([1])));
    }
}
