//! Cuts a floor into cells along all of its sides, and gathers these into rectangles.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec2;

use super::Rect;
use super::rings::sides;

pub(super) struct Tiling {
    /// These lines run between the columns, and between the rows.
    lines: [Vec<f32>; 2],
    /// Cells are indexed by row and then by column.
    is_floor: Vec<Vec<bool>>,
}

impl Tiling {
    pub fn new(rings: &[Vec<Vec2>]) -> Self {
        let lines = [0, 1].map(|axis| {
            let mut lines = Vec::from_iter(rings.iter().flatten().map(|corner| corner[axis]));
            lines.sort_by(f32::total_cmp);
            lines.dedup();
            lines
        });
        let line = |axis: usize, at: f32| lines[axis].partition_point(|&line| line < at);
        let mut is_floor = vec![vec![false; lines[0].len() - 1]; lines[1].len() - 1];
        // Each side that is crossed on the way along a row leads in or out.
        for Rect { min, max } in rings.iter().flat_map(|ring| sides(ring)).map(Rect::around) {
            for row in &mut is_floor[line(1, min.y)..line(1, max.y)] {
                row[line(0, min.x)..].iter_mut().for_each(|cell| *cell = !*cell);
            }
        }
        Self { lines, is_floor }
    }

    fn area(&self, columns: Range<usize>, rows: Range<usize>) -> Rect {
        let [xs, ys] = &self.lines;
        Rect { min: Vec2::new(xs[columns.start], ys[rows.start]), max: Vec2::new(xs[columns.end], ys[rows.end]) }
    }

    /// Returns the floor, or else all that is not floor, as rectangles that do not overlap.
    pub fn divided(&self, is_floor: bool) -> Vec<Rect> {
        // `open` has the row in which each run of columns began.
        let (mut parts, mut open) = (Vec::new(), BTreeMap::<(usize, usize), usize>::new());
        for (row, cells) in self.is_floor.iter().map(Vec::as_slice).chain([&[][..]]).enumerate() {
            let (mut next, mut column) = (BTreeMap::new(), 0);
            for run in cells.chunk_by(|one, other| one == other) {
                let columns = (column, column + run.len());
                next.extend((run[0] == is_floor).then(|| (columns, open.remove(&columns).unwrap_or(row))));
                column += run.len();
            }
            let ended = std::mem::replace(&mut open, next);
            parts.extend(ended.into_iter().map(|((from, to), first)| self.area(from..to, first..row)));
        }
        parts
    }

    /// Returns every rectangle of floor that cannot grow in any direction.
    pub fn largest(&self) -> Vec<Rect> {
        let (mut found, mut heights) = (Vec::new(), vec![0; self.lines[0].len()]);
        for (row, cells) in self.is_floor.iter().enumerate() {
            heights.iter_mut().zip(cells).for_each(|(height, &cell)| *height = if cell { *height + 1 } else { 0 });
            // `open` has the column in which each unfinished height began.
            let mut open = Vec::<(usize, usize)>::new();
            for (column, &height) in heights.iter().enumerate() {
                let mut from = column;
                while let Some((began, tall)) = open.pop_if(|(_, tall)| *tall > height) {
                    if self.is_floor.get(row + 1).is_none_or(|next| next[began..column].contains(&false)) {
                        found.push(self.area(began..column, row + 1 - tall..row + 1));
                    }
                    from = began;
                }
                open.extend((open.last().map_or(0, |&(_, tall)| tall) < height).then_some((from, height)));
            }
        }
        found
    }
}
