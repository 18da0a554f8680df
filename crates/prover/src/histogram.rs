//! How many positions have each Grundy value, and the Walsh-Hadamard transform of that.
//!
//! A histogram is a decision diagram on the bits of the value whose leaves are integers. So one of
//! 2⁶⁴ values is small if it is regular, and so is its transform.

use std::collections::BTreeMap;

use dashu_int::IBig;
use foldhash::HashMap;
use outplay_base::{Budget, Claim, Error, Meter, Steps};

/// The steps of making one node, and the bytes that it takes with its entries in the tables.
const NODE_STEPS: Steps = 250;
const NODE_BYTES: u64 = 200;

/// A function from values to integers.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Histogram(usize);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Node {
    Constant(IBig),
    /// The highest bit that matters, and the functions where it is 0 and where it is 1.
    Split(u32, [Histogram; 2]),
}

pub(crate) struct Histograms {
    /// Each comes after its branches.
    nodes: Vec<Node>,
    unique: HashMap<Node, Histogram>,
    combined: HashMap<([Histogram; 2], bool), Histogram>,
    transformed: HashMap<(Histogram, u32), Histogram>,
    meter: Meter,
    claim: Claim,
}

/// The Walsh-Hadamard transform of a histogram: for each mask, the positions whose value has an even
/// number of its bits, less the others.
pub struct Spectrum {
    /// The bits of the masks.
    pub bits: u32,
    /// How many positions there are.
    pub positions: IBig,
    /// Each number that the transform takes, and for how many masks it does.
    pub lines: Vec<(IBig, IBig)>,
}

impl Spectrum {
    /// The spectrum of positions with these values, each given with how many have it.
    pub fn of(counts: &BTreeMap<u64, IBig>, budget: &Budget) -> Result<Self, Error> {
        let bits = counts.keys().next_back().map_or(0, |most| u64::BITS - most.leading_zeros());
        let mut histograms = Histograms::new(budget);
        let histogram = histograms.listed(&Vec::from_iter(counts), bits)?;
        histograms.spectrum(histogram, bits, counts.values().sum())
    }
}

impl Histograms {
    pub(crate) fn new(budget: &Budget) -> Self {
        let (nodes, unique, combined, transformed) = Default::default();
        let (meter, claim) = (budget.meter("nodes", NODE_STEPS), budget.claim("the histogram"));
        Self { nodes, unique, combined, transformed, meter, claim }
    }

    fn node(&mut self, node: Node) -> Histogram {
        *self.unique.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            Histogram(self.nodes.len() - 1)
        })
    }

    pub(crate) fn constant(&mut self, count: IBig) -> Histogram {
        self.node(Node::Constant(count))
    }

    /// The function that has these `branches` at a `bit` above all of theirs.
    pub(crate) fn split(&mut self, bit: u32, branches: [Histogram; 2]) -> Histogram {
        if branches[0] == branches[1] { branches[0] } else { self.node(Node::Split(bit, branches)) }
    }

    fn highest_bit(&self, histogram: Histogram) -> Option<u32> {
        if let Node::Split(bit, _) = self.nodes[histogram.0] { Some(bit) } else { None }
    }

    fn branches(&self, histogram: Histogram, bit: u32) -> [Histogram; 2] {
        match self.nodes[histogram.0] {
            Node::Split(own, branches) if own == bit => branches,
            _ => [histogram; 2],
        }
    }

    /// The histogram of these `counts`, whose values ascend and differ only in their lowest `bits`.
    fn listed(&mut self, counts: &[(&u64, &IBig)], bits: u32) -> Result<Histogram, Error> {
        self.meter.tick(1)?;
        let Some(bit) = bits.checked_sub(1).filter(|_| !counts.is_empty()) else {
            return Ok(
                self.constant(counts.first().map_or(IBig::ZERO, |(_, count)| (*count).clone()))
            );
        };
        let (low, high) =
            counts.split_at(counts.partition_point(|(value, _)| *value >> bit & 1 == 0));
        let branches = [self.listed(low, bit)?, self.listed(high, bit)?];
        Ok(self.split(bit, branches))
    }

    /// The sum of `both`, or their difference if it `subtracts`.
    pub(crate) fn combine(
        &mut self,
        both: [Histogram; 2],
        subtracts: bool,
    ) -> Result<Histogram, Error> {
        if let Some(&known) = self.combined.get(&(both, subtracts)) {
            return Ok(known);
        }
        self.meter.tick(1)?;
        self.claim.grow(NODE_BYTES)?;
        let result = match both.map(|histogram| &self.nodes[histogram.0]) {
            [Node::Constant(a), Node::Constant(b)] => {
                self.constant(if subtracts { a - b } else { a + b })
            }
            _ => {
                let bit =
                    self.highest_bit(both[0]).max(self.highest_bit(both[1])).expect("one is split");
                let [a, b] = both.map(|histogram| self.branches(histogram, bit));
                let branches = [
                    self.combine([a[0], b[0]], subtracts)?,
                    self.combine([a[1], b[1]], subtracts)?,
                ];
                self.split(bit, branches)
            }
        };
        self.combined.insert((both, subtracts), result);
        Ok(result)
    }

    fn transform(&mut self, histogram: Histogram, bits: u32) -> Result<Histogram, Error> {
        let Some(bit) = bits.checked_sub(1) else { return Ok(histogram) };
        if let Some(&known) = self.transformed.get(&(histogram, bits)) {
            return Ok(known);
        }
        let [low, high] = self.branches(histogram, bit);
        let halves = [self.transform(low, bit)?, self.transform(high, bit)?];
        let branches = [self.combine(halves, false)?, self.combine(halves, true)?];
        let result = self.split(bit, branches);
        self.transformed.insert((histogram, bits), result);
        Ok(result)
    }

    /// The spectrum of a `histogram` of so many `positions`, whose values have so many `bits`.
    pub(crate) fn spectrum(
        &mut self,
        histogram: Histogram,
        bits: u32,
        positions: IBig,
    ) -> Result<Spectrum, Error> {
        let root = self.transform(histogram, bits)?;
        // How many masks lead to each node. Half of those go down each branch.
        let (mut masks, mut lines) =
            (BTreeMap::from([(root.0, IBig::ONE << bits as usize)]), Vec::new());
        while let Some((node, count)) = masks.pop_last() {
            match &self.nodes[node] {
                Node::Constant(number) => lines.push((number.clone(), count)),
                Node::Split(_, branches) => branches
                    .iter()
                    .for_each(|branch| *masks.entry(branch.0).or_default() += &count >> 1),
            }
        }
        Ok(Spectrum { bits, positions, lines })
    }
}
