//! 2-regular functions: those whose subsequences n → 2ᵉn + r span a space of few dimensions.
//!
//! The subsequences are taken in turn, and each either joins the basis or is a linear combination
//! of it. Those combinations then give every value from its binary digits.

use outplay_values::primes::gcd;

use super::{Data, Finder};
use crate::Point;
use crate::code::Code;
use crate::model::Model;
use crate::table::{Grid, points};
use crate::words::{Words, linear};

/// The most subsequences in the basis.
const MOST_RANK: usize = 14;

/// The most cells on which a combination is found.
const MOST_CELLS: f64 = 256.0;

/// Coefficients are fractions with a denominator up to this.
const MOST_DENOMINATOR: i128 = 12;

/// What is left of a vector counts as nothing if it is this small beside the vector.
const TOLERANCE: f64 = 1e-9;

pub(super) struct RegularSequences;

#[derive(Clone, Copy)]
enum Member {
    One,
    Variable(usize),
    /// x → g(2^`depth` · x + `low`).
    Subsequence {
        depth: u32,
        low: Point,
    },
}

impl Member {
    fn value(self, grid: &Grid, at: Point) -> Option<i128> {
        Some(match self {
            Self::One => 1,
            Self::Variable(axis) => at[axis].into(),
            Self::Subsequence { depth, low } => {
                let point = at.iter().zip(low.iter()).map(|(x, low)| (x << depth) + low);
                grid.get(&Point::from_iter(point))?.unwrap_or(0).into()
            }
        })
    }

    /// x → self(2x + `digits`), for a subsequence.
    fn refined(self, digits: usize) -> Option<Self> {
        let Self::Subsequence { depth, low } = self else { return None };
        let low =
            (0..).zip(low.iter()).map(|(axis, low)| low + ((digits as u64 >> axis & 1) << depth));
        Some(Self::Subsequence { depth: depth + 1, low: low.collect() })
    }

    fn text(self, words: Words<'_>) -> String {
        match self {
            Self::One => String::new(),
            Self::Variable(axis) => words.names[axis].clone(),
            Self::Subsequence { depth, low } => {
                let argument = |(x, &low): (&String, &u64)| {
                    linear([(1 << depth, x.as_str()), (low.into(), "")])
                };
                words
                    .at(Vec::from_iter(words.names.iter().zip(low.iter()).map(argument)).join(", "))
            }
        }
    }
}

/// The coefficients that make the last vector from the others, by Gram and Schmidt's method.
/// They are only a guess until the model has been checked in integers.
fn combination(vectors: Vec<Vec<f64>>) -> Option<Vec<f64>> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let count = vectors.len();
    // Orthogonal vectors, each with how it is made from the given ones.
    let mut orthogonal: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
    for (index, mut vector) in vectors.into_iter().enumerate() {
        let (before, mut recipe) = (dot(&vector, &vector), vec![0.0; count]);
        recipe[index] = 1.0;
        for (other, made) in &orthogonal {
            let share = dot(&vector, other) / dot(other, other);
            vector.iter_mut().zip(other).for_each(|(x, y)| *x -= share * y);
            recipe.iter_mut().zip(made).for_each(|(x, y)| *x -= share * y);
        }
        if dot(&vector, &vector) > before * TOLERANCE * TOLERANCE {
            orthogonal.push((vector, recipe));
        } else if index + 1 == count {
            return Some(recipe[..index].iter().map(|x| -x).collect());
        }
    }
    None
}

impl Finder for RegularSequences {
    fn fit(&self, Data { grid, of, .. }: Data<'_>) -> Option<Box<dyn Model>> {
        let axes = Some(grid.sides().len()).filter(|_| of.is_numeric())?;
        let origin = Point::from_iter((0..axes).map(|_| 0));
        let mut basis = vec![Member::Subsequence { depth: 0, low: origin }];
        basis.extend((0..axes).map(Member::Variable).chain([Member::One]));
        let longest = MOST_CELLS.powf(1.0 / axes as f64).ceil() as u64;
        // For each member and each choice of digits, its value at 2x + digits from the basis at x.
        let mut rows: Vec<Vec<f64>> = Vec::new();
        while let Some(&member) = basis.get(rows.len() >> axes) {
            let digits = rows.len() % (1 << axes);
            let mut row = vec![0.0; basis.len()];
            match (member, member.refined(digits)) {
                (_, Some(refined @ Member::Subsequence { depth, .. })) => {
                    let sides = Point::from_iter(
                        grid.sides().iter().map(|side| longest.min(side >> depth)),
                    );
                    if sides.iter().product::<u64>() < 2 * basis.len() as u64 + 4
                        || basis.len() > MOST_RANK + axes
                    {
                        return None;
                    }
                    let vector = |member: &Member| {
                        points(sides).map(|x| Some(member.value(grid, x)? as f64)).collect()
                    };
                    match combination(
                        basis.iter().chain([&refined]).map(vector).collect::<Option<_>>()?,
                    ) {
                        Some(found) => row = found,
                        None => {
                            basis.push(refined);
                            row.push(1.0);
                        }
                    }
                }
                (Member::Variable(axis), _) => {
                    (row[1 + axis], row[1 + axes]) = (2.0, (digits >> axis & 1) as f64)
                }
                _ => row[1 + axes] = 1.0,
            }
            rows.push(row);
        }
        let is_whole = |x: f64| (x - x.round()).abs() < 1e-5 && x.abs() < 1e4;
        let denominator = (1..=MOST_DENOMINATOR)
            .find(|&d| rows.iter().flatten().all(|x| is_whole(x * d as f64)))?;
        let whole = |row: &Vec<f64>| {
            Vec::from_iter(
                (0..basis.len())
                    .map(|i| (row.get(i).unwrap_or(&0.0) * denominator as f64).round() as i128),
            )
        };
        let rows = rows.iter().map(whole).collect();
        let first = basis.iter().map(|member| member.value(grid, origin)).collect::<Option<_>>()?;
        Some(Box::new(Regular { axes, basis, first, rows, denominator }))
    }
}

struct Regular {
    axes: usize,
    /// The function itself comes first.
    basis: Vec<Member>,
    /// The basis at the origin.
    first: Vec<i128>,
    rows: Vec<Vec<i128>>,
    denominator: i128,
}

impl Regular {
    /// The subsequences that are not in the basis, each with its combination.
    fn relations(&self) -> impl Iterator<Item = (Member, &Vec<i128>)> {
        let refined = self.rows.iter().enumerate().filter_map(|(index, row)| {
            Some((self.basis[index >> self.axes].refined(index % (1 << self.axes))?, row))
        });
        refined.filter(|(member, _)| {
            !self.basis.iter().any(|known| match (known, member) {
                (
                    Member::Subsequence { depth: a, low: x },
                    Member::Subsequence { depth: b, low: y },
                ) => (a, x) == (b, y),
                _ => false,
            })
        })
    }
}

impl Model for Regular {
    fn kind(&self) -> &'static str {
        "regular"
    }

    fn value(&self, at: Point) -> Option<u64> {
        let (mut now, mut next) = (self.first.clone(), self.first.clone());
        for place in (0..u64::BITS - at.iter().fold(0, |all, x| all | x).leading_zeros()).rev() {
            let digits =
                at.iter().rev().fold(0, |digits, x| digits << 1 | (x >> place & 1) as usize);
            for (member, value) in next.iter_mut().enumerate() {
                let terms = self.rows[member << self.axes | digits].iter().zip(&now);
                let mut terms = terms.filter(|&(&factor, _)| factor != 0);
                *value = terms
                    .try_fold(0i128, |sum, (factor, x)| sum.checked_add(factor.checked_mul(*x)?))?;
                if self.denominator > 1 {
                    *value = Some(*value).filter(|value| value % self.denominator == 0)?
                        / self.denominator;
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        now[0].try_into().ok()
    }

    fn steps(&self, at: Point) -> u64 {
        at.bits() * (self.basis.len() as u64).pow(2) * 2
    }

    fn size(&self) -> usize {
        self.relations().map(|(_, row)| 5 + 3 * row.iter().filter(|&&c| c != 0).count()).sum()
    }

    fn text(&self, words: Words<'_>) -> String {
        let names = Vec::from_iter(self.basis.iter().map(|member| member.text(words)));
        let relations = self.relations().map(|(member, row)| {
            let sizes = row.iter().chain([&self.denominator]).map(|x| x.unsigned_abs() as u64);
            let common = i128::from(sizes.fold(0, gcd));
            let row = row.iter().map(|x| x / common);
            let mut terms = Vec::from_iter(row.zip(names.iter().map(String::as_str)));
            terms[1..].rotate_left(self.axes + 1);
            format!(
                "{} = {}",
                linear([(self.denominator / common, member.text(words).as_str())]),
                linear(terms)
            )
        });
        let first = self.basis.iter().zip(&self.first).filter_map(|(member, value)| {
            let Member::Subsequence { low, .. } = member else { return None };
            Some(format!("{} = {value}", words.at(crate::words::list(low.iter()))))
        });
        let mut first = Vec::from_iter(first);
        first.sort();
        first.dedup();
        format!("{}, from {}", Vec::from_iter(relations).join(", "), first.join(", "))
    }

    fn write(&self, code: &mut Code) {
        let (rank, choices, denominator) = (self.basis.len(), 1 << self.axes, self.denominator);
        let digits = code
            .names
            .iter()
            .enumerate()
            .map(|(i, x)| format!("(({x} >> place) & 1) * {}", 1 << i));
        let digits = Vec::from_iter(digits).join(" + ");
        code.widen();
        code.table("rows", self.rows.iter().flatten());
        code.table("first", &self.first);
        // Each place of the digits has its own stretch of `values`, the highest last.
        code.add(format!(
            "array values[{}]
            let cell = {}
            while cell >= 0 {{
                let place = cell / {rank}
                let member = cell % {rank}
                if place == 64 {{
                    values[cell] = first[member]
                }} else {{
                    let row = (member * {choices} + {digits}) * {rank}
                    let other = 0
                    while other < {rank} {{
                        values[cell] += rows[row + other] * values[(place + 1) * {rank} + other]
                        other += 1
                    }}
                    values[cell] = values[cell] / {denominator}
                }}
                cell -= 1
            }}
            answer values[0]",
            65 * rank,
            65 * rank - 1,
        ));
    }
}
