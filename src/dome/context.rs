//! What every gladiator of one run can see.

use std::sync::Arc;

use super::Teams;
use super::event::filter::EventFilter;
use super::gear::Overflow;
use super::profile::Profile;
use super::setup::Setup;
use crate::agency::AgentId;

pub(super) struct RunContext {
    pub setup: Arc<Setup>,
    /// Whether there are neither teams nor builds. A loop need not read this copy again after each
    /// change to a gladiator.
    pub is_usual: bool,
    /// Boxed because a lock or an atomic in here would make every loop reload the other fields.
    changing: Box<(Overflow, EventFilter)>,
}

impl RunContext {
    pub fn new(setup: Arc<Setup>) -> Self {
        let is_usual = setup.teams.is_none() && !setup.profiles.has_builds();
        Self { setup, is_usual, changing: Box::default() }
    }

    #[inline(always)]
    pub fn profile(&self, id: AgentId) -> &Profile {
        let profiles = &self.setup.profiles;
        if self.is_usual { &profiles.without_a_build } else { profiles.of(id) }
    }

    #[inline(always)]
    pub fn teams(&self) -> Option<&Teams> {
        if self.is_usual { None } else { self.setup.teams.as_ref() }
    }

    #[inline(always)]
    pub fn overflow(&self) -> &Overflow {
        &self.changing.0
    }

    #[inline(always)]
    pub fn event_filter(&self) -> &EventFilter {
        &self.changing.1
    }
}
