//! Lays a map's areas out on a page: as they lie in the world if they can, and otherwise in rows.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use crate::import::map::{Map, bounds};

/// Groups of areas are this many cells apart.
const SPACING: f64 = 3.0;
/// A world that is this many times as large as its areas is too sparse to draw as it lies.
const MAX_SPARSENESS: f64 = 5.0;
/// A cell has this many pixels, as far as the page stays between the usual and the greatest side.
const LEAST_SCALE: f64 = 12.0;
const GREATEST_SCALE: f64 = 48.0;
const USUAL_SIDE: f64 = 1300.0;
const GREATEST_SIDE: f64 = 3600.0;

pub(super) struct Layout {
    /// Each area is moved by this many cells.
    shifts: Vec<DVec2>,
    /// A cell has this many pixels.
    pub scale: f32,
    pub corner: Vec2,
    pub size: Vec2,
}

impl Layout {
    /// The map's own corner comes to lie at `corner`.
    pub fn new(map: &Map, corner: Vec2) -> Self {
        let extent = |areas: &[usize]| {
            let corners =
                areas.iter().flat_map(|&area| [map.areas[area].origin, map.areas[area].origin + map.areas[area].size]);
            bounds(corners.map(|corner| corner.as_dvec2())).unwrap_or_default()
        };
        let cells = |areas: &[usize]| (extent(areas)[1] - extent(areas)[0] + SPACING).element_product();
        let mut floors = BTreeMap::<i32, Vec<usize>>::new();
        (0..map.areas.len()).for_each(|area| floors.entry(map.areas[area].floor).or_default().push(area));
        let mut groups = Vec::new();
        for areas in floors.into_values() {
            let own = areas.iter().map(|&area| cells(&[area])).sum::<f64>();
            let bare = areas.iter().map(|&area| f64::from(map.areas[area].size.element_product())).sum::<f64>();
            let overlaps = bare > (extent(&areas)[1] - extent(&areas)[0]).element_product();
            let is_apart = map.is_in_turn || overlaps || cells(&areas) > MAX_SPARSENESS * own;
            groups.extend(areas.chunks(if is_apart { 1 } else { areas.len() }).map(<[usize]>::to_vec));
        }
        let width = (1.8 * groups.iter().map(|group| cells(group)).sum::<f64>()).sqrt();
        let (mut shifts, mut next, mut size) = (vec![DVec2::ZERO; map.areas.len()], DVec2::ZERO, DVec2::ZERO);
        for group in groups {
            let [min, max] = extent(&group);
            if next.x > 0.0 && next.x + (max.x - min.x) / 2.0 > width {
                next = DVec2::new(0.0, size.y + SPACING);
            }
            group.iter().for_each(|&area| shifts[area] = next - min);
            size = size.max(next + max - min);
            next.x += max.x - min.x + SPACING;
        }
        let least = LEAST_SCALE * map.metres.unwrap_or(1.0);
        let scale =
            (USUAL_SIDE / size.max_element()).clamp(least, GREATEST_SCALE).min(GREATEST_SIDE / size.max_element());
        let scale = if scale >= 1.0 { scale.floor() } else { scale };
        Self { shifts, scale: scale as f32, corner, size: (size * scale).ceil().as_vec2() }
    }

    /// What lies off the map is drawn at its edge.
    pub fn point(&self, (area, at): (usize, DVec2)) -> Vec2 {
        self.corner + ((at + self.shifts[area]).as_vec2() * self.scale).clamp(Vec2::ZERO, self.size)
    }
}
