//! Charts of what makes what possible: in one solution, and in all of them together.

use std::collections::{BTreeMap, BTreeSet};

use super::chart::{Anchor, Chart};
use super::graph::{self, GOAL, Node};
use crate::base::geometry::Color;
use crate::film::board::storyline::Storyline;
use crate::film::board::style::MUTED;
use crate::film::stage::Stage;
use crate::graphics::text::TextStyle;
use crate::level::story::Cause;
use crate::level::wording::{captions, chip_of, goal_chips};

const REACTION: Color = Color::hex(0xDCE9F5);

struct ChartedEvent {
    /// The key is the same for the same step or reaction in any story, if it has happened as often before.
    key: String,
    text: String,
    /// Later events need these changes that it makes.
    gives: BTreeSet<String>,
    fill: Color,
    anchor: Anchor,
}

/// Returns the moves of a story, whatever else leads to its goal, and last the goal, with the arrows between them.
fn charted_events(
    stage: &Stage,
    Storyline { story, number, .. }: &Storyline,
) -> (Vec<ChartedEvent>, Vec<(usize, usize)>) {
    let (rules, links) = (stage.rules, story.links(stage.rules));
    let is_move = |index: usize| {
        story.events.get(index).is_none_or(|event| matches!(&event.cause, Cause::Step(step) if step.is_move(rules)))
    };
    let mut gives: BTreeMap<usize, BTreeSet<String>> = BTreeMap::new();
    for (&index, sources) in links.iter().rev() {
        if is_move(index) || gives.contains_key(&index) {
            gives.entry(index).or_default();
            sources.iter().for_each(|(source, change)| {
                gives.entry(*source).or_default().extend([chip_of(rules, stage.setting, change).text])
            });
        }
    }
    let events = Vec::from_iter(gives.keys().copied());
    let place = |event: &usize| events.partition_point(|other| other < event);
    let arrows =
        events.iter().flat_map(|event| links[event].iter().map(move |(source, _)| (place(source), place(event))));
    let arrows = graph::transitive_reduction(events.len(), arrows.collect());
    let mut times = BTreeMap::<String, usize>::new();
    let anchor = |event: Option<usize>| Anchor { number: *number, event };
    let of_event = |(index, gives): (usize, BTreeSet<String>)| match story.events.get(index) {
        Some(event) => {
            let fill = if matches!(event.cause, Cause::Step(_)) { Color::WHITE } else { REACTION };
            let name = format!("{:?} {:?}", event.cause, event.binding);
            let time = times.entry(name.clone()).and_modify(|time| *time += 1).or_default();
            ChartedEvent {
                key: format!("{name} {time}"),
                text: captions::of_event(rules, stage.setting, story, index),
                gives,
                fill,
                anchor: anchor(Some(index)),
            }
        }
        None => {
            let gives =
                goal_chips(rules, stage.setting).into_iter().map(|chip| chip.text.replacen("goal: ", "", 1)).collect();
            ChartedEvent { key: String::new(), text: "The goal".to_owned(), gives, fill: GOAL, anchor: anchor(None) }
        }
    };
    (gives.into_iter().map(of_event).collect(), arrows)
}

fn node(charted: &ChartedEvent, notes: impl IntoIterator<Item = String>, is_stressed: bool) -> Node {
    let notes = notes.into_iter().map(|note| (note, TextStyle::regular(13.0), MUTED));
    Node {
        words: [(charted.text.clone(), TextStyle::bold(15.0), Color::INK)].into_iter().chain(notes).collect(),
        fill: charted.fill,
        is_stressed,
        anchor: charted.anchor,
    }
}

pub(super) fn causal_links(stage: &Stage, storyline: &Storyline) -> Chart {
    let (charted_events, arrows) = charted_events(stage, storyline);
    let nodes =
        Vec::from_iter(charted_events.iter().map(|charted| node(charted, charted.gives.clone(), charted.fill == GOAL)));
    let (canvas, size, links) = graph::draw(&stage.workshop.typesetter, &nodes, &arrows);
    Chart {
        file: format!("{}/links.svg", storyline.id),
        title: format!("{}: what makes what possible", storyline.rank),
        key: "An arrow leads from a move to one that needs what it gives. Blue boxes are reactions.",
        canvas,
        size,
        links,
    }
}

pub(super) fn dependencies(stage: &Stage, storylines: &[&Storyline]) -> Chart {
    let mut all: Vec<(ChartedEvent, BTreeSet<usize>)> = Vec::new();
    let (mut arrows, mut known) = (BTreeSet::new(), BTreeMap::new());
    for storyline in storylines {
        let (charted_events, own_arrows) = charted_events(stage, storyline);
        let mut places = Vec::new();
        for charted in charted_events {
            let place = *known.entry(charted.key.clone()).or_insert(all.len());
            all.extend((place == all.len()).then(|| (charted, BTreeSet::new())));
            all[place].1.insert(storyline.number);
            places.push(place);
        }
        arrows.extend(own_arrows.into_iter().map(|(from, to)| (places[from], places[to])));
    }
    // Solutions may disagree on an order. The arrows that would then close a circle are left out.
    let (mut order, mut places, mut waits_for) = (Vec::new(), vec![None; all.len()], vec![0_usize; all.len()]);
    arrows.iter().for_each(|&(_, to)| waits_for[to] += 1);
    while let Some(next) = (0..all.len())
        .filter(|&node| places[node].is_none())
        .min_by_key(|&node| (all[node].0.fill == GOAL, waits_for[node]))
    {
        arrows.range((next, 0)..(next + 1, 0)).for_each(|&(_, to)| waits_for[to] -= 1);
        places[next] = Some(order.len());
        order.push(next);
    }
    let arrows = arrows.iter().filter_map(|&(from, to)| places[from].zip(places[to]));
    let arrows = Vec::from_iter(arrows.filter(|(from, to)| from < to));
    let nodes = order.iter().map(|&index| {
        let (charted, numbers) = &all[index];
        let is_in_all = numbers.len() == storylines.len();
        let list = Vec::from_iter(numbers.iter().map(usize::to_string)).join(", ");
        node(
            charted,
            if is_in_all { Vec::from_iter(charted.gives.clone()) } else { vec![format!("in {list}")] },
            is_in_all,
        )
    });
    let (canvas, size, links) = graph::draw(&stage.workshop.typesetter, &nodes.collect::<Vec<_>>(), &arrows);
    Chart {
        file: "charts/dependencies.svg".to_owned(),
        title: "Puzzle dependencies".to_owned(),
        key: "An arrow leads from a move to one that some solution needs it for. Heavy boxes are in every solution drawn; the others say which they are in.",
        canvas,
        size,
        links,
    }
}
