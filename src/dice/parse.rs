//! Text into [`Dice`].

use std::str::FromStr;
use std::sync::Arc;

use winnow::ascii::digit1;
use winnow::combinator::{alt, delimited, opt, preceded, separated_pair};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::one_of;

use super::{Dice, Node, Op};
use crate::limits;
use crate::words::{Text, plain};

type Parsed<T> = Result<T, EmptyError>;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("“{}” {flaw}", plain(typed))]
pub struct DiceError {
    typed: Text,
    flaw: Flaw,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("is not a dice expression; write it like 3, 1d6 or 2d4+1")]
    Syntax,
    #[error(
        "is too long; dice may take {} characters and {} levels of brackets",
        limits::EXPRESSION,
        limits::NESTING
    )]
    Length,
    #[error("throws more than {} dice", limits::DICE)]
    Count,
    #[error("needs dice with 1 to {} sides", limits::SIDES)]
    Sides,
    #[error("could total more than {}", limits::NUMBER)]
    Total,
    #[error("could divide by less than 1")]
    Divisor,
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(typed: &str) -> Result<Self, DiceError> {
        read(typed)
            .map(Dice)
            .map_err(|flaw| DiceError { typed: typed.chars().take(limits::NAME).collect(), flaw })
    }
}

fn read(typed: &str) -> Result<Node, Flaw> {
    let nests = typed.chars().scan(0usize, |depth, c| {
        *depth = (*depth + usize::from(c == '(')).saturating_sub(usize::from(c == ')'));
        Some(*depth)
    });
    if typed.len() > limits::EXPRESSION || nests.max() > Some(limits::NESTING) {
        return Err(Flaw::Length);
    }
    let node = sum.parse(typed.to_ascii_lowercase().as_str()).map_err(|_| Flaw::Syntax)?;
    check_throws(&node)?;
    if node.dice() > limits::DICE {
        return Err(Flaw::Count);
    }
    node.bounds().map(|_| node)
}

fn check_throws(node: &Node) -> Result<(), Flaw> {
    match node {
        Node::Throw { count, .. } if *count > limits::DICE => Err(Flaw::Count),
        Node::Throw { sides, .. } if !(1..=limits::SIDES).contains(sides) => Err(Flaw::Sides),
        Node::Throw { .. } => Ok(()),
        Node::Pair(_, pair) => check_throws(&pair.0).and_then(|()| check_throws(&pair.1)),
    }
}

fn join(op: Op, a: Node, b: Node) -> Node {
    match (op, a, b) {
        (
            Op::Add | Op::Subtract,
            Node::Throw { count, sides, plus },
            Node::Throw { count: 0, sides: 1, plus: step },
        ) => {
            let step = if op == Op::Add { step } else { step.saturating_neg() };
            Node::Throw { count, sides, plus: plus.saturating_add(step) }
        }
        (op, a, b) => Node::Pair(op, Arc::new((a, b))),
    }
}

fn sum(input: &mut &str) -> Parsed<Node> {
    let mut node = product(input)?;
    while let Some(sign) = opt(one_of(['+', '-'])).parse_next(input)? {
        node = join(if sign == '+' { Op::Add } else { Op::Subtract }, node, product(input)?);
    }
    Ok(node)
}

fn product(input: &mut &str) -> Parsed<Node> {
    let mut node = operand(input)?;
    while let Some(sign) = opt(one_of(['*', 'x', '×', '/'])).parse_next(input)? {
        let op = if sign == '/' { Op::DivideDown } else { Op::Multiply };
        node = join(op, node, operand(input)?);
    }
    Ok(node)
}

fn operand(input: &mut &str) -> Parsed<Node> {
    let extreme =
        (alt(("max(".value(Op::Max), "min(".value(Op::Min))), separated_pair(sum, ',', sum), ')')
            .map(|(op, (a, b), _)| join(op, a, b));
    let rounded_up = delimited("ceil(", sum, ')').verify_map(|node| match node {
        Node::Pair(Op::DivideDown, pair) => Some(Node::Pair(Op::DivideUp, pair)),
        _ => None,
    });
    let throw = separated_pair(opt(whole), 'd', alt((whole, '%'.value(100))))
        .verify(|(count, _)| *count != Some(0))
        .map(|(count, sides)| Dice::new(count.unwrap_or(1) as u32, sides as u32, 0).0);
    let constant = alt((whole, preceded('-', whole).map(|n| -n))).map(|n| Dice::flat(n).0);
    let bare = alt((extreme, rounded_up, delimited('(', sum, ')'), throw, constant));
    delimited(winnow::ascii::space0, bare, winnow::ascii::space0).parse_next(input)
}

/// Saturates, so that a huge number is refused for its size and not for its spelling.
fn whole(input: &mut &str) -> Parsed<i32> {
    digit1.map(|digits: &str| digits.parse().unwrap_or(i32::MAX)).parse_next(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolled(typed: &str, faces: &[u32]) -> i32 {
        let mut faces = faces.iter().copied();
        typed.parse::<Dice>().unwrap().roll(&mut |_| faces.next().unwrap())
    }

    #[test]
    fn expressions_follow_ordinary_arithmetic() {
        assert_eq!(rolled("2D4 + 2", &[1, 2]), 5);
        assert_eq!(rolled("d%", &[51]), 51);
        assert_eq!(rolled("10-(1d4+1)*2", &[3]), 2);
        assert_eq!(rolled("max(1, 1d4-2)", &[1]), 1);
        assert_eq!(rolled("3d4/(2d4+1)", &[2, 2, 3, 2, 3]), 1);
        assert_eq!(rolled("ceil(3d4/(2d4+1))", &[2, 2, 3, 2, 3]), 2);
    }

    #[test]
    fn unrollable_dice_are_refused_with_the_cause() {
        let deep = format!("{}1{}", "(".repeat(17), ")".repeat(17));
        for (typed, flaw) in [
            ("1d", Flaw::Syntax),
            ("1 2", Flaw::Syntax),
            ("999999999d6", Flaw::Count),
            ("600d6+600d6", Flaw::Count),
            ("1d0", Flaw::Sides),
            ("6/(1d4-1)", Flaw::Divisor),
            ("1000d1000", Flaw::Total),
            (&deep, Flaw::Length),
        ] {
            assert_eq!(read(typed), Err(flaw), "{typed}");
        }
    }
}
