//! What agents hand to the engine during their steps.

use std::mem::take;

use super::{Agent, AgentId, Error, EventOf};

/// The output of a run of steps.
pub(super) struct StepOutput<A: Agent> {
    pub events: Vec<EventOf<A>>,
    pub progressed: bool,
    /// Boxed, so that a model without births or tallies carries one empty word.
    pub effects: Option<Box<Effects<A>>>,
}

impl<A: Agent> Default for StepOutput<A> {
    #[inline]
    fn default() -> Self {
        Self { events: Vec::new(), progressed: false, effects: None }
    }
}

impl<A: Agent> StepOutput<A> {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && !self.progressed && self.effects.is_none()
    }

    /// Takes over the output of later steps.
    #[inline]
    pub fn append(&mut self, later: &mut Self) {
        self.events.append(&mut later.events);
        self.progressed |= take(&mut later.progressed);
        Effects::append(&mut self.effects, later.effects.take());
    }
}

/// The first tallies are summed as they come. A sum for each of very many would cost more to clear
/// than it saves.
const SUMMED_TALLIES: usize = 64;

/// What takes effect when the round ends.
pub(super) struct Effects<A> {
    /// Each child with its parent.
    pub births: Vec<(AgentId, A)>,
    sums: Vec<i64>,
    other_additions: Vec<(usize, i64)>,
}

impl<A> Default for Effects<A> {
    fn default() -> Self {
        Self { births: Vec::new(), sums: Vec::new(), other_additions: Vec::new() }
    }
}

impl<A> Effects<A> {
    #[inline]
    pub fn add_to_tally(&mut self, tally: usize, amount: i64) {
        if tally >= SUMMED_TALLIES {
            return self.other_additions.push((tally, amount));
        }
        if tally >= self.sums.len() {
            self.sums.resize(tally + 1, 0);
        }
        self.sums[tally] = self.sums[tally].wrapping_add(amount);
    }

    #[inline(always)]
    pub fn append(earlier: &mut Option<Box<Self>>, later: Option<Box<Self>>) {
        let Some(later) = later else { return };
        match earlier {
            Some(earlier) => earlier.merge(*later),
            None => *earlier = Some(later),
        }
    }

    #[inline(never)]
    fn merge(&mut self, mut later: Self) {
        self.births.append(&mut later.births);
        self.other_additions.append(&mut later.other_additions);
        later.sums.into_iter().enumerate().for_each(|(tally, sum)| self.add_to_tally(tally, sum));
    }

    pub fn update_tallies(&self, tallies: &mut [i64]) -> Result<(), Error> {
        let additions =
            || self.sums.iter().copied().enumerate().chain(self.other_additions.iter().copied());
        if let Some(tally) =
            additions().map(|(tally, _)| tally).max().filter(|&last| last >= tallies.len())
        {
            return Err(Error::UnknownTally { tally, declared: tallies.len() });
        }
        additions()
            .for_each(|(tally, amount)| tallies[tally] = tallies[tally].wrapping_add(amount));
        Ok(())
    }
}
