//! The `tasks` engine: a tokio task for each agent, and the facilitator as an actor.
//!
//! The actor seats the agents and serves their requests, then cuts the seats into [rows](row). A
//! row travels from mailbox to mailbox with the grants and messages on it, and comes back with each
//! agent's plan for the next round. Rows travel side by side.

mod mailbox;
mod row;

use std::sync::Arc;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use self::mailbox::Mailbox;
use self::row::{Row, Seat};
use super::spawned::{Crew, Host, Workers, runtime_gone};
use super::sync::spawn;
use super::{Launch, Report, Setback, Spawned};
use crate::agency::agent::Member;
use crate::agency::seating::Chart;
use crate::agency::turn::Stage;
use crate::agency::{Agent, AgentId, Culprit, Error, Facilitator, RulesOf, Seating, Stop};

/// Rows grow from one pair to the longest once there are enough of them to keep threads busy.
const ROWS_WANTED: usize = 32;
const MOST_PAIRS_IN_A_ROW: usize = 256;

/// What every task can reach.
struct Post<A: Agent> {
    mailboxes: Vec<Mailbox<Letter<A>>>,
    facilitator: UnboundedSender<Signal<A>>,
    rules: Arc<RulesOf<A>>,
    stop: Stop,
}

enum Letter<A: Agent> {
    Row(Box<Row<A>>),
    /// The agent has left, and its task may end.
    Farewell,
    /// The run is over: hand the agent back.
    Retire,
}

enum Signal<A: Agent> {
    RowDone(Box<Row<A>>),
    RowLost(Setback),
    Retired(Member<A>),
}

impl<A: Agent> Post<A> {
    fn send(&self, id: AgentId, letter: Letter<A>) {
        self.mailboxes[id.index()].put(letter);
    }

    fn signal(&self, signal: Signal<A>) {
        // The actor outlives the agents unless the whole runtime is shutting down.
        let _ = self.facilitator.send(signal);
    }

    /// Lets `member` act on a row, and sends the row on.
    fn handle(&self, mut row: Box<Row<A>>, member: &mut Member<A>) {
        if self.stop.is_requested() {
            return self.signal(Signal::RowLost(Setback::Stopped));
        }
        let round = row.round();
        let _span = tracing::trace_span!("task", noun = A::NOUN, id = member.id.0, round).entered();
        tracing::trace!("woken");
        let visit = || row.visit(&mut member.agent, &self.rules);
        match Culprit::agent::<A>(member.id).watch(round, visit) {
            Ok(Some(next)) => self.send(next, Letter::Row(row)),
            Ok(None) => self.signal(Signal::RowDone(row)),
            Err(fault) => self.signal(Signal::RowLost(fault.into())),
        }
    }
}

/// An agent's whole life.
async fn live<A: Agent>(mut member: Member<A>, post: Arc<Post<A>>) {
    loop {
        match post.mailboxes[member.id.index()].take().await {
            Letter::Row(row) => post.handle(row, &mut member),
            Letter::Farewell => return,
            Letter::Retire => return post.signal(Signal::Retired(member)),
        }
    }
}

pub fn launch<F: Facilitator>(
    launch: Launch<'_, F>,
    members: impl Iterator<Item = Member<F::Agent>>,
) -> Result<Spawned<F>, Error> {
    let Launch { facilitator, rules, seating, census, settings } = launch;
    let workers = Workers::start(settings)?;
    let (sender, signals) = mpsc::unbounded_channel();
    let mailboxes = (0..census.population).map(|_| Mailbox::default()).collect();
    let post =
        Arc::new(Post { mailboxes, facilitator: sender, rules, stop: settings.stop.clone() });
    let mut seats = Vec::with_capacity(census.population as usize);
    for member in members.take_while(|_| !settings.stop.is_requested()) {
        seats.push(Seat::new(member.id));
        spawn(&workers.handle, live(member, Arc::clone(&post)));
    }
    let host = Host::new(facilitator);
    let (seed, crowd) = (settings.seed, census.population);
    let usher = Usher { host: host.clone(), post, signals, seats, seating, seed, crowd };
    Ok(Spawned::start(workers, host, usher))
}

/// The state of the facilitator's actor.
struct Usher<F: Facilitator> {
    host: Host<F>,
    post: Arc<Post<F::Agent>>,
    signals: UnboundedReceiver<Signal<F::Agent>>,
    /// The agents present, in last round's seat order.
    seats: Vec<Seat<F::Agent>>,
    seating: Seating,
    seed: u64,
    /// How many were seated last round.
    crowd: u32,
}

impl<F: Facilitator> Usher<F> {
    /// Sends the seats round in rows and waits for all of them, so that no row is under way
    /// afterwards, whatever went wrong. Each agent plans for the round after `stage`.
    async fn circulate(&mut self, stage: Stage) -> Result<Vec<Row<F::Agent>>, Setback> {
        let upcoming = Stage::new(self.seed, stage.round + 1, false);
        let length = 2 * (self.seats.len() / 2 / ROWS_WANTED).clamp(1, MOST_PAIRS_IN_A_ROW);
        let count = self.seats.len().div_ceil(length);
        let mut seats = self.seats.drain(..);
        for index in 0..count {
            let row = Row::new(index, seats.by_ref().take(length).collect(), stage, upcoming);
            self.post.send(row.first(), Letter::Row(Box::new(row)));
        }
        drop(seats);

        let mut rows = Vec::with_capacity(count);
        let mut setback = None;
        for _ in 0..count {
            match self.signals.recv().await.ok_or_else(runtime_gone)? {
                Signal::RowDone(row) => rows.push(*row),
                Signal::RowLost(cause) => setback = setback.or(Some(cause)),
                Signal::Retired(_) => unreachable!("agents retire only after the last round"),
            }
        }
        rows.sort_unstable_by_key(|row| row.index);
        setback.map_or(Ok(rows), Err)
    }
}

impl<F: Facilitator> Crew<F> for Usher<F> {
    async fn play(&mut self, stage: Stage) -> Result<Report<F::Event>, Setback> {
        if stage.round == 1 {
            let roll_call = self.circulate(Stage::new(self.seed, 0, false)).await?;
            self.seats.extend(roll_call.into_iter().flat_map(|row| row.seats));
        }
        let chart = Chart::new(self.seating, stage.key, self.crowd);
        self.seats = chart.seat(std::mem::take(&mut self.seats), |seat| seat.id);
        self.crowd = self.seats.len() as u32;
        for seat in &mut self.seats {
            seat.begin_round(|request, id| self.host.serve(request, id, stage))?;
        }

        let mut rows = self.circulate(stage).await?;
        for seat in rows.iter_mut().flat_map(|row| row.seats.drain(..)) {
            if seat.has_left {
                self.post.send(seat.id, Letter::Farewell);
            } else {
                self.seats.push(seat);
            }
        }
        let minutes = rows.into_iter().map(|row| row.minutes);
        Ok(Report::of_parts(self.crowd.into(), self.seats.len() as u32, minutes))
    }

    async fn disband(self) -> Vec<Member<F::Agent>> {
        let Self { post, mut signals, .. } = self;
        post.mailboxes.iter().for_each(|mailbox| mailbox.put(Letter::Retire));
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
