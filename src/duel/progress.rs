//! What long work shares with whoever waits for it.

use crate::agency::Stop;

/// The request to stop, and where to report each amount of work done.
#[derive(Clone, Copy)]
pub(crate) struct Progress<'a> {
    pub stop: &'a Stop,
    pub advance: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Progress<'a> {
    /// For a part of some larger work, which keeps the count itself.
    pub fn unseen(stop: &'a Stop) -> Self {
        Self { stop, advance: &|_| () }
    }
}
