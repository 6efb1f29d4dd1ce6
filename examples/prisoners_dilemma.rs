//! An iterated prisoner's dilemma among five strategies. Each prisoner remembers every partner it
//! has met. The speaker's move is the message and the hearer's is the reply.

use std::collections::BTreeMap;

use ultradome::agency::{Agent, AgentId, Dice, Engine, Error, Rounds, Settings, Simulation, Turn};

const PRISONERS: usize = 30;
const ROUNDS: u64 = 1000;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Move {
    Cooperate,
    Defect,
}

/// The rules that every prisoner can read.
struct Payoffs {
    temptation: u32,
    reward: u32,
    punishment: u32,
    sucker: u32,
}

const PAYOFFS: Payoffs = Payoffs { temptation: 5, reward: 3, punishment: 1, sucker: 0 };

impl Payoffs {
    fn of(&self, own: Move, other: Move) -> u32 {
        match (own, other) {
            (Move::Defect, Move::Cooperate) => self.temptation,
            (Move::Cooperate, Move::Cooperate) => self.reward,
            (Move::Defect, Move::Defect) => self.punishment,
            (Move::Cooperate, Move::Defect) => self.sucker,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Strategy {
    Saint,
    Cheat,
    TitForTat,
    Grudger,
    Gambler,
}

impl Strategy {
    const ALL: [Self; 5] =
        [Self::Saint, Self::Cheat, Self::TitForTat, Self::Grudger, Self::Gambler];

    fn choose(self, past: &[Game], dice: &mut Dice) -> Move {
        let betrayed = |game: &Game| game.other == Move::Defect;
        let defects = match self {
            Self::Saint => false,
            Self::Cheat => true,
            Self::TitForTat => past.last().is_some_and(betrayed),
            Self::Grudger => past.iter().any(betrayed),
            Self::Gambler => dice.below(2) == 0,
        };
        if defects { Move::Defect } else { Move::Cooperate }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Game {
    own: Move,
    other: Move,
}

#[derive(Debug, PartialEq)]
struct Prisoner {
    strategy: Strategy,
    score: u32,
    memory: BTreeMap<AgentId, Vec<Game>>,
}

impl Prisoner {
    fn games_with(&self, partner: AgentId) -> &[Game] {
        self.memory.get(&partner).map_or(&[], Vec::as_slice)
    }

    fn choose(&self, turn: &mut Turn<'_, Self>) -> Option<Move> {
        Some(self.strategy.choose(self.games_with(turn.partner()?), turn.dice()))
    }

    fn remember(&mut self, game: Game, turn: &Turn<'_, Self>) {
        let partner = turn.partner().expect("a game has two players");
        self.score += turn.rules().of(game.own, game.other);
        self.memory.entry(partner).or_default().push(game);
    }
}

impl Agent for Prisoner {
    type Facilitator = Rounds<Self, Payoffs>;
    type Message = Move;
    /// The game as the speaker is to remember it.
    type Reply = Game;

    const NOUN: &'static str = "prisoner";

    fn speak(&mut self, turn: &mut Turn<'_, Self>) -> Option<Move> {
        self.choose(turn)
    }

    fn hear(&mut self, other: Move, turn: &mut Turn<'_, Self>) -> Option<Game> {
        // The choice does not see `other`, so the two moves are as good as simultaneous.
        let own = self.choose(turn)?;
        self.remember(Game { own, other }, turn);
        Some(Game { own: other, other: own })
    }

    fn hear_reply(&mut self, game: Game, turn: &mut Turn<'_, Self>) {
        self.remember(game, turn);
    }
}

fn play(engine: Engine) -> Result<Vec<Prisoner>, Error> {
    let prisoners = (0..PRISONERS).map(|number| Prisoner {
        strategy: Strategy::ALL[number % Strategy::ALL.len()],
        score: 0,
        memory: BTreeMap::new(),
    });
    let warden = Rounds::with_rules(ROUNDS, PAYOFFS);
    Simulation::new(warden, prisoners, &Settings::new(7).engine(engine))?.run()
}

fn points_a_game(prisoners: &[Prisoner], strategy: Strategy) -> f64 {
    let players = || prisoners.iter().filter(|prisoner| prisoner.strategy == strategy);
    let games: usize = players().flat_map(|player| player.memory.values()).map(Vec::len).sum();
    f64::from(players().map(|player| player.score).sum::<u32>()) / games as f64
}

/// Any two prisoners remember the same games, in the same order.
fn assert_memories_agree(prisoners: &[Prisoner]) {
    for (id, prisoner) in (0..).map(AgentId).zip(prisoners) {
        for (partner, games) in &prisoner.memory {
            let mirrored = games.iter().map(|game| Game { own: game.other, other: game.own });
            assert!(mirrored.eq(prisoners[partner.index()].games_with(id).iter().copied()));
        }
    }
}

fn main() -> Result<(), Error> {
    let runs = [play(Engine::Tasks)?, play(Engine::Packed)?, play(Engine::Free)?];
    println!("points a game   tasks  packed    free");
    for strategy in Strategy::ALL {
        let [tasks, packed, free] = runs.each_ref().map(|run| points_a_game(run, strategy));
        println!("{:13}{tasks:8.3}{packed:8.3}{free:8.3}", format!("{strategy:?}"));
    }

    assert!(runs[0] == runs[1], "one seed gives one result on tasks and packed");
    for run in &runs {
        assert_memories_agree(run);
        let points = |strategy| points_a_game(run, strategy);
        assert!(points(Strategy::Grudger) > points(Strategy::Saint), "it pays to remember");
    }
    Ok(())
}
