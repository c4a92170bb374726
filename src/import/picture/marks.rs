//! Draws what stands on a map: its pieces, the wires from keys and switches to their locks, and the names.

use std::collections::BTreeMap;

use glam::Vec2;

use super::ground::TIMBER;
use super::layout::Layout;
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Brush, Canvas, shape};
use crate::graphics::text::{TextStyle, Typesetter};
use crate::import::mapping::Role;
use crate::import::pieces::Piece;
use crate::import::puzzle::Goal;
use crate::import::words::words;
use crate::import::writing::draft::Draft;

pub(super) const QUESTION: Color = Color::hex(0xD6203C);
const START: Color = Color::hex(0x1E9E55);
const PLAIN: Color = Color::hex(0x8A8A96);
/// Each lock has the colour of what opens it.
const CIRCUITS: [u32; 8] = [0x1F6FE0, 0xE08A00, 0x9A3FD0, 0x009E9E, 0xD0409A, 0x6B8E00, 0x3F3FB0, 0xA0522D];
/// A red key that was drawn blue would mislead.
#[rustfmt::skip]
const NAMED_COLOURS: [(&str, u32); 9] = [
    ("red", 0xC62828), ("green", 0x2E7D32), ("blue", 0x1F6FE0), ("yellow", 0xD4A800), ("gold", 0xD4A800),
    ("golden", 0xD4A800), ("silver", 0x78909C), ("orange", 0xE08A00), ("purple", 0x9A3FD0),
];
/// Beyond this many wires for one set of keys or switches, their colour alone shows what they open.
const MAX_WIRES: usize = 24;
/// Beyond this many, names are left out.
const MAX_LABELS: usize = 400;
const LABEL: TextStyle = TextStyle::regular(12.0);

pub(super) struct Marks<'m> {
    pub canvas: Canvas,
    pub text: &'m Typesetter,
    pub radius: f32,
    /// No label may cover these parts of the page.
    pub taken: Vec<Rect>,
}

impl Marks<'_> {
    pub fn draw(&mut self, draft: &Draft, layout: &Layout) {
        let (puzzle, point) = (draft.puzzle, |piece: &Piece| layout.point(piece.place()));
        let colours = self.wires(draft, layout);
        self.passages(draft, layout);
        for door in &draft.plan.doors {
            let area = puzzle.pieces[door.piece].area;
            let [min, max] = [door.min, door.end].map(|corner| layout.point((area, corner.as_dvec2())));
            self.door(Rect { min, max }, colours.get(&door.piece).copied());
        }
        let is_shown = |&(index, piece): &(usize, &Piece)| {
            let is_start = puzzle.starts[piece.area] == Some(index) && draft.map.is_in_turn || index == puzzle.hero;
            if piece.role == Role::Start {
                is_start
            } else {
                piece.role.is_thing() && !piece.is_missing && !piece.is_barrier()
            }
        };
        let shown = Vec::from_iter(puzzle.pieces.iter().enumerate().filter(is_shown));
        for &(index, piece) in &shown {
            let role =
                if piece.reading.role == Role::Exit && piece.role == Role::Door { Role::Exit } else { piece.role };
            let aside = if piece.holder.is_some() { self.radius * 0.8 } else { 0.0 };
            self.symbol(role, point(piece) + aside, colours.get(&index).copied());
        }
        let goals = match &puzzle.goal {
            Goal::Exit => Vec::from_iter(shown.iter().filter(|own| own.1.role == Role::Exit).map(|own| own.1.place())),
            Goal::Pieces(need) => need.among.iter().map(|&piece| puzzle.pieces[piece].place()).collect(),
            Goal::Room(room) => vec![draft.plan.rooms[*room].heart()],
        };
        goals.into_iter().for_each(|place| self.goal(layout.point(place)));
    }

    /// Names the levels, the locks and their openers, and the rooms, as far as there is room.
    pub fn name(&mut self, draft: &Draft, layout: &Layout) {
        for (index, area) in draft.map.areas.iter().enumerate().filter(|_| draft.map.areas.len() > 1).take(MAX_LABELS) {
            let line =
                self.text.line(&area.name, TextStyle::bold(12.0), (area.size.x as f32 * layout.scale - 8.0).max(24.0));
            let tag = Rect::at(layout.point((index, area.origin.as_dvec2())), Vec2::new(line.width + 8.0, 16.0));
            self.canvas.fill(shape::rectangle(tag), Color::INK);
            self.canvas.centred_text(&line, tag.centre(), Color::WHITE);
            self.taken.push(tag);
        }
        let is_named = |piece: &Piece| piece.is_locked() || piece.role.is_switch() || piece.role == Role::Key;
        let pieces = draft.pieces.iter().map(|(&index, name)| (&draft.puzzle.pieces[index], name));
        for (piece, name) in pieces.filter(|(piece, _)| is_named(piece) && !piece.is_missing).take(MAX_LABELS) {
            let (at, reach) = (layout.point(piece.place()), self.radius + 9.0);
            self.label(name, &[at + Vec2::Y * reach, at - Vec2::Y * reach], Color::INK);
        }
        for (&room, name) in draft.rooms.iter().take(MAX_LABELS) {
            let own = &draft.plan.rooms[room];
            // The level's name is at its corner already.
            let level = format!("{}-", draft.map.areas[own.area].words.join("-"));
            let name = name.strip_prefix(&level).unwrap_or(name);
            if own.cells.len() as f32 * layout.scale * layout.scale > 2500.0 && format!("{name}-") != level {
                let at = layout.point(own.heart());
                self.label(
                    name,
                    &[0.0, -1.0, 1.0, -2.0, 2.0].map(|step| at + Vec2::Y * step * (self.radius + 10.0)),
                    Color::hex(0x5A5A6E),
                );
            }
        }
    }

    fn label(&mut self, text: &str, places: &[Vec2], colour: Color) {
        let line = self.text.line(text, LABEL, 180.0);
        let mut areas = places.iter().map(|&at| Rect::centred(at, Vec2::new(line.width + 6.0, 15.0)));
        if let Some(area) = areas.find(|area| self.taken.iter().all(|other| !other.intersects(area))) {
            self.canvas.fill(shape::rounded(area, 3.0), Brush { color: Color::WHITE, opacity: 0.8 });
            self.canvas.centred_text(&line, area.centre(), colour);
            self.taken.push(area);
        }
    }

    /// Returns the colour of each lock and opener.
    fn wires(&mut self, draft: &Draft, layout: &Layout) -> BTreeMap<usize, Color> {
        let (pieces, mut circuits, mut colours) =
            (&draft.puzzle.pieces, BTreeMap::<(&[usize], bool), Vec<usize>>::new(), BTreeMap::new());
        for (index, lock) in pieces.iter().enumerate().filter(|(_, piece)| piece.is_locked()) {
            let openers = lock
                .keys
                .iter()
                .map(|need| (&need.among[..], false))
                .chain([(&lock.causes[..], false), (&lock.closers[..], true)]);
            openers
                .filter(|(own, _)| !own.is_empty())
                .for_each(|openers| circuits.entry(openers).or_default().push(index));
        }
        for (nth, ((openers, shuts), locks)) in circuits.into_iter().enumerate() {
            let own = words(&pieces[openers[0]].title);
            let named = NAMED_COLOURS.iter().find(|(name, _)| own.iter().any(|word| word == name)).map(|&(_, hex)| hex);
            let color =
                *colours.get(&openers[0]).unwrap_or(&Color::hex(named.unwrap_or(CIRCUITS[nth % CIRCUITS.len()])));
            openers.iter().chain(&locks).for_each(|&piece| _ = colours.entry(piece).or_insert(color));
            let wired = openers
                .iter()
                .filter(|&&opener| !pieces[opener].is_missing && openers.len() * locks.len() <= MAX_WIRES);
            for ends in wired.flat_map(|&opener| locks.iter().map(move |&lock| [opener, lock])) {
                let ends = ends.map(|piece| layout.point(pieces[piece].place()));
                let path = if shuts { shape::dashed(&ends, 5.0) } else { shape::polyline(&ends) };
                self.canvas.stroke(path, Brush { color, opacity: 0.75 }, 2.0);
            }
        }
        colours
    }

    fn passages(&mut self, draft: &Draft, layout: &Layout) {
        let (pieces, rooms) = (&draft.puzzle.pieces, &draft.plan.rooms);
        for passage in draft.puzzle.passages.iter().filter(|passage| !passage.is_anywhere) {
            let [from, to] = passage.ends.map(|room| rooms[room].heart());
            if let Some(at) = passage.at.filter(|_| passage.is_one_way || !passage.needs.is_empty()) {
                let way = match passage.onward.as_vec2().normalize_or_zero() {
                    onward if draft.plan.is_side_view => onward,
                    onward => onward * onward.dot((to.1 - from.1).as_vec2()).signum(),
                };
                let (tip, colour) = (
                    layout.point((to.0, at)),
                    if passage.needs.is_empty() { Color::INK } else { Color::hex(CIRCUITS[2]) },
                );
                self.arrow(tip - way * self.radius * 3.0, tip, colour);
            } else if let Some(way) = passage
                .piece
                .map(|piece| &pieces[piece])
                .filter(|way| way.leads_to.is_some() && !(draft.map.is_in_turn && from.0 + 1 == to.0))
            {
                let ends =
                    [way.place(), way.arrival().map_or(to, |far| pieces[far].place())].map(|place| layout.point(place));
                self.canvas.stroke(shape::dashed(&ends, 4.0), Brush { color: Color::INK, opacity: 0.55 }, 1.5);
                self.arrow(
                    ends[1].move_towards(ends[0], self.radius * 3.0),
                    ends[1].move_towards(ends[0], self.radius),
                    Color::INK,
                );
            }
        }
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, colour: Color) {
        self.canvas.outlined(
            shape::arrow(&[from, to], [self.radius * 0.12, self.radius * 0.24]),
            colour,
            Color::WHITE,
            1.0,
        );
    }

    /// A locked door has the colour of what opens it.
    pub fn door(&mut self, area: Rect, colour: Option<Color>) {
        let area = Rect::centred(area.centre(), area.size().max(Vec2::splat(self.radius)));
        self.canvas.outlined(shape::rectangle(area.grown(-1.0)), colour.unwrap_or(TIMBER), Color::WHITE, 1.0);
        if colour.is_some() {
            let (at, size) = (area.centre(), self.radius.min(area.size().min_element() * 0.7) * 0.3);
            self.canvas.fill(shape::circle(at - Vec2::Y * size * 0.6, size), Color::WHITE);
            self.canvas.fill(
                shape::polygon(&[
                    at - Vec2::Y * size,
                    at + Vec2::new(0.8, 1.8) * size,
                    at + Vec2::new(-0.8, 1.8) * size,
                ]),
                Color::WHITE,
            );
        }
        self.taken.push(area);
    }

    pub fn symbol(&mut self, role: Role, at: Vec2, colour: Option<Color>) {
        let letter = match role {
            Role::Start => "S",
            Role::Exit => "E",
            Role::Key => "K",
            Role::Switch | Role::Trigger => "!",
            Role::Plate => "P",
            Role::Block => "B",
            Role::Chest => "C",
            role if role.is_way() => "T",
            _ => "",
        };
        let radius = if letter.is_empty() { self.radius * 0.5 } else { self.radius };
        let path = match role {
            Role::Switch | Role::Trigger | Role::Plate | Role::Block | Role::Chest => {
                shape::rounded(Rect::centred(at, Vec2::splat(1.8 * radius)), 2.0)
            }
            Role::Enemy | Role::Person => {
                shape::polygon(&[Vec2::NEG_Y * 1.3, Vec2::ONE, Vec2::new(-1.0, 1.0)].map(|corner| at + corner * radius))
            }
            _ => shape::circle(at, radius),
        };
        let usual = match role {
            Role::Start => START,
            Role::Exit => Color::INK,
            _ => PLAIN,
        };
        self.canvas.outlined(path, colour.unwrap_or(usual), Color::WHITE, 1.0);
        if self.taken.len() < 10 * MAX_LABELS {
            self.canvas.centred_text(
                &self.text.line(letter, TextStyle::bold(radius * 1.35), f32::MAX),
                at,
                Color::WHITE,
            );
            self.taken.push(Rect::centred(at, Vec2::splat(2.0 * radius)));
        }
    }

    pub fn goal(&mut self, at: Vec2) {
        self.canvas.stroke(shape::circle(at, self.radius + 3.5), Color::INK, 5.0);
        self.canvas.stroke(shape::circle(at, self.radius + 3.5), Color::hex(0xFFC81E), 3.0);
    }

    /// Draws a question's number.
    pub fn badge(&mut self, number: usize, at: Vec2) {
        let line = self.text.line(&format!("{number}?"), TextStyle::bold(14.0), f32::MAX);
        let area = Rect::centred(at, Vec2::new(line.width + 10.0, 20.0));
        self.canvas.outlined(shape::rounded(area, 10.0), QUESTION, Color::WHITE, 1.5);
        self.canvas.centred_text(&line, at, Color::WHITE);
        self.taken.push(area);
    }
}
