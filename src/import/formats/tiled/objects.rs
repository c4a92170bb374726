//! Reads the shapes of Tiled's objects.

use std::f64::consts::TAU;

use glam::DVec2;
use serde_json::Value as Json;

use crate::base::diagnostic::Diagnostic;
use crate::import::formats::files::JsonFields;
use crate::import::map::{bounds, rectangle};

const ELLIPSE_SIDES: u8 = 24;

/// Says how the tile that an object shows is laid out, in pixels.
#[derive(Clone, Copy, Default)]
pub(super) struct TileImage {
    /// The object's `x` and `y` lie at this fraction of its size.
    pivot: DVec2,
    /// An object that states no size has this one.
    size: DVec2,
}

impl TileImage {
    pub fn of(tileset: &Json, number: u32) -> Result<Self, Diagnostic> {
        let own = &tileset["tiles"][number.to_string()];
        let sizes = [own.pair("imagewidth", "imageheight")?, tileset.pair("tilewidth", "tileheight")?];
        let size = sizes.into_iter().find(|size| *size != DVec2::ZERO).unwrap_or_default();
        Ok(Self { pivot: pivot(&tileset.text("objectalignment")), size })
    }
}

/// Returns where an object is and what it covers, in pixels.
pub(super) fn geometry(
    object: &Json,
    template: &Json,
    TileImage { pivot, size: usual }: TileImage,
) -> Result<(DVec2, Vec<Vec<DVec2>>), Diagnostic> {
    let owner = |key: &str| if object[key].is_null() { template } else { object };
    let number = |key: &str| owner(key).number_or(key, 0.0);
    let (origin, size) = (object.pair("x", "y")?, DVec2::new(number("width")?, number("height")?));
    let size = if size == DVec2::ZERO { usual } else { size };
    let turn = direction(number("rotation")?.to_radians());
    let placed = |points: Vec<DVec2>| Vec::from_iter(points.into_iter().map(|point| origin + turn.rotate(point)));
    let points =
        |key| owner(key).list(key)?.iter().map(|point| point.pair("x", "y")).collect::<Result<_, _>>().map(placed);
    let (polygon, line) = (points("polygon")?, points("polyline")?);
    if let Some(&first) = line.first() {
        return Ok((first, line.windows(2).map(<[DVec2]>::to_vec).collect()));
    }
    let on_ellipse = |side| size / 2.0 * (1.0 + direction(TAU * f64::from(side) / f64::from(ELLIPSE_SIDES)));
    let outline = match () {
        () if !polygon.is_empty() => polygon,
        () if size == DVec2::ZERO => return Ok((origin, Vec::new())),
        () if owner("ellipse")["ellipse"] == true => placed((0..ELLIPSE_SIDES).map(on_ellipse).collect()),
        () => placed(rectangle([-size * pivot, size - size * pivot])),
    };
    let [min, max] = bounds(outline.iter().copied()).unwrap_or([origin; 2]);
    Ok((min.midpoint(max), vec![outline]))
}

fn direction(radians: f64) -> DVec2 {
    DVec2::new(libm::cos(radians), libm::sin(radians))
}

/// Returns the pivot of a tile object, by its tileset's `objectalignment`.
fn pivot(alignment: &str) -> DVec2 {
    let along =
        |low: &str, high: &str| 0.5 + (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low))) / 2.0;
    if ["", "unspecified"].contains(&alignment) {
        DVec2::Y
    } else {
        DVec2::new(along("left", "right"), along("top", "bottom"))
    }
}
