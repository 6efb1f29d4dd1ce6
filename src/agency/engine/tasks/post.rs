//! What every task can reach: the mailboxes, in [wings](super::wing), and the line to the usher.
//!
//! A sweep starts one *relay* for each thread. A relay runs through a wing from task to task, and
//! its last reader carries it to a wing that is still waiting, or reports that there is none.

use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Poll, Waker};

use tokio::sync::mpsc::UnboundedSender;

use super::letter::{Agenda, Letter, Reader};
use super::wing::Wing;
use crate::agency::agent::Member;
use crate::agency::engine::Setback;
use crate::agency::engine::spawned::Close;
use crate::agency::engine::sync::{contend, lock};
use crate::agency::{Agent, AgentId, RulesOf, Stop};

/// Several wings for each thread even out their work.
const WINGS_A_THREAD: u32 = 4;
const LONGEST_WING: u32 = 1024;
/// About how many tasks a processor's cache holds.
const CACHED_TASKS: u32 = 16_384;

pub enum Signal<A> {
    RelayEnded(Result<(), Setback>),
    Retired(Member<A>),
}

pub struct Post<A: Agent> {
    wings: Vec<Mutex<Wing<A>>>,
    wing_length: u32,
    outgrows_cache: bool,
    /// The wings with mail that no relay has reached, the next one last.
    waiting: Mutex<Vec<usize>>,
    threads: usize,
    usher: UnboundedSender<Signal<A>>,
    rules: Arc<RulesOf<A>>,
    pub stop: Stop,
}

impl<A: Agent> Post<A> {
    pub fn new(
        population: u32,
        threads: usize,
        rules: Arc<RulesOf<A>>,
        stop: Stop,
        usher: UnboundedSender<Signal<A>>,
    ) -> Self {
        let wing_length = (population / WINGS_A_THREAD / threads as u32).clamp(1, LONGEST_WING);
        let wing = |_| Mutex::new(Wing::new(wing_length as usize));
        let wings = (0..population.div_ceil(wing_length)).map(wing).collect();
        let (outgrows_cache, waiting) = (population > CACHED_TASKS, Mutex::default());
        Self { wings, wing_length, outgrows_cache, waiting, threads, usher, rules, stop }
    }

    /// Opens every wing to the usher. No relay may be under way.
    pub fn sorting_room(&self) -> SortingRoom<'_, A> {
        SortingRoom { post: self, wings: self.wings.iter().map(lock).collect() }
    }

    /// One waking of an agent's task, which is over once it no longer holds its agent.
    pub fn attend(&self, id: AgentId, holding: &mut Option<A>, waker: &Waker) -> Poll<()> {
        let (wing, place) = self.address(id);
        let mut wing = contend(&self.wings[wing]);
        if wing.is_closed {
            drop(wing);
            if let Some(agent) = holding.take() {
                self.signal(Signal::Retired(Member { id, agent }));
            }
            return Poll::Ready(());
        }
        let Some(letter) = wing.collect(place, waker) else { return Poll::Pending };

        let read = if self.stop.is_requested() {
            Err(Setback::Stopped)
        } else {
            let reader =
                Reader { id, rules: &*self.rules, agenda: wing.agenda, tray: &mut wing.tray };
            reader.read(letter, holding).map_err(Setback::from)
        };
        if holding.is_none() {
            wing.vacate(place);
        }
        let passed_on = read.map(|()| wing.wake_from(place + 1));
        drop(wing);
        match passed_on {
            Ok(true) => {}
            Ok(false) => self.relay_to_next_wing(),
            Err(setback) => {
                contend(&self.waiting).clear();
                self.signal(Signal::RelayEnded(Err(setback)));
            }
        }
        if holding.is_some() { Poll::Pending } else { Poll::Ready(()) }
    }

    fn relay_to_next_wing(&self) {
        let next = contend(&self.waiting).pop();
        let enter = |wing: usize| {
            let mut wing = contend(&self.wings[wing]);
            if self.outgrows_cache {
                wing.warm();
            }
            wing.wake_from(0)
        };
        if !next.is_some_and(enter) {
            self.signal(Signal::RelayEnded(Ok(())));
        }
    }

    fn address(&self, id: AgentId) -> (usize, usize) {
        ((id.0 / self.wing_length) as usize, (id.0 % self.wing_length) as usize)
    }

    fn signal(&self, signal: Signal<A>) {
        // Fails only once the usher has given the run up.
        let _ = self.usher.send(signal);
    }
}

impl<A: Agent> Close for Post<A> {
    fn close(&self) {
        for wing in &self.wings {
            let sleepers = lock(wing).close();
            sleepers.into_iter().for_each(Waker::wake);
        }
    }
}

/// The wings between two sweeps.
pub struct SortingRoom<'a, A: Agent> {
    post: &'a Post<A>,
    pub wings: Vec<MutexGuard<'a, Wing<A>>>,
}

impl<A: Agent> SortingRoom<'_, A> {
    pub fn deliver(&mut self, id: AgentId, letter: Letter<A>) {
        let (wing, place) = self.post.address(id);
        self.wings[wing].deliver(place, letter);
    }

    /// Starts a sweep, and returns how many relays will report their end: none if there is no mail.
    pub fn dispatch(self, agenda: Agenda) -> usize {
        let Self { post, wings } = self;
        let mut waiting = Vec::new();
        for (index, mut wing) in wings.into_iter().enumerate().rev() {
            if wing.has_mail() {
                wing.agenda = agenda;
                waiting.push(index);
            }
        }
        let relays = waiting.len().min(post.threads);
        *contend(&post.waiting) = waiting;
        (0..relays).for_each(|_| post.relay_to_next_wing());
        relays
    }
}
