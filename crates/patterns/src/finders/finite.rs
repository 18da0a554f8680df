//! Games with only finitely many losing positions, or winning ones.

use outplay_notation::ir::{Expr, Operator};
use outplay_prover::Formula;

use super::{Data, Finder};
use crate::code::Code;
use crate::formula::condition::and;
use crate::formula::expr::{choice, number, variable, with_constant};
use crate::model::Model;
use crate::words::{Words, series, tuple};
use crate::{Point, Quantity};

/// How far a table must reach, for a set with the member `x`. A set that thins out slowly, so that
/// a member comes late, needs a wider margin.
fn reach(x: u64) -> u64 {
    (x + 1) * (x / 256).max(3)
}

const MOST_MEMBERS: usize = 200;

pub(super) struct FiniteSets;

impl Finder for FiniteSets {
    fn fit(&self, Data { grid, of, .. }: Data<'_>) -> Option<Box<dyn Model>> {
        let usual = grid.known().last().filter(|_| of == Quantity::Losing)?.1;
        let (sides, mut members) = (grid.sides(), Vec::new());
        for (point, _) in grid.known().filter(|&(_, value)| value != usual) {
            let is_near = point.iter().zip(sides.iter()).all(|(&x, &side)| reach(x) <= side);
            if !is_near || members.len() == MOST_MEMBERS {
                return None;
            }
            members.push(point);
        }
        (!members.is_empty()).then(|| Box::new(FiniteSet { members, usual }) as _)
    }
}

struct FiniteSet {
    members: Vec<Point>,
    /// The outcome of all other positions.
    usual: u64,
}

impl Model for FiniteSet {
    fn kind(&self) -> &'static str {
        "finite"
    }

    fn value(&self, at: Point) -> Option<u64> {
        Some(self.usual ^ u64::from(self.members.contains(&at)))
    }

    fn size(&self) -> usize {
        2 + self.members.len() / 4
    }

    fn text(&self, words: Words<'_>) -> String {
        let members = series(self.members.iter().map(|member| tuple(member)), "or");
        let when = if self.usual == 0 { "except" } else { "exactly" };
        format!("losing {when} when {} is {members}", tuple(words.names))
    }

    fn write(&self, code: &mut Code) {
        let (names, usual) = (code.names.clone(), self.usual);
        code.table("members", self.members.iter().flat_map(|member| member.iter()));
        let same = names.iter().enumerate().map(|(i, x)| match i {
            0 => format!("members[place] == {x}"),
            _ => format!("members[place + {i}] == {x}"),
        });
        code.add(format!(
            "let place = 0
            while place < {} {{
                if {} {{
                    answer {}
                }}
                place += {}
            }}
            answer {usual}",
            self.members.len() * names.len(),
            Vec::from_iter(same).join(" and "),
            1 - usual,
            names.len(),
        ));
    }

    fn formula(&self) -> Option<Formula> {
        let is_it = |member: &Point| {
            let same = member
                .iter()
                .enumerate()
                .map(|(axis, &x)| with_constant(variable(axis), Operator::Equal, x));
            same.fold(number(true), and)
        };
        let unless =
            |rest: Expr, member: &Point| choice(is_it(member), number(self.usual ^ 1), rest);
        Some(Formula::Expression(self.members.iter().fold(number(self.usual), unless)))
    }

    fn hints(&self, _at: Point, _target: u64) -> Vec<u64> {
        self.members.iter().rev().flat_map(|member| member.iter().copied()).collect()
    }
}
