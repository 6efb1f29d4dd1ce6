//! Views of a duel.
