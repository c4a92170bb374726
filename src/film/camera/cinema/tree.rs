//! Loads the behaviour trees that docs/cinematic.md describes, and checks the names in them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::node::{Move, Node, Wait};
use super::tree_reading::read;
use crate::base::catalog::{self, require};
use crate::base::diagnostic::{Diagnostic, Error, Report, Span, Spanned};
use crate::base::yaml::{Fields, keyword};
use crate::film::camera::idiom::Idioms;
use crate::film::kit::Name;
use crate::film::template::Templates;

/// These keys are on every blackboard.
pub(super) const FACTS: [&str; 10] =
    ["engaged", "idiom", "phase", "moving", "in-sight", "on-air", "new-room", "has-other", "style", "shots"];
/// These ways to place a camera are not in `camera-idioms/`.
pub(super) const SPECIAL_IDIOMS: [&str; 5] = ["storyboard", "follow", "lead", "alongside", "wander"];

pub(crate) struct Trees(BTreeMap<String, Node>);

impl Trees {
    pub fn load(own_folders: &[PathBuf], idioms: &Idioms, templates: &Templates) -> Result<Self, Error> {
        let (mut report, mut trees) = (Report::default(), BTreeMap::new());
        for (name, file) in catalog::read_files("camera-trees", own_folders, &mut report)? {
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
        // This gives the name, unless it is one to be looked up.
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

    /// Finds where `caller`, or a tree that it uses, uses `wanted`.
    fn call_of(&self, wanted: &str, caller: &str, visited: &mut BTreeSet<String>) -> Option<&Span> {
        self.find(caller)?.all().into_iter().find_map(|node| match node {
            Node::Tree(name) if keyword(&name.value) == wanted => Some(&name.span),
            Node::Tree(name) if visited.insert(keyword(&name.value)) => self.call_of(wanted, &name.value, visited),
            _ => None,
        })
    }
}
