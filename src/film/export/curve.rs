//! Values over time, and the fewest keys that give them again.

use glam::Quat;

/// A jump is made between these two fractions of a frame before the frame that first shows it. A player whose clock is
/// rounded another way than ours is then still on the right side.
const JUMP: [f32; 2] = [0.1, 0.05];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Key {
    pub time: f32,
    pub value: Vec<f32>,
}

/// A blend says how the values between two keys are found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Blend {
    Straight,
    /// The values are quaternions.
    Spherical,
}

/// A curve is runs of keys with a jump from each to the next. Times are in frames.
#[derive(Default)]
pub(super) struct Curve {
    runs: Vec<Vec<Key>>,
}

pub(super) struct Keys {
    pub keys: Vec<Key>,
    /// Each value holds until the next.
    pub is_stepped: bool,
}

impl Curve {
    /// Frames come in order.
    pub fn push(&mut self, frame: usize, value: &[f32], is_jump: bool) {
        let (time, is_same) = (frame as f32, self.last() == Some(value));
        match self.runs.last_mut().filter(|_| is_same || !is_jump) {
            Some(run) => match &mut run[..] {
                [.., before, last] if is_same && before.value == value => last.time = time,
                _ => run.push(Key { time, value: value.to_vec() }),
            },
            None => self.runs.push(vec![Key { time, value: value.to_vec() }]),
        }
    }

    pub fn last(&self) -> Option<&[f32]> {
        Some(&self.runs.last()?.last()?.value)
    }

    pub fn values(&self) -> impl Iterator<Item = &[f32]> {
        self.runs.iter().flatten().map(|key| &key.value[..])
    }

    pub fn mapped(&self, change: impl Fn(&[f32]) -> Vec<f32>) -> Self {
        let run = |run: &Vec<Key>| run.iter().map(|key| Key { time: key.time, value: change(&key.value) }).collect();
        Self { runs: self.runs.iter().map(run).collect() }
    }

    /// Returns keys that stray by no more than `tolerance` on any frame, or `None` if the curve stays where it starts.
    pub fn keys(&self, blend: Blend, tolerance: f32) -> Option<Keys> {
        let is_level = |run: &[Key], at: &[f32]| run.iter().all(|key| gap(&key.value, at) <= tolerance);
        let start = self.values().next()?;
        if self.runs.iter().all(|run| is_level(run, start)) {
            return None;
        }
        let is_stepped = self.runs.iter().all(|run| is_level(run, &run[0].value));
        let mut keys: Vec<Key> = Vec::new();
        for run in &self.runs {
            let early = |by: f32, value: &[f32]| Key { time: run[0].time - by, value: value.to_vec() };
            if let Some(last) = keys.last() {
                let held = (!is_stepped).then(|| early(JUMP[0], &last.value));
                keys.extend(held.into_iter().chain([early(JUMP[1], &run[0].value)]));
            }
            if !is_stepped {
                keys.extend(thinned(run, blend, tolerance).cloned());
            } else if keys.is_empty() {
                keys.push(run[0].clone());
            }
        }
        Some(Keys { keys, is_stepped })
    }
}

fn gap(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max)
}

impl Blend {
    /// Returns how far `key` is from the value that the keys on either side of it give.
    fn error(self, from: &Key, key: &Key, to: &Key) -> f32 {
        let fraction = (key.time - from.time) / (to.time - from.time).max(1e-6);
        match self {
            Blend::Straight => {
                let errors =
                    from.value.iter().zip(&to.value).zip(&key.value).map(|((a, b), own)| a + (b - a) * fraction - own);
                errors.map(f32::abs).fold(0.0, f32::max)
            }
            Blend::Spherical => {
                let [from, to] = [from, to].map(|key| Quat::from_slice(&key.value));
                gap(&from.slerp(to, fraction).to_array(), &key.value)
            }
        }
    }
}

/// Keeps the first key, the last, and those between that are needed, by the method of Ramer, Douglas and Peucker.
pub(super) fn thinned(keys: &[Key], blend: Blend, tolerance: f32) -> impl Iterator<Item = &Key> {
    let (mut is_kept, mut open) =
        (vec![false; keys.len()], Vec::from_iter(keys.len().checked_sub(1).map(|last| (0, last))));
    while let Some((first, last)) = open.pop() {
        (is_kept[first], is_kept[last]) = (true, true);
        let errors = (first + 1..last).map(|index| (blend.error(&keys[first], &keys[index], &keys[last]), index));
        if let Some((_, worst)) = errors.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(error, _)| *error > tolerance) {
            open.extend([(first, worst), (worst, last)]);
        }
    }
    keys.iter().zip(is_kept).filter(|(_, is_kept)| *is_kept).map(|(key, _)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys_of(values: &[f32], jump: usize) -> Option<(Vec<(f32, f32)>, bool)> {
        let mut curve = Curve::default();
        values.iter().enumerate().for_each(|(frame, &value)| curve.push(frame, &[value], frame == jump));
        let Keys { keys, is_stepped } = curve.keys(Blend::Straight, 0.01)?;
        Some((keys.iter().map(|key| (key.time, key.value[0])).collect(), is_stepped))
    }

    #[test]
    fn only_corners_and_jumps_get_keys() {
        assert_eq!(keys_of(&[2.0, 2.001, 2.0, 2.0], 2), None);
        let corners = vec![(0.0, 0.0), (2.0, 0.0), (5.0, 3.0), (7.0, 3.0)];
        assert_eq!(keys_of(&[0.0, 0.0, 0.0, 1.0, 2.0, 3.0, 3.0, 3.0], 0), Some((corners, false)));
        assert_eq!(keys_of(&[1.0, 1.0, 0.0, 0.0], 2), Some((vec![(0.0, 1.0), (1.95, 0.0)], true)));
        let cut = vec![(0.0, 0.0), (1.0, 1.0), (1.9, 1.0), (1.95, 9.0), (2.0, 9.0), (3.0, 8.0)];
        assert_eq!(keys_of(&[0.0, 1.0, 9.0, 8.0], 2), Some((cut, false)));
    }

    #[test]
    fn a_whole_turn_is_not_taken_for_standing_still() {
        let turn = |nth: u8| Key {
            time: nth.into(),
            value: Quat::from_rotation_z(f32::from(nth).to_radians() * 10.0).to_array().to_vec(),
        };
        let keys = Vec::from_iter((0..=36).map(turn));
        let kept = Vec::from_iter(thinned(&keys, Blend::Spherical, 1e-3));
        assert!(kept.len() < keys.len() && kept.array_windows().all(|[a, b]| b.time - a.time <= 18.0), "{kept:?}");
    }
}
