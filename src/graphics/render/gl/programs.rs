//! The shaders, which are given the figures of the look.

use std::rc::Rc;

use glium::Program;
use glium::backend::Context;

use super::Failure;
use crate::base::geometry::Color;
use crate::graphics::render::look::{self, Bands};
use crate::graphics::scene::Lens;

pub(super) struct Programs {
    pub shadow: Program,
    pub surface: Program,
    pub edges: Program,
    pub widen: Program,
    pub compose: Program,
    pub shrink: Program,
}

fn vector(values: &[f32]) -> String {
    format!("vec{}({})", values.len(), Vec::from_iter(values.iter().map(|value| format!("{value:?}"))).join(", "))
}

fn constants() -> String {
    let bands = |Bands { splits, tints: [lit, middle, dark], haze_strength, vignette }: Bands| {
        let vectors = [&splits[..], &lit, &middle, &dark].map(vector).join(", ");
        format!("Bands({vectors}, {haze_strength:?}, {vignette:?})")
    };
    let line = |(width, opacity): (f32, f32)| vector(&[width, opacity]);
    let values = [
        ("SUBJECT", bands(look::SUBJECT)),
        ("SET", bands(look::SET)),
        ("RIM_LIFT", vector(&look::RIM_LIFT)),
        ("DARKNESS", vector(&look::DARKNESS)),
        ("INK", vector(&Color::INK.0.map(f32::from))),
        ("SILHOUETTE", line(look::SILHOUETTE)),
        ("STEP_LINE", line(look::STEP_LINE)),
        ("INNER_LINE", line(look::INNER_LINE)),
        ("SET_LINE", line(look::SET_LINE)),
        ("LINE_SCALES", vector(&look::LINE_SCALES)),
    ];
    let numbers = [
        ("NEAR", Lens::NEAR),
        ("RAMP", look::RAMP),
        ("MAX_HAZE", look::MAX_HAZE),
        ("CONTACT_DARKNESS", look::CONTACT_DARKNESS),
        ("MAX_LINE_RADIUS", look::MAX_LINE_RADIUS),
        ("CREASE", look::CREASE),
        ("SEE_THROUGH", look::SEE_THROUGH),
    ];
    let all = values.into_iter().chain(numbers.map(|(name, number)| (name, format!("{number:?}"))));
    all.map(|(name, value)| format!("#define {name} {value}\n")).collect()
}

impl Programs {
    pub fn new(context: &Rc<Context>) -> Result<Self, Failure> {
        let head = format!("#version 330 core\n{}{}", constants(), include_str!("shaders/common.glsl"));
        let program = |vertex: &str, fragment: &str| {
            Program::from_source(context, &format!("{head}{vertex}"), &format!("{head}{fragment}"), None)
        };
        let screen = include_str!("shaders/screen.vert");
        Ok(Self {
            shadow: program(include_str!("shaders/shadow.vert"), "void main() {}")?,
            surface: program(include_str!("shaders/surface.vert"), include_str!("shaders/surface.frag"))?,
            edges: program(screen, include_str!("shaders/edges.frag"))?,
            widen: program(screen, include_str!("shaders/widen.frag"))?,
            compose: program(screen, include_str!("shaders/compose.frag"))?,
            shrink: program(screen, include_str!("shaders/shrink.frag"))?,
        })
    }
}
