//! Finds where the hero of a side view can be, and groups the places to stand on into ledges.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::import::mapping::Settings;
use crate::import::plan::Plan;
use crate::import::plan::grid::{Cell, Grid, block};
use crate::import::plan::terrain::Surface;

/// Says what it is like for the hero to have their lower left corner in a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stance {
    Blocked,
    Deadly,
    Airborne,
    /// The hero cannot sink through firm footing, as they can down a ladder.
    Standing {
        ledge: u32,
        is_firm: bool,
    },
    InDoor {
        ledge: u32,
    },
}

/// A row of cells that the hero can walk along, or the opening of a door.
pub(super) struct Ledge {
    pub area: usize,
    pub door: Option<usize>,
    /// These cells lie in one row.
    pub cells: Vec<IVec2>,
}

pub(super) struct Footing<'f> {
    plan: &'f Plan,
    pub stances: Vec<Grid<Stance>>,
    pub ledges: Vec<Ledge>,
    pub hero_size: IVec2,
}

impl<'f> Footing<'f> {
    pub fn new(plan: &'f Plan, settings: &Settings) -> Self {
        let mut footing =
            Self { plan, stances: Vec::new(), ledges: Vec::new(), hero_size: settings.hero_size.unwrap_or(IVec2::ONE) };
        let mut of_doors = FxHashMap::default();
        for (area, own) in plan.areas.iter().enumerate() {
            let mut stances = own.cells.like(Stance::Blocked);
            for at in own.cells.places() {
                let (next, before) = (footing.ledges.len() as u32, stances.get(at - IVec2::X));
                let (stance, door) = footing.stance_at(area, at, settings.climbs_walls);
                stances[at] = match (stance, before) {
                    (Stance::InDoor { .. }, _) => Stance::InDoor { ledge: *of_doors.entry(door).or_insert(next) },
                    (Stance::Standing { is_firm, .. }, Some(Stance::Standing { ledge, .. })) => {
                        Stance::Standing { ledge, is_firm }
                    }
                    (Stance::Standing { is_firm, .. }, _) => Stance::Standing { ledge: next, is_firm },
                    (other, _) => other,
                };
                let Some(ledge) = stances[at].ledge() else { continue };
                footing.ledges.extend((ledge == next as usize).then_some(Ledge { area, door, cells: Vec::new() }));
                // A door is left from its lowest row.
                let cells = &mut footing.ledges[ledge].cells;
                if cells.first().is_some_and(|first| first.y != at.y) {
                    cells.clear();
                }
                cells.push(at);
            }
            footing.stances.push(stances);
        }
        footing
    }

    /// Returns a stance whose ledge is yet to be numbered, and the door that the hero is in.
    fn stance_at(&self, area: usize, at: IVec2, climbs_walls: bool) -> (Stance, Option<usize>) {
        let (plan, size) = (self.plan, self.hero_size);
        let surface = |at: IVec2| plan.area_at(area, at).map(|own| plan.areas[own].terrain.surfaces[at]);
        let body = || block(IVec2::new(at.x, at.y + 1 - size.y), IVec2::new(at.x + size.x, at.y + 1));
        let under = || (0..size.x).map(|x| at + IVec2::new(x, 1));
        let door =
            body().find_map(|at| if let Cell::Door(door) = plan.cell(area, at) { Some(door as usize) } else { None });
        let is_wall = |at: IVec2| plan.cell(area, at) == Cell::Wall;
        let is_firm = under().any(|at| is_wall(at) || surface(at) == Some(Surface::Platform));
        let is_held = body().chain(under()).any(|at| surface(at).is_some_and(Surface::holds))
            || under().any(|at| matches!(plan.cell(area, at), Cell::Door(_)))
            || climbs_walls && (is_wall(at - IVec2::X) || is_wall(at + IVec2::X * size.x));
        let stance = match () {
            () if body().any(is_wall) => Stance::Blocked,
            () if door.is_some() => Stance::InDoor { ledge: 0 },
            () if body().any(|at| surface(at) == Some(Surface::Hazard)) => Stance::Deadly,
            () if is_firm || is_held => Stance::Standing { ledge: 0, is_firm },
            () => Stance::Airborne,
        };
        (stance, door)
    }

    /// Returns the stance at a cell, and moves `area` on to the one that has it. To fall off the map is deadly.
    pub fn stance(&self, area: &mut usize, at: IVec2) -> Stance {
        let own = &self.stances[*area];
        match self.plan.area_at(*area, at) {
            Some(found) => {
                *area = found;
                self.stances[found][at]
            }
            None if at.y >= own.origin.y + own.size.y => Stance::Deadly,
            None => Stance::Blocked,
        }
    }
}

impl Stance {
    pub fn ledge(self) -> Option<usize> {
        match self {
            Stance::Standing { ledge, .. } | Stance::InDoor { ledge } => Some(ledge as usize),
            _ => None,
        }
    }
}
