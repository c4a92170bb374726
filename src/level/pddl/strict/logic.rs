//! Writes actions, derived predicates and the goal. The reader has checked their shapes.

use super::costs::amount_of;
use super::{Writer, list, words};
use crate::level::pddl::Expr;
use crate::level::pddl::declarations::{OBJECT, TOTAL_COST};
use crate::level::pddl::logic::price;

/// This is the empty condition or effect. Fast Downward takes `()` only in some places.
const NOTHING: &str = "(and)";

fn flat(expr: &Expr) -> String {
    expr.word().map_or_else(|| list(expr.items().unwrap_or_default().iter().map(flat)), str::to_owned)
}

/// Returns whether a dash touches its type, so that other planners would read them as one word.
fn has_tight_dash(expr: &Expr) -> bool {
    let items = expr.items().unwrap_or_default();
    items.windows(2).any(|pair| pair[0].word() == Some("-") && pair[0].span.touches(&pair[1].span))
        || items.iter().any(has_tight_dash)
}

/// Returns the author's own text, if mending has changed nothing in it.
fn own_text_or(expr: &Expr, mended: String) -> String {
    let is_sound = expr.span.text().is_ascii() && !has_tight_dash(expr) && flat(expr) == mended;
    if is_sound { expr.span.text().to_owned() } else { mended }
}

/// Returns the parts of an effect, with each `and` opened.
fn conjuncts(effect: &Expr) -> Vec<&Expr> {
    if effect.head() == Some("and") { effect.arguments().iter().flat_map(conjuncts).collect() } else { vec![effect] }
}

impl Writer {
    pub(super) fn action(&mut self, action: &Expr) -> String {
        let Some((name, fields)) = action.arguments().split_first() else { return String::new() };
        let name = self.names.of(name.word().unwrap_or_default());
        let field = |key: &str| fields.chunks_exact(2).find(|pair| pair[0].word() == Some(key)).map(|pair| &pair[1]);
        let parameters = field(":parameters").map_or_else(
            || "()".to_owned(),
            |own| own_text_or(own, list(self.declare(own.items().unwrap_or_default()))),
        );
        let needs = field(":precondition").map_or(NOTHING.to_owned(), |own| own_text_or(own, self.formula(own)));
        let effect = field(":effect").map_or(NOTHING.to_owned(), |own| own_text_or(own, self.effect(&name, own)));
        self.scope.clear();
        format!("  (:action {name}\n    :parameters {parameters}\n    :precondition {needs}\n    :effect {effect})\n")
    }

    pub(super) fn derivation(&mut self, derived: &Expr) -> String {
        let [head, body] = derived.arguments() else { return String::new() };
        let name = self.names.of(head.head().unwrap_or_default());
        let head = list([name].into_iter().chain(self.declare(head.arguments())));
        let mended = format!("(:derived {head} {})", self.formula(body));
        self.scope.clear();
        format!("  {}\n", own_text_or(derived, mended))
    }

    pub(super) fn goal(&mut self, goal: &Expr) -> String {
        own_text_or(goal, self.formula(goal))
    }

    /// All that the action adds to the total cost becomes one `increase`, in the place of the first.
    fn effect(&mut self, action: &str, effect: &Expr) -> String {
        let parts = conjuncts(effect);
        let Some(place) = parts.iter().position(|part| amount_of(part).is_some()) else { return self.formula(effect) };
        let amounts = parts.iter().filter_map(|part| amount_of(part));
        let fixed = amounts.clone().filter_map(|amount| price(amount).ok()).map(u64::from).sum();
        let charges = Vec::from_iter(amounts.filter_map(|amount| {
            Some((self.names.of(amount.head()?), words(amount).skip(1).map(|word| self.term(word)).collect()))
        }));
        let changes = parts.iter().filter(|part| amount_of(part).is_none());
        let mut written = Vec::from_iter(changes.map(|part| self.formula(part)));
        if let Some(costs) = &mut self.costs {
            let amount = costs.amount(action, fixed, &charges, &mut self.names);
            written.insert(place, format!("(increase ({TOTAL_COST}) {amount})"));
        }
        list(["and".to_owned()].into_iter().chain(written))
    }

    /// Writes a condition, or an effect that has no cost.
    fn formula(&mut self, expr: &Expr) -> String {
        match (expr.head(), expr.arguments()) {
            (None, _) => NOTHING.to_owned(),
            (Some(link @ ("and" | "or" | "not" | "imply" | "when")), parts) => {
                list([link.to_owned()].into_iter().chain(parts.iter().map(|part| self.formula(part))))
            }
            (Some(quantifier @ ("forall" | "exists")), [variables, body]) => {
                let outer = self.scope.len();
                let (variables, body) = (self.declare(variables.items().unwrap_or_default()), self.formula(body));
                self.scope.truncate(outer);
                if variables.is_empty() { body } else { format!("({quantifier} {} {body})", list(variables)) }
            }
            _ => list(words(expr).map(|word| self.term(word))),
        }
    }

    fn term(&self, word: &str) -> String {
        let variable = self.scope.iter().rfind(|(read, _)| read == word);
        variable.map_or_else(|| self.names.of(word), |(_, written)| written.clone())
    }

    /// Brings a typed list of variables into scope, and gives its words. A variable that hides another is renamed, as Fast
    /// Downward moves the condition of a `when` into the `forall` below it.
    fn declare(&mut self, items: &[Expr]) -> Vec<String> {
        let (mut written, mut untyped, mut items) = (Vec::new(), Vec::new(), items.iter());
        while let Some(word) = items.next().and_then(Expr::word) {
            if word != "-" {
                let is_hiding = self.scope.iter().any(|(read, _)| read == word);
                let name = if is_hiding { self.names.fresh(word) } else { self.names.of(word) };
                self.scope.push((word.to_owned(), name.clone()));
                untyped.push(name);
            } else if let Some(kind) = items.next().filter(|_| !untyped.is_empty()) {
                let kinds = kind.word().into_iter().chain(words(kind).skip(1));
                written.append(&mut untyped);
                written.extend(["-".to_owned(), self.types.of_variable(kinds, &mut self.names)]);
            }
        }
        if !untyped.is_empty() && self.types.has_own_root() {
            untyped.extend(["-".to_owned(), self.types.of_variable([OBJECT], &mut self.names)]);
        }
        [written, untyped].concat()
    }
}
