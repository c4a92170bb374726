//! Levels made with the libraries, whose puzzles never form a circle: what opens a door lies in a room before it.

use proptest::prelude::*;

use super::random_level::Tape;

#[derive(Clone, Copy)]
pub struct Shape {
    pub has_one_way_doors: bool,
    /// It has small keys, of which any will do, and a door that closes a loop.
    pub has_choices: bool,
}

#[derive(Debug, Default)]
pub struct Puzzle {
    doors: Vec<String>,
    cast: Vec<String>,
    things: Vec<String>,
    facts: Vec<String>,
    goal: Vec<String>,
    /// These are the things that are of no use.
    pub clutter: Vec<String>,
}

const ROOMS: usize = 5;

pub fn puzzles(shape: Shape) -> impl Strategy<Value = Puzzle> {
    prop::collection::vec(any::<u8>(), 80).prop_map(move |tape| Puzzle::new(&mut Tape(tape.iter()), shape))
}

impl Puzzle {
    fn new(tape: &mut Tape, shape: Shape) -> Self {
        let mut puzzle = Self { goal: vec![format!("ann in r{}", tape.below(ROOMS))], ..Self::default() };
        for room in 1..ROOMS {
            let (from, lock) = (tape.below(room), puzzle.lock(tape, room, shape));
            let ends = match shape.has_one_way_doors && tape.one_in(3) {
                true => format!("from: r{from}, to: r{room}"),
                false => format!("between: [r{from}, r{room}]"),
            };
            puzzle.doors.push(format!("{{name: d{room}, {ends}{lock}}}"));
        }
        if shape.has_choices {
            puzzle.doors.push(format!("{{between: [r{}, r{}]}}", tape.below(ROOMS), tape.below(ROOMS)));
        }
        for number in 0..1 + tape.below(2) {
            puzzle.hide(tape, &format!("gift{number}"), "item", ROOMS);
            puzzle.cast.push(format!("friend{number}: {{kind: local, in: r{}}}", tape.below(ROOMS)));
            puzzle.facts.push(format!("friend{number} accepts gift{number}"));
            puzzle.goal.push(format!("friend{number} is pleased"));
        }
        let place = tape.pick(&["in: r0", "in: r3", "held-by: friend0"]);
        puzzle.things.push(format!("vase: {{{place}}}"));
        puzzle.clutter.push("vase".to_owned());
        puzzle
    }

    /// Returns the keys of the door into `room` that lock it.
    fn lock(&mut self, tape: &mut Tape, room: usize, shape: Shape) -> String {
        let (tool, door) = (format!("tool{room}"), format!("d{room}"));
        match tape.below(if shape.has_choices { 7 } else { 5 }) {
            0 | 1 => String::new(),
            2 => {
                self.hide(tape, &tool, "key", room);
                self.facts.push(format!("{tool} opens {door}"));
                ", kind: locked-door".to_owned()
            }
            3 => {
                self.hide(tape, &tool, "weapon", room);
                self.cast.push(format!("foe{room}: {{kind: enemy, in: r{}}}", tape.below(room)));
                self.facts.push(format!("{tool} defeats foe{room}"));
                format!(", needs: foe{room} is down")
            }
            4 => {
                self.hide(tape, &tool, "item", room);
                format!(", needs: who has {tool}")
            }
            _ => {
                self.hide(tape, &tool, "small-key", room);
                ", kind: small-lock".to_owned()
            }
        }
    }

    /// Puts a thing where it can be had in the first `rooms`.
    fn hide(&mut self, tape: &mut Tape, name: &str, kind: &str, rooms: usize) {
        let (room, holder) = (tape.below(rooms), format!("{name}-holder"));
        let place = match tape.below(5) {
            0..=2 => format!("in: r{room}"),
            3 => {
                self.things.push(format!("{holder}: {{kind: chest, in: r{room}}}, {name}-dust: {{held-by: {holder}}}"));
                self.clutter.push(format!("{name}-dust"));
                format!("held-by: {holder}")
            }
            _ => {
                self.cast.push(format!("{holder}: {{kind: local, in: r{room}}}"));
                self.things.push(format!("{name}-price: {{in: r{}}}", tape.below(rooms)));
                self.facts.push(format!("{holder} accepts {name}-price"));
                format!("held-by: {holder}")
            }
        };
        self.things.push(format!("{name}: {{kind: {kind}, {place}}}"));
    }

    pub fn text(&self) -> String {
        let rooms = Vec::from_iter((0..ROOMS).map(|room| format!("r{room}: ")));
        let [rooms, doors, cast, things, facts, goal] =
            [&rooms, &self.doors, &self.cast, &self.things, &self.facts, &self.goal].map(|all| all.join(",\n  "));
        format!(
            "use: [adventure, keys-and-locks, combat]\nhero: ann\nrooms: {{{rooms}}}\ndoors: [{doors}]\n\
             cast: {{ann: {{in: r0}}, {cast}}}\nthings: {{{things}}}\nfacts: [{facts}]\ngoal: [{goal}]\n"
        )
    }
}
