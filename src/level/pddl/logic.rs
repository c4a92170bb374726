//! Parses actions, and the conditions and effects in them.

use super::declarations::{Declarations, TOTAL_COST, is_name, with_near_miss};
use super::features::{NUMERIC, refusal, unsupported};
use super::{AGENT, Expr};
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::level::rules::{
    Action, Condition, Derivation, Effect, Fact, Parameter, Phrase, RelationId, Rules, Term, Test,
};

const ACTION_KEYS: [&str; 3] = [":parameters", ":precondition", ":effect"];
/// Narrative planners say with these whose will an action is, which changes nothing about what it does.
const IGNORED_KEYS: [&str; 2] = [":agents", ":consent"];

/// Negates a condition and pushes the negation inwards, where grounding can use its parts to give up early.
fn negated(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        Condition::Any(parts) => all(parts.into_iter().map(negated)),
        Condition::All(parts) => Condition::Any(parts.into_iter().map(negated).collect()),
        other => Condition::Not(Box::new(other)),
    }
}

fn all(parts: impl Iterator<Item = Condition>) -> Condition {
    Condition::All(parts.flat_map(|part| if let Condition::All(inner) = part { inner } else { vec![part] }).collect())
}

/// Reads a whole number that can be a cost.
pub(super) fn price(expr: &Expr) -> Result<u32, Diagnostic> {
    let number = expr.word().and_then(|word| word.parse::<f64>().ok());
    let whole = number.filter(|number| number.fract() == 0.0 && (0.0..=f64::from(i32::MAX)).contains(number));
    whole
        .map(|number| number as u32)
        .ok_or_else(|| expr.expected(&format!("a cost, which is a whole number from 0 to {}", i32::MAX)))
}

/// Turns expressions into rules, against the declarations.
#[derive(Default)]
pub(super) struct Parser {
    pub declarations: Declarations,
    /// The rules lack their entities and relations, which stay in `declarations` until all is read.
    pub rules: Rules,
    pub report: Report,
    /// With a metric, a step costs what it adds to `total-cost`. Without one, it costs 1.
    pub has_metric: bool,
    /// This is true while the domain is being read, and false for the problem.
    pub is_in_domain: bool,
    /// These are the variables in scope, without their `?`.
    scope: Vec<String>,
}

impl Parser {
    /// Reads `body` with the variables of `items` in scope.
    fn scoped<T>(&mut self, items: &[Expr], body: impl FnOnce(&mut Self) -> T) -> (Vec<Parameter>, T) {
        let (parameters, outer) = (self.declarations.parameters(items, &mut self.report), self.scope.len());
        for parameter in &parameters {
            if self.scope[outer..].contains(&parameter.name) {
                self.report.add(
                    Diagnostic::error(format!("`?{}` is declared twice in this list", parameter.name))
                        .at(&items[0].span),
                );
            }
            self.scope.push(parameter.name.clone());
        }
        let result = body(self);
        self.scope.truncate(outer);
        (parameters, result)
    }

    pub(super) fn action(&mut self, section: &Expr) {
        let Some((name, rest)) = section
            .arguments()
            .split_first()
            .filter(|(name, _)| name.word().is_some_and(|word| !word.starts_with(':')))
        else {
            return self.report.add(Diagnostic::error("this action has no name").at(&section.span));
        };
        let (span, name) = (&name.span, name.word().unwrap_or_default());
        if self.rules.actions.iter().any(|other| other.name == name) {
            self.report.add(
                Diagnostic::warning(format!("there is another action named `{name}`, and both are kept")).at(span),
            );
        }
        let [parameters, needs, effects] = self.action_fields(rest);
        let variables = parameters
            .and_then(|list| self.report.take(list.items().ok_or_else(|| list.expected("variables in brackets"))));
        let mut action = Action {
            incidental: false,
            cost: u32::from(!self.has_metric),
            ..Action::bare(name.to_owned(), Vec::new(), Vec::new(), span)
        };
        (action.parameters, ()) = self.scoped(variables.unwrap_or_default(), |parser| {
            let needs = needs.map(|needs| parser.condition(needs));
            action.effects = effects.map(|effects| parser.effects(effects, &mut Some(&mut action))).unwrap_or_default();
            // A step whose cost is not given is not possible.
            let is_priced = |charge: &Phrase| {
                Condition::Test(Spanned { value: Test::Fact(Fact::Holds(charge.clone())), span: span.clone() })
            };
            action.needs = all(needs.into_iter().chain(action.charges.iter().map(is_priced)));
        });
        self.rules.actions.push(action);
    }

    fn action_fields<'e>(&mut self, pairs: &'e [Expr]) -> [Option<&'e Expr>; 3] {
        let mut fields = [None; 3];
        for pair in pairs.chunks(2) {
            let (key, word) = (&pair[0], pair[0].word().unwrap_or_default());
            self.report.add(match (ACTION_KEYS.iter().position(|known| *known == word), pair.get(1)) {
                (Some(field), Some(value)) if fields[field].replace(value).is_none() => continue,
                (Some(_), Some(_)) => Diagnostic::error(format!("`{word}` is given twice")).at(&key.span),
                (Some(_), None) => Diagnostic::error(format!("nothing follows `{word}`")).at(&key.span),
                _ if IGNORED_KEYS.contains(&word) => {
                    self.report.add_once(
                        Diagnostic::warning(format!("`{word}` is ignored: any character may be made to take any step"))
                            .at(&key.span),
                    );
                    continue;
                }
                _ => refusal(word, &key.span)
                    .unwrap_or_else(|| key.expected("a key of an action").suggest(word, ACTION_KEYS)),
            });
        }
        fields
    }

    pub(super) fn derivation(&mut self, section: &Expr) {
        let [head, body] = section.arguments() else { return };
        let Some(relation) =
            head.head().and_then(|name| self.declarations.predicates.get(name)).map(|known| known.relation)
        else {
            return;
        };
        let (parameters, when) = self.scoped(head.arguments(), |parser| parser.condition(body));
        self.rules.derivations.push(Derivation { relation, parameters, when });
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Condition {
        self.try_condition(expr).unwrap_or_default()
    }

    fn try_condition(&mut self, expr: &Expr) -> Option<Condition> {
        let test = |value: Test| Condition::Test(Spanned { value, span: expr.span.clone() });
        Some(match expr.head() {
            None if expr.items().is_some_and(<[Expr]>::is_empty) => Condition::default(),
            Some("and") => all(expr.arguments().iter().map(|part| self.condition(part))),
            Some("or") => {
                self.declarations.features.note(":disjunctive-preconditions", expr);
                Condition::Any(expr.arguments().iter().map(|part| self.condition(part)).collect())
            }
            Some("not") => {
                let [inner] = self.report.take(expr.exactly("(not CONDITION)"))?;
                (inner.head() != Some("=")).then(|| self.declarations.features.note(":negative-preconditions", expr));
                negated(self.condition(inner))
            }
            Some("imply") => {
                self.declarations.features.note(":disjunctive-preconditions", expr);
                let [cause, result] = self.report.take(expr.exactly("(imply CONDITION CONDITION)"))?;
                Condition::Any(vec![negated(self.condition(cause)), self.condition(result)])
            }
            Some(word @ ("exists" | "forall")) => self.quantified(expr, word == "forall")?,
            Some("=") => match self.report.take(expr.exactly("(= ?x ?y)"))? {
                [one, other] if one.word().is_some() && other.word().is_some() => {
                    self.declarations.features.note(":equality", expr);
                    test(Test::Same(self.term(one)?, self.term(other)?))
                }
                _ => return self.report.take(Err(unsupported(NUMERIC, "=", &expr.span))),
            },
            _ => test(Test::Fact(Fact::Holds(self.atom(expr)?))),
        })
    }

    fn quantified(&mut self, expr: &Expr, is_universal: bool) -> Option<Condition> {
        self.declarations
            .features
            .note(if is_universal { ":universal-preconditions" } else { ":existential-preconditions" }, expr);
        let [variables, body] = self.report.take(expr.exactly("(QUANTIFIER (?x …) CONDITION)"))?;
        let variables =
            self.report.take(variables.items().ok_or_else(|| variables.expected("variables in brackets")))?;
        let (parameters, body) = self.scoped(variables, |parser| parser.condition(body));
        let exists = match if is_universal { negated(body) } else { body } {
            Condition::Exists(more, inner) => Condition::Exists([parameters, more].concat(), inner),
            body => Condition::Exists(parameters, Box::new(body)),
        };
        Some(if is_universal { negated(exists) } else { exists })
    }

    /// `action` gets the costs, and is `None` under a condition or a quantifier.
    fn effects(&mut self, expr: &Expr, action: &mut Option<&mut Action>) -> Vec<Effect> {
        match expr.head() {
            None if expr.items().is_some_and(<[Expr]>::is_empty) => Vec::new(),
            Some("and") => expr.arguments().iter().flat_map(|part| self.effects(part, action)).collect(),
            Some("increase")
                if expr.arguments().first().is_some_and(|what| what.head().or(what.word()) == Some(TOTAL_COST)) =>
            {
                self.cost(expr, action);
                Vec::new()
            }
            _ => Vec::from_iter(self.effect(expr)),
        }
    }

    fn effect(&mut self, expr: &Expr) -> Option<Effect> {
        Some(match expr.head() {
            Some("not") => {
                let [atom] = self.report.take(expr.exactly("(not FACT)"))?;
                Effect::Remove(self.changeable(atom)?)
            }
            Some("when") => {
                self.declarations.features.note(":conditional-effects", expr);
                let [condition, then] = self.report.take(expr.exactly("(when CONDITION EFFECT)"))?;
                Effect::Each {
                    parameters: Vec::new(),
                    condition: self.condition(condition),
                    then: self.effects(then, &mut None),
                }
            }
            Some("forall") => {
                self.declarations.features.note(":conditional-effects", expr);
                let [variables, then] = self.report.take(expr.exactly("(forall (?x …) EFFECT)"))?;
                let variables =
                    self.report.take(variables.items().ok_or_else(|| variables.expected("variables in brackets")))?;
                let (parameters, mut then) = self.scoped(variables, |parser| parser.effects(then, &mut None));
                let is_alone = then.len() == 1;
                match then.pop_if(|only| is_alone && matches!(only, Effect::Each { .. })) {
                    Some(Effect::Each { parameters: more, condition, then }) => {
                        Effect::Each { parameters: [parameters, more].concat(), condition, then }
                    }
                    _ => Effect::Each { parameters, condition: Condition::default(), then },
                }
            }
            _ => Effect::Add(self.changeable(expr)?),
        })
    }

    fn cost(&mut self, expr: &Expr, action: &mut Option<&mut Action>) -> Option<()> {
        self.declarations.features.note(":action-costs", expr);
        let [_, amount] = self.report.take(expr.exactly("(increase (total-cost) AMOUNT)"))?;
        let action = self.report.take(
            action.as_mut().ok_or_else(|| unsupported("costs that depend on the state", "increase", &expr.span)),
        )?;
        if !self.has_metric {
            let warning =
                Diagnostic::warning("every step costs 1, as the problem has no `(:metric minimize (total-cost))`");
            self.report.add_once(warning.at(&expr.span));
        } else if let Some(sign @ ("+" | "-" | "*" | "/")) = amount.head() {
            self.report.add(unsupported("sums and products in costs", sign, &amount.span));
        } else if amount.head() == Some(TOTAL_COST) {
            self.report.add(unsupported("costs that depend on the state", TOTAL_COST, &amount.span));
        } else if amount.word().is_some() {
            action.cost = action.cost.saturating_add(self.report.take(price(amount))?);
        } else {
            let relation = self.declarations.function(amount, &mut self.report)?;
            action.charges.push(self.phrase(relation, amount)?);
        }
        Some(())
    }

    pub(super) fn changeable(&mut self, expr: &Expr) -> Option<Fact> {
        let phrase = self.atom(expr)?;
        let relation = &self.declarations.relations[phrase.relation.0 as usize];
        let error =
            || Diagnostic::error(format!("`{}` is derived, and so cannot be set", relation.name)).at(&expr.span);
        self.report.take(relation.stratum.is_none().then_some(Fact::Holds(phrase)).ok_or_else(error))
    }

    fn atom(&mut self, expr: &Expr) -> Option<Phrase> {
        let is_predicate = |head: &&str| {
            is_name(head) && !["and", "or", "not", "imply", "exists", "forall", "when", "="].contains(head)
        };
        let name = self
            .report
            .take(expr.head().filter(is_predicate).ok_or_else(|| expr.expected("a fact, such as `(at ?x ?y)`")))?;
        let relation = self.declarations.predicate(name, expr.arguments().len(), expr, &mut self.report)?;
        self.phrase(relation, expr)
    }

    pub(super) fn phrase(&mut self, relation: RelationId, expr: &Expr) -> Option<Phrase> {
        if expr.arguments().iter().any(|argument| argument.word().is_none()) {
            let feature = "facts about facts (such as intentions and beliefs) and object fluents";
            return self.report.take(Err(unsupported(feature, expr.head()?, &expr.span)));
        }
        let terms = expr.arguments().iter().map(|argument| self.term(argument)).collect::<Option<Vec<_>>>()?;
        Some(Phrase { relation, terms: if terms.is_empty() { vec![Term::Entity(AGENT)] } else { terms } })
    }

    /// In the problem, every object that is meant has been declared by now.
    fn term(&mut self, expr: &Expr) -> Option<Term> {
        let word = expr.word()?;
        if let Some(name) = word.strip_prefix('?') {
            let unknown = || {
                Diagnostic::error(format!("unknown variable `{word}`"))
                    .at(&expr.span)
                    .suggest(name, self.scope.iter().map(String::as_str))
            };
            return self
                .report
                .take(self.scope.iter().rposition(|other| other == name).map(Term::Parameter).ok_or_else(unknown));
        }
        match self.declarations.objects.get_mut(word) {
            Some(object) if self.is_in_domain && !object.is_in_domain => {
                object.is_in_domain = true;
                let warning =
                    Diagnostic::warning(format!("the domain names `{word}`, which is an object of the problem"))
                        .at(&expr.span);
                self.report.add(warning.hint("declare it under `:constants`"));
                Some(Term::Entity(object.id))
            }
            Some(object) => Some(Term::Entity(object.id)),
            None if self.is_in_domain && !word.starts_with(':') => {
                let warning = Diagnostic::warning(format!("`{word}` is not declared, and no variable stands for it"))
                    .at(&expr.span);
                let variables = Vec::from_iter(self.scope.iter().map(|name| format!("?{name}")));
                self.report.add(with_near_miss(warning, word, self.declarations.objects.keys().chain(&variables)));
                Some(Term::Entity(self.declarations.add_object(word, &expr.span, Vec::new(), true)))
            }
            None => {
                let error = Diagnostic::error(format!("unknown object `{word}`")).at(&expr.span);
                self.report.take(Err(error.suggest(word, self.declarations.objects.keys().map(String::as_str))))
            }
        }
    }
}
