//! Parting the creatures of one paste: columns side by side, or blocks one after another.

use itertools::Itertools;

use super::heading;

/// Each creature's own text, and the lines that could not be shared out among them.
pub fn creatures(text: &str) -> (Vec<String>, String) {
    let lines = text.lines().collect_vec();
    let hit_dice = lines.iter().find(|line| line.trim_start().starts_with("Hit Dice"));
    match hit_dice.map_or(0, |line| line.matches("hp)").count()) {
        count @ 2.. => columns(&lines, count),
        _ => (blocks(&lines), String::new()),
    }
}

/// A new block begins at each title that comes after some hit points.
fn blocks(lines: &[&str]) -> Vec<String> {
    let has_hp = |line: &&str| line.trim_start().starts_with("hp ");
    let mut blocks: Vec<Vec<&str>> = Vec::new();
    for (place, line) in lines.iter().enumerate() {
        let opens = || heading::title(line).is_some() && lines[place..].iter().any(has_hp);
        match blocks.last_mut() {
            Some(block) if !(opens() && block.iter().any(has_hp)) => block.push(line),
            _ => blocks.push(vec![line]),
        }
    }
    blocks.iter().map(|block| block.join("\n")).collect()
}

fn columns(lines: &[&str], count: usize) -> (Vec<String>, String) {
    let (mut columns, mut unassigned) = (vec![String::new(); count], String::new());
    for line in lines {
        let (label, row) = line.split_at(line.find(':').map_or(0, |colon| colon + 1));
        match cells(row, count) {
            Some(cells) => {
                for (column, cell) in columns.iter_mut().zip(cells) {
                    *column += &format!("{label} {cell}\n");
                }
            }
            None => unassigned += &format!("{line}\n"),
        }
    }
    (columns, unassigned)
}

/// A row's cells: by its tabs, or where a copy has lost those, by how the cells begin or end.
fn cells(row: &str, count: usize) -> Option<Vec<String>> {
    let marked = row.replace("hp)", "hp)\t").replace("Fort ", "\tFort ").replace("Str ", "\tStr ");
    [row, &marked].into_iter().find_map(|row| {
        let cells = row.split('\t').map(str::trim).filter(|cell| !cell.is_empty());
        Some(cells.map(String::from).collect_vec()).filter(|cells| cells.len() == count)
    })
}
