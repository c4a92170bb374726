//! Holds the tree of kinds, with the entities that belong to each.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::Node;
use crate::level::reader::values::{name_of, named_entries};

pub(crate) const HERO: &str = "hero";

pub(crate) struct Kind {
    pub sort: Sort,
    /// These are the folded names of the kind itself and then of its ancestors.
    pub lineage: Vec<String>,
    pub members: Vec<EntityId>,
}

pub(crate) struct Kinds {
    /// The keys are folded.
    by_name: FxHashMap<String, Kind>,
    /// These kinds' own declarations failed, so their uses need no second error.
    broken: Vec<String>,
}

impl Default for Kinds {
    /// Returns the built-in kinds.
    fn default() -> Self {
        let built_in = [
            ("room", Sort::Room, None),
            ("door", Sort::Door, None),
            ("character", Sort::Character, None),
            ("thing", Sort::Thing, None),
            ("item", Sort::Thing, Some("thing")),
            ("fixture", Sort::Thing, Some("thing")),
            (HERO, Sort::Character, None),
        ];
        let kinds = built_in.map(|(name, sort, parent)| {
            let lineage = [name].into_iter().chain(parent).map(str::to_owned).collect();
            (name.to_owned(), Kind { sort, lineage, members: Vec::new() })
        });
        Self { by_name: kinds.into_iter().collect(), broken: Vec::new() }
    }
}

impl Kinds {
    pub fn get(&self, word: &str) -> Option<&Kind> {
        self.by_name.get(&fold(word))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Kind)> {
        self.by_name.iter().map(|(name, kind)| (name.as_str(), kind))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.keys().map(String::as_str)
    }

    pub fn is_broken(&self, word: &str) -> bool {
        self.broken.contains(&fold(word))
    }

    /// `kind` is folded. Members must be added in the order of their ids.
    pub fn add_member(&mut self, kind: &str, entity: EntityId) {
        if let Some(kind) = self.by_name.get_mut(kind) {
            kind.members.push(entity);
        }
    }

    /// Adds the kinds of the `kinds` section.
    pub fn declare(&mut self, section: Option<&Node>, report: &mut Report) {
        let mut waiting = Vec::new();
        for (name, key, value) in named_entries(section, report) {
            if self.by_name.contains_key(&fold(name)) {
                let error = Diagnostic::error(format!("the kind `{name}` is built in")).at(&key.span);
                report.add(error.hint("remove this line, or choose another name"));
            } else if let Some(parent) = report.take(name_of(value)) {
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
                report.add(error.hint("write `character`, and list the heroes under `hero:`"));
            } else if ancestors.by_ref().take(waiting.len()).any(|ancestor| ancestor == name) {
                let error = Diagnostic::error(format!("the kind `{name}` descends from itself")).at(&node.span);
                report.add(error.hint("give it a built-in parent: room, door, character, item or fixture"));
            } else if waiting.iter().all(|(other, ..)| other != parent) {
                report.add(self.unknown_kind(node));
            }
        }
        self.broken = waiting.into_iter().map(|(name, ..)| name).collect();
    }

    fn derive_kind(&mut self, name: &str, parent: &str) -> bool {
        let Some(parent) = self.by_name.get(parent) else { return false };
        let lineage = [name.to_owned()].into_iter().chain(parent.lineage.iter().cloned()).collect();
        self.by_name.insert(name.to_owned(), Kind { sort: parent.sort, lineage, members: Vec::new() });
        true
    }

    fn unknown_kind(&self, node: &Node) -> Diagnostic {
        let word = node.text().unwrap_or_default();
        let error = Diagnostic::error(format!("unknown kind `{word}`")).at(&node.span);
        error.suggest(word, self.names())
    }

    /// Returns the lineage of the `kind` given to something of `sort`, or of that sort's usual kind.
    pub fn lineage(&self, kind: Option<&Node>, sort: Sort, report: &mut Report) -> Vec<String> {
        let usual = if sort == Sort::Thing { "item" } else { sort.word() };
        if let Some(node) = kind
            && let Some(word) = report.take(name_of(node))
        {
            let error = match self.get(word) {
                Some(_) if fold(word) == HERO => {
                    Diagnostic::error("`hero` is not a kind to give").hint("list the heroes under `hero:`")
                }
                Some(kind) if kind.sort == sort => return kind.lineage.clone(),
                Some(kind) => {
                    Diagnostic::error(format!("`{word}` is a kind of {}, not of {}", kind.sort.word(), sort.word()))
                        .hint(format!("use a kind whose parent is `{usual}`"))
                }
                None if self.is_broken(word) => return self.lineage(None, sort, report),
                None => self.unknown_kind(node),
            };
            report.add(error.at(&node.span));
        }
        self.by_name[usual].lineage.clone()
    }
}
