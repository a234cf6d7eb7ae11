//! Does the writing where no frame waits for it: on a thread, or in a browser between frames.

use std::sync::{
    Arc,
    mpsc::{Receiver, Sender, channel},
};

use super::Storage;

type Job = Box<dyn FnOnce() + Send>;

pub struct Writer {
    storage: Arc<dyn Storage>,
    /// `None` where there are no threads. Each job is then done as it is started.
    jobs: Option<Sender<Job>>,
}

impl Writer {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let (jobs, queue) = channel::<Job>();
        let thread = std::thread::Builder::new().spawn(move || {
            for job in queue {
                job();
            }
        });
        Self {
            storage,
            jobs: if thread.is_ok() { Some(jobs) } else { None },
        }
    }

    /// Work is done in the order given, and its result comes back through the receiver.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Storage) -> T + Send + 'static,
    ) -> Receiver<T> {
        let storage = self.storage.clone();
        let (sender, receiver) = channel();
        let job = move || {
            // Nobody may be waiting for the result any more.
            let _ = sender.send(work(&*storage));
        };
        match &self.jobs {
            Some(jobs) => {
                // If the thread has ended, the receiver says so.
                let _ = jobs.send(Box::new(job));
            }
            None => job(),
        }
        receiver
    }

    /// Returns once all that has been started is done.
    pub fn wait(&self) {
        let _ = self.start(|_| ()).recv();
    }
}
