//! Writes to the terminal: results to standard output, all else to standard error, and never a panic.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

/// Work that takes less than this needs no word of how it is going.
const MOMENT: Duration = Duration::from_millis(300);

static LOST_OUTPUT: AtomicBool = AtomicBool::new(false);

/// Prints a line of the result. Returns false once nobody reads it any more.
pub fn say(text: impl Display) -> bool {
    written(writeln!(io::stdout(), "{}", harmless(text)))
}

pub fn say_json(value: &impl serde::Serialize) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    written(result.and_then(|()| writeln!(out)).and_then(|()| out.flush()));
}

/// Prints a line that is no part of the result.
pub fn note(text: impl Display) {
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

/// Returns whether some of the result could not be written, other than because its reader had seen enough.
pub fn has_lost_output() -> bool {
    LOST_OUTPUT.load(Ordering::Relaxed)
}

fn written(result: io::Result<()>) -> bool {
    if let Err(error) = &result
        && error.kind() != ErrorKind::BrokenPipe
        && !LOST_OUTPUT.swap(true, Ordering::Relaxed)
    {
        note(format_args!("error: cannot write the result: {error}"));
    }
    result.is_ok()
}

/// Titles and labels come from a file, and must not be able to drive the terminal.
fn harmless(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && c != '\n', " ")
}

/// Returns a count with its noun, such as "1 solution" or "2 solutions".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns the progress line of a search that has proved so many solutions.
pub fn searching(found: usize) -> String {
    if found == 0 { "searching".to_owned() } else { format!("searching: {} so far", counted(found, "solution")) }
}

/// Shows on standard error that long work goes on: a spinner on a terminal, and elsewhere a line now and then.
pub struct Progress {
    began: Instant,
    due: Duration,
    spinner: Option<ProgressBar>,
    /// This line is shown once, if the work goes on.
    news: Option<String>,
}

impl Progress {
    pub fn new() -> Self {
        Self { began: Instant::now(), due: Duration::from_secs(1), spinner: None, news: None }
    }

    /// Says that a level can be won, unless the whole answer is about to follow.
    pub fn announce_win(&mut self, title: &str, cost: u64) {
        self.news = Some(format!("{title} can be won, by a plan that costs {cost}. The search goes on."));
    }

    pub fn forget_news(&mut self) {
        self.news = None;
    }

    pub fn show(&mut self, message: impl FnOnce() -> String) {
        let elapsed = self.began.elapsed();
        if let Some(news) = self.news.take_if(|_| elapsed > MOMENT) {
            self.clear();
            note(news);
        }
        if elapsed < self.due {
            return;
        }
        let line = format!("{} ({} s)", message(), elapsed.as_secs());
        let spinner = self.spinner.get_or_insert_with(ProgressBar::new_spinner);
        if spinner.is_hidden() {
            note(line);
            self.due = elapsed + Duration::from_secs(10);
        } else {
            spinner.set_message(line);
            spinner.tick();
            self.due = elapsed + Duration::from_millis(100);
        }
    }

    /// Makes way for other output.
    pub fn clear(&mut self) {
        self.spinner.take().inspect(|spinner| spinner.finish_and_clear());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
