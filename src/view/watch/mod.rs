//! The live terminal views.
