//! Tells a map that is seen from the side, where walking between rooms may really take a jump.

use glam::DVec2;

use super::grid::Cell;
use super::terrain::Terrain;
use crate::import::map::Map;
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Role;
use crate::import::pieces::Piece;

/// Fewer pieces than this could stand on a wall by chance.
const MIN_STANDING: usize = 4;

/// Returns the evidence that the map is a side view, if there is any.
pub(crate) fn side_view(map: &Map, terrains: &[Terrain], pieces: &[Piece], mapping: &Mapping) -> Option<String> {
    if mapping.is_side_view.is_some() || map.metres.is_some() {
        return (mapping.is_side_view == Some(true)).then(|| "the mapping file says so".to_owned());
    }
    let layers =
        map.areas.iter().flat_map(|area| area.layers.iter().map(|layer| &layer.attributes.name).chain([&area.name]));
    let fields = pieces.iter().flat_map(|piece| &piece.entity.attributes.fields).map(|(field, _)| field);
    let mut names =
        map.view_hints.iter().chain(layers).chain(map.tiles.iter().map(|tile| &tile.attributes.class)).chain(fields);
    if let Some(name) = names.find(|name| mapping.tells_of_side_view(name)) {
        return Some(format!("it has `{name}`"));
    }
    let has_weight = |piece: &&Piece| {
        matches!(piece.role, Role::Start | Role::Enemy | Role::Person | Role::Chest | Role::Teleporter)
    };
    let stands = |piece: &&Piece| {
        let feet = DVec2::new(piece.entity.at.x, piece.entity.bounds()[1].y + 0.25);
        let cells = &terrains[piece.area].cells;
        let below = feet.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).floor().as_ivec2();
        cells.get(below) == Some(Cell::Wall) && cells.get(below - 2 * glam::IVec2::Y) == Some(Cell::Open)
    };
    let (all, standing) =
        (pieces.iter().filter(has_weight).count(), pieces.iter().filter(has_weight).filter(stands).count());
    (standing >= MIN_STANDING && standing * 5 >= all * 4)
        .then(|| "its characters and things stand on top of walls".to_owned())
}
