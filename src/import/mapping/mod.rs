//! Says what a game's names mean, by the designer's mapping file and the built-in vocabulary behind it.

pub(crate) mod roles;

use std::cell::{Cell, RefCell};
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Error, Report, Span};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, keyword};
use crate::import::map::{Attributes, Value};
use crate::import::words::{position, stems, words};
use roles::{MEANINGS, Meaning, ROLES, Role};

const MAX_ENTRIES: usize = 5000;
const KEYS: &[&str] = &[
    "format",
    "names",
    "fields",
    "looks",
    "theme",
    "view",
    "keys",
    "key-lists",
    "cell",
    "widest-gap",
    "vague",
    "side-view",
];

struct Entry<T> {
    phrase: Vec<String>,
    value: T,
    /// The designer wrote the entry here. A built-in entry has no span.
    span: Option<Span>,
    is_used: Cell<bool>,
}

#[derive(Default)]
pub(crate) struct Mapping {
    names: Vec<Entry<Role>>,
    fields: Vec<Entry<Meaning>>,
    looks: Vec<Entry<String>>,
    vague: Vec<Vec<String>>,
    side_view: Vec<Vec<String>>,
    pub theme: String,
    pub is_side_view: Option<bool>,
    pub uses_keys_up: Option<bool>,
    /// If this is set, one of the keys that a lock lists is enough.
    pub takes_any_key: bool,
    /// The side of a cell and the widest gap are in metres.
    pub cell: f64,
    pub widest_gap: f64,
    /// This cache has the entry of `names` that each name so far has matched.
    found: RefCell<FxHashMap<String, Option<usize>>>,
}

impl Mapping {
    pub fn load(file: Option<&Path>) -> Result<(Self, Vec<Diagnostic>), Error> {
        let (mut mapping, mut report) = (Self::default(), Report::default());
        mapping.add("vocabulary.yaml", include_bytes!("vocabulary.yaml"), false, &mut report);
        if let Some(file) = file {
            mapping.add(&file.display().to_string(), &text_file::read_file(file)?, true, &mut report);
        }
        Ok((mapping, report.finish()?))
    }

    fn add(&mut self, name: &str, bytes: &[u8], is_own: bool, report: &mut Report) {
        let source = text_file::decode(name, bytes, report);
        let Some(root) = yaml::parse(&source, report) else { return };
        let top = Fields::read(&root, "a mapping file", KEYS, report);
        top.value("format", |node| node.require_format(1), report);
        self.names.extend(section(top.get("names"), "`names`", ROLES, is_own, report));
        self.fields.extend(section(top.get("fields"), "`fields`", MEANINGS, is_own, report));
        for (name, look) in top.value("looks", Node::entries, report).unwrap_or_default() {
            self.looks.extend(report.take(look.text().and_then(|look| entry(name, look.to_owned(), is_own))));
        }
        for (key, phrases) in [("vague", &mut self.vague), ("side-view", &mut self.side_view)] {
            phrases.extend(top.items(key).iter().filter_map(|node| report.take(node.text())).map(stems));
        }
        top.value("theme", Node::text, report).into_iter().for_each(|theme| self.theme = theme.to_owned());
        self.is_side_view = top.value("view", |node| either(node, "side", "top-down"), report);
        self.uses_keys_up = top.value("keys", |node| either(node, "used-up", "kept"), report);
        self.takes_any_key = top.value("key-lists", |node| either(node, "any", "all"), report).unwrap_or(false);
        let mut metres = |key, range| top.value(key, |node| node.within(range).and_then(|_| node.number()), report);
        self.cell = metres("cell", 0.1..=100.0).unwrap_or(self.cell);
        self.widest_gap = metres("widest-gap", 0.0..=10.0).unwrap_or(self.widest_gap);
    }

    /// Finds a role by the class, the `type`, the name, a tag, a field such as `door: true`, or the layer. The
    /// designer's own names go first.
    pub fn role_of(&self, attributes: &Attributes, layer: &str) -> Option<Role> {
        let names =
            [&*attributes.class].into_iter().chain(self.texts(attributes, Meaning::Type)).chain([&*attributes.name]);
        let named = names.chain(attributes.tags.iter().map(String::as_str)).filter_map(|name| self.name(name));
        let flags = |wanted: bool| {
            let set = attributes.fields.iter().filter(move |(_, value)| *value == Value::Flag(wanted));
            set.filter_map(|(name, _)| whole(&self.names, name))
        };
        let addressed = whole(&self.names, &attributes.address).filter(|entry| entry.span.is_some());
        let of_layer = self.name(layer);
        let ignored = of_layer.filter(|entry| entry.span.is_some() && entry.value == Role::Ignored);
        let all = addressed.into_iter().chain(named).chain(flags(true)).chain(ignored);
        let unwalkable = || flags(false).any(|entry| entry.value == Role::Floor).then_some(Role::Wall);
        let best = all.min_by_key(|entry| (entry.span.is_none(), entry.value == Role::Open)).map(|entry| entry.value);
        best.or_else(unwalkable).or(of_layer.map(|entry| entry.value))
    }

    pub fn role_named(&self, name: &str) -> Option<Role> {
        self.name(name).map(|entry| entry.value)
    }

    /// The longest phrase wins. Then `Key_Vault` goes by its first word, and `VaultKey` by its last.
    fn name(&self, name: &str) -> Option<&Entry<Role>> {
        let search = || {
            let (own, is_prefixed) = (stems(name), name.contains(['_', ':']));
            let ranked = self.names.iter().enumerate().filter_map(|(index, entry)| {
                let at = position(&own, &entry.phrase)?;
                let is_clear = !self.vague.contains(&entry.phrase);
                Some((
                    entry.span.is_some(),
                    is_clear,
                    entry.phrase.len(),
                    if is_prefixed { own.len() - at } else { at },
                    index,
                ))
            });
            ranked.max().map(|(.., index)| index)
        };
        let index = *self.found.borrow_mut().entry(name.to_owned()).or_insert_with(search);
        Some(self.names[index?].used())
    }

    /// Returns whether `name` is the plural of a known name, as `Doors` is.
    pub fn is_plural(&self, name: &str) -> bool {
        words(name) != stems(name) && whole(&self.names, name).is_some()
    }

    /// Returns the words that tell a name from others of its role. `Red_Key` and `red` have the same.
    pub fn qualifiers(&self, name: &str, role: Role) -> Vec<String> {
        let is_role =
            |word: &str| whole(&self.names, word).is_some_and(|entry| entry.value == role && entry.span.is_none());
        Vec::from_iter(
            words(name).into_iter().filter(|word| !is_role(word) && self.meaning(word) != Some(Meaning::Locked)),
        )
    }

    /// A field that so much as mentions a key is about one, so that no lock is missed.
    pub fn meaning(&self, field: &str) -> Option<Meaning> {
        let mentioned = || {
            let own = stems(field);
            let about = |meaning| {
                self.fields.iter().find(|entry| entry.value == meaning && position(&own, &entry.phrase).is_some())
            };
            about(Meaning::Key).or_else(|| about(Meaning::Locked))
        };
        whole(&self.fields, field).or_else(mentioned).map(|entry| entry.used().value)
    }

    /// Returns whether a name has a field's words in it, as `OneWayDoor` does.
    pub fn mentions(&self, name: &str, meaning: Meaning) -> bool {
        let own = stems(name);
        self.fields
            .iter()
            .find(|entry| entry.value == meaning && position(&own, &entry.phrase).is_some())
            .map(Entry::used)
            .is_some()
    }

    pub fn values<'t>(&self, attributes: &'t Attributes, meaning: Meaning) -> Vec<&'t Value> {
        attributes
            .fields
            .iter()
            .filter(|(name, _)| self.meaning(name) == Some(meaning))
            .map(|(_, value)| value)
            .collect()
    }

    pub fn texts<'t>(&self, attributes: &'t Attributes, meaning: Meaning) -> Vec<&'t str> {
        self.values(attributes, meaning).into_iter().filter_map(Value::text).collect()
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
        let own = stems(name);
        self.side_view.iter().any(|phrase| position(&own, phrase).is_some())
    }

    /// Warns of the designer's names that fit nothing, as one may be a slip that would lose a lock.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let names = self.names.iter().map(|entry| (&entry.span, entry.is_used.get()));
        let all = names.chain(self.fields.iter().map(|entry| (&entry.span, entry.is_used.get())));
        let spans = all.filter(|(_, is_used)| !is_used).filter_map(|(span, _)| span.as_ref());
        spans
            .map(|span| Diagnostic::warning(format!("nothing in the map is named `{}`", span.text())).at(span))
            .collect()
    }
}

impl<T> Entry<T> {
    fn used(&self) -> &Self {
        self.is_used.set(true);
        self
    }
}

/// Returns the last entry that is all of `name`.
fn whole<'e, T>(entries: &'e [Entry<T>], name: &str) -> Option<&'e Entry<T>> {
    let own = stems(name);
    let own = own.strip_prefix(&["is".to_owned()]).unwrap_or(&own);
    entries.iter().rev().find(|entry| entry.phrase == own).map(Entry::used)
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

fn either(node: &Node, yes: &str, no: &str) -> Result<bool, Diagnostic> {
    let word = keyword(node.text()?);
    [yes, no].contains(&&*word).then_some(word == yes).ok_or_else(|| node.expected(&format!("`{yes}` or `{no}`")))
}
