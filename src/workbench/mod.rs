//! The workbench: a level kept open, and served to a browser on this computer.

mod directing;
mod files;
mod jobs;
mod listing;
mod panels;
mod play;
mod plotting;
mod routes;
mod snapshot;
mod status;
mod stepping;
mod store;
mod subject;
mod watch;
mod worker;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::http::{Audience, Listener, STACK_BYTES};
use crate::base::text_file;
use crate::project::interactive::JpegRenderer;
use crate::project::{Backend, Limits};

/// The options of [`Workbench::open`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorkbenchOptions {
    /// The workbench listens on this port, or with 0, on any free one.
    pub port: u16,
    /// The searches after each save have these limits. A newer save stops them, and `interrupt` does not.
    pub limits: Limits,
    /// These are as in [`BoardOptions`](crate::project::BoardOptions).
    pub libraries: Vec<PathBuf>,
    /// This renderer draws the pictures.
    pub renderer: Backend,
}

impl Default for WorkbenchOptions {
    fn default() -> Self {
        Self { port: 8700, limits: Limits::default(), libraries: Vec::new(), renderer: Backend::Auto }
    }
}

/// A level with its port open. Browsers wait until it is [run](Workbench::run).
pub struct Workbench {
    listener: Listener,
    app: Arc<AppState>,
}

/// The state that every request shares.
struct AppState {
    level: PathBuf,
    out: PathBuf,
    options: WorkbenchOptions,
    renderer: JpegRenderer,
    store: store::SnapshotStore,
    panels: panels::Panels,
    jobs: jobs::Jobs,
    film: Mutex<Option<directing::OpenFilm>>,
    game: Mutex<Option<play::RunningGame>>,
}

impl Workbench {
    /// Opens a port on loopback, and starts to follow the file. Faults in the level are shown in the page.
    /// Storyboards, videos and stories are written under `out`.
    pub fn open(level: impl AsRef<Path>, out: impl AsRef<Path>, options: &WorkbenchOptions) -> Result<Self, Error> {
        text_file::read_file(level.as_ref())?;
        let listener = Listener::bind(SocketAddr::from((Ipv4Addr::LOCALHOST, options.port)))?;
        let (store, panels, jobs, film, game) = Default::default();
        let (level, out, renderer) =
            (level.as_ref().to_owned(), out.as_ref().to_owned(), JpegRenderer::open(options.renderer)?);
        let app =
            Arc::new(AppState { level, out, options: options.clone(), renderer, store, panels, jobs, film, game });
        let watched = Arc::downgrade(&app);
        spawn(move || watch::follow(&watched))?;
        Ok(Self { listener, app })
    }

    /// Returns the address at which a browser finds the workbench.
    pub fn url(&self) -> String {
        format!("http://{}/", self.listener.address)
    }

    /// Serves until the process ends.
    pub fn run(self) -> ! {
        self.listener.serve(routes::all(self.app), Audience::Private)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<(), Error> {
    let started = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    started.map(drop).map_err(|cause| Diagnostic::io(format!("cannot start a thread: {cause}")).into())
}

fn refusal(message: impl Into<String>) -> Error {
    Diagnostic::bad_option(message).into()
}
