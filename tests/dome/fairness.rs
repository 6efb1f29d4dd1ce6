//! Seeded statistical tests. Each bound is about four standard deviations wide.

use super::*;

/// Pearson's test against equal chances, with the Wilson-Hilferty form of its statistic.
#[track_caller]
pub fn assert_uniform(counts: &[u64]) {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    assert!(expected >= 20.0, "too few to judge: {counts:?}");
    let statistic: f64 =
        counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let deviations = ((statistic / freedom).cbrt() - 1.0 + variance) / variance.sqrt();
    assert!(deviations < 4.0, "{deviations:.1} deviations from uniform: {counts:?}");
}

fn luck(event: &Event) -> Option<usize> {
    match *event {
        Event::Medicine { luck, .. }
        | Event::Weapon { luck, .. }
        | Event::Skin { luck, .. }
        | Event::Attack { luck, .. } => Some(luck.into()),
        _ => None,
    }
}

fn attacker_and_target(event: &Event) -> Option<(usize, usize)> {
    let Event::Attack { gladiator, hit: Some(hit), .. } = event else { return None };
    Some((gladiator.index(), hit.target.index()))
}

/// The events of a few rounds in which nobody can die.
fn harmless_rounds(gladiators: u32, rounds: u32) -> Vec<(u64, Event)> {
    let tournament =
        generated(gladiators, &["basic_shield=100", &format!("stalemate_rounds={rounds}")]);
    watched(&tournament, &packed(11).threads(2)).0
}

#[test]
fn twenty_gladiators_match_an_independent_model() {
    const RUNS: u32 = 20_000;
    let tournament = generated(20, &[]);
    let mut sums = [0; 3];
    for seed in 0..RUNS {
        let summary = tournament.play(&packed(seed.into())).unwrap();
        let figures = [summary.rounds, summary.turns, summary.winner.unwrap().health.into()];
        sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
    }
    for (sum, (mean, deviation)) in
        sums.into_iter().zip([(46.17, 4.7), (566.4, 28.6), (22.1, 12.4)])
    {
        let ours = sum as f64 / f64::from(RUNS);
        assert!(
            (ours - mean).abs() < 4.0 * deviation / f64::from(RUNS).sqrt(),
            "{ours}, not {mean}"
        );
    }
}

#[test]
fn three_gladiators_have_even_luck_and_partners() {
    let (mut lucks, mut pairs) = ([0; 300], [0; 6]);
    for (_, event) in harmless_rounds(3, 30_000) {
        lucks[100 * event.gladiator().index() + luck(&event).unwrap()] += 1;
        if let Some((attacker, target)) = attacker_and_target(&event) {
            pairs[2 * attacker + usize::from(target == (attacker + 1) % 3)] += 1;
        }
    }
    assert_uniform(&lucks);
    assert_uniform(&pairs);
}

#[test]
fn three_gladiators_win_equally_often() {
    let (tournament, mut wins) = (generated(3, &[]), [0; 3]);
    for seed in 0..15_000 {
        wins[tournament.play(&packed(seed)).unwrap().winner.unwrap().id as usize] += 1;
    }
    assert_uniform(&wins);
}

#[test]
fn a_large_crowd_mixes_across_its_chunks() {
    const CROWD: usize = 100_001;
    let chunk = |id: usize| id * 10 / CROWD;
    let (mut lucks, mut pairs, mut seats) = ([0; 1000], [0; 100], [0; 100]);
    let mut last_seat = vec![None; CROWD];
    for round in harmless_rounds(CROWD as u32, 6).chunk_by(|one, other| one.0 == other.0) {
        let attacks: Vec<_> =
            round.iter().filter_map(|(_, event)| attacker_and_target(event)).collect();
        // A pair in which both strike counts once, to keep the counts independent.
        for (place, pair) in attacks.iter().enumerate().step_by(2) {
            pairs[10 * chunk(pair.0) + chunk(pair.1)] += 1;
            let seat = place * 10 / attacks.len();
            if let Some(before) = last_seat[pair.0].replace(seat) {
                seats[10 * before + seat] += 1;
            }
        }
        for (_, event) in round {
            lucks[100 * chunk(event.gladiator().index()) + luck(event).unwrap()] += 1;
        }
    }
    assert_uniform(&lucks);
    assert_uniform(&pairs);
    assert_uniform(&seats);
}

#[test]
fn one_roll_of_luck_says_nothing_of_a_neighbours_or_of_the_strike() {
    const CROWD: usize = 200_000;
    let (mut rolled, mut strikes) = (vec![0; CROWD], [0; 20 * 69]);
    for (_, event) in harmless_rounds(CROWD as u32, 1) {
        rolled[event.gladiator().index()] = luck(&event).unwrap();
        if let Event::Attack { luck: luck @ 31.., hit: Some(hit), .. } = event {
            strikes[20 * usize::from(luck - 31) + usize::from(hit.strike.strength)] += 1;
        }
    }
    let mut neighbours = [0; 400];
    rolled.chunks(2).for_each(|pair| neighbours[20 * (pair[0] / 5) + pair[1] / 5] += 1);
    assert_uniform(&neighbours);
    assert_uniform(&strikes);
}

#[test]
fn winners_of_a_large_crowd_come_from_every_chunk_alike() {
    const CROWD: u32 = 16_385;
    let csv = format!("name,health,count\nRecruit,2,{CROWD}");
    let (tournament, mut wins) = (with_roster(&csv, rules(&["pools.medicine=0"])), [0; 4]);
    for seed in 0..200 {
        wins[(tournament.play(&packed(seed)).unwrap().winner.unwrap().id * 4 / CROWD) as usize] +=
            1;
    }
    assert_uniform(&wins);
}
