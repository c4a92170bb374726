//! The structure of conditions and effects, and the parameters that they declare.

use super::Reader;
use super::kinds::HERO;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{Sort, fold, printed};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::{Condition, Domain, Effect, Parameter};

/// A parameter in scope.
pub(super) struct Declared {
    pub folded: String,
    /// Empty where its kind could not be read.
    pub sorts: Vec<Sort>,
    /// The kinds and names that it may stand for, folded.
    pub kinds: Vec<String>,
}

impl Reader {
    /// Reads `body` with the parameters of `declaration` in scope.
    pub(super) fn scoped<T>(
        &mut self,
        declaration: Option<&Node>,
        body: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Parameter>, T) {
        let outer = self.scope.len();
        let mut parameters = Vec::new();
        let mut declared = Vec::new();
        for (name, key, kinds) in self.section(declaration) {
            if self.parameter_named(name).is_some() {
                let error = Diagnostic::error(format!("the parameter `{name}` is declared twice")).at(&key.span);
                self.report.add(error.hint("give the inner one another name"));
            }
            let (domain, sorts) = self.domain(kinds);
            let outer_kinds = Vec::from_iter(domain.outer.iter().flat_map(|&slot| self.scope[slot].kinds.clone()));
            parameters.push(Parameter { name: printed(name), domain });
            let words = kinds.items().iter().filter_map(|node| node.text().ok()).map(fold);
            let kinds = words.chain(outer_kinds).collect();
            declared.push(Declared { folded: fold(name), sorts, kinds });
        }
        self.scope.extend(declared);
        let result = body(self);
        self.scope.truncate(outer);
        (parameters, result)
    }

    /// Reads `body` with `who` as the walker.
    pub(super) fn as_walker<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.scope.push(Declared {
            folded: "who".to_owned(),
            sorts: vec![self.names.kinds[HERO].sort],
            kinds: vec![HERO.to_owned()],
        });
        let result = body(self);
        self.scope.pop();
        result
    }

    fn domain(&mut self, kinds: &Node) -> (Domain, Vec<Sort>) {
        let (mut domain, mut sorts) = (Domain::default(), Vec::new());
        if kinds.is_null() {
            self.report.add(kinds.expected("a kind").hint("write `parameter: kind`, such as `who: hero`"));
        }
        for node in kinds.items() {
            let Some(word) = self.report.take(name_of(node)) else { continue };
            if let Some(slot) = self.parameter_named(word) {
                domain.outer.push(slot);
                sorts.extend(&self.scope[slot].sorts);
                if self.names.kinds.contains_key(&fold(word)) {
                    let warning = Diagnostic::warning(format!("`{word}` here is the outer parameter, not the kind"));
                    self.report.add(warning.at(&node.span).hint("rename the parameter to mean the kind"));
                }
            } else if let Some(kind) = self.names.kinds.get(&fold(word)) {
                domain.members.extend(&kind.members);
                sorts.push(kind.sort);
            } else if let Some(&id) = self.names.entities.get(&fold(word)) {
                domain.members.push(id);
                sorts.push(self.rules.entity(id).sort);
            } else if !self.names.broken_kinds.contains(&fold(word)) {
                let known = self.names.kinds.keys().chain(self.names.entities.keys()).map(String::as_str);
                let error = Diagnostic::error(format!("unknown kind or name `{word}`")).at(&node.span);
                self.report.add(self.suggesting(error, word, known));
            }
        }
        domain.members.sort_unstable();
        domain.members.dedup();
        (domain, sorts)
    }

    pub(super) fn conditions(&mut self, nodes: &[Node]) -> Vec<Condition> {
        nodes.iter().filter_map(|node| self.condition(node)).collect()
    }

    pub(super) fn all(&mut self, nodes: &[Node]) -> Condition {
        Condition::All(self.conditions(nodes))
    }

    fn condition(&mut self, node: &Node) -> Option<Condition> {
        match &node.value {
            Value::Scalar { .. } => {
                let test = self.test(node);
                self.report.take(test)
            }
            Value::List(items) => {
                if items.is_empty() {
                    let warning = Diagnostic::warning("an empty list of conditions always holds").at(&node.span);
                    self.report.add(warning.hint("fill it in, or remove it"));
                }
                Some(self.all(items))
            }
            Value::Map(_) => self.compound_condition(node),
        }
    }

    fn compound_condition(&mut self, node: &Node) -> Option<Condition> {
        let fields = Fields::read(node, "a condition", &["any", "some", "none", "where"], &mut self.report);
        let mut exists = |declaration: &Node| {
            let (parameters, inner) = self.scoped(Some(declaration), |reader| reader.all(fields.items("where")));
            Condition::Exists(parameters, Box::new(inner))
        };
        match (fields.written("any"), fields.get("some"), fields.get("none"), fields.written("where")) {
            (Some(any), None, None, None) => {
                if any.items().is_empty() {
                    let warning = Diagnostic::warning("an empty `any` never holds").at(&node.span);
                    self.report.add(warning.hint("list the conditions of which one is enough"));
                }
                Some(Condition::Any(self.conditions(any.items())))
            }
            (None, Some(some), None, _) => Some(exists(some)),
            (None, None, Some(none), _) => Some(Condition::Not(Box::new(exists(none)))),
            // Its unknown keys are reported already.
            (None, None, None, None) if fields.has_unknown_keys => None,
            _ => {
                let error = Diagnostic::error("a condition takes just one of `any`, `some` and `none`").at(&node.span);
                self.report.add(error.hint("write `{any: [...]}`, or `{some: {x: kind}, where: [...]}`"));
                None
            }
        }
    }

    pub(super) fn effects(&mut self, nodes: &[Node]) -> Vec<Effect> {
        let mut effects = Vec::new();
        for node in nodes {
            match &node.value {
                Value::Scalar { .. } => {
                    let effect = self.simple_effect(node);
                    self.relations.may_miss_setters |= effect.is_err();
                    effects.extend(self.report.take(effect));
                }
                Value::List(items) => effects.extend(self.effects(items)),
                Value::Map(_) => effects.push(self.compound_effect(node)),
            }
        }
        effects
    }

    fn compound_effect(&mut self, node: &Node) -> Effect {
        let fields = Fields::read(node, "an effect", &["each", "if", "then"], &mut self.report);
        if fields.written("then").is_none() && !fields.has_unknown_keys {
            let error = Diagnostic::error("this effect has no `then`").at(&node.span);
            self.report.add(error.hint("write `{if: [...], then: [...]}`, with `then` in line with `if`"));
        }
        let (parameters, (condition, then)) = self.scoped(fields.get("each"), |reader| {
            (reader.all(fields.items("if")), reader.effects(fields.items("then")))
        });
        Effect::Each { parameters, condition, then }
    }
}
