//! The stored types are the format, so a change to one must be seen and meant.

use std::path::Path;

use plaguebook::store::format;
use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};

#[test]
fn the_stored_shape_is_the_committed_one() {
    let mut schema = format::schema();
    // These are the doc comments, which are no part of the shape.
    RecursiveTransform(|part: &mut Schema| _ = part.remove("description")).transform(&mut schema);
    let current = serde_json::to_string_pretty(&schema).unwrap() + "\n";

    let file = format!("tests/formats/schema-{}.json", format::VERSION);
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&file);
    if std::env::var_os("PLAGUEBOOK_BLESS").is_some() {
        std::fs::write(&path, &current).unwrap();
    }
    let committed = std::fs::read_to_string(path).unwrap_or_default().replace("\r\n", "\n");
    assert!(
        committed == current,
        "The stored types no longer match {file}. If that is meant, run\n    \
         PLAGUEBOOK_BLESS=1 cargo test --test formats\n\
         and read the diff. Files of every released format must still open."
    );
}
