//! Storyboards and charts for the page. A panel's address is its fingerprint, so one that has not changed is not drawn again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::subject::Subject;
use super::{AppState, locked};
use crate::base::diagnostic::Error;
use crate::project::interactive::PanelSketch;

/// So many panels are kept. One that is not yet drawn holds its meshes.
const MAX_KEPT: usize = 600;

enum Panel {
    Composed(PanelSketch),
    Drawn(Vec<u8>),
}

type Slot = Arc<Mutex<Panel>>;

/// The panels by their fingerprints, and the fingerprints in the order in which they were last asked for.
#[derive(Default)]
pub(super) struct Panels(Mutex<(FxHashMap<u128, Slot>, VecDeque<u128>)>);

impl Panels {
    fn keep(&self, sketch: PanelSketch) -> u128 {
        let (key, (kept, order)) = (sketch.fingerprint(), &mut *locked(&self.0));
        kept.entry(key).or_insert_with(|| Arc::new(Mutex::new(Panel::Composed(sketch))));
        order.retain(|other| *other != key);
        order.push_back(key);
        order.drain(..order.len().saturating_sub(MAX_KEPT)).for_each(|old| drop(kept.remove(&old)));
        key
    }
}

/// Returns a panel as JPEG, or `None` if it is not kept.
pub(super) fn picture(app: &AppState, key: u128) -> Result<Option<Vec<u8>>, Error> {
    let Some(slot) = locked(&app.panels.0).0.get(&key).cloned() else { return Ok(None) };
    let mut panel = locked(&slot);
    let jpeg = match &*panel {
        Panel::Composed(sketch) => app.renderer.panel(sketch)?,
        Panel::Drawn(jpeg) => jpeg.clone(),
    };
    *panel = Panel::Drawn(jpeg.clone());
    Ok(Some(jpeg))
}

pub(super) fn storyboard(app: &AppState, subject: &Subject, is_wanted: &dyn Fn() -> bool) -> Result<Value, Error> {
    let snapshot = app.store.snapshot()?;
    let address = |sketch| format!("/panels/{:032x}", app.panels.keep(sketch));
    Ok(json!(subject.open(app, &snapshot)?.storyboard(&address, is_wanted)?))
}

pub(super) fn charts(app: &AppState, subject: &Subject) -> Result<Value, Error> {
    let snapshot = app.store.snapshot()?;
    let compared = matches!(subject, Subject::Solution { .. }).then(|| snapshot.listing()).transpose()?;
    Ok(json!(subject.open(app, &snapshot)?.charts(compared.map(Arc::as_ref))?))
}
