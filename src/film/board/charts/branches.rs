//! A tree of where the solutions part ways.

use super::chart::{Anchor, Chart};
use super::graph::{self, GOAL, Node};
use crate::base::geometry::Color;
use crate::film::board::storyline::Storyline;
use crate::film::board::style::MUTED;
use crate::film::stage::Stage;
use crate::graphics::text::TextStyle;
use crate::level::story::Cause;
use crate::level::wording::captions;

const MAX_MOVES_PER_BOX: usize = 5;

/// This is a solution with those of its moves that are not in the tree yet. Each is a step's text, its sentence and its
/// event.
type Rest<'s> = (&'s Storyline, Vec<(String, String, usize)>);

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    arrows: Vec<(usize, usize)>,
}

impl Tree {
    fn add(
        &mut self,
        parent: Option<usize>,
        words: Vec<(String, TextStyle, Color)>,
        fill: Color,
        anchor: Anchor,
    ) -> usize {
        self.arrows.extend(parent.map(|parent| (parent, self.nodes.len())));
        self.nodes.push(Node { words, fill, is_stressed: fill == GOAL, anchor });
        self.nodes.len() - 1
    }

    /// A box holds the moves that all of `group` make next.
    fn grow(&mut self, parent: Option<usize>, mut group: Vec<Rest>) {
        let is_shared =
            |nth: &usize| group.iter().all(|(_, moves)| moves.get(*nth).map(|one| &one.0) == Some(&group[0].1[*nth].0));
        let shared = (0..group[0].1.len()).take_while(is_shared).count();
        let sentences = group[0].1[..shared]
            .iter()
            .map(|(_, sentence, _)| (sentence.clone(), TextStyle::regular(14.0), Color::INK));
        let start = parent.is_none().then(|| ("Start".to_owned(), TextStyle::bold(15.0), Color::INK));
        let mut words = Vec::from_iter(start.into_iter().chain(sentences));
        if words.len() > MAX_MOVES_PER_BOX + 1 {
            let cut = MAX_MOVES_PER_BOX - 2..words.len() - 2;
            words.splice(cut.clone(), [(format!("… {} more moves", cut.len()), TextStyle::regular(13.0), MUTED)]);
        }
        let first = group[0].1.first().filter(|_| shared > 0).map_or(0, |first| first.2);
        let node = self.add(parent, words, Color::WHITE, Anchor { number: group[0].0.number, event: Some(first) });
        group.iter_mut().for_each(|(_, moves)| drop(moves.drain(..shared)));
        while let Some((storyline, moves)) = group.first() {
            let Some((next, ..)) = moves.first().cloned() else {
                let title = (storyline.title(), TextStyle::bold(14.0), Color::INK);
                self.add(
                    Some(node),
                    vec![title, (format!("cost {}", storyline.cost), TextStyle::regular(13.0), MUTED)],
                    GOAL,
                    Anchor { number: storyline.number, event: None },
                );
                group.remove(0);
                continue;
            };
            let branch =
                group.extract_if(.., |(_, moves)| moves.first().is_some_and(|first| first.0 == next)).collect();
            self.grow(Some(node), branch);
        }
    }
}

pub(super) fn branches(stage: &Stage, storylines: &[&Storyline]) -> Chart {
    let moves_of = |storyline: &Storyline| {
        let moves = storyline.story.events.iter().enumerate().filter_map(|(index, event)| match &event.cause {
            Cause::Step(step) if step.is_move(stage.rules) => Some((
                step.text(stage.rules),
                captions::of_event(stage.rules, stage.setting, &storyline.story, index),
                index,
            )),
            _ => None,
        });
        moves.collect()
    };
    let mut tree = Tree::default();
    tree.grow(None, storylines.iter().map(|&storyline| (storyline, moves_of(storyline))).collect());
    let (canvas, size, links) = graph::draw(&stage.workshop.typesetter, &tree.nodes, &tree.arrows);
    Chart {
        file: "charts/branches.svg".to_owned(),
        title: "Where the solutions part ways".to_owned(),
        key: "The moves of each solution's plan, in order, from the top down. Plans share a box for as long as they agree.",
        canvas,
        size,
        links,
    }
}
