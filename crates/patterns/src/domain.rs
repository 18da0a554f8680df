//! The positions that a pattern speaks of: often all, or those such as `1 <= l <= r`.

use std::cmp::Ordering;

use outplay_notation::ir::{Expr, Operator};

use crate::formula::condition::and;
use crate::formula::expr::{binary, number, variable};
use crate::{Point, Shape};

/// A set of the ways in which two numbers may compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Orders(u8);

impl Orders {
    const ANY: Self = Self(0b111);
    const DISTINCT: Self = Self(0b101);
    const EACH: [Ordering; 3] = [Ordering::Equal, Ordering::Less, Ordering::Greater];

    fn only(order: Ordering) -> Self {
        Self(1 << (order as i8 + 1))
    }

    fn allow(self, order: Ordering) -> bool {
        self.0 & Self::only(order).0 != 0
    }

    fn symbol(self) -> &'static str {
        ["", "<", "==", "<=", ">", "!=", ">=", ""][usize::from(self.0)]
    }
}

/// A least value for each variable, and how some pairs of them compare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    least: Point,
    pairs: Vec<(usize, usize, Orders)>,
}

impl Domain {
    pub(crate) fn whole(variables: usize) -> Self {
        Self::starting_at(variables, 0)
    }

    fn starting_at(variables: usize, least: u64) -> Self {
        Self { least: (0..variables).map(|_| least).collect(), pairs: Vec::new() }
    }

    /// The domains to try, the widest first. A `focus` decides how the narrow ones are ordered.
    pub(crate) fn candidates(shape: &Shape, focus: Option<Point>) -> Vec<Self> {
        let variables = shape.names.len();
        let mut domains = vec![Self::whole(variables), Self::starting_at(variables, 1)];
        if variables == 1 {
            domains.push(Self::starting_at(1, 4));
            return domains;
        }
        // In misère play above all, the first few rows and columns follow rules of their own.
        domains.extend((variables == 2 && shape.misere).then(|| Self::starting_at(2, 3)));
        let all = Vec::from_iter((0..variables).flat_map(|j| (0..j).map(move |i| (i, j))));
        let fixed = all.iter().filter(|&&(i, j)| shape.parameters[i] && shape.parameters[j]);
        let fixed = Vec::from_iter(fixed.copied());
        let with = |pairs: &[(usize, usize)], orders: &dyn Fn(usize, usize) -> Orders| Self {
            pairs: pairs.iter().map(|&(i, j)| (i, j, orders(i, j))).collect(),
            ..Self::starting_at(variables, 1)
        };
        if fixed.is_empty() {
            domains.push(with(&all, &|_, _| Orders::DISTINCT));
        }
        let ordered = if fixed.is_empty() { &all } else { &fixed };
        match focus {
            Some(at) => domains.push(with(ordered, &|i, j| Orders::only(at[i].cmp(&at[j])))),
            None => domains.extend(
                [Ordering::Less, Ordering::Greater]
                    .map(|order| with(ordered, &|_, _| Orders::only(order))),
            ),
        }
        domains
    }

    /// Whether it says how some variables compare.
    pub(crate) fn is_ordered(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// The variables that it has on one side of another.
    pub(crate) fn one_sided(&self) -> impl Iterator<Item = usize> {
        let is_two_sided =
            |orders: Orders| orders.allow(Ordering::Less) && orders.allow(Ordering::Greater);
        self.pairs.iter().filter(move |pair| !is_two_sided(pair.2)).flat_map(|&(i, j, _)| [i, j])
    }

    /// The comparisons of variables that hold only outside it.
    pub(crate) fn violations(&self, names: &[String]) -> Vec<String> {
        let negation = |orders: Orders| Orders(orders.0 ^ Orders::ANY.0).symbol();
        self.pairs
            .iter()
            .map(|&(i, j, by)| format!("{} {} {}", names[i], negation(by), names[j]))
            .collect()
    }

    pub(crate) fn least(&self) -> Point {
        self.least
    }

    pub(crate) fn contains(&self, point: &[u64]) -> bool {
        point.iter().zip(self.least.iter()).all(|(x, least)| x >= least)
            && self.pairs.iter().all(|&(i, j, orders)| orders.allow(point[i].cmp(&point[j])))
    }

    /// Drops each condition that can go. `extends` says whether what holds on one domain holds on
    /// the rest of a wider one.
    pub(crate) fn widened(mut self, extends: impl Fn(&Self, &Self) -> bool) -> Self {
        for pair in 0..self.pairs.len() {
            for order in Orders::EACH {
                let mut wider = self.clone();
                wider.pairs[pair].2.0 |= Orders::only(order).0;
                if wider != self && extends(&self, &wider) {
                    self = wider;
                }
            }
        }
        self.pairs.retain(|&(.., orders)| orders != Orders::ANY);
        for axis in 0..self.least.len() {
            while let Some(lower) = self.least[axis].checked_sub(1) {
                let wider = Self { least: self.least.with(axis, lower), ..self.clone() };
                if !extends(&self, &wider) {
                    break;
                }
                self = wider;
            }
        }
        self
    }

    /// The condition that holds in it.
    pub(crate) fn condition(&self) -> Expr {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        let bounds = self.least.iter().enumerate().filter(|&(_, &least)| least > 0);
        let bounds = bounds.map(|(axis, &least)| binary(AtLeast, [variable(axis), number(least)]));
        let pairs = self.pairs.iter().map(|&(i, j, Orders(orders))| {
            let comparison =
                [Less, Equal, AtMost, Greater, Unequal, AtLeast][usize::from(orders) - 1];
            binary(comparison, [i, j].map(variable))
        });
        bounds.chain(pairs).fold(number(true), and)
    }

    /// Its conditions, of which the whole domain has none.
    pub(crate) fn conditions(&self, names: &[String]) -> Vec<String> {
        let bounds = names.iter().zip(self.least.iter()).filter(|&(_, &least)| least > 0);
        let pairs = self.pairs.iter();
        bounds
            .map(|(name, least)| format!("{name} >= {least}"))
            .chain(pairs.map(|&(i, j, by)| format!("{} {} {}", names[i], by.symbol(), names[j])))
            .collect()
    }
}
