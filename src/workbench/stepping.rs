//! The calls of the view that steps through a level.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::{Value, json};

use super::AppState;
use super::files::changed;
use super::snapshot::Snapshot;
use super::status::problem;
use crate::base::diagnostic::Error;
use crate::project::Limits;
use crate::project::interactive::{Lookahead, Move, Walk};

/// A search that the page gives no time for gets this many seconds.
const QUICK_SECONDS: f32 = 2.0;

#[derive(Deserialize)]
pub(super) struct Request {
    moves: Vec<Move>,
    /// All the searches together may take this many seconds.
    #[serde(default)]
    patience: f32,
}

fn lookahead<'e>(app: &AppState, snapshot: &'e Snapshot, seconds: f32, interrupt: Arc<AtomicBool>) -> Lookahead<'e> {
    let limits = Limits { interrupt, ..app.options.limits.clone() };
    Lookahead::new(&snapshot.level, &snapshot.answers.outlooks, limits, seconds)
}

pub(super) fn quick_lookahead<'e>(app: &AppState, snapshot: &'e Snapshot) -> Lookahead<'e> {
    lookahead(app, snapshot, QUICK_SECONDS, Arc::default())
}

pub(super) fn position(app: &AppState, request: &Request, interrupt: &Arc<AtomicBool>) -> Result<Value, Error> {
    let snapshot = app.store.snapshot()?;
    let walk = Walk::new(&snapshot.level.project, &request.moves)?;
    let mut reply = json!(lookahead(app, &snapshot, request.patience, interrupt.clone()).position(&walk)?);
    reply["refusal"] = json!(walk.refusal.iter().flat_map(Error::diagnostics).next().map(problem));
    Ok(reply)
}

pub(super) fn expect(app: &AppState, request: &Request) -> Result<Value, Error> {
    let snapshot = app.store.snapshot()?;
    Ok(changed(&quick_lookahead(app, &snapshot).save_as_expectation(&request.moves)?))
}
