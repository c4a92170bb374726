//! Finds known words in a game's names: those of `names`, `fields` and `looks`, built in or the designer's.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::roles::{MEANINGS, Meaning, ROLES, Role};
use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::yaml::{Fields, Node};
use crate::import::words::{position, stems, words};

pub(super) const MAX_ENTRIES: usize = 5000;

struct Entry<T> {
    phrase: Vec<String>,
    value: T,
    /// The designer wrote the entry here. A built-in entry has no span.
    span: Option<Span>,
    is_used: Cell<bool>,
}

/// Says how sure a reading is. The surest comes last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    /// It rests on a word that often means something else, or on none.
    #[default]
    Vague,
    Named,
    /// The designer's mapping says so.
    Told,
}

#[derive(Default)]
pub(crate) struct Vocabulary {
    names: Vec<Entry<Role>>,
    fields: Vec<Entry<Meaning>>,
    looks: Vec<Entry<String>>,
    vague: Vec<Vec<String>>,
    barriers: Vec<Vec<String>>,
    side_view: Vec<Vec<String>>,
    /// These caches have the entry that each name so far has matched: in part, in whole, and as a field.
    found: [RefCell<FxHashMap<String, Option<usize>>>; 3],
}

impl Vocabulary {
    pub(super) fn add(&mut self, top: &Fields, is_own: bool, report: &mut Report) {
        self.names.extend(section(top.get("names"), "`names`", ROLES, is_own, report));
        self.fields.extend(section(top.get("fields"), "`fields`", MEANINGS, is_own, report));
        for (name, look) in top.value("looks", Node::entries, report).unwrap_or_default() {
            self.looks.extend(report.take(look.text().and_then(|look| entry(name, look.to_owned(), is_own))));
        }
        for (key, phrases) in
            [("vague", &mut self.vague), ("barriers", &mut self.barriers), ("side-view", &mut self.side_view)]
        {
            phrases.extend(top.items(key).iter().filter_map(|node| report.take(node.text())).map(stems));
        }
    }

    fn cached(&self, cache: usize, name: &str, search: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let known = self.found[cache].borrow().get(name).copied();
        known.unwrap_or_else(|| *self.found[cache].borrow_mut().entry(name.to_owned()).or_insert(search()))
    }

    fn rated(&self, index: usize) -> (Role, Basis) {
        let entry = self.names[index].used();
        let usual = if self.vague.contains(&entry.phrase) { Basis::Vague } else { Basis::Named };
        (entry.value, if entry.span.is_some() { Basis::Told } else { usual })
    }

    /// The longest phrase in `name` wins. Then `Key_Vault` goes by its first word, but `VaultKey` and `vault_key` by
    /// their last.
    pub fn role_in(&self, name: &str) -> Option<(Role, Basis)> {
        let search = || {
            let own = stems(name);
            let is_prefixed =
                name.contains(':') || name.split('_').skip(1).any(|part| part.starts_with(char::is_uppercase));
            let ranked = self.names.iter().enumerate().filter_map(|(index, entry)| {
                let at = position(&own, &entry.phrase)?;
                let (is_clear, place) =
                    (!self.vague.contains(&entry.phrase), if is_prefixed { own.len() - at } else { at });
                Some((entry.span.is_some(), is_clear, entry.phrase.len(), place, index))
            });
            ranked.max().map(|(.., index)| index)
        };
        self.cached(0, name, search).map(|index| self.rated(index))
    }

    /// Returns the role for which all of `name` is a word.
    pub fn role_of_whole(&self, name: &str) -> Option<(Role, Basis)> {
        self.cached(1, name, || whole(&self.names, name)).map(|index| self.rated(index))
    }

    pub fn role_named(&self, name: &str) -> Option<Role> {
        self.role_in(name).map(|(role, _)| role)
    }

    /// Returns whether `name` is the plural of a known name, as `Doors` is.
    pub fn is_plural(&self, name: &str) -> bool {
        words(name) != stems(name) && self.role_of_whole(name).is_some()
    }

    /// Returns the words that tell a name from others of its role. `Red_Key` and `red` have the same.
    pub fn qualifiers(&self, name: &str, role: Role) -> Vec<String> {
        let is_role = |word: &str| self.role_of_whole(word).is_some_and(|own| own.0 == role && own.1 != Basis::Told);
        let is_telling = |word: &String| !is_role(word) && self.meaning(word) != Some(Meaning::Locked);
        Vec::from_iter(words(name).into_iter().filter(is_telling))
    }

    /// A field that so much as mentions a key is about one, so that no lock is missed.
    pub fn meaning(&self, field: &str) -> Option<Meaning> {
        let mentioned = || self.mention(field, Meaning::Key).or_else(|| self.mention(field, Meaning::Locked));
        self.cached(2, field, || whole(&self.fields, field).or_else(mentioned)).map(|at| self.fields[at].used().value)
    }

    fn mention(&self, name: &str, meaning: Meaning) -> Option<usize> {
        let own = stems(name);
        self.fields.iter().position(|entry| entry.value == meaning && position(&own, &entry.phrase).is_some())
    }

    /// Returns whether a name has a field's words in it, as `OneWayDoor` does.
    pub fn mentions(&self, name: &str, meaning: Meaning) -> bool {
        self.mention(name, meaning).map(|index| self.fields[index].used()).is_some()
    }

    pub fn door_look(&self, names: [&str; 2]) -> Option<&str> {
        let look = |own: Vec<String>| self.looks.iter().rev().find(|entry| position(&own, &entry.phrase).is_some());
        names.into_iter().map(stems).find_map(look).map(|entry| &*entry.value)
    }

    /// The built-in looks are only for doors.
    pub fn own_look(&self, name: &str) -> Option<&str> {
        let own = stems(name);
        let found =
            self.looks.iter().rev().find(|entry| entry.span.is_some() && position(&own, &entry.phrase).is_some());
        found.map(|entry| &*entry.value)
    }

    pub fn tells_of_side_view(&self, name: &str) -> bool {
        has_any(name, &self.side_view)
    }

    pub fn tells_of_barrier(&self, name: &str) -> bool {
        has_any(name, &self.barriers)
    }

    /// Lists where the designer wrote names that fit nothing.
    pub(super) fn unused(&self) -> impl Iterator<Item = &Span> {
        let names = self.names.iter().map(|entry| (&entry.span, entry.is_used.get()));
        let all = names.chain(self.fields.iter().map(|entry| (&entry.span, entry.is_used.get())));
        all.filter(|(_, is_used)| !is_used).filter_map(|(span, _)| span.as_ref())
    }
}

impl<T> Entry<T> {
    fn used(&self) -> &Self {
        self.is_used.set(true);
        self
    }
}

fn has_any(name: &str, phrases: &[Vec<String>]) -> bool {
    let own = stems(name);
    phrases.iter().any(|phrase| position(&own, phrase).is_some())
}

/// Returns the last entry that is all of `name`.
fn whole<T>(entries: &[Entry<T>], name: &str) -> Option<usize> {
    let own = stems(name);
    let own = own.strip_prefix(&["is".to_owned()]).unwrap_or(&own);
    entries.iter().rposition(|entry| entry.phrase == own)
}

fn entry<T>(node: &Node, value: T, is_own: bool) -> Result<Entry<T>, Diagnostic> {
    let phrase =
        Some(stems(node.text()?)).filter(|phrase| !phrase.is_empty()).ok_or_else(|| node.expected("a name"))?;
    Ok(Entry { phrase, value, span: is_own.then(|| node.span.clone()), is_used: Cell::new(false) })
}

fn section<T: Copy + PartialEq>(
    node: Option<&Node>,
    owner: &str,
    table: &[(&'static str, T)],
    is_own: bool,
    report: &mut Report,
) -> Vec<Entry<T>> {
    let keys = Vec::from_iter(table.iter().map(|(key, _)| *key));
    let fields = node.map(|node| Fields::read(node, owner, &keys, report)).unwrap_or_default();
    let mut entries: Vec<Entry<T>> = Vec::new();
    for (node, value) in table.iter().flat_map(|&(key, value)| fields.items(key).iter().map(move |node| (node, value)))
    {
        let Some(entry) = report.take(entry(node, value, is_own)) else { continue };
        if entries.len() >= MAX_ENTRIES {
            report.add(Diagnostic::too_large(format!("{owner} has over {MAX_ENTRIES} entries")).at(&node.span));
            break;
        }
        if entries.iter().any(|other| other.phrase == entry.phrase && other.value != value) {
            let error = Diagnostic::error(format!("`{}` has two meanings in {owner}", node.span.text()));
            report.add(error.at(&node.span).hint("keep one of the two"));
        }
        entries.push(entry);
    }
    entries
}
