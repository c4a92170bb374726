//! The symbol table holds the entities, kinds and goals that a level declares, and the parameters that are in scope.

use rustc_hash::FxHashMap;

use super::kinds::Kinds;
use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::name::{EntityId, Sort, fold, printed};
use crate::base::yaml::Node;
use crate::level::reader::values::{name_of, named_entries};
use crate::level::rules::{Domain, Parameter, Term};

struct Symbol {
    /// This is the name as steps print it.
    name: String,
    sort: Sort,
}

/// A variable is a parameter while it is in scope.
pub(crate) struct Variable {
    pub folded: String,
    /// The list is empty where the parameter's kind could not be read.
    pub sorts: Vec<Sort>,
    /// These are the folded kinds and names that the parameter may stand for.
    pub kinds: Vec<String>,
}

impl Variable {
    /// Returns a parameter that the format itself declares, such as `who` in a door's needs.
    pub fn implicit(name: &str, sort: Sort, kind: &str) -> Self {
        Self { folded: name.to_owned(), sorts: vec![sort], kinds: vec![kind.to_owned()] }
    }
}

#[derive(Default)]
pub(crate) struct SymbolTable {
    pub kinds: Kinds,
    /// An entity's id is its index here.
    entities: Vec<Symbol>,
    /// The keys are folded names.
    ids: FxHashMap<String, EntityId>,
    /// The names are folded, and in the order of `story.goals`.
    goals: Vec<String>,
    /// A parameter's slot is its index here.
    scope: Vec<Variable>,
}

impl SymbolTable {
    /// Gives `name` the next id.
    pub fn declare_entity(&mut self, name: &str, sort: Sort) -> EntityId {
        let id = EntityId(self.entities.len() as u32);
        self.ids.insert(fold(name), id);
        self.entities.push(Symbol { name: printed(name), sort });
        id
    }

    /// Makes a folded word stand for `entity`, or for nothing, and returns what it stood for until now.
    pub fn rebind(&mut self, word: &str, entity: Option<EntityId>) -> Option<EntityId> {
        match entity {
            Some(entity) => self.ids.insert(word.to_owned(), entity),
            None => self.ids.remove(word),
        }
    }

    pub fn name(&self, entity: EntityId) -> &str {
        &self.entities[entity.index()].name
    }

    pub fn sort(&self, entity: EntityId) -> Sort {
        self.entities[entity.index()].sort
    }

    pub fn entity_names(&self) -> impl Iterator<Item = &str> {
        self.entities.iter().map(|entity| entity.name.as_str())
    }

    /// Returns the folded name of every kind and entity.
    pub fn kinds_and_names(&self) -> impl Iterator<Item = &str> {
        self.kinds.names().chain(self.ids.keys().map(String::as_str))
    }

    pub fn entity_named(&self, word: &str) -> Option<EntityId> {
        self.ids.get(&fold(word)).copied()
    }

    /// Returns the declared entity that `node` names, which must be of one of `sorts`.
    pub fn entity_of(&self, node: &Node, sorts: &[Sort], report: &Report) -> Result<EntityId, Diagnostic> {
        let word = name_of(node)?;
        let wanted = sorts.iter().map(|sort| sort.word()).collect::<Vec<_>>().join(" or ");
        let message = match self.entity_named(word).map(|id| (id, self.sort(id))) {
            Some((id, sort)) if sorts.contains(&sort) => return Ok(id),
            Some((_, sort)) => format!("`{word}` is a {}, not a {wanted}", sort.word()),
            None => format!("no {wanted} named `{word}`"),
        };
        let fitting = self.entities.iter().filter(|entity| sorts.contains(&entity.sort));
        let section = match sorts[0] {
            Sort::Room => "rooms",
            _ => "cast",
        };
        let error = Diagnostic::error(message).at(&node.span).hint(format!("declare it under `{section}`"));
        Err(suggesting(error, word, fitting.map(|entity| entity.name.as_str()), report))
    }

    /// Returns whether a folded word is the name of `entity` or one of its kinds.
    pub fn stands_for(&self, word: &str, entity: EntityId) -> bool {
        word == fold(self.name(entity)) || self.kinds.get(word).is_some_and(|kind| kind.members.contains(&entity))
    }

    pub fn declare_goal(&mut self, name: &str) {
        self.goals.push(fold(name));
    }

    pub fn goals(&self) -> &[String] {
        &self.goals
    }

    pub fn goal_named(&self, word: &str, span: &Span) -> Result<usize, Diagnostic> {
        self.goals.iter().position(|goal| *goal == fold(word)).ok_or_else(|| {
            let error = Diagnostic::error(format!("no goal named `{word}`")).at(&span.narrow(word));
            error.hint("declare it under `story.goals`").suggest(word, self.goals.iter().map(String::as_str))
        })
    }

    /// Brings `variables` into scope, and returns the depth to give to [`Self::leave_scope`].
    pub fn enter_scope(&mut self, variables: Vec<Variable>) -> usize {
        let depth = self.scope.len();
        self.scope.extend(variables);
        depth
    }

    pub fn leave_scope(&mut self, depth: usize) {
        self.scope.truncate(depth);
    }

    /// Reads a mapping of `parameter: kinds`. It does not bring the parameters into scope.
    pub fn read_parameters(&self, declaration: Option<&Node>, report: &mut Report) -> (Vec<Parameter>, Vec<Variable>) {
        let (mut parameters, mut variables) = (Vec::new(), Vec::new());
        for (name, key, kinds) in named_entries(declaration, report) {
            if self.parameter_named(name).is_some() {
                let error = Diagnostic::error(format!("the parameter `{name}` is declared twice")).at(&key.span);
                report.add(error.hint("give the inner one another name"));
            }
            let (domain, sorts) = self.domain(kinds, report);
            let outer_kinds = Vec::from_iter(domain.outer.iter().flat_map(|&slot| self.scope[slot].kinds.clone()));
            parameters.push(Parameter { name: printed(name), domain });
            let words = kinds.items().iter().filter_map(|node| node.text().ok()).map(fold);
            let kinds = words.chain(outer_kinds).collect();
            variables.push(Variable { folded: fold(name), sorts, kinds });
        }
        (parameters, variables)
    }

    fn domain(&self, kinds: &Node, report: &mut Report) -> (Domain, Vec<Sort>) {
        let (mut domain, mut sorts) = (Domain::default(), Vec::new());
        if kinds.is_null() {
            report.add(kinds.expected("a kind").hint("write `parameter: kind`, such as `who: hero`"));
        }
        for node in kinds.items() {
            let Some(word) = report.take(name_of(node)) else { continue };
            if let Some(slot) = self.parameter_named(word) {
                domain.outer.push(slot);
                sorts.extend(&self.scope[slot].sorts);
                if self.kinds.get(word).is_some() {
                    let warning = Diagnostic::warning(format!("`{word}` here is the outer parameter, not the kind"));
                    report.add(warning.at(&node.span).hint("rename the parameter to mean the kind"));
                }
            } else if let Some(kind) = self.kinds.get(word) {
                domain.members.extend(&kind.members);
                sorts.push(kind.sort);
            } else if let Some(id) = self.entity_named(word) {
                domain.members.push(id);
                sorts.push(self.sort(id));
            } else if !self.kinds.is_broken(word) {
                let error = Diagnostic::error(format!("unknown kind or name `{word}`")).at(&node.span);
                report.add(suggesting(error, word, self.kinds_and_names(), report));
            }
        }
        domain.members.sort_unstable();
        domain.members.dedup();
        (domain, sorts)
    }

    fn parameter_named(&self, word: &str) -> Option<usize> {
        let folded = fold(word);
        self.scope.iter().position(|variable| variable.folded == folded)
    }

    /// A parameter hides an entity of the same name.
    pub fn known_term(&self, word: &str) -> Option<Term> {
        self.parameter_named(word).map(Term::Parameter).or_else(|| self.entity_named(word).map(Term::Entity))
    }

    pub fn term(&self, word: &str, span: &Span, report: &Report) -> Result<Term, Diagnostic> {
        self.known_term(word).ok_or_else(|| {
            let error = Diagnostic::error(format!("unknown name `{word}`")).at(&span.narrow(word));
            if self.kinds.get(word).is_some() {
                return error.hint(format!("`{word}` is a kind: name one of them, or use `some: {{x: {word}}}`"));
            }
            let parameters = self.scope.iter().map(|variable| variable.folded.as_str());
            suggesting(error, word, parameters.chain(self.entity_names()), report)
        })
    }

    /// Returns the sorts that a term may turn out to be.
    pub fn sorts_of(&self, term: Term) -> Vec<Sort> {
        match term {
            Term::Entity(id) => vec![self.sort(id)],
            Term::Parameter(slot) => self.scope[slot].sorts.clone(),
        }
    }

    /// Returns the folded kinds and names that a term may stand for.
    pub fn kinds_of(&self, term: Term) -> Vec<String> {
        match term {
            Term::Entity(id) => vec![fold(self.name(id))],
            Term::Parameter(slot) => self.scope[slot].kinds.clone(),
        }
    }
}

/// Adds a hint unless the report is long, as comparing every typo with every name would take minutes in a big level.
fn suggesting<'a>(error: Diagnostic, word: &str, known: impl Iterator<Item = &'a str>, report: &Report) -> Diagnostic {
    if report.is_long() { error } else { error.suggest(word, known) }
}
