//! Square buckets as wide as a bird's sight, each with a vector of its birds' numbers.

use rules::Dice;

use crate::Run;

const ROUNDS: u64 = 100;

pub struct Size {
    extent: f64,
    birds: u32,
    sight: f64,
}

pub const SIZES: [Size; 3] = [
    Size { extent: 100.0, birds: 200, sight: 5.0 },
    Size { extent: 150.0, birds: 400, sight: 15.0 },
    Size { extent: 1500.0, birds: 40_000, sight: 15.0 },
];

#[derive(Clone, Copy)]
struct Bird {
    x: f64,
    y: f64,
    dx: f64,
    dy: f64,
}

pub fn play(&Size { extent, birds, sight }: &Size, dice: &mut Dice) -> Run {
    let across = (extent / sight) as usize;
    let line_of = |at: f64| ((at * across as f64 / extent) as usize).min(across - 1);
    let bucket_of = |bird: &Bird| line_of(bird.y) * across + line_of(bird.x);
    // The three rows or columns around a bird, each with what brings its birds round the edge.
    let around = |at: f64| {
        let line = line_of(at);
        let before = if line == 0 { (across - 1, -extent) } else { (line - 1, 0.0) };
        [before, (line, 0.0), if line + 1 == across { (0, extent) } else { (line + 1, 0.0) }]
    };
    let wrap = |at: f64| {
        if at < 0.0 {
            at + extent
        } else if at >= extent {
            at - extent
        } else {
            at
        }
    };

    let mut between = |low: f64, high: f64| low + (high - low) * dice.unit();
    let bird = |_| Bird {
        x: between(0.0, extent),
        y: between(0.0, extent),
        dx: between(-1.0, 1.0),
        dy: between(-1.0, 1.0),
    };
    let mut flock: Vec<Bird> = (0..birds).map(bird).collect();
    let mut buckets = vec![Vec::new(); across * across];
    (0u32..).zip(&flock).for_each(|(number, bird)| buckets[bucket_of(bird)].push(number));
    let (mut numbers, mut seen_in_round): (Vec<u32>, u32) = ((0..birds).collect(), 0);
    for _ in 0..ROUNDS {
        seen_in_round = 0;
        dice.shuffle(&mut numbers);
        for &number in &numbers {
            let me = flock[number as usize];
            let (mut pull_x, mut pull_y, mut seen) = (0.0, 0.0, 0);
            for (row, shift_y) in around(me.y) {
                for (column, shift_x) in around(me.x) {
                    for &known in &buckets[row * across + column] {
                        let other = &flock[known as usize];
                        let (way_x, way_y) = (other.x + shift_x - me.x, other.y + shift_y - me.y);
                        let squared = way_x * way_x + way_y * way_y;
                        if squared <= sight * sight && known != number {
                            let attraction = if squared < 1.0 { 0.015 } else { 0.03 };
                            pull_x += attraction * way_x + 0.05 * other.dx;
                            pull_y += attraction * way_y + 0.05 * other.dy;
                            seen += 1;
                        }
                    }
                }
            }
            seen_in_round += seen;
            let share = f64::from(seen.max(1)).recip();
            let (dx, dy) = (me.dx + share * pull_x, me.dy + share * pull_y);
            let speed = (dx * dx + dy * dy).sqrt();
            let (dx, dy) = (dx / speed, dy / speed);
            let moved = Bird { x: wrap(me.x + dx), y: wrap(me.y + dy), dx, dy };
            flock[number as usize] = moved;
            let (left, entered) = (bucket_of(&me), bucket_of(&moved));
            if left != entered {
                let listed = buckets[left].iter().position(|&known| known == number);
                buckets[left].swap_remove(listed.expect("a bird is in its bucket"));
                buckets[entered].push(number);
            }
        }
    }
    let neighbours = f64::from(seen_in_round) / f64::from(birds);
    Run { turns: ROUNDS * u64::from(birds), measures: vec![("neighbours", neighbours)] }
}
