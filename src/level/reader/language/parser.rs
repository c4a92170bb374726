//! Parses the structure of conditions and effects, and the parameters that they declare.

use super::kinds::HERO;
use super::relations::Relations;
use super::sentences;
use super::symbols::{SymbolTable, Variable};
use super::usage::Usage;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::{Condition, Effect, Parameter};
use crate::level::setting::{Say, Wording};

/// Reads conditions and effects against a symbol table. Relations are declared by use, so it gathers them as it goes.
/// It knows nothing of the sections in which the conditions and effects stand.
#[derive(Default)]
pub(crate) struct Parser {
    pub symbols: SymbolTable,
    pub relations: Relations,
    pub usage: Usage,
    pub report: Report,
}

impl Parser {
    /// Reads `body` with the parameters of `declaration` in scope.
    pub fn scoped<T>(&mut self, declaration: Option<&Node>, body: impl FnOnce(&mut Self) -> T) -> (Vec<Parameter>, T) {
        let (parameters, variables) = self.symbols.read_parameters(declaration, &mut self.report);
        (parameters, self.with_variables(variables, body))
    }

    pub fn with_variables<T>(&mut self, variables: Vec<Variable>, body: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.symbols.enter_scope(variables);
        let result = body(self);
        self.symbols.leave_scope(depth);
        result
    }

    /// Reads `body` with `who` standing for a hero.
    pub fn as_walker<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        self.with_variables(vec![Variable::implicit("who", Sort::Character, HERO)], body)
    }

    pub fn entity_of(&self, node: &Node, sorts: &[Sort]) -> Result<EntityId, Diagnostic> {
        self.symbols.entity_of(node, sorts, &self.report)
    }

    pub fn wording(&mut self, fields: &Fields) -> Wording {
        sentences::wording(fields, &self.symbols, &mut self.report)
    }

    pub fn sentence(&mut self, fields: &Fields, key: &str) -> Option<Vec<Say>> {
        sentences::sentence(fields, key, &self.symbols, &mut self.report)
    }

    pub fn conditions(&mut self, nodes: &[Node]) -> Vec<Condition> {
        nodes.iter().filter_map(|node| self.condition(node)).collect()
    }

    pub fn all(&mut self, nodes: &[Node]) -> Condition {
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
            let (parameters, inner) = self.scoped(Some(declaration), |parser| parser.all(fields.items("where")));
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
            // The condition's unknown keys have been reported already.
            (None, None, None, None) if fields.has_unknown_keys => None,
            _ => {
                let error = Diagnostic::error("a condition takes just one of `any`, `some` and `none`").at(&node.span);
                self.report.add(error.hint("write `{any: [...]}`, or `{some: {x: kind}, where: [...]}`"));
                None
            }
        }
    }

    pub fn effects(&mut self, nodes: &[Node]) -> Vec<Effect> {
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
        let (parameters, (condition, then)) = self.scoped(fields.get("each"), |parser| {
            (parser.all(fields.items("if")), parser.effects(fields.items("then")))
        });
        Effect::Each { parameters, condition, then }
    }
}
