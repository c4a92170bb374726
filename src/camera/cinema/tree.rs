//! Behaviour trees as they are written, which docs/cinematic.md describes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::camera::Idioms;
use crate::catalog::{self, require};
use crate::diagnostic::{Diagnostic, Error, Report, Span, Spanned};
use crate::kit::Name;
use crate::template::Templates;
use crate::yaml::{Fields, Node as Yaml, Value, keyword};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/camera-trees");

const KINDS: &[&str] = &[
    "sequence", "selector", "parallel", "loop", "assert", "wait", "set", "tree", "cut", "pan", "tilt", "track", "zoom",
    "focus",
];
/// What is on every blackboard.
pub(super) const FACTS: [&str; 10] =
    ["engaged", "idiom", "phase", "moving", "in-sight", "on-air", "new-room", "has-other", "style", "shots"];
/// Ways to place a camera that are not in `camera-idioms/`.
pub(super) const SPECIAL_IDIOMS: [&str; 5] = ["storyboard", "follow", "lead", "alongside", "wander"];

pub(super) enum Node {
    Sequence(Vec<Node>),
    Selector(Vec<Node>),
    Parallel(Vec<Node>),
    /// With no count, for ever.
    Loop(Option<u32>, Box<Node>),
    Assert(Test),
    Wait(Wait),
    Set(Vec<(String, String)>),
    Tree(Name),
    Cut(Cut),
    /// With no seconds, it takes the length of a shot.
    Move(Move, Option<f32>),
}

pub(super) struct Test {
    pub is_negated: bool,
    pub key: Name,
    /// With none, any value but `no` will do.
    pub value: Option<String>,
}

pub(super) enum Wait {
    Seconds(f32),
    Shot,
    Until(Test),
}

#[derive(Clone, Default)]
pub(super) struct Cut {
    /// The best first.
    pub idioms: Vec<Name>,
    /// With none, all who take part.
    pub on: Vec<Name>,
    pub mount: Mount,
    pub lens: Option<f32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Mount {
    #[default]
    Still,
    /// It turns to keep its subject where it is in the frame.
    Pan,
    /// It goes along with its subject.
    Track,
}

#[derive(Clone, Debug)]
pub(super) enum Move {
    /// Degrees to the left, or with none, as far as the subject.
    Pan(Option<f32>),
    Tilt(Option<f32>),
    /// Metres right, forward and up.
    Track(glam::Vec3),
    Zoom(f32),
    /// On a role, with so much of the style's blur.
    Focus(Name, f32),
}

pub(crate) struct Trees(BTreeMap<String, Node>);

impl Trees {
    pub fn load(own_folders: &[PathBuf], idioms: &Idioms, templates: &Templates) -> Result<Self, Error> {
        let (mut report, mut trees) = (Report::default(), BTreeMap::new());
        for (name, file) in catalog::read_files("camera-trees", &BUILT_IN, own_folders, &mut report)? {
            let root = Fields::read(&file, "a camera tree's file", &["root"], &mut report).get("root");
            let missing = || {
                Diagnostic::error(format!("the camera tree `{name}` has no `root`"))
                    .at(&file.span)
                    .hint("add a line such as `root: {cut: full}`")
            };
            let root = report.take(root.ok_or_else(missing)).and_then(|root| read(root, &mut report));
            trees.extend(root.map(|root| (name, root)));
        }
        let trees = Self(trees);
        if !report.has_errors() {
            trees.check(idioms, &mut report);
            templates.all().flat_map(|template| &template.coverage).for_each(|name| trees.require(name, &mut report));
        }
        report.finish().map(|_| trees)
    }

    pub(super) fn find(&self, name: &str) -> Option<&Node> {
        self.0.get(&keyword(name))
    }

    pub(super) fn require(&self, name: &Name, report: &mut Report) {
        require("camera tree", name, &self.0, report);
    }

    fn check(&self, idioms: &Idioms, report: &mut Report) {
        let nodes = Vec::from_iter(self.0.values().flat_map(Node::all));
        let set = nodes.iter().flat_map(|node| if let Node::Set(entries) = node { &entries[..] } else { &[] });
        let keys = BTreeMap::from_iter(set.map(|(key, _)| key.as_str()).chain(FACTS).map(|key| (key.to_owned(), ())));
        // Gives the name, unless it is one to be looked up.
        let literal = |name: &Name, report: &mut Report| {
            let key =
                name.value.strip_prefix('$').map(|key| Spanned { value: key.to_owned(), span: name.span.clone() });
            key.iter().for_each(|key| require("blackboard key", key, &keys, report));
            key.is_none().then(|| name.clone())
        };
        let roles = BTreeMap::from_iter(["actor", "other", "all"].map(|role| (role.to_owned(), ())));
        let role = |name: &Name, report: &mut Report| {
            literal(name, report).iter().for_each(|name| require("role", name, &roles, report))
        };
        for node in nodes {
            match node {
                Node::Assert(test) | Node::Wait(Wait::Until(test)) => {
                    require("blackboard key", &test.key, &keys, report)
                }
                Node::Tree(name) => literal(name, report).iter().for_each(|name| self.require(name, report)),
                Node::Move(Move::Focus(on, _), _) => role(on, report),
                Node::Cut(cut) => {
                    cut.on.iter().for_each(|name| role(name, report));
                    for name in &cut.idioms {
                        literal(name, report).iter().for_each(|name| idioms.require(name, &SPECIAL_IDIOMS, report));
                    }
                }
                _ => {}
            }
        }
        for name in self.0.keys() {
            if let Some(span) = self.call_of(name, name, &mut BTreeSet::new()) {
                report.add(
                    Diagnostic::error(format!("the camera tree `{name}` uses itself"))
                        .at(span)
                        .hint("use `loop` to repeat"),
                );
            }
        }
    }

    /// Where `caller`, or a tree that it uses, uses `wanted`.
    fn call_of(&self, wanted: &str, caller: &str, visited: &mut BTreeSet<String>) -> Option<&Span> {
        self.find(caller)?.all().into_iter().find_map(|node| match node {
            Node::Tree(name) if keyword(&name.value) == wanted => Some(&name.span),
            Node::Tree(name) if visited.insert(keyword(&name.value)) => self.call_of(wanted, &name.value, visited),
            _ => None,
        })
    }
}

impl Node {
    /// Itself, and all below it.
    fn all(&self) -> Vec<&Node> {
        let children = match self {
            Node::Sequence(children) | Node::Selector(children) | Node::Parallel(children) => &children[..],
            Node::Loop(_, child) => std::slice::from_ref(&**child),
            _ => &[],
        };
        [self].into_iter().chain(children.iter().flat_map(Node::all)).collect()
    }
}

fn read(yaml: &Yaml, report: &mut Report) -> Option<Node> {
    let fields = Fields::read(yaml, "a node of a camera tree", KINDS, report);
    let [(kind, value)] = Vec::from_iter(KINDS.iter().filter_map(|&kind| Some((kind, fields.written(kind)?))))[..]
    else {
        if !fields.has_unknown_keys && yaml.entries().is_ok() {
            report.add(
                Diagnostic::error("a node has exactly one key")
                    .at(&yaml.span)
                    .hint(format!("the keys are {}", KINDS.join(", "))),
            );
        }
        return None;
    };
    let mut children = || Vec::from_iter(value.items().iter().filter_map(|child| read(child, report)));
    Some(match kind {
        "sequence" => Node::Sequence(children()),
        "selector" => Node::Selector(children()),
        "parallel" => Node::Parallel(children()),
        "loop"
            if value.entries().is_ok_and(|entries| {
                entries.iter().any(|(key, _)| key.text().is_ok_and(|key| keyword(key) == "do"))
            }) =>
        {
            let fields = Fields::read(value, "a loop", &["times", "do"], report);
            let times = fields.value("times", |node| node.within(1.0..=1e6).and(node.integer()), report);
            let body = fields.items("do").iter().filter_map(|child| read(child, report)).collect();
            Node::Loop(times.map(|times| times as u32), Box::new(Node::Sequence(body)))
        }
        "loop" => Node::Loop(None, Box::new(Node::Sequence(children()))),
        "assert" => Node::Assert(report.take(test(value, 0))?),
        "wait" => Node::Wait(
            report.take(match value.text().map(keyword).as_deref() {
                Ok("shot") => Ok(Wait::Shot),
                Ok(text) if text.starts_with("until-") => test(value, 1).map(Wait::Until),
                _ => value
                    .within(0.0..=3600.0)
                    .map(Wait::Seconds)
                    .map_err(|error| error.hint("write seconds, `shot`, or `until` and a test")),
            })?,
        ),
        "set" => {
            let entry = |(key, value): &(Yaml, Yaml)| Ok((keyword(key.text()?), keyword(value.text()?)));
            Node::Set(report.take(value.entries().and_then(|entries| entries.iter().map(entry).collect()))?)
        }
        "tree" => Node::Tree(report.take(value.spanned_text())?),
        "cut" => Node::Cut(cut(value, report)),
        _ => movement(kind, value, report)?,
    })
}

fn test(yaml: &Yaml, skipped: usize) -> Result<Test, Diagnostic> {
    let words = Vec::from_iter(yaml.text()?.split_whitespace().skip(skipped).map(keyword));
    let (is_negated, key, value) = match Vec::from_iter(words.iter().map(String::as_str))[..] {
        [key] => (false, key, None),
        ["not", key] => (true, key, None),
        [key, "is", value] => (false, key, Some(value)),
        [key, "is", "not", value] => (true, key, Some(value)),
        _ => return Err(yaml.expected("a test").hint("write `KEY`, `not KEY`, `KEY is VALUE` or `KEY is not VALUE`")),
    };
    Ok(Test {
        is_negated,
        key: Spanned { value: key.to_owned(), span: yaml.span.clone() },
        value: value.map(str::to_owned),
    })
}

fn names(items: &[Yaml], report: &mut Report) -> Vec<Name> {
    items.iter().filter_map(|item| report.take(item.spanned_text())).collect()
}

fn cut(yaml: &Yaml, report: &mut Report) -> Cut {
    let cut = match yaml.value {
        Value::Map(_) => {
            let fields = Fields::read(yaml, "a cut", &["idiom", "on", "move", "lens"], report);
            Cut {
                idioms: names(fields.items("idiom"), report),
                on: names(fields.items("on"), report),
                mount: fields.value("move", Yaml::read, report).unwrap_or_default(),
                lens: fields.value("lens", |node| node.within(10.0..=300.0), report),
            }
        }
        _ => Cut { idioms: names(yaml.items(), report), ..Cut::default() },
    };
    if cut.idioms.is_empty() {
        report.add(
            Diagnostic::error("a cut needs an idiom").at(&yaml.span).hint("write `cut: full`, or `cut: {idiom: full}`"),
        );
    }
    cut
}

fn movement(kind: &str, yaml: &Yaml, report: &mut Report) -> Option<Node> {
    let keys: &[&str] = if kind == "focus" { &["on", "blur", "seconds"] } else { &["by", "seconds"] };
    let fields = matches!(yaml.value, Value::Map(_)).then(|| Fields::read(yaml, &format!("a `{kind}`"), keys, report));
    let (amount, fields) =
        (fields.as_ref().and_then(|fields| fields.get(keys[0])).unwrap_or(yaml), fields.unwrap_or_default());
    let degrees = || {
        if amount.text().is_ok_and(|text| keyword(text) == "subject") {
            Ok(None)
        } else {
            amount.within(-360.0..=360.0).map(Some)
        }
    };
    let movement = match (kind, amount.items()) {
        ("pan", _) => degrees().map(Move::Pan),
        ("tilt", _) => degrees().map(Move::Tilt),
        ("zoom", _) => amount.within(0.2..=5.0).map(Move::Zoom),
        ("focus", _) => {
            let blur = fields.value("blur", |node| node.within(0.0..=1.0), report);
            amount.spanned_text().map(|on| Move::Focus(on, blur.unwrap_or(1.0)))
        }
        (_, [_, _, _]) => amount
            .items()
            .iter()
            .map(|item| item.within(-50.0..=50.0))
            .collect::<Result<Vec<_>, _>>()
            .map(|by| Move::Track(glam::Vec3::from_slice(&by))),
        _ => Err(amount.expected("three numbers").hint("write `[right, forward, up]`, in metres")),
    };
    let seconds = fields.value("seconds", |node| node.within(0.0..=600.0), report);
    Some(Node::Move(report.take(movement)?, seconds.or((kind == "focus").then_some(0.0))))
}
