//! Declares types, objects, predicates and functions, and the lists of variables that name types.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Expr;
use super::features::{Features, refusal, unsupported};
use crate::base::diagnostic::{Diagnostic, Report, Span, closest};
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Domain, Entity, Parameter, Place, Relation, RelationId};

pub(super) const OBJECT: &str = "object";
pub(super) const TOTAL_COST: &str = "total-cost";

/// This is the symbol table of a task. Loose files use names that they never declare, so it also grows as those are
/// met.
#[derive(Default)]
pub(super) struct Declarations {
    pub entities: Vec<Entity>,
    /// There is one relation for each predicate and each function.
    pub relations: Vec<Relation>,
    pub types: Types,
    pub objects: FxHashMap<String, Object>,
    pub predicates: BTreeMap<String, Predicate>,
    functions: BTreeMap<String, Predicate>,
    pub features: Features,
}

pub(super) struct Object {
    pub id: EntityId,
    /// The object is a constant, or ought to be one.
    pub is_in_domain: bool,
}

#[derive(Default)]
pub(super) struct Types {
    pub parents: BTreeMap<String, Vec<String>>,
    /// Each entity has the types that it was declared with, indexed by its id.
    pub of: Vec<Vec<String>>,
    /// This cache of each type's members is filled when the first variable asks, and again if an object is added.
    members: BTreeMap<String, Vec<EntityId>>,
}

pub(super) struct Predicate {
    pub relation: RelationId,
    pub arity: usize,
    pub is_declared: bool,
    pub span: Span,
}

impl Types {
    /// Returns the types of an entity, and then their ancestors. Types may have several parents, and even form a ring.
    pub fn lineage(&self, entity: usize) -> Vec<String> {
        let (mut lineage, mut next) = (self.of[entity].clone(), 0);
        while let Some(kind) = lineage.get(next) {
            let parents = self.parents.get(kind).into_iter().flatten().map(String::as_str);
            let new =
                Vec::from_iter(parents.filter(|parent| lineage.iter().all(|known| known != parent)).map(str::to_owned));
            lineage.extend(new);
            next += 1;
        }
        lineage.extend((next > 0 && !lineage.iter().any(|kind| kind == OBJECT)).then(|| OBJECT.to_owned()));
        lineage
    }

    fn members(&mut self, kinds: &[String]) -> Vec<EntityId> {
        if self.members.is_empty() {
            for entity in 0..self.of.len() {
                self.lineage(entity)
                    .into_iter()
                    .for_each(|kind| self.members.entry(kind).or_default().push(EntityId(entity as u32)));
            }
        }
        let mut members = Vec::from_iter(kinds.iter().filter_map(|kind| self.members.get(kind)).flatten().copied());
        members.sort_unstable();
        members.dedup();
        members
    }
}

impl Declarations {
    /// Returns the types that follow a dash. Unless they are parents in `:types`, they should have been declared.
    fn kinds(&mut self, kind: Option<&Expr>, are_parents: bool, report: &mut Report) -> Vec<String> {
        let Some(kind) = kind else { return vec![OBJECT.to_owned()] };
        self.features.note(":typing", kind);
        let mut kinds = Vec::new();
        for one in if kind.head() == Some("either") { kind.arguments() } else { std::slice::from_ref(kind) } {
            let Some(name) = name_of(one, report) else { continue };
            if name != OBJECT && !self.types.parents.contains_key(name) {
                let warning = Diagnostic::warning(format!("the type `{name}` is not declared")).at(&one.span);
                (!are_parents).then(|| report.add(with_near_miss(warning, name, self.types.parents.keys())));
                self.types.parents.insert(name.to_owned(), Vec::new());
            }
            kinds.push(name.to_owned());
        }
        kinds
    }

    pub fn declare_types(&mut self, section: &Expr, report: &mut Report) {
        for (kind, parent) in typed(section.arguments(), report) {
            let parents = self.kinds(parent, true, report);
            if let Some(name) = name_of(kind, report).filter(|name| *name != OBJECT) {
                self.types
                    .parents
                    .entry(name.to_owned())
                    .or_default()
                    .extend(parents.into_iter().filter(|parent| parent != OBJECT));
            }
        }
    }

    pub fn add_stand_ins(&mut self, span: &Span) {
        for name in ["the agent", "the room"] {
            self.entities.push(entity(name, span));
            self.types.of.push(Vec::new());
        }
    }

    pub fn add_object(&mut self, name: &str, span: &Span, kinds: Vec<String>, is_constant: bool) -> EntityId {
        let id = EntityId(self.entities.len() as u32);
        self.entities.push(entity(name, span));
        self.types.of.push(kinds);
        self.types.members.clear();
        self.objects.insert(name.to_owned(), Object { id, is_in_domain: is_constant });
        id
    }

    pub fn declare_objects(&mut self, section: &Expr, are_constants: bool, report: &mut Report) {
        for (object, kind) in typed(section.arguments(), report) {
            let (kinds, Some(name)) = (self.kinds(kind, false, report), name_of(object, report)) else { continue };
            let Some(Object { id, .. }) = self.objects.get(name) else {
                self.add_object(name, &object.span, kinds, are_constants);
                continue;
            };
            report.add(
                Diagnostic::warning(format!("`{name}` is declared twice, and has the types of both")).at(&object.span),
            );
            let own = &mut self.types.of[id.index()];
            own.extend(Vec::from_iter(kinds.into_iter().filter(|kind| !own.contains(kind))));
        }
    }

    pub fn parameters(&mut self, items: &[Expr], report: &mut Report) -> Vec<Parameter> {
        let mut parameters: Vec<Parameter> = Vec::new();
        for (variable, kind) in typed(items, report) {
            let name = variable
                .word()
                .and_then(|word| word.strip_prefix('?'))
                .ok_or_else(|| variable.expected("a variable, such as `?x`"));
            let (kinds, Some(name)) = (self.kinds(kind, false, report), report.take(name)) else { continue };
            parameters.push(Parameter {
                name: name.to_owned(),
                domain: Domain { members: self.types.members(&kinds), outer: Vec::new() },
            });
        }
        parameters
    }

    fn new_predicate(&mut self, name: &str, arity: usize, is_declared: bool, span: &Span) -> Predicate {
        self.relations.push(Relation { is_bare: arity == 0, ..Relation::plain(name.to_owned()) });
        Predicate { relation: RelationId(self.relations.len() as u32 - 1), arity, is_declared, span: span.clone() }
    }

    /// Returns the name and arity of a predicate or function.
    fn signature<'e>(&mut self, expr: &'e Expr, report: &mut Report) -> Option<(&'e str, usize)> {
        let first = report.take(
            expr.items().and_then(<[Expr]>::first).ok_or_else(|| expr.expected("a name and variables in brackets")),
        )?;
        Some((name_of(first, report)?, self.parameters(expr.arguments(), report).len()))
    }

    pub fn declare_predicate(&mut self, expr: &Expr, report: &mut Report) {
        let Some((name, arity)) = self.signature(expr, report).filter(|(name, _)| *name != "=") else { return };
        if !self.predicates.contains_key(name) {
            let predicate = self.new_predicate(name, arity, true, &expr.span);
            self.predicates.insert(name.to_owned(), predicate);
        } else if self.predicate(name, arity, expr, report).is_some() {
            report.add(Diagnostic::warning(format!("the predicate `{name}` is declared again")).at(&expr.span));
        }
    }

    pub fn declare_functions(&mut self, section: &Expr, report: &mut Report) {
        for (function, kind) in typed(section.arguments(), report) {
            let Some((name, arity)) = self.signature(function, report) else { continue };
            if kind.is_some_and(|kind| kind.word() != Some("number")) {
                report.add(unsupported("object fluents", name, &function.span));
            }
            let function = self.new_predicate(name, arity, true, &function.span);
            self.functions.insert(name.to_owned(), function);
        }
    }

    pub fn declare_derived(&mut self, section: &Expr, report: &mut Report) {
        self.features.note(":derived-predicates", section);
        let Some([head, _]) = report.take(section.exactly("(:derived (NAME ?x …) CONDITION)")) else { return };
        let relation = self.signature(head, report).and_then(|(name, arity)| self.predicate(name, arity, head, report));
        relation.into_iter().for_each(|relation| self.relations[relation.0 as usize].stratum = Some(0));
    }

    /// Looks up a predicate. One that is not declared is taken as it is first used.
    pub fn predicate(&mut self, name: &str, arity: usize, expr: &Expr, report: &mut Report) -> Option<RelationId> {
        if let Some(known) = self.predicates.get(name) {
            return report.take(with_arity(known, name, arity, expr));
        }
        // A loose domain may well have a predicate named `unknown`, but its arguments are then no lists.
        let may_be_own =
            name.starts_with(char::is_alphabetic) && expr.arguments().iter().all(|one| one.word().is_some());
        if let Some(refusal) = refusal(name, &expr.span).filter(|_| !may_be_own) {
            return report.take(Err(refusal));
        }
        let warning =
            Diagnostic::warning(format!("the predicate `{name}` is not declared")).at(&expr.span.narrow(name));
        report.add(with_near_miss(warning, name, self.predicates.keys()));
        let predicate = self.new_predicate(name, arity, false, &expr.span);
        Some(self.predicates.entry(name.to_owned()).or_insert(predicate).relation)
    }

    pub fn function(&mut self, expr: &Expr, report: &mut Report) -> Option<RelationId> {
        let (name, arity) =
            (report.take(expr.head().ok_or_else(|| expr.expected("a function in brackets")))?, expr.arguments().len());
        if let Some(known) = self.functions.get(name) {
            return report.take(with_arity(known, name, arity, expr));
        }
        name_of(expr.items()?.first()?, report)?;
        report.add(Diagnostic::warning(format!("the function `{name}` is not declared")).at(&expr.span));
        let function = self.new_predicate(name, arity, false, &expr.span);
        Some(self.functions.entry(name.to_owned()).or_insert(function).relation)
    }
}

/// Returns each item of a list such as `a b - type c`, with what follows its dash.
fn typed<'e>(mut items: &'e [Expr], report: &mut Report) -> Vec<(&'e Expr, Option<&'e Expr>)> {
    let mut typed = Vec::new();
    while let Some(dash) = items.iter().position(|item| item.word() == Some("-")) {
        let missing = || Diagnostic::error("a type must follow this `-`").at(&items[dash].span);
        let kind = report.take(items.get(dash + 1).ok_or_else(missing));
        typed.extend(items[..dash].iter().map(|item| (item, kind)));
        items = items.get(dash + 2..).unwrap_or_default();
    }
    typed.extend(items.iter().map(|item| (item, None)));
    typed
}

fn name_of<'e>(expr: &'e Expr, report: &mut Report) -> Option<&'e str> {
    report.take(expr.word().filter(|word| is_name(word)).ok_or_else(|| expr.expected("a name")))
}

/// Returns whether a word is neither a variable nor a keyword.
pub(super) fn is_name(word: &str) -> bool {
    !word.starts_with(['?', ':'])
}

fn entity(name: &str, span: &Span) -> Entity {
    Entity { name: name.to_owned(), sort: Sort::Thing, start: Place::OffStage, door: None, span: span.clone() }
}

fn with_arity(known: &Predicate, name: &str, arity: usize, expr: &Expr) -> Result<RelationId, Diagnostic> {
    let error = || {
        let how = if known.is_declared { "declared" } else { "used" };
        Diagnostic::error(format!(
            "`{name}` has {arity} arguments here, but is {how} with {} at {:?}",
            known.arity, known.span
        ))
    };
    (known.arity == arity).then_some(known.relation).ok_or_else(|| error().at(&expr.span))
}

pub(super) fn with_near_miss<'k>(
    warning: Diagnostic,
    name: &str,
    known: impl Iterator<Item = &'k String>,
) -> Diagnostic {
    closest(name, known.map(String::as_str))
        .into_iter()
        .fold(warning, |warning, near| warning.hint(format!("did you mean `{near}`?")))
}
