//! The shortest way across a room, round its corners and what stands in it.

use glam::Vec2;
use pathfinding::prelude::astar;

use crate::base::geometry::{Outline, Rect};

/// A path keeps this far from things and walls, which is half a walker's width with some to spare.
const BERTH: f32 = 0.36;
/// A walker who squeezes by keeps this far, and at the worst all but touches.
const SQUEEZE: f32 = BERTH / 3.0;
const GRAZE: f32 = 0.01;
/// A path turns this far outside a corner, so that the corner does not block it.
const CORNER_MARGIN: f32 = 0.02;

/// Returns the corners of a path from `from` to `to`, both included.
/// Where no way is wide enough, the walker squeezes by, and goes through furniture before they go through a wall.
pub(crate) fn path(floor: &Outline, obstacles: &[Rect], from: Vec2, to: Vec2) -> Vec<Vec2> {
    let tries = [
        (obstacles, [BERTH; 2]),
        (obstacles, [SQUEEZE, BERTH]),
        (&[], [BERTH; 2]),
        (&[], [SQUEEZE; 2]),
        (&[], [GRAZE; 2]),
    ];
    let attempt = |(obstacles, [berth, from_walls]): (&[Rect], [f32; 2])| {
        let walls = Vec::from_iter(floor.notches().iter().map(|notch| notch.grown(from_walls)));
        // Whoever is right by a wall first steps away from it.
        let clear = |at: Vec2| match walls.iter().any(|wall| wall.contains(at)) {
            true => floor.grown(-from_walls - GRAZE).nearest(at),
            false => at,
        };
        let (start, end) = (clear(from), clear(to));
        let is_cut_off = |(at, near): (Vec2, Vec2)| floor.contains(at) && floor.separates(at, near);
        (![(from, start), (to, end)].into_iter().any(is_cut_off)).then_some(())?;
        let way = search(floor.bounds, &walls, obstacles, [start, end], berth)?;
        let last = (end != to && floor.contains(to)).then_some(to);
        Some((start != from).then_some(from).into_iter().chain(way).chain(last).collect())
    };
    tries.into_iter().find_map(attempt).unwrap_or(vec![from, to])
}

fn search(area: Rect, walls: &[Rect], obstacles: &[Rect], [from, to]: [Vec2; 2], berth: f32) -> Option<Vec<Vec2>> {
    // A walk may begin or end right beside something, or on it.
    let widened = |obstacle: &Rect| {
        let sizes = [berth, berth / 3.0, 0.0].map(|margin| obstacle.grown(margin));
        sizes.into_iter().find(|size| !size.contains(from) && !size.contains(to))
    };
    let obstacles: Vec<Rect> = obstacles.iter().filter_map(widened).chain(walls.iter().copied()).collect();
    let corners = obstacles.iter().flat_map(|obstacle| obstacle.grown(CORNER_MARGIN).corners());
    let free = |corner: &Vec2| area.grown(-berth).contains(*corner) && !obstacles.iter().any(|o| o.contains(*corner));
    let points: Vec<Vec2> = [from, to].into_iter().chain(corners.filter(free)).collect();
    let millimetres = |a: usize, b: usize| (points[a].distance(points[b]) * 1000.0) as u64;
    let in_sight = |&here: &usize| {
        let clear = |&next: &usize| {
            let reach = Rect::around([points[here], points[next]]);
            let mut near = obstacles.iter().filter(|obstacle| obstacle.overlap(&reach).min_element() >= 0.0);
            !near.any(|obstacle| obstacle.blocks(points[here], points[next]))
        };
        (1..points.len()).filter(clear).map(|next| (next, millimetres(here, next) + 1)).collect::<Vec<_>>()
    };
    let (way, _) = astar(&0, in_sight, |&point| millimetres(point, 1), |&point| point == 1)?;
    Some(way.into_iter().map(|index| points[index]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_goes_round_a_table_on_the_side_that_is_open() {
        let table = Rect::around([Vec2::new(4.0, 0.0), Vec2::new(6.0, 4.0)]);
        let way = path(
            &Rect::at(Vec2::ZERO, Vec2::new(10.0, 6.0)).into(),
            &[table],
            Vec2::new(1.0, 1.0),
            Vec2::new(9.0, 1.0),
        );
        assert_eq!(way.len(), 4);
        assert!(way.array_windows().all(|[a, b]| !table.grown(0.3).blocks(*a, *b)));
    }

    #[test]
    fn a_path_keeps_off_the_walls_of_a_bent_room_even_if_furniture_bars_the_way() {
        let floor = Outline::through(&[&[[0, 0], [7, 0], [7, 8], [4, 8], [4, 2], [3, 2], [3, 8], [0, 8]]]);
        for obstacles in [&[][..], &[Rect::at(Vec2::new(3.0, 0.0), Vec2::new(1.0, 2.0))]] {
            let way = path(&floor, obstacles, Vec2::new(2.8, 7.0), Vec2::new(4.2, 7.0));
            assert!(way.array_windows().all(|[a, b]| !floor.separates(*a, *b)), "{way:?}");
            assert!(way[1..way.len() - 1].iter().all(|&corner| floor.depth_of(corner) > BERTH), "{way:?}");
        }
    }
}
