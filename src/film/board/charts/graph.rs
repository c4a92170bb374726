//! Draws boxes and arrows in layers, from the top down, by Sugiyama's method.

use glam::Vec2;

use super::chart::Anchor;
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::{Line, TextStyle, Typesetter};

const WIDTH: f32 = 250.0;
const GAP: Vec2 = Vec2::new(22.0, 48.0);
const PADDING: f32 = 9.0;
const LINE_SPACING: f32 = 1.35;
/// The layers are ordered by so many sweeps down and up.
const SWEEPS: usize = 8;
const ARROW: Color = Color::hex(0x7C778C);
/// A box that stands for the goal has this colour.
pub(super) const GOAL: Color = Color::hex(0xFCE57E);

pub(super) struct Node {
    /// Each paragraph has its own type and colour.
    pub words: Vec<(String, TextStyle, Color)>,
    pub fill: Color,
    /// A stressed node has a heavy outline.
    pub is_stressed: bool,
    pub anchor: Anchor,
}

/// A vertex is a node, or a bend of an arrow that passes a layer.
struct Vertex {
    layer: usize,
    size: Vec2,
    across: f32,
    neighbours: [Vec<usize>; 2],
}

/// Leaves out each arrow that a longer way implies. All must lead to a later node.
pub(super) fn transitive_reduction(count: usize, mut arrows: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
    arrows.sort_by_key(|&(from, to)| (to, std::cmp::Reverse(from)));
    let mut ancestors = vec![vec![false; count]; count];
    arrows.retain(|&(from, to)| {
        let is_new = !std::mem::replace(&mut ancestors[to][from], true);
        (0..from).for_each(|earlier| ancestors[to][earlier] |= ancestors[from][earlier]);
        is_new
    });
    arrows
}

/// Each arrow must lead to a later node. Returns the drawing, its size, and where each node is.
pub(super) fn draw(
    typesetter: &Typesetter,
    nodes: &[Node],
    arrows: &[(usize, usize)],
) -> (Canvas, Vec2, Vec<(Rect, Anchor)>) {
    let set = |(text, style, color): &(String, TextStyle, Color)| {
        Vec::from_iter(typesetter.paragraph(text, *style, WIDTH - 2.0 * PADDING).into_iter().map(|line| (line, *color)))
    };
    let lines: Vec<Vec<(Line, Color)>> = nodes.iter().map(|node| node.words.iter().flat_map(set).collect()).collect();
    let sizes = lines.iter().map(|lines| {
        Vec2::new(WIDTH, lines.iter().map(|(line, _)| line.size * LINE_SPACING).sum::<f32>() + 2.0 * PADDING)
    });
    let (mut vertices, ways) = layered(sizes.collect(), arrows);
    let layers = arrange(&mut vertices);
    let mut tops = vec![GAP.x];
    for layer in &layers {
        tops.push(
            tops[tops.len() - 1] + layer.iter().map(|&vertex| vertices[vertex].size.y).fold(0.0, f32::max) + GAP.y,
        );
    }
    let left = vertices.iter().map(|vertex| vertex.across - vertex.size.x / 2.0).fold(f32::MAX, f32::min) - GAP.x;
    let area = |vertex: &Vertex| {
        Rect::at(Vec2::new(vertex.across - vertex.size.x / 2.0 - left, tops[vertex.layer]), vertex.size)
    };
    let mut canvas = Canvas::default();
    for way in &ways {
        let mut points = vec![area(&vertices[way[0]]).centre()];
        for [from, to] in way.array_windows().map(|pair: &[usize; 2]| pair.map(|vertex| &vertices[vertex])) {
            let [start, end] = [
                Vec2::new(from.across - left, tops[to.layer] - GAP.y),
                Vec2::new(to.across - left, tops[to.layer] - 7.0),
            ];
            let curve = (0..=10_u8).map(|step| f32::from(step) / 10.0);
            points.extend(curve.map(|fraction| {
                Vec2::new(
                    start.lerp(end, crate::base::geometry::smoothstep(0.0, 1.0, fraction)).x,
                    start.lerp(end, fraction).y,
                )
            }));
        }
        let tip = points[points.len() - 1] + Vec2::Y * 6.0;
        canvas.stroke(shape::polyline(&points), ARROW, 1.6);
        canvas.fill(shape::polygon(&[tip, tip + Vec2::new(-5.0, -8.0), tip + Vec2::new(5.0, -8.0)]), ARROW);
    }
    for ((node, lines), vertex) in nodes.iter().zip(&lines).zip(&vertices) {
        let (line_color, weight) = if node.is_stressed { (Color::INK, 2.4) } else { (ARROW, 1.0) };
        canvas.outlined(shape::rounded(area(vertex), 7.0), node.fill, line_color, weight);
        let mut at = Vec2::new(area(vertex).centre().x, area(vertex).min.y + PADDING);
        for (line, color) in lines {
            canvas.centred_text(line, at + Vec2::Y * line.size * (LINE_SPACING / 2.0), *color);
            at.y += line.size * LINE_SPACING;
        }
    }
    let links = nodes.iter().zip(&vertices).map(|(node, vertex)| (area(vertex), node.anchor)).collect();
    (canvas, vertices.iter().map(|vertex| area(vertex).max).fold(Vec2::ZERO, Vec2::max) + GAP.x, links)
}

/// Returns the vertices, first the nodes and then the bends, and for each arrow the vertices that it passes.
fn layered(sizes: Vec<Vec2>, arrows: &[(usize, usize)]) -> (Vec<Vertex>, Vec<Vec<usize>>) {
    let vertex = |layer: usize, size: Vec2| Vertex { layer, size, across: 0.0, neighbours: Default::default() };
    let mut vertices = Vec::from_iter(sizes.into_iter().map(|size| vertex(0, size)));
    for node in 0..vertices.len() {
        vertices[node].layer =
            arrows.iter().filter(|arrow| arrow.1 == node).map(|arrow| vertices[arrow.0].layer + 1).max().unwrap_or(0);
    }
    // What needs nothing sits just above its first use.
    for node in (0..vertices.len()).filter(|&node| arrows.iter().all(|arrow| arrow.1 != node)) {
        vertices[node].layer =
            arrows.iter().filter(|arrow| arrow.0 == node).map(|arrow| vertices[arrow.1].layer - 1).min().unwrap_or(0);
    }
    let mut ways = Vec::new();
    for &(from, to) in arrows {
        let first_bend = vertices.len();
        vertices.extend((vertices[from].layer + 1..vertices[to].layer).map(|layer| vertex(layer, Vec2::ZERO)));
        let way = Vec::from_iter([from].into_iter().chain(first_bend..vertices.len()).chain([to]));
        for &[upper, lower] in way.array_windows() {
            vertices[lower].neighbours[0].push(upper);
            vertices[upper].neighbours[1].push(lower);
        }
        ways.push(way);
    }
    (vertices, ways)
}

/// Sweeps down and up, moving each vertex toward the barycentre of its neighbours in the layer before. Returns the
/// vertices of each layer.
fn arrange(vertices: &mut [Vertex]) -> Vec<Vec<usize>> {
    let mut layers = vec![Vec::new(); vertices.iter().map(|vertex| vertex.layer + 1).max().unwrap_or(0)];
    (0..vertices.len()).for_each(|vertex| layers[vertices[vertex].layer].push(vertex));
    for side in [0, 1].repeat(SWEEPS) {
        for index in 0..layers.len() {
            let index = if side == 0 { index } else { layers.len() - 1 - index };
            let barycentre = |vertex: &Vertex| match &vertex.neighbours[side][..] {
                [] => vertex.across,
                others => others.iter().map(|&other| vertices[other].across).sum::<f32>() / others.len() as f32,
            };
            let mut barycentres =
                Vec::from_iter(layers[index].iter().map(|&vertex| (vertex, barycentre(&vertices[vertex]))));
            barycentres.sort_by(|a, b| a.1.total_cmp(&b.1));
            layers[index] = barycentres.iter().map(|barycentre| barycentre.0).collect();
            spread(vertices, &barycentres);
        }
    }
    layers
}

/// Puts vertices, in order, as near to their barycentres as they can be without touching. Runs that collide move as
/// one.
fn spread(vertices: &mut [Vertex], barycentres: &[(usize, f32)]) {
    let (mut offsets, mut reached) = (Vec::new(), 0.0);
    let mut runs: Vec<(f32, usize)> = Vec::new();
    for &(vertex, barycentre) in barycentres {
        offsets.push(reached + vertices[vertex].size.x / 2.0);
        reached += vertices[vertex].size.x + GAP.x;
        let mut run = (barycentre - offsets[offsets.len() - 1], 1);
        while let Some(last) = runs.pop_if(|last| last.0 / last.1 as f32 > run.0 / run.1 as f32) {
            run = (run.0 + last.0, run.1 + last.1);
        }
        runs.push(run);
    }
    let shifts = runs.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f32, count));
    shifts
        .zip(barycentres)
        .zip(offsets)
        .for_each(|((shift, barycentre), offset)| vertices[barycentre.0].across = shift + offset);
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_arrow_that_others_imply_is_left_out() {
        assert_eq!(
            super::transitive_reduction(4, vec![(0, 3), (0, 1), (1, 2), (2, 3), (0, 2), (1, 2)]),
            [(0, 1), (1, 2), (2, 3)]
        );
    }
}
