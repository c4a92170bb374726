//! Storyboards and charts for the page. A panel's address is its fingerprint, so one that has not changed is not drawn again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::subject::Subject;
use super::{Bench, locked};
use crate::base::diagnostic::Error;
use crate::project::interactive::PanelSketch;

/// So many panels are kept. One that is not yet drawn holds its meshes.
const MAX_KEPT: usize = 600;

enum Panel {
    Composed(PanelSketch),
    Drawn(Vec<u8>),
}

type Slot = Arc<Mutex<Panel>>;

/// By fingerprint, and those from the one that was asked for longest ago.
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

/// As JPEG. `None` if it is not kept.
pub(super) fn picture(bench: &Bench, key: u128) -> Result<Option<Vec<u8>>, Error> {
    let Some(slot) = locked(&bench.panels.0).0.get(&key).cloned() else { return Ok(None) };
    let mut panel = locked(&slot);
    let jpeg = match &*panel {
        Panel::Composed(sketch) => bench.renderer.panel(sketch)?,
        Panel::Drawn(jpeg) => jpeg.clone(),
    };
    *panel = Panel::Drawn(jpeg.clone());
    Ok(Some(jpeg))
}

pub(super) fn storyboard(bench: &Bench, subject: &Subject, is_wanted: &dyn Fn() -> bool) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let address = |sketch| format!("/panels/{:032x}", bench.panels.keep(sketch));
    Ok(json!(subject.open(bench, &edition)?.storyboard(&address, is_wanted)?))
}

pub(super) fn charts(bench: &Bench, subject: &Subject) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let compared = matches!(subject, Subject::Solution { .. }).then(|| edition.listing()).transpose()?;
    Ok(json!(subject.open(bench, &edition)?.charts(compared.map(Arc::as_ref))?))
}
