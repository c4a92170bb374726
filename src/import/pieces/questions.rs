//! Asks about what is left over once the pieces are tied: keys and switches that open nothing, and unread fields.

use std::collections::BTreeMap;

use super::{Ends, Piece, needed};
use crate::base::yaml::write::scalar;
use crate::import::map::{Map, Value};
use crate::import::mapping::{Basis, Field, Mapping, Meaning, Role};
use crate::import::notes::{Notes, mapping_line};

pub(super) fn ask(map: &Map, pieces: &[Piece], ends: &Ends, mapping: &Mapping, notes: &mut Notes) {
    let mut is_used = needed(pieces.iter().flat_map(|piece| &piece.keys));
    is_used.extend(pieces.iter().flat_map(Piece::senders).chain(ends.goal_pieces().iter().copied()));
    // An answer is likeliest to be about a door that is not locked yet.
    let free = |role: Role| pieces.iter().find(|piece| piece.role == role && !piece.is_locked());
    let likely = free(Role::Door).or_else(|| free(Role::Exit));
    // An answer about all of a class would overrule the locks that some of it have.
    let is_alone =
        |lock: &Piece| !pieces.iter().any(|other| other.is_locked() && other.reading.subject == lock.reading.subject);
    let likely_subject = likely.map_or("class CLASS".to_owned(), |lock| match is_alone(lock) {
        true => lock.reading.subject.clone(),
        false => "object ID".to_owned(),
    });
    let mut unread = BTreeMap::<&str, (Vec<&Piece>, BTreeMap<&str, &Value>)>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let (subject, is_idle) = (&piece.reading.subject, !is_used.contains(&index));
        if piece.role == Role::Key && is_idle {
            let question = format!("Which lock does {} open?", piece.described(map));
            let asked = notes.ask(piece.question_id("unused-key"), question, "It opens nothing.").at(piece.place());
            asked.answer(
                &likely_subject,
                &format!("{{key: {}}}", scalar(piece.reading.subject.strip_prefix("class ").unwrap_or(&piece.title))),
            );
        } else if piece.role.is_switch() && is_idle && !piece.works_scenery {
            let question = format!("What does {} open or shut?", piece.described(map));
            let asked = notes.ask(piece.question_id("unused-switch"), question, "It does nothing.").at(piece.place());
            asked.answer(
                subject,
                &format!("{{targets: {}}}", scalar(likely.map_or("CLASS", |lock| lock.reading.name()))),
            );
        } else if piece.role == Role::Door && !piece.is_locked() && seems_shut(piece, mapping) {
            let question = format!("What opens {}?", piece.described(map));
            let asked = notes.ask(piece.question_id("free-door"), question, "It is never locked.").at(piece.place());
            asked.answer(subject, "{opened-by: CLASS}").answer(subject, "{key: CLASS}");
        } else if (piece.role.is_cause() || piece.role == Role::Person)
            && piece.role != Role::Switch
            && piece.claims_lock(mapping)
        {
            let question = format!("What does the lock or the key of {} do?", piece.described(map));
            let asked =
                notes.ask(piece.question_id("lock-on"), question, "It has no bearing on play.").at(piece.place());
            asked.answer(subject, "{contents: ITEM}");
        }
        if piece.role.can_be_locked() && piece.role != Role::Chest || piece.role.is_switch() || piece.role == Role::Key
        {
            let own = Vec::from_iter(piece.reading.fields.iter().filter(|field| is_unread(field, piece, mapping)));
            if !own.is_empty() {
                let (owners, fields) = unread.entry(&*piece.entity.attributes.class).or_default();
                owners.push(piece);
                own.into_iter().for_each(|field| _ = fields.entry(&*field.name).or_insert(&field.value));
            }
        }
    }
    unread.into_iter().for_each(|(class, (owners, fields))| ask_about_fields(class, &owners, &fields, map, notes));
}

/// The guess is accepted field by field, so that a field which the game gains later is asked about too.
fn ask_about_fields(class: &str, owners: &[&Piece], fields: &BTreeMap<&str, &Value>, map: &Map, notes: &mut Notes) {
    let shown = Vec::from_iter(fields.iter().map(|(name, value)| format!("`{name}: {value}`"))).join(", ");
    let question = format!("What is meant by {shown}, on pieces such as {}?", owners[0].described(map));
    let prefix = if class.is_empty() { "field ".to_owned() } else { format!("field {class}.") };
    let asked = notes.ask(format!("fields {class}").trim_end(), question, "That has no bearing on play.");
    fields.keys().for_each(|name| _ = asked.answer(&format!("{prefix}{name}"), "MEANING"));
    asked.acceptance =
        mapping_line(&format!("{prefix}{}", Vec::from_iter(fields.keys().copied()).join(", ")), "ignored");
    asked.places.extend(owners.iter().map(|owner| owner.place()));
}

/// Returns whether a door's name or channel suggests a lock that the map does not show.
fn seems_shut(door: &Piece, mapping: &Mapping) -> bool {
    let is_said = door.starts_open || door.reading.flag(Meaning::Locked) == Some(false);
    let is_told = door
        .reading
        .fields
        .iter()
        .any(|field| field.is_given && matches!(field.meaning, Some(Meaning::Key | Meaning::Targets)));
    let has_channel = door.reading.texts(Meaning::Channel).next().is_some();
    let is_barrier =
        door.reading.basis != Basis::Told && door.leads_to.is_none() && mapping.words.tells_of_barrier(&door.title);
    !is_said && !is_told && (has_channel || is_barrier)
}

/// A field of a known name is unread too if it means nothing on a piece of this role. References are asked about as
/// links.
fn is_unread(field: &Field, piece: &Piece, mapping: &Mapping) -> bool {
    let text = field.value.text().unwrap_or_default();
    let is_signal =
        || [Meaning::Open, Meaning::Shuts, Meaning::Toggles].iter().any(|&own| mapping.words.mentions(text, own));
    let is_unread = match field.meaning {
        None => true,
        Some(Meaning::Effect) => !piece.role.is_switch() || !is_signal(),
        Some(Meaning::Contents) => true,
        Some(Meaning::Destination) => piece.role.is_switch() || piece.role == Role::Key,
        Some(Meaning::Type) => {
            !text.is_empty()
                && piece.role != Role::Key
                && mapping.words.role_named(text).is_none()
                && piece.keys.is_empty()
                && piece.reading.basis != Basis::Told
        }
        Some(_) => false,
    };
    is_unread && !field.is_told && field.value.is_set() && !matches!(field.value, Value::Reference(_))
}

/// Asks about a piece of an unknown class, which is taken to have `role`.
pub(crate) fn ask_what_it_is(piece: &Piece, reason: &str, role: Role, map: &Map, notes: &mut Notes) {
    let question = format!("What is {}, which {reason}?", piece.described(map));
    let guess = if role == Role::Unknown { "It is scenery.".to_owned() } else { format!("It is a {}.", role.word()) };
    notes.ask(piece.question_id("unknown"), question, guess).at(piece.place()).answer(&piece.reading.subject, "ROLE");
}
