//! Tells an observer how long work is getting on.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::Solution;

/// Hears from long work while it runs, from one thread at a time. `()` hears nothing.
pub trait Observer: Send {
    /// Gets each solution in its turn, as soon as its rank is certain.
    /// If a limit is met, the best of those that are not [proved](Solution::proved) follow, cheapest first.
    fn solution(&mut self, _solution: &Solution) {}

    /// Is told as soon as a search has shown that the level can be won, with the cost of the plan that shows it.
    fn winnable(&mut self, _cost: u64) {}

    /// Is called many times a second while the search works.
    fn searching(&mut self) {}

    /// Is told when the search has ended, after which [`Limits::interrupt`](super::Limits::interrupt) has no effect.
    fn searched(&mut self) {}

    /// Is told how far the work is that drawing needs, other than the pictures themselves.
    fn preparing(&mut self, _phase: Phase, _done: usize, _total: usize) {}

    /// Is told how many of the panels or frames are done.
    fn drawing(&mut self, _done: usize, _total: usize) {}
}

impl Observer for () {}

/// Work that [`Observer::preparing`] hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// The steps of a plan from a file are being played. Steps are counted.
    Plan,
    /// The rooms are being laid out and furnished. Rooms are counted.
    Staging,
    /// Each event is being acted, and its shot chosen. Events are counted.
    Shots,
    /// The narrator is speaking. Events are counted.
    Speech,
    /// The moves of a film's cameras are being planned. Seconds of film are counted, for each mode in turn.
    Cameras,
    /// The charts and pages are being put into the PDF. Pages are counted.
    Pdf,
}

/// Displays what is going on, such as "choosing shots".
impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Phase::Plan => "playing the plan",
            Phase::Staging => "staging",
            Phase::Shots => "choosing shots",
            Phase::Speech => "recording the narrator",
            Phase::Cameras => "planning the cameras",
            Phase::Pdf => "making the PDF",
        })
    }
}

/// Counts the pieces of work that any thread finishes, and tells an observer.
pub(super) struct Counter<'o>(Mutex<(&'o mut dyn Observer, usize)>);

impl<'o> Counter<'o> {
    pub fn new(observer: &'o mut dyn Observer) -> Self {
        Self(Mutex::new((observer, 0)))
    }

    /// `tell` gets the observer and the count, to which `more` has been added.
    pub fn add(&self, more: usize, tell: impl FnOnce(&mut dyn Observer, usize)) {
        let (observer, done) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *done += more;
        tell(*observer, *done);
    }
}
