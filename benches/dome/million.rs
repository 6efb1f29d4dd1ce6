//! A million gladiators on two threads, with kinds defined in code, builds and teams, beside the
//! default. Compare turns a second. Run with `cargo bench --bench dome million`.

use criterion::{Criterion, SamplingMode, Throughput};
use ultradome::agency::{Engine, Settings};
use ultradome::dome::{Armour, Roster, Rules, Shield, Strike, Tournament, Weapon};
use ultradome::input::{Error, Text};

const GLADIATORS: u32 = 1_000_000;

const SIDES: &str = "teams = true
    [builds]
    b0.max_health = 90
    b1.luck.skin = 15
    b2.weapon = 'wand'
    b3.skins = ['iron']
    b4.luck.medicine = 5";

struct Axe;

impl Weapon for Axe {
    fn faces(&self, _: u8) -> u32 {
        22
    }

    fn strike(&mut self, _: u8, face: u32) -> Strike {
        Strike::new("frost", face as u8, "a chop")
    }

    fn is_stateless() -> bool {
        true
    }
}

/// Shoots with every other attack.
struct Crossbow(bool);

impl Weapon for Crossbow {
    fn faces(&self, _: u8) -> u32 {
        20
    }

    fn strike(&mut self, _: u8, face: u32) -> Strike {
        self.0 = !self.0;
        Strike::new("bolt", if self.0 { 0 } else { 30 + face as u8 }, "a bolt")
    }
}

struct Fur(Armour);

impl Shield for Fur {
    fn absorb(&mut self, strike: Strike) -> u8 {
        strike.strength.saturating_sub(if strike.kind == "frost" { 3 } else { 0 })
    }

    fn inner(&mut self) -> Option<&mut Armour> {
        Some(&mut self.0)
    }

    fn is_steady(&self) -> bool {
        true
    }

    fn guards_one_type_alone() -> bool {
        true
    }
}

/// Stops one strike.
struct Glass(bool, Armour);

impl Shield for Glass {
    fn absorb(&mut self, strike: Strike) -> u8 {
        if strike.strength > 0 && std::mem::take(&mut self.0) { 0 } else { strike.strength }
    }

    fn inner(&mut self) -> Option<&mut Armour> {
        Some(&mut self.1)
    }
}

fn tournaments() -> Result<Vec<(&'static str, Tournament)>, Error> {
    let drafts = [
        ("default", Rules::draft()),
        ("declared kinds", Rules::draft().weapon("axe", || Axe)?.skin("fur", Fur)?),
        ("weapon with state", Rules::draft().weapon("bow", || Crossbow(true))?),
        ("skin with state", Rules::draft().skin("glass", |inner| Glass(true, inner))?),
    ];
    let mut all = Vec::new();
    for (name, draft) in drafts {
        all.push((name, Tournament::new(draft.finish()?, Roster::generated(GLADIATORS))?));
    }
    let rules = Rules::draft().parse(&Text::new("rules", SIDES)?)?.finish()?;
    let rows = (0..10).map(|row| format!("g{row},b{},t{},{}\n", row % 5, row / 5, GLADIATORS / 10));
    let sheet = "name,build,team,count\n".to_owned() + &rows.collect::<String>();
    let roster = Roster::parse(&Text::new("roster", sheet)?, &rules)?;
    all.push(("five builds in two teams", Tournament::new(rules, roster)?));
    Ok(all)
}

pub fn million(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("million");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let settings = Settings::new(1).engine(Engine::Packed).threads(2);
    for (name, tournament) in tournaments().expect("valid tournaments") {
        let play = || tournament.play(&settings).expect("a result");
        group.throughput(Throughput::Elements(play().turns));
        group.bench_function(name, |bencher| bencher.iter(play));
    }
}
