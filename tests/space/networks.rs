//! Networks from edges and from the generators.

use ultradome::agency::Dice;
use ultradome::space::Network;

fn degrees(network: &Network) -> Vec<usize> {
    (0..network.nodes()).map(|node| network.adjacent(node).len()).collect()
}

#[test]
fn edges_are_undirected_single_and_in_order() {
    let network: Network = Network::new(5, [[3, 1], [1, 3], [2, 2], [4, 1], [0, 1]]).unwrap();
    assert_eq!(network.adjacent(1), [0, 3, 4]);
    assert_eq!(network.edges().collect::<Vec<_>>(), [[0, 1], [1, 3], [1, 4]]);
    assert!(<Network>::new(2, [[0, 2]]).unwrap_err().to_string().contains("joins 0 and 2"));
}

#[test]
fn a_random_network_has_its_edges_and_poisson_degrees() {
    let dice = &mut Dice::new(1);
    for edges in 0..=15 {
        assert_eq!(<Network>::random(6, edges, dice).unwrap().edges().count() as u64, edges);
    }
    assert!(<Network>::random(6, 16, dice).is_err());
    let degrees = degrees(&Network::random(10_000, 10_000, dice).unwrap());
    // 10,000 / e² = 1,353, within four deviations.
    assert!((1216..1490).contains(&degrees.iter().filter(|&&degree| degree == 0).count()));
}

#[test]
fn a_small_world_rewires_its_share_of_the_ring() {
    let dice = &mut Dice::new(1);
    for (rewiring, far) in [(0.0, 0..1), (0.2, 500..700), (1.0, 2950..3001)] {
        let network: Network = Network::small_world(1000, 3, rewiring, dice).unwrap();
        assert_eq!(network.edges().count(), 3000);
        let count = network.edges().filter(|[low, high]| (4..997).contains(&(high - low))).count();
        assert!(far.contains(&count), "{count}");
    }
    assert_eq!(degrees(&Network::small_world(5, 2, 1.0, dice).unwrap()), [4; 5]);
    assert!(<Network>::small_world(4, 2, 0.0, dice).is_err());
    assert!(<Network>::small_world(9, 2, f64::NAN, dice).is_err());
}

#[test]
fn a_scale_free_network_has_its_known_degrees() {
    let dice = &mut Dice::new(1);
    let degrees = degrees(&Network::scale_free(10_000, 2, dice).unwrap());
    assert_eq!(degrees.iter().sum::<usize>(), 2 * 2 * 9998);
    for degree in 2..6 {
        let share = degrees.iter().filter(|&&one| one == degree).count() as f64 / 10_000.0;
        let theory = 12.0 / (degree * (degree + 1) * (degree + 2)) as f64;
        assert!((share - theory).abs() < 0.015, "{degree}: {share}");
    }
    assert!(
        <Network>::scale_free(2, 2, dice).is_err() && <Network>::scale_free(2, 0, dice).is_err()
    );
}

#[test]
fn the_generators_are_pinned() {
    let dice = &mut Dice::new(7);
    let networks: [Network; 3] = [
        Network::random(6, 4, dice),
        Network::small_world(6, 1, 0.5, dice),
        Network::scale_free(6, 1, dice),
    ]
    .map(Result::unwrap);
    let edges = networks.map(|network| {
        network.edges().map(|[low, high]| format!("{low}{high} ")).collect::<String>()
    });
    assert_eq!(edges, ["12 13 15 34 ", "03 05 13 25 35 45 ", "01 02 04 13 15 "]);
}
