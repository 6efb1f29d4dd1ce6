//! The ordered mutex under shuttle, which tries thousands of orders of its threads.
//! A lost waking shows as a deadlock.

#[allow(clippy::duplicate_mod)]
#[path = "ordered_mutex.rs"]
mod ordered_mutex;

use std::sync::Arc;

use shuttle::sync::{Condvar, Mutex};

use self::ordered_mutex::OrderedMutex;

/// The tickets that pass, in order, when three threads come and one of them may give up.
fn passed(quitter: Option<usize>) -> Vec<usize> {
    let mutex = Arc::new(OrderedMutex::new(Vec::new()));
    let threads = [2, 0, 1].map(|ticket| {
        let mutex = Arc::clone(&mutex);
        shuttle::thread::spawn(move || {
            if quitter == Some(ticket) {
                mutex.abort();
            } else {
                mutex.lock_in_turn(ticket, |passed| passed.push(ticket));
            }
        })
    });
    threads.into_iter().for_each(|thread| thread.join().unwrap());
    Arc::into_inner(mutex).unwrap().into_inner()
}

fn explore(test: fn()) {
    shuttle::check_random_with_seed(test, 1, 3000);
}

#[test]
fn tickets_pass_in_order() {
    explore(|| assert_eq!(passed(None), [0, 1, 2]));
}

#[test]
fn an_abort_frees_all_who_wait_and_lets_no_later_ticket_through() {
    explore(|| assert!([0].starts_with(&passed(Some(1)))));
}
