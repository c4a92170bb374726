//! Shares the parts of a film among threads, and takes their results in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::channel;

use super::OnFrames;
use crate::base::diagnostic::Error;

/// The threads may hold so many bytes together. Each holds a fixed amount, and some more for each pixel.
const MEMORY: usize = 280 << 20;
const MEMORY_PER_THREAD: [usize; 2] = [24 << 20, 20];

enum Message<R> {
    Frame,
    Done(usize, Result<R, Error>),
}

/// `work` calls its second argument for each frame that it finishes. `take` and `on_frames` run on this thread.
pub(super) fn in_order<P: Sync, R: Send>(
    parts: &[P],
    size: [usize; 2],
    work: impl Fn(&P, &dyn Fn()) -> Result<R, Error> + Sync,
    mut take: impl FnMut(R) -> Result<(), Error>,
    on_frames: OnFrames,
) -> Result<(), Error> {
    let affordable = MEMORY / (MEMORY_PER_THREAD[0] + MEMORY_PER_THREAD[1] * size[0] * size[1]);
    let (next, (sender, messages)) = (AtomicUsize::new(0), channel());
    std::thread::scope(|scope| {
        for sender in std::iter::repeat_n(sender, rayon::current_num_threads().min(affordable).min(parts.len()).max(1))
        {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                for index in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
                    .take_while(|&index| index < parts.len())
                {
                    // Once something has failed, nobody listens any more.
                    if sender
                        .send(Message::Done(index, work(&parts[index], &|| drop(sender.send(Message::Frame)))))
                        .is_err()
                    {
                        break;
                    }
                }
            });
        }
        let (mut early, mut wanted) = (BTreeMap::new(), 0);
        for message in messages {
            match message {
                Message::Frame => on_frames(1),
                Message::Done(index, result) => drop(early.insert(index, result?)),
            }
            while let Some(result) = early.remove(&wanted) {
                take(result)?;
                wanted += 1;
            }
        }
        Ok(())
    })
}
