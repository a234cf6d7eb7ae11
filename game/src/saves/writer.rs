//! Does the writing where no frame waits for it: on a thread, or in a browser between frames.

use std::sync::{
    Arc,
    mpsc::{Receiver, Sender, channel},
};

use super::Storage;

type Job = Box<dyn FnOnce() + Send>;

pub struct Writer {
    storage: Arc<dyn Storage>,
    /// `None` where there are no threads.
    jobs: Option<Sender<Job>>,
}

impl Writer {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        let (jobs, queue) = channel::<Job>();
        let thread =
            std::thread::Builder::new().spawn(move || queue.into_iter().for_each(|job| job()));
        Self {
            storage,
            jobs: thread.is_ok().then_some(jobs),
        }
    }

    /// Work is done in the order given.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Storage) -> T + Send + 'static,
    ) -> Receiver<T> {
        let (storage, (report, outcome)) = (self.storage.clone(), channel());
        let job = move || _ = report.send(work(&*storage));
        match &self.jobs {
            Some(jobs) => _ = jobs.send(Box::new(job)),
            None => job(),
        }
        outcome
    }

    /// Returns once all that has been started is done.
    pub fn wait(&self) {
        let _ = self.start(|_| ()).recv();
    }
}
