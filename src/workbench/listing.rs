//! The list of solutions, filtered, a page at a time.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use super::locked;
use super::snapshot::{Filtered, Snapshot};
use crate::base::diagnostic::Error;
use crate::project::{Question, Solutions};

const PAGE: usize = 100;

/// A solution passes if its plan is a win on these terms.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Filter {
    style: Option<String>,
    using: Vec<String>,
    without: Vec<String>,
    page: usize,
}

pub(super) fn page(snapshot: &Snapshot, Filter { style, using, without, page }: Filter) -> Result<Value, Error> {
    let (listing, question) = (snapshot.listing()?, Question { style, using, without, ..Question::default() });
    let (all, passing) = (&listing.solutions, passing(snapshot, listing, question)?);
    let row = |&index: &usize| {
        let own = &all[index];
        json!({"number": index + 1, "name": own.name, "cost": own.plan.cost, "moves": own.moves.len(), "approaches": own.approaches, "proved": own.proved})
    };
    Ok(
        json!({"count": passing.len(), "rows": Vec::from_iter(passing.chunks(PAGE).nth(page).into_iter().flatten().map(row))}),
    )
}

fn passing(snapshot: &Snapshot, listing: &Arc<Solutions>, question: Question) -> Result<Arc<[usize]>, Error> {
    let is_same = |last: &&Filtered| Arc::ptr_eq(&last.listing, listing) && last.question == question;
    if let Some(last) = locked(&snapshot.answers.filtered).as_ref().filter(is_same) {
        return Ok(last.passing.clone());
    }
    let passing: Arc<[usize]> = snapshot.level.solutions_winning(listing, &question)?.into();
    *locked(&snapshot.answers.filtered) =
        Some(Filtered { listing: listing.clone(), question, passing: passing.clone() });
    Ok(passing)
}
