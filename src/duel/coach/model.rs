//! Plays one script against all opponents at once, a round at a time, from tables. A round is one
//! turn of each fighter. Each opponent is met twice, once for each side of the coin.

use super::attacks::{AttackTable, AttacksId};
use super::tables::{
    CommandId, DEFENSE, Effect, POWER, SquareId, Tables, WAIT, distance, square_id,
};
use crate::duel::{Rules, Script, Side};

/// The round, from 0, in which each potion was drunk.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Potions([i32; 2]);

impl Potions {
    const FULL: i32 = i32::MAX / 2;
    /// For any round so long ago that it makes no difference which.
    const WORN_OFF: i32 = -Self::FULL;
    const UNTOUCHED: Self = Self([Self::FULL; 2]);

    pub fn is_full(self, potion: usize) -> bool {
        self.0[potion] == Self::FULL
    }

    pub fn has_worn_off(self, potion: usize) -> bool {
        self.0[potion] == Self::WORN_OFF
    }

    /// Whether it is in effect once its drinker has had `turns`.
    fn is_active(self, potion: usize, turns: usize, tables: &Tables) -> bool {
        (1..=tables.rounds[potion]).contains(&(turns as i32 - self.0[potion]))
    }

    fn after(mut self, effect: Effect, round: usize) -> Self {
        if let Effect::Drink(potion) = effect {
            self.0[potion] = self.0[potion].min(round as i32);
        }
        self
    }
}

/// How one duel stands, over all dice.
#[derive(Debug, Clone, Copy)]
pub(super) struct DuelState {
    pub own: SquareId,
    pub opponent: SquareId,
    pub dealt: AttacksId,
    pub taken: AttacksId,
    /// The chance that the opponent has died first.
    pub won: f64,
}

/// How all duels stand after some commands.
#[derive(Clone)]
pub(super) struct State {
    pub round: usize,
    pub potions: Potions,
    /// Two for each opponent: going first, and going second.
    pub duels: Vec<DuelState>,
}

struct Opponent {
    commands: Vec<CommandId>,
    potions: Potions,
    /// How many of its moves are in each round or after it.
    moves_left: Vec<u16>,
}

pub(super) struct Model {
    side: Side,
    pub tables: Tables,
    reach: u16,
    opponents: Vec<Opponent>,
    /// The rounds of the longest opponent.
    pub rounds: usize,
    pub dealt: AttackTable,
    pub taken: AttackTable,
    pub start: State,
}

impl Model {
    pub fn new(side: Side, rules: &Rules, scripts: &[&Script]) -> Self {
        let tables = Tables::new(rules);
        let opponent = |script: &&Script| {
            let commands = tables.encode(script);
            let effects = commands.iter().map(|&id| tables.effects[usize::from(id)]);
            let drink = |potions: Potions, (round, effect)| potions.after(effect, round);
            let potions = effects.clone().enumerate().fold(Potions::UNTOUCHED, drink);
            let mut moves_left: Vec<_> = effects.map(|it| u16::from(it == Effect::Move)).collect();
            (1..moves_left.len()).rev().for_each(|at| moves_left[at - 1] += moves_left[at]);
            Opponent { commands, potions, moves_left }
        };
        let opponents: Vec<_> = scripts.iter().map(opponent).collect();
        let [dealt, taken] = [side, side.other()].map(|attacker| {
            let hit_points = rules.fighter(attacker.other()).hit_points;
            AttackTable::new(tables.damages[attacker as usize], tables.hit_chance, hit_points)
        });
        let [own, opponent] = [side, side.other()].map(|side| square_id(rules.fighter(side).start));
        let duels =
            vec![DuelState { own, opponent, dealt: 0, taken: 0, won: 0.0 }; 2 * scripts.len()];
        let start = State { round: 0, potions: Potions::UNTOUCHED, duels };
        let rounds = scripts.iter().map(|script| script.len()).max().unwrap_or(0);
        let reach = rules.fighter(side).blow.reach.into();
        Self { side, tables, reach, opponents, rounds, dealt, taken, start }
    }

    /// Once it is, its answers must be dropped.
    pub fn is_full(&self) -> bool {
        self.dealt.is_full() || self.taken.is_full()
    }

    /// Plays the next round of every duel.
    pub fn play(&mut self, state: &mut State, command: CommandId) {
        let Self { side, ref tables, ref opponents, ref mut dealt, ref mut taken, .. } = *self;
        let (round, effect) = (state.round, tables.effects[usize::from(command)]);
        let mut potions = state.potions.after(effect, round);
        let moved = |from: SquareId, command: CommandId, other| {
            Some(tables.destinations[usize::from(from)][usize::from(command)])
                .filter(|&to| to != other)
                .unwrap_or(from)
        };
        let attack_type = |attacker: Potions, defender: Potions, defenders_turns| {
            let power = attacker.is_active(POWER, round, tables);
            Tables::attack_type(power, defender.is_active(DEFENSE, defenders_turns, tables))
        };
        for (opponent, pair) in opponents.iter().zip(state.duels.chunks_exact_mut(2)) {
            let reply = opponent.commands.get(round).copied().unwrap_or(WAIT);
            let is_attacked = tables.effects[usize::from(reply)] == Effect::Attack;
            for (duel, goes_first) in pair.iter_mut().zip([true, false]) {
                // The one who goes second has had a turn fewer when the first attacks.
                for (is_own_turn, defenders_turns) in
                    [(goes_first, round), (!goes_first, round + 1)]
                {
                    if !is_own_turn {
                        if is_attacked && tables.reaches(side.other(), duel.opponent, duel.own) {
                            let attack_type =
                                attack_type(opponent.potions, potions, defenders_turns);
                            duel.taken = taken.after(duel.taken, attack_type);
                        }
                        duel.opponent = moved(duel.opponent, reply, duel.own);
                    } else if effect != Effect::Attack {
                        duel.own = moved(duel.own, command, duel.opponent);
                    } else if tables.reaches(side, duel.own, duel.opponent) {
                        let after = dealt.after(
                            duel.dealt,
                            attack_type(potions, opponent.potions, defenders_turns),
                        );
                        let kills = dealt.get(duel.dealt).survival - dealt.get(after).survival;
                        duel.won += kills * taken.get(duel.taken).survival;
                        duel.dealt = after;
                    }
                }
            }
        }
        for potion in [POWER, DEFENSE] {
            if !potions.is_full(potion) && !potions.is_active(potion, round + 1, tables) {
                potions.0[potion] = Potions::WORN_OFF;
            }
        }
        (state.round, state.potions) = (round + 1, potions);
    }

    /// The mean chance of winning if the script goes on with `commands`, and then ends.
    pub fn win_after(&mut self, mut state: State, commands: &[CommandId]) -> f64 {
        commands.iter().for_each(|&command| self.play(&mut state, command));
        (state.round..self.rounds).for_each(|_| self.play(&mut state, WAIT));
        mean(state.duels.iter().map(|duel| duel.won + self.ahead_and_level(duel).0))
    }

    pub fn win(&mut self, script: &[CommandId]) -> f64 {
        self.win_after(self.start.clone(), script)
    }

    pub fn ahead_and_level(&self, duel: &DuelState) -> (f64, f64) {
        self.dealt.get(duel.dealt).hits.ahead_and_level(&self.taken.get(duel.taken).hits)
    }

    /// No `commands` more can win more often than this. It supposes that the opponent comes as near
    /// as its moves allow and never attacks again, and that every attack is of the strongest type.
    pub fn upper_bound(&mut self, state: &State, commands: usize) -> f64 {
        /// With more attacks to come, it is nearly exact and far quicker to suppose a sure kill.
        const MAX_COUNTED: usize = 24;
        let strongest = Tables::attack_type(!state.potions.has_worn_off(POWER), false);
        mean(state.duels.iter().enumerate().map(|(index, duel)| {
            let approach =
                self.opponents[index / 2].moves_left.get(state.round).map_or(0, |&it| it);
            let gap = distance(duel.own, duel.opponent).saturating_sub(self.reach);
            let attacks = commands.saturating_sub(gap.saturating_sub(approach).max(gap / 2).into());
            let survives = self.taken.get(duel.taken).survival;
            let undecided = self.dealt.get(duel.dealt).survival * survives;
            if attacks > MAX_COUNTED {
                return duel.won + undecided;
            }
            let dealt = (0..attacks).fold(duel.dealt, |id, _| self.dealt.after(id, strongest));
            let kills = undecided - self.dealt.get(dealt).survival * survives;
            duel.won + kills + self.ahead_and_level(&DuelState { dealt, ..*duel }).0
        }))
    }
}

pub(super) fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    values.sum::<f64>() / count
}
