//! A memoised search through compiled rules.
//!
//! Compiled code asks for the value of an option, and one that is not known is solved on the spot.
//! That nests only to a fixed depth. There the open positions are left on an explicit path, and are
//! taken up again from the deepest.

use foldhash::HashMap;
use outplay_base::{Budget, Cause, Claim, Error, Meter};
use outplay_search::{BYTE_STEPS, endless, mex, miss_steps};

use super::dense::{Dense, Shape};
use super::keys::{Key, Keys};
use crate::compile::machine::Machine;
use crate::compile::search::{Compiled, Signature};
use crate::compile::types::Type;
use crate::compile::{Mode, Unsupported};
use crate::node::Node;
use crate::ruleset::Rules;
use crate::value::{Nested, Value};

/// How deep compiled functions may call each other.
const MAX_NESTING: usize = 200;

/// The steps of looking up one option, and of making room for a new position.
const LOOK_UP_STEPS: u64 = 20;
const OPENING_STEPS: u64 = 100;

/// The turns of loops between two looks at the limits.
const FUEL: i64 = 1 << 14;

/// The turns before a dense table is first considered. The wait doubles each time.
const FIRST_REVIEW: u64 = 1 << 15;

/// A line of play that has not shrunk the position by this many moves is taken to be endless.
const MAX_AIMLESS: usize = 10_000_000;

/// One of this many is a likely cause if a limit is reached.
const SUSPECT: usize = 50_000;

/// From this many moves on, the length of a line of play is foretold from its progress so far.
const FORETELL_FROM: usize = 1 << 20;

/// The last moves of a line, whose pace it is taken to keep. Short cycles of moves divide it.
const STRETCH: usize = 24;

/// The longest line of play, and the most options of one position, that are taken on.
const MAX_DEPTH: f64 = 5e8;
const MAX_OPTIONS: u64 = 100_000_000_000;

/// In the memo: a position on the path, and one that is left to the interpreter.
const OPEN: u32 = u32::MAX;
const DECLINED: u32 = u32::MAX - 1;

/// Why compiled code was told to give up, if it was.
enum Halt {
    /// The last position on the path is to be solved first.
    Deep,
    /// A dense table is to be considered.
    Review,
    Failed(Error),
}

/// Compiled code takes a pointer to it for one to its machine.
#[repr(C)]
pub(crate) struct Search {
    pub(super) machine: Machine,
    pub(crate) compiled: Compiled,
    pub(super) mode: Mode,
    /// The options' values from 64 on, and where those of the current position start.
    pub(crate) large: Vec<u64>,
    large_from: usize,
    pub(super) keys: Keys,
    pub(super) memo: HashMap<Key, u32>,
    pub(super) path: Vec<Key>,
    nesting: usize,
    /// The rule and arguments of the position whose code is running, if they are all numbers.
    current: Option<(usize, [i64; crate::compile::fill::MAX_AXES])>,
    halt: Option<Halt>,
    /// For each rule that a table could hold, what has been seen of it, and its table.
    pub(super) shapes: Vec<Option<Shape>>,
    pub(super) tables: Vec<Option<Dense>>,
    /// The turns to the next review, and the wait after that.
    review: (u64, u64),
    meter: Meter,
    budget: Budget,
    turn_steps: u64,
    /// The options looked up in the memo since the last look at the limits.
    look_ups: u64,
    /// The steps of storing what the memo held at the last look at the limits.
    counted: u64,
    claim: Claim,
}

impl Search {
    pub(super) fn new(
        rules: &Rules,
        root: Signature,
        mode: Mode,
        budget: &Budget,
    ) -> Result<Self, Unsupported> {
        let mut machine = Machine::new();
        let compiled = Compiled::new(rules, root, mode, &mut machine, budget)?;
        let shapes = Vec::from_iter(
            compiled.signatures.iter().map(|signature| Shape::new(rules, signature)),
        );
        let turns = compiled.signatures.iter().map(|signature| rules.cost(signature.rule).turn);
        let dearest = turns.fold(0.0, f64::max);
        Ok(Self {
            machine,
            tables: shapes.iter().map(|_| None).collect(),
            shapes,
            compiled,
            mode,
            large: Vec::new(),
            large_from: 0,
            keys: Keys::default(),
            memo: HashMap::default(),
            path: Vec::new(),
            nesting: 0,
            current: None,
            halt: None,
            review: (FIRST_REVIEW, FIRST_REVIEW),
            meter: budget.meter("moves", LOOK_UP_STEPS),
            budget: budget.clone(),
            turn_steps: dearest.ceil() as u64,
            look_ups: 0,
            counted: 0,
            claim: budget.claim("the search"),
        })
    }

    /// The word of a position, or `None` if it is left to the interpreter.
    pub(super) fn solve(
        &mut self,
        rules: &Rules,
        rule: usize,
        arguments: &[Value],
        budget: &Budget,
    ) -> Result<Option<u32>, Error> {
        let top = self.machine.top;
        let mut words = [0; crate::compile::search::MAX_ARGUMENTS];
        let types = &self.compiled.signatures[rule].types;
        let mut slots = words.iter_mut().zip(arguments.iter().zip(&**types));
        let fits = slots.all(|(word, (value, &of))| {
            self.machine.word(value, of).map(|made| *word = made).is_some()
        });
        let result = if fits {
            self.drive(rules, rule, &words[..arguments.len()], budget)
        } else {
            Ok(None)
        };
        for key in self.path.drain(..) {
            if result.is_ok() {
                self.memo.insert(key, DECLINED)
            } else {
                self.memo.remove(&key)
            };
        }
        if result.is_err() {
            self.shapes.iter_mut().flatten().for_each(Shape::forget_range);
        }
        self.machine.top = top;
        result
    }

    fn drive(
        &mut self,
        rules: &Rules,
        rule: usize,
        arguments: &[i64],
        budget: &Budget,
    ) -> Result<Option<u32>, Error> {
        let top = self.machine.top;
        self.machine.longest = 0;
        let mut next_forecast = FORETELL_FROM;
        let mut word = self.ask(rule, arguments);
        while let Some(&key) = self.path.last() {
            match self.halt.take() {
                None if word.is_none() => return Ok(None),
                None => {}
                Some(Halt::Deep) => self.check_depth(rules, &mut next_forecast)?,
                Some(Halt::Failed(error)) => return Err(self.with_depth(error)),
                Some(Halt::Review) if self.review_tables(rules, top, budget)? => {
                    self.review = (FIRST_REVIEW, FIRST_REVIEW);
                }
                Some(Halt::Review) => {}
            }
            self.machine.top = top;
            let Some((rule, arguments)) =
                self.keys.position(key, &self.compiled.signatures, &mut self.machine)
            else {
                return Ok(None);
            };
            word = self.tables[rule].as_ref().and_then(|table| table.get(&arguments));
            if word.is_some() {
                self.memo.remove(&key);
                self.path.pop();
            } else {
                word = self.evaluate(rule, &arguments, key);
            }
        }
        Ok(word)
    }

    /// The word of an option, or `None` to give up on the position that asks.
    #[inline]
    pub(crate) fn ask(&mut self, rule: usize, arguments: &[i64]) -> Option<u32> {
        if let Some(shape) = &mut self.shapes[rule] {
            if let Some(word) = self.tables[rule].as_ref().and_then(|table| table.get(arguments)) {
                return Some(word);
            }
            if let Some((_, from)) = self.current.filter(|&(current, _)| current == rule) {
                shape.note_move(&from, arguments);
            }
        }
        self.look_ups += 1;
        let key = self.keys.key(rule, &self.compiled.signatures[rule], arguments, &self.machine);
        match self.memo.get(&key) {
            // A position that is still open closes a cycle.
            Some(&word) => (word < DECLINED).then_some(word),
            None => self.open(rule, arguments, key),
        }
    }

    #[inline(never)]
    fn open(&mut self, rule: usize, arguments: &[i64], key: Key) -> Option<u32> {
        self.memo.insert(key, OPEN);
        self.path.push(key);
        if let Some(shape) = &mut self.shapes[rule] {
            shape.note_position(arguments);
        }
        self.machine.fuel -= 2;
        if self.machine.fuel < 0 && !self.refuel() {
            return None;
        }
        if self.nesting == MAX_NESTING {
            self.halt = Some(Halt::Deep);
            return None;
        }
        self.evaluate(rule, arguments, key)
    }

    /// Runs the code of the last position on the path, and closes the position if it gets through.
    fn evaluate(&mut self, rule: usize, arguments: &[i64], key: Key) -> Option<u32> {
        let current = self.shapes[rule]
            .is_some()
            .then(|| (rule, std::array::from_fn(|i| arguments.get(i).copied().unwrap_or(0))));
        let outer =
            (std::mem::replace(&mut self.current, current), self.large_from, self.machine.top);
        (self.large_from, self.nesting) = (self.large.len(), self.nesting + 1);
        let word = self.run(rule, arguments);
        self.large.truncate(self.large_from);
        (self.current, self.large_from, self.machine.top) = outer;
        self.nesting -= 1;
        let word = u32::try_from(word?).ok().filter(|&word| word < DECLINED)?;
        self.memo.insert(key, word);
        self.path.pop();
        Some(word)
    }

    /// The mex of the current position's options, which have every value below 64.
    pub(crate) fn large_mex(&mut self) -> u64 {
        self.large.extend(0..64);
        mex(&self.large[self.large_from..])
    }

    /// Looks at the limits, and says whether to go on.
    #[cold]
    pub(crate) fn refuel(&mut self) -> bool {
        let steps = (FUEL - std::mem::replace(&mut self.machine.fuel, FUEL)) as u64;
        self.review.0 = self.review.0.saturating_sub(steps);
        self.halt = self.check_limits(steps).err().map(Halt::Failed);
        if self.halt.is_none() && self.review.0 == 0 && self.shapes.iter().any(Option::is_some) {
            self.review = (self.review.1, self.review.1 * 2);
            self.halt = Some(Halt::Review);
        }
        self.halt.is_none()
    }

    fn check_limits(&mut self, turns: u64) -> Result<(), Error> {
        if self.mode == Mode::Grundy && self.machine.longest as u64 > MAX_OPTIONS {
            return Err(too_large(&format!(
                "a position has {} moves or more",
                self.machine.longest as u64
            )));
        }
        // A growing table is held twice while it moves.
        let memo = 3 * self.memo.capacity() * size_of::<(Key, u32)>();
        let stacks = 2 * (size_of_val(&*self.path) + size_of_val(&*self.large));
        self.claim.resize((memo + stacks + self.keys.bytes) as u64)?;
        let storing = OPENING_STEPS * self.memo.len() as u64 + BYTE_STEPS * self.keys.bytes as u64;
        let stored = storing.saturating_sub(std::mem::replace(&mut self.counted, storing));
        let helping = std::mem::take(&mut self.machine.helper_steps);
        let missing = miss_steps(self.memo.len()) * self.look_ups;
        self.budget.spend(turns * self.turn_steps + stored + helping + missing)?;
        self.meter.tick(std::mem::take(&mut self.look_ups))
    }

    /// How large the first position on the path is, and the last.
    fn sizes(&self) -> [i128; 2] {
        [self.path[0], self.path[self.path.len() - 1]]
            .map(|key| self.keys.decode(key).1.iter().map(|&n| i128::from(n).abs()).sum())
    }

    /// `error`, with a warning if it is a limit that was met far down an aimless line of play.
    fn with_depth(&self, error: Error) -> Error {
        let ([first, last], depth) = (self.sizes(), self.path.len());
        let is_limit =
            matches!(error.cause(), Cause::Timeout | Cause::Memory | Cause::Exhausted(_));
        if !is_limit || depth <= SUSPECT || first > last {
            return error;
        }
        error
            .reworded(|limit| {
                format!("{limit}, {depth} moves into one line of play: the rules may never end")
            })
            .advise("check that every move leads towards an end, or raise the limit", &[])
    }

    /// The position that `key` stands for, if all its arguments are integers.
    fn node(&self, key: Key) -> Option<Node> {
        let (signature, numbers) = self.keys.decode(key);
        let Signature { rule, types } = &self.compiled.signatures[signature];
        types.iter().all(|&of| of == Type::INT).then_some(())?;
        let arguments = numbers.iter().map(|&number| Value::Int(number.into()));
        Some(Node::Call(*rule, Nested::new(Vec::from_iter(arguments)).ok()?))
    }

    /// Refuses a line of play that is too long to follow. Its length is forecast again each time
    /// that it doubles.
    fn check_depth(&self, rules: &Rules, next_forecast: &mut usize) -> Result<(), Error> {
        let depth = self.path.len();
        if depth < FORETELL_FROM {
            return Ok(());
        }
        let [first, last] = self.sizes();
        if first <= last {
            return if depth > MAX_AIMLESS { Err(endless(MAX_AIMLESS)) } else { Ok(()) };
        }
        if depth < *next_forecast {
            return Ok(());
        }
        *next_forecast = 2 * depth;
        let by_rules = || {
            let [from, to] = [STRETCH, 0].map(|back| self.node(self.path[depth - 1 - back]));
            Some(depth as f64 + STRETCH as f64 * rules.repeats(&from?, &to?, &self.budget)?)
        };
        let by_size = depth as f64 * first as f64 / (first - last) as f64;
        let foretold = by_size.min(by_rules().unwrap_or(by_size));
        if foretold > MAX_DEPTH {
            return Err(too_large(&format!(
                "one line of play goes on for about {foretold:.0e} moves"
            )));
        }
        Ok(())
    }
}

/// The refusal of a position, for this `reason`.
fn too_large(reason: &str) -> Error {
    Error::out_of_reach(
        format!("this is too large to compute: {reason}"),
        "ask about a smaller position",
    )
}
