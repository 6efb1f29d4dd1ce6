//! Teams: who spares whom, and who wins.

use super::*;

fn teams(csv: &str, changes: &[&str]) -> Tournament {
    with_roster(csv, rules(&[&["teams=true"], changes].concat()))
}

#[test]
fn six_against_five_match_an_independent_model() {
    let tournament = teams("name,count\nSix,6\nFive,5", &[]);
    assert_matches_model(&tournament, |winner| winner < 6, 0.810, (58.5, 8.9));
}

#[test]
fn mates_are_spared_and_the_healthiest_of_the_last_team_wins() {
    let csv = "name,team,count\nAda,Red,\nWolf,,4\nBo,Red,3\nTamer,Wolf,\nLoner,,";
    let team_of = ["Red", "Wolf", "Wolf", "Wolf", "Wolf", "Red", "Red", "Red", "Wolf", "Loner"];
    for (seed, engine) in (0..30).zip([Engine::Packed, Engine::Tasks, Engine::Free].repeat(10)) {
        let (events, summary) = watched(&teams(csv, &[]), &packed(seed).engine(engine));
        let (mut healths, mut spared, mut last_death) = ([100; 10], 0, 0);
        for (round, event) in events {
            let own = team_of[event.gladiator().index()];
            match event {
                Event::Spare { partner, .. } => {
                    assert_eq!(team_of[partner.index()], own);
                    spared += 1;
                }
                Event::Attack { hit: Some(hit), .. } => {
                    assert_ne!(team_of[hit.target.index()], own);
                    healths[hit.target.index()] = hit.target_health;
                }
                Event::Medicine { gladiator, health, .. } => healths[gladiator.index()] = health,
                Event::Death { .. } => last_death = round,
                _ => {}
            }
        }
        let (winner, team) = (summary.winner.unwrap(), summary.team.unwrap());
        assert!(spared > 0 && summary.rounds == last_death);
        assert!((0..10).all(|id| healths[id] == 0 || team_of[id] == team));
        assert_eq!(Some(&winner.health), healths.iter().max());
        assert_eq!(healths[winner.id as usize], winner.health);
    }
}

#[test]
fn a_lone_team_wins_at_once_and_dice_break_a_tie_fairly() {
    let tournament = teams("name,team,health,count\nHurt,All,99,\nFit,All,,3", &[]);
    let mut wins = [0; 4];
    for seed in 0..3000 {
        let summary = tournament.play(&packed(seed)).unwrap();
        assert_eq!((summary.rounds, summary.team.as_deref()), (0, Some("All")));
        wins[summary.winner.unwrap().id as usize] += 1;
    }
    assert_eq!(wins[0], 0);
    fairness::assert_uniform(&wins[1..]);
}

#[test]
fn teams_of_one_play_the_tournament_that_they_would_without_teams() {
    let (alone, plain) = watched(&generated(20, &[]), &packed(7));
    let (events, summary) = watched(&generated(20, &["teams=true"]), &packed(7));
    assert!(events == alone && summary.winner == plain.winner);
    assert_eq!((summary.team, plain.team), (plain.winner.map(|winner| winner.name), None));
}

#[test]
fn a_stalemate_has_no_winning_team() {
    let summary = teams("name,count\nA,2\nB,2", &["max_rounds=2"]).play(&packed(1)).unwrap();
    assert_eq!((summary.winner, summary.team), (None, None));
}

#[test]
fn teams_play_alike_on_every_engine() {
    for each in [7, 9000] {
        let csv =
            format!("name,team,health,count\nA,x,4,{each}\nB,y,3,{each}\nC,x,5,{each}\nD,,9,1");
        engines::assert_alike_everywhere(&teams(&csv, &["pools.medicine=0", "max_rounds=40"]));
    }
}

#[test]
fn teams_are_on_or_off_and_not_a_table() {
    for (key, value, words) in
        [("teams", "2", "true or false"), ("teams.red", "1", "`team` column")]
    {
        assert!(Rules::draft().set(key, value).err().unwrap().to_string().contains(words));
    }
}
