//! Random draws, as cheap as they come.

use fastrand::Rng;

pub struct Dice(Rng);

impl Dice {
    pub fn with_seed(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    /// Scales 64 bits and never redraws: the bias is at most `bound` parts in 2^64.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.0.u64(..)) * u128::from(bound)) >> 64) as u32
    }

    /// From 0 up to 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.u64(..) >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for newest in 1..items.len() {
            items.swap(newest, self.below(newest as u32 + 1) as usize);
        }
    }
}
