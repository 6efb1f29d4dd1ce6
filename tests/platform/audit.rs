//! Holds the events of a [market](super::market) against the `free` engine's contract, by replaying
//! them one at a time. The market must be one whose traders always ask.

use super::agency::AgentId;
use super::market::{Books, Event, OPENING_PURSE, Round, Step};

const MOST_TURNS_IN_A_ROUND: u32 = 8;

#[derive(Clone, Default)]
struct Account {
    purse: u32,
    gone: bool,
    turns_this_round: u32,
    luck: u64,
    is_owed_a_turn: bool,
    meeting: Option<Meeting>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Meeting {
    /// Its partner has yet to hear it.
    Spoke,
    /// It must take this step next, with this partner and this money.
    Due(Step, AgentId, u32),
}

struct Audit {
    accounts: Vec<Account>,
    tickets: u32,
}

pub fn audit(rounds: &[Round], books: &Books) {
    let opening = Account { purse: OPENING_PURSE, ..Account::default() };
    let mut audit = Audit { accounts: vec![opening; books.census.population as usize], tickets: 0 };
    let mut quiet_rounds = 0;
    for (round, (events, census)) in (1..).zip(rounds) {
        for event in events {
            assert_eq!(event.round, round);
            audit.replay(event);
        }
        assert!(audit.round_may_end(), "an agent had no turn in round {round}");
        for account in &mut audit.accounts {
            assert_eq!(account.meeting, None, "a meeting outlasts round {round}");
            (account.turns_this_round, account.is_owed_a_turn) = (0, false);
        }
        quiet_rounds = if events.iter().any(|event| event.gone) { 0 } else { quiet_rounds + 1 };
        assert_eq!((census.rounds, census.quiet_rounds), (round, quiet_rounds));
        assert_eq!(census.turns, u64::from(audit.tickets));
        assert_eq!(census.present as usize, audit.present().count());
    }
    let survivors = books.traders.iter().map(|&(id, purse, _)| (id, purse));
    assert!(survivors.eq(audit.present().map(|(id, account)| (id, account.purse))));
    assert_eq!(books.tickets, audit.tickets);
}

impl Audit {
    fn present(&self) -> impl Iterator<Item = (AgentId, &Account)> {
        (0..).map(AgentId).zip(&self.accounts).filter(|(_, account)| !account.gone)
    }

    fn round_may_end(&self) -> bool {
        self.present().nth(1).is_none()
            || self.present().all(|(_, account)| account.turns_this_round > 0)
    }

    fn replay(&mut self, event: &Event) {
        let Event { who, step, partner, figure, .. } = *event;
        let mut own = self.accounts[who.index()].clone();
        assert!(!own.gone || step == Step::HearReply, "it has left: {event:?}");
        match (step, own.meeting.take()) {
            (Step::Accept, None) => {
                self.tickets += 1;
                assert_eq!(figure, Some(self.tickets), "grants are told in order: {event:?}");
                assert_ne!(event.luck, own.luck, "each turn has new luck: {event:?}");
                (own.luck, own.is_owed_a_turn) = (event.luck, false);
                own.turns_this_round += 1;
                assert!(own.turns_this_round <= MOST_TURNS_IN_A_ROUND, "{event:?}");
            }
            (Step::FindNobody, None) => assert_eq!(partner, None),
            (Step::Speak, None) => {
                let other = &mut self.accounts[partner.expect("a partner").index()];
                assert!(partner != Some(who) && !other.gone, "no such partner: {event:?}");
                assert_eq!(other.meeting, None, "the partner is busy: {event:?}");
                other.meeting = figure.map(|payment| Meeting::Due(Step::Hear, who, payment));
                own.meeting = figure.map(|_| Meeting::Spoke);
            }
            (_, Some(Meeting::Due(due, from, money))) if (due, Some(from)) == (step, partner) => {
                own.purse += money;
                if step == Step::Hear {
                    let may_wait =
                        || own.turns_this_round == MOST_TURNS_IN_A_ROUND || self.round_may_end();
                    assert!(!own.is_owed_a_turn || may_wait(), "it is starved: {event:?}");
                    own.is_owed_a_turn = true;
                    self.accounts[from.index()].meeting =
                        figure.map(|change| Meeting::Due(Step::HearReply, who, change));
                }
            }
            (_, meeting) => panic!("out of turn: {event:?} during {meeting:?}"),
        }
        if step != Step::Accept {
            own.purse -= figure.unwrap_or(0);
        }
        assert!(step == Step::Hear || event.luck == own.luck, "one turn, one luck: {event:?}");
        assert_eq!(event.purse, own.purse, "{event:?}");
        own.gone = event.gone;
        self.accounts[who.index()] = own;
    }
}
