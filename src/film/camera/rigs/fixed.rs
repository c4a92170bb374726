//! Cameras that hang in each room and never move. The switches are chosen over the whole span, so none flickers.

use glam::{Vec2, Vec3};

use super::trajectory::{Sample, Trajectory};
use crate::base::geometry::{Rect, best};
use crate::base::name::EntityId;
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::grammar::Setup;
use crate::film::camera::occlusion::{FRAME, Obstacles, VisibilityProbe};
use crate::film::camera::previs::Previs;
use crate::film::camera::shot::pinned_lens;
use crate::film::camera::ticks::{Interval, TICK_RATE};
use crate::film::camera::weights::weights;
use crate::film::stage::{Participant, Presence};
use crate::graphics::scene::{Lens, View};

/// The cameras in the corners of a cell cover it, if it is no wider than this.
const CELL_METRES: f32 = 9.0;
/// Someone who is more than so many metres from a camera is not worth looking for.
const RANGE: f32 = 24.0;
/// A cell gets cameras if the character comes this near to it.
const VISIT_METRES: f32 = 2.5;
/// A camera hangs so many metres inside its cell.
const CORNER_INSET: f32 = 0.4;
/// A camera may come in from its corner by any of these metres.
const CORNER_ADVANCES: [f32; 4] = [0.0, 0.4, 0.9, 1.5];
/// A camera aims this fraction of the way to the middle of its cell, and so many metres above the floor.
const AIM_FRACTION: f32 = 0.85;
const AIM_HEIGHT: f32 = 0.85;
/// Whatever is this near to a camera is in its foreground.
const FOREGROUND_METRES: f32 = 1.3;
/// A room with no free corner gets one wide lens, at this offset from the middle of its floor.
const CEILING_CAMERA: Vec3 = Vec3::new(0.0, -0.3, 2.7);
const CEILING_MILLIMETRES: f32 = 12.0;

/// The feet are looked for so many metres above the floor.
const FEET_HEIGHT: f32 = 0.1;
/// A point is out of the picture if it is within this fraction of an edge.
const FRAME_MARGIN: f32 = 0.03;
/// A camera is tested for being run into only while the character is this near.
const BLOCKING_METRES: f32 = 2.0;
/// A character faces a camera well enough at this cosine.
const GOOD_FACING_COSINE: f32 = 0.3;
/// A character is best seen from so many metres, and being more than so many metres off that costs no more.
const BEST_DISTANCE: f32 = 4.0;
const MAX_OFF_DISTANCE: f32 = 12.0;
/// A switch is tried only from this many of the cameras that have scored best so far.
const MAX_PREDECESSORS: usize = 5;

weights! {
    /// What a place near a corner costs, when a camera is hung.
    enum MountPenalty {
        /// This counts by the fraction of the frame that the foreground fills.
        Foreground = 12.0,
        /// This counts for each metre from the corner.
        OutOfCorner = 1.0,
    }
}

weights! {
    /// The terms of a camera's score at one tick. Those with a negative weight count against it.
    enum Term {
        // These three make up how much of the character is shown.
        HeadSeen = 0.45,
        WaistSeen = 0.35,
        FeetInFrame = 0.1,

        // These three raise or lower that by a fraction of itself.
        SameRoom = 0.1,
        OffBestDistance = -0.035,
        FacesCamera = 0.12,

        // These two are added at the end.
        InterestInFrame = 0.4,
        LensBlocked = -50.0,
    }
}

weights! {
    /// What a switch of cameras costs, as seconds of seeing nothing.
    enum SwitchPenalty {
        Switch = 0.55,
        BrokenCuttingRule = 2.5,
    }
}

/// Returns the designer's cameras for a room, or else one in each corner of each cell that `is_visited`.
pub fn cameras(previs: &Previs, room: usize, time: f32, is_visited: impl Fn(Rect) -> bool) -> Vec<Lens> {
    let (stage, plan) = (previs.play.stage, &previs.play.stage.layout.rooms[room]);
    let settings = &stage.filming.fixed;
    let own = settings.cameras.iter().filter(|(other, _)| other.index() == room);
    let own = Vec::from_iter(own.map(|(_, camera)| pinned_lens(camera, plan.corner())));
    if !own.is_empty() {
        return own;
    }
    let instant = previs.instant(room, time);
    let obstacles = Obstacles::of(&instant, |_| true);
    let cells = plan.outline.wings().iter().flat_map(|wing| {
        let counts = (wing.size() / CELL_METRES).ceil().max(Vec2::ONE);
        let indices =
            (0..counts.x as u16).flat_map(move |x| (0..counts.y as u16).map(move |y| Vec2::new(x.into(), y.into())));
        indices.map(move |index| Rect::at(wing.min + index * (wing.size() / counts), wing.size() / counts))
    });
    let in_cell = |cell: Rect| {
        let middle = plan.on_floor(cell.centre());
        // A camera comes in from its corner as far as it must to be clear of what stands there.
        let in_corner = |corner: Vec2| {
            let places = CORNER_ADVANCES
                .map(|by| plan.on_floor(corner.move_towards(cell.centre(), by)) + Vec3::Z * settings.height);
            let lens =
                |at: Vec3| Lens::new(at, at.lerp(middle, AIM_FRACTION).with_z(middle.z + AIM_HEIGHT), settings.lens);
            let clutter = |lens: &Lens| {
                VisibilityProbe::new(&instant.scene, &View::new(*lens, middle), previs.aspect)
                    .foreground_fraction(FOREGROUND_METRES, &[])
            };
            let free = places.into_iter().filter(|&at| obstacles.are_clear_of(at)).map(lens);
            best(free, |lens| {
                -MountPenalty::Foreground.times(clutter(lens))
                    - MountPenalty::OutOfCorner.times(lens.position.truncate().distance(corner))
            })
        };
        cell.grown(-CORNER_INSET).corners().map(in_corner)
    };
    let cells = cells.filter(|&cell| is_visited(cell));
    let mut lenses = Vec::from_iter(cells.flat_map(in_cell).flatten());
    if lenses.is_empty() {
        let middle = plan.on_floor(plan.outline.centre());
        lenses.push(Lens::new(middle + CEILING_CAMERA, middle, CEILING_MILLIMETRES));
    }
    lenses
}

/// Scores how well each of `cameras`, with its room, shows `who`.
pub fn scores(previs: &Previs, who: EntityId, sample: &Sample, cameras: &[(usize, Lens)]) -> Vec<f32> {
    let (instant, tag) = (sample.instant(previs), Presence::tag_of(who));
    let (obstacles, feet) = (Obstacles::of(&instant, |_| true), sample.spot.at + Vec3::Z * FEET_HEIGHT);
    let score = |&(room, lens): &(usize, Lens)| {
        let (projector, distance) = (lens.projector(previs.aspect), lens.position.distance(sample.landmarks.chest));
        if distance > RANGE || !instant.rooms.contains(&room) {
            return 0.0;
        }
        let is_in = |point: Vec3| projector.project(point).is_some_and(|at| FRAME.grown(-FRAME_MARGIN).contains(at));
        let is_seen = |point: Vec3| is_in(point) && obstacles.leave_line_of_sight(lens.position, point, tag);
        let own = Term::HeadSeen.when(is_seen(sample.landmarks.head))
            + Term::WaistSeen.when(is_seen(sample.landmarks.waist))
            + Term::FeetInFrame.when(is_in(feet));
        let is_blocked = distance < BLOCKING_METRES && !obstacles.are_clear_of(lens.position);
        let faces =
            sample.spot.facing.dot((lens.position - feet).truncate().normalize_or_zero()).min(GOOD_FACING_COSINE);
        let preference = Term::SameRoom.when(room == sample.spot.room)
            + Term::OffBestDistance.times((distance - BEST_DISTANCE).abs().min(MAX_OFF_DISTANCE))
            + Term::FacesCamera.times(faces);
        own * (1.0 + preference)
            + Term::InterestInFrame.times(if is_in(sample.interest.point) { sample.interest.weight } else { 0.0 })
            + Term::LensBlocked.when(is_blocked)
    };
    Vec::from_iter(cameras.iter().map(score))
}

pub fn clip(span: Interval, (room, lens): (usize, Lens)) -> Clip {
    let clip = Clip::new(span, "", "Fixed camera", vec![Keyframe::new(lens, lens.target, room)]);
    Clip { light: Some(View::new(lens, lens.target).light), ..clip }
}

pub fn clips(previs: &Previs, trajectory: &Trajectory) -> Vec<Clip> {
    let (mut cameras_by_room, mut rooms) = (Vec::new(), Vec::new());
    for sample in &trajectory.samples {
        if !rooms.contains(&sample.spot.room) {
            let is_visited = |cell: Rect| {
                trajectory.samples.iter().any(|sample| cell.distance_to(sample.spot.on_plan()) < VISIT_METRES)
            };
            cameras_by_room.extend(
                cameras(previs, sample.spot.room, sample.time, is_visited)
                    .into_iter()
                    .map(|lens| (sample.spot.room, lens)),
            );
            rooms.push(sample.spot.room);
        }
    }
    let cameras = cameras_by_room;
    let scores = trajectory.each(|sample| scores(previs, trajectory.who, sample, &cameras));
    let hold = (previs.play.stage.filming.fixed.hold * TICK_RATE).ceil() as usize + 1;
    let clip = |(tick, camera): (usize, usize)| {
        clip(
            Interval {
                from: if tick == 0 { trajectory.span.from } else { trajectory.samples[tick].time },
                ..trajectory.span
            },
            cameras[camera],
        )
    };
    let breaks_rule = |tick: usize, from: usize, to: usize| {
        let setup = |camera: usize, tick: usize| {
            let ((room, lens), sample) = (&cameras[camera], &trajectory.samples[tick]);
            Setup::of_one(*room, lens, Participant::Entity(trajectory.who), sample.landmarks.chest, sample.spot.facing)
        };
        [tick - 1, tick].into_iter().any(|before| setup(from, before).broken_by(&setup(to, tick)).next().is_some())
    };
    switches(&scores, hold, breaks_rule).into_iter().map(clip).collect()
}

/// The best run of shots that has one camera on at one tick.
#[derive(Clone, Copy, Default)]
struct Run {
    total: f32,
    /// The tick at which its last shot began, and the camera that was on before that.
    began: usize,
    from: usize,
}

/// Returns the ticks at which to switch, and the cameras to switch to, so that each is on for `hold` ticks or more.
/// `breaks_rule` judges a switch at a tick from one camera to another.
fn switches(
    scores: &[Vec<f32>],
    hold: usize,
    breaks_rule: impl Fn(usize, usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let cameras = 0..scores[0].len();
    // The table has a row for each tick, and a column for each camera.
    let mut table: Vec<Vec<Run>> = Vec::new();
    for tick in 0..scores.len() {
        let began = (tick + 1).saturating_sub(hold);
        let mut leaders = Vec::from_iter(cameras.clone().filter(|_| began >= hold));
        leaders.sort_by(|&a, &b| table[began - 1][b].total.total_cmp(&table[began - 1][a].total));
        let ending = |camera: usize| {
            let kept = table.last().map_or(Run::default(), |row| row[camera]);
            let held = scores[began..=tick].iter().map(|row| row[camera]).sum::<f32>();
            let switched = leaders.iter().filter(|&&from| from != camera).take(MAX_PREDECESSORS).map(|&from| {
                let cost = SwitchPenalty::Switch.when(true)
                    + SwitchPenalty::BrokenCuttingRule.when(breaks_rule(began, from, camera));
                Run { total: table[began - 1][from].total + held - cost * TICK_RATE, began, from }
            });
            best([Run { total: kept.total + scores[tick][camera], ..kept }].into_iter().chain(switched), |run| {
                run.total
            })
            .unwrap_or(kept)
        };
        table.push(cameras.clone().map(ending).collect());
    }
    let last = best(cameras, |&camera| table[table.len() - 1][camera].total).map(|camera| (table.len() - 1, camera));
    let ends = std::iter::successors(last, |&(end, camera)| {
        Some((table[end][camera].began.checked_sub(1)?, table[end][camera].from))
    });
    let mut chosen = Vec::from_iter(ends.map(|(end, camera)| (table[end][camera].began, camera)));
    chosen.reverse();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glimpse_is_not_worth_a_switch_but_a_new_room_is() {
        let scores = Vec::from_iter(
            (0..120).map(|tick| if (20..24).contains(&tick) || tick >= 70 { vec![0.0, 1.0] } else { vec![1.0, 0.0] }),
        );
        assert_eq!(switches(&scores, 18, |_, _, _| false), [(0, 0), (70, 1)]);
        assert_eq!(switches(&scores, 18, |tick, _, _| tick < 73), [(0, 0), (73, 1)]);
    }
}
