//! The assets are embedded, so adding one must trigger a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
