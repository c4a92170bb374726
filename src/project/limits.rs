//! Bounds on how long a search may run, and what it says when it meets one.

use std::cell::RefCell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use super::Observer;
use crate::base::diagnostic::Diagnostic;
use crate::planner::analysis::Method;
use crate::planner::search::{Budget, Halt};

/// A search has this much effort by default, in the units of a [`Budget`].
const USUAL_EFFORT: f64 = 3e9;
/// A search with the usual effort ends after this many seconds in any case, as on a very slow machine.
const BACKSTOP: f64 = 90.0;

/// The method that a search may use, and the limits at which it must stop and give what it knows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The call may take this much wall time. If it is given, it takes the place of the default `effort`.
    pub time: Option<Duration>,
    /// A search may do this multiple of the default work, which takes up to about half a minute, or half of that before
    /// drawing. Work is counted and not timed, so the same call gives the same answer. It may be [`f64::INFINITY`], as
    /// it is by default for a single plan.
    pub effort: Option<f64>,
    /// The tables of a search may take this many MiB, and 2048 by default.
    pub memory_mib: usize,
    /// Set it to true, from any thread, to stop the search.
    pub interrupt: Arc<AtomicBool>,
    /// This says which engines may be used.
    pub method: Method,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, effort: None, memory_mib: 2048, interrupt: Arc::default(), method: Method::Auto }
    }
}

/// All the searches of one call, which share its limits and its observer.
pub(crate) struct Searches<'s, 'o> {
    pub budget: Budget<'s>,
    pub method: Method,
    pub observer: &'s RefCell<&'o mut dyn Observer>,
}

impl Limits {
    fn effort(&self) -> f64 {
        self.effort.unwrap_or(if self.time.is_some() { f64::INFINITY } else { 1.0 })
    }

    pub(crate) fn with_effort_at_most(&self, most: f64) -> Self {
        Self { effort: Some(self.effort().min(most)), ..self.clone() }
    }

    /// Returns the limits for a search whose answer is to be drawn, which takes time too.
    pub(super) fn before_drawing(&self) -> Self {
        self.with_effort_at_most(self.effort() / 2.0)
    }

    pub(super) fn with_no_default_effort(&self) -> Self {
        Self { effort: self.effort.or(Some(f64::INFINITY)), ..self.clone() }
    }

    pub(crate) fn budget<'a>(&'a self, pulse: &'a dyn Fn()) -> Budget<'a> {
        let after = |time: Option<Duration>| Instant::now().checked_add(time?);
        let backstop = Duration::try_from_secs_f64(BACKSTOP * self.effort().max(1.0)).ok();
        Budget::new(after(self.time), self.memory_mib.saturating_mul(1 << 20), &self.interrupt, pulse)
            .with_effort((USUAL_EFFORT * self.effort()) as u64, after(backstop.filter(|_| self.time.is_none())))
    }

    pub(super) fn search<T>(&self, observer: &mut dyn Observer, work: impl FnOnce(&Searches) -> T) -> T {
        let observer = RefCell::new(observer);
        let pulse = || observer.borrow_mut().searching();
        let result = work(&Searches { budget: self.budget(&pulse), method: self.method, observer: &observer });
        observer.borrow_mut().searched();
        result
    }
}

/// The time limit and the interruption of one call that makes up stories. The default never stops.
#[derive(Default)]
pub(super) struct StopSignal {
    deadline: Option<Instant>,
    interrupt: Arc<AtomicBool>,
    met: OnceLock<Stop>,
}

impl StopSignal {
    /// The time counts from now.
    pub fn new(limits: &Limits) -> Self {
        let deadline = limits.time.and_then(|time| Instant::now().checked_add(time));
        Self { deadline, interrupt: limits.interrupt.clone(), met: OnceLock::new() }
    }

    /// Returns whether the work has to stop. Once it has returned true, it always does.
    pub fn poll(&self) -> bool {
        if self.interrupt.load(Ordering::Relaxed) {
            self.met.get_or_init(|| Stop::Interrupted);
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.met.get_or_init(|| Stop::TimeLimit);
        }
        self.met().is_some()
    }

    /// Returns the limit that the work has been told of, if any.
    pub fn met(&self) -> Option<Stop> {
        self.met.get().copied()
    }
}

/// The limit that cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`] ran out.
    TimeLimit,
    /// [`Limits::effort`] was spent.
    EffortLimit,
    /// [`Limits::memory_mib`] was too little.
    MemoryLimit,
    /// [`Limits::interrupt`] was set.
    Interrupted,
}

impl Stop {
    pub(super) fn of(halt: &Halt) -> Self {
        match halt {
            Halt::Memory | Halt::Unsuited => Stop::MemoryLimit,
            Halt::Interrupted => Stop::Interrupted,
            Halt::Effort => Stop::EffortLimit,
            Halt::Time | Halt::Looping(_) | Halt::Fault(_) => Stop::TimeLimit,
        }
    }

    /// Makes the error for work that was stopped before `what` was so.
    pub(super) fn error_before(self, what: &str) -> Diagnostic {
        Diagnostic::stopped(format!("{self} before {what}"))
    }

    /// Returns a sentence that says which flags let the program search further.
    pub fn advice(self) -> &'static str {
        match self {
            Stop::TimeLimit => "To search longer, give a higher --time-limit.",
            Stop::EffortLimit => "To search longer, give a higher --effort, such as 10, or a --time-limit in seconds.",
            Stop::MemoryLimit => "To search further, give a higher --memory-limit.",
            Stop::Interrupted => "To search longer, run it again.",
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stop::TimeLimit => "the time limit was reached",
            Stop::EffortLimit => "the effort limit was reached",
            Stop::MemoryLimit => "the memory limit was reached",
            Stop::Interrupted => "the search was interrupted",
        })
    }
}
