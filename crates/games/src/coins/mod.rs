//! Coin-turning games and their products.
//!
//! A position is worth the nim-sum of its heads, each taken alone. In a product, a move turns
//! every coin whose coordinates are turned by a move in each factor, and by the Tartan theorem a
//! head is worth the nim product of its coordinates' values. A row is a product of one factor.

mod lexicode;
mod line;
mod names;

use std::sync::Arc;

use outplay_base::Budget;
use outplay_search::{
    Basis, Error, Flow, Options, Picture, Player, Presentation, Ruleset, Shortcut, Theorems, Work,
    Working,
};
use outplay_values::{lowering_changes, nim_inverse, nim_product};

use crate::words::{call, joined, listed, quoted};
use line::{Line, Turned};
pub(crate) use names::{CORNERS, MOCK_TURTLES, RULER, TARTAN, TURN, TURTLES, TWINS};

/// The position after a move that turns more coins than this is not written.
const MAX_WRITTEN: f64 = 1e6;

/// The most rows or columns of coins that are drawn.
const MAX_DRAWN: u64 = 40;

struct Coins {
    name: &'static str,
    head: String,
    factors: Vec<Line>,
    /// Whether a head is written as a list of coordinates, even if it has only one.
    is_product: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heads {
    /// The coordinates of each head, one head after another, in ascending order.
    coordinates: Arc<[u64]>,
    /// The length of the row, if it was given as a string.
    row: Option<usize>,
}

/// Takes the coins that a move turns along each axis.
type Visit<'a> = &'a mut dyn FnMut(&[Turned]) -> Flow;

impl Coins {
    fn heads<'a>(&self, heads: &'a Heads) -> std::slice::Chunks<'a, u64> {
        heads.coordinates.chunks(self.factors.len())
    }

    fn values(&self, head: &[u64], budget: &Budget) -> Result<Vec<u64>, Error> {
        self.factors.iter().zip(head).map(|(line, &place)| line.value(place, budget)).collect()
    }

    fn head_value(&self, head: &[u64], budget: &Budget) -> Result<u64, Error> {
        let mut factors = self.factors.iter().zip(head);
        factors
            .try_fold(1, |product, (line, &at)| Ok(nim_product(product, line.value(at, budget)?)))
    }

    fn value(&self, heads: &Heads, budget: &Budget) -> Result<u64, Error> {
        self.heads(heads).try_fold(0, |total, head| Ok(total ^ self.head_value(head, budget)?))
    }

    fn coin_name(&self, head: &[u64]) -> String {
        if self.is_product { format!("[{}]", joined(head, ", ")) } else { joined(head, "") }
    }

    /// Visits every way to go on from `chosen` with a move along each of the first `axes` axes.
    fn each_move(
        &self,
        head: &[u64],
        axes: usize,
        chosen: &mut Vec<Turned>,
        visit: Visit<'_>,
    ) -> Flow {
        let axis = chosen.len();
        if axis == axes {
            return visit(chosen);
        }
        self.factors[axis].moves(head[axis], &mut |turned| {
            chosen.push(turned);
            let flow = self.each_move(head, axes, chosen, visit);
            chosen.pop();
            flow
        })
    }

    /// Visits the moves from `head` that turn coins worth `change` in all, by trying every move
    /// along all axes but the last and dividing.
    fn each_move_worth(&self, head: &[u64], change: u64, work: &Work, visit: Visit<'_>) -> Flow {
        let last = self.factors.len() - 1;
        self.each_move(head, last, &mut Vec::new(), &mut |chosen| {
            work.spend(8)?;
            let mut product = 1;
            for (line, turned) in self.factors.iter().zip(chosen) {
                product = nim_product(product, line.worth(turned, work.budget())?);
            }
            let Some(inverse) = nim_inverse(product) else { return Ok(()) };
            self.factors[last].moves_worth(
                head[last],
                nim_product(change, inverse),
                work,
                &mut |turned| visit(&[chosen, &[turned]].concat()),
            )
        })
    }

    /// One move from `head` that turns coins worth `change`, which must lower its value.
    fn one_move_worth(&self, head: &[u64], change: u64, work: &Work) -> Result<Vec<Turned>, Error> {
        let changes = lowering_changes(&self.values(head, work.budget())?, change);
        let axes = self.factors.iter().zip(head).zip(changes);
        axes.map(|((line, &place), change)| line.one_move_worth(place, change, work)).collect()
    }

    /// Offers the move that turns the product of `turned`.
    fn offer(&self, from: &Heads, turned: &[Turned], out: &mut Options<'_, Heads>) -> Flow {
        let text = |_| match turned {
            [row] if !self.is_product => format!("turn {row}"),
            _ => format!(
                "turn the product of {}",
                listed(&Vec::from_iter(turned.iter().map(|axis| format!("({axis})"))))
            ),
        };
        if turned.iter().map(Turned::count).product::<f64>() > MAX_WRITTEN {
            return out.add_unwritten(text);
        }
        let mut coins = vec![Vec::new()];
        for axis in turned {
            let longer = |coin: &Vec<u64>| {
                Vec::from_iter(axis.places().map(|at| [coin, &[at][..]].concat()))
            };
            coins = coins.iter().flat_map(longer).collect();
        }
        let mut all = Vec::from_iter(self.heads(from).chain(coins.iter().map(Vec::as_slice)));
        out.work().spend(all.len() as u64 / 8)?;
        all.sort();
        let heads = all.chunk_by(|a, b| a == b).filter(|same| same.len() == 1);
        let coordinates = heads.flat_map(|same| same[0]).copied().collect();
        out.add(&[Heads { coordinates, row: from.row }], text)
    }

    /// Offers one move from each head that surely has one, and then looks for all.
    fn offer_worth(&self, from: &Heads, target: u64, out: &mut Options<'_, Heads>) -> Flow {
        let (work, budget) = (out.work(), out.work().budget());
        let change = self.value(from, budget)? ^ target;
        for head in self.heads(from) {
            let value = self.head_value(head, budget)?;
            if value ^ change < value {
                self.offer(from, &self.one_move_worth(head, change, work)?, out)?;
            }
        }
        self.heads(from).try_for_each(|head| {
            self.each_move_worth(head, change, work, &mut |turned| self.offer(from, turned, out))
        })
    }
}

impl Ruleset for Coins {
    type Position = Heads;

    fn name(&self, _: &Heads) -> &str {
        self.name
    }

    fn options(&self, from: &Heads, _: Player, out: &mut Options<'_, Heads>) -> Flow {
        self.heads(from).try_for_each(|head| {
            self.each_move(head, head.len(), &mut Vec::new(), &mut |turned| {
                if turned.iter().map(Turned::count).product::<f64>() > MAX_WRITTEN {
                    let reason = format!(
                        "a move in this {} position turns too many coins to search",
                        self.name
                    );
                    return Err(Error::out_of_reach(reason, "ask about a smaller position").into());
                }
                self.offer(from, turned, out)
            })
        })
    }

    fn write(&self, parts: &[Heads]) -> String {
        let write = |heads: &Heads| match heads.row {
            Some(length) => {
                let mut row = vec!['T'; length];
                heads.coordinates.iter().for_each(|&place| row[place as usize] = 'H');
                call(&self.head, [quoted(&String::from_iter(row))])
            }
            None => call(&self.head, self.heads(heads).map(|head| self.coin_name(head))),
        };
        joined(parts.iter().map(write), " + ")
    }

    fn heap_bytes(&self, heads: &Heads) -> usize {
        size_of_val(&*heads.coordinates) + 16
    }

    fn estimated_moves(&self, heads: &Heads) -> f64 {
        let along = |(line, &place): (&Line, &u64)| line.estimated_moves(place);
        self.heads(heads)
            .map(|head| self.factors.iter().zip(head).map(along).product::<f64>())
            .sum()
    }

    fn theorems(&self) -> &impl Theorems<Heads> {
        self
    }

    fn presentation(&self) -> &impl Presentation<Heads> {
        self
    }
}

impl Theorems<Heads> for Coins {
    fn shortcut(&self, heads: &Heads, budget: &Budget) -> Result<Shortcut<Heads>, Error> {
        Ok(self.value(heads, budget)?.into())
    }

    fn basis(&self, _: &Heads) -> Basis {
        Basis::Theorem(if self.is_product {
            "the Tartan theorem"
        } else {
            "the nim-sum of the heads"
        })
    }

    fn options_worth(
        &self,
        from: &Heads,
        target: u64,
        out: &mut Options<'_, Heads>,
    ) -> Option<Flow> {
        Some(self.offer_worth(from, target, out))
    }
}

impl Presentation<Heads> for Coins {
    fn picture(&self, heads: &Heads) -> Picture {
        let end = |axis: usize| self.heads(heads).map(|head| head[axis].saturating_add(1)).max();
        let (rows, columns) = match self.factors.len() {
            1 => (Some(1), heads.row.map(|length| length as u64).or_else(|| end(0))),
            2 => (end(0), end(1)),
            _ => (None, None),
        };
        let Some((rows, columns)) = rows.zip(columns).filter(|(r, c)| *r.max(c) <= MAX_DRAWN)
        else {
            return Picture::None;
        };
        let mut coins = vec![vec!['T'; columns as usize]; rows as usize];
        for head in self.heads(heads) {
            let (column, row) = head.split_last().expect("a game has a factor");
            coins[row.first().map_or(0, |&row| row as usize)][*column as usize] = 'H';
        }
        Picture::Coins(coins.into_iter().map(String::from_iter).collect())
    }

    fn explain(&self, heads: &Heads, budget: &Budget) -> Vec<Working> {
        let heads = Vec::from_iter(self.heads(heads));
        let values = heads.iter().map(|head| self.head_value(head, budget));
        let Ok(values) = values.collect::<Result<Vec<u64>, _>>() else { return Vec::new() };
        let mut working = vec![Working::text(
            "Each head is a game of its own: a second head on one coin would cancel the first, as turning that coin does. So the position is worth the XOR of its heads.",
        )];
        if self.is_product {
            let rows = heads.iter().zip(&values).map(|(head, product)| {
                let along = self.values(head, budget).unwrap_or_default();
                [self.coin_name(head), listed(&along), product.to_string()]
            });
            working.extend([
                Working::text("By the Tartan theorem a head is worth the nim product of its values along the axes."),
                Working::table(["head at", "values along the axes", "nim product"], rows, []),
            ]);
        }
        working.push(Working::xor_table(["head at", "value"], &values, |index| {
            self.coin_name(heads[index])
        }));
        working
    }
}
