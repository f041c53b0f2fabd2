//! Whole calls of the real binary.

use std::process::{Command, Stdio};

use crate::campaigns::{self, TITLES};
use crate::timing::{Samples, head, row, time};

pub fn calls() {
    let homes = campaigns::all().map(|snapshot| campaigns::home(&snapshot));
    let calls: [&[&str]; 11] = [
        &["--version"],
        &["status"],
        &["log"],
        &["list", "fever"],
        &["card", "staged/filth-fever"],
        &["do", "advance 1h"],
        &["export", "recap"],
        &["export", "log"],
        &["export", "roster", "--output", "party.csv", "--force"],
        &["import", "party.csv"],
        &["forecast", "staged/filth-fever", "--runs", "100000"],
    ];
    head(&["Whole call, ms", TITLES[0], TITLES[1], TITLES[2]]);
    for call in calls {
        let cells = homes.each_ref().map(|home| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_plaguebook"));
            command.args(call).env("PLAGUEBOOK_HOME", home.path()).current_dir(home.path());
            command.stdout(Stdio::null()).stderr(Stdio::null());
            Samples::of(11, || time(|| assert!(command.status().unwrap().success()))).median()
        });
        row(&format!("`{}`", call.join(" ")), cells);
    }
}
