//! Dice expressions, and the streams that roll them.

mod d20;
mod parse;
mod source;

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub use d20::{Degree, RollMode};
pub use parse::DiceError;
pub use source::{Loaded, Stream};

/// A dice expression such as `2d6+1`, `d%`, `max(1, 1d4-2)` or `ceil(3d4/(2d4+1))`.
///
/// Parsing proves that it can never overflow or divide by zero, so rolling cannot fail.
///
/// ```
/// let dice: plaguebook::dice::Dice = "2d6 + 1".parse()?;
/// assert_eq!(dice.range(), 3..=13);
/// assert_eq!(dice.roll(&mut |sides| sides), 13);
/// # Ok::<(), plaguebook::dice::DiceError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Dice(Node);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Node {
    /// `count`d`sides` + `plus`: nearly every roll, so it needs no allocation.
    Throw {
        count: u32,
        sides: u32,
        plus: i32,
    },
    Pair(Op, Arc<(Node, Node)>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Op {
    Add,
    Subtract,
    Multiply,
    DivideDown,
    DivideUp,
    Max,
    Min,
}

impl Dice {
    pub const fn new(count: u32, sides: u32, plus: i32) -> Self {
        Self(Node::Throw { count, sides, plus })
    }

    /// One die.
    pub const fn d(sides: u32) -> Self {
        Self::new(1, sides, 0)
    }

    pub const fn flat(value: i32) -> Self {
        Self::new(0, 1, value)
    }

    /// This divided by `divisor` and rounded up. A divisor under 1 counts as 1.
    pub fn over(self, divisor: Self) -> Self {
        let divisor = match divisor.range().start() {
            1.. => divisor.0,
            _ => Node::Pair(Op::Max, Arc::new((Self::flat(1).0, divisor.0))),
        };
        Self(Node::Pair(Op::DivideUp, Arc::new((self.0, divisor))))
    }

    /// The total, with each die's face drawn from `die` in written order.
    pub fn roll(&self, die: &mut impl FnMut(u32) -> u32) -> i32 {
        self.0.roll(die) as i32
    }

    pub fn range(&self) -> RangeInclusive<i32> {
        let (low, high) = self.0.bounds().unwrap_or_default();
        low as i32..=high as i32
    }

    pub fn is_flat(&self) -> bool {
        self.0.dice() == 0
    }
}

impl Op {
    fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::DivideDown => a.div_euclid(b),
            Self::DivideUp => -(-a).div_euclid(b),
            Self::Max => a.max(b),
            Self::Min => a.min(b),
        }
    }
}

impl Node {
    fn roll(&self, die: &mut impl FnMut(u32) -> u32) -> i64 {
        match self {
            &Self::Throw { count, sides, plus } => {
                (0..count).map(|_| i64::from(die(sides))).sum::<i64>() + i64::from(plus)
            }
            Self::Pair(op, pair) => op.apply(pair.0.roll(die), pair.1.roll(die)),
        }
    }

    fn dice(&self) -> u32 {
        match self {
            Self::Throw { count, .. } => *count,
            Self::Pair(_, pair) => pair.0.dice() + pair.1.dice(),
        }
    }

    /// The least and greatest totals, unless some roll could not be worked out.
    fn bounds(&self) -> Result<(i64, i64), parse::Flaw> {
        let (low, high) = match self {
            &Self::Throw { count, sides, plus } => {
                let (count, plus) = (i64::from(count), i64::from(plus));
                (count + plus, count * i64::from(sides) + plus)
            }
            Self::Pair(op, pair) => {
                let (a, b) = (pair.0.bounds()?, pair.1.bounds()?);
                if matches!(op, Op::DivideDown | Op::DivideUp) && b.0 < 1 {
                    return Err(parse::Flaw::Divisor);
                }
                [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)]
                    .map(|(a, b)| op.apply(a, b))
                    .iter()
                    .fold((i64::MAX, i64::MIN), |(low, high), &n| (low.min(n), high.max(n)))
            }
        };
        let fits = low.abs().max(high.abs()) <= i64::from(crate::limits::NUMBER);
        if fits { Ok((low, high)) } else { Err(parse::Flaw::Total) }
    }

    /// How tightly the node holds together when written inside another.
    fn grip(&self) -> u8 {
        match self {
            Self::Throw { count: 1.., plus, .. } if *plus != 0 => 0,
            Self::Pair(Op::Add | Op::Subtract, _) => 0,
            Self::Pair(Op::Multiply | Op::DivideDown, _) => 1,
            _ => 2,
        }
    }

    fn bracketed(&self, needs: u8) -> impl Display {
        fmt::from_fn(move |f| if self.grip() < needs { write!(f, "({self})") } else { self.fmt(f) })
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Throw { count: 0, plus, .. } => write!(f, "{plus}"),
            Self::Throw { count, sides, plus: 0 } => write!(f, "{count}d{sides}"),
            Self::Throw { count, sides, plus } => write!(f, "{count}d{sides}{plus:+}"),
            Self::Pair(op, pair) => {
                let (a, b) = &**pair;
                match op {
                    Op::Add => write!(f, "{a}+{}", b.bracketed(1)),
                    Op::Subtract => write!(f, "{a}-{}", b.bracketed(1)),
                    Op::Multiply => write!(f, "{}*{}", a.bracketed(1), b.bracketed(2)),
                    Op::DivideDown => write!(f, "{}/{}", a.bracketed(1), b.bracketed(2)),
                    Op::DivideUp => write!(f, "ceil({}/{})", a.bracketed(1), b.bracketed(2)),
                    Op::Max => write!(f, "max({a},{b})"),
                    Op::Min => write!(f, "min({a},{b})"),
                }
            }
        }
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

crate::words::stored_as_text!(Dice);
