//! x
pub mod agency;
pub mod dome;
pub mod input;
