//! Arrows on the floor, which are part of the scene so that figures stand on them.

use super::labels;
use crate::film::camera::{Performance, Shot};
use crate::film::stage::{Instant, Purpose, Spot, move_color, ribbon};

/// These are the half-widths, in metres, of a whole route seen from above and of the way just ahead.
const ROUTE_HALF_WIDTH: f32 = 0.16;
const AHEAD_HALF_WIDTH: f32 = 0.12;
/// A trail that starts within so many metres of the last one's end goes on from it.
const JOIN_DISTANCE: f32 = 0.05;

/// Adds a ribbon for the way just ahead, or in a view from above, for the whole way.
pub(super) fn add_ribbons(performance: &Performance, index: usize, shot: &Shot, instant: &mut Instant) {
    let (stage, beat) = (performance.stage, &performance.takes[index].beat);
    let (trails, half_width) = match shot.shows_route {
        true => (
            labels::trails(performance, index, instant).into_iter().map(|(_, trail)| trail).fold(Vec::new(), joined),
            ROUTE_HALF_WIDTH,
        ),
        false => (vec![beat.way_ahead(shot.time)], AHEAD_HALF_WIDTH),
    };
    let mut trails = if beat.cue.purpose == Purpose::Establishing { first_passes(trails) } else { trails };
    // An arrow that went on into a lift or a stairwell would lose its head.
    for trail in trails.iter_mut().filter(|_| shot.shows_route) {
        let is_indoors = |spot: &Spot| stage.layout.rooms[spot.room].outline.grown(-0.1).contains(spot.on_plan());
        trail.truncate(trail.iter().rposition(is_indoors).map_or(0, |last| last + 1));
    }
    let color = move_color(stage, beat.cue.actor);
    instant.scene.objects.extend(trails.iter().filter_map(|trail| ribbon(stage, trail, half_width, color)));
}

/// Leaves out where the way comes back over itself, which would only make a tangle.
fn first_passes(trails: Vec<Vec<Spot>>) -> Vec<Vec<Spot>> {
    /// The way comes back over a spot if it is within so many metres of it, after a walk longer than `DETOUR`.
    const APART: f32 = 1.5;
    const DETOUR: f32 = 1.3 * APART;
    /// A stretch whose ends are nearer than so many metres is too short for an arrow.
    const SHORTEST: f32 = 1.8;
    let (mut passed, mut walked, mut fresh): (Vec<(f32, Spot)>, _, _) = (Vec::new(), 0.0, Vec::new());
    for trail in trails {
        let marked = Vec::from_iter(trail.into_iter().map(|spot| {
            walked += passed.last().map_or(0.0, |(_, last)| last.at.distance(spot.at));
            let is_near = |(then, other): &(f32, Spot)| walked - then > DETOUR && other.at.distance(spot.at) < APART;
            let is_new = !passed.iter().any(is_near);
            passed.push((walked, spot));
            (is_new, spot)
        }));
        let runs = marked.chunk_by(|one, next| one.0 == next.0).filter(|run| run[0].0);
        let runs = runs.filter(|run| run[0].1.at.distance(run[run.len() - 1].1.at) > SHORTEST);
        fresh.extend(runs.map(|run| run.iter().map(|(_, spot)| *spot).collect()));
    }
    fresh
}

fn joined(mut trails: Vec<Vec<Spot>>, next: Vec<Spot>) -> Vec<Vec<Spot>> {
    match trails.last_mut() {
        Some(last) if last[last.len() - 1].at.distance(next[0].at) < JOIN_DISTANCE => last.extend(next),
        _ => trails.push(next),
    }
    trails
}
