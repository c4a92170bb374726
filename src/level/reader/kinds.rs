//! The tree of kinds.

use super::Reader;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::Node;

pub(super) const HERO: &str = "hero";

pub(super) struct Kind {
    pub sort: Sort,
    /// The kind itself, then its ancestors, folded.
    pub lineage: Vec<String>,
    pub members: Vec<EntityId>,
}

impl Reader {
    pub(super) fn kinds(&mut self, section: Option<&Node>) {
        for (name, sort, parent) in [
            ("room", Sort::Room, None),
            ("door", Sort::Door, None),
            ("character", Sort::Character, None),
            ("thing", Sort::Thing, None),
            ("item", Sort::Thing, Some("thing")),
            ("fixture", Sort::Thing, Some("thing")),
            (HERO, Sort::Character, None),
        ] {
            let lineage = [name].into_iter().chain(parent).map(str::to_owned).collect();
            self.names.kinds.insert(name.to_owned(), Kind { sort, lineage, members: Vec::new() });
        }
        let mut waiting = Vec::new();
        for (name, key, value) in self.section(section) {
            if self.names.kinds.contains_key(&fold(name)) {
                let error = Diagnostic::error(format!("the kind `{name}` is built in")).at(&key.span);
                self.report.add(error.hint("remove this line, or choose another name"));
            } else if let Some(parent) = self.report.take(name_of(value)) {
                waiting.push((fold(name), fold(parent), value));
            }
        }
        // Parents may be written after their children.
        loop {
            let before = waiting.len();
            waiting.retain(|(name, parent, _)| parent == HERO || !self.derive_kind(name, parent));
            if waiting.len() == before {
                break;
            }
        }
        for (name, parent, node) in &waiting {
            let mut ancestors = std::iter::successors(Some(parent), |&kind| {
                waiting.iter().find(|(other, ..)| other == kind).map(|(_, parent, _)| parent)
            });
            if parent == HERO {
                let error = Diagnostic::error("`hero` is no parent of kinds").at(&node.span);
                self.report.add(error.hint("write `character`, and list the heroes under `hero:`"));
            } else if ancestors.by_ref().take(waiting.len()).any(|ancestor| ancestor == name) {
                let error = Diagnostic::error(format!("the kind `{name}` descends from itself")).at(&node.span);
                self.report.add(error.hint("give it a built-in parent: room, door, character, item or fixture"));
            } else if waiting.iter().all(|(other, ..)| other != parent) {
                self.report.add(self.unknown_kind(node));
            }
        }
        self.names.broken_kinds = waiting.into_iter().map(|(name, ..)| name).collect();
    }

    fn derive_kind(&mut self, name: &str, parent: &str) -> bool {
        let Some(parent) = self.names.kinds.get(parent) else { return false };
        let lineage = [name.to_owned()].into_iter().chain(parent.lineage.iter().cloned()).collect();
        self.names.kinds.insert(name.to_owned(), Kind { sort: parent.sort, lineage, members: Vec::new() });
        true
    }

    fn unknown_kind(&self, node: &Node) -> Diagnostic {
        let word = node.text().unwrap_or_default();
        let error = Diagnostic::error(format!("unknown kind `{word}`")).at(&node.span);
        error.suggest(word, self.names.kinds.keys().map(String::as_str))
    }

    /// The lineage of the `kind` given to something of `sort`, or of that sort's usual kind.
    pub(super) fn lineage(&mut self, kind: Option<&Node>, sort: Sort) -> Vec<String> {
        let usual = if sort == Sort::Thing { "item" } else { sort.word() };
        if let Some(node) = kind
            && let Some(word) = self.report.take(name_of(node))
        {
            let error = match self.names.kinds.get(&fold(word)) {
                Some(_) if fold(word) == HERO => {
                    Diagnostic::error("`hero` is not a kind to give").hint("list the heroes under `hero:`")
                }
                Some(kind) if kind.sort == sort => return kind.lineage.clone(),
                Some(kind) => {
                    Diagnostic::error(format!("`{word}` is a kind of {}, not of {}", kind.sort.word(), sort.word()))
                        .hint(format!("use a kind whose parent is `{usual}`"))
                }
                None if self.names.broken_kinds.contains(&fold(word)) => return self.lineage(None, sort),
                None => self.unknown_kind(node),
            };
            self.report.add(error.at(&node.span));
        }
        self.names.kinds[usual].lineage.clone()
    }
}
