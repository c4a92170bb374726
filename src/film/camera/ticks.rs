//! The clock on which cameras are planned, and the smoothing of values over its ticks.

/// Cameras are planned so many times a second, whatever the rate of the film.
pub(super) const TICK_RATE: f32 = 12.0;
/// Times that differ by less than this, in seconds, differ only by rounding.
pub(super) const EPSILON: f32 = 1e-3;

/// A stretch of time with no cut in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub from: f32,
    pub to: f32,
}

impl Interval {
    pub fn first_tick(&self) -> usize {
        (self.from * TICK_RATE + EPSILON) as usize
    }

    /// Returns the time of each tick that the interval touches, but never one beyond its ends.
    pub fn times(self) -> impl Iterator<Item = f32> + Clone {
        (self.first_tick()..=(self.to * TICK_RATE).ceil() as usize).map(move |tick| self.clamp(tick as f32 / TICK_RATE))
    }

    pub fn clamp(&self, time: f32) -> f32 {
        time.min(self.to - 2.0 * EPSILON).max(self.from + EPSILON)
    }
}

/// Averages each tick's value with those within `seconds` of it, by a triangular filter.
pub(super) fn smoothed<T>(values: &[T], seconds: f32) -> Vec<T>
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let radius = (seconds * TICK_RATE).round() as isize;
    let average = |(index, &own): (usize, &T)| {
        (-radius..=radius).fold(own, |sum, offset| {
            let other = values[index.saturating_add_signed(offset).min(values.len() - 1)];
            sum + (other - own) * ((radius + 1 - offset.abs()) as f32 / ((radius + 1) * (radius + 1)) as f32)
        })
    };
    values.iter().enumerate().map(average).collect()
}

/// Returns the fraction of the way to its goal that a value with this half-life goes in so many `seconds`.
pub(super) fn damping_fraction(half_life: f32, seconds: f32) -> f32 {
    1.0 - libm::exp2f(-seconds / half_life)
}
