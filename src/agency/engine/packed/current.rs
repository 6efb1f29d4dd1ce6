//! Whose code is running, so that a panic can be blamed on it.

use crate::agency::AgentId;

/// No agent has this number.
pub const FACILITATOR: AgentId = AgentId(u32::MAX);

/// It stays in a register, and reaches memory only when a loop ends or unwinds.
pub struct CurrentAgent<'a> {
    pub now: AgentId,
    last: &'a mut AgentId,
}

impl<'a> CurrentAgent<'a> {
    #[inline(always)]
    pub fn stored_in(last: &'a mut AgentId) -> Self {
        Self { now: FACILITATOR, last }
    }
}

impl Drop for CurrentAgent<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.last = self.now;
    }
}
