//! Measures how unlike a state is to all before it that had the same count of landmarks.

/// The pairs of propositions are not kept if they might take more than this.
const MAX_BYTES: usize = 12 << 20;

pub(super) struct Novelty {
    /// This is the length of a set of propositions.
    words: usize,
    has_pairs: bool,
    /// For each count, this holds the set of the propositions seen, and then for each the set of those seen with it.
    seen: Vec<Vec<u64>>,
    state: Vec<u64>,
    bytes: usize,
}

impl Novelty {
    pub fn new(propositions: usize, landmarks: usize) -> Self {
        let words = propositions / 64 + 1;
        let has_pairs = words * 64 * words * 8 * (landmarks + 1) <= MAX_BYTES;
        Self { words, has_pairs, seen: vec![Vec::new(); landmarks + 1], state: vec![0; words], bytes: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Returns 0 if one of `propositions` is new, 1 if a pair of them is, and else 2. If `fresh` is given, no other can
    /// be.
    pub fn note(&mut self, count: usize, propositions: &[u32], fresh: Option<&[u32]>, effort: &mut usize) -> usize {
        let (words, seen) = (self.words, &mut self.seen[count]);
        if seen.is_empty() {
            *seen = vec![0; words * (1 + if self.has_pairs { 64 * words } else { 0 })];
            self.bytes += 8 * seen.len();
        }
        let bit = |one: u32| (one as usize / 64, 1_u64 << (one % 64));
        self.state.fill(0);
        propositions.iter().map(|&one| bit(one)).for_each(|(word, bit)| self.state[word] |= bit);
        let has_new_one = self
            .state
            .iter()
            .zip(&mut *seen)
            .fold(false, |any, (now, seen)| (std::mem::replace(seen, *seen | now) != *seen) | any);
        let mut has_new_pair = false;
        for &one in fresh
            .unwrap_or(propositions)
            .iter()
            .filter(|&&one| self.has_pairs && self.state[bit(one).0] & bit(one).1 != 0)
        {
            *effort += 1 + words / 4;
            for (word, &now) in self.state.iter().enumerate() {
                let mut new = now & !seen[(1 + one as usize) * words + word];
                seen[(1 + one as usize) * words + word] |= now;
                has_new_pair |= new != 0;
                while new != 0 {
                    seen[(1 + word * 64 + new.trailing_zeros() as usize) * words + bit(one).0] |= bit(one).1;
                    new &= new - 1;
                }
            }
        }
        if has_new_one { 0 } else { 2 - usize::from(has_new_pair) }
    }
}
