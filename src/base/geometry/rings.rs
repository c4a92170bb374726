//! Checks that lists of corners bound a floor, and puts them in one form.

use glam::Vec2;

use super::Rect;

/// This limit is for all the rings of a room. Paths are found round the corners, in time that grows with the cube of
/// their number.
const MAX_CORNERS: usize = 2000;

#[derive(Debug)]
pub(crate) struct Fault {
    pub ring: usize,
    pub cause: String,
}

pub(super) fn sides(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Returns the rings with only their true corners, and with the floor on the left.
pub(super) fn checked(rings: &[Vec<Vec2>]) -> Result<Vec<Vec<Vec2>>, Fault> {
    let (mut sound, mut walls): (Vec<Vec<Vec2>>, Vec<Rect>) = Default::default();
    for (index, ring) in rings.iter().enumerate() {
        let fault = |cause: String| Fault { ring: index, cause };
        let mut ring = corners(ring).map_err(fault)?;
        if walls.len() + ring.len() > MAX_CORNERS {
            return Err(fault(format!("a room may have {MAX_CORNERS} corners")));
        }
        let first = walls.len();
        for (nth, side) in sides(&ring).map(Rect::around).enumerate() {
            let is_neighbour =
                |other: usize| nth > 0 && other + 1 == first + nth || nth + 1 == ring.len() && other == first;
            let meets =
                |&(other, wall): &(usize, &Rect)| !is_neighbour(other) && wall.overlap(&side).min_element() >= 0.0;
            if let Some((other, wall)) = walls.iter().enumerate().find(meets) {
                let what = if other < first { "another outline of its room" } else { "itself" };
                return Err(fault(format!("this outline meets {what} at {}", wall.clipped(&side).min)));
            }
            walls.push(side);
        }
        let is_astray =
            |(nth, other): (usize, &Vec<Vec2>)| surrounds(other, ring[0]) != (nth == 0) || surrounds(&ring, other[0]);
        if sound.iter().enumerate().any(is_astray) {
            return Err(fault("a hole must lie on its room's floor, and outside its other holes".to_owned()));
        }
        let is_anticlockwise = sides(&ring).map(|[a, b]| (a - ring[0]).perp_dot(b - ring[0])).sum::<f32>() > 0.0;
        if is_anticlockwise != (index == 0) {
            ring.reverse();
        }
        sound.push(ring);
    }
    if sound.is_empty() { Err(Fault { ring: 0, cause: "there is no outline".to_owned() }) } else { Ok(sound) }
}

/// Drops repeated points, and those in the middle of a side.
fn corners(points: &[Vec2]) -> Result<Vec<Vec2>, String> {
    let steps = Vec::from_iter(sides(points).filter(|[from, to]| from != to));
    if let Some([from, to]) = steps.iter().find(|[from, to]| from.x != to.x && from.y != to.y) {
        return Err(format!("the side from {from} to {to} is slanted"));
    }
    let mut corners = Vec::new();
    for ([before, at], [_, after]) in steps.iter().cycle().skip(steps.len().saturating_sub(1)).zip(&steps) {
        let onward = (*at - *before).dot(*after - *at);
        if onward < 0.0 {
            return Err(format!("this outline turns back on itself at {at}"));
        }
        corners.extend((onward == 0.0).then_some(*at));
    }
    if corners.len() < 4 { Err("an outline needs four corners or more".to_owned()) } else { Ok(corners) }
}

fn surrounds(ring: &[Vec2], point: Vec2) -> bool {
    sides(ring).filter(|[from, to]| from.x < point.x && (from.y > point.y) != (to.y > point.y)).count() % 2 == 1
}
