//! Every link between pages leads somewhere, and the README leads to every page.

use std::fs;
use std::path::PathBuf;

use crate::root;

fn pages() -> Vec<PathBuf> {
    let files =
        ["docs", "docs/rules"].into_iter().flat_map(|dir| root().join(dir).read_dir().unwrap());
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

fn links(page: &PathBuf) -> Vec<PathBuf> {
    let text = fs::read_to_string(page).unwrap();
    let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
    let local = targets.filter(|target| !target.is_empty() && !target.contains("://"));
    local.map(|target| page.with_file_name(target)).collect()
}

#[test]
fn no_link_is_broken() {
    for page in pages().into_iter().chain([root().join("README.md")]) {
        // The published crate leaves the pictures out.
        for target in links(&page).iter().filter(|path| path.extension().is_none_or(|e| e != "png"))
        {
            assert!(target.exists(), "{} links to {}", page.display(), target.display());
        }
    }
}

#[test]
fn the_readme_lists_every_page() {
    let listed = links(&root().join("README.md"));
    pages()
        .iter()
        .for_each(|page| assert!(listed.contains(page), "{} is not listed", page.display()));
}
