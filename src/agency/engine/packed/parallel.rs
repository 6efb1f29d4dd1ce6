//! A round of a large crowd, bucket by bucket on many threads.

use std::iter::Enumerate;
use std::mem::take;
use std::sync::Mutex;
use std::vec;

use super::lobby::{Bucket, Lobby, Sorter};
use super::table::Table;
use super::turnstile::Turnstile;
use crate::agency::Key;
use crate::agency::agent::Member;
use crate::agency::engine::sync::lock;
use crate::agency::engine::{Minutes, Report, Setback};
use crate::agency::seating::{Chart, take_stray};
use crate::agency::turn::Stage;
use crate::agency::{Agent, Error, EventOf, RulesOf, Seating, Settings, Stop, ThreadPool};

/// How many agents enter between two looks at the stop switch.
const ENTRY_BATCH: usize = 1 << 16;

pub struct Parallel<A: Agent> {
    lobby: Lobby<A>,
    /// The first plays on the caller's thread, the others in the pool.
    players: Vec<Player<A>>,
    pool: Option<ThreadPool>,
    seed: u64,
    stop: Stop,
}

/// What one thread works with. Aligned so that no two share a cache line.
#[repr(align(128))]
struct Player<A: Agent> {
    table: Table<A>,
    sorter: Sorter<A>,
    minutes: Vec<(usize, Minutes<EventOf<A>>)>,
    setback: Option<Setback>,
}

/// What the threads share during a round.
struct Round<'a, A: Agent> {
    waiting: Mutex<Enumerate<vec::IntoIter<Bucket<A>>>>,
    last_players: &'a [usize],
    counter: Turnstile<Counter<'a, A>>,
    rules: &'a RulesOf<A>,
    stage: Stage,
    chart: Chart,
    next_chart: Chart,
    stop: &'a Stop,
}

/// What must be visited in seat order.
struct Counter<'a, A: Agent> {
    facilitator: &'a mut A::Facilitator,
    strays: Vec<Member<A>>,
}

impl<A: Agent> Parallel<A> {
    pub fn new(
        mut members: impl Iterator<Item = Member<A>>,
        chart: Chart,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let threads = settings.thread_count().min(chart.buckets());
        let pool = (threads > 1).then(|| ThreadPool::start(threads - 1)).transpose()?;
        let mut players: Vec<_> = (0..threads).map(|_| Player::new()).collect();

        let sorter = &mut players[0].sorter;
        sorter.prepare(chart);
        // A stop cuts this short, and is reported by the first step.
        while !settings.stop.is_requested() {
            let batch = members.by_ref().take(ENTRY_BATCH);
            let mut send = sorter.sending(chart);
            let routed = batch.map(|member| (chart.bucket_of(member.id), member));
            if routed.map(|(bucket, member)| send(member, bucket)).count() < ENTRY_BATCH {
                break;
            }
        }
        sorter.end_table(0);
        let lobby = Lobby::collect(chart, std::iter::once(sorter));
        Ok(Self { lobby, players, pool, seed: settings.seed, stop: settings.stop.clone() })
    }

    pub fn play(
        &mut self,
        facilitator: &mut A::Facilitator,
        rules: &RulesOf<A>,
        stage: Stage,
    ) -> Result<Report<EventOf<A>>, Setback> {
        let Lobby { chart, present: seated, .. } = self.lobby;
        let next_chart =
            Chart::new(Seating::Shuffled, Key::new(self.seed, stage.round + 1), seated);
        let round = Round {
            waiting: Mutex::new(take(&mut self.lobby.buckets).into_iter().enumerate()),
            last_players: &self.lobby.players,
            counter: Turnstile::new(Counter { facilitator, strays: Vec::new() }),
            rules,
            stage,
            chart,
            next_chart,
            stop: &self.stop,
        };
        self.players.truncate(chart.buckets());
        let (caller, helpers) = self.players.split_first_mut().expect("there is a thread");
        match &self.pool {
            None => caller.play_buckets(&round),
            Some(pool) => pool.in_place_scope(|scope| {
                for helper in helpers {
                    scope.spawn(|_| helper.play_buckets(&round));
                }
                caller.play_buckets(&round);
            }),
        }
        if let Some(setback) = self.players.iter_mut().find_map(|player| player.setback.take()) {
            return Err(setback);
        }

        let Counter { facilitator, mut strays } = round.counter.into_inner();
        let caller = &mut self.players[0];
        caller.table.seats.append(&mut strays);
        let strays_minutes = caller.table.guarded(stage, |table| {
            let minutes = table.play(facilitator, rules, stage);
            table.send_on(&mut caller.sorter, next_chart);
            minutes
        })?;
        caller.end_table(chart.buckets(), strays_minutes);

        let sorters = self.players.iter_mut().map(|player| &mut player.sorter);
        self.lobby = Lobby::collect(next_chart, sorters);
        let mut minutes: Vec<_> =
            self.players.iter_mut().flat_map(|player| player.minutes.drain(..)).collect();
        minutes.sort_unstable_by_key(|&(table, _)| table);
        let minutes = minutes.into_iter().map(|(_, minutes)| minutes);
        Ok(Report::of_parts(seated.into(), self.lobby.present, minutes))
    }

    pub fn fits_one_bucket(&self) -> bool {
        self.lobby.chart.buckets() == 1
    }

    pub fn seat_at(self, table: &mut Table<A>) {
        for bucket in self.lobby.buckets {
            Sorter::default().gather(bucket, &self.lobby.players, &mut table.seats);
        }
    }

    pub fn into_blocks(self) -> Vec<Vec<Member<A>>> {
        self.lobby.into_blocks()
    }
}

impl<A: Agent> Player<A> {
    fn new() -> Self {
        Self {
            table: Table::default(),
            sorter: Sorter::default(),
            minutes: Vec::new(),
            setback: None,
        }
    }

    fn play_buckets(&mut self, round: &Round<'_, A>) {
        self.sorter.prepare(round.next_chart);
        if let Err(setback) = self.try_buckets(round) {
            round.counter.jam();
            self.setback = Some(setback);
        }
    }

    fn try_buckets(&mut self, round: &Round<'_, A>) -> Result<(), Setback> {
        let Round { rules, stage, .. } = *round;
        let next_bucket = || lock(&round.waiting).next();
        while let Some((index, bucket)) = next_bucket() {
            if round.stop.is_requested() {
                return Err(Setback::Stopped);
            }
            self.sorter.gather(bucket, round.last_players, &mut self.table.seats);
            round.chart.shuffle(index, &mut self.table.seats);
            let stray = take_stray(&mut self.table.seats);
            let played = self.table.guarded(stage, |table| {
                table.plan(rules, stage);
                let serving = round.counter.pass(index, |counter| {
                    counter.strays.extend(stray);
                    table.serve(counter.facilitator, rules, stage)
                })?;
                let meeting = table.meet(rules, stage);
                table.send_on(&mut self.sorter, round.next_chart);
                Some(Minutes { serving, meeting })
            })?;
            // Without minutes another thread has given up, and will report why.
            let Some(minutes) = played else { break };
            self.end_table(index, minutes);
        }
        Ok(())
    }

    fn end_table(&mut self, table: usize, minutes: Minutes<EventOf<A>>) {
        self.sorter.end_table(table);
        self.minutes.push((table, minutes));
    }
}
