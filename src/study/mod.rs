//! Many tournaments.
