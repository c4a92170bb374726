//! Runs the one thread that uses the store while serving. It replies to a request only once its changes are on the
//! disk, and commits all the requests that are waiting together, so that a crowd costs few more syncs than one visitor.

use std::sync::mpsc;

use tokio::sync::oneshot;

use crate::base::diagnostic::{Diagnostic, Error, guarded};
use crate::study::collect::store::Store;

/// A job gets the store, or the reason why it cannot be had.
type Job = Box<dyn FnOnce(Result<&Store, Error>) -> Reply + Send>;
/// A reply gets the outcome of the commit.
type Reply = Box<dyn FnOnce(Result<(), Error>)>;

pub(super) struct StoreWorker(mpsc::Sender<Job>);

impl StoreWorker {
    pub fn new(store: Store) -> Result<Self, Error> {
        let (sender, jobs) = mpsc::channel();
        let work = move || jobs.iter().for_each(|first| commit(&store, [first].into_iter().chain(jobs.try_iter())));
        let thread = std::thread::Builder::new().spawn(work);
        thread.map_err(|cause| Diagnostic::io(format!("cannot start a thread: {cause}")))?;
        Ok(Self(sender))
    }

    /// Nothing else sees the store while `work` runs, and either all of its changes are kept or none.
    pub async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Store) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Error> {
        let (sender, reply) = oneshot::channel();
        let job: Job = Box::new(move |store| {
            let result = store.and_then(|store| undone_on_error(store, work));
            Box::new(move |committed| drop(sender.send(result.and_then(|value| committed.map(|()| value)))))
        });
        // A job that cannot be sent drops its sender, which ends the wait below.
        let _ = self.0.send(job);
        reply.await.unwrap_or_else(|_| Err(Diagnostic::internal("the store of answers has stopped").into()))
    }
}

fn commit(store: &Store, pending: impl Iterator<Item = Job>) {
    let jobs = Vec::from_iter(pending);
    // The lock is taken at once, as another server may share the file.
    let begun = store.execute("BEGIN IMMEDIATE", []);
    // After some failures, such as a full disk, SQLite rolls the whole transaction back by itself.
    let usable = || {
        begun.clone()?;
        store.is_in_transaction().then_some(store).ok_or_else(|| store.failure("a write has failed"))
    };
    let replies = Vec::from_iter(jobs.into_iter().map(|job| job(usable())));
    let committed = usable().and_then(|store| store.execute("COMMIT", []));
    if store.is_in_transaction() {
        // The commit's own error is the one to report.
        let _ = store.execute("ROLLBACK", []);
    }
    replies.into_iter().for_each(|reply| reply(committed.clone()));
}

fn undone_on_error<T>(store: &Store, work: impl FnOnce(&Store) -> Result<T, Error>) -> Result<T, Error> {
    store.execute("SAVEPOINT job", [])?;
    let result = guarded(|| work(store));
    if result.is_err() && store.is_in_transaction() {
        store.execute("ROLLBACK TO job", [])?;
    }
    result.and_then(|value| store.execute("RELEASE job", []).map(|()| value))
}
