//! Writes the level's text.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::draft::Draft;
use super::places::Places;
use crate::base::diagnostic::printable;
use crate::base::yaml::write::{after_key, in_flow, scalar};
use crate::import::Notes;
use crate::import::mapping::roles::Role;
use crate::import::plan::passages::Passage;
use crate::import::puzzle::Goal;
use crate::import::words::{is_number, words};

/// This key marks a level as imported, and names its map.
pub(crate) const SOURCE_KEY: &str = "x-imported-from";

impl Draft<'_> {
    pub fn text(&self, source: &str, title: &str, notes: &mut Notes) -> String {
        let (puzzle, keys) = (self.puzzle, self.keys());
        let (hero, start) = (&self.pieces[&puzzle.hero], &self.rooms[&puzzle.start()]);
        let mut places = Places::new(self, notes);
        let rooms = Vec::from_iter(self.rooms.iter().map(|(&index, name)| (&**name, self.room(index, &places))));
        let (mut doors, mut named) = (Vec::new(), BTreeSet::new());
        for passage in &puzzle.passages {
            let is_first = passage.piece.is_some_and(|piece| named.insert(piece));
            doors.push(self.door(passage, is_first, &mut places));
        }
        let mut entries = |is_wanted: fn(Role) -> bool| {
            Vec::from_iter(self.of(is_wanted).map(|(index, name)| (name, self.movable(index, &keys, &mut places))))
        };
        let cast = entries(|role| matches!(role, Role::Start | Role::Enemy | Role::Person));
        let things = entries(|role| !role.is_way() && !matches!(role, Role::Start | Role::Enemy | Role::Person));
        let kinds = BTreeMap::from_iter(self.pieces.keys().filter_map(|&index| self.kind(index, &keys)));
        let (goal, guess) = match puzzle.goal {
            Goal::Exit => (format!("{hero} is out"), None),
            Goal::Item(item) => {
                (format!("{hero} has {}", self.pieces[&item]), Some("the item that takes longest to get"))
            }
            Goal::Room(room) => {
                (format!("{hero} in {}", self.rooms[&room]), Some("the room that takes longest to reach"))
            }
        };
        if let Some(guess) = guess {
            notes.guess(format!("the map has no exit, so the goal is `{goal}`: {guess}"));
        }
        if puzzle.is_start_guessed {
            notes.guess(format!("the map has no single start, so `{hero}` starts in `{start}`"));
        }
        let mut text =
            String::from("# Made by `levelboard import`. Edit it freely: importing again keeps your changes.\n");
        for (heading, lines) in
            [("Warning", &notes.warnings), ("Guessed", &notes.guessed), ("Left out", &notes.left_out)]
        {
            lines.iter().for_each(|line| {
                text += &format!("# {heading}: {}\n", printable(line).replace(['\u{2028}', '\u{2029}'], " ").trim_end())
            });
        }
        text += &format!("\nformat: 1\ntitle: {}\n{SOURCE_KEY}: {}\nhero: {hero}\n", scalar(title), scalar(source));
        let lines = |entries: Vec<(&str, Json)>| {
            String::from_iter(entries.iter().map(|(name, value)| format!("\n  {name}: {}", in_flow(value))))
        };
        let block = |value: Json| Some(after_key(&value, 0)).filter(|text| text.starts_with('\n')).unwrap_or_default();
        for (key, comment, body) in [
            ("kinds", None, block(json!(kinds))),
            ("rooms", None, lines(rooms)),
            ("doors", None, doors.iter().map(|door| format!("\n  - {}", in_flow(door))).collect()),
            ("cast", puzzle.is_start_guessed.then_some("where the hero starts"), lines(cast)),
            ("things", None, lines(things)),
            ("numbers", None, block(self.numbers())),
            ("facts", None, block(json!(self.facts()))),
            ("goal", guess, format!(" [{}]", scalar(&goal))),
            ("actions", None, block(self.actions())),
            ("reactions", None, block(self.reactions())),
        ] {
            let comment = comment.map(|comment| format!("# A guess: {comment}.\n")).unwrap_or_default();
            text.extend((!body.is_empty()).then(|| format!("\n{comment}{key}:{body}\n")));
        }
        text
    }

    fn room(&self, index: usize, places: &Places) -> Json {
        let mut entry = json!({});
        // Without a theme, a room that has a name gets the one that suits its name.
        let title = self.plan.rooms[index].region.map(|region| &*self.puzzle.pieces[region].title);
        let is_named =
            title.is_some_and(|title| self.mapping.qualifiers(title, Role::Room).iter().any(|word| !is_number(word)));
        let theme =
            title.and_then(|title| self.mapping.own_look(title)).or((!is_named).then_some(&*self.mapping.theme));
        theme.into_iter().for_each(|theme| entry["theme"] = theme.into());
        // Captions say "room 2.1", and not "room 2 1".
        let numbers = self.rooms[&index]
            .strip_prefix("room-")
            .filter(|rest| rest.contains('-') && rest.split('-').all(is_number));
        numbers.into_iter().for_each(|numbers| entry["label"] = format!("room {}", numbers.replace('-', ".")).into());
        if places.floor(index) != 0 {
            entry["floor"] = places.floor(index).into();
        }
        let mut rings = places.rings(index);
        rings.next().into_iter().for_each(|shape| entry["shape"] = shape);
        let holes = Vec::from_iter(rings);
        if !holes.is_empty() {
            entry["holes"] = holes.into();
        }
        entry
    }

    /// Of a door's several passages, the first has its name.
    fn door(&self, passage: &Passage, is_first: bool, places: &mut Places) -> Json {
        let (mut door, [from, to]) = (json!({}), passage.ends.map(|room| &*self.rooms[&room]));
        if let Some(index) = passage.piece.filter(|_| is_first) {
            door["name"] = self.pieces[&index].clone().into();
            self.kind(index, &BTreeSet::new()).into_iter().for_each(|(kind, _)| door["kind"] = kind.into());
        }
        if passage.is_one_way {
            (door["from"], door["to"]) = (from.into(), to.into());
        } else {
            door["between"] = json!([from, to]);
        }
        let locks = BTreeSet::from_iter(self.puzzle.locks_of(passage).filter_map(|lock| self.pieces.get(&lock)));
        if !locks.is_empty() {
            door["needs"] = locks.into_iter().map(|lock| format!("{lock} is open")).collect();
        }
        let piece = passage.piece.map(|piece| &self.puzzle.pieces[piece]);
        let usual = match piece {
            None => "arch",
            Some(piece) if piece.role == Role::Teleporter => "portal",
            Some(piece) if piece.role == Role::Stairs => "stairs",
            Some(piece) if !piece.causes.is_empty() || !piece.closers.is_empty() => "barred",
            Some(_) => "wooden",
        };
        door["look"] = piece
            .and_then(|piece| self.mapping.door_look([&piece.title, &piece.entity.attributes.class]))
            .unwrap_or(usual)
            .into();
        places.door(passage).into_iter().for_each(|at| door["at"] = at);
        door
    }

    fn movable(&self, index: usize, keys: &BTreeSet<usize>, places: &mut Places) -> Json {
        let (piece, mut entry) = (&self.puzzle.pieces[index], json!({}));
        self.kind(index, keys).into_iter().for_each(|(kind, _)| entry["kind"] = kind.into());
        match (piece.holder.and_then(|holder| self.pieces.get(&holder)), piece.room) {
            (Some(holder), _) => entry["held-by"] = holder.clone().into(),
            (None, Some(room)) => {
                entry["in"] = self.rooms[&room].clone().into();
                // A start that is guessed has no entity, and so no place.
                let at = (!piece.entity.id.is_empty()).then(|| places.piece(room, piece.entity.at));
                at.flatten().into_iter().for_each(|at| entry["at"] = at);
            }
            (None, None) => {}
        }
        // The other roles find a look in the kit by their names and kinds.
        let usual = [(Role::Start, "adventurer"), (Role::Trigger, "plate"), (Role::Exit, "post")];
        let usual = usual.into_iter().find(|(role, _)| *role == piece.role).map(|(_, look)| look);
        // The kit's button is a bell on a desk.
        let is_button = piece.role == Role::Switch && words(&piece.title).iter().any(|word| word == "button");
        let usual = usual.or(is_button.then_some("lever"));
        let own =
            [&piece.title, &piece.entity.attributes.class].into_iter().find_map(|name| self.mapping.own_look(name));
        own.or(usual).into_iter().for_each(|look| entry["look"] = look.into());
        if piece.role != Role::Start {
            self.add_label(index, &mut entry);
        }
        entry
    }

    /// Captions say "the chest" of `chest-3`, and "key A" of `key-a`.
    fn add_label(&self, index: usize, entry: &mut Json) {
        let mut own = words(&self.puzzle.pieces[index].title);
        own.retain(|word| !is_number(word));
        let label = match &own[..] {
            [] => return,
            [first @ .., last] if !first.is_empty() && last.len() == 1 => {
                format!("{} {}", first.join(" "), last.to_uppercase())
            }
            _ if own.join("-") == self.pieces[&index] => return,
            _ if own.iter().all(|word| word.is_ascii()) => format!("the {}", own.join(" ")),
            _ => own.join(" "),
        };
        entry["label"] = label.into();
    }
}
