//! Finds the doors that the map marks as one-way, and which way they lead.

use glam::IVec2;

use super::Puzzle;
use crate::import::Notes;
use crate::import::map::{Map, Value};
use crate::import::mapping::{Mapping, Meaning};
use crate::import::pieces::Piece;
use crate::import::plan::Plan;
use crate::import::words::words;

const DIRECTIONS: [(IVec2, [&str; 4]); 4] = [
    (IVec2::NEG_Y, ["north", "n", "up", "top"]),
    (IVec2::X, ["east", "e", "right", "r"]),
    (IVec2::Y, ["south", "s", "down", "bottom"]),
    (IVec2::NEG_X, ["west", "w", "left", "l"]),
];

impl Piece {
    pub fn is_one_way(&self, mapping: &Mapping) -> bool {
        let (attributes, said) = (&self.entity.attributes, Vec::from_iter(self.reading.values(Meaning::OneWay)));
        let is_named =
            || [&attributes.class, &attributes.name].iter().any(|name| mapping.words.mentions(name, Meaning::OneWay));
        if said.is_empty() { is_named() } else { said.into_iter().any(Value::is_set) }
    }

    /// In a text such as `left to right`, the last word counts.
    fn direction(&self) -> Option<IVec2> {
        let mut texts = self.reading.texts(Meaning::OneWay).chain(self.reading.texts(Meaning::Direction));
        let named =
            |word: &String| DIRECTIONS.iter().find(|(_, names)| names.contains(&word.as_str())).map(|(way, _)| *way);
        texts.find_map(|text| words(text).iter().rev().find_map(named))
    }
}

impl Puzzle {
    /// A one-way door that names no direction across its wall leads away from the start.
    pub fn direct_doors(&mut self, map: &Map, plan: &Plan, mapping: &Mapping, notes: &mut Notes) {
        let distances = self.distances(plan, |_| true);
        for passage in self.passages.iter_mut().filter(|passage| passage.onward != IVec2::ZERO) {
            let mut doors = passage.piece.iter().chain(&passage.behind).map(|&door| &self.pieces[door]);
            let Some(door) = doors.find(|door| door.is_one_way(mapping)) else { continue };
            let along = door.direction().map_or(0, |direction| direction.dot(passage.onward));
            if along == 0 {
                let question = format!("Which way does {} lead? It is one-way.", door.described(map));
                notes.ask(door.question_id("one-way"), question, "It leads away from the start.").at(door.place());
            }
            if along < 0 || along == 0 && distances[passage.ends[1]] < distances[passage.ends[0]] {
                passage.ends.reverse();
            }
            passage.is_one_way = true;
        }
    }
}
