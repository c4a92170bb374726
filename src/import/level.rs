//! Writes the level's text.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;
use serde_json::{Value as Plain, json};

use super::Notes;
use super::draft::Draft;
use super::map::bounds;
use super::outlines::{Outline, trace};
use super::passages::Passage;
use super::puzzle::Goal;
use super::roles::Role;
use super::words::{is_number, words};
use crate::diagnostic::printable;
use crate::yaml::write::{after_key, in_flow, scalar};

/// The key that marks a level as imported, and names its map.
pub(super) const SOURCE_KEY: &str = "x-imported-from";
/// What can be drawn as it is given: sides, distance from the origin, and floors. Other rooms are placed for us.
const SIDES: [f64; 2] = [1.5, 300.0];
const FARTHEST: f64 = 3700.0;
const MOST_FLOORS: i32 = 500;

impl Draft<'_> {
    /// With `has_shapes`, rooms get a `shape` and doors an `at`. Without, each room is the largest rectangle in it.
    pub fn text(&self, source: &str, title: &str, has_shapes: bool, notes: &mut Notes) -> String {
        let (puzzle, keys) = (self.puzzle, self.keys());
        let (hero, start) = (&self.pieces[&puzzle.hero], &self.rooms[&puzzle.start()]);
        let (rooms, placed) = self.room_entries(has_shapes, notes);
        let (mut doors, mut named) = (Vec::new(), BTreeSet::new());
        for passage in &puzzle.passages {
            let is_first = passage.piece.is_some_and(|piece| named.insert(piece));
            doors.push(self.door(
                passage,
                is_first,
                has_shapes && passage.ends.iter().all(|room| placed.contains(room)),
            ));
        }
        let entries = |is_wanted: fn(Role) -> bool| {
            Vec::from_iter(self.of(is_wanted).map(|(index, name)| (name, self.movable(index, &keys))))
        };
        let is_cast = |role| matches!(role, Role::Start | Role::Enemy | Role::Person);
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
        let lines = |entries: Vec<(&str, Plain)>| {
            String::from_iter(entries.iter().map(|(name, value)| format!("\n  {name}: {}", in_flow(value))))
        };
        let block = |value: Plain| Some(after_key(&value, 0)).filter(|text| text.starts_with('\n')).unwrap_or_default();
        for (key, comment, body) in [
            ("kinds", None, block(json!(kinds))),
            ("rooms", None, lines(rooms)),
            ("doors", None, doors.iter().map(|door| format!("\n  - {}", in_flow(door))).collect()),
            ("cast", puzzle.is_start_guessed.then_some("where the hero starts"), lines(entries(is_cast))),
            ("things", None, lines(things)),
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

    /// With the rooms that get a place.
    fn room_entries(&self, has_shapes: bool, notes: &mut Notes) -> (Vec<(&str, Plain)>, BTreeSet<usize>) {
        let (outlines, mut entries) = (trace(self.plan, &self.puzzle.rooms), Vec::new());
        let mut placed: Vec<(usize, [DVec2; 2])> = Vec::new();
        for (&index, name) in &self.rooms {
            let (room, mut entry) = (&self.plan.rooms[index], json!({}));
            let floor_of =
                |room: usize| self.map.areas[self.plan.rooms[room].area].floor.clamp(-MOST_FLOORS, MOST_FLOORS);
            let Outline { corners, rectangle } =
                outlines.get(&index).unwrap_or(const { &Outline { corners: Vec::new(), rectangle: [DVec2::ZERO; 2] } });
            let points =
                Vec::from_iter(if has_shapes { &corners[..] } else { rectangle }.iter().map(|&at| self.in_metres(at)));
            let [least, most] = bounds(points.iter().copied()).unwrap_or_default();
            // Only levels that overlap can make rooms do so.
            let overlaps = |&(other, [from, to]): &(usize, [DVec2; 2])| {
                let [own, theirs] = [room.area, self.plan.rooms[other].area].map(|area| &self.map.areas[area]);
                let is_shared = own.origin.cmplt(theirs.origin + theirs.size).all()
                    && theirs.origin.cmplt(own.origin + own.size).all();
                self.plan.rooms[other].area != room.area
                    && floor_of(other) == floor_of(index)
                    && is_shared
                    && least.cmplt(to).all()
                    && from.cmplt(most).all()
            };
            let (size, reach) = (most - least, least.abs().max(most.abs()).max_element());
            if size.min_element() < SIDES[0]
                || size.max_element() > SIDES[1]
                || reach > FARTHEST
                || placed.iter().any(overlaps)
            {
                notes.leave_out(format!(
                    "the place and size of `{name}`, which is too small, large or far to draw, or overlaps another"
                ));
            } else {
                placed.push((index, [least, most]));
                entry = match has_shapes {
                    true => json!({"shape": Plain::from_iter(points.into_iter().map(pair))}),
                    false => json!({"at": pair(least), "size": pair(size)}),
                };
            }
            if floor_of(index) != 0 {
                entry["floor"] = floor_of(index).into();
            }
            // Without a theme, a room that has a name gets the one that suits its name.
            let title = room.region.map(|region| &*self.puzzle.pieces[region].title);
            let is_named =
                title.is_some_and(|title| self.mapping.marks(title, Role::Room).iter().any(|word| !is_number(word)));
            let theme =
                title.and_then(|title| self.mapping.own_look(title)).or((!is_named).then_some(&*self.mapping.theme));
            theme.into_iter().for_each(|theme| entry["theme"] = theme.into());
            entries.push((&**name, entry));
        }
        (entries, placed.into_iter().map(|(room, _)| room).collect())
    }

    fn in_metres(&self, cells: DVec2) -> DVec2 {
        (cells * self.plan.metres * DVec2::new(1000.0, -1000.0)).round() / 1000.0
    }

    /// Of a door's several passages, the first has its name.
    fn door(&self, passage: &Passage, is_first: bool, has_place: bool) -> Plain {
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
            Some(piece) if !piece.causes.is_empty() => "barred",
            Some(_) => "wooden",
        };
        door["look"] = piece
            .and_then(|piece| self.mapping.door_look([&piece.title, &piece.entity.traits.class]))
            .unwrap_or(usual)
            .into();
        passage.at.filter(|_| has_place).into_iter().for_each(|at| door["at"] = pair(self.in_metres(at)));
        door
    }

    fn movable(&self, index: usize, keys: &BTreeSet<usize>) -> Plain {
        let (piece, mut entry) = (&self.puzzle.pieces[index], json!({}));
        self.kind(index, keys).into_iter().for_each(|(kind, _)| entry["kind"] = kind.into());
        match (piece.holder.and_then(|holder| self.pieces.get(&holder)), piece.room) {
            (Some(holder), _) => entry["held-by"] = holder.clone().into(),
            (None, Some(room)) => entry["in"] = self.rooms[&room].clone().into(),
            (None, None) => {}
        }
        // The others' names and kinds find a look in the kit.
        let usual = [(Role::Start, "adventurer"), (Role::Trigger, "plate"), (Role::Exit, "post")];
        let usual = usual.into_iter().find(|(role, _)| *role == piece.role).map(|(_, look)| look);
        let own = [&piece.title, &piece.entity.traits.class].into_iter().find_map(|name| self.mapping.own_look(name));
        own.or(usual).into_iter().for_each(|look| entry["look"] = look.into());
        if piece.role != Role::Start {
            self.add_label(index, &mut entry);
        }
        entry
    }

    /// Captions say "the chest" of `chest-3`, and "key A" of `key-a`.
    fn add_label(&self, index: usize, entry: &mut Plain) {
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

/// Without needless decimals.
fn pair(point: DVec2) -> Plain {
    point.to_array().iter().map(|along| ((along * 1000.0).round() / 1000.0 + 0.0).to_string()).collect()
}
