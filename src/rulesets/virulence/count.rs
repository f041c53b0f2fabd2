//! A running total that no length of illness, and no edited file, can overflow.

use std::fmt::{self, Display};
use std::ops::{AddAssign, SubAssign};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::limits;

/// Stops at 0, as nearly every total in these rules does, and at [`limits::NUMBER`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "i32", into = "i32")]
pub struct Count(i32);

impl Count {
    pub fn get(self) -> i32 {
        self.0
    }

    /// Adds `points`, and takes out and returns the whole tens.
    pub fn tens_after(&mut self, points: i32) -> i32 {
        let total = self.0 + points;
        *self = Self::from(total % 10);
        total / 10
    }
}

impl From<i32> for Count {
    fn from(total: i32) -> Self {
        Self(total.clamp(0, limits::NUMBER))
    }
}

impl From<Count> for i32 {
    fn from(count: Count) -> Self {
        count.0
    }
}

impl AddAssign<i32> for Count {
    fn add_assign(&mut self, by: i32) {
        *self = self.0.saturating_add(by).into();
    }
}

impl SubAssign<i32> for Count {
    fn sub_assign(&mut self, by: i32) {
        *self = self.0.saturating_sub(by).into();
    }
}

impl Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
