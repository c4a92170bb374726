//! Ctrl-C: stops a search that can give what it knows, and otherwise ends the program tidily.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::terminal::note;

const INTERRUPTED: i32 = 130;
/// Signals this close together count as one, as `timeout` sends one to the program and one to its group.
const ONE_PRESS: Duration = Duration::from_millis(100);

static SEARCH: OnceLock<Arc<AtomicBool>> = OnceLock::new();
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

pub fn listen() {
    // With no handler, Ctrl-C just ends the program, and the next run clears up.
    let mut first: Option<Instant> = None;
    let _ = ctrlc::set_handler(move || {
        if IS_SEARCHING.load(Ordering::Relaxed) && !search_flag().swap(true, Ordering::Relaxed) {
            first = Some(Instant::now());
        }
        if first.is_some_and(|first| first.elapsed() < ONE_PRESS) {
            return;
        }
        levelboard::discard_unfinished_files();
        note("\nInterrupted. Earlier results are kept, and no file is left half written.");
        std::process::exit(INTERRUPTED);
    });
}

pub fn set_searching(is_searching: bool) {
    IS_SEARCHING.store(is_searching, Ordering::Relaxed);
}

/// Runs `work` as a search that Ctrl-C stops. A Ctrl-C that stopped earlier work does not stop this.
pub fn stoppable<T>(work: impl FnOnce() -> T) -> T {
    search_flag().store(false, Ordering::Relaxed);
    set_searching(true);
    let result = work();
    set_searching(false);
    result
}

/// Returns the flag that stops searches. While one is on, the first Ctrl-C sets it, and only a second ends the program.
pub fn search_flag() -> Arc<AtomicBool> {
    SEARCH.get_or_init(Arc::default).clone()
}
