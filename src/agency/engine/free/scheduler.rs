//! Who is available, who is busy, and how far the round has come: a plain state machine.
//!
//! It cannot deadlock, because a speaker waits only for a partner that was available, and an
//! available agent waits for nobody.

use std::mem::take;

use tokio::sync::mpsc::UnboundedSender;

use crate::agency::engine::actor_population::Actor;
use crate::agency::engine::mailbox::Address;
use crate::agency::engine::{Abort, RoundReport};
use crate::agency::output::StepOutput;
use crate::agency::turn::RoundContext;
use crate::agency::{Agent, AgentId, Dice, Purpose};

/// Bounds a round's events when the system keeps some thread waiting while the others run on.
const MOST_TURNS_IN_A_ROUND: u8 = 8;

pub type RoundEnd<A> = Result<RoundReport<A>, Abort>;

/// An agent, and where to write to it.
#[derive(Clone, Copy)]
pub struct Peer {
    pub id: AgentId,
    pub address: Address,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    /// May be made a partner; the number is its place in `Scheduler::available`.
    Available(u32),
    /// Taking a turn, or someone's partner.
    Busy,
    /// Has been a partner, and is nobody's again before it has had the chance of a turn.
    OwedATurn,
    #[default]
    Absent,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Open,
    /// No turn may begin; those under way are finishing.
    Closing,
    Closed,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    status: Status,
    turns_this_round: u8,
}

pub struct Scheduler<A: Agent> {
    /// By the shard and slot of each address.
    entries: Vec<Vec<Entry>>,
    available: Vec<Peer>,
    phase: Phase,
    context: RoundContext,
    partner_dice: Dice,
    present: u32,
    yet_to_act: u32,
    turns_under_way: u32,
    turns: u64,
    output: StepOutput<A>,
    round_ends: UnboundedSender<RoundEnd<A>>,
}

impl<A: Agent> Scheduler<A> {
    pub fn new(round_ends: UnboundedSender<RoundEnd<A>>) -> Self {
        Self {
            entries: Vec::new(),
            available: Vec::new(),
            phase: Phase::Closed,
            context: RoundContext::new(0, 0, false),
            partner_dice: Dice::new(0),
            present: 0,
            yet_to_act: 0,
            turns_under_way: 0,
            turns: 0,
            output: StepOutput::default(),
            round_ends,
        }
    }

    /// Starts a round. Those present must then be woken.
    pub fn open(&mut self, context: RoundContext, present: impl Iterator<Item = Peer>) {
        self.available.clear();
        for peer in present {
            let (shard, slot) = (peer.address.shard(), peer.address.slot());
            self.entries.resize_with(self.entries.len().max(shard + 1), Vec::new);
            let entries = &mut self.entries[shard];
            entries.resize(entries.len().max(slot + 1), Entry::default());
            entries[slot].turns_this_round = 0;
            self.make_available(peer);
        }
        (self.phase, self.context) = (Phase::Open, context);
        self.partner_dice = context.key.dice(Purpose::Partner, 0);
        self.present = self.available.len() as u32;
        self.yet_to_act = self.present;
    }

    /// Gives the round up, and so the run.
    pub fn abort(&mut self, abort: Abort) {
        if self.phase != Phase::Closed {
            self.end_round(Err(abort));
        }
    }

    pub fn retain_present(&mut self, actors: &mut Vec<Actor<A>>) {
        actors.retain(|&Actor { id, address, .. }| {
            self.entry(Peer { id, address }).status != Status::Absent
        });
    }

    /// Takes an agent out between rounds, so that a late waking gives it no turn.
    pub fn forget(&mut self, address: Address) {
        let shard = self.entries.get_mut(address.shard());
        if let Some(entry) = shard.and_then(|shard| shard.get_mut(address.slot())) {
            entry.status = Status::Absent;
        }
    }

    /// Begins a turn, if the agent may take one. If not, whoever changes that will wake it.
    pub fn begin_turn(&mut self, peer: Peer) -> Option<RoundContext> {
        let Entry { status, turns_this_round } = *self.entry(peer);
        let may_act = self.phase == Phase::Open && turns_this_round < MOST_TURNS_IN_A_ROUND;
        match status {
            Status::Available(_) | Status::OwedATurn if may_act => {
                self.make_busy(peer);
                self.turns_under_way += 1;
                self.turns += 1;
                return Some(self.context);
            }
            Status::OwedATurn => self.make_available(peer),
            _ => {}
        }
        None
    }

    /// Takes a random available agent as an exclusive partner.
    pub fn claim_partner(&mut self) -> Option<Peer> {
        let partner = *self.partner_dice.pick(&self.available)?;
        self.make_busy(partner);
        Some(partner)
    }

    /// Ends an agent's part as a partner. One that stays must then ask for a turn.
    pub fn release(&mut self, partner: Peer, has_left: bool) {
        if has_left {
            self.remove(partner);
        } else {
            self.entry(partner).status = Status::OwedATurn;
        }
    }

    pub fn hand_in(&mut self, output: &mut StepOutput<A>) {
        self.output.append(output);
    }

    /// Ends a turn. An agent that stays must then ask for another.
    pub fn finish_turn(&mut self, peer: Peer, has_left: bool) {
        self.yet_to_act -= u32::from(self.entry(peer).turns_this_round == 0);
        self.entry(peer).turns_this_round += 1;
        self.turns_under_way -= 1;
        if has_left {
            self.remove(peer);
        } else {
            self.make_available(peer);
            self.close_if_due(false);
        }
    }

    fn remove(&mut self, peer: Peer) {
        self.entry(peer).status = Status::Absent;
        self.yet_to_act -= u32::from(self.entry(peer).turns_this_round == 0);
        self.present -= 1;
        self.close_if_due(self.present <= 1);
    }

    fn close_if_due(&mut self, nobody_to_meet: bool) {
        if self.phase == Phase::Open && (self.yet_to_act == 0 || nobody_to_meet) {
            self.phase = Phase::Closing;
        }
        if self.phase == Phase::Closing && self.turns_under_way == 0 {
            let report =
                RoundReport::new(take(&mut self.turns), self.present, [take(&mut self.output)]);
            self.end_round(Ok(report));
        }
    }

    fn end_round(&mut self, end: RoundEnd<A>) {
        self.phase = Phase::Closed;
        // Fails only once the facilitator's actor has gone.
        let _ = self.round_ends.send(end);
    }

    fn make_available(&mut self, peer: Peer) {
        self.entry(peer).status = Status::Available(self.available.len() as u32);
        self.available.push(peer);
    }

    fn make_busy(&mut self, peer: Peer) {
        if let Status::Available(place) = self.entry(peer).status {
            self.available.swap_remove(place as usize);
            if let Some(&moved) = self.available.get(place as usize) {
                self.entry(moved).status = Status::Available(place);
            }
        }
        self.entry(peer).status = Status::Busy;
    }

    #[inline]
    fn entry(&mut self, peer: Peer) -> &mut Entry {
        &mut self.entries[peer.address.shard()][peer.address.slot()]
    }
}
