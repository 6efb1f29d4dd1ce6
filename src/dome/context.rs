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
    // Copies, which a loop need not read again after each change to a gladiator.
    has_teams: bool,
    has_builds: bool,
    /// Boxed because a lock or an atomic in here would make every loop reload the other fields.
    changing: Box<(Overflow, EventFilter)>,
}

impl RunContext {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            has_builds: setup.profiles.has_builds(),
            has_teams: setup.teams.is_some(),
            setup,
            changing: Box::default(),
        }
    }

    #[inline(always)]
    pub fn has_teams_or_builds(&self) -> bool {
        self.has_teams || self.has_builds
    }

    #[inline(always)]
    pub fn profile(&self, id: AgentId) -> &Profile {
        let profiles = &self.setup.profiles;
        if self.has_builds { profiles.of(id) } else { &profiles.without_a_build }
    }

    #[inline(always)]
    pub fn teams(&self) -> Option<&Teams> {
        if self.has_teams { self.setup.teams.as_ref() } else { None }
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
