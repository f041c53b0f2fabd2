//! Where faces come from: seeded streams, and results given in advance.

use std::collections::{BTreeMap, VecDeque};
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;
use crate::words::{Malformed, number};

/// A saved, portable sequence of dice.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Xoshiro256PlusPlus", into = "Xoshiro256PlusPlus")]
#[schemars(with = "GeneratorState")]
pub struct Stream(Xoshiro256PlusPlus);

#[derive(JsonSchema)]
#[expect(
    dead_code,
    reason = "it only gives the schema the shape in which `rand` writes a generator"
)]
struct GeneratorState {
    s: [u64; 4],
}

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A seed that shares nothing with `seed` or with its other branches.
    pub fn branch(seed: u64, key: u64) -> u64 {
        Self::new(Self::new(seed).0.next_u64() ^ key).0.next_u64()
    }

    /// Mapped by hand, since `rand` may change its ranges and a saved campaign must not.
    pub fn die(&mut self, sides: u32) -> u32 {
        ((u128::from(self.0.next_u64()) * u128::from(sides)) >> 64) as u32 + 1
    }
}

impl From<Stream> for Xoshiro256PlusPlus {
    fn from(stream: Stream) -> Self {
        stream.0
    }
}

impl TryFrom<Xoshiro256PlusPlus> for Stream {
    type Error = &'static str;

    fn try_from(rng: Xoshiro256PlusPlus) -> Result<Self, Self::Error> {
        // Only the all-zero state is its own successor.
        let mut next = rng.clone();
        next.next_u64();
        if next == rng {
            Err("dice that are all zeros would roll only ones")
        } else {
            Ok(Self(rng))
        }
    }
}

/// Results to use before any are rolled, one queue for each size of die: `d20=11,12 d3=1`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loaded(BTreeMap<u32, VecDeque<u32>>);

impl Loaded {
    pub fn take(&mut self, sides: u32) -> Option<u32> {
        self.0.get_mut(&sides)?.pop_front()
    }

    pub fn is_spent(&self) -> bool {
        self.0.values().all(VecDeque::is_empty)
    }
}

impl FromStr for Loaded {
    type Err = Malformed;

    fn from_str(typed: &str) -> Result<Self, Malformed> {
        let mut loaded = Self::default();
        for queue in typed.to_lowercase().replace(", ", ",").split_whitespace() {
            let (sides, faces) = (queue.strip_prefix('d').and_then(|rest| rest.split_once('=')))
                .ok_or_else(|| Malformed::new(queue, "a list of results like d20=11,12"))?;
            let sides = if sides == "%" { 100 } else { number(sides, 1..=limits::SIDES as i32)? };
            for face in faces.split(',') {
                let face = number(face, 1..=sides)?;
                loaded.0.entry(sides as u32).or_default().push_back(face as u32);
            }
        }
        Ok(loaded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_are_pinned_to_the_generator() {
        // From state 1, 2, 3, 4 the reference generator gives these fractions of 2^64:
        // four under 1/20, then 0.50003, 0.54061, 0.75953.
        let mut stream: Stream = ron::from_str("(s: (1, 2, 3, 4))").unwrap();
        let faces: Vec<_> = (0..7).map(|_| stream.die(20)).collect();
        assert_eq!(faces, [1, 1, 1, 1, 11, 11, 16]);
    }

    #[test]
    fn an_all_zero_stream_is_refused() {
        assert!(ron::from_str::<Stream>("(s: (0, 0, 0, 0))").is_err());
    }

    #[test]
    fn loaded_dice_queue_by_size() {
        let mut loaded: Loaded = "d20=11,12 d3=1".parse().unwrap();
        assert_eq!([20, 3, 20, 20].map(|d| loaded.take(d)), [Some(11), Some(1), Some(12), None]);
        assert!("d6=7".parse::<Loaded>().is_err());
    }
}
