//! The chronic rules.
