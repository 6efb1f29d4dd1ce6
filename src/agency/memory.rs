//! A shortage of memory, as the error of a run.

use super::Error;

/// Fails unless about `needed` more bytes can be had.
pub(crate) fn ensure(needed: u64) -> Result<(), Error> {
    if crate::memory::fits(needed) { Ok(()) } else { Err(Error::MemoryShort { needed }) }
}
