//! A thread that keeps a stage up, with all that borrows from it, and takes orders one at a time.

use std::sync::mpsc::{Receiver, Sender, channel};

use super::routes::Reply;
use super::{refusal, spawn};
use crate::base::diagnostic::Error;

type Envelope<O> = (O, Sender<Result<Reply, Error>>);

/// A handle to a thread that obeys orders. The thread ends once every clone is dropped.
pub(super) struct Worker<O>(Sender<Envelope<O>>);

pub(super) struct Inbox<O>(Receiver<Envelope<O>>);

impl<O> Clone for Worker<O> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<O: Send + 'static> Worker<O> {
    /// If `work` fails, its error is the answer to every order.
    pub fn start(work: impl FnOnce(&Inbox<O>) -> Result<(), Error> + Send + 'static) -> Result<Self, Error> {
        let (sender, receiver) = channel();
        spawn(move || {
            let inbox = Inbox(receiver);
            if let Err(error) = work(&inbox) {
                inbox.serve(|_| Err(error.clone()));
            }
        })?;
        Ok(Self(sender))
    }

    pub fn ask(&self, order: O) -> Result<Reply, Error> {
        let (sender, answer) = channel();
        let answer = self.0.send((order, sender)).ok().and_then(|()| answer.recv().ok());
        answer.unwrap_or_else(|| Err(refusal("this has stopped, by a fault in levelboard: please report it")))
    }
}

impl<O> Inbox<O> {
    pub fn serve(&self, mut obey: impl FnMut(O) -> Result<Reply, Error>) {
        // Whoever asked may have left.
        self.0.iter().for_each(|(order, sender)| drop(sender.send(obey(order))));
    }
}
