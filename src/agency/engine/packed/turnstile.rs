//! Lets threads at the facilitator one at a time, in the order of their buckets.

use std::sync::PoisonError;

// From the parent, so that a test can compile this file with shuttle's.
use super::{Condvar, Mutex};

pub struct Turnstile<T> {
    state: Mutex<State<T>>,
    turned: Condvar,
}

struct State<T> {
    /// The ticket to be let through next; `None` once the round has been given up.
    next: Option<usize>,
    guarded: T,
}

impl<T> Turnstile<T> {
    pub fn new(guarded: T) -> Self {
        Self { state: Mutex::new(State { next: Some(0), guarded }), turned: Condvar::new() }
    }

    /// Waits until all lower tickets have passed, then acts. `None` if the turnstile is jammed.
    pub fn pass<R>(&self, ticket: usize, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        let early = |state: &mut State<T>| state.next.is_some_and(|next| next < ticket);
        let locked = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.turned.wait_while(locked, early);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        // Taken first, so that a panic in `act` lets nobody else at a half-changed value.
        state.next.take()?;
        let result = act(&mut state.guarded);
        state.next = Some(ticket + 1);
        drop(state);
        self.turned.notify_all();
        Some(result)
    }

    /// Turns away all who wait or will come. A thread that gives up must do this, or the holders
    /// of later tickets would wait for ever.
    pub fn jam(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).next = None;
        self.turned.notify_all();
    }

    pub fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).guarded
    }
}
