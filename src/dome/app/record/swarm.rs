//! Swarm tests: one seed draws the rules, the roster, the engine, the threads and what is traced,
//! and the record of that tournament must pass the check. `SWARM=0..100000` chooses the seeds.

use std::fmt::Write;
use std::io::Cursor;
use std::ops::Range;

use super::{Frame, Playback, Writer, check};
use crate::agency::trace::{Scope, Steps, Timing};
use crate::agency::{AgentId, Dice, Engine, Settings, Tracer};
use crate::app::View;
use crate::app::record::Lines;
use crate::dome::app::{Setup, TurnOrder};
use crate::dome::{Roster, Rules, Summary, Tournament};
use crate::input::Text;

const TYPES: [&str; 12] = [
    "iron", "fire", "magic", "chemical", "ice", "light", "sound", "acid", "void", "sand", "bone",
    "wind",
];

#[test]
fn any_rules_roster_engine_and_threads_give_a_legal_record() {
    for_each_seed(0..400, |seed, dice| {
        let rules = draw_rules(dice);
        let roster = draw_roster(dice, &rules);
        let tournament = Tournament::new(rules, roster).unwrap();
        let engine = pick(dice, &[Engine::Tasks, Engine::Packed, Engine::Free]);
        let settings = Settings::new(seed).engine(engine).threads(pick(dice, &[1, 2, 3, 7]));
        let summary = play_and_check(&tournament, &settings);
        let traced = settings.clone().traced_by(&draw_tracer(dice, &tournament));
        let traced = play_and_check(&tournament, &traced);
        assert!(engine == Engine::Free || traced == summary);
        if engine == Engine::Tasks {
            // Decorators against tables, and every event against none.
            assert_eq!(tournament.play(&settings.engine(Engine::Packed)).unwrap(), summary);
        }
    });
}

#[test]
fn free_tournaments_of_any_size_and_threads_leave_exactly_one() {
    for_each_seed(0..40, |seed, dice| {
        let most = pick(dice, &[9, 99, 999]);
        let roster = Roster::generated(2 + dice.below(most));
        let tournament = Tournament::new(Rules::default(), roster).unwrap();
        let settings =
            Settings::new(seed).engine(Engine::Free).threads(1 + dice.below(16) as usize);
        assert!(play_and_check(&tournament, &settings).winner.is_some());
    });
}

fn for_each_seed(quick: Range<u64>, test: impl Fn(u64, &mut Dice) + std::panic::RefUnwindSafe) {
    let seeds = std::env::var("SWARM").map_or(quick, |range| {
        let (first, end) = range.split_once("..").expect("a range, such as 0..1000");
        first.parse().unwrap()..end.parse().unwrap()
    });
    for seed in seeds {
        let passed = std::panic::catch_unwind(|| test(seed, &mut Dice::new(seed))).is_ok();
        assert!(passed, "seed {seed} failed; repeat it with SWARM={seed}..{}", seed + 1);
    }
}

fn play_and_check(tournament: &Tournament, settings: &Settings) -> Summary {
    let (seed, turn_order) =
        (settings.seed, TurnOrder::lockstep_if(settings.engine != Engine::Free));
    let setup = Setup { game: tournament.clone(), seed, turn_order, command: Default::default() };
    let (mut record, mut events) = (Vec::new(), Vec::new());
    let mut writer = Writer::new(&setup, false, &mut record).unwrap();
    writer.begin().unwrap();
    let summary =
        tournament.play_watched(settings, |round, event| events.push((round, event))).unwrap();
    events.iter().for_each(|(round, event)| writer.event(*round, event).unwrap());
    writer.end(&summary).unwrap();

    let lines = || {
        let mut lines = Lines::new("the record", Cursor::new(record.clone()));
        lines.start().map(|_| lines).unwrap()
    };
    assert_eq!(check(&mut lines()).unwrap(), events.len() as u64 + 2);
    let mut playback = Playback::open(lines()).unwrap();
    for played in events {
        assert!(
            matches!(playback.next_frame(), Ok(Frame::Event(round, event)) if (round, event) == played)
        );
    }
    assert!(matches!(playback.next_frame(), Ok(Frame::End(end)) if *end == summary));
    summary
}

fn pick<T: Copy>(dice: &mut Dice, choices: &[T]) -> T {
    choices[dice.place_among(choices.len())]
}

/// One of the `edges` half of the time, and otherwise anything up to `most`.
fn number(dice: &mut Dice, edges: &[u32], most: u32) -> u32 {
    if dice.below(2) == 0 { pick(dice, edges) } else { edges[0] + dice.below(most + 1 - edges[0]) }
}

/// For a few rounds, since nobody takes its records.
fn draw_tracer(dice: &mut Dice, tournament: &Tournament) -> Tracer {
    let first = u64::from(dice.below(6));
    let tracer = Tracer::new(Scope {
        rounds: first..=first + u64::from(dice.below(20)),
        timing: pick(dice, &[Timing::Off, Timing::Spans, Timing::Messages, Timing::Requests]),
        steps: pick(dice, &[Steps::Off, Steps::Named, Steps::Told]),
    });
    let followed = AgentId(dice.below(tournament.roster().len()));
    tracer.follow(Vec::from_iter(dice.chance(0.5).then_some(followed)));
    tracer
}

fn draw_rules(dice: &mut Dice) -> Rules {
    let mut file = format!("stalemate_rounds = {}\n", number(dice, &[1, 2], 30));
    let mut set =
        |key: &str, value: &dyn std::fmt::Display| writeln!(file, "{key} = {value}").unwrap();
    set("basic_shield", &pick(dice, &[0, 10, 10, 35, 50, 51, 100]));
    let mut shares = [0; 3].map(|_| number(dice, &[0, 10], 33));
    if dice.below(20) == 0 {
        shares = [0, 0, 0];
        shares[dice.place_among(3)] = 99;
    }
    for (pool, share) in ["medicine", "weapon", "skin"].into_iter().zip(shares) {
        set(&format!("luck.{pool}"), &share);
    }
    for pool in ["weapons", "skins", "medicine"] {
        set(&format!("pools.{pool}"), &pick(dice, &[0.0, 0.29, 1.0, 2.5, 50.0, 400.0]));
    }
    let types = &TYPES[..pick(dice, &[4, 4, 5, 7, 12])];
    for (place, kind) in types.iter().enumerate() {
        set(&format!("skins.{kind}.reduction"), &number(dice, &[0, 1, 50, 100], 100));
        set(&format!("skins.{kind}.weight"), &pick(dice, &[1, 3, 5000, u32::from(place == 0)]));
    }
    for weapon in 0..dice.below(4) {
        set(&format!("weapons.w{weapon}.strike"), &format!("{:?}", pick(dice, &TYPES)));
        let roll = pick(dice, &["even", "best-of-two", "percent"]);
        set(&format!("weapons.w{weapon}.roll"), &format!("{roll:?}"));
        set(&format!("weapons.w{weapon}.max_damage"), &number(dice, &[1, 2, 100, 1000], 120));
        set(&format!("weapons.w{weapon}.weight"), &dice.below(4));
    }
    if dice.below(3) == 0 {
        set("teams", &true);
    }
    if dice.below(5) == 0 {
        set("max_rounds", &number(dice, &[1, 2], 60));
    }
    for build in 0..pick(dice, &[0, 0, 1, 5]) {
        let worn: Vec<_> = (0..pick(dice, &[0, 1, 9])).map(|_| pick(dice, types)).collect();
        set(&format!("builds.b{build}.skins"), &format!("{worn:?}"));
        if dice.below(2) == 0 {
            set(&format!("builds.b{build}.max_health"), &number(dice, &[1, 2, 100], 100));
        }
        if dice.below(2) == 0 {
            set(
                &format!("builds.b{build}.weapon"),
                &format!("{:?}", pick(dice, &["wand", "poison"])),
            );
        }
        let mut spare = 99 - shares.iter().sum::<u32>();
        for (pool, share) in ["medicine", "weapon", "skin"].into_iter().zip(shares) {
            if dice.below(2) == 0 {
                let own = number(dice, &[0, share + spare], share + spare);
                spare = spare + share - own;
                set(&format!("builds.b{build}.luck.{pool}"), &own);
            }
        }
    }
    set("starting_weapon", &format!("{:?}", pick(dice, &["sword", "wand", "poison"])));
    Rules::draft().parse(&Text::new("rules", file).unwrap()).unwrap().finish().unwrap()
}

fn draw_roster(dice: &mut Dice, rules: &Rules) -> Roster {
    if dice.below(3) == 0 {
        return Roster::generated(number(dice, &[1, 2, 3], 70));
    }
    let weapons: Vec<_> = rules.weapon_names().chain([""]).collect();
    let skins: Vec<_> = rules.skin_names().collect();
    let mut file = "name,health,weapon,skins,count,build,team\n".to_owned();
    for row in 0..=dice.below(6) {
        let build = rules.builds.get(dice.place_among(rules.builds.len() + 1));
        let most = build.and_then(|build| build.max_health).map_or(100, u32::from);
        let health = number(dice, &[1, most.min(2), most], most).to_string();
        let (health, weapon) = (pick(dice, &[&*health, &health, ""]), pick(dice, &weapons));
        let (build, team) =
            (build.map_or("", |it| it.name), pick(dice, &["", "Red", "Blue", "Row 0"]));
        let kinds = &skins[..1 + dice.place_among(skins.len())];
        let worn: Vec<_> = (0..pick(dice, &[0, 0, 1, 5, 300])).map(|_| pick(dice, kinds)).collect();
        let (worn, count) = (worn.join(" "), pick(dice, &[1, 1, 2, 9]));
        writeln!(file, "Row {row},{health},{weapon},{worn},{count},{build},{team}").unwrap();
    }
    Roster::parse(&Text::new("roster", file).unwrap(), rules).unwrap()
}
