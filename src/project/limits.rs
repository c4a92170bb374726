//! Bounds on how long a search may run, and what it says when it meets one.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::analysis::Method;
use crate::search::{Budget, Halt};

/// How a search may go about it, and when it must stop and give what it knows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time from the call. There is no limit by default.
    pub time: Option<Duration>,
    /// What the tables of a search may take, in MiB: 2048 by default.
    pub memory_mib: usize,
    /// Set it to true, from any thread, to stop the search.
    pub interrupt: Arc<AtomicBool>,
    /// Which engines may be used.
    pub method: Method,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: None, memory_mib: 2048, interrupt: Arc::default(), method: Method::Auto }
    }
}

impl Limits {
    pub(crate) fn budget<'a>(&'a self, pulse: &'a dyn Fn()) -> Budget<'a> {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        Budget::new(deadline, self.memory_mib.saturating_mul(1 << 20), &self.interrupt, pulse)
    }
}

/// The limit that cut a search short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// [`Limits::time`] ran out.
    TimeLimit,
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
            Halt::Time | Halt::Effort | Halt::Looping(_) | Halt::Fault(_) => Stop::TimeLimit,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Stop::TimeLimit => "the time limit was reached",
            Stop::MemoryLimit => "the memory limit was reached",
            Stop::Interrupted => "the search was interrupted",
        })
    }
}
