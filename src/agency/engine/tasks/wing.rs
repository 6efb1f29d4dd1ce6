//! The mailboxes of agents with neighbouring numbers. They share one lock and read their letters
//! one after another, each waking the next.

use std::hint::black_box;
use std::task::Waker;

use super::letter::{Agenda, Letter, Tray};
use crate::agency::Agent;
use crate::agency::turn::Stage;

/// One slot. A stock channel takes over a kilobyte, and there may be two million.
struct Mailbox<A: Agent> {
    letter: Option<Letter<A>>,
    /// `None` until the task first runs, and it then looks for a letter unasked.
    owner: Option<Waker>,
}

// Aligned so that no two share a cache line.
#[repr(align(128))]
pub struct Wing<A: Agent> {
    mailboxes: Vec<Mailbox<A>>,
    /// Which mailboxes hold a letter: far quicker to search than they are.
    flags: Vec<bool>,
    unread: usize,
    /// The place of the one agent that may read now.
    reader: Option<usize>,
    pub agenda: Agenda,
    pub tray: Tray<A>,
    pub is_closed: bool,
}

impl<A: Agent> Wing<A> {
    pub fn new(length: usize) -> Self {
        let stage = Stage::new(0, 0, false);
        Self {
            mailboxes: (0..length).map(|_| Mailbox { letter: None, owner: None }).collect(),
            flags: vec![false; length],
            unread: 0,
            reader: None,
            agenda: Agenda { stage, upcoming: stage },
            tray: Tray::default(),
            is_closed: false,
        }
    }

    pub fn deliver(&mut self, place: usize, letter: Letter<A>) {
        self.mailboxes[place].letter = Some(letter);
        self.flags[place] = true;
        self.unread += 1;
    }

    pub fn has_mail(&self) -> bool {
        self.unread > 0
    }

    /// Draws the mailboxes with a letter, and their owners' tasks, into this thread's cache.
    /// Touched in tight loops they arrive together, where a relay would wait for each in turn.
    pub fn warm(&self) {
        let flagged = self.mailboxes.iter().zip(&self.flags).filter(|&(_, &flag)| flag);
        let due: Vec<_> = flagged.map(|(mailbox, _)| mailbox).collect();
        let is_ready = |mailbox: &&&Mailbox<A>| mailbox.letter.is_some() & mailbox.owner.is_some();
        black_box(due.iter().filter(is_ready).count());
        black_box(due.iter().map(|mailbox| mailbox.owner.clone()).collect::<Vec<_>>());
    }

    /// Wakes the first agent from `place` on that has a letter, and says whether there is one.
    pub fn wake_from(&mut self, place: usize) -> bool {
        let mut later = place..self.flags.len();
        self.reader = if self.has_mail() { later.find(|&place| self.flags[place]) } else { None };
        let Some(reader) = self.reader else { return false };
        if let Some(owner) = &self.mailboxes[reader].owner {
            owner.wake_by_ref();
        }
        true
    }

    /// Takes the letter at `place`, if it is that agent's time to read.
    pub fn collect(&mut self, place: usize, waker: &Waker) -> Option<Letter<A>> {
        let mailbox = &mut self.mailboxes[place];
        mailbox.owner.get_or_insert_with(|| waker.clone()).clone_from(waker);
        self.reader.take_if(|reader| *reader == place)?;
        self.flags[place] = false;
        self.unread -= 1;
        mailbox.letter.take()
    }

    /// Lets go of a task that has ended, whose memory its waker would hold on to.
    pub fn vacate(&mut self, place: usize) {
        self.mailboxes[place].owner = None;
    }

    /// Ends the run, and returns those to wake for it.
    pub fn close(&mut self) -> Vec<Waker> {
        self.is_closed = true;
        self.mailboxes.iter_mut().filter_map(|mailbox| mailbox.owner.take()).collect()
    }
}
