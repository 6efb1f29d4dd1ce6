//! A mutex that is taken in the order of numbered tickets, so that buckets are served in seat order.

use std::sync::PoisonError;

// From the parent, so that a test can compile this file with shuttle's.
use super::{Condvar, Mutex};

pub struct OrderedMutex<T> {
    state: Mutex<State<T>>,
    advanced: Condvar,
}

struct State<T> {
    /// The ticket to be let through next; `None` once the round has been given up.
    next: Option<usize>,
    value: T,
}

impl<T> OrderedMutex<T> {
    pub fn new(value: T) -> Self {
        Self { state: Mutex::new(State { next: Some(0), value }), advanced: Condvar::new() }
    }

    /// Waits until all lower tickets have passed, then acts. `None` if it has been aborted.
    pub fn lock_in_turn<R>(&self, ticket: usize, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        let early = |state: &mut State<T>| state.next.is_some_and(|next| next < ticket);
        let locked = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.advanced.wait_while(locked, early);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        // Taken first, so that a panic in `act` lets nobody else at a half-changed value.
        state.next.take()?;
        let result = act(&mut state.value);
        state.next = Some(ticket + 1);
        drop(state);
        self.advanced.notify_all();
        Some(result)
    }

    /// Releases all who wait or will come. A thread that gives up must do this, or the holders
    /// of later tickets would wait for ever.
    pub fn abort(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).next = None;
        self.advanced.notify_all();
    }

    pub fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).value
    }
}
