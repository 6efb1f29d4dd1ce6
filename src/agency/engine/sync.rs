//! The two operations through which tasks meet, so that a test can take over their scheduling.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::runtime::Handle;

/// Locks, poisoned or not: a panic is reported as a fault, and ending the run needs the lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Locks at a point where the order of tasks matters. Never call it with another lock held.
pub fn lock_contended<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    #[cfg(test)]
    if shuttled::ACTIVE.get() {
        shuttle::thread::sleep(std::time::Duration::ZERO);
    }
    lock(mutex)
}

pub fn spawn(runtime: &Handle, task: impl Future<Output = ()> + Send + 'static) {
    #[cfg(test)]
    if shuttled::ACTIVE.get() {
        shuttle::future::spawn(task);
        return;
    }
    runtime.spawn(task);
}

#[cfg(test)]
mod shuttled;
