//! A rayon pool whose threads have ended by the time it has been dropped. rayon's own does not wait.

use std::ops::Deref;
use std::thread::{self, JoinHandle};

use super::Error;

pub(crate) struct ThreadPool {
    // Fields drop in order: the pool tells its threads to end, and then they are joined.
    pool: rayon::ThreadPool,
    _threads: JoinOnDrop,
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl ThreadPool {
    pub fn start(threads: usize) -> Result<Self, Error> {
        let mut started = JoinOnDrop(Vec::new());
        let builder =
            rayon::ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|worker| {
                started.0.push(thread::Builder::new().spawn(|| worker.run())?);
                Ok(())
            });
        let pool = builder.build().map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(Self { pool, _threads: started })
    }
}

impl Deref for ThreadPool {
    type Target = rayon::ThreadPool;

    fn deref(&self) -> &rayon::ThreadPool {
        &self.pool
    }
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        // A job's panic has already reached whoever waited for the job.
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

#[cfg(test)]
mod tests {
    use std::cell::OnceCell;
    use std::sync::Arc;

    use super::*;

    /// Held by a thread until it ends, which it is slow to do.
    struct SlowToDrop(#[allow(dead_code)] Arc<()>);

    impl Drop for SlowToDrop {
        fn drop(&mut self) {
            thread::sleep(std::time::Duration::from_millis(50));
        }
    }

    #[test]
    fn dropping_waits_for_every_thread() {
        thread_local!(static HELD: OnceCell<SlowToDrop> = const { OnceCell::new() });
        let (pool, shared) = (ThreadPool::start(3).unwrap(), Arc::new(()));
        pool.broadcast(|_| HELD.with(|held| drop(held.set(SlowToDrop(Arc::clone(&shared))))));
        assert_eq!(Arc::strong_count(&shared), 4);
        drop(pool);
        assert_eq!(Arc::strong_count(&shared), 1);
    }
}
