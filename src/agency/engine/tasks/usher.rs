//! The facilitator's actor, which leads the agents through a round.

use std::mem::take;

use tokio::sync::mpsc::UnboundedReceiver;

use super::letter::{Agenda, Cue, Letter, Rank, Receipt, Words};
use super::post::{Post, Signal};
use crate::agency::agent::Member;
use crate::agency::engine::spawned::{Crew, Host, Lease, runtime_gone};
use crate::agency::engine::{Report, Setback};
use crate::agency::seating::Chart;
use crate::agency::turn::{Notes, Stage};
use crate::agency::{Agent, AgentId, Facilitator, GrantOf, Plan, RequestOf, Seating};

pub struct Usher<F: Facilitator> {
    host: Host<F>,
    signals: UnboundedReceiver<Signal<F::Agent>>,
    post: Lease<Post<F::Agent>>,
    /// The agents present, in the seat order of the last round to begin.
    seats: Vec<Seat<F::Agent>>,
    seating: Seating,
    seed: u64,
    /// How many that round seated.
    crowd: u32,
    events: Vec<(Rank, F::Event)>,
    progressed: bool,
}

/// What the usher knows of one agent.
struct Seat<A: Agent> {
    id: AgentId,
    /// For the round about to be served, if the agent has told it.
    plan: Option<Plan<RequestOf<A>>>,
    grant: Option<GrantOf<A>>,
    yet_to_wake: bool,
    yet_to_speak: bool,
    has_left: bool,
}

impl<F: Facilitator> Usher<F> {
    pub fn new(
        host: Host<F>,
        post: Lease<Post<F::Agent>>,
        signals: UnboundedReceiver<Signal<F::Agent>>,
        seating: Seating,
        seed: u64,
        crowd: u32,
    ) -> Self {
        let seats = (0..crowd).map(AgentId).map(Seat::new).collect();
        let events = Vec::new();
        Self { host, signals, post, seats, seating, seed, crowd, events, progressed: false }
    }

    fn serve(&mut self, stage: Stage) -> Result<(), Setback> {
        for seat in &mut self.seats {
            if self.post.stop.is_requested() {
                return Err(Setback::Stopped);
            }
            let plan = seat.plan.take().expect("the roll call has gathered every plan");
            if let Some(request) = plan.request {
                seat.grant = Some(self.host.serve(request, seat.id, stage)?);
            }
            (seat.yet_to_wake, seat.yet_to_speak) = (true, plan.meets);
        }
        Ok(())
    }

    /// Sends the letters that `write` has for the seats, and sweeps until nobody has more to say.
    /// Every relay is waited for, so that none is under way afterwards, whatever went wrong.
    async fn correspond(
        &mut self,
        agenda: Agenda,
        write: impl Fn(&mut [Seat<F::Agent>], usize) -> Option<Letter<F::Agent>>,
    ) -> Result<(), Setback> {
        let mut relays = {
            let mut room = self.post.sorting_room();
            for seat in 0..self.seats.len() {
                if let Some(letter) = write(&mut self.seats, seat) {
                    room.deliver(self.seats[seat].id, letter);
                }
            }
            room.dispatch(agenda)
        };
        while relays > 0 {
            let mut swept = Ok(());
            for _ in 0..relays {
                match self.signals.recv().await.ok_or_else(runtime_gone)? {
                    Signal::RelayEnded(ending) => swept = swept.and(ending),
                    Signal::Retired(_) => unreachable!("agents retire only after the last round"),
                }
            }
            swept?;
            relays = self.forward(agenda);
        }
        Ok(())
    }

    /// Empties the trays, and starts a sweep of the partners who have something to hear or to do.
    fn forward(&mut self, agenda: Agenda) -> usize {
        let mut room = self.post.sorting_room();
        for wing in 0..room.wings.len() {
            let tray = &mut room.wings[wing].tray;
            self.progressed |= take(&mut tray.notes.progressed);
            self.events.extend(take(&mut tray.ranks).into_iter().zip(take(&mut tray.notes.events)));

            let mut receipts = take(&mut tray.receipts);
            for Receipt { seat, said, yet_to_speak, has_left, plan } in receipts.drain(..) {
                let (own, opposite) = (&mut self.seats[seat as usize], seat as usize ^ 1);
                (own.yet_to_speak, own.has_left, own.plan) = (yet_to_speak, has_left, plan);
                if let Some(partner) = self.seats.get(opposite)
                    && (said.is_some() || partner.yet_to_wake || partner.yet_to_speak)
                {
                    room.deliver(partner.id, cue(&mut self.seats, opposite, said));
                }
            }
            room.wings[wing].tray.receipts = receipts;
        }
        room.dispatch(agenda)
    }

    fn report(&mut self) -> Report<F::Event> {
        let mut ranked = take(&mut self.events);
        ranked.sort_by_cached_key(|&(rank, _)| rank);
        let events = ranked.into_iter().map(|(_, event)| event).collect();
        let notes = Notes { events, progressed: take(&mut self.progressed) };
        Report::new(self.crowd.into(), self.seats.len() as u32, [notes])
    }
}

impl<F: Facilitator> Crew<F> for Usher<F> {
    async fn play(&mut self, stage: Stage) -> Result<Report<F::Event>, Setback> {
        let agenda = Agenda { stage, upcoming: Stage::new(self.seed, stage.round + 1, false) };
        let chart = Chart::new(self.seating, stage.key, self.crowd);
        self.seats = chart.seat(take(&mut self.seats), |seat| seat.id);
        self.crowd = self.seats.len() as u32;

        self.correspond(agenda, roll_call).await?;
        self.serve(stage)?;
        self.correspond(agenda, opening_cue).await?;
        self.correspond(agenda, farewell).await?;
        self.seats.retain(|seat| !seat.has_left);
        Ok(self.report())
    }

    async fn disband(self) -> Vec<Member<F::Agent>> {
        let Self { post, mut signals, .. } = self;
        // The channel closes when the last task lets go of the post.
        drop(post);
        let mut members = Vec::new();
        while let Some(signal) = signals.recv().await {
            if let Signal::Retired(member) = signal {
                members.push(member);
            }
        }
        members
    }
}

impl<A: Agent> Seat<A> {
    fn new(id: AgentId) -> Self {
        Self {
            id,
            plan: None,
            grant: None,
            yet_to_wake: false,
            yet_to_speak: false,
            has_left: false,
        }
    }
}

fn roll_call<A: Agent>(seats: &mut [Seat<A>], seat: usize) -> Option<Letter<A>> {
    seats[seat].plan.is_none().then_some(Letter::RollCall { seat: seat as u32 })
}

/// The lower seat opens, unless only the upper one will speak: that saves waking the lower twice.
fn opening_cue<A: Agent>(seats: &mut [Seat<A>], seat: usize) -> Option<Letter<A>> {
    let speaks = |seat: usize| seats.get(seat).is_some_and(|seat| seat.yet_to_speak);
    let (lower, upper) = (seat & !1, seat | 1);
    let opener = if speaks(upper) && !speaks(lower) { upper } else { lower };
    (seat == opener).then(|| cue(seats, seat, None))
}

fn farewell<A: Agent>(seats: &mut [Seat<A>], seat: usize) -> Option<Letter<A>> {
    seats[seat].has_left.then_some(Letter::Farewell)
}

fn cue<A: Agent>(seats: &mut [Seat<A>], seat: usize, heard: Option<Words<A>>) -> Letter<A> {
    let partner = seats.get(seat ^ 1).map(|partner| partner.id);
    let own = &mut seats[seat];
    own.yet_to_wake = false;
    let (grant, yet_to_speak) = (own.grant.take(), own.yet_to_speak);
    Letter::Cue(Cue { seat: seat as u32, partner, grant, heard, yet_to_speak })
}
