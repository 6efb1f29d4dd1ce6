//! The turnstile under shuttle, which tries thousands of orders of its threads.
//! A lost waking shows as a deadlock.

#[allow(clippy::duplicate_mod)]
#[path = "turnstile.rs"]
mod turnstile;

use std::sync::Arc;

use shuttle::sync::{Condvar, Mutex};

use self::turnstile::Turnstile;

/// The tickets that pass, in order, when three threads come and one of them may give up.
fn passed(quitter: Option<usize>) -> Vec<usize> {
    let turnstile = Arc::new(Turnstile::new(Vec::new()));
    let threads = [2, 0, 1].map(|ticket| {
        let turnstile = Arc::clone(&turnstile);
        shuttle::thread::spawn(move || {
            if quitter == Some(ticket) {
                turnstile.jam();
            } else {
                turnstile.pass(ticket, |passed| passed.push(ticket));
            }
        })
    });
    threads.into_iter().for_each(|thread| thread.join().unwrap());
    Arc::into_inner(turnstile).unwrap().into_inner()
}

fn explore(test: fn()) {
    shuttle::check_random_with_seed(test, 1, 3000);
}

#[test]
fn tickets_pass_in_order() {
    explore(|| assert_eq!(passed(None), [0, 1, 2]));
}

#[test]
fn a_jam_frees_all_who_wait_and_lets_no_later_ticket_through() {
    explore(|| assert!([0].starts_with(&passed(Some(1)))));
}
