//! Draws a canvas as SVG, with real text. Pictures and links are left out.

use glam::Vec2;
use tiny_skia::{Path, PathSegment, Point};

use super::{Canvas, Ink, Item};
use crate::base::geometry::Color;
use crate::base::markup::escaped;

fn color(Color([red, green, blue]): Color) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn paint(what: &str, Ink { color: ink, opacity }: Ink) -> String {
    let faint = (opacity < 1.0).then(|| format!(" {what}-opacity=\"{opacity}\""));
    format!("{what}=\"{}\"{}", color(ink), faint.unwrap_or_default())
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

impl Canvas {
    pub fn to_svg(&self, size: Vec2, paper: Color, title: &str) -> String {
        let element = |item: &Item| match item {
            Item::Fill(path, ink) => format!("<path {} d=\"{}\"/>\n", paint("fill", *ink), outline(path)),
            Item::Stroke(path, ink, width) => {
                format!(
                    "<path fill=\"none\" {} stroke-width=\"{width}\" d=\"{}\"/>\n",
                    paint("stroke", *ink),
                    outline(path)
                )
            }
            // `textLength` keeps it in its box in whatever font the viewer has.
            Item::Text(line, at, ink) => format!(
                "<text x=\"{:.1}\" y=\"{:.1}\" font-size=\"{}\"{} fill=\"{}\" textLength=\"{:.1}\" lengthAdjust=\"spacingAndGlyphs\">{}</text>\n",
                at.x,
                at.y,
                line.size,
                if line.is_bold { " font-weight=\"bold\"" } else { "" },
                color(*ink),
                line.width,
                escaped(line.own_text()),
            ),
            Item::Picture(..) | Item::Link(..) => String::new(),
        };
        let Vec2 { x: width, y: height } = size.ceil();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             font-family=\"Noto Sans, sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n{}</svg>\n",
            escaped(title),
            color(paper),
            String::from_iter(self.items.iter().map(element)),
        )
    }
}
