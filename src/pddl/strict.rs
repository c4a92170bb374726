//! Writes loose PDDL out again with all declared that it uses. Actions keep their own text and comments.

use super::declarations::{OBJECT, Predicate, TOTAL_COST};
use super::logic::IGNORED_KEYS;
use super::problem::facts_of;
use super::{Definition, Expr, Reader};

fn section(key: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body = String::from_iter(lines.into_iter().map(|line| format!("\n    {line}")));
    if body.is_empty() { body } else { format!("  ({key}{body})\n") }
}

fn signature((name, predicate): (&String, &Predicate)) -> String {
    format!("({name}{})", String::from_iter((1..=predicate.arity).map(|nth| format!(" ?x{nth}"))))
}

/// A dash that touches its type is set apart, and words beyond ASCII are spelt as they were read.
fn text(expr: &Expr) -> String {
    fn has_tight_dash(expr: &Expr) -> bool {
        expr.arguments().windows(2).any(|pair| pair[0].word() == Some("-") && pair[0].span.touches(&pair[1].span))
            || expr.items().unwrap_or_default().iter().any(has_tight_dash)
    }
    match expr.items().filter(|_| has_tight_dash(expr) || !expr.span.text().is_ascii()) {
        Some(items) => format!("({})", Vec::from_iter(items.iter().map(text)).join(" ")),
        None => expr.word().unwrap_or(expr.span.text()).to_owned(),
    }
}

fn action(expr: &Expr) -> String {
    let Some((name, fields)) = expr.arguments().split_first() else { return String::new() };
    let mut fields = Vec::from_iter(
        fields.chunks_exact(2).filter(|pair| pair[0].word().is_some_and(|key| !IGNORED_KEYS.contains(&key))),
    );
    fields.sort_by_key(|pair| (pair[0].word() != Some(":parameters"), pair[0].word() == Some(":effect")));
    let fields = fields.iter().map(|pair| format!("\n    {} {}", text(&pair[0]), text(&pair[1])));
    format!("  (:action {}{})\n", text(name), String::from_iter(fields))
}

impl Reader {
    pub(super) fn strict(&self, [domain, problem]: [Definition; 2]) -> [String; 2] {
        let has_costs = self.has_metric || self.functions.contains_key(TOTAL_COST);
        let more = [(!self.rules.derivations.is_empty(), " :derived-predicates"), (has_costs, " :action-costs")];
        let requirements = String::from_iter(more.into_iter().filter(|(is_used, _)| *is_used).map(|(_, name)| name));
        // An object of several types gets a type of its own, under all of them.
        let kind = |kinds: &[String]| if kinds.is_empty() { OBJECT.to_owned() } else { kinds.join("-and-") };
        let mixed = std::collections::BTreeMap::from_iter(
            self.types.of.iter().filter(|kinds| kinds.len() > 1).map(|kinds| (kind(kinds), kinds.clone())),
        );
        let types = self.types.parents.iter().chain(&mixed).flat_map(|(name, parents)| {
            let parents = parents.iter().map(String::as_str).chain(parents.is_empty().then_some(OBJECT));
            parents.map(move |parent| format!("{name} - {parent}"))
        });
        let objects = |are_constants: bool| {
            let named = self.rules.entities.iter().zip(&self.types.of);
            let wanted = named.filter(move |(entity, _)| {
                self.objects.get(&entity.name).is_some_and(|one| one.is_in_domain == are_constants)
            });
            wanted.map(|(entity, kinds)| format!("{} - {}", entity.name, kind(kinds)))
        };
        let functions = self.functions.iter().filter(|(name, _)| *name != TOTAL_COST).map(signature);
        let parts = [
            section(":types", types),
            section(":constants", objects(true)),
            section(":predicates", self.predicates.iter().map(signature)),
            section(
                ":functions",
                functions.chain(has_costs.then(|| format!("({TOTAL_COST})"))).map(|one| one + " - number"),
            ),
            String::from_iter(domain.all(":derived").map(|derived| format!("  {}\n", text(derived)))),
            String::from_iter(domain.all(":action").map(action)),
        ];
        let facts = String::from_iter(
            facts_of(problem).filter(|fact| fact.head() != Some("not")).map(|fact| format!("\n    {}", text(fact))),
        );
        let goal = String::from_iter(problem.all(":goal").map(text));
        let (metric, name) = (if self.has_metric { "\n  (:metric minimize (total-cost))" } else { "" }, domain.name);
        [
            format!("(define (domain {name})\n  (:requirements :adl{requirements})\n{})\n", parts.concat()),
            format!(
                "(define (problem {})\n  (:domain {name})\n{}  (:init{facts})\n  {goal}{metric})\n",
                problem.name,
                section(":objects", objects(false))
            ),
        ]
    }
}
