//! The shortest way across a room, round what stands in it.

use glam::Vec2;
use pathfinding::prelude::astar;

use crate::geometry::Rect;

/// Half a walker's width, with some to spare.
const BERTH: f32 = 0.36;

/// The corners of a path from `from` to `to`, both included. Where no way is wide enough, the walker squeezes by.
pub(crate) fn path(area: Rect, obstacles: &[Rect], from: Vec2, to: Vec2) -> Vec<Vec2> {
    [BERTH, BERTH / 3.0]
        .into_iter()
        .find_map(|berth| search(area, obstacles, from, to, berth))
        .unwrap_or(vec![from, to])
}

fn search(area: Rect, obstacles: &[Rect], from: Vec2, to: Vec2, berth: f32) -> Option<Vec<Vec2>> {
    // A walk may begin or end right beside something, or on it.
    let widened = |obstacle: &Rect| {
        let sizes = [berth, berth / 3.0, 0.0].map(|margin| obstacle.grown(margin));
        sizes.into_iter().find(|size| !size.contains(from) && !size.contains(to))
    };
    let obstacles: Vec<Rect> = obstacles.iter().filter_map(widened).collect();
    let corners = obstacles.iter().flat_map(|obstacle| obstacle.grown(0.02).corners());
    let free = |corner: &Vec2| area.grown(-berth).contains(*corner) && !obstacles.iter().any(|o| o.contains(*corner));
    let points: Vec<Vec2> = [from, to].into_iter().chain(corners.filter(free)).collect();
    let millimetres = |a: usize, b: usize| (points[a].distance(points[b]) * 1000.0) as u64;
    let in_sight = |&here: &usize| {
        let clear = |next: &usize| !obstacles.iter().any(|obstacle| obstacle.blocks(points[here], points[*next]));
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
        let way = path(Rect::at(Vec2::ZERO, Vec2::new(10.0, 6.0)), &[table], Vec2::new(1.0, 1.0), Vec2::new(9.0, 1.0));
        assert_eq!(way.len(), 4);
        assert!(way.array_windows().all(|[a, b]| !table.grown(0.3).blocks(*a, *b)));
    }
}
