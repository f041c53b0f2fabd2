//! Places by name, whatever the capitals.

use std::collections::HashMap;
use std::sync::Arc;

use crate::words::Text;

const PARTS: usize = 32;

/// In shared parts, so that a copy with one more name costs little.
#[derive(Debug, Clone, Default)]
pub struct Names([Arc<HashMap<Text, usize>>; PARTS]);

fn part_and_key(name: &str) -> (usize, Text) {
    let key = name.to_lowercase();
    (crc32fast::hash(key.as_bytes()) as usize % PARTS, key.into())
}

impl Names {
    pub fn get(&self, name: &str) -> Option<usize> {
        let (part, key) = part_and_key(name);
        self.0[part].get(&key).copied()
    }

    pub fn insert(&mut self, name: &str, place: usize) {
        let (part, key) = part_and_key(name);
        Arc::make_mut(&mut self.0[part]).insert(key, place);
    }
}
