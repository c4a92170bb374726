//! Writes a level as PDDL with the same plans and costs. It is ground, as only that can say exactly what a step does
//! where several effects meet.
//!
//! The clock and the reactions become free actions. Derived predicates give them their order, and hold up the player's
//! steps.

mod cases;
mod names;

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::base::diagnostic::Diagnostic;
use crate::level::pddl::plain;
use crate::level::rules::{Rule, Rules};
use crate::planner::task::{Effect, Formula, Looping, Task, Test, ground_reachable};
use cases::{Case, cases};
use names::Names;

const MAX_VALUES: usize = 1000;

struct Writer<'t> {
    task: &'t Task,
    rules: &'t Rules,
    names: Names,
    /// Each value of each variable has an atom, except that a plain fact has none for being false.
    atoms: Vec<Vec<Option<String>>>,
    /// These are pairs of an old number and a new one, with the name of the predicate that lists them.
    tables: BTreeMap<Vec<String>, String>,
}

fn joined(link: &str, parts: impl IntoIterator<Item = String>) -> String {
    let mut parts = Vec::from_iter(parts);
    if parts.len() == 1 {
        parts.remove(0)
    } else {
        format!("({link}{})", String::from_iter(parts.iter().map(|part| format!(" {part}"))))
    }
}

/// Returns the domain and the problem.
pub(crate) fn export(rules: &Rules, title: &str) -> Result<[String; 2], Diagnostic> {
    let mut task = ground_reachable(rules)?;
    task.advance(&[]).map_err(|Looping(cycle)| rules.looping(cycle))?;
    let mut names = Names::default();
    let atoms =
        task.variables.iter().map(|variable| names.atoms(rules, variable, MAX_VALUES)).collect::<Result<_, _>>()?;
    let mut writer = Writer { task: &task, rules, names, atoms, tables: BTreeMap::new() };
    let (actions, ready) = writer.actions()?;
    let goal = joined("and", task.goal.conjuncts().iter().map(|part| writer.formula(part)).chain(ready));
    let start = task.start.iter().enumerate().filter_map(|(var, &value)| writer.atom(var, value).cloned());
    let start = start
        .chain(writer.tables.iter().flat_map(|(rows, name)| rows.iter().map(move |row| format!("({name} {row})"))));
    let (start, name) = (String::from_iter(start.map(|atom| format!("\n    {atom}"))), plain(title));
    let derived = if actions.contains("(:derived ") { " :derived-predicates" } else { "" };
    Ok([
        format!(
            "(define (domain {name})\n  (:requirements :adl :action-costs{derived})\n{}  (:functions (total-cost) - number)\n{actions})\n",
            writer.names.declarations()
        ),
        format!(
            "(define (problem {name})\n  (:domain {name})\n  (:init\n    (= (total-cost) 0){start})\n  (:goal {goal})\n  (:metric minimize (total-cost)))\n"
        ),
    ])
}

impl Writer<'_> {
    /// Returns the actions, and also what must hold for the player to go on, or to win.
    fn actions(&mut self) -> Result<(String, Vec<String>), Diagnostic> {
        let (task, rules, mut text) = (self.task, self.rules, String::new());
        let ticking = (!task.clock.is_empty()).then(|| self.names.flag("clock-is-due"));
        // Whatever is due comes before all that follows it.
        let mut busy = ticking.clone();
        if let Some(ticking) = &ticking {
            let cases = self.cases(&task.clock, &Formula::default(), None)?;
            let effects = self.effects(&cases);
            self.action(
                &mut text,
                "every-step",
                [vec![ticking.clone()], [effects, vec![format!("(not {ticking})")]].concat()],
                0,
            );
        }
        for reaction in &task.reactions {
            let (name, cases) = (
                &rules.reactions[reaction.rule].name,
                self.cases(&reaction.effects, &reaction.when, Some(Rule::Reaction(reaction.rule)))?,
            );
            let changes = cases.iter().filter(|case| !task.variables[case.var].is_record).map(|case| {
                Formula::all([case.condition.clone(), Formula::Test(Test::equals(case.var, case.value).negated())])
            });
            let fires = self.formula(&Formula::all([reaction.when.clone(), Formula::any(changes)]));
            let due = self.names.flag(&format!("due-up-to-{name}"));
            let _ = writeln!(text, "  (:derived {due} {})", joined("or", busy.iter().cloned().chain([fires])));
            let needs = busy.iter().map(|busy| format!("(not {busy})")).chain([due.clone()]).collect();
            let effects = self.effects(&cases);
            self.action(&mut text, &format!("react {name}"), [needs, effects], 0);
            busy = Some(due);
        }
        let mut ready = Vec::from_iter(busy.map(|busy| format!("(not {busy})")));
        if !task.fail.is(false) {
            let over = self.names.flag("game-over");
            let _ = writeln!(text, "  (:derived {over} {})", self.formula(&task.fail));
            ready.push(format!("(not {over})"));
        }
        for operator in &task.operators {
            let needs =
                operator.needs.conjuncts().iter().map(|part| self.formula(part)).chain(ready.iter().cloned()).collect();
            let cases = self.cases(&operator.effects, &operator.needs, Some(operator.step.rule()))?;
            let mut effects = self.effects(&cases);
            effects.extend(ticking.clone());
            self.action(&mut text, &operator.text, [needs, effects], operator.cost);
        }
        Ok((text, ready))
    }

    fn action(&mut self, text: &mut String, name: &str, [needs, mut effects]: [Vec<String>; 2], cost: u32) {
        effects.push(format!("(increase (total-cost) {cost})"));
        let (name, needs, effects) = (self.names.action(name), joined("and", needs), effects.join(" "));
        let _ = writeln!(
            text,
            "  (:action {name}\n    :parameters ()\n    :precondition {needs}\n    :effect (and {effects}))"
        );
    }

    fn cases(&self, effects: &[Effect], needs: &Formula, rule: Option<Rule>) -> Result<Vec<Case>, Diagnostic> {
        cases(self.task, effects, needs).ok_or_else(|| {
            let title = rule.map_or("`every-step`".to_owned(), |rule| self.rules.title_of(rule));
            let error =
                Diagnostic::too_large(format!("PDDL cannot express the sums in {title}: they have too many cases"));
            rule.into_iter()
                .fold(error.hint("narrow the ranges under `numbers`"), |error, rule| error.at(self.rules.span_of(rule)))
        })
    }

    fn effects(&mut self, cases: &[Case]) -> Vec<String> {
        let of_variable = |own: &[Case]| self.tabled(own).map_or_else(|| self.one_by_one(own), |effect| vec![effect]);
        cases.chunk_by(|a, b| a.var == b.var).flat_map(of_variable).collect()
    }

    /// Returns one effect for a number whose new value follows from its old one alone. Planners are slow to read
    /// hundreds.
    fn tabled(&mut self, cases: &[Case]) -> Option<String> {
        let split = |var: usize, value: i32| self.atom(var, value)?.strip_suffix(')')?.rsplit_once(' ');
        let row = |case: &Case| {
            let old =
                case.old.filter(|&old| case.is_sum && case.condition == Formula::Test(Test::equals(case.var, old)))?;
            Some(format!("{} {}", split(case.var, old)?.1, split(case.var, case.value)?.1))
        };
        let (rows, fact) =
            (cases.iter().map(row).collect::<Option<Vec<_>>>()?, split(cases[0].var, cases[0].value)?.0.to_owned());
        let table = self.tables.entry(rows).or_insert_with(|| self.names.predicate("becomes", 2));
        Some(format!(
            "(forall (?old ?new) (when (and {fact} ?old) ({table} ?old ?new)) (and (not {fact} ?old)) {fact} ?new))))"
        ))
    }

    fn one_by_one(&self, cases: &[Case]) -> Vec<String> {
        let written = |case: &Case| {
            let variable = &self.task.variables[case.var];
            let others = (variable.low..=variable.high)
                .filter(|&old| old != case.value && case.old.is_none_or(|known| known == old));
            let removals = others.filter_map(|old| Some(format!("(not {})", self.atom(case.var, old)?)));
            let parts = Vec::from_iter(removals.chain(self.atom(case.var, case.value).cloned()));
            if case.condition.is(true) || parts.is_empty() {
                parts
            } else {
                vec![format!("(when {} {})", self.formula(&case.condition), joined("and", parts))]
            }
        };
        cases.iter().flat_map(written).collect()
    }

    fn atom(&self, var: usize, value: i32) -> Option<&String> {
        self.atoms[var][value.abs_diff(self.task.variables[var].low) as usize].as_ref()
    }

    fn formula(&self, formula: &Formula) -> String {
        match *formula {
            Formula::All(ref parts) => joined("and", parts.iter().map(|part| self.formula(part))),
            Formula::Any(ref parts) => joined("or", parts.iter().map(|part| self.formula(part))),
            Formula::Test(test @ Test::Range { var, .. }) => {
                let variable = &self.task.variables[var];
                let [passing, failing] = [true, false].map(|truth| {
                    let values = (variable.low..=variable.high).filter(|&value| test.holds(&|_| value) == truth);
                    values.map(|value| self.atom(var, value).cloned()).collect::<Option<Vec<String>>>()
                });
                // A conjunction is easier on planners than a choice.
                match (passing.filter(|atoms| atoms.len() == 1 || failing.is_none()), failing) {
                    (Some(atoms), _) => joined("or", atoms),
                    (None, atoms) => joined("and", atoms.into_iter().flatten().map(|atom| format!("(not {atom})"))),
                }
            }
            Formula::Test(Test::Below { left, right, strictly }) => {
                let variable = &self.task.variables[left];
                self.formula(&Formula::any((variable.low..=variable.high).map(|value| {
                    let above = Test::Range {
                        var: right,
                        low: value.saturating_add(strictly.into()),
                        high: i32::MAX,
                        inside: true,
                    };
                    Formula::all([Test::equals(left, value), above].map(Formula::Test))
                })))
            }
        }
    }
}
