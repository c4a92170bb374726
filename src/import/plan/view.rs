//! Tells a map that is seen from the side, where getting from room to room may take a jump.

use glam::{DVec2, IVec2};

use super::terrain::{Surface, Terrain};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role};
use crate::import::pieces::Piece;

/// Fewer pieces than this could stand on a wall by chance, and fewer slabs could lie one way.
const MIN_STANDING: usize = 4;
const MIN_SLABS: usize = 3;

/// Returns whether the map is a side view. Any sign of one raises a question, until the mapping says.
pub(crate) fn is_side_view(
    map: &Map,
    terrains: &[Terrain],
    pieces: &[Piece],
    mapping: &Mapping,
    notes: &mut Notes,
) -> bool {
    let settings = &mapping.settings;
    if let Some(told) = settings.is_side_view.or(settings.jump.map(|_| true)).or(map.metres.map(|_| false)) {
        return told;
    }
    let layers =
        map.areas.iter().flat_map(|area| area.layers.iter().map(|layer| &layer.attributes.name).chain([&area.name]));
    let of_pieces =
        pieces.iter().flat_map(|piece| piece.reading.fields.iter().map(|field| &field.name).chain([&piece.title]));
    let names = map.view_hints.iter().chain(layers).chain(map.tiles.iter().map(|tile| &tile.attributes.class));
    let names = std::collections::BTreeSet::from_iter(names.chain(of_pieces));
    let word =
        names.into_iter().find(|name| mapping.words.tells_of_side_view(name)).map(|name| format!("it has `{name}`"));

    let has_weight = |piece: &&Piece| piece.stands() && !piece.role.is_item() && piece.role != Role::Trigger;
    let weighty = Vec::from_iter(pieces.iter().filter(has_weight));
    let lean = lean_of(&weighty, terrains, 1);
    let stand = (lean >= 2 && 2 * lean > weighty.len() || lean == 1 && weighty.len() == 1)
        .then(|| "its characters and things stand on top of walls".to_owned());
    // Things are often drawn a little above the ground.
    let all = Vec::from_iter(
        pieces.iter().filter(|piece| piece.stands() || matches!(piece.role, Role::Hazard | Role::Unknown)),
    );
    let hover = lean_of(&all, terrains, 3);
    let hover = (hover >= MIN_STANDING && 3 * hover >= all.len()).then(|| "its things lie just above walls".to_owned());
    let slabs = has_slabs(terrains).then(|| "it has slabs that float".to_owned());
    let sky = has_sky(terrains).then(|| "it is open at the top, and solid lower down".to_owned());

    let signs = [&word, &stand.clone().or(hover.clone()), &slabs, &sky].into_iter().flatten().count();
    let is_side_view = signs > 1 || stand.is_some() && lean >= MIN_STANDING;
    if let Some(sign) = word.or(stand).or(hover).or(slabs).or(sky) {
        let guess = if is_side_view { "It is." } else { "It is seen from above." };
        let asked = notes.ask("view", format!("Is the map seen from the side? It may be, as {sign}."), guess);
        asked.answer("view", "side").answer("view", "top-down");
    }
    is_side_view
}

/// Counts how many more of the pieces have something solid within `reach` cells below them than above.
fn lean_of(pieces: &[&Piece], terrains: &[Terrain], reach: u8) -> usize {
    let rests = |piece: &Piece, down: f64| {
        let (at, edge) = (piece.entity.at, piece.entity.bounds()[usize::from(down > 0.0)].y);
        let surface = |y: f64| terrains[piece.area].at(DVec2::new(at.x, y));
        let is_solid = |y: f64| surface(y).is_some_and(|own| own.is_solid_from_side() || own == Surface::Platform);
        let mut depths = (1..=reach).map(|cells| f64::from(cells) - 0.1).chain([0.25]);
        depths.any(|depth| is_solid(edge + depth * down)) && !is_solid(at.y - down)
    };
    let [standing, hanging] = [1.0, -1.0].map(|down| pieces.iter().filter(|piece| rests(piece, down)).count());
    standing.saturating_sub(hanging)
}

/// Returns whether the lower halves of the areas have far more wall than the upper, and their top rows little.
fn has_sky(terrains: &[Terrain]) -> bool {
    let [mut upper, mut lower, mut top, mut width] = [0; 4];
    for Terrain { surfaces, .. } in terrains {
        width += surfaces.size.x;
        for row in surfaces.places().filter(|&at| surfaces[at] == Surface::Wall).map(|at| at.y - surfaces.origin.y) {
            *(if 2 * row < surfaces.size.y { &mut upper } else { &mut lower }) += 1;
            top += i32::from(row == 0);
        }
    }
    lower > 2 * upper && 4 * top < width && lower > width
}

/// Returns whether most walls that touch no other are wide and thin.
fn has_slabs(terrains: &[Terrain]) -> bool {
    let (mut slabs, mut others) = (0, 0);
    for terrain in terrains {
        for (_, patch) in
            terrain.surfaces.map(|own| matches!(own, Surface::Wall | Surface::Platform)).into_components(false)
        {
            let size = patch.iter().fold(IVec2::MIN, |max, &at| max.max(at))
                - patch.iter().fold(IVec2::MAX, |min, &at| min.min(at))
                + 1;
            *(if size.x >= 2 * size.y && size.y <= 2 { &mut slabs } else { &mut others }) +=
                usize::from(patch.len() > 1);
        }
    }
    slabs >= MIN_SLABS && slabs > others
}
