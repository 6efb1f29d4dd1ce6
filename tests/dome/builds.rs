//! Builds, `max_rounds`, and `*` in a key.

use ultradome::dome::{Draft, Outcome, Reason};

use super::*;

const BUILDS: &str = r#"
[builds."glass cannon"]
max_health = 40
weapon = "flamethrower"
luck = { medicine = 50, weapon = 0, skin = 0 }

[builds.tank]
skins = ["iron", "Fire", "iron"]
luck.skin = 30

[builds.plain]
"#;

fn draft(file: &str) -> Result<Draft, ultradome::input::Error> {
    Rules::draft().parse(&Text::new("rules.toml", file).unwrap())
}

fn builds() -> Rules {
    draft(BUILDS).unwrap().finish().unwrap()
}

fn roster_error(csv: &str, rules: &Rules) -> String {
    Roster::parse(&Text::new("roster", csv).unwrap(), rules).unwrap_err().to_string()
}

#[test]
fn a_build_gives_what_the_row_leaves_out() {
    let start = |row: &str| {
        let tournament = with_roster(&format!("name,build,health,weapon,skins\n{row}"), builds());
        let winner = tournament.play(&packed(1)).unwrap().winner.unwrap();
        format!("{:?} {} {} {:?}", winner.build, winner.health, winner.weapon, winner.skins)
    };
    assert_eq!(start("A,Glass Cannon,,,"), r#"Some("glass cannon") 40 flamethrower {}"#);
    assert_eq!(start("A,glass cannon,9,wand,"), r#"Some("glass cannon") 9 wand {}"#);
    assert_eq!(start("A,tank,,,"), r#"Some("tank") 100 sword {"fire": 1, "iron": 2}"#);
    assert_eq!(start("A,tank,,,magic"), r#"Some("tank") 100 sword {"magic": 1}"#);
    assert_eq!(start("A,,,,"), "None 100 sword {}");
}

#[test]
fn each_build_has_its_own_luck_and_heals_no_further_than_its_max_health() {
    let csv = "name,build,count\nCannon,glass cannon,300\nTank,tank,300";
    let (mut highest_luck, mut most_healed) = ([[None; 3]; 2], [0; 2]);
    for (_, event) in watched(&with_roster(csv, builds()), &packed(1)).0 {
        let build = event.gladiator().index() / 300;
        let (pool, luck) = match event {
            Event::Medicine { luck, health, .. } => {
                most_healed[build] = health.max(most_healed[build]);
                (0, luck)
            }
            Event::Weapon { luck, .. } => (1, luck),
            Event::Skin { luck, .. } => (2, luck),
            _ => continue,
        };
        highest_luck[build][pool] = highest_luck[build][pool].max(Some(luck));
    }
    assert_eq!(most_healed, [40, 100]);
    assert_eq!(highest_luck, [[Some(49), None, None], [Some(9), Some(19), Some(50)]]);
}

#[test]
fn two_builds_match_an_independent_model() {
    let changes = ["builds.a.luck.skin=0", "builds.b.max_health=70", "builds.b.luck.skin=20"];
    let tournament = with_roster("name,build,count\nA,a,5\nB,b,5", rules(&changes));
    assert_matches_model(&tournament, |winner| winner < 5, 0.803, (39.1, 6.0));
}

#[test]
fn builds_play_alike_on_every_engine() {
    let csv = "name,build,count\nCannon,glass cannon,301\nNone,,2\nTank,tank,200\nP,plain,1";
    engines::assert_alike_everywhere(&with_roster(csv, builds()));
}

#[test]
fn printed_rules_read_back_the_same() {
    let rules = draft(BUILDS).unwrap().set("max_rounds", "1k").unwrap().finish().unwrap();
    let again = draft(&rules.to_string()).unwrap().finish().unwrap();
    assert_eq!(serde_json::json!(again), serde_json::json!(rules));
    assert_eq!(serde_json::json!(rules)["builds"]["tank"]["skins"][1], "fire");
    assert_eq!(again.build_names().collect::<Vec<_>>(), ["glass cannon", "plain", "tank"]);
}

#[test]
fn bad_builds_are_refused_where_they_stand() {
    let too_many: String = (0..65).map(|number| format!("[builds.b{number}]\n")).collect();
    let cases = [
        ("[builds.a]\nmax_health = 101", "1 to 100", ":2:"),
        ("[builds.a]\nmax_health = 0", "1 to 100", ":2:"),
        ("[builds.a]\nmax_helth = 50", "`builds.a.max_health`", ":2:"),
        ("[builds.a]\n\nweapon = 'swrod'", "did you mean `sword`", ":3:"),
        ("[builds.a]\nskins = ['iron', 'fier']", "did you mean `fire`", ":2:"),
        ("[builds.a]\nskins = [1]", "not a number", ":2:"),
        ("[builds.a]\nluck.skin = 80", "build `a` add up to 100", ":2:"),
        ("[builds.a]\nluck.skins = 8", "`builds.a.luck.skin`", ":2:"),
        ("[builds]\nmax_health = 8", "`builds.NAME.max_health`", ":2:"),
        ("[builds.'a=b']", "cannot name a build", ":1:"),
        ("max_rounds = 0", "1 to 1,000,000,000,000", ":1:"),
        (&too_many, "64 builds", ":65:"),
    ];
    for (file, words, line) in cases {
        let error = draft(file).and_then(|draft| draft.finish()).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains(line), "{file}\n{error}");
    }
}

#[test]
fn a_roster_must_fit_the_builds() {
    assert!(roster_error("name,build\nA,tnak", &builds()).contains("did you mean `tank`"));
    let error = roster_error("name,build,health\nA,glass cannon,41", &builds());
    assert!(error.contains("41 is above the max_health 40") && error.contains(":2:"), "{error}");

    let roster = Text::new("roster", "name,build,health\nA,tank,90").unwrap();
    let roster = Roster::parse(&roster, &builds()).unwrap();
    let lower = draft(BUILDS).unwrap().set("builds.tank.max_health", "80").unwrap().finish();
    let refusal = |rules| Tournament::new(rules, roster.clone()).err().unwrap().to_string();
    assert!(refusal(lower.unwrap()).contains("above the max_health 80"));
    assert!(refusal(Rules::default()).contains("build `tank` is not in the rules"));
}

#[test]
fn without_the_rules_for_them_build_and_team_are_columns_like_any_other() {
    let play = |csv| watched(&with_roster(csv, Rules::default()), &packed(3));
    let odd = "name,build,team,team,built,teams\nA,slim,red,x,1,1\nB,?,red,y,2,2\nC,,blue,,,";
    assert!(play(odd) == play("A\nB\nC"));
}

#[test]
fn max_rounds_stops_a_tournament_unless_it_ends_by_itself() {
    let whole = generated(20, &[]).play(&packed(7)).unwrap();
    let limited = |most: u64| generated(20, &[&format!("max_rounds={most}")]);
    assert_eq!(limited(whole.rounds).play(&packed(7)).unwrap(), whole);
    for engine in [Engine::Packed, Engine::Tasks, Engine::Free] {
        let cut = limited(1).play(&packed(7).engine(engine)).unwrap();
        assert_eq!((cut.rounds, cut.outcome), (1, Outcome::Stalemate));
        assert_eq!((cut.reason, &cut.winner), (Some(Reason::MaxRounds), &None));
    }
    let quiet = generated(2, &["basic_shield=100", "stalemate_rounds=5", "max_rounds=9"]);
    assert_eq!(quiet.play(&packed(7)).unwrap().reason, None);
    assert_eq!(rules(&["max_rounds=9", "max_rounds=none"]).to_string(), rules(&[]).to_string());
}

#[test]
fn a_star_sets_every_name_at_its_place() {
    let set = |key, value| draft(BUILDS).unwrap().set(key, value).and_then(|draft| draft.finish());
    let all = |key, value, table: &str, field: &str| {
        let rules = serde_json::json!(set(key, value).unwrap());
        let kinds = rules[table].as_object().unwrap().values();
        kinds.map(|kind| kind.pointer(field).unwrap().as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(all("skins.*.reduction", "35", "skins", "/reduction"), [35; 4]);
    assert_eq!(all("Weapons.*.max_damage", "9", "weapons", "/max_damage"), [9; 4]);
    assert_eq!(all("builds.*.luck.*", "3", "builds", "/luck/weapon"), [3; 3]);
    assert_eq!(all("*.*.weight", "2", "skins", "/weight"), [2; 4]);
    assert_eq!(all("pools.*", "7", "pools", ""), [7; 3]);

    let refusal = |key, value| set(key, value).unwrap_err().to_string();
    assert!(refusal("weapons.*.max_damag", "9").contains("mean `weapons.*.max_damage`"));
    assert!(refusal("weapons.*.max_damage", "0").contains("weapons.*.max_damage=0"));
    assert!(refusal("*", "1").contains("matches no rule"));
    let without = Rules::draft().set("builds.*.max_health", "9").err().unwrap();
    assert!(without.to_string().contains("no builds"));
}

#[test]
fn in_a_file_or_in_quotes_a_star_is_a_name() {
    let from_a_file = draft("[skins.'*']\nreduction = 5").unwrap().finish().unwrap();
    assert_eq!(from_a_file.skin_names().next(), Some("*"));
    assert_eq!(rules(&["skins.'*'.reduction=5"]).to_string(), from_a_file.to_string());
}
