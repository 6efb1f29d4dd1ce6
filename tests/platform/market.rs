//! A model that takes every path of a turn: traders draw numbered tickets from a bank, pay each
//! other, give change, and may leave in any step. Each keeps a digest of all it has seen and
//! rolled, so any difference between two runs shows in the result.

use std::sync::Arc;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

use super::agency::{Agent, AgentId, Census, Dice, Error, Facilitator, Plan, Seating, Settings};
use super::agency::{Simulation, Survivors, Turn};

pub const OPENING_PURSE: u32 = 20;

/// Every piece of the model's code that an engine calls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Plan,
    Accept,
    Speak,
    Hear,
    HearReply,
    FindNobody,
    HasLeft,
    DropLeaver,
    Rules,
    Seating,
    Serve,
    ShouldHalt,
    Conclude,
}

/// Sees each step begin, with the agent concerned and the round, as far as they are known.
type Spy = Box<dyn Fn(Step, AgentId, u64) + Send + Sync>;

pub struct Terms {
    pub rounds: u64,
    pub seating: Seating,
    /// The chance in a thousand of leaving with any one step.
    pub leaving: u32,
    /// Makes every turn begin with a ticket, and so show in the events.
    pub always_asks: bool,
    pub spy: Spy,
    pub tether: Option<UnboundedSender<()>>,
}

impl Terms {
    pub fn rounds(rounds: u64) -> Self {
        let (seating, spy) = (Seating::Shuffled, Box::new(|_, _, _| {}));
        Self { rounds, seating, leaving: 30, always_asks: false, spy, tether: None }
    }

    pub fn spied(self, spy: impl Fn(Step, AgentId, u64) + Send + Sync + 'static) -> Self {
        Self { spy: Box::new(spy), ..self }
    }

    /// A channel that closes once every trader, the bank and the rules have been dropped.
    pub fn tether(&mut self) -> UnboundedReceiver<()> {
        let (tether, end) = mpsc::unbounded_channel();
        self.tether = Some(tether);
        end
    }

    pub fn cast(self, population: u32) -> (Bank, impl ExactSizeIterator<Item = Trader>) {
        let terms = Arc::new(self);
        let bank = Bank { terms: Arc::clone(&terms), tickets: 0 };
        let trader = move |id| Trader {
            id: AgentId(id),
            terms: Arc::clone(&terms),
            purse: OPENING_PURSE,
            digest: Box::new(0),
            round: 0,
            gone: false,
        };
        (bank, (0..population).map(trader))
    }

    pub fn open(self, population: u32, settings: &Settings) -> Result<Simulation<Bank>, Error> {
        let (bank, traders) = self.cast(population);
        Simulation::new(bank, traders, settings)
    }
}

/// One step of one trader, and how it stood afterwards.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Event {
    pub who: AgentId,
    pub round: u64,
    pub step: Step,
    pub partner: Option<AgentId>,
    /// The ticket taken, or the money passed to the partner.
    pub figure: Option<u32>,
    /// The first roll of the turn's luck.
    pub luck: u64,
    pub purse: u32,
    pub gone: bool,
}

pub struct Trader {
    id: AgentId,
    terms: Arc<Terms>,
    purse: u32,
    digest: Box<u64>,
    round: u64,
    gone: bool,
}

impl Trader {
    fn begin(&mut self, step: Step, turn: &mut Turn<'_, Self>) {
        assert_eq!(turn.id(), self.id);
        self.round = turn.round();
        (turn.rules().spy)(step, self.id, self.round);
        self.digest(turn.dice().word());
        self.gone |= turn.dice().below(1000) < self.terms.leaving;
    }

    fn digest(&mut self, word: u64) {
        *self.digest = Dice::new(*self.digest ^ word).word();
    }

    /// Parts with some money, or now and then says nothing.
    fn pay(&mut self, dice: &mut Dice) -> Option<u32> {
        let amount = (dice.below(4) > 0).then(|| dice.below(self.purse + 1))?;
        self.purse -= amount;
        Some(amount)
    }

    fn report(&mut self, step: Step, figure: Option<u32>, turn: &mut Turn<'_, Self>) {
        let Self { id: who, round, purse, gone, .. } = *self;
        let (partner, luck) = (turn.partner(), turn.luck().word());
        self.digest(u64::from(purse) << 32 | u64::from(figure.unwrap_or(u32::MAX)));
        turn.emit(Event { who, round, step, partner, figure, luck, purse, gone });
        turn.note_progress(gone);
    }
}

impl Agent for Trader {
    type Facilitator = Bank;
    type Message = u32;
    type Reply = Box<u32>;

    const NOUN: &'static str = "trader";

    fn plan(&self, turn: &Turn<'_, Self>) -> Plan<(u64, u64)> {
        (self.terms.spy)(Step::Plan, self.id, turn.round());
        // The digest makes a plan that was made too early a wrong one.
        let mood = turn.luck().word() ^ *self.digest;
        let asks = self.terms.always_asks || mood & 1 == 0;
        let plan = if asks { Plan::ask((mood, turn.round())) } else { Plan::rest() };
        if mood & 6 == 0 { plan } else { plan.and_meet() }
    }

    fn accept(&mut self, (ticket, stamp): (u32, u64), turn: &mut Turn<'_, Self>) {
        self.begin(Step::Accept, turn);
        self.digest(stamp);
        self.report(Step::Accept, Some(ticket), turn);
    }

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<u32> {
        self.begin(Step::Speak, turn);
        let payment = self.pay(turn.dice());
        self.report(Step::Speak, payment, turn);
        payment
    }

    fn hear(&mut self, payment: u32, turn: &mut Turn<'_, Self>) -> Option<Box<u32>> {
        self.begin(Step::Hear, turn);
        self.purse += payment;
        let change = self.pay(turn.dice());
        self.report(Step::Hear, change, turn);
        change.map(Box::new)
    }

    fn hear_reply(&mut self, change: Box<u32>, turn: &mut Turn<'_, Self>) {
        self.begin(Step::HearReply, turn);
        self.purse += *change;
        self.report(Step::HearReply, None, turn);
    }

    fn find_nobody(&mut self, turn: &mut Turn<'_, Self>) {
        self.begin(Step::FindNobody, turn);
        self.report(Step::FindNobody, None, turn);
    }

    fn has_left(&self) -> bool {
        (self.terms.spy)(Step::HasLeft, self.id, self.round);
        self.gone
    }
}

impl Drop for Trader {
    fn drop(&mut self) {
        if self.gone {
            (self.terms.spy)(Step::DropLeaver, self.id, self.round);
        }
    }
}

pub struct Bank {
    terms: Arc<Terms>,
    pub tickets: u32,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Books {
    pub census: Census,
    pub tickets: u32,
    /// Each survivor's number, purse and digest.
    pub traders: Vec<(AgentId, u32, u64)>,
}

impl Facilitator for Bank {
    type Agent = Trader;
    type Rules = Terms;
    type Request = (u64, u64);
    type Grant = (u32, u64);
    type Event = Event;
    type Outcome = Books;

    fn rules(&self) -> Arc<Terms> {
        (self.terms.spy)(Step::Rules, AgentId(0), 0);
        Arc::clone(&self.terms)
    }

    fn seating(&self) -> Seating {
        (self.terms.spy)(Step::Seating, AgentId(0), 0);
        self.terms.seating
    }

    fn serve(&mut self, (mood, round): (u64, u64), asker: AgentId, dice: &mut Dice) -> (u32, u64) {
        (self.terms.spy)(Step::Serve, asker, round);
        self.tickets += 1;
        (self.tickets, mood ^ dice.word())
    }

    fn should_halt(&self, census: &Census) -> bool {
        (self.terms.spy)(Step::ShouldHalt, AgentId(0), census.rounds);
        census.rounds >= self.terms.rounds
    }

    fn conclude(self, census: &Census, survivors: Survivors<Trader>) -> Books {
        (self.terms.spy)(Step::Conclude, AgentId(0), census.rounds);
        let traders = survivors.into_iter().map(|(id, trader)| (id, trader.purse, *trader.digest));
        Books { census: *census, tickets: self.tickets, traders: traders.collect() }
    }
}

/// A round's events, and the census after it.
pub type Round = (Vec<Event>, Census);

/// Plays to the end, keeping every event.
pub async fn chronicle(mut simulation: Simulation<Bank>) -> Result<(Vec<Round>, Books), Error> {
    let mut rounds = Vec::new();
    simulation.record_events(true);
    while simulation.step_async().await? {
        rounds.push((simulation.events().collect(), *simulation.census()));
    }
    Ok((rounds, simulation.run_async().await?))
}
