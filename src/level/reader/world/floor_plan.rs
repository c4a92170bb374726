//! Reads what a designer says of the floor plan: each room's outline, and where a door stands.

use glam::Vec2;

use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::geometry::{Outline, ROOM_REACH, ROOM_SIDES};
use crate::base::name::EntityId;
use crate::base::yaml::{Fields, Node, Value};
use crate::level::reader::language::symbols::SymbolTable;
use crate::level::setting::RoomSetting;

const MAX_METRES: f64 = 10_000.0;
/// A door may be this many metres from its wall.
const DOOR_TOLERANCE: f32 = 0.3;

#[derive(Default)]
pub(crate) struct FloorPlan {
    /// A room's id is its index here, as rooms come first among the entities.
    pub rooms: Vec<RoomSetting>,
}

impl FloorPlan {
    pub fn add_room(&mut self, fields: &Fields, report: &mut Report) {
        let shape = match (fields.get("shape"), fields.get("holes")) {
            (Some(node), _) => {
                report.take(outline(node, fields)).map(|value| Spanned { value, span: node.span.clone() })
            }
            (None, Some(holes)) => {
                let error = Diagnostic::error("`holes` need a `shape`").at(&holes.span);
                report.take(Err(error.hint("give the room's corners as `shape`, in place of `at` and `size`")))
            }
            (None, None) => None,
        };
        self.rooms.push(RoomSetting {
            at: fields.value("at", |node| metres(node, "[x, y]"), report),
            size: fields.value("size", room_size, report),
            floor: fields.value("floor", Node::integer, report),
            shape,
        });
    }

    /// Rooms that have only `at` and `size` may overlap, and get a warning when they are drawn.
    pub fn check_overlaps(&self, symbols: &SymbolTable, report: &mut Report) {
        let rooms = &self.rooms;
        let outlines = Vec::from_iter(rooms.iter().map(RoomSetting::outline));
        for (index, room) in rooms.iter().enumerate() {
            let Some(shape) = &room.shape else { continue };
            let is_rival = |&other: &usize| {
                (other < index || rooms[other].shape.is_none()) && rooms[other].storey() == room.storey()
            };
            let overlap = |other: usize| Some((other, shape.value.shared_with(outlines[other].as_ref()?)?));
            if let Some((other, point)) = (0..rooms.len()).filter(is_rival).find_map(overlap) {
                let [this, other] = [index, other].map(|room| symbols.name(EntityId(room as u32)));
                let error = Diagnostic::error(format!("`{this}` overlaps `{other}` at {point}")).at(&shape.span);
                report.add(error.hint("rooms may share a wall, but no floor: move one, or give it another `floor`"));
            }
        }
    }

    /// Reads a door's `at`, which must lie on a wall between its two rooms.
    pub fn door_position(
        &self,
        fields: &Fields,
        ends: [EntityId; 2],
        symbols: &SymbolTable,
        report: &mut Report,
    ) -> Option<Vec2> {
        let (node, at) = fields.get("at").zip(fields.value("at", |node| metres(node, "[x, y]"), report))?;
        let [from, to] = ends.map(|room| symbols.name(room));
        let [one, other] = ends.map(|room| &self.rooms[room.index()]);
        let (cause, hint) = match one.outline().zip(other.outline()) {
            // A mistake in a room would only be reported again for each of its doors.
            None if report.has_errors() => return None,
            None => (
                format!("a door with `at` needs both `{from}` and `{to}` to have a place"),
                "give each a `shape`, or `at` and `size`".to_owned(),
            ),
            Some(_) if ends[0] == ends[1] || one.storey() != other.storey() => {
                ("only a door between two rooms of one floor can have `at`".to_owned(), "leave `at` out".to_owned())
            }
            Some((one, other)) => match one.way_to(&other, at) {
                Some(gap) if gap.area.distance_to(at) <= DOOR_TOLERANCE => return Some(at),
                Some(gap) => (
                    format!("this is not on a wall between `{from}` and `{to}`"),
                    format!("the nearest place that is on one is {}", gap.middle_near(at, 0.5)),
                ),
                None => (
                    format!("`{from}` and `{to}` share no wall that is wide enough for a door"),
                    "move a room, or leave `at` out".to_owned(),
                ),
            },
        };
        report.take(Err(Diagnostic::error(cause).at(&node.span).hint(hint)))
    }
}

fn outline(shape: &Node, fields: &Fields) -> Result<Outline, Diagnostic> {
    if let Some(node) = fields.get("at").or(fields.get("size")) {
        let error = Diagnostic::error("a room with a `shape` has no `at` or `size`").at(&node.span);
        return Err(error.hint("its corners say where it lies and how large it is"));
    }
    let nodes = Vec::from_iter([shape].into_iter().chain(fields.items("holes")));
    let rings = nodes.iter().copied().map(corners).collect::<Result<Vec<_>, _>>()?;
    let outline = Outline::new(&rings).map_err(|fault| {
        let hint = "list the corners in order, each straight along x or y from the one before";
        Diagnostic::error(fault.cause).at(&nodes[fault.ring].span).hint(hint)
    })?;
    if !outline.is_drawable() {
        let [least, most] = ROOM_SIDES;
        let limits =
            format!("a shape is from {least} to {most} m across, and lies within {ROOM_REACH} m of the origin");
        return Err(Diagnostic::error("this shape is too narrow, large or far to draw").at(&shape.span).hint(limits));
    }
    Ok(outline)
}

fn corners(node: &Node) -> Result<Vec<Vec2>, Diagnostic> {
    if let Some(other) = node.items().iter().find(|item| !matches!(item.value, Value::List(_))) {
        let hint = "an outline is `[[x, y], [x, y], …]`, in metres, and `holes` is a list of outlines";
        return Err(other.expected("a corner").hint(hint));
    }
    node.items().iter().map(|corner| metres(corner, "[x, y]")).collect()
}

fn metres(node: &Node, shape: &str) -> Result<Vec2, Diagnostic> {
    let [x, y] = node.items() else {
        return Err(Diagnostic::error("expected two numbers")
            .at(&node.span)
            .hint(format!("write `{shape}`, in metres")));
    };
    let (x, y) = (x.number()?, y.number()?);
    if x.abs().max(y.abs()) > MAX_METRES {
        return Err(Diagnostic::error(format!("this is over {MAX_METRES} m")).at(&node.span).hint("give it in metres"));
    }
    Ok(Vec2::new(x as f32, y as f32))
}

fn room_size(node: &Node) -> Result<Vec2, Diagnostic> {
    let size = metres(node, "[width, depth]")?;
    if size.min_element() <= 0.0 {
        return Err(Diagnostic::error("a room's size must be above 0").at(&node.span).hint("write `[width, depth]`"));
    }
    Ok(size)
}
