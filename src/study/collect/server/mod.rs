//! Runs a study for participants in their browsers.

mod routes;
mod session;
mod store_worker;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use self::store_worker::StoreWorker;
use super::Study;
use super::fingerprint::Fingerprint;
use super::participants::{Cohort, now};
use super::store::Store;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::http::{Audience, Listener};

/// Says where a study is served, and how its participants are marked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServeOptions {
    /// The server listens on this address. By default, only this computer can connect.
    pub host: IpAddr,
    /// The server listens on this port, and 0 takes any free one.
    pub port: u16,
    /// Browsers may come by these host names, besides `localhost` and IP addresses.
    pub names: Vec<String>,
    /// Marks those who begin now as pilots.
    pub pilot: bool,
    /// Marks their answers as made up.
    pub synthetic: bool,
}

impl Default for ServeOptions {
    fn default() -> Self {
        Self { host: Ipv4Addr::LOCALHOST.into(), port: 8765, names: Vec::new(), pilot: false, synthetic: false }
    }
}

/// A study with its port open. Browsers wait until it is [run](Server::run).
pub struct Server {
    listener: Listener,
    names: Vec<String>,
    site: Site,
}

/// The state that every request shares.
struct Site {
    study: Study,
    fingerprint: Fingerprint,
    /// The tag tells this study from others that a browser visits.
    tag: String,
    /// Each video had this size and time before its fingerprint was taken.
    stamps: Vec<Option<FileStamp>>,
    cohort: Cohort,
    /// In a local study, all participants sit at this computer, one after another.
    is_local: bool,
    store_worker: StoreWorker,
    report: Box<dyn Fn(&Error) + Send + Sync>,
}

type FileStamp = (u64, SystemTime);

impl Study {
    /// Opens the store of answers and the port. It fails if the study has changed since its first participant began.
    pub fn serve(&self, options: &ServeOptions) -> Result<Server, Error> {
        let is_host_name = |name: &&String| name.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        if let Some(name) = options.names.iter().find(|name| name.is_empty() || !is_host_name(name)) {
            let error = Diagnostic::bad_option(format!("`{name}` is not a host name"));
            return Err(error.hint("write it as in `study.example.org`, with no scheme or port").into());
        }
        let (stamps, fingerprint) = (self.stamps(), Fingerprint::of(self)?);
        let store = Store::existing_or_new(&self.folder)?;
        Fingerprint::load(&store)?.map_or(Ok(()), |first| fingerprint.require_same_as(&first))?;
        let listener = Listener::bind(SocketAddr::new(options.host, options.port))?;
        let site = Site {
            study: self.clone(),
            tag: session::study_tag(&self.folder, &fingerprint)?,
            fingerprint,
            stamps,
            cohort: Cohort { is_pilot: options.pilot, is_synthetic: options.synthetic },
            is_local: options.host.is_loopback() && options.names.is_empty(),
            store_worker: StoreWorker::new(store)?,
            report: Box::new(|_| ()),
        };
        Ok(Server { listener, names: options.names.clone(), site })
    }

    fn stamps(&self) -> Vec<Option<FileStamp>> {
        let stamp = |path: &Path| path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
        self.key.videos.iter().map(|(name, _)| stamp(&self.video_path(name))).collect()
    }
}

impl Server {
    /// Returns where a browser on this computer finds the study.
    pub fn url(&self) -> String {
        let address = self.listener.address;
        if address.ip().is_unspecified() {
            format!("http://localhost:{}/", address.port())
        } else {
            format!("http://{address}/")
        }
    }

    /// Serves until the process ends, which it may do at any moment without loss. `report` gets each failure that
    /// kept a participant from going on, such as a full disk.
    pub fn run(self, report: impl Fn(&Error) + Send + Sync + 'static) -> ! {
        let site = Site { report: Box::new(report), ..self.site };
        self.listener.serve(routes::all(Arc::new(site)), Audience::Public(self.names))
    }
}

impl Site {
    /// The first participant fixes the study, which must then still be the one that this server read.
    fn admit(&self, store: &Store, session: &[u8]) -> Result<(), Error> {
        self.require_same_videos()?;
        match Fingerprint::load(store)? {
            Some(first) => self.fingerprint.require_same_as(&first)?,
            None if Fingerprint::of(&Study::open(&self.study.folder)?)? != self.fingerprint => return Err(outdated()),
            None => self.fingerprint.save(store)?,
        }
        let videos = Vec::from_iter(self.study.key.videos.iter().map(|(name, _)| name.as_str()));
        store.enrol(session, &videos, self.cohort, now())
    }

    fn require_same_videos(&self) -> Result<(), Error> {
        if self.study.stamps() == self.stamps { Ok(()) } else { Err(outdated()) }
    }
}

fn outdated() -> Error {
    Diagnostic::conflict("the study's files have changed since the server started")
        .hint("start the server again")
        .into()
}
