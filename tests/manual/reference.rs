//! `docs/reference.md` is the page that the library makes.

#[test]
fn the_reference_is_current() {
    let (path, page) = (crate::root().join("docs/reference.md"), plaguebook::manual::reference());
    if std::env::var_os("PLAGUEBOOK_BLESS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let stands = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stands == page, "run: PLAGUEBOOK_BLESS=1 cargo test --test manual");
}
