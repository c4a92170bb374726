//! Writes loose PDDL out again so that Fast Downward reads it, with the same plans and costs. All that it uses is declared.
//! The parts of an action that need no mending keep their own text and comments.

mod costs;
mod logic;
mod names;
mod types;

use std::collections::BTreeMap;

use super::declarations::{Declarations, TOTAL_COST};
use super::problem::facts_of;
use super::{Definition, Expr};
use costs::Costs;
use names::Names;
use types::Hierarchy;

struct Writer {
    names: Names,
    types: Hierarchy,
    /// There are no costs if the problem has no metric, so that every step costs 1.
    costs: Option<Costs>,
    /// Each variable in scope has the name that was read and the name that is written.
    scope: Vec<(String, String)>,
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("({})", Vec::from_iter(items).join(" "))
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("\n    {line}")).collect()
}

/// An empty section is left out.
fn section(key: &str, lines: impl IntoIterator<Item = String>) -> String {
    let body = indented(lines);
    if body.is_empty() { body } else { format!("  ({key}{body})\n") }
}

fn signature(name: &str, arity: usize) -> String {
    list([name.to_owned()].into_iter().chain((1..=arity).map(|nth| format!("?x{nth}"))))
}

/// Returns the words of a fact or a function.
fn words(expr: &Expr) -> impl Iterator<Item = &str> {
    expr.items().unwrap_or_default().iter().filter_map(Expr::word)
}

/// Returns the text of the domain and of the problem.
pub(super) fn write([domain, problem]: [Definition; 2], declared: &Declarations, has_metric: bool) -> [String; 2] {
    let mut names = Names::new([domain.whole, problem.whole]);
    let has_undeclared = declared.objects.values().any(|object| declared.types.of[object.id.index()].is_empty());
    let types = Hierarchy::new(&declared.types.parents, has_undeclared, &mut names);
    let costs = has_metric.then(|| Costs::new(problem, &names));
    let mut writer = Writer { names, types, costs, scope: Vec::new() };

    // These come first, as they may need more types and functions.
    let derivations = String::from_iter(domain.all(":derived").map(|derived| writer.derivation(derived)));
    let actions = String::from_iter(domain.all(":action").map(|action| writer.action(action)));
    let goal = String::from_iter(problem.all(":goal").flat_map(Expr::arguments).map(|goal| writer.goal(goal)));
    let (mut constants, mut objects) = (Vec::new(), Vec::new());
    for (name, object) in BTreeMap::from_iter(declared.objects.iter().map(|named| (named.1.id, named))).into_values() {
        let kind = writer.types.of_object(&declared.types.of[object.id.index()], &mut writer.names);
        let own = if object.is_in_domain { &mut constants } else { &mut objects };
        own.push(format!("{} - {kind}", writer.names.of(name)));
    }

    let (names, costs) = (&writer.names, writer.costs.iter());
    let more = [(!derivations.is_empty(), " :derived-predicates"), (has_metric, " :action-costs")];
    let requirements = String::from_iter(more.into_iter().filter(|(is_used, _)| *is_used).map(|(_, name)| name));
    let predicates = declared.predicates.iter().map(|(name, predicate)| signature(&names.of(name), predicate.arity));
    let parts = [
        section(":types", writer.types.declarations()),
        section(":constants", constants),
        // Fast Downward knows `=` only after this section, so it is there even if it is empty.
        format!("  (:predicates{})\n", indented(predicates)),
        section(":functions", costs.clone().flat_map(Costs::declarations)),
        derivations,
        actions,
    ];
    let facts = facts_of(problem).filter(|fact| !matches!(fact.head(), Some("not" | "=")));
    let facts = facts.map(|fact| list(words(fact).map(|word| names.of(word))));
    let metric = if has_metric { format!("\n  (:metric minimize ({TOTAL_COST}))") } else { String::new() };
    let name = names.of(domain.name);
    [
        format!("(define (domain {name})\n  (:requirements :adl{requirements})\n{})\n", parts.concat()),
        format!(
            "(define (problem {})\n  (:domain {name})\n{}  (:init{})\n  (:goal {goal}){metric})\n",
            names.of(problem.name),
            section(":objects", objects),
            indented(facts.chain(costs.flat_map(Costs::values)))
        ),
    ]
}
