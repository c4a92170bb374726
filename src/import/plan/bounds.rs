//! Asks about what bounds a map's rooms and levels.

use glam::IVec2;

use super::grid::{self, Cell, Grid, middle};
use super::terrain::Surface;
use super::{AreaPlan, Plan, areas_beside};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Mapping;

/// A map with fewer walls than one in so many cells has most likely others that are not named.
const MAX_CELLS_PER_WALL: usize = 30;

impl Plan {
    /// Asks if nothing bounds the rooms, or if levels that seem to be played in turn are open to each other.
    pub(super) fn ask_about_bounds(&self, map: &Map, mapping: &Mapping, notes: &mut Notes) {
        let is_bounded = |area: &AreaPlan| {
            let walls = area.cells.places().filter(|&at| area.cells[at] == Cell::Wall).count();
            let is_walled = walls * MAX_CELLS_PER_WALL > area.cells.size.element_product() as usize;
            is_walled || area.cells.places().any(|at| area.regions[at] != 0 || area.cells[at] == Cell::Void)
        };
        if !self.areas.iter().any(|area| is_bounded(area) || map.metres.is_some() && area.terrain.has(Surface::Floor)) {
            let asked = notes.ask(
                "walls",
                "What are the walls? Little or nothing is named as a wall or a room.",
                "All the rest is open.",
            );
            asked.answer("layer NAME", "wall").answer("tile NAME NUMBERS", "wall");
        }
        for area in (0..self.areas.len()).filter(|_| map.is_in_turn && mapping.settings.world.is_none()) {
            let (cells, beside) = (&self.areas[area].cells, areas_beside(map, area));
            let is_open = |cells: &Grid<Cell>, at: IVec2| matches!(cells.get(at), Some(Cell::Room(_)));
            let leads_on = |at: IVec2| {
                let beyond = grid::STEPS.into_iter().map(|step| at + step).filter(|&next| cells.get(next).is_none());
                beyond.clone().any(|next| beside.iter().any(|&other| is_open(&self.areas[other].cells, next)))
            };
            if let Some(at) = cells.places().find(|&at| is_open(cells, at) && leads_on(at)) {
                let question = format!(
                    "Are the levels played in turn? They have their own starts and exits, but touch at {}.",
                    map.place((area, middle(at)))
                );
                notes.ask("world", question, "They are.").at((area, middle(at))).answer("world", "joined");
            }
        }
    }
}
