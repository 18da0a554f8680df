//! Reduced, ordered binary decision diagrams.
//!
//! A variable is `TRACKS * row + track`, and the lesser ones are nearer the root. An operation takes
//! time in the product of the sizes of its operands, and recurs once for each variable.

use std::collections::BTreeMap;

use dashu_int::IBig;
use outplay_base::{Budget, Claim, Error, Steps};

/// How many variables a row has.
pub(crate) const TRACKS: u32 = 64;

/// The steps of an operation that the cache does not have: in a table that is small, and in one of
/// so many nodes that each look at it waits for memory.
const SMALL_TABLE_STEPS: Steps = 50;
const LARGE_TABLE_STEPS: Steps = 130;
const MANY_NODES: usize = 1 << 18;

/// How many operations are counted together.
const STRIDE: u64 = 1 << 12;

/// A node of a weighted sum takes as long as so many operations.
const WEIGHING: u64 = 4;

/// A set of assignments. Equal sets are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Set(u32);

impl Set {
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(1);

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Node {
    pub(crate) variable: u32,
    /// The sets where the variable is 0, and where it is 1.
    pub(crate) branches: [Set; 2],
}

pub(crate) struct Diagrams {
    nodes: Vec<Node>,
    /// The nodes by their hashes, with linear probing.
    unique: Vec<Set>,
    /// Some results, each with its operands.
    cache: Vec<([u32; 3], Set)>,
    /// The sets of tracks that have been quantified. The cache knows them by their places.
    masks: Vec<u64>,
    operations: u64,
    /// The limit that has been met. The operation under way then gives nothing of use.
    stop: Option<Error>,
    budget: Budget,
    claim: Claim,
}

fn hash([a, b, c]: [u32; 3], length: usize) -> usize {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let two = (u64::from(a) << 32 | u64::from(b)).wrapping_mul(ODD).rotate_left(29);
    ((two ^ u64::from(c)).wrapping_mul(ODD) >> 32) as usize & (length - 1)
}

/// A variable of a weighted sum, with the least and the greatest sum of it and those below it.
struct Addend {
    variable: u32,
    weight: IBig,
    least: IBig,
    most: IBig,
}

/// The bounds that give one set, of which `None` is infinite.
struct Interval {
    from: Option<IBig>,
    to: Option<IBig>,
    set: Set,
}

impl Diagrams {
    pub(crate) fn new(budget: &Budget) -> Self {
        let leaf = |set: Set| Node { variable: u32::MAX, branches: [set; 2] };
        Self {
            nodes: vec![leaf(Set::EMPTY), leaf(Set::ALL)],
            unique: vec![Set::EMPTY; 1 << 14],
            cache: vec![Default::default(); 1 << 12],
            masks: Vec::new(),
            operations: 0,
            stop: None,
            budget: budget.clone(),
            claim: budget.claim("the proof"),
        }
    }

    pub(crate) fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The root of `set`, unless that is empty or holds all.
    pub(crate) fn root(&self, set: Set) -> Option<Node> {
        (set > Set::ALL).then(|| self.nodes[set.0 as usize])
    }

    fn place(&self, node: Node) -> usize {
        let key = [node.variable, node.branches[0].0, node.branches[1].0];
        let mut place = hash(key, self.unique.len());
        while !self.unique[place].is_empty() && self.nodes[self.unique[place].0 as usize] != node {
            place = (place + 1) & (self.unique.len() - 1);
        }
        place
    }

    fn node(&mut self, variable: u32, branches: [Set; 2]) -> Set {
        if branches[0] == branches[1] || self.stop.is_some() {
            return branches[0];
        }
        let node = Node { variable, branches };
        let place = self.place(node);
        let found = self.unique[place];
        if !found.is_empty() {
            return found;
        }
        let new = Set(self.nodes.len() as u32);
        self.nodes.push(node);
        self.unique[place] = new;
        if 2 * self.nodes.len() > self.unique.len() {
            self.grow();
        }
        new
    }

    #[cold]
    fn grow(&mut self) {
        let length = 4 * self.unique.len();
        if let Err(limit) = self.claim.resize(14 * length as u64) {
            self.stop = Some(limit);
            return;
        }
        self.unique = vec![Set::EMPTY; length];
        self.cache = vec![Default::default(); length / 4];
        for number in 2..self.nodes.len() {
            let place = self.place(self.nodes[number]);
            self.unique[place] = Set(number as u32);
        }
    }

    /// Counts so many operations, and says whether the work may go on.
    #[inline]
    fn count(&mut self, operations: u64) -> bool {
        self.operations += operations;
        if self.operations >= STRIDE && self.stop.is_none() {
            let is_large = self.nodes.len() > MANY_NODES;
            let each = if is_large { LARGE_TABLE_STEPS } else { SMALL_TABLE_STEPS };
            let steps = each * std::mem::take(&mut self.operations);
            self.stop = self.budget.spend(steps).err();
        }
        self.stop.is_none()
    }

    fn checked(&mut self, result: Set) -> Result<Set, Error> {
        self.count(1);
        self.stop.take().map_or(Ok(result), Err)
    }

    #[inline]
    fn cached(&mut self, key: [u32; 3], compute: impl FnOnce(&mut Self) -> Set) -> Set {
        let (known, result) = self.cache[hash(key, self.cache.len())];
        if known == key || !self.count(1) {
            return result;
        }
        let result = compute(self);
        if self.stop.is_none() {
            let place = hash(key, self.cache.len());
            self.cache[place] = (key, result);
        }
        result
    }

    /// The first variable of `sets`, and for each of its values what is left of them.
    #[inline]
    fn split<const N: usize>(&self, sets: [Set; N]) -> (u32, [[Set; N]; 2]) {
        let roots = sets.map(|set| self.nodes[set.0 as usize]);
        let first = roots.iter().fold(u32::MAX, |first, root| first.min(root.variable));
        let side = |value: usize| {
            std::array::from_fn(|i| match roots[i].variable == first {
                true => roots[i].branches[value],
                false => sets[i],
            })
        };
        (first, [side(0), side(1)])
    }

    /// Where `variable` is 1.
    pub(crate) fn variable(&mut self, variable: u32) -> Result<Set, Error> {
        let set = self.node(variable, [Set::EMPTY, Set::ALL]);
        self.checked(set)
    }

    /// `yes` within `test`, and `no` outside it.
    pub(crate) fn choose(&mut self, test: Set, yes: Set, no: Set) -> Result<Set, Error> {
        let set = self.chosen([test, yes, no]);
        self.checked(set)
    }

    fn chosen(&mut self, [test, yes, no]: [Set; 3]) -> Set {
        let yes = if yes == test { Set::ALL } else { yes };
        let no = if no == test { Set::EMPTY } else { no };
        match (test, yes, no) {
            (Set::ALL, ..) => yes,
            (Set::EMPTY, ..) => no,
            (_, Set::ALL, Set::EMPTY) => test,
            _ if yes == no => yes,
            _ => self.cached([test.0, yes.0, no.0], |this| {
                let (variable, [low, high]) = this.split([test, yes, no]);
                let branches = [this.chosen(low), this.chosen(high)];
                this.node(variable, branches)
            }),
        }
    }

    /// Where some values of the tracks in `mask` are in both `a` and `b`.
    pub(crate) fn exists(&mut self, mask: u64, a: Set, b: Set) -> Result<Set, Error> {
        let place = self.masks.iter().position(|&known| known == mask).unwrap_or_else(|| {
            self.masks.push(mask);
            self.masks.len() - 1
        });
        let set = self.quantified(mask, !(place as u32), [a, b]);
        self.checked(set)
    }

    fn quantified(&mut self, mask: u64, name: u32, [a, b]: [Set; 2]) -> Set {
        let (a, b) = (a.min(b), a.max(b));
        if a.is_empty() || b == Set::ALL {
            return a;
        }
        self.cached([a.0, b.0, name], |this| {
            let (variable, [low, high]) = this.split([a, b]);
            let is_bound = mask >> (variable % TRACKS) & 1 == 1;
            let low = this.quantified(mask, name, low);
            if is_bound && low == Set::ALL {
                return low;
            }
            let high = this.quantified(mask, name, high);
            if is_bound {
                this.chosen([low, Set::ALL, high])
            } else {
                this.node(variable, [low, high])
            }
        })
    }

    /// Where the `weights` of the variables that are 1 add up to at most `bound`. Each node is made
    /// once for the whole interval of bounds that give it.
    pub(crate) fn at_most(
        &mut self,
        mut weights: Vec<(u32, IBig)>,
        bound: IBig,
    ) -> Result<Set, Error> {
        weights.sort_by_key(|(variable, _)| std::cmp::Reverse(*variable));
        let last = Addend { variable: 0, weight: IBig::ZERO, least: IBig::ZERO, most: IBig::ZERO };
        let mut addends = vec![last];
        for (variable, weight) in weights {
            let below = &addends[addends.len() - 1];
            let least = &below.least + (&weight).min(&IBig::ZERO);
            let most = &below.most + (&weight).max(&IBig::ZERO);
            addends.push(Addend { variable, weight, least, most });
        }
        addends.reverse();
        let set = self.weighed(&addends, &mut vec![BTreeMap::new(); addends.len()], bound).set;
        self.checked(set)
    }

    fn weighed(
        &mut self,
        addends: &[Addend],
        known: &mut [BTreeMap<IBig, (IBig, Set)>],
        bound: IBig,
    ) -> Interval {
        let Addend { variable, weight, least, most } = &addends[0];
        if bound < *least || !self.count(WEIGHING) {
            return Interval { from: None, to: Some(least - 1), set: Set::EMPTY };
        } else if bound >= *most {
            return Interval { from: Some(most.clone()), to: None, set: Set::ALL };
        } else if let Some((from, (to, set))) = known[0].range(..=&bound).next_back()
            && bound <= *to
        {
            return Interval { from: Some(from.clone()), to: Some(to.clone()), set: *set };
        }
        let high = self.weighed(&addends[1..], &mut known[1..], &bound - weight);
        let low = self.weighed(&addends[1..], &mut known[1..], bound);
        let from = low.from.into_iter().chain(high.from.map(|from| from + weight)).max();
        let to = low.to.into_iter().chain(high.to.map(|to| to + weight)).min();
        let set = self.node(*variable, [low.set, high.set]);
        known[0].extend(from.clone().zip(to.clone()).map(|(from, to)| (from, (to, set))));
        Interval { from, to, set }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Variable `i` of six is on track `i % 2`.
    fn variable(i: u32) -> u32 {
        TRACKS * (i / 2) + i % 2
    }

    /// A bit for each assignment in `set`.
    fn truth_table(diagrams: &Diagrams, set: Set) -> u64 {
        let holds = |assignment: u32| {
            let mut rest = set;
            while let Some(Node { variable, branches }) = diagrams.root(rest) {
                rest =
                    branches[(assignment >> (variable / TRACKS * 2 + variable % 2)) as usize & 1];
            }
            !rest.is_empty()
        };
        (0..64).fold(0, |table, assignment| table | u64::from(holds(assignment)) << assignment)
    }

    #[test]
    fn operations_agree_with_truth_tables() {
        let (mut diagrams, mut rng) =
            (Diagrams::new(&Budget::default()), fastrand::Rng::with_seed(1));
        let mut known = vec![(Set::ALL, u64::MAX)];
        for _ in 0..3000 {
            let [a, b, c] = [(); 3].map(|()| known[rng.usize(..known.len())]);
            let (set, table) = match rng.u8(..3) {
                0 => (diagrams.choose(a.0, b.0, c.0), a.1 & b.1 | !a.1 & c.1),
                1 => {
                    let holds = |at: u32| {
                        (0..64).any(|other| {
                            (other ^ at) & 0b10_1010 == 0 && (a.1 & b.1) >> other & 1 == 1
                        })
                    };
                    (
                        diagrams.exists(1, a.0, b.0),
                        (0..64).fold(0, |all, at| all | u64::from(holds(at)) << at),
                    )
                }
                _ => {
                    let (weights, bound) = ([(); 6].map(|()| rng.i32(-9..9)), rng.i32(-12..12));
                    let sum =
                        |at: u32| (0..6).map(|i| weights[i] * (at >> i & 1) as i32).sum::<i32>();
                    let terms = (0..6).map(|i| (variable(i), weights[i as usize].into())).collect();
                    let table = (0..64).fold(0, |all, at| all | u64::from(sum(at) <= bound) << at);
                    (diagrams.at_most(terms, bound.into()), table)
                }
            };
            let set = set.unwrap();
            assert_eq!(truth_table(&diagrams, set), table);
            assert!(known.iter().all(|other| (other.0 == set) == (other.1 == table)));
            known.push((set, table));
        }
    }
}
