//! Reads the start, the goal and the metric.

use super::declarations::{OBJECT, TOTAL_COST, is_name, with_near_miss};
use super::features::unsupported;
use super::logic::{Parser, price};
use super::{Definition, Expr};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Effect, Fact, RelationId};

/// Returns the facts of `:init`. Some files put an `and` round them.
pub(super) fn facts_of<'e>(problem: Definition<'e>) -> impl Iterator<Item = &'e Expr> {
    let items = problem.all(":init").flat_map(Expr::arguments);
    items.flat_map(|item| if item.head() == Some("and") { item.arguments() } else { std::slice::from_ref(item) })
}

impl Parser {
    pub(super) fn metric(&mut self, section: &Expr) {
        match section.arguments() {
            [aim, what] if aim.word() == Some("minimize") && what.head().or(what.word()) == Some(TOTAL_COST) => {
                self.has_metric = true
            }
            // Without durations, the total time is the number of steps.
            [aim, what] if aim.word() == Some("minimize") && what.head().or(what.word()) == Some("total-time") => {}
            _ => self.report.add(unsupported("metrics other than `minimize (total-cost)`", ":metric", &section.span)),
        }
    }

    /// Reads `:init`, and returns what is wrong with the values of functions, which matters only if they serve as
    /// costs.
    pub(super) fn init(&mut self, problem: Definition) -> Vec<(RelationId, Diagnostic)> {
        let mut faults = Vec::new();
        for fact in facts_of(problem) {
            match (fact.head(), fact.arguments()) {
                // What is not given is false in any case.
                (Some("not"), [_]) => {}
                (Some("at"), [time, later])
                    if later.items().is_some() && time.word().is_some_and(|time| time.parse::<f64>().is_ok()) =>
                {
                    self.report.add(unsupported("timed initial literals", "at", &fact.span));
                }
                (Some("="), [function, _]) if function.head().or(function.word()) == Some(TOTAL_COST) => {}
                (Some("="), [function, value]) => faults.extend(self.value(function, value)),
                _ => {
                    self.adopt_objects(fact);
                    let fact = self.changeable(fact);
                    self.rules.facts.extend(fact.map(Effect::Add));
                }
            }
        }
        faults
    }

    fn value(&mut self, function: &Expr, value: &Expr) -> Option<(RelationId, Diagnostic)> {
        self.adopt_objects(function);
        let relation = self.declarations.function(function, &mut self.report)?;
        let phrase = self.phrase(relation, function)?;
        let fault = match price(value) {
            Ok(price) => {
                let earlier = self.rules.prices.insert(phrase.atom(&[]), price).filter(|&earlier| earlier != price);
                earlier.map(|earlier| {
                    Diagnostic::error(format!("this has been given the value {earlier} already")).at(&function.span)
                })
            }
            Err(fault) => Some(fault),
        };
        self.rules.facts.push(Effect::Add(Fact::Holds(phrase)));
        fault.map(|fault| (relation, fault))
    }

    fn adopt_objects(&mut self, fact: &Expr) {
        for (argument, name) in fact.arguments().iter().filter_map(|argument| Some((argument, argument.word()?))) {
            if is_name(name) && !self.declarations.objects.contains_key(name) {
                let warning = Diagnostic::warning(format!("`{name}` is not declared, and is taken as an `object`"))
                    .at(&argument.span);
                self.report.add(with_near_miss(warning, name, self.declarations.objects.keys().take(1000)));
                self.declarations.add_object(name, &argument.span, vec![OBJECT.to_owned()], false);
            }
        }
    }

    pub(super) fn goal(&mut self, problem: Definition) {
        let goal = match Vec::from_iter(problem.all(":goal"))[..] {
            [] => Err(Diagnostic::error("the problem has no `:goal`").at(&problem.whole.span)),
            [only] => only.exactly("(:goal (and FACT …))"),
            [_, second, ..] => Err(Diagnostic::error("this is a second `:goal`").at(&second.span)),
        };
        if let Some([goal]) = self.report.take(goal) {
            self.rules.goal = self.condition(goal);
        }
    }
}
