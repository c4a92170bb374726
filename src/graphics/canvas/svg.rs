//! Draws a canvas as SVG, with real text. Pictures and links are left out.

use glam::Vec2;
use maud::{Markup, PreEscaped, html};
use tiny_skia::{Path, PathSegment, Point};

use super::{Brush, Canvas, Item};
use crate::base::diagnostic::printable;
use crate::base::geometry::Color;

const FONTS: &str = "Noto Sans, sans-serif";

fn color(Color([red, green, blue]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn paint(what: &str, brush: Brush) -> String {
    let faint = (brush.opacity < 1.0).then(|| format!(" {what}-opacity=\"{}\"", brush.opacity));
    format!("{what}=\"{}\"{}", color(brush.color), faint.unwrap_or_default())
}

fn outline(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        points.iter().fold(letter.to_string(), |text, at| format!("{text}{:.1} {:.1} ", at.x, at.y))
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(a, to) => command('Q', &[a, to]),
        PathSegment::CubicTo(a, b, to) => command('C', &[a, b, to]),
        PathSegment::Close => command('Z', &[]),
    };
    path.segments().map(segment).collect()
}

/// Writes a shape, which holds only numbers and colours. maud has no self-closing tags, and shapes are most of a file.
fn shape(tag: String) -> Markup {
    PreEscaped(tag + "\n")
}

fn element(item: &Item) -> Markup {
    match item {
        Item::Fill(path, brush) => shape(format!(r#"<path {} d="{}"/>"#, paint("fill", *brush), outline(path))),
        Item::Stroke(path, brush, width) => {
            let (paint, outline) = (paint("stroke", *brush), outline(path));
            shape(format!(r#"<path fill="none" {paint} stroke-width="{width}" d="{outline}"/>"#))
        }
        Item::Dots(centres, brush, radius) => {
            let dots = centres.iter().map(|at| format!(r#"<circle cx="{:.1}" cy="{:.1}" r="{radius}"/>"#, at.x, at.y));
            shape(format!("<g {}>{}</g>", paint("fill", *brush), String::from_iter(dots)))
        }
        Item::Text(line, at, fill) => {
            let [x, y, width] = [at.x, at.y, line.width].map(|length| format!("{length:.1}"));
            // `textLength` keeps the line in its box in whatever font the viewer has.
            html! {
                text x=(x) y=(y) font-size=(line.size.to_string()) font-weight=[line.is_bold.then_some("bold")]
                    fill=(color(*fill)) textLength=(width) lengthAdjust="spacingAndGlyphs" { (line.own_text()) }
                "\n"
            }
        }
        Item::Picture(..) | Item::Link(..) => Markup::default(),
    }
}

impl Canvas {
    /// Returns a whole SVG file.
    pub fn to_svg(&self, size: Vec2, paper: Color, title: &str) -> String {
        let [width, height] = size.ceil().to_array().map(|length| length.to_string());
        let file = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                font-family=(FONTS) stroke-linecap="round" stroke-linejoin="round" {
                "\n" title { (printable(title)) } "\n"
                (shape(format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, color(paper))))
                @for item in &self.items { (element(item)) }
            }
            "\n"
        };
        file.into_string()
    }

    /// Returns an element for an HTML page, which gives it its size and its background. A screen reader speaks
    /// `description` in its place.
    pub fn to_inline_svg(&self, size: Vec2, description: &str) -> Markup {
        html! {
            svg viewBox=(format!("0 0 {} {}", size.x, size.y)) role="img" aria-label=(printable(description))
                font-family=(FONTS) stroke-linecap="round" stroke-linejoin="round" {
                @for item in &self.items { (element(item)) }
            }
        }
    }
}
