//! Reads the file of looks beside a PDDL task, and decides what each object looks like with or without one.

use std::collections::BTreeMap;

use super::guesses::Role;
use super::vocabulary::VOCABULARY;
use crate::base::catalog::overlay;
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::name::{EntityId, Sort, fold, readable};
use crate::base::yaml::{Fields, Node, keyword};
use crate::level::reader::values::named_entries;
use crate::level::reader::world::floor_plan::FloorPlan;
use crate::level::reader::world::placement::model_file;
use crate::level::rules::{Entity, Rules};
use crate::level::setting::{Appearance, default_label};
use crate::level::wording::captions::capitalised;

const KEYS: &[&str] = &["format", "title", "hero", "rooms", "cast", "things", "predicates", "actions", "pins", "film"];
const SECTIONS: [(&str, Sort); 3] = [("rooms", Sort::Room), ("cast", Sort::Character), ("things", Sort::Thing)];
const ROOM_KEYS: &[&str] = &["theme", "label", "at", "size", "shape", "holes", "floor", "model"];
const OTHER_KEYS: &[&str] = &["look", "label", "pronoun", "model"];

#[derive(Default)]
pub(super) struct Looks<'n> {
    pub top: Fields<'n>,
    pub title: Option<&'n str>,
    /// Each key is the folded name of an object or a kind.
    entries: BTreeMap<String, (Sort, &'n Node)>,
    pub heroes: Vec<EntityId>,
    /// Each key is the index of a relation.
    pub roles: BTreeMap<usize, Role>,
    /// Each key is the folded name of an action.
    pub actions: BTreeMap<String, &'n Node>,
}

/// One file may serve many problems, so what it names need not be in this one.
fn unused<'k>(what: &str, name: &str, key: &Node, known: impl Iterator<Item = &'k str>) -> Diagnostic {
    Diagnostic::warning(format!("there is no {what} named `{name}`, so this is left out"))
        .at(&key.span)
        .suggest(name, known)
}

impl<'n> Looks<'n> {
    /// `kinds` is indexed by entity.
    pub fn read(root: Option<&'n Node>, rules: &Rules, kinds: &[Vec<String>], report: &mut Report) -> Self {
        let Some(root) = root else { return Self::default() };
        let mut looks = Self { top: Fields::read(root, "a file of looks", KEYS, report), ..Self::default() };
        looks.top.value("format", |node| node.require_format(1), report);
        looks.title = looks.top.value("title", Node::text, report);
        let names = Vec::from_iter(
            rules.entities.iter().map(|entity| &entity.name).chain(kinds.iter().flatten()).map(|name| fold(name)),
        );
        for (section, sort) in SECTIONS {
            for (name, key, value) in named_entries(looks.top.get(section), report) {
                if !names.contains(&fold(name)) {
                    report.add(unused("object or type", name, key, names.iter().map(String::as_str)));
                } else if looks.entries.insert(fold(name), (sort, value)).is_some() {
                    report.add(Diagnostic::error(format!("`{name}` is in two sections")).at(&key.span));
                }
            }
        }
        for (node, name) in looks
            .top
            .items("hero")
            .iter()
            .filter_map(|node| Some((node, report.take(node.text())?)))
            .collect::<Vec<_>>()
        {
            match rules.entity_named(name) {
                Some(hero) => looks.heroes.push(hero),
                None => report.add(unused("object", name, node, names.iter().map(String::as_str))),
            }
        }
        for (name, key, value) in named_entries(looks.top.get("predicates"), report) {
            match (
                rules.relations.iter().position(|relation| fold(&relation.name) == fold(name)),
                report.take(value.text().map(|word| Role::named(&keyword(word)))),
            ) {
                (Some(relation), Some(role)) => drop(looks.roles.insert(relation, role)),
                _ => report.add(unused("predicate", name, key, rules.relations.iter().map(|one| one.name.as_str()))),
            }
        }
        for (name, key, value) in named_entries(looks.top.get("actions"), report) {
            looks.actions.insert(fold(name), value);
            if rules.actions.iter().all(|action| fold(&action.name) != fold(name)) {
                report.add(unused("action", name, key, rules.actions.iter().map(|one| one.name.as_str())));
            }
        }
        looks
    }

    /// Returns an object's own entry, and then those of its kinds.
    fn entries_for(&self, name: &str, kinds: &[String]) -> Vec<(Sort, &'n Node)> {
        let names = [name].into_iter().chain(kinds.iter().map(String::as_str)).filter(|_| !self.entries.is_empty());
        names.filter_map(|name| self.entries.get(&fold(name)).copied()).collect()
    }

    pub fn sort_of(&self, name: &str, kinds: &[String]) -> Option<Sort> {
        self.entries_for(name, kinds).first().map(|(sort, _)| *sort)
    }

    /// Returns how an object looks, by its entries or else by guessing. A room is also added to `plan`.
    pub fn appearance(
        &self,
        entity: &Entity,
        kinds: &[String],
        plan: &mut FloorPlan,
        report: &mut Report,
    ) -> Appearance {
        let (name, sort, span) = (entity.name.clone(), entity.sort, entity.span.clone());
        let entries = self.entries_for(&name, kinds).into_iter().filter(|(own, node)| *own == sort && !node.is_null());
        let merged = entries.rev().map(|(_, node)| node.clone()).reduce(|base, top| overlay(&base, &top));
        let (keys, look) = if sort == Sort::Room { (ROOM_KEYS, "theme") } else { (OTHER_KEYS, "look") };
        let fields = merged
            .as_ref()
            .map(|node| Fields::read(node, &format!("a {}", sort.word()), keys, report))
            .unwrap_or_default();
        let label = fields.value("label", Node::text, report).map_or_else(|| label(&name, sort, kinds), str::to_owned);
        let is_guessed = sort == Sort::Character && self.sort_of(&name, kinds).is_none();
        let usual = character_look(&label, kinds).filter(|_| is_guessed);
        let usual = usual.map(|look| Spanned { value: look.to_owned(), span: span.clone() });
        let appearance = Appearance {
            label,
            pronoun: fields.value("pronoun", Node::read, report),
            look: fields.value(look, Node::spanned_text, report).or(usual),
            model: model_file(&fields, sort, report),
            kinds: kinds.iter().filter(|kind| !VOCABULARY.types.lookless.contains(kind)).cloned().collect(),
            placement: None,
            name,
            sort,
            span,
        };
        if sort == Sort::Room {
            plan.add_room(&fields, report);
        }
        appearance
    }
}

/// Returns a look for a character whose name and types would suggest a wrong one, or none.
fn character_look(label: &str, kinds: &[String]) -> Option<&'static str> {
    let (types, looks) = (&VOCABULARY.types, &VOCABULARY.looks);
    let narrowest = kinds.iter().find(|kind| !types.heroes.contains(kind)).map_or(&[][..], std::slice::from_ref);
    match types.heroes.ends_any(kinds) {
        true if types.anyone.ends_any(narrowest) && label.starts_with(char::is_uppercase) => Some(&looks.named_hero),
        false if !types.people.ends_any(kinds) => Some(&looks.mover),
        _ => None,
    }
}

/// PDDL has no capitals to tell a name from a noun, and runs numbers into words.
fn label(name: &str, sort: Sort, kinds: &[String]) -> String {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_numbered = stem.len() < name.len() && stem.len() > 2 && stem.ends_with(char::is_alphabetic);
    let types = &VOCABULARY.types;
    let is_noun = kinds.iter().any(|kind| kind == name)
        || [&types.titles, &types.people, &types.heroes].iter().any(|nouns| nouns.ends_any(&[name.to_owned()]));
    match sort {
        _ if is_numbered => format!("{} {}", readable(stem), &name[stem.len()..]),
        _ if name.chars().count() == 1 => name.to_uppercase(),
        Sort::Character if !is_noun && !name.contains(' ') => {
            Vec::from_iter(readable(name).split(' ').map(capitalised)).join(" ")
        }
        _ => default_label(name, Sort::Thing),
    }
}
