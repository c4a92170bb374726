//! A camera on a boom from someone's head. It swings round what is in the way, and pulls in before it gets there.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::trajectory::{Sample, Trajectory, unwrapped};
use crate::base::geometry::{best, lerp};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::occlusion::Obstacles;
use crate::film::camera::previs::Previs;
use crate::film::camera::ticks::{Interval, TICK_RATE, smoothed};
use crate::film::stage::{Instant, Play, Presence};
use crate::graphics::scene::Lens;
use crate::level::film_settings::ThirdPerson;

const HEADINGS: usize = 24;
/// Headings are chosen at every so many ticks.
const STRIDE: usize = 2;
/// The most headings that it swings through in one stride.
const FASTEST: isize = 3;
/// What a cut costs, where it cannot follow, as through a vent.
const CUT: f32 = 70.0;
/// Nearer than this, the lens would be in the hair.
pub const SHORTEST: f32 = 0.4;
/// It starts to pull in this many ticks before it must.
const FORESIGHT: usize = 6;

pub struct Boom {
    pub settings: ThirdPerson,
    /// In radians from straight behind.
    pub turn: f32,
    pub may_cut: bool,
}

pub fn obstacles<'i>(instant: &'i Instant, trajectory: &Trajectory, head: Vec3, reach: f32) -> Obstacles<'i> {
    let ignored = Vec::from_iter(instant.carried_tags().chain([Presence::tag_of(trajectory.who)]));
    Obstacles::of(instant, |object| object.bounds.distance_to(head) < reach + 0.5 && !ignored.contains(&object.tag))
}

impl Boom {
    pub fn third_person(play: &Play) -> Self {
        Self { settings: play.stage.filming.third_person.clone(), turn: 0.0, may_cut: true }
    }

    /// From the head to the lens. It stays up when they stoop or lie down.
    pub fn arm(&self, heading: f32, sample: &Sample) -> Vec3 {
        let (ahead, stooped) = (Vec2::from_angle(heading), (sample.spot.at.z + 1.3 - sample.points[0].z).max(0.0));
        (-ahead * self.settings.back - ahead.perp() * self.settings.side).extend(self.settings.up + stooped * 0.7)
    }

    /// How many metres of an arm are free, with room on both sides of it.
    pub fn free(obstacles: &Obstacles, head: Vec3, arm: Vec3) -> f32 {
        let (length, aside) = (arm.length(), arm.cross(Vec3::Z).normalize_or_zero() * 0.14);
        let limit = 1.0 + 0.2 / length;
        [Vec3::Z * 0.08, aside, -aside]
            .iter()
            .fold(limit, |free, &offset| obstacles.free_fraction(head + offset * 0.5, arm + offset * 0.5, free))
            * length
            - 0.2
    }

    pub fn clips(&self, previs: &Previs, trajectory: &Trajectory) -> Vec<Clip> {
        let (heads, chosen) =
            (smoothed(&trajectory.each(|sample| sample.points[0]), 0.17), self.headings(previs, trajectory));
        let mut first = 0;
        let clip = |run: &[(f32, bool)]| {
            // Each run has the next one's first tick too, as it lasts until then.
            let ticks = first..(first + run.len() + 1).min(heads.len());
            let headings = unwrapped(run.iter().chain(run.last()).map(|&(heading, _)| heading).take(ticks.len()));
            let from = if first == 0 { trajectory.span.from } else { trajectory.samples[first].time };
            first += run.len();
            let keyframes =
                self.keyframes(previs, trajectory, &trajectory.samples[ticks.clone()], &heads[ticks], &headings);
            Clip::new(Interval { from, ..trajectory.span }, "", "Third person - over the shoulder", keyframes)
        };
        chosen.chunk_by(|_, (_, is_cut)| !is_cut).map(clip).collect()
    }

    /// What each heading costs for being cramped, and for hiding whom it follows or what they are at.
    fn occlusion_cost(
        &self,
        previs: &Previs,
        trajectory: &Trajectory,
        sample: &Sample,
        heading: impl Fn(usize) -> f32,
    ) -> [f32; HEADINGS] {
        let (instant, [head, chest, waist]) = (sample.instant(previs), sample.points);
        let obstacles = obstacles(&instant, trajectory, head, self.arm(0.0, sample).length());
        std::array::from_fn(|state| {
            let arm = self.arm(heading(state), sample);
            let free = Self::free(&obstacles, head, arm).max(0.0);
            let (lens, (interest, fraction)) = (head + arm.normalize() * free, sample.interest);
            let way = (interest - lens).truncate().normalize_or_zero();
            let is_behind =
                (interest - chest).truncate().dot(way) > 0.0 && (chest - lens).truncate().perp_dot(way).abs() < 0.33;
            4.0 * (1.0 - free / arm.length()).powi(2)
                + 40.0 * (1.0 - free).max(0.0).powi(2)
                + 3.0 * f32::from(!obstacles.leave_line_of_sight(lens, waist, u32::MAX))
                + 1.5 * fraction * f32::from(is_behind)
        })
    }

    /// For each tick, by dynamic programming: the heading, and whether it is reached by a cut.
    fn headings(&self, previs: &Previs, trajectory: &Trajectory) -> Vec<(f32, bool)> {
        let facings = unwrapped(trajectory.samples.iter().map(|sample| sample.outlook.to_angle() + self.turn));
        let (desired, first) = (smoothed(&facings, 0.3), facings[0]);
        let heading = |state: usize| first + state as f32 * TAU / HEADINGS as f32;
        let mut table: Vec<[(f32, usize, bool); HEADINGS]> = Vec::new();
        let cramped = Vec::from_iter(
            trajectory
                .samples
                .iter()
                .step_by(STRIDE)
                .map(|sample| self.occlusion_cost(previs, trajectory, sample, heading)),
        );
        for (index, desired) in desired.into_iter().step_by(STRIDE).enumerate() {
            let cheapest = table.last().and_then(|row| {
                best(0..HEADINGS, |&state| -row[state].0).map(|state| (row[state].0 + CUT, state, true))
            });
            let column = std::array::from_fn(|state| {
                let astray = Vec2::from_angle(desired).angle_to(Vec2::from_angle(heading(state))).abs();
                // The way will be smoothed, so it has to keep a little off what is next to it, in angle and in time.
                let beside = [1, HEADINGS - 1].map(|by| cramped[index][(state + by) % HEADINGS]);
                let around =
                    [index.saturating_sub(1), (index + 1).min(cramped.len() - 1)].map(|index| cramped[index][state]);
                let cost = 1.1 * astray * astray.min(1.2)
                    + cramped[index][state]
                    + 0.12 * beside.iter().chain(&around).sum::<f32>();
                let swings = table.last().into_iter().flat_map(|row| {
                    (-FASTEST..=FASTEST).map(move |by| {
                        let from = (state + HEADINGS).saturating_add_signed(by) % HEADINGS;
                        (row[from].0 + 0.75 * (by * by) as f32, from, false)
                    })
                });
                let (total, from, is_cut) =
                    best(swings.chain(cheapest.filter(|_| self.may_cut)), |way| -way.0).unwrap_or((0.0, 0, false));
                (total + cost, from, is_cut)
            });
            table.push(column);
        }
        let mut state = best(0..HEADINGS, |&state| -table[table.len() - 1][state].0).unwrap_or(0);
        let mut chosen = vec![(0.0, false); trajectory.samples.len()];
        for (row, ticks) in table.iter().zip(chosen.chunks_mut(STRIDE)).rev() {
            ticks.fill((heading(state), false));
            (ticks[0].1, state) = (row[state].2, row[state].1);
        }
        chosen
    }

    fn keyframes(
        &self,
        previs: &Previs,
        trajectory: &Trajectory,
        samples: &[Sample],
        heads: &[Vec3],
        headings: &[f32],
    ) -> Vec<Keyframe> {
        let headings = smoothed(headings, self.settings.damping.max(0.17));
        let arms = smoothed(
            &Vec::from_iter(samples.iter().zip(&headings).map(|(sample, &heading)| self.arm(heading, sample))),
            0.17,
        );
        let free_lengths = Vec::from_iter(samples.iter().zip(heads).zip(&arms).map(|((sample, &head), &arm)| {
            let instant = sample.instant(previs);
            let obstacles = obstacles(&instant, trajectory, head, arm.length());
            let mut lengths =
                std::iter::successors(Some(Self::free(&obstacles, head, arm)), |length| Some(length - 0.1));
            lengths
                .find(|&length| length < SHORTEST || obstacles.are_clear_of(head + arm.normalize() * length))
                .unwrap_or(0.0)
                .max(SHORTEST)
        }));
        // Averaging the least of each neighbourhood never comes out longer than what is free.
        let shortest_nearby = |index: usize| {
            free_lengths[index.saturating_sub(FORESIGHT + 1)..(index + FORESIGHT + 2).min(free_lengths.len())]
                .iter()
                .copied()
                .fold(f32::MAX, f32::min)
        };
        let lengths =
            smoothed(&Vec::from_iter((0..free_lengths.len()).map(shortest_nearby)), FORESIGHT as f32 / TICK_RATE);
        let drops = samples.iter().map(|sample| {
            lerp(-0.55, (sample.interest.0.z - sample.points[0].z) * 0.8 - 0.15, sample.interest.1 * 0.6)
        });
        let drops = smoothed(&Vec::from_iter(drops), 0.6);
        let key = |index: usize| {
            let (head, ahead) = (heads[index], Vec2::from_angle(headings[index]));
            let position = head + arms[index].normalize() * lengths[index];
            let desired = head
                + (ahead * self.settings.ahead).extend(drops[index] * (self.settings.ahead + self.settings.back) / 4.0)
                - position;
            // Whatever the settings, the head stays in the frame.
            let spread = Lens::new(position, head, self.settings.lens).spread(previs.aspect).min_element();
            let way = (head - position).rotate_towards(desired, libm::atanf(spread * 0.8)).normalize_or(Vec3::Y);
            let focus = head + (ahead * 1.2).extend(-0.5);
            Keyframe::new(
                Lens::new(position, position + way * 3.0, self.settings.lens),
                focus,
                samples[index].spot.room,
            )
        };
        (0..samples.len()).map(key).collect()
    }
}
