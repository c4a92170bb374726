//! Holds the cells of one area, and finds which of them a shape covers.

use std::ops::{Index, IndexMut};

use glam::{DVec2, IVec2};

use crate::base::diagnostic::Diagnostic;
use crate::import::map::{Area, bounds};

pub(crate) const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone)]
pub(crate) struct Grid<T> {
    pub origin: IVec2,
    pub size: IVec2,
    cells: Vec<T>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cell {
    /// The cell lies beyond the floors, or beyond the map.
    Void,
    Wall,
    /// The cell is not in a room yet.
    Open,
    /// The cell belongs to the door whose piece has this number.
    Door(u32),
    Room(u32),
}

/// Counts how many more cells may be visited to rasterise shapes, each of which can be as large as the map.
pub(crate) struct RasterBudget(f64);

impl Default for RasterBudget {
    fn default() -> Self {
        Self(2e8)
    }
}

impl RasterBudget {
    pub fn spend(&mut self, cells: f64) -> Result<(), Diagnostic> {
        self.0 -= cells;
        let error = || {
            Diagnostic::too_large("the map's shapes cover it too many times over").hint("import a part of it at a time")
        };
        if self.0 >= 0.0 { Ok(()) } else { Err(error()) }
    }
}

impl<T: Copy> Grid<T> {
    pub fn new(origin: IVec2, size: IVec2, fill: T) -> Self {
        Self { origin, size, cells: vec![fill; size.element_product() as usize] }
    }

    pub fn over(area: &Area, fill: T) -> Self {
        Self::new(area.origin, area.size, fill)
    }

    pub fn like<U: Copy>(&self, fill: U) -> Grid<U> {
        Grid::new(self.origin, self.size, fill)
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Grid<U> {
        Grid { origin: self.origin, size: self.size, cells: self.cells.iter().map(|&cell| change(cell)).collect() }
    }

    fn offset(&self, at: IVec2) -> Option<usize> {
        let (x, y) = (at.x - self.origin.x, at.y - self.origin.y);
        (x >= 0 && y >= 0 && x < self.size.x && y < self.size.y).then(|| (y * self.size.x + x) as usize)
    }

    pub fn get(&self, at: IVec2) -> Option<T> {
        self.offset(at).map(|offset| self.cells[offset])
    }

    /// Lists the cells row by row.
    pub fn places(&self) -> impl Iterator<Item = IVec2> + use<T> {
        block(self.origin, self.origin + self.size)
    }

    /// Returns the cells that a rectangle reaches well into, and at least the one at its middle.
    pub fn within(&self, [min, max]: [DVec2; 2]) -> [IVec2; 2] {
        let middle = min.midpoint(max).floor();
        let corners = [(min + 0.1).floor().min(middle), (max - 0.1).ceil().max(middle + 1.0)];
        corners.map(|corner| corner.as_ivec2().clamp(self.origin, self.origin + self.size))
    }

    /// Returns the cells whose middles are in a polygon, or that a line or a sliver passes through. Some may come
    /// twice.
    pub fn under(&self, shapes: &[Vec<DVec2>], budget: &mut RasterBudget) -> Result<Vec<IVec2>, Diagnostic> {
        let mut cells = Vec::new();
        for shape in shapes {
            let [min, max] = self.within(bounds(shape.iter().copied()).unwrap_or_default());
            budget.spend((max - min + 1).as_dvec2().dot(DVec2::new((max.y - min.y).into(), shape.len() as f64)))?;
            for y in min.y..max.y {
                let mut crossings = crossings(shape, f64::from(y) + 0.5);
                crossings.sort_by(f64::total_cmp);
                for span in crossings.as_chunks().0 {
                    let [from, to]: [i32; 2] = span.map(|x: f64| (x.round() as i32).clamp(min.x, max.x));
                    cells.extend((from..to).map(|x| IVec2::new(x, y)));
                }
            }
            let area = edges(shape).map(|(from, to)| from.perp_dot(to)).sum::<f64>().abs() / 2.0;
            let longest = edges(shape).map(|(from, to)| from.distance(to)).fold(0.0, f64::max);
            for (from, to) in edges(shape).filter(|_| shape.len() != 3 && area < 0.9 * longest) {
                let steps = (from.distance(to) * 2.0).ceil().max(1.0);
                budget.spend(steps * 4.0)?;
                let along = (0..steps as u32).map(|step| from.lerp(to, (f64::from(step) + 0.5) / steps));
                cells.extend(
                    along
                        .map(|point| point.floor().as_ivec2().clamp(min - 1, max))
                        .filter(|at| at.cmpge(min).all() && at.cmplt(max).all()),
                );
            }
            if cells.len() > 2 * self.cells.len() {
                cells.sort_unstable_by_key(IVec2::to_array);
                cells.dedup();
            }
        }
        Ok(cells)
    }
}

impl<T: Copy + PartialEq> Grid<T> {
    /// Returns the cells that are like `start` and joined to it by their sides. They become `spent`, which must be
    /// another value.
    pub fn flood_fill(&mut self, start: IVec2, spent: T) -> Vec<IVec2> {
        let (like, mut patch, mut done) = (std::mem::replace(&mut self[start], spent), vec![start], 0);
        while let Some(&at) = patch.get(done) {
            done += 1;
            for step in STEPS {
                if self.get(at + step) == Some(like) {
                    self[at + step] = spent;
                    patch.push(at + step);
                }
            }
        }
        patch
    }

    /// Returns all patches of anything but `spent`, each with its value.
    pub fn into_components(mut self, spent: T) -> impl Iterator<Item = (T, Vec<IVec2>)> {
        self.places()
            .filter_map(move |at| Some((self.get(at).filter(|&own| own != spent)?, self.flood_fill(at, spent))))
    }
}

impl<T: Copy> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.cells[self.offset(at).expect("the cell is in the grid")]
    }
}

impl<T: Copy> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        let offset = self.offset(at).expect("the cell is in the grid");
        &mut self.cells[offset]
    }
}

/// Lists the cells from `min` up to `end`, row by row.
pub(crate) fn block(min: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| IVec2::new(x, y)))
}

pub(crate) fn middle(cell: IVec2) -> DVec2 {
    cell.as_dvec2() + 0.5
}

fn edges(shape: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    shape.iter().copied().zip(shape.iter().copied().cycle().skip(1))
}

/// Returns each x at which an outline crosses `y`.
fn crossings(shape: &[DVec2], y: f64) -> Vec<f64> {
    let crossing = edges(shape).filter(|(from, to)| (from.y < y) != (to.y < y));
    crossing.map(|(from, to)| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)).collect()
}
