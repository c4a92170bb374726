//! Knows what PDDL can say: the sections that we read, the features that we lack, and the requirements that a file owns
//! up to.

use std::collections::BTreeMap;

use super::{Definition, Expr};
use crate::base::diagnostic::{Diagnostic, Report, Span};

const OF_DOMAIN: &[&str] =
    &[":requirements", ":types", ":constants", ":predicates", ":functions", ":action", ":derived"];
const OF_PROBLEM: &[&str] = &[":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

pub(super) const NUMERIC: &str = "numeric fluents, other than action costs,";
/// Each unsupported feature comes with the words that give it away, as the head of a list or the key of an action.
const UNSUPPORTED: &[(&str, &[&str])] = &[
    ("durative actions", &[":durative-action", ":duration"]),
    ("processes and events", &[":process", ":event"]),
    (NUMERIC, &["<", ">", "<=", ">=", "increase", "decrease", "assign", "scale-up", "scale-down"]),
    ("trajectory constraints", &[":constraints"]),
    ("preferences", &["preference"]),
    ("chance and non-determinism", &["oneof", "probabilistic", "unknown", ":observe"]),
    ("hierarchical tasks", &[":task", ":method", ":htn", ":expansion"]),
    ("the axioms, `:vars` and `:timeless` facts of PDDL 1.2", &[":axiom", ":vars", ":timeless", ":extends"]),
];

/// Each requirement comes with those that it implies.
const REQUIREMENTS: &[(&str, &[&str])] = &[
    (
        ":adl",
        &[
            ":typing",
            ":negative-preconditions",
            ":disjunctive-preconditions",
            ":equality",
            ":existential-preconditions",
            ":universal-preconditions",
            ":conditional-effects",
        ],
    ),
    (":quantified-preconditions", &[":existential-preconditions", ":universal-preconditions"]),
    (":disjunctive-preconditions", &[":negative-preconditions"]),
    (":fluents", &[":action-costs", ":object-fluents"]),
    (":numeric-fluents", &[":action-costs"]),
    (":strips", &[]),
    (":derived-predicates", &[]),
    (":durative-actions", &[":duration-inequalities", ":continuous-effects", ":timed-initial-literals"]),
    (":constraints", &[":preferences"]),
];

/// Records the requirements that have been used, each with the place of its first use.
#[derive(Default)]
pub(super) struct Features(BTreeMap<&'static str, Span>);

impl Features {
    pub fn note(&mut self, requirement: &'static str, expr: &Expr) {
        self.0.entry(requirement).or_insert_with(|| expr.span.clone());
    }

    /// Warns of requirements that are unknown, and of those that are used and not declared.
    pub fn check_requirements(&mut self, domain: Definition, problem: Definition, report: &mut Report) {
        let known = || REQUIREMENTS.iter().flat_map(|(name, more)| more.iter().chain([name])).copied();
        for written in domain.all(":requirements").chain(problem.all(":requirements")).flat_map(Expr::arguments) {
            let name = written.word().unwrap_or_default();
            let more = REQUIREMENTS.iter().filter(|(other, _)| *other == name).flat_map(|(_, more)| more.iter());
            self.0.retain(|used, _| *used != name && more.clone().all(|other| other != used));
            if known().all(|other| other != name) {
                report.add(
                    Diagnostic::warning(format!("the requirement `{name}` is unknown, and is ignored"))
                        .at(&written.span),
                );
            }
        }
        if let Some(span) = self.0.values().next() {
            let missing = Vec::from_iter(self.0.keys().copied()).join(" ");
            report.add(Diagnostic::warning(format!("`:requirements` lacks `{missing}`")).at(span));
        }
    }
}

pub(super) fn unsupported(feature: &str, word: &str, span: &Span) -> Diagnostic {
    let error = Diagnostic::error(format!("{feature} are not supported: `{word}`")).at(span);
    error.hint("levelboard reads classical PDDL, with ADL, derived predicates and action costs")
}

/// Returns the refusal of the feature that `word` belongs to, if we lack it.
pub(super) fn refusal(word: &str, span: &Span) -> Option<Diagnostic> {
    UNSUPPORTED.iter().find(|(_, words)| words.contains(&word)).map(|(feature, _)| unsupported(feature, word, span))
}

pub(super) fn check_sections(domain: Definition, problem: Definition, report: &mut Report) {
    for (definition, known) in [(domain, OF_DOMAIN), (problem, OF_PROBLEM)] {
        for section in
            definition.sections.iter().filter(|section| section.head().is_none_or(|head| !known.contains(&head)))
        {
            let head = section.head().or(section.word()).unwrap_or_default();
            let unknown = || section.expected("a section").suggest(head, known.iter().copied());
            report.add(refusal(head, &section.span).unwrap_or_else(unknown));
        }
    }
    let warning = match problem.all(":domain").flat_map(Expr::arguments).next() {
        Some(name) if name.word() == Some(domain.name) => return,
        Some(name) => {
            Diagnostic::warning(format!("the domain that was given is named `{}`", domain.name)).at(&name.span)
        }
        None => Diagnostic::warning("the problem names no domain").at(&problem.whole.span),
    };
    report.add(warning.hint(format!("write `(:domain {})`", domain.name)));
}
