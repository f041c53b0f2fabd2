//! The onset rules.
