//! The parts that kit models are written in, and how they are drawn.

use std::cmp::Ordering;

use glam::{Affine3A, Quat, Vec2, Vec3};
use serde::Deserialize;

use super::{Kit, Name, Palette};
use crate::base::catalog::require;
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::geometry::{Color, Mesh, MeshBuilder, Ring, rotation};
use crate::base::yaml::keyword;
use crate::graphics::text::{TextStyle, Typesetter};

const MAX_NESTING: usize = 8;
/// Repeats multiply, so a short file could ask for billions.
const MAX_TRIANGLES: usize = 200_000;

/// A profile has a sharp corner where the cosine of its turn is less than this.
const SHARP_COSINE: f32 = 0.55;
/// A decal lies this far over the body, and this much further for each layer, so that they do not flicker.
const DECAL_LIFT: f32 = 0.003;
const LAYER_LIFT: f32 = 0.002;
/// A decal is cut into pieces of this size, so that it follows the body.
const DECAL_STEP: f32 = 0.05;

pub(crate) type Part = Spanned<PartFields>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct PartFields {
    #[serde(rename = "box")]
    cuboid: Option<[f32; 3]>,
    ball: Option<[f32; 3]>,
    lathe: Vec<[f32; 2]>,
    loft: Vec<[f32; 4]>,
    tube: Vec<[f32; 4]>,
    ring: Option<[f32; 2]>,
    prism: Vec<[f32; 2]>,
    decal: Vec<[f32; 2]>,
    band: Option<[f32; 2]>,
    text: Option<String>,
    #[serde(rename = "use")]
    reuse: Option<Name>,
    parts: Vec<Part>,

    round: f32,
    sides: Option<u8>,
    squareness: Option<f32>,
    blunt: bool,
    depth: Option<f32>,
    layer: u8,
    back: bool,
    fit: Option<[f32; 2]>,

    color: Option<Name>,
    glows: bool,
    pattern: bool,
    unlined: bool,

    at: [f32; 3],
    turn: [f32; 3],
    scale: Option<f32>,
    mirror: bool,
    repeat: Option<Repeat>,
    opens: Option<Opening>,
    when: Vec<String>,
    unless: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Repeat {
    count: u8,
    step: [f32; 3],
    turn: [f32; 3],
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Opening {
    turn: [f32; 3],
    slide: [f32; 3],
}

/// The stage itself sets these states, which `when` and `unless` can name beside a level's relations.
#[derive(Clone, Copy)]
pub(crate) enum PartState {
    /// A door is more than half open.
    Open,
    /// A door leads to a higher floor.
    Up,
    Level,
    /// A door leads to a lower floor, or a character lies on the floor.
    Down,
}

impl PartState {
    /// `Greater` is up.
    pub fn of_slope(slope: Ordering) -> Self {
        match slope {
            Ordering::Less => Self::Down,
            Ordering::Equal => Self::Level,
            Ordering::Greater => Self::Up,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Up => "up",
            Self::Level => "level",
            Self::Down => "down",
        }
    }
}

/// A surface is the body that decals and bands lie on.
pub(super) trait Surface {
    /// Returns the point at `x` and `z` on its front, raised by `lift`.
    fn point(&self, at: Vec2, lift: f32, on_back: bool) -> Vec3;
    fn band(&self, builder: &mut MeshBuilder, heights: [f32; 2], lift: f32);
}

/// A modeller draws parts with the colours and in the state of one particular thing.
#[derive(Clone)]
pub(crate) struct Modeller<'a> {
    kit: &'a Kit,
    typesetter: &'a Typesetter,
    /// The first palette that has a name wins.
    palettes: Vec<&'a Palette>,
    /// `when` and `unless` look for these words.
    pub states: &'a [String],
    /// This runs from 0 for shut to 1 for open.
    pub openness: f32,
    /// `{label}` in a text stands for this.
    pub label: &'a str,
}

impl<'a> Modeller<'a> {
    pub fn new(kit: &'a Kit, typesetter: &'a Typesetter) -> Self {
        Self { kit, typesetter, palettes: Vec::new(), states: &[], openness: 0.0, label: "" }
    }

    /// Adds colours that give way to those added before.
    pub fn with(mut self, palette: &'a Palette) -> Self {
        self.palettes.push(palette);
        self
    }

    pub fn color(&self, written: &str) -> Color {
        parse_color(written, self.palettes.iter().copied().chain([&self.kit.colors])).unwrap_or_default()
    }

    pub fn mesh(&self, parts: &[Part]) -> Mesh {
        let mut builder = MeshBuilder::default();
        self.draw(&mut builder, parts);
        builder.finish()
    }

    pub fn draw(&self, builder: &mut MeshBuilder, parts: &[Part]) {
        self.draw_on(builder, parts, None, self.color("main"));
    }

    pub(super) fn draw_on(
        &self,
        builder: &mut MeshBuilder,
        parts: &[Part],
        surface: Option<&dyn Surface>,
        color: Color,
    ) {
        let holds = |words: &[String]| words.iter().any(|word| self.states.contains(&keyword(word)));
        for Spanned { value: part, .. } in parts {
            if holds(&part.unless) || !(part.when.is_empty() || holds(&part.when)) {
                continue;
            }
            let color = part.color.as_ref().map_or(color, |written| self.color(&written.value));
            for transform in part.placements(self.openness) {
                if builder.size() < MAX_TRIANGLES {
                    builder.within(transform, |builder| self.draw_shape(builder, part, surface, color));
                }
            }
        }
    }

    fn draw_shape(&self, builder: &mut MeshBuilder, part: &PartFields, surface: Option<&dyn Surface>, color: Color) {
        if part.pattern || part.text.is_some() { builder.pattern(color) } else { builder.part(color) }
            .glowing(part.glows)
            .unlined(part.unlined);
        let sides = |usual: u8| usize::from(part.sides.unwrap_or(usual).clamp(3, 48));
        let polygon = |points: &[[f32; 2]]| points.iter().copied().map(Vec2::from).collect::<Vec<_>>();
        let lift = DECAL_LIFT + LAYER_LIFT * f32::from(part.layer);
        match part.cuboid.map(Vec3::from) {
            Some(size) if part.round > 0.0 => builder.rounded_cuboid(size.abs(), part.round),
            Some(size) => builder.cuboid(-size / 2.0, size / 2.0),
            None => {}
        }
        if let Some(radii) = part.ball {
            builder.ellipsoid(Vec3::ZERO, Vec3::from(radii).abs(), sides(12));
        }
        let lathe = part.lathe.iter().map(|&[z, radius]| Ring::new(z, radius, radius, 0.0));
        let rings: Vec<Ring> =
            lathe.chain(part.loft.iter().map(|&[z, x, y, shift]| Ring::new(z, x, y, shift))).collect();
        builder.loft(&with_sharp_corners(&rings), sides(16), part.squareness.unwrap_or(2.0).max(0.5));
        let path: Vec<_> = part.tube.iter().map(|&[x, y, z, radius]| (Vec3::new(x, y, z), radius)).collect();
        builder.tube(&path, sides(8), !part.blunt);
        if let Some([radius, thickness]) = part.ring {
            let section = |step: u8| Vec2::from_angle(f32::from(step % 6) * std::f32::consts::FRAC_PI_3) * thickness;
            let rings = (0..=6).map(section).map(|at| Ring::new(at.y, radius + at.x, radius + at.x, 0.0));
            builder.skin(&Ring::points(&rings.collect::<Vec<_>>(), sides(16), 2.0), sides(16));
        }
        builder.prism(&polygon(&part.prism), part.depth.unwrap_or(0.01));
        if let Some(surface) = surface {
            builder.decal(&polygon(&part.decal), DECAL_STEP, |at| surface.point(at, lift, part.back));
            part.band.into_iter().for_each(|heights| surface.band(builder, heights, lift));
        }
        if let Some(text) = &part.text {
            self.letter(builder, &text.replace("{label}", self.label), part.fit.unwrap_or([0.5, 0.1]).into());
        }
        if let Some(prop) = part.reuse.as_ref().map(|name| self.kit.prop(&name.value)) {
            self.clone().with(&prop.colors).draw(builder, &prop.parts);
        }
        self.draw_on(builder, &part.parts, surface, color);
    }

    /// Draws flat capitals that face +Y, centred, as large as fits.
    pub fn letter(&self, builder: &mut MeshBuilder, text: &str, fit: Vec2) {
        const CAPITAL_HEIGHT: f32 = 0.72;
        let line = self.typesetter.line(&text.to_uppercase(), TextStyle::bold(100.0), 1600.0);
        let extent = Vec2::new(line.width, line.size * CAPITAL_HEIGHT);
        let scale = (fit / extent).min_element();
        for trapezoid in line.trapezoids() {
            let corners = trapezoid.map(|at| Vec3::new(extent.x / 2.0 - at.x, 0.0, -at.y - extent.y / 2.0) * scale);
            builder.face(&[corners[3], corners[2], corners[1], corners[0]]);
        }
    }
}

impl PartFields {
    /// Returns whether `relation` shows or hides it, or a part of it.
    pub fn answers_to(&self, relation: &str) -> bool {
        self.when.iter().chain(&self.unless).any(|own| keyword(own) == keyword(relation))
            || self.parts.iter().any(|part| part.value.answers_to(relation))
    }

    pub(super) fn lies_on_body(&self) -> bool {
        !self.decal.is_empty() || self.band.is_some() || self.parts.iter().any(|part| part.value.lies_on_body())
    }

    fn placements(&self, openness: f32) -> Vec<Affine3A> {
        let (turn, slide) =
            self.opens.as_ref().map_or_else(Default::default, |opens| (opens.turn, Vec3::from(opens.slide)));
        let own = Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale.unwrap_or(1.0)),
            rotation(turn.map(|degrees| degrees * openness)) * rotation(self.turn),
            Vec3::from(self.at) + slide * openness,
        );
        let copy = |repeat: &Repeat, nth: f32| {
            let turn: Quat = rotation(repeat.turn.map(|degrees| degrees * nth));
            Affine3A::from_rotation_translation(turn, Vec3::from(repeat.step) * nth) * own
        };
        let mut all = match &self.repeat {
            Some(repeat) => (0..repeat.count).map(|nth| copy(repeat, nth.into())).collect(),
            None => vec![own],
        };
        if self.mirror {
            all.extend(all.clone().into_iter().map(|one| Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)) * one));
        }
        all
    }
}

/// Runs the profile upward, and doubles each ring at which it turns sharply, so that the shading breaks there.
fn with_sharp_corners(rings: &[Ring]) -> Vec<Ring> {
    let profile = |index: usize| Vec2::new(rings[index].radii.x, rings[index].z);
    let is_sharp = |index: usize| {
        (1..rings.len() - 1).contains(&index) && {
            let [before, after] =
                [index - 1, index].map(|from| (profile(from + 1) - profile(from)).normalize_or_zero());
            before.dot(after) < SHARP_COSINE
        }
    };
    let mut all: Vec<Ring> = (0..rings.len()).flat_map(|i| vec![rings[i]; 1 + usize::from(is_sharp(i))]).collect();
    if all.first().zip(all.last()).is_some_and(|(first, last)| first.z > last.z) {
        all.reverse();
    }
    all
}

/// Reads `#rrggbb` or a name, with an optional `*factor`.
fn parse_color<'a>(written: &str, mut palettes: impl Iterator<Item = &'a Palette>) -> Option<Color> {
    let (base, factor) = written.split_once('*').unwrap_or((written, "1"));
    let named = || palettes.find_map(|palette| palette.get(base.trim()).copied());
    Some(Color::try_from(base.trim().to_owned()).ok().or_else(named)?.scaled(factor.trim().parse().ok()?))
}

impl Kit {
    pub(super) fn check_parts(&self, parts: &[Part], palette: &Palette, depth: usize, report: &mut Report) {
        for Spanned { value: part, span } in parts {
            if depth > MAX_NESTING {
                let error = Diagnostic::error(format!("parts are nested over {MAX_NESTING} deep")).at(span);
                return report.add(error.hint("check that no prop has a `use` of itself"));
            }
            if let Some(Spanned { value, span }) = &part.color
                && parse_color(value, [palette, &self.colors].into_iter()).is_none()
            {
                let known = palette.keys().chain(self.colors.keys()).map(String::as_str);
                report.add(Diagnostic::error(format!("unknown colour `{value}`")).at(span).suggest(value, known));
            }
            if let Some(name) = &part.reuse {
                require("prop", name, &self.props, report);
                if let Some(prop) = self.props.get(&keyword(&name.value)).filter(|_| !report.has_errors()) {
                    self.check_parts(&prop.parts, &prop.colors, depth + 1, report);
                }
            }
            self.check_parts(&part.parts, palette, depth + 1, report);
        }
    }
}
