//! A priority queue that is quick for the small costs that most tasks have.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: u64 = 1024;

#[derive(Default)]
pub(crate) struct BucketQueue {
    buckets: Vec<Vec<u32>>,
    in_buckets: usize,
    /// The buckets before this one are empty.
    first: usize,
    heap: BinaryHeap<Reverse<(u64, u32)>>,
}

impl BucketQueue {
    #[inline]
    pub fn push(&mut self, cost: u64, item: u32) {
        if cost >= BUCKETS {
            return self.heap.push(Reverse((cost, item)));
        }
        let cost = cost as usize;
        if cost >= self.buckets.len() {
            self.buckets.resize(cost + 1, Vec::new());
        }
        self.buckets[cost].push(item);
        (self.in_buckets, self.first) = (self.in_buckets + 1, self.first.min(cost));
    }

    /// Returns one of the cheapest items.
    #[inline]
    pub fn pop(&mut self) -> Option<(u64, u32)> {
        while self.in_buckets > 0 {
            if let Some(item) = self.buckets[self.first].pop() {
                self.in_buckets -= 1;
                return Some((self.first as u64, item));
            }
            self.first += 1;
        }
        self.heap.pop().map(|Reverse(entry)| entry)
    }

    pub fn clear(&mut self) {
        while self.in_buckets > 0 {
            self.in_buckets -= self.buckets[self.first].drain(..).len();
            self.first += 1;
        }
        self.heap.clear();
    }
}
