//! Reads what a designer says of how something stands and is built: `at`, `facing` and `model`.

use glam::Vec2;

use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::geometry::turned;
use crate::base::name::Sort;
use crate::base::yaml::{Fields, Node, Value, keyword};
use crate::level::setting::{ModelFile, Placement};

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

pub(crate) fn placement(fields: &Fields, report: &mut Report) -> Option<Spanned<Placement>> {
    let facing = fields.value("facing", bearing, report);
    let node = fields.get("at").or(fields.get("facing"))?;
    if fields.written("in").is_none() || fields.get("at").is_none() {
        let error = Diagnostic::error("an exact place needs both `in` and `at`").at(&node.span);
        return report.take(Err(error.hint("write `in: hall, at: [2, 3]`, in metres from the room's corner")));
    }
    let numbers = node.items().iter().map(|item| item.within(0.0..=1e4)).collect::<Result<Vec<f32>, _>>();
    let (at, height) = match report.take(numbers)?[..] {
        [x, y] => (Vec2::new(x, y), None),
        [x, y, z] => (Vec2::new(x, y), Some(z)),
        _ => {
            return report.take(Err(node.expected("two or three numbers").hint("write `[x, y]` or `[x, y, z]`")));
        }
    };
    Some(Spanned { value: Placement { at, height, facing }, span: node.span.clone() })
}

pub(crate) fn model_file(fields: &Fields, sort: Sort, report: &mut Report) -> Option<ModelFile> {
    let node = fields.get("model")?;
    let keys: &[&str] = match sort {
        Sort::Room => &["file", "height", "scale", "turn", "shell"],
        Sort::Thing => &["file", "height", "scale", "turn", "mount"],
        _ => &["file", "height", "scale", "turn"],
    };
    let is_long = matches!(node.value, Value::Map(_));
    let fields = if is_long { Fields::read(node, "a model", keys, report) } else { Fields::default() };
    let file = if is_long { fields.get("file") } else { Some(node) };
    let missing = || Diagnostic::error("a model needs a `file`").at(&node.span).hint("name a .glb or .gltf file");
    let mut path = report.take(file.ok_or_else(missing).and_then(Node::spanned_text))?;
    if let Some(inclusion) = path.span.inclusion() {
        path.value = inclusion.folder.join(&path.value).display().to_string();
    }
    Some(ModelFile {
        path,
        height: fields.value("height", |node| node.within(0.01..=100.0), report),
        scale: fields.value("scale", |node| node.within(0.0001..=10_000.0), report),
        turn: fields.value("turn", |node| node.within(-360.0..=360.0), report).unwrap_or(0.0),
        mount: fields.value("mount", Node::read, report),
        is_shell: fields.value("shell", Node::flag, report).unwrap_or(false),
    })
}

/// North is +y, and degrees run clockwise from it.
fn bearing(node: &Node) -> Result<Vec2, Diagnostic> {
    let by_name = COMPASS.iter().position(|name| node.text().is_ok_and(|text| keyword(text) == *name));
    let degrees = by_name.map(|quarters| 90.0 * quarters as f32).or_else(|| node.within(-360.0..=360.0).ok());
    let error = || node.expected("north, east, south, west, or degrees clockwise from north");
    Ok(turned(Vec2::Y, -degrees.ok_or_else(error)?))
}
