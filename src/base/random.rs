//! Gives seeded random numbers. SplitMix64 is written out here, so that no update of a library can move the furniture.

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Clone)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: &str) -> Self {
        Self(
            seed.bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }

    /// Returns the generator of the seed 0 as it stands after this many draws.
    pub fn at(draws: u64) -> Self {
        Self(draws.wrapping_mul(STEP))
    }

    /// Returns a number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(STEP);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed >> 40) as f32 / (1 << 24) as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f32) as usize
    }

    pub fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    /// Draws an index, each as likely as its weight.
    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let drawn = self.below(weights.iter().map(|&weight| weight as usize).sum());
        let sums = weights.iter().scan(0, |sum, &weight| Some(std::mem::replace(sum, *sum + weight as usize)));
        sums.take_while(|&before| before <= drawn).count().saturating_sub(1)
    }
}
