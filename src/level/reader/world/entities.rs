//! Declares the rooms, cast, things and named doors, with their looks and the places where they start.

use super::placement::{model_file, placement};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{EntityId, Sort, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::kinds::HERO;
use crate::level::reader::language::symbols::SymbolTable;
use crate::level::reader::values::{name_of, named_entries};
use crate::level::rules::{Entity, Place};
use crate::level::setting::{Appearance, default_label};

/// An entity's id is its index in both `entities` and `appearances`.
#[derive(Default)]
pub(super) struct Declarations {
    pub entities: Vec<Entity>,
    pub appearances: Vec<Appearance>,
    /// The heroes are in the order in which the level lists them.
    pub heroes: Vec<EntityId>,
}

impl Declarations {
    pub fn declare_section<'a>(
        &mut self,
        section: Option<&'a Node>,
        sort: Sort,
        keys: &[&'static str],
        symbols: &mut SymbolTable,
        report: &mut Report,
    ) -> Vec<(EntityId, Fields<'a>)> {
        let mut declared = Vec::new();
        for (_, key, value) in named_entries(section, report) {
            let fields = Fields::read(value, &format!("a {}", sort.word()), keys, report);
            declared.extend(self.declare(key, sort, &fields, symbols, report).map(|id| (id, fields)));
        }
        declared
    }

    pub fn declare(
        &mut self,
        key: &Node,
        sort: Sort,
        fields: &Fields,
        symbols: &mut SymbolTable,
        report: &mut Report,
    ) -> Option<EntityId> {
        let name = report.take(name_of(key))?;
        if let Some(earlier) = symbols.entity_named(name) {
            let earlier = &self.entities[earlier.index()];
            let message =
                format!("`{name}` is already a {}, at {}", earlier.sort.word(), earlier.span.seen_from(&key.span));
            let hint = "rooms, doors, cast and things share one set of names: rename one of the two";
            report.add(Diagnostic::error(message).at(&key.span).hint(hint));
            return None;
        }
        let id = symbols.declare_entity(name, sort);
        let kinds = symbols.kinds.lineage(fields.get("kind"), sort, report);
        for kind in &kinds {
            symbols.kinds.add_member(kind, id);
        }
        let label = fields.value("label", Node::text, report).filter(|label| !label.is_empty());
        let look = fields.value(if sort == Sort::Room { "theme" } else { "look" }, Node::spanned_text, report);
        let placement = if sort.is_movable() { placement(fields, report) } else { None };
        let model = model_file(fields, sort, report);
        self.entities.push(Entity {
            name: printed(name),
            sort,
            start: Place::OffStage,
            door: None,
            span: key.span.clone(),
        });
        self.appearances.push(Appearance {
            name: printed(name),
            label: label.map_or_else(|| default_label(name, sort), str::to_owned),
            pronoun: fields.value("pronoun", Node::read, report),
            sort,
            kinds,
            look,
            placement,
            model,
            span: key.span.clone(),
        });
        Some(id)
    }

    pub fn name_heroes(
        &mut self,
        root: &Node,
        node: Option<&Node>,
        is_story: bool,
        symbols: &mut SymbolTable,
        report: &mut Report,
    ) {
        // A story that names no hero is about the first of its cast.
        if node.is_none() && is_story {
            let first = self.entities.iter().position(|entity| entity.sort == Sort::Character);
            self.heroes.extend(first.map(|index| EntityId(index as u32)));
            if self.heroes.is_empty() {
                report.add(Diagnostic::error("a story needs a `cast`").at(&root.span).hint("add `cast: {name: {}}`"));
            }
        }
        if let Some(node) = node.filter(|node| node.items().is_empty()) {
            report.add(Diagnostic::error("the list of heroes is empty").at(&node.span).hint("name one of the cast"));
        }
        for item in node.map_or(&[][..], Node::items) {
            let hero = report.take(symbols.entity_of(item, &[Sort::Character], report));
            self.heroes.extend(hero.filter(|hero| !self.heroes.contains(hero)));
        }
        self.sorted_heroes().into_iter().for_each(|hero| symbols.kinds.add_member(HERO, hero));
    }

    pub fn sorted_heroes(&self) -> Vec<EntityId> {
        let mut heroes = self.heroes.clone();
        heroes.sort_unstable();
        heroes
    }

    pub fn check_names_against_kinds(&self, symbols: &SymbolTable, report: &mut Report) {
        for (word, kind) in symbols.kinds.iter() {
            if let Some(id) = symbols.entity_named(word).filter(|id| !kind.members.contains(id)) {
                let error = Diagnostic::error(format!("`{word}` is spelt like a kind, but is not of that kind"));
                let hint = format!("rename it, or make it a `{word}`");
                report.add(error.at(&self.entities[id.index()].span).hint(hint));
            }
        }
    }

    /// Reads where a character or thing starts. With neither `in` nor `held-by`, it stays off stage.
    pub fn place(&mut self, id: EntityId, fields: &Fields, symbols: &SymbolTable, report: &mut Report) {
        // YAML's `null` is a name like any other if something bears it.
        let given = |key: &str| {
            let is_declared = |node: &&Node| symbols.entity_named(node.span.text()).is_some();
            fields.get(key).or(fields.written(key).filter(is_declared))
        };
        let place = match (given("in"), given("held-by")) {
            (Some(_), Some(holder)) => Err(Diagnostic::error("a thing cannot have both `in` and `held-by`")
                .at(&holder.span)
                .hint("what is held is in no room: keep one of the two")),
            (Some(room), None) => symbols.entity_of(room, &[Sort::Room], report).map(Place::Room),
            (None, Some(node)) => symbols.entity_of(node, &[Sort::Character, Sort::Thing], report).and_then(|holder| {
                let mut holders = std::iter::successors(Some(holder), |&at| match self.entities[at.index()].start {
                    Place::HeldBy(next) => Some(next),
                    _ => None,
                });
                if holders.any(|at| at == id) {
                    return Err(Diagnostic::error("this thing ends up holding itself")
                        .at(&node.span)
                        .hint("put one of the holders `in` a room"));
                }
                Ok(Place::HeldBy(holder))
            }),
            (None, None) => return,
        };
        self.entities[id.index()].start = report.take(place).unwrap_or(Place::OffStage);
    }
}
