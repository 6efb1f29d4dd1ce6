//! The runtime that a run's tasks live on: its own, or the caller's.

use tokio::runtime::{Builder, Handle, Runtime, RuntimeFlavor};

use super::sync::spawn;
use crate::agency::{Error, Settings};

/// Few enough for a thread's own queue.
const SPAWNS_IN_A_BATCH: usize = 128;

pub struct TaskRuntime {
    handle: Handle,
    owned: Option<Runtime>,
    threads: usize,
}

impl TaskRuntime {
    pub fn start(settings: &Settings) -> Result<Self, Error> {
        let threads = settings.thread_count();
        if let Some(handle) = &settings.runtime {
            let threads = threads.min(handle.metrics().num_workers());
            return Ok(Self { handle: handle.clone(), owned: None, threads });
        }
        let runtime = Builder::new_multi_thread()
            .worker_threads(threads)
            .build()
            .map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(Self { handle: runtime.handle().clone(), owned: Some(runtime), threads })
    }

    /// How many tasks are worth keeping busy at once.
    pub fn threads(&self) -> usize {
        self.threads
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        spawn(&self.handle, task);
    }

    /// Calls each of `spawners`. On a runtime of our own its threads do that, since a task that is
    /// spawned from outside goes through a shared queue and may have to wake one.
    pub fn spawn_many(&self, spawners: impl Iterator<Item: FnOnce(&Handle) + Send + 'static>) {
        if self.owned.is_none() {
            return spawners.for_each(|spawner| spawner(&self.handle));
        }
        let mut spawners = spawners.peekable();
        while spawners.peek().is_some() {
            let batch: Vec<_> = spawners.by_ref().take(SPAWNS_IN_A_BATCH).collect();
            let handle = self.handle.clone();
            self.spawn(async move { batch.into_iter().for_each(|spawner| spawner(&handle)) });
        }
    }

    /// The blocked thread may be one that the caller's runtime needs, and nothing drives a
    /// current-thread runtime unless its owner does.
    pub fn blocking_could_deadlock(&self) -> bool {
        self.owned.is_none()
            && (Handle::try_current().is_ok()
                || self.handle.runtime_flavor() == RuntimeFlavor::CurrentThread)
    }
}

impl Drop for TaskRuntime {
    fn drop(&mut self) {
        // Waiting for the threads, as a plain drop does, is forbidden in async code.
        if let Some(runtime) = self.owned.take_if(|_| Handle::try_current().is_ok()) {
            runtime.shutdown_background();
        }
    }
}
