//! Times the screen, the command line and the engine. `cargo bench -- WORD` runs only the
//! sections whose names hold the word.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod campaigns;
mod cli;
#[allow(dead_code)]
#[path = "../../tests/screen/driver.rs"]
mod driver;
mod engine;
mod history;
#[allow(dead_code)]
#[path = "../../tests/screen/pty.rs"]
mod pty;
mod screen;
#[path = "../../tests/support/mod.rs"]
mod support;
mod timing;

fn main() {
    let sections: [(&str, fn()); 8] = [
        ("start", screen::start),
        ("keys", screen::keys),
        ("tasks", screen::tasks),
        ("history", history::long),
        ("crowd", history::crowd),
        ("cli", cli::calls),
        ("advance", engine::advance),
        ("forecast", engine::forecast),
    ];
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("\n## {name}\n");
            section();
        }
    }
}
