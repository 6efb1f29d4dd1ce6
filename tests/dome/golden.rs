//! A seed keeps its tournament in every release. These figures must never be edited.

use super::*;

#[test]
fn whole_tournaments_are_pinned() {
    let axes =
        ["weapons.axe.strike=frost", "weapons.axe.roll=best-of-two", "weapons.axe.max_damage=45"];
    let tournaments = [
        (generated(2, &[]), 0),
        (generated(20, &[]), 7),
        (generated(101, &axes), u64::MAX),
        (generated(40_001, &[]), 1),
        (with_roster("name,health,count\nRecruit,3,2000000", rules(&["pools.medicine=0"])), 2),
    ];
    let results = tournaments.map(|(tournament, seed)| {
        let Summary { rounds, turns, winner, .. } =
            tournament.play(&packed(seed).threads(2)).unwrap();
        winner.map(|winner| (rounds, turns, winner.id, winner.health, winner.kills)).unwrap()
    });
    assert_eq!(
        results,
        [
            (23, 46, 1, 65, 1),
            (49, 602, 14, 21, 4),
            (59, 2441, 66, 6, 5),
            (104, 1_115_276, 6034, 5, 17),
            (128, 19_971_252, 11_322, 2, 69)
        ]
    );
}
