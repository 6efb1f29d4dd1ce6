//! One seed, one run: `tasks` and `packed` agree on any number of threads, in the promised order.

use pollster::block_on;
use ultradome::agency::{AgentId, Engine, Seating, Settings};

use crate::market::{Books, Event, Round, Step, Terms, chronicle};
use crate::on;

const LOCKSTEP: [Engine; 2] = [Engine::Tasks, Engine::Packed];

fn record(terms: Terms, population: u32, settings: &Settings) -> (Vec<Round>, Books) {
    block_on(chronicle(terms.open(population, settings).unwrap())).unwrap()
}

/// Returns the run that all agree on.
fn assert_agreement(population: u32, terms: impl Fn() -> Terms) -> Vec<Round> {
    let expected = record(terms(), population, &on(Engine::Packed, 1));
    for (engine, threads) in LOCKSTEP.into_iter().flat_map(|engine| [1, 2, 7].map(|n| (engine, n)))
    {
        let (case, settings) =
            (format!("{population} on {engine}, {threads}"), on(engine, threads));
        // Not `assert_eq`, which would print megabytes.
        assert!(record(terms(), population, &settings) == expected, "{case}");
        let silent = terms().open(population, &settings).unwrap().run().unwrap();
        assert!(silent == expected.1, "{case}, without events");
    }
    expected.0
}

/// `tasks` puts two mailboxes in a shard from 8, 16 and 56 agents, at 1, 2 and 7 threads, and `packed`
/// plans 64 seats at a time.
#[test]
fn small_crowds_agree_until_nobody_is_left() {
    for population in [0, 1, 2, 3, 4, 7, 8, 15, 16, 55, 56, 63, 64, 65, 128, 301] {
        let rounds = assert_agreement(population, || Terms::rounds(u64::MAX));
        assert_eq!(rounds.last().map_or(0, |(_, census)| census.present), 0);
    }
}

/// Its mailbox shards reach their full length at 4,096 agents a thread.
#[test]
fn crowds_around_the_longest_shard_agree() {
    for population in [4095, 4096, 8193] {
        assert_agreement(population, || Terms::rounds(2));
    }
}

/// Above 16,384 agents seating takes a second bucket, `packed` a second thread, and `tasks` preloads
/// its cache.
#[test]
fn crowds_around_one_bucket_agree() {
    for population in [16_384, 16_385] {
        assert_agreement(population, || Terms::rounds(3));
    }
}

#[test]
fn a_crowd_agrees_while_it_dwindles_from_many_buckets_to_one() {
    let rounds = assert_agreement(70_001, || Terms { leaving: 300, ..Terms::rounds(6) });
    assert!((1..16_384).contains(&rounds[3].1.present), "{:?}", rounds[3].1);
}

/// Buckets grow with the crowd above 1,864,000 agents, which is slow on `tasks`.
#[test]
fn threads_agree_on_a_crowd_with_larger_buckets() {
    let play = |threads| Terms::rounds(1).open(1_900_001, &on(Engine::Packed, threads))?.run();
    assert!(play(1).unwrap() == play(7).unwrap());
}

#[test]
fn fixed_seating_agrees() {
    for population in [2, 9, 16_385] {
        assert_agreement(population, || Terms { seating: Seating::Fixed, ..Terms::rounds(3) });
    }
}

/// The tasks on a lent runtime show which engine `Auto` chose. It is compared with the other one.
#[test]
fn auto_agrees_on_both_sides_of_its_choice() {
    for (population, tasks, other) in [(10_000, 10_001, Engine::Packed), (10_001, 0, Engine::Tasks)]
    {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let settings = on(Engine::Auto, 2).runtime(runtime.handle().clone());
        let auto = Terms::rounds(2).open(population, &settings).unwrap();
        assert_eq!(runtime.metrics().num_alive_tasks(), tasks);
        let expected = Terms::rounds(2).open(population, &on(other, 2)).unwrap().run().unwrap();
        assert!(runtime.block_on(auto.run_async()).unwrap() == expected);
    }
}

#[test]
fn another_seed_gives_another_run() {
    let play = |seed| Terms::rounds(2).open(20, &Settings::new(seed))?.run();
    assert_ne!(play(1).unwrap(), play(2).unwrap());
}

/// Under fixed seating the seats are known, so the documented loop can be read off the events.
#[test]
fn steps_come_in_the_documented_order() {
    for engine in LOCKSTEP {
        let terms = Terms { seating: Seating::Fixed, leaving: 80, ..Terms::rounds(u64::MAX) };
        let mut seats: Vec<_> = (0..201).map(AgentId).collect();
        let (mut tickets, mut turns) = (0, 0);
        for (events, census) in record(terms, 201, &on(engine, 7)).0 {
            let mut script = Script { events: &events, gone: Vec::new() };
            for &id in &seats {
                if let Some(accepted) = script.next_if(id, Step::Accept, None) {
                    tickets += 1;
                    assert_eq!(accepted.figure, Some(tickets));
                }
            }
            for (seat, &id) in seats.iter().enumerate() {
                if !script.gone.contains(&id) {
                    script.meeting(id, seats.get(seat ^ 1).copied());
                }
            }
            assert_eq!(script.events.first(), None, "out of order on {engine}");
            turns += seats.len() as u64;
            seats.retain(|id| !script.gone.contains(id));
            assert_eq!((census.turns, census.present as usize), (turns, seats.len()));
        }
        assert_eq!(seats, []);
    }
}

struct Script<'a> {
    events: &'a [Event],
    gone: Vec<AgentId>,
}

impl Script<'_> {
    fn next_if(&mut self, who: AgentId, step: Step, partner: Option<AgentId>) -> Option<Event> {
        let (&next, rest) = self.events.split_first()?;
        ((next.who, next.step, next.partner) == (who, step, partner)).then(|| {
            self.events = rest;
            self.gone.extend(next.gone.then_some(who));
            next
        })
    }

    fn meeting(&mut self, id: AgentId, partner: Option<AgentId>) {
        let Some(other) = partner else {
            self.next_if(id, Step::FindNobody, None);
            return;
        };
        if self.next_if(id, Step::Speak, partner).is_some_and(|spoke| spoke.figure.is_some()) {
            let heard = self.next_if(other, Step::Hear, Some(id)).expect("a message is heard");
            if heard.figure.is_some() {
                self.next_if(id, Step::HearReply, partner).expect("a reply is heard");
            }
        }
    }
}
