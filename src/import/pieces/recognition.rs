//! Makes pieces of a map's entities, and of what those hold.

use rustc_hash::FxHashMap;

use super::Piece;
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{MAX_ENTITIES, Map, Value, rectangle, too_many};
use crate::import::mapping::{Basis, Field, Mapping, Meaning, Role, unknown_name};
use crate::import::words::{file_stem, is_number, position, stems, words};

/// Takes the map's entities. What a piece does counts for more than a vague word in its name.
pub(crate) fn recognise(map: &mut Map, mapping: &Mapping, notes: &mut Notes) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (index, area) in map.areas.iter_mut().enumerate() {
        for entity in std::mem::take(&mut area.entities) {
            let reading = mapping.read_entity(&entity.attributes, &entity.id, &entity.layer);
            let mut piece = Piece::new(index, entity, reading);
            let is_unsure = piece.reading.basis == Basis::Vague && !piece.role.is_item() || piece.role == Role::Block;
            let holds = piece.reading.texts(Meaning::Contents).next().is_some();
            let evidence = match piece.role {
                Role::Unknown | Role::Start | Role::Block if is_unsure && holds => Some((Role::Chest, "holds things")),
                Role::Unknown | Role::Wall if piece.claims_lock(mapping) => Some((Role::Door, "has a lock")),
                _ => None,
            };
            if let Some((role, reason)) = evidence.filter(|_| piece.reading.basis != Basis::Told) {
                notes.guess(format!("`{}` {reason}, so it is a {}", piece.reading.name(), role.word()));
                piece.role = role;
            }
            pieces.push(piece);
        }
    }
    for addition in mapping.additions() {
        let Some(area) = addition.level.as_ref().map_or(Some(0), |level| map.area_named(level)) else {
            notes.warnings.push(unknown_name(&addition.span));
            continue;
        };
        for &cell in &addition.cells {
            let (at, name) = (map.point_of(area, cell), addition.reading.role.word());
            let mut piece =
                Piece::made(area, format!("{} at {cell}", map.areas[area].name), name, addition.reading.role);
            (piece.entity.at, piece.entity.shapes) = (at, vec![rectangle([at - 0.5, at + 0.5])]);
            pieces.push(Piece { reading: addition.reading.clone(), is_added: true, ..piece });
        }
    }
    pieces
}

/// Gives each piece a title and an id of its own, and adds the items that pieces hold.
pub(super) fn complete(pieces: &mut Vec<Piece>, mapping: &Mapping) -> Result<(), Diagnostic> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for index in 0..pieces.len() {
        let piece = &mut pieces[index];
        let count = counts.entry(piece.entity.id.clone()).and_modify(|count| *count += 1).or_default();
        if *count > 0 {
            piece.entity.id += &format!(" #{count}");
        }
        piece.title = title(piece, mapping);
        if piece.role == Role::Item && piece.reading.basis != Basis::Told {
            piece.role = item_role(&piece.title, mapping);
        }
        if !piece.role.can_hold() {
            continue;
        }
        let (area, id, at) = (piece.area, piece.entity.id.clone(), piece.entity.at);
        let listed = piece.reading.texts(Meaning::Contents).flat_map(|text| text.split([',', ';', '\n']));
        let mut names = Vec::from_iter(listed.map(str::trim).filter(|name| !is_number(name)).map(str::to_owned));
        // A flag such as `drops_key: true` names an item too.
        let is_held = |field: &&Field| field.value == Value::Flag(true) && field.meaning == Some(Meaning::Contents);
        names.extend(piece.reading.fields.iter().filter(is_held).filter_map(|field| words(&field.name).pop()));
        for (place, name) in names.iter().enumerate() {
            let id = format!("{id} {name} {}", names[..place].iter().filter(|other| *other == name).count());
            let mut item = Piece { holder: Some(index), ..Piece::made(area, id, name, Role::Item) };
            (item.entity.at, item.reading) = (at, mapping.read(&item.entity.attributes, &item.entity.id));
            item.role = if item.reading.role == Role::Key { Role::Key } else { Role::Item };
            pieces.push(item);
        }
        if pieces.len() > MAX_ENTITIES {
            return Err(too_many(MAX_ENTITIES, "entities"));
        }
    }
    Ok(())
}

fn item_role(name: &str, mapping: &Mapping) -> Role {
    mapping.words.role_named(name).filter(|role| *role == Role::Key).unwrap_or(Role::Item)
}

fn title(piece: &Piece, mapping: &Mapping) -> String {
    let (attributes, role) = (&piece.entity.attributes, piece.role);
    let is_telling = |name: &&str| words(name).iter().any(|word| !is_number(word)) && !name.starts_with('#');
    let field = |meaning| piece.reading.texts(meaning).map(file_stem).find(is_telling);
    let given = [Some(&*attributes.name), field(Meaning::Type), field(Meaning::Name), Some(&*attributes.class)];
    let mut given = given.into_iter().flatten().chain(piece.reading.subject.strip_prefix("class "));
    let name = given.find(is_telling).unwrap_or(if role == Role::Unknown { "object" } else { role.word() });
    let adding = |name: String, more: &str, both: String| {
        if position(&stems(&name), &stems(more)).is_some() { name } else { both }
    };
    match role {
        Role::Key | Role::Door => {
            let is_of_role = |name: &str| mapping.words.role_named(name) == Some(role);
            let noun = if is_of_role(&attributes.class) { &attributes.class } else { role.word() };
            let name = if is_of_role(name) {
                name.to_owned()
            } else {
                adding(name.to_owned(), noun, format!("{name} {noun}"))
            };
            field(Meaning::Channel)
                .map_or(name.clone(), |colour| adding(name.clone(), colour, format!("{colour} {name}")))
        }
        _ => name.to_owned(),
    }
}
