//! The level's status as the page gets it: its text, its problems, its verdict, and what the last save changed.

use serde_json::{Value, json};

use super::AppState;
use super::snapshot::Answers;
use crate::base::diagnostic::Diagnostic;
use crate::project::{Changes, Difference, Solution, Stop, Verdict};

/// Of the gains and losses, only so many are named.
const MAX_NAMED: usize = 12;

pub(super) fn current(app: &AppState) -> Value {
    let (contents, file) = (app.store.contents(), app.level.display().to_string());
    let warnings =
        contents.shown.iter().filter(|_| contents.errors.is_empty()).flat_map(|snapshot| &snapshot.level.warnings);
    let snapshot = contents.shown.as_ref().map(|snapshot| {
        let listing = snapshot.answers.listing.best().map(|(listing, is_draft)| {
            let (count, complete) = (listing.solutions.len(), listing.complete);
            json!({"count": count, "complete": complete, "stopped": listing.stopped, "is_draft": is_draft})
        });
        json!({
            "number": snapshot.save.number,
            "level": snapshot.level.outline,
            "verdict": snapshot.answers.verdict.best().map(verdict),
            "listing": listing,
            "difference": snapshot.answers.difference.get(),
        })
    });
    json!({
        "serial": *app.store.changes().borrow(),
        "process": std::process::id(),
        "file": file,
        "path": std::path::absolute(&app.level).unwrap_or_default().to_string_lossy(),
        "text": contents.text,
        "is_working": contents.is_working,
        "problems": Vec::from_iter(contents.errors.iter().chain(warnings).map(problem)),
        "snapshot": snapshot,
    })
}

pub(super) fn problem(diagnostic: &Diagnostic) -> Value {
    json!({
        "is_error": diagnostic.is_error(),
        "message": diagnostic.message(),
        "hint": diagnostic.advice(),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
    })
}

/// Returns the verdict as `check --json` has it, but without the plans, which can be long.
fn verdict((verdict, is_draft): (&Verdict, bool)) -> Value {
    let mut all = json!(verdict);
    (all["is_draft"], all["advice"]) = (json!(is_draft), json!(verdict.stopped.map(Stop::advice)));
    all["cheapest_found"] = json!(verdict.cheapest_found.as_ref().map(|plan| plan.cost));
    (all["headline"], all["passes"]) = (json!(verdict.headline()), json!(verdict.passes()));
    all["fastest"] = json!(verdict.fastest.as_ref().map(|plan| plan.cost));
    all["approaches"] = json!(null);
    for (index, lock) in verdict.soft_locks.iter().enumerate() {
        all["soft_locks"][index]["witness"] = json!(lock.witness.len());
    }
    forget_included_lines(&mut all);
    all
}

/// The page shows no file but the level's.
fn forget_included_lines(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_included_lines),
        Value::Object(fields) => {
            if fields.contains_key("file") {
                fields["line"] = Value::Null;
            }
            fields.values_mut().for_each(forget_included_lines);
        }
        _ => {}
    }
}

pub(super) fn difference([old, new]: [&Answers; 2]) -> Option<Value> {
    let lists = [&**old.listing.get()?, new.listing.get()?];
    let difference = Difference::between([old.verdict.get()?, new.verdict.get()?], lists);
    let number =
        |own: &Solution| lists[1].solutions.iter().position(|one| one.moves == own.moves).map(|index| index + 1);
    let solution = |one: &Solution| json!({"name": one.name, "cost": one.plan.cost, "number": number(one)});
    Some(json!({
        "complete": difference.complete,
        "versions": difference.versions,
        "solutions": named(&difference.solutions, solution),
        "soft_locks": named(&difference.soft_locks, |lock| json!({"name": lock.step})),
        "approaches": named(&difference.approaches, |name| json!({"name": name})),
        "costs": some_of(&difference.costs, |change| {
            json!({"name": change.solution.name, "cost": change.solution.plan.cost, "was": change.was, "number": number(&change.solution)})
        }),
    }))
}

fn named<T>(changes: &Changes<T>, tell: impl Fn(&T) -> Value) -> Value {
    json!({"gained": some_of(&changes.gained, &tell), "lost": some_of(&changes.lost, &tell)})
}

fn some_of<T>(all: &[T], tell: impl Fn(&T) -> Value) -> Value {
    json!({"count": all.len(), "first": Vec::from_iter(all.iter().take(MAX_NAMED).map(tell))})
}
