//! The tracks rules.
