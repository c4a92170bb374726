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
use crate::film::stage::{Participant, Presence};
use crate::graphics::scene::{Lens, View};

/// The cameras in the corners of a cell cover it, if it is no wider than this.
const CELL: f32 = 9.0;
/// A switch costs as much as so many seconds of seeing nothing, and more if it breaks the 180° or 30° rule.
const SWITCH: f32 = 0.55;
const BROKEN_RULE: f32 = 2.5;
/// Farther than this from a camera, someone is not worth looking for.
const RANGE: f32 = 24.0;

/// The designer's, or else one in each corner of each cell that `is_visited`.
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
        let counts = (wing.size() / CELL).ceil().max(Vec2::ONE);
        let indices =
            (0..counts.x as u16).flat_map(move |x| (0..counts.y as u16).map(move |y| Vec2::new(x.into(), y.into())));
        indices.map(move |index| Rect::at(wing.min + index * (wing.size() / counts), wing.size() / counts))
    });
    let in_cell = |cell: Rect| {
        let middle = plan.on_floor(cell.centre());
        // It comes in from its corner as far as it must to be clear of what stands there.
        let hung = |corner: Vec2| {
            let places = [0.0, 0.4, 0.9, 1.5]
                .map(|by| plan.on_floor(corner.move_towards(cell.centre(), by)) + Vec3::Z * settings.height);
            let lens = |at: Vec3| Lens::new(at, at.lerp(middle, 0.85).with_z(middle.z + 0.85), settings.lens);
            let clutter = |lens: &Lens| {
                VisibilityProbe::new(&instant.scene, &View::new(*lens, middle), previs.aspect)
                    .foreground_fraction(1.3, &[])
            };
            let free = places.into_iter().filter(|&at| obstacles.are_clear_of(at)).map(lens);
            best(free, |lens| -12.0 * clutter(lens) - lens.position.truncate().distance(corner))
        };
        cell.grown(-0.4).corners().map(hung)
    };
    let cells = cells.filter(|&cell| is_visited(cell));
    let mut lenses = Vec::from_iter(cells.flat_map(in_cell).flatten());
    if lenses.is_empty() {
        let middle = plan.on_floor(plan.outline.centre());
        lenses.push(Lens::new(middle + Vec3::new(0.0, -0.3, 2.7), middle, 12.0));
    }
    lenses
}

/// How well each of `cameras`, with its room, shows `who`.
pub fn scores(previs: &Previs, who: EntityId, sample: &Sample, cameras: &[(usize, Lens)]) -> Vec<f32> {
    let (instant, tag) = (sample.instant(previs), Presence::tag_of(who));
    let (obstacles, feet) = (Obstacles::of(&instant, |_| true), sample.spot.at + Vec3::Z * 0.1);
    let score = |&(room, lens): &(usize, Lens)| {
        let (projector, distance) = (lens.projector(previs.aspect), lens.position.distance(sample.points[1]));
        if distance > RANGE || !instant.rooms.contains(&room) {
            return 0.0;
        }
        let is_in = |point: Vec3| projector.project(point).is_some_and(|at| FRAME.grown(-0.03).contains(at));
        let seen = |point: Vec3| f32::from(is_in(point) && obstacles.leave_line_of_sight(lens.position, point, tag));
        let own = 0.45 * seen(sample.points[0]) + 0.35 * seen(sample.points[2]) + 0.1 * f32::from(is_in(feet));
        let is_blocked = distance < 2.0 && !obstacles.are_clear_of(lens.position);
        let faces = sample.spot.facing.dot((lens.position - feet).truncate().normalize_or_zero()).min(0.3);
        let preference =
            0.1 * f32::from(room == sample.spot.room) - 0.035 * (distance - 4.0).abs().min(12.0) + 0.12 * faces;
        own * (1.0 + preference) + 0.4 * sample.interest.1 * f32::from(is_in(sample.interest.0))
            - 50.0 * f32::from(is_blocked)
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
            let is_visited =
                |cell: Rect| trajectory.samples.iter().any(|sample| cell.distance_to(sample.spot.on_plan()) < 2.5);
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
            Setup::of_one(*room, lens, Participant::Entity(trajectory.who), sample.points[1], sample.spot.facing)
        };
        [tick - 1, tick].into_iter().any(|before| setup(from, before).broken_by(&setup(to, tick)).next().is_some())
    };
    switches(&scores, hold, breaks_rule).into_iter().map(clip).collect()
}

/// The ticks at which to switch, and the cameras to switch to, so that each is on for `hold` ticks or more.
/// `breaks_rule` judges a switch at a tick from one camera to another.
fn switches(
    scores: &[Vec<f32>],
    hold: usize,
    breaks_rule: impl Fn(usize, usize, usize) -> bool,
) -> Vec<(usize, usize)> {
    let cameras = 0..scores[0].len();
    // For each tick and camera: the best total of a film that ends there, when its last shot began, and from whom.
    let mut table: Vec<Vec<(f32, usize, usize)>> = Vec::new();
    for tick in 0..scores.len() {
        let began = (tick + 1).saturating_sub(hold);
        let mut leaders = Vec::from_iter(cameras.clone().filter(|_| began >= hold));
        leaders.sort_by(|&a, &b| table[began - 1][b].0.total_cmp(&table[began - 1][a].0));
        let ending = |camera: usize| {
            let kept = table.last().map_or((0.0, 0, 0), |row| row[camera]);
            let held = scores[began..=tick].iter().map(|row| row[camera]).sum::<f32>();
            let switched = leaders.iter().filter(|&&from| from != camera).take(5).map(|&from| {
                let cost = SWITCH + BROKEN_RULE * f32::from(breaks_rule(began, from, camera));
                (table[began - 1][from].0 + held - cost * TICK_RATE, began, from)
            });
            best([(kept.0 + scores[tick][camera], kept.1, kept.2)].into_iter().chain(switched), |one| one.0)
                .unwrap_or(kept)
        };
        table.push(cameras.clone().map(ending).collect());
    }
    let last = best(cameras, |&camera| table[table.len() - 1][camera].0).map(|camera| (table.len() - 1, camera));
    let ends = std::iter::successors(last, |&(end, camera)| {
        Some((table[end][camera].1.checked_sub(1)?, table[end][camera].2))
    });
    let mut chosen = Vec::from_iter(ends.map(|(end, camera)| (table[end][camera].1, camera)));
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
