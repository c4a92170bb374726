//! Reads what a mapping file says of the game as a whole.

use glam::{DVec2, IVec2};

use super::answers::{word, yes};
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::yaml::{Fields, Node, Value};

/// A setting that is `None` has not been given, so it is guessed.
#[derive(Default)]
pub(crate) struct Settings {
    pub theme: String,
    /// The side of a cell and the widest gap are in metres.
    pub cell: f64,
    pub widest_gap: f64,
    pub is_side_view: Option<bool>,
    pub jump: Option<Jump>,
    /// The hero of a side view is this many cells wide and high.
    pub hero_size: Option<IVec2>,
    pub climbs_walls: bool,
    /// If this is true, a hazard sends the hero back to the start with all that they have.
    pub respawns: Option<bool>,
    pub uses_keys_up: Option<bool>,
    /// If this is set, one of the keys that a lock lists is enough.
    pub takes_any_key: bool,
    pub needs_all_switches: Option<bool>,
    pub channel_scope: Option<Scope>,
    pub key_scope: Option<Scope>,
    pub world: Option<World>,
    /// Only these levels are played, in this order.
    pub levels: Vec<Spanned<String>>,
    pub skipped_levels: Vec<Spanned<String>>,
    pub start: Option<Spanned<Spot>>,
    pub goal: Option<Spanned<Spot>>,
}

/// A jump reaches a ledge that is `height` cells up, and clears a gap of `length` cells on level ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Jump {
    pub height: i32,
    pub length: i32,
}

/// Says how the hero gets from level to level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum World {
    /// The exit of each leads to the start of the next.
    InTurn,
    /// They are joined where their open edges meet, and by the ways that lead from one to another.
    Joined,
    /// Only those ways join them.
    Linked,
}

/// Says how far a channel or a key works.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    /// A lock heeds only what the hero can get to just before it, with no other door between.
    Room,
    Level,
    Map,
}

#[derive(Clone)]
pub(crate) enum Spot {
    /// This is the name of a class, an entity or a level.
    Named(String),
    /// This is a cell, counted from the corner of a level.
    At { level: Option<String>, cell: DVec2 },
}

#[rustfmt::skip]
pub(super) const KEYS: &[&str] = &[
    "format", "names", "fields", "looks", "vague", "barriers", "side-view", "theme", "cell", "widest-gap", "view",
    "jump", "hero-size", "climbs-walls", "respawns", "keys", "key-lists", "switches", "channel-scope", "key-scope",
    "world", "levels", "skip-levels", "start", "goal",
];

impl Settings {
    /// Levels that are played in turn keep their keys to themselves, unless the mapping says otherwise.
    pub fn keeps_keys_in_level(&self, is_in_turn: bool) -> bool {
        self.key_scope.map_or(is_in_turn, |scope| scope == Scope::Level)
    }

    /// What `top` gives replaces what an earlier file gave.
    pub(super) fn add(&mut self, top: &Fields, report: &mut Report) {
        top.value("theme", Node::text, report).into_iter().for_each(|theme| self.theme = theme.to_owned());
        let mut metres = |key, range| top.value(key, |node| node.within(range).and_then(|_| node.number()), report);
        self.cell = metres("cell", 0.1..=100.0).unwrap_or(self.cell);
        self.widest_gap = metres("widest-gap", 0.0..=10.0).unwrap_or(self.widest_gap);

        let mut either = |key, [one, other]: [&'static str; 2]| {
            top.value(key, |node| word(node, &[(one, true), (other, false)], "choice"), report)
        };
        self.is_side_view = either("view", ["side", "top-down"]).or(self.is_side_view);
        self.uses_keys_up = either("keys", ["used-up", "kept"]).or(self.uses_keys_up);
        self.takes_any_key = either("key-lists", ["any", "all"]).unwrap_or(self.takes_any_key);
        self.needs_all_switches = either("switches", ["all", "any"]).or(self.needs_all_switches);
        let worlds = [("in-turn", World::InTurn), ("joined", World::Joined), ("linked", World::Linked)];
        self.world = top.value("world", |node| word(node, &worlds, "choice"), report).or(self.world);
        let scopes = [("level", Scope::Level), ("map", Scope::Map), ("room", Scope::Room)];
        self.channel_scope =
            top.value("channel-scope", |node| word(node, &scopes, "scope"), report).or(self.channel_scope);
        self.key_scope = top.value("key-scope", |node| word(node, &scopes[..2], "scope"), report).or(self.key_scope);
        self.climbs_walls = top.value("climbs-walls", yes, report).unwrap_or(self.climbs_walls);
        self.respawns = top.value("respawns", yes, report).or(self.respawns);
        self.jump = top.get("jump").and_then(|node| jump(node, report)).or(self.jump);
        self.hero_size = top.value("hero-size", size, report).or(self.hero_size);

        for (key, levels) in [("levels", &mut self.levels), ("skip-levels", &mut self.skipped_levels)] {
            if top.get(key).is_some() {
                *levels = top.items(key).iter().filter_map(|node| report.take(node.spanned_text())).collect();
            }
        }
        for (key, own) in [("start", &mut self.start), ("goal", &mut self.goal)] {
            *own = top.get(key).and_then(|node| spot(node, report)).or(own.take());
        }
    }
}

fn jump(node: &Node, report: &mut Report) -> Option<Jump> {
    let fields = Fields::read(node, "`jump`", &["height", "length"], report);
    if fields.get("height").is_none() || fields.get("length").is_none() {
        report.add(node.expected("a height and a length, as in `{height: 3, length: 4}`"));
    }
    let [height, length] = ["height", "length"].map(|key| fields.value(key, |node| node.whole(0..=100), report));
    Some(Jump { height: height?, length: length? })
}

fn size(node: &Node) -> Result<IVec2, Diagnostic> {
    let [width, height] = node.items() else { return Err(node.expected("a width and a height, as in `[1, 2]`")) };
    Ok(IVec2::new(width.whole(1..=8)?, height.whole(1..=8)?))
}

fn spot(node: &Node, report: &mut Report) -> Option<Spanned<Spot>> {
    let cell = |node: &Node| match node.items() {
        [x, y] => Ok(DVec2::new(x.integer()?.into(), y.integer()?.into())),
        _ => Err(node.expected("a cell, as in `[3, 4]`")),
    };
    let value = match node.value {
        Value::Scalar { .. } => Spot::Named(report.take(node.text())?.to_owned()),
        Value::List(_) => Spot::At { level: None, cell: report.take(cell(node))? },
        Value::Map(_) => {
            let fields = Fields::read(node, "a place", &["level", "at"], report);
            let level = fields.value("level", Node::text, report).map(str::to_owned);
            Spot::At { level, cell: report.take(cell(fields.get("at").unwrap_or(node)))? }
        }
    };
    Some(Spanned { value, span: node.span.clone() })
}
