//! The manual against the program.

#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used)]

mod layers;
mod links;
mod reference;

fn root() -> &'static std::path::Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}
