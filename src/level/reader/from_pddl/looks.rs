//! The file of looks beside a PDDL task, and what each object looks like with or without one.

use std::collections::BTreeMap;

use super::guesses::Role;
use super::vocabulary::{ANYONE, HEROES, PEOPLE, ROLES, is_any};
use crate::base::catalog::overlay;
use crate::base::diagnostic::{Diagnostic, Spanned};
use crate::base::name::{EntityId, Sort, fold, readable};
use crate::base::yaml::{Fields, Node, keyword};
use crate::level::reader::Reader;
use crate::level::setting::{Appearance, default_label};
use crate::level::wording::captions::capitalised;

const KEYS: &[&str] = &["format", "title", "hero", "rooms", "cast", "things", "predicates", "actions", "pins", "film"];
const SECTIONS: [(&str, Sort); 3] = [("rooms", Sort::Room), ("cast", Sort::Character), ("things", Sort::Thing)];
const ROOM_KEYS: &[&str] = &["theme", "label", "at", "size", "shape", "holes", "floor", "model"];
const OTHER_KEYS: &[&str] = &["look", "label", "pronoun", "model"];

#[derive(Default)]
pub(super) struct Looks<'n> {
    pub top: Fields<'n>,
    /// By the folded name of an object or a kind.
    entries: BTreeMap<String, (Sort, &'n Node)>,
    pub heroes: Vec<EntityId>,
    /// By relation.
    pub roles: BTreeMap<usize, Role>,
    /// By their folded names.
    pub actions: BTreeMap<String, &'n Node>,
}

/// One file may serve many problems, so what it names need not be in this one.
fn unused<'k>(what: &str, name: &str, key: &Node, known: impl Iterator<Item = &'k str>) -> Diagnostic {
    Diagnostic::warning(format!("there is no {what} named `{name}`, so this is left out"))
        .at(&key.span)
        .suggest(name, known)
}

impl<'n> Looks<'n> {
    /// `kinds` is by entity.
    pub fn read(root: Option<&'n Node>, reader: &mut Reader, kinds: &[Vec<String>]) -> Self {
        let Some(root) = root else { return Self::default() };
        let mut looks =
            Self { top: Fields::read(root, "a file of looks", KEYS, &mut reader.report), ..Self::default() };
        looks.top.value("format", |node| node.require_format(1), &mut reader.report);
        if let Some(title) = looks.top.value("title", Node::text, &mut reader.report) {
            reader.setting.title = title.to_owned();
        }
        let names = Vec::from_iter(
            reader
                .rules
                .entities
                .iter()
                .map(|entity| &entity.name)
                .chain(kinds.iter().flatten())
                .map(|name| fold(name)),
        );
        for (section, sort) in SECTIONS {
            for (name, key, value) in reader.section(looks.top.get(section)) {
                if !names.contains(&fold(name)) {
                    reader.report.add(unused("object or type", name, key, names.iter().map(String::as_str)));
                } else if looks.entries.insert(fold(name), (sort, value)).is_some() {
                    reader.report.add(Diagnostic::error(format!("`{name}` is in two sections")).at(&key.span));
                }
            }
        }
        for (node, name) in looks
            .top
            .items("hero")
            .iter()
            .filter_map(|node| Some((node, reader.report.take(node.text())?)))
            .collect::<Vec<_>>()
        {
            match reader.rules.entity_named(name) {
                Some(hero) => looks.heroes.push(hero),
                None => reader.report.add(unused("object", name, node, names.iter().map(String::as_str))),
            }
        }
        for (name, key, value) in reader.section(looks.top.get("predicates")) {
            match (
                reader.rules.relations.iter().position(|relation| fold(&relation.name) == fold(name)),
                reader.report.take(role(value)),
            ) {
                (Some(relation), Some(role)) => drop(looks.roles.insert(relation, role)),
                _ => reader.report.add(unused(
                    "predicate",
                    name,
                    key,
                    reader.rules.relations.iter().map(|one| one.name.as_str()),
                )),
            }
        }
        for (name, key, value) in reader.section(looks.top.get("actions")) {
            looks.actions.insert(fold(name), value);
            if reader.rules.actions.iter().all(|action| fold(&action.name) != fold(name)) {
                reader.report.add(unused(
                    "action",
                    name,
                    key,
                    reader.rules.actions.iter().map(|one| one.name.as_str()),
                ));
            }
        }
        looks
    }

    /// Its own entry, and then those of its kinds.
    fn entries_for(&self, name: &str, kinds: &[String]) -> Vec<(Sort, &'n Node)> {
        let names = [name].into_iter().chain(kinds.iter().map(String::as_str)).filter(|_| !self.entries.is_empty());
        names.filter_map(|name| self.entries.get(&fold(name)).copied()).collect()
    }

    pub fn sort_of(&self, name: &str, kinds: &[String]) -> Option<Sort> {
        self.entries_for(name, kinds).first().map(|(sort, _)| *sort)
    }
}

fn role(node: &Node) -> Result<Role, Diagnostic> {
    let word = keyword(node.text()?);
    Ok(match word.as_str() {
        "in" => Role::Lying,
        "has" => Role::Holding,
        "" | "plain" => Role::Plain,
        _ => Role::Shown(word.strip_prefix("not-").unwrap_or(&word).to_owned(), word.starts_with("not-")),
    })
}

/// PDDL has no capitals to tell a name from a noun, and runs numbers into words.
fn label(name: &str, sort: Sort, kinds: &[String]) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = stem.len() < name.len() && stem.len() > 2 && stem.ends_with(char::is_alphabetic);
    let is_noun = kinds.iter().any(|kind| kind == name)
        || [ROLES, PEOPLE, HEROES].iter().any(|nouns| is_any(&[name.to_owned()], nouns));
    match sort {
        _ if is_numbered => format!("{} {}", readable(stem), &name[stem.len()..]),
        _ if name.chars().count() == 1 => name.to_uppercase(),
        Sort::Character if !is_noun && !name.contains(' ') => {
            Vec::from_iter(readable(name).split(' ').map(capitalised)).join(" ")
        }
        _ => default_label(name, Sort::Thing),
    }
}

impl Reader {
    pub(super) fn declare_object(&mut self, id: EntityId, sort: Sort, kinds: &[String], looks: &Looks) {
        let entity = &mut self.rules.entities[id.index()];
        entity.sort = sort;
        let (name, span) = (entity.name.clone(), entity.span.clone());
        let entries = looks.entries_for(&name, kinds).into_iter().filter(|(own, node)| *own == sort && !node.is_null());
        let merged = entries.rev().map(|(_, node)| node.clone()).reduce(|base, top| overlay(&base, &top));
        let (keys, look) = if sort == Sort::Room { (ROOM_KEYS, "theme") } else { (OTHER_KEYS, "look") };
        let fields = merged
            .as_ref()
            .map(|node| Fields::read(node, &format!("a {}", sort.word()), keys, &mut self.report))
            .unwrap_or_default();
        let label = fields
            .value("label", Node::text, &mut self.report)
            .map_or_else(|| label(&name, sort, kinds), str::to_owned);
        let narrowest = kinds
            .iter()
            .position(|kind| !HEROES.contains(&kind.as_str()))
            .map_or(&[][..], |first| &kinds[first..=first]);
        let usual = match () {
            () if sort != Sort::Character || looks.sort_of(&name, kinds).is_some() => None,
            // It goes about on its own, but is nobody.
            () if !is_any(kinds, PEOPLE) && !is_any(kinds, HEROES) => Some("robot"),
            // A hero named Wolf is no wolf.
            () => (is_any(kinds, HEROES) && is_any(narrowest, ANYONE) && label.starts_with(char::is_uppercase))
                .then_some("casual"),
        };
        let usual = usual.map(|look| Spanned { value: look.to_owned(), span: span.clone() });
        self.names.entities.insert(fold(&name), id);
        let appearance = Appearance {
            label,
            pronoun: fields.value("pronoun", Node::read, &mut self.report),
            look: fields.value(look, Node::spanned_text, &mut self.report).or(usual),
            model: self.model_file(&fields, sort),
            kinds: kinds
                .iter()
                .filter(|kind| !["object", "player", "character"].contains(&kind.as_str()))
                .cloned()
                .collect(),
            placement: None,
            name,
            sort,
            span,
        };
        self.setting.entities.push(appearance);
        if sort == Sort::Room {
            self.room(&fields);
        }
    }
}
