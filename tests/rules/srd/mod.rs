//! The srd rules.
