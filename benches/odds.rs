//! Times the exact odds.

fn main() {}
