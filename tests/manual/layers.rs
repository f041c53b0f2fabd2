//! Each module uses only those that `lib.rs` lists before it, as the architecture page says.

use std::fs;
use std::path::Path;

fn sources(path: &Path) -> Vec<String> {
    match path.read_dir() {
        Ok(files) => files.flat_map(|file| sources(&file.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(fs::read_to_string(path.with_extension("rs"))),
    }
}

#[test]
fn modules_depend_only_upwards() {
    let src = crate::root().join("src");
    let lib = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules: Vec<_> =
        lib.lines().filter_map(|line| line.strip_prefix("pub mod ")?.strip_suffix(';')).collect();
    let store = modules.iter().position(|module| *module == "store").unwrap();
    for (place, module) in modules.iter().enumerate() {
        let later = modules[place + 1..].iter().map(|later| format!("crate::{later}"));
        let world = ["std::fs", "std::io", "std::time", "std::env", "ratatui"].map(String::from);
        let code = sources(&src.join(module)).concat();
        assert!(!code.is_empty(), "{module} was not found");
        for banned in later.chain(world.into_iter().filter(|_| place < store)) {
            assert!(!code.contains(&banned), "{module} uses {banned}");
        }
    }
}
