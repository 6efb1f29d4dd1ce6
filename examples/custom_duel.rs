//! The duel with a potion and a command from outside the crate. The odds cover both, because they
//! play the same fighters and commands as the duel does.
//!
//! Run it with `cargo run --example custom_duel`.

use std::error::Error;
use std::fmt;

use ultradome::agency::Settings;
use ultradome::duel::{Action, Command, Duel, Fighter, Language, Opponent, Potion};
use ultradome::input::Text;

/// A decorator with a state of its own: it turns the first blow aside, whatever its strength.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
struct Ward {
    is_spent: bool,
}

impl Potion for Ward {
    const NAME: &'static str = "ward";

    fn take_damage(&mut self, drinker: &mut dyn Fighter, strength: u32) -> u32 {
        let was_spent = std::mem::replace(&mut self.is_spent, true);
        drinker.take_damage(if was_spent { strength } else { 0 })
    }
}

/// An attack that needs a 16 and strikes three times as hard.
struct Lunge;

impl Command for Lunge {
    fn roll_needed(&self, fighter: &dyn Fighter, opponent: Opponent) -> Option<u8> {
        (!opponent.is_dead && fighter.reaches(opponent.square)).then_some(16)
    }

    fn execute(&self, fighter: &mut Box<dyn Fighter>, _: Opponent, hit: Option<bool>) -> Action {
        match hit {
            Some(true) => Action::Hit { strength: 3 * fighter.attack().strength },
            Some(false) => Action::Missed,
            None => Action::Idle,
        }
    }
}

impl fmt::Display for Lunge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("lunge")
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let language = Language::default().potion(Ward::default()).command(Lunge);
    let script = |walk: &str, drink: &str, blow: &str| {
        let lines = [[walk; 4].join("\n"), drink.to_owned(), [blow; 6].join("\n")].join("\n");
        language.parse(&Text::new("script", lines)?)
    };
    let knight = script("move(west)", "drink(power)", "lunge")?;

    println!("Against a knight who drinks power and lunges six times, the orc wins");
    for drink in ["drink(defense)", "drink(ward)"] {
        let odds = Duel::new(&script("move(east)", drink, "attack")?, &knight).odds();
        println!("  {:.2}% of duels after {drink}", 100.0 * odds.orc);
    }

    println!("\nOne duel with the ward:");
    let duel = Duel::new(&script("move(east)", "drink(ward)", "attack")?, &knight);
    let mut bout = duel.start(&Settings::new(7))?;
    while let Some(turn) = bout.step()? {
        if let (Some(command), Some(die)) = (turn.command, turn.die) {
            let effect = turn.damage.map_or("a miss".to_owned(), |lost| format!("{lost} damage"));
            println!("  {:<6} {command:<6} rolls {die:>2}: {effect}", turn.side);
        }
    }
    println!("Result: {:?}", bout.finish()?.result);
    Ok(())
}
