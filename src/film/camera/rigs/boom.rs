//! A camera on a boom from someone's head. It swings round what is in the way, and pulls in before it gets there.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::trajectory::{Interest, Sample, Trajectory, unwrapped};
use crate::base::geometry::{best, lerp};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::occlusion::Obstacles;
use crate::film::camera::previs::Previs;
use crate::film::camera::subject::Landmarks;
use crate::film::camera::ticks::{Interval, TICK_RATE, smoothed};
use crate::film::camera::weights::weights;
use crate::film::stage::{Instant, Play, Presence};
use crate::graphics::scene::Lens;
use crate::level::film_settings::ThirdPerson;

/// The boom chooses among so many headings round the circle.
const HEADINGS: usize = 24;
/// Headings are chosen at every so many ticks.
const STRIDE: usize = 2;
/// The boom swings through at most so many headings in one stride.
const MAX_SWING: isize = 3;
/// On a boom shorter than this, in metres, the lens would be in the hair.
pub const MIN_LENGTH: f32 = 0.4;
/// The boom starts to pull in this many ticks before it must.
const PULL_IN_TICKS: usize = 6;
/// The boom pulls in by so many metres at a time until the lens is clear.
const PULL_IN_STEP: f32 = 0.1;

/// Objects count as obstacles up to so many metres past the end of the arm.
const OBSTACLE_MARGIN: f32 = 0.5;
/// A head that is lower than this, in metres, is stooping.
const STOOP_HEIGHT: f32 = 1.3;
/// The boom rises by this fraction of a stoop.
const STOOP_RISE: f32 = 0.7;
/// An arm needs so many metres of room at the lens: to each side, above and behind.
const SIDE_CLEARANCE: f32 = 0.14;
const TOP_CLEARANCE: f32 = 0.08;
const BACK_CLEARANCE: f32 = 0.2;
/// A body hides what is behind it within so many metres of the line of sight.
const BODY_RADIUS: f32 = 0.33;

/// The head, the heading and the arm are smoothed over at least this long, which takes out the bob of a walk.
const JITTER_SECONDS: f32 = 0.17;
/// The way that the character faces is smoothed over this long.
const FACING_SECONDS: f32 = 0.3;
/// The height of the aim is smoothed over this long.
const TILT_SECONDS: f32 = 0.6;

/// With nothing of interest, the camera aims so many metres from the height of the head.
const RESTING_HEIGHT: f32 = -0.55;
/// Otherwise it aims at this fraction of the height of the interest over the head, less so many metres.
const INTEREST_HEIGHT: f32 = 0.8;
const INTEREST_DROP: f32 = 0.15;
/// The aim goes at most this fraction of the way from the first height to the second.
const INTEREST_PULL: f32 = 0.6;
/// Those heights are as seen from so many metres, and are scaled to the distance of the aim.
const DROP_DISTANCE: f32 = 4.0;
/// The head stays within this fraction of the way from the middle of the frame to its edge.
const HEAD_IN_FRAME: f32 = 0.8;
/// The lens's target lies so many metres along its axis.
const TARGET_METRES: f32 = 3.0;
/// The focus lies so many metres ahead of the head, and below it.
const FOCUS_AHEAD: f32 = 1.2;
const FOCUS_DROP: f32 = 0.5;

/// An arm that is shorter than this is cramped.
const CRAMPED_METRES: f32 = 1.0;
/// The cost of being astray grows by the square up to so many radians, and in proportion after that.
const ASTRAY_KNEE: f32 = 1.2;

weights! {
    /// What a heading costs at one stride.
    enum Penalty {
        /// This counts by the square of the fraction of the arm that is blocked.
        Shortened = 4.0,
        /// This counts by the square of the metres by which the arm is cramped.
        Cramped = 40.0,
        WaistOccluded = 3.0,
        /// The character hides what they are busy with.
        InterestBehindBody = 1.5,
        /// This counts by what the four terms above cost at the neighbouring headings and strides.
        Neighbours = 0.12,
        /// This counts by the angle from the heading that is wanted.
        Astray = 1.1,
        /// This counts by the square of the number of headings that the boom swings through.
        Swing = 0.75,
        /// The camera cuts where it cannot follow, as through a vent.
        Cut = 70.0,
    }
}

pub struct Boom {
    pub settings: ThirdPerson,
    /// The boom stands so many radians round from straight behind.
    pub turn: f32,
    pub may_cut: bool,
}

/// The cheapest way to have one heading at one stride.
#[derive(Clone, Copy, Default)]
struct Arrival {
    cost: f32,
    /// The heading at the stride before.
    from: usize,
    is_cut: bool,
}

pub fn obstacles<'i>(instant: &'i Instant, trajectory: &Trajectory, head: Vec3, reach: f32) -> Obstacles<'i> {
    let ignored = Vec::from_iter(instant.carried_tags().chain([Presence::tag_of(trajectory.who)]));
    Obstacles::of(instant, |object| {
        object.bounds.distance_to(head) < reach + OBSTACLE_MARGIN && !ignored.contains(&object.tag)
    })
}

impl Boom {
    pub fn third_person(play: &Play) -> Self {
        Self { settings: play.stage.filming.third_person.clone(), turn: 0.0, may_cut: true }
    }

    /// Returns the way from the head to the lens. The lens stays up when the character stoops or lies down.
    pub fn arm(&self, heading: f32, sample: &Sample) -> Vec3 {
        let (ahead, stooped) =
            (Vec2::from_angle(heading), (sample.spot.at.z + STOOP_HEIGHT - sample.landmarks.head.z).max(0.0));
        (-ahead * self.settings.back - ahead.perp() * self.settings.side)
            .extend(self.settings.up + stooped * STOOP_RISE)
    }

    /// Returns how many metres of an arm are free, with room on both sides of it.
    pub fn free(obstacles: &Obstacles, head: Vec3, arm: Vec3) -> f32 {
        let (length, aside) = (arm.length(), arm.cross(Vec3::Z).normalize_or_zero() * SIDE_CLEARANCE);
        let limit = 1.0 + BACK_CLEARANCE / length;
        [Vec3::Z * TOP_CLEARANCE, aside, -aside]
            .iter()
            .fold(limit, |free, &offset| obstacles.free_fraction(head + offset * 0.5, arm + offset * 0.5, free))
            * length
            - BACK_CLEARANCE
    }

    /// Returns a lens at `position` that looks along `way`, focused just before someone at `head` who faces `ahead`.
    pub fn keyframe(&self, position: Vec3, way: Vec3, head: Vec3, ahead: Vec2, room: usize) -> Keyframe {
        let lens = Lens::new(position, position + way * TARGET_METRES, self.settings.lens);
        Keyframe::new(lens, head + (ahead * FOCUS_AHEAD).extend(-FOCUS_DROP), room)
    }

    pub fn clips(&self, previs: &Previs, trajectory: &Trajectory) -> Vec<Clip> {
        let (heads, chosen) = (
            smoothed(&trajectory.each(|sample| sample.landmarks.head), JITTER_SECONDS),
            self.headings(previs, trajectory),
        );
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

    /// Returns what each heading costs for being cramped, and for hiding the character or what they are busy with.
    fn occlusion_cost(
        &self,
        previs: &Previs,
        trajectory: &Trajectory,
        sample: &Sample,
        heading: impl Fn(usize) -> f32,
    ) -> [f32; HEADINGS] {
        let (instant, Landmarks { head, chest, waist }) = (sample.instant(previs), sample.landmarks);
        let obstacles = obstacles(&instant, trajectory, head, self.arm(0.0, sample).length());
        std::array::from_fn(|state| {
            let arm = self.arm(heading(state), sample);
            let free = Self::free(&obstacles, head, arm).max(0.0);
            let (lens, Interest { point: interest, weight }) = (head + arm.normalize() * free, sample.interest);
            let way = (interest - lens).truncate().normalize_or_zero();
            let is_behind = (interest - chest).truncate().dot(way) > 0.0
                && (chest - lens).truncate().perp_dot(way).abs() < BODY_RADIUS;
            Penalty::Shortened.times((1.0 - free / arm.length()).powi(2))
                + Penalty::Cramped.times((CRAMPED_METRES - free).max(0.0).powi(2))
                + Penalty::WaistOccluded.when(!obstacles.leave_line_of_sight(lens, waist, u32::MAX))
                + Penalty::InterestBehindBody.times(if is_behind { weight } else { 0.0 })
        })
    }

    /// Chooses the heading of each tick by dynamic programming, and says whether it is reached by a cut.
    fn headings(&self, previs: &Previs, trajectory: &Trajectory) -> Vec<(f32, bool)> {
        let facings = unwrapped(trajectory.samples.iter().map(|sample| sample.outlook.to_angle() + self.turn));
        let (desired, first) = (smoothed(&facings, FACING_SECONDS), facings[0]);
        let heading = |state: usize| first + state as f32 * TAU / HEADINGS as f32;
        let cheapest = |row: &[Arrival; HEADINGS]| best(0..HEADINGS, |&state| -row[state].cost);
        let mut table: Vec<[Arrival; HEADINGS]> = Vec::new();
        let occlusion = Vec::from_iter(
            trajectory
                .samples
                .iter()
                .step_by(STRIDE)
                .map(|sample| self.occlusion_cost(previs, trajectory, sample, heading)),
        );
        for (index, desired) in desired.into_iter().step_by(STRIDE).enumerate() {
            let by_cut = table.last().and_then(|row| {
                cheapest(row).map(|from| Arrival { cost: row[from].cost + Penalty::Cut.when(true), from, is_cut: true })
            });
            let column = std::array::from_fn(|state| {
                let astray = Vec2::from_angle(desired).angle_to(Vec2::from_angle(heading(state))).abs();
                // The way will be smoothed, so it has to keep a little off what is next to it, in angle and in time.
                let beside = [1, HEADINGS - 1].map(|by| occlusion[index][(state + by) % HEADINGS]);
                let around = [index.saturating_sub(1), (index + 1).min(occlusion.len() - 1)]
                    .map(|index| occlusion[index][state]);
                let cost = Penalty::Astray.times(astray) * astray.min(ASTRAY_KNEE)
                    + occlusion[index][state]
                    + Penalty::Neighbours.times(beside.iter().chain(&around).sum());
                let swings = table.last().into_iter().flat_map(|row| {
                    (-MAX_SWING..=MAX_SWING).map(move |by| {
                        let from = (state + HEADINGS).saturating_add_signed(by) % HEADINGS;
                        Arrival { cost: row[from].cost + Penalty::Swing.times((by * by) as f32), from, is_cut: false }
                    })
                });
                let way = best(swings.chain(by_cut.filter(|_| self.may_cut)), |way| -way.cost).unwrap_or_default();
                Arrival { cost: way.cost + cost, ..way }
            });
            table.push(column);
        }
        let mut state = cheapest(&table[table.len() - 1]).unwrap_or(0);
        let mut chosen = vec![(0.0, false); trajectory.samples.len()];
        for (row, ticks) in table.iter().zip(chosen.chunks_mut(STRIDE)).rev() {
            ticks.fill((heading(state), false));
            (ticks[0].1, state) = (row[state].is_cut, row[state].from);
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
        let headings = smoothed(headings, self.settings.damping.max(JITTER_SECONDS));
        let arms = smoothed(
            &Vec::from_iter(samples.iter().zip(&headings).map(|(sample, &heading)| self.arm(heading, sample))),
            JITTER_SECONDS,
        );
        let free_lengths = Vec::from_iter(samples.iter().zip(heads).zip(&arms).map(|((sample, &head), &arm)| {
            let instant = sample.instant(previs);
            let obstacles = obstacles(&instant, trajectory, head, arm.length());
            let mut lengths =
                std::iter::successors(Some(Self::free(&obstacles, head, arm)), |length| Some(length - PULL_IN_STEP));
            lengths
                .find(|&length| length < MIN_LENGTH || obstacles.are_clear_of(head + arm.normalize() * length))
                .unwrap_or(0.0)
                .max(MIN_LENGTH)
        }));
        // Averaging the least of each neighbourhood never comes out longer than what is free.
        let shortest_nearby = |index: usize| {
            free_lengths[index.saturating_sub(PULL_IN_TICKS + 1)..(index + PULL_IN_TICKS + 2).min(free_lengths.len())]
                .iter()
                .copied()
                .fold(f32::MAX, f32::min)
        };
        let lengths =
            smoothed(&Vec::from_iter((0..free_lengths.len()).map(shortest_nearby)), PULL_IN_TICKS as f32 / TICK_RATE);
        let drops = samples.iter().map(|sample| {
            lerp(
                RESTING_HEIGHT,
                (sample.interest.point.z - sample.landmarks.head.z) * INTEREST_HEIGHT - INTEREST_DROP,
                sample.interest.weight * INTEREST_PULL,
            )
        });
        let drops = smoothed(&Vec::from_iter(drops), TILT_SECONDS);
        let key = |index: usize| {
            let (head, ahead) = (heads[index], Vec2::from_angle(headings[index]));
            let position = head + arms[index].normalize() * lengths[index];
            let desired = head
                + (ahead * self.settings.ahead)
                    .extend(drops[index] * (self.settings.ahead + self.settings.back) / DROP_DISTANCE)
                - position;
            // Whatever the settings, the head stays in the frame.
            let spread = Lens::new(position, head, self.settings.lens).spread(previs.aspect).min_element();
            let way =
                (head - position).rotate_towards(desired, libm::atanf(spread * HEAD_IN_FRAME)).normalize_or(Vec3::Y);
            self.keyframe(position, way, head, ahead, samples[index].spot.room)
        };
        (0..samples.len()).map(key).collect()
    }
}
