//! Vectors of samples, and buffers that are aligned for them.

use fearless_simd::{Simd, f32x16, prelude::*, u32x16};

pub(super) const LANES: usize = 16;

pub(super) type Floats<S> = f32x16<S>;
pub(super) type Words<S> = u32x16<S>;

/// The first value of this buffer starts a cache line, so that no whole vector straddles two.
#[derive(Default)]
pub(super) struct Aligned<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Aligned<T> {
    /// The buffer has one more vector at the end, so that a vector can start at any sample.
    pub fn new(length: usize) -> Self {
        let values = vec![T::default(); length + 128];
        Self { start: values.as_ptr().align_offset(64).min(64), values }
    }
}

impl<T> std::ops::Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values[self.start..]
    }
}

impl<T> std::ops::DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values[self.start..]
    }
}

/// Returns 0, 1, 2 … across the lanes.
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> Floats<S> {
    Floats::from_slice(simd, &[0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.])
}

#[inline(always)]
pub(super) fn floats<S: Simd>(simd: S, values: &[f32], at: usize) -> Floats<S> {
    Floats::from_slice(simd, &values[at..at + LANES])
}

#[inline(always)]
pub(super) fn words<S: Simd>(simd: S, values: &[u32], at: usize) -> Words<S> {
    Words::from_slice(simd, &values[at..at + LANES])
}

#[inline(always)]
pub(super) fn saturate<S: Simd>(value: Floats<S>) -> Floats<S> {
    value.max(0.0).min(1.0)
}

/// Returns one byte of each word, counted from the lowest.
#[inline(always)]
pub(super) fn byte<S: Simd>(words: Words<S>, nth: u32) -> Floats<S> {
    ((words >> (8 * nth)) & 0xff).cast_signed().to_float()
}

/// Cuts off the fractions of values that are not negative.
#[inline(always)]
pub(super) fn whole<S: Simd>(values: Floats<S>) -> Words<S> {
    values.to_int::<fearless_simd::i32x16<S>>().cast_unsigned()
}

/// Rounds values that are not negative into one byte of each word.
#[inline(always)]
pub(super) fn as_byte<S: Simd>(values: Floats<S>, nth: u32) -> Words<S> {
    whole((values + 0.5).min(255.0)) << (8 * nth)
}

/// Returns the greater value, without the care for NaN that makes `f32::max` slow.
#[inline(always)]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Returns the nearest whole numbers, for values under four million. It is quicker than `as`, which has to saturate.
#[inline(always)]
pub(super) fn nearest(point: glam::Vec2) -> glam::IVec2 {
    const ROUNDING: f32 = 12_582_912.0;
    let whole = |value: f32| (value + ROUNDING).to_bits().wrapping_sub(ROUNDING.to_bits()) as i32;
    glam::IVec2::new(whole(point.x), whole(point.y))
}

#[inline(always)]
pub(super) fn has<S: Simd>(words: Words<S>, flags: u32) -> fearless_simd::mask32x16<S> {
    (words & flags).simd_ne(0)
}
