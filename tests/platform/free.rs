//! What the `free` engine promises.

use pollster::block_on;
use ultradome::agency::{Dice, Engine, Settings};
use ultradome::dome::{Outcome, Roster, Rules, Tournament};

use crate::audit::audit;
use crate::market::{OPENING_PURSE, Step, Terms, chronicle};
use crate::{on, on_each, without_hanging};

#[test]
fn events_form_one_legal_sequence() {
    without_hanging(|| {
        for seed in 0..150 {
            let mut dice = Dice::new(seed);
            let population = 1 + dice.below([4, 40, 600][seed as usize % 3]);
            let (threads, leaving) = (1 + dice.below(16) as usize, dice.below(40));
            println!("seed {seed}: {population} agents, {threads} threads, leaving {leaving}");
            let terms = Terms { leaving, always_asks: true, ..Terms::rounds(6) };
            let settings = Settings::new(seed).engine(Engine::Free).threads(threads);
            let run = chronicle(terms.open(population, &settings).unwrap());
            let (rounds, books) = block_on(run).unwrap();
            audit(&rounds, &books);
        }
    });
}

#[test]
fn a_silent_run_conserves_money_and_gives_everyone_a_turn_each_round() {
    on_each(&[Engine::Free], |_, settings| {
        let terms = Terms { leaving: 0, always_asks: true, ..Terms::rounds(5) };
        let books = terms.open(2001, &settings).unwrap().run().unwrap();
        let money: u32 = books.traders.iter().map(|&(_, purse, _)| purse).sum();
        assert_eq!(money, 2001 * OPENING_PURSE);
        assert_eq!(books.census.turns, u64::from(books.tickets));
        assert!((5 * 2001..=8 * 5 * 2001).contains(&books.tickets), "{}", books.tickets);
    });
}

#[test]
fn an_agent_alone_finds_nobody() {
    let terms = Terms { leaving: 0, ..Terms::rounds(30) };
    let (rounds, _) = block_on(chronicle(terms.open(1, &on(Engine::Free, 2)).unwrap())).unwrap();
    let steps: Vec<_> = rounds.iter().flat_map(|(events, _)| events).map(|e| e.step).collect();
    assert!(steps.contains(&Step::FindNobody));
    assert!(steps.iter().all(|step| [Step::Accept, Step::FindNobody].contains(step)));
}

#[test]
fn no_number_is_favoured() {
    let tournament = Tournament::new(Rules::default(), Roster::generated(3)).unwrap();
    let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
    let mut wins = [0; 3];
    for seed in 0..1500 {
        let settings = Settings::new(seed).engine(Engine::Free).runtime(runtime.handle().clone());
        let summary = runtime.block_on(tournament.start(&settings).unwrap().finish_async());
        wins[summary.unwrap().winner.unwrap().id as usize] += 1;
    }
    // Five standard deviations.
    assert!(wins.iter().all(|wins| (409..=591).contains(wins)), "{wins:?}");
}

#[test]
fn quiet_rounds_end_a_dome_in_stalemate() {
    on_each(&[Engine::Free], |_, settings| {
        let rules = Rules::draft().set("basic_shield", "100").unwrap();
        let rules = rules.set("stalemate_rounds", "50").unwrap().finish().unwrap();
        let summary =
            Tournament::new(rules, Roster::generated(9)).unwrap().play(&settings).unwrap();
        assert_eq!((summary.outcome, summary.rounds), (Outcome::Stalemate, 50));
    });
}
