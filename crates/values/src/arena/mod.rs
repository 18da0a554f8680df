//! A store of canonical forms, each held once, so that equal games have equal ids.
//!
//! A value enters together with its negative. That makes negation free, and lets one remembered
//! comparison or sum serve its mirror image too.

mod atomic_weight;
mod canonical;
mod comparisons;
mod cut;
mod order;
mod stem;
mod sum;
mod transfer;

use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use outplay_base::{Budget, Claim, Error, Meter};

use self::cut::Cut;
use crate::{ByPlayer, Dyadic, Nus, Player};

/// Operations between two looks at the limits, and the steps of each.
const STRIDE: u32 = 1 << 10;
const OPERATION_STEPS: u64 = 100;

/// Tables of more bytes than this miss the cache, and an operation costs so many times more.
const CACHED_BYTES: usize = 32 << 20;
const MISS_FACTOR: u64 = 5;

/// A value in one [`Arena`]. Ids are ordered by age, which is not the order of games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(u32);

impl Id {
    /// Zero, in every arena.
    pub const ZERO: Self = Self(0);

    /// Its place among the ids of its arena, which leave no gaps.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Node {
    stops: ByPlayer<Cut>,
    /// In the pool, Left's options lie between the first two places and Right's between the last.
    /// A number has none, and those of any other [`Nus`] are listed when first needed.
    places: [u32; 3],
    negative: Id,
    /// Its place among the literals, or `BRACES`.
    literal: u32,
    /// A nimber that is remote from it: greater than any that play can reach.
    remote: u64,
}

const BRACES: u32 = u32::MAX;

impl Node {
    #[inline]
    fn span(&self, player: Player) -> Range<usize> {
        self.places[player as usize] as usize..self.places[player as usize + 1] as usize
    }
}

/// The values that one solver has met, and what it has learnt of them.
#[derive(Debug)]
pub struct Arena {
    nodes: Vec<Node>,
    pool: Vec<Id>,
    literals: Vec<Nus>,
    by_literal: HashMap<Nus, Id>,
    by_options: HashTable<Id>,
    hasher: DefaultHashBuilder,
    order: order::Memory,
    canonical: canonical::Memory,
    sums: sum::Memory,
    stems: HashMap<(Option<Player>, Id), Id>,
    digit_bytes: usize,
    steps: u32,
    meter: Meter,
    claim: Claim,
}

impl Arena {
    /// An arena whose work and memory count against `budget`.
    pub fn new(budget: &Budget) -> Self {
        let mut arena = Self {
            nodes: Vec::new(),
            pool: Vec::new(),
            literals: Vec::new(),
            by_literal: HashMap::new(),
            by_options: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            order: order::Memory::default(),
            canonical: canonical::Memory::default(),
            sums: sum::Memory::default(),
            stems: HashMap::new(),
            digit_bytes: 0,
            steps: 0,
            meter: budget.meter("operations on values", OPERATION_STEPS),
            claim: budget.claim("the store of values"),
        };
        arena.literal(&Nus::default());
        arena
    }

    /// The id of a number with ups and a nimber.
    pub fn literal(&mut self, nus: &Nus) -> Id {
        if let Some(&id) = self.by_literal.get(nus) {
            return id;
        }
        let mirror = -nus;
        let known = (!nus.is_number()).then(|| self.number(nus.number.clone()));
        let id = self.next_id();
        let negative = Id(id.0 + u32::from(mirror != *nus));
        let numbers = known.map_or([id, negative], |number| [number, self.negative(number)]);
        self.push_literal(nus.clone(), numbers[0], negative);
        if negative != id {
            self.push_literal(mirror, numbers[1], id);
        }
        id
    }

    /// The id of a number.
    pub fn number(&mut self, number: Dyadic) -> Id {
        self.literal(&number.into())
    }

    /// The id of `*star`.
    pub fn nimber(&mut self, star: u64) -> Id {
        self.literal(&Nus::nimber(star))
    }

    /// The negative of `g`.
    #[inline]
    pub fn negative(&self, g: Id) -> Id {
        self.node(g).negative
    }

    /// What `g` is, if it is a number with ups and a nimber.
    #[inline]
    pub fn as_literal(&self, g: Id) -> Option<&Nus> {
        self.literals.get(self.node(g).literal as usize)
    }

    /// The least nimber from which on all are alike when added to `g` or compared with it.
    pub fn remote_star(&self, g: Id) -> u64 {
        self.node(g).remote
    }

    #[inline]
    fn node(&self, g: Id) -> &Node {
        &self.nodes[g.0 as usize]
    }

    fn next_id(&self) -> Id {
        Id(self.nodes.len() as u32)
    }

    #[inline]
    fn is_number(&self, g: Id) -> bool {
        self.node(g).stops[Player::Left].number() == g
    }

    fn push_literal(&mut self, nus: Nus, number: Id, negative: Id) {
        self.digit_bytes += 2 * nus.number.bytes();
        self.by_literal.insert(nus.clone(), self.next_id());
        self.nodes.push(Node {
            stops: Cut::stops_of(&nus, number),
            places: [0; 3],
            negative,
            literal: self.literals.len() as u32,
            remote: if nus.is_number() { 1 } else { (nus.star | 1).saturating_add(1) },
        });
        self.literals.push(nus);
    }

    /// The id of the canonical form with these `options`, which is no literal.
    fn intern(&mut self, options: &mut ByPlayer<Vec<Id>>) -> Id {
        if let Some(id) = self.find(options) {
            return id;
        }
        let id = self.push_braces(options);
        options.0.swap(0, 1);
        for option in options.0.iter_mut().flatten() {
            *option = self.negative(*option);
        }
        let negative = self.find(options).unwrap_or_else(|| self.push_braces(options));
        self.nodes[id.0 as usize].negative = negative;
        self.nodes[negative.0 as usize].negative = id;
        id
    }

    /// Sorts the `options`, and looks for a canonical form that has just those.
    fn find(&self, options: &mut ByPlayer<Vec<Id>>) -> Option<Id> {
        options.0.iter_mut().for_each(|side| side.sort_unstable());
        let sides = ByPlayer::from_fn(|player| &options[player][..]);
        let is_it = |&id: &Id| sides_in(&self.pool, self.node(id)) == sides;
        self.by_options.find(self.hasher.hash_one(sides), is_it).copied()
    }

    fn push_braces(&mut self, options: &ByPlayer<Vec<Id>>) -> Id {
        let id = self.next_id();
        let stop = |player| self.best_cut(player, &options[player]).expect("not a number");
        let stops = ByPlayer::from_fn(stop);
        let remote = self.remote_from(options);
        let places = self.push_options(options);
        self.nodes.push(Node { stops, places, negative: id, literal: BRACES, remote });
        let Self { nodes, pool, hasher, by_options, .. } = self;
        let hash = |id: &Id| hasher.hash_one(sides_in(pool, &nodes[id.0 as usize]));
        by_options.insert_unique(hash(&id), id, hash);
        id
    }

    fn remote_from(&self, options: &ByPlayer<Vec<Id>>) -> u64 {
        options.0.iter().flatten().map(|&option| self.node(option).remote).fold(1, u64::max)
    }

    fn push_options(&mut self, options: &ByPlayer<Vec<Id>>) -> [u32; 3] {
        let start = self.pool.len() as u32;
        self.pool.extend(options.0.iter().flatten());
        [start, start + options[Player::Left].len() as u32, self.pool.len() as u32]
    }

    /// The node of `g`, with its options in the pool. A number gets none: by the number
    /// avoidance theorem nobody needs to move in it while anything else is left.
    #[inline]
    fn expanded(&mut self, g: Id) -> Result<Node, Error> {
        if self.node(g).places[2] == 0 && !self.is_number(g) {
            let options = self.literal_options(g)?;
            self.nodes[g.0 as usize].places = self.push_options(&options);
        }
        Ok(*self.node(g))
    }

    /// The options in the canonical form of `g`, even if it is a number.
    pub fn options(&mut self, g: Id) -> Result<ByPlayer<Vec<Id>>, Error> {
        match self.as_literal(g) {
            Some(_) => self.literal_options(g),
            None => Ok(sides_in(&self.pool, self.node(g)).map(<[Id]>::to_vec)),
        }
    }

    #[cold]
    fn literal_options(&mut self, g: Id) -> Result<ByPlayer<Vec<Id>>, Error> {
        const MOST: u64 = 1 << 20;
        let nus = self.as_literal(g).expect("braces have their options from the start").clone();
        if nus.ups == 0 && nus.star > MOST {
            return Err(too_many_options(&nus));
        }
        ByPlayer::try_from_fn(|player| {
            nus.options(player).map(|option| self.step().map(|()| self.literal(&option))).collect()
        })
    }

    /// Counts a step of work, and now and then checks the limits.
    #[inline]
    fn step(&mut self) -> Result<(), Error> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STRIDE) { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&mut self) -> Result<(), Error> {
        if self.nodes.len() > 1 << 29 || self.pool.len() > 1 << 31 {
            return Err(Error::out_of_reach("the store of values is full", "ask for less"));
        }
        let bytes = self.nodes.capacity() * size_of::<Node>()
            + self.pool.capacity() * size_of::<Id>()
            + self.literals.capacity() * size_of::<Nus>()
            + self.by_literal.allocation_size()
            + self.by_options.allocation_size()
            + self.stems.allocation_size()
            + self.digit_bytes
            + self.order.bytes()
            + self.canonical.bytes()
            + self.sums.bytes();
        // The half on top is room for the largest table to double before the next look.
        self.claim.resize(bytes as u64 * 3 / 2)?;
        if bytes > CACHED_BYTES {
            self.meter.tick_other((MISS_FACTOR - 1) * u64::from(STRIDE))?;
        }
        self.meter.tick(STRIDE.into())
    }
}

fn too_many_options(nus: &Nus) -> Error {
    Error::out_of_reach(
        format!("this canonical form needs each of the options of *{}", nus.star),
        "keep a large nimber as a term of the whole position, and ask for the outcome",
    )
}

#[inline]
fn sides_in<'a>(pool: &'a [Id], node: &Node) -> ByPlayer<&'a [Id]> {
    ByPlayer::from_fn(|player| &pool[node.span(player)])
}
