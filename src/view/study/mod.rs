//! Views of a study.
