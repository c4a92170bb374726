//! The calls of the view that steps through a level.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Bench;
use super::edition::Edition;
use super::files::changed;
use super::news::problem;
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

fn lookahead<'e>(bench: &Bench, edition: &'e Edition, seconds: f32, interrupt: Arc<AtomicBool>) -> Lookahead<'e> {
    let limits = Limits { interrupt, ..bench.options.limits.clone() };
    Lookahead::new(&edition.level, &edition.answers.outlooks, limits, seconds)
}

pub(super) fn quick_lookahead<'e>(bench: &Bench, edition: &'e Edition) -> Lookahead<'e> {
    lookahead(bench, edition, QUICK_SECONDS, Arc::default())
}

pub(super) fn position(bench: &Bench, request: &Request, interrupt: &Arc<AtomicBool>) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let walk = Walk::new(&edition.level.project, &request.moves)?;
    let mut reply = json!(lookahead(bench, &edition, request.patience, interrupt.clone()).position(&walk)?);
    reply["refusal"] = json!(walk.refusal.iter().flat_map(Error::diagnostics).next().map(problem));
    Ok(reply)
}

pub(super) fn expect(bench: &Bench, request: &Request) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    Ok(changed(&quick_lookahead(bench, &edition).save_as_expectation(&request.moves)?))
}
