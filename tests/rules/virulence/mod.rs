//! The virulence rules.
