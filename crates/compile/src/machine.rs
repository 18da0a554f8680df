//! Running bytecode: its heap, the helper functions that it calls, and the count of its steps.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use outplay_base::{Budget, Claim, Error, Steps};
use outplay_bytecode::{Function, HELPERS, Host, Memory, Portable};
use outplay_notation::{MAX_CALLS, Rules};
use outplay_search::Interrupt;

use crate::Executor;
use crate::heap::{Heap, Store, counter};
use crate::site::Sites;
use crate::word::{LENGTH_SHIFT, Made, Signal, Tag, Word};
use crate::zeroed::zeroed;

/// The words of a new heap. Only those that are used take memory.
const FIRST_WORDS: usize = 1 << 23;

/// So many instructions are one step, whichever executor runs them.
const STEP_INSTRUCTIONS: u64 = 8;

/// The steps between two looks at the limits.
const STRIDE: Steps = 1 << 17;

/// The instructions after which code pays.
pub(crate) const MOST_UNPAID: i64 = (STRIDE * STEP_INSTRUCTIONS) as i64;

/// Code that has taken so many steps is worth compiling, which takes about so many.
const HOT_STEPS: Steps = 150_000;
const COMPILING_STEPS: Steps = 1_000_000;

/// How deep calls may nest at first. The stack for that is usually there.
pub(crate) const FIRST_DEPTH: usize = 1000;

/// What code asks of the machine, or of the search or table that runs it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Helper {
    /// Counts so many instructions.
    Pay,
    /// The expression of a site, on its operands.
    Operate,
    Keep,
    /// A list or game from the stack.
    Collect,
    /// A game from a rule and its arguments.
    MakeCall,
    /// Takes a rule and its arguments as an option, and third its gain.
    OfferCall,
    /// Takes a game as an option, and third its gain.
    Offer,
    /// What a cell of a table would hold for a built-in game.
    Appraise,
    /// The Grundy value of the built-in game of a site, on numbers, or -1 if it has to be made.
    Grundy,
    /// Counts a value once more or once less in the windows.
    Slide,
    ClearWindows,
    /// Clears the windows and the combs.
    StartRow,
    /// A bit for each of the least values in the windows.
    Windows,
    /// Adds a line to the options of a cell.
    Recall,
    /// A bit for each value of the sums of a stretch that ascends and one that descends.
    Splits,
    /// Adds an option to a comb.
    Tooth,
    /// Adds the combs to the options of a cell.
    Comb,
    /// The least value in no window, comb, line or stamp.
    Mex,
}

impl Helper {
    #[rustfmt::skip]
    const ALL: [Self; HELPERS] = [
        Self::Pay, Self::Operate, Self::Keep, Self::Collect, Self::MakeCall, Self::OfferCall,
        Self::Offer, Self::Appraise, Self::Grundy, Self::Slide, Self::ClearWindows, Self::StartRow,
        Self::Windows, Self::Recall, Self::Splits, Self::Tooth, Self::Comb, Self::Mex,
    ];
}

/// Functions, in the forms in which they have been run.
pub(crate) struct Code {
    #[cfg(feature = "jit")]
    functions: Vec<Function>,
    /// For each entry that has been compiled, its machine code, if there can be any.
    #[cfg(feature = "jit")]
    native: Vec<Option<Option<outplay_jit::Native>>>,
    portable: Portable,
    generation: u32,
    /// The steps until it is hot.
    cold_steps: Steps,
}

impl Code {
    fn run(
        &mut self,
        call: Call,
        may_compile: bool,
        memory: Memory<'_>,
        host: &mut impl Host,
    ) -> Word {
        #[cfg(feature = "jit")]
        if may_compile && self.cold_steps == 0 {
            let compile = || outplay_jit::Native::new(&self.functions, call.entry, memory.sizes());
            if let Some(native) = self.native[call.entry].get_or_insert_with(compile) {
                return native.run(call.argument, call.depth, memory, host);
            }
        }
        _ = may_compile;
        self.portable.run(call.entry, call.argument, call.depth, memory, host)
    }
}

/// One run of a function.
#[derive(Clone, Copy)]
pub(crate) struct Call {
    pub(crate) entry: usize,
    pub(crate) argument: Word,
    pub(crate) depth: usize,
}

/// The regions of a table, as in a [`Memory`].
pub(crate) struct Regions<'a> {
    pub(crate) stamps: &'a mut [i64],
    pub(crate) cells: &'a mut [u8],
    pub(crate) cell_bytes: usize,
}

/// What the work is counted against.
struct Account {
    budget: Budget,
    claim: Claim,
    /// The bytes of the temporary zone and the stack, once those have been filled.
    zone_bytes: usize,
    /// The steps that have been counted.
    total: Steps,
}

impl Account {
    fn settle(&mut self, store: &mut Store) -> Result<(), Error> {
        self.total += store.steps;
        self.budget.spend(std::mem::take(&mut store.steps))?;
        self.claim.resize((store.bytes + self.zone_bytes) as u64)
    }
}

pub(crate) struct Machine {
    words: Vec<Word>,
    pub(crate) store: Store,
    pub(crate) sites: Sites,
    /// The lasting words of the closed expressions, by their addresses, if they were quick to find.
    pub(crate) constants: HashMap<usize, Option<Word>>,
    /// The addresses of the expressions whose operands are not always plain numbers.
    pub(crate) misjudged: HashSet<usize>,
    /// Where the results of calls with no operand, or with one small one, are kept.
    pub(crate) results: HashMap<usize, usize>,
    executor: Executor,
    /// Code of an earlier generation has to be made again.
    generation: u32,
    account: Account,
}

impl Machine {
    pub(crate) fn new(rules: &Arc<Rules>, executor: Executor, budget: &Budget) -> Self {
        let claim = budget.claim("the lists of the rules");
        Self {
            words: vec![0; FIRST_WORDS],
            store: Store::new(rules),
            sites: Sites::default(),
            constants: HashMap::default(),
            misjudged: HashSet::default(),
            results: HashMap::default(),
            executor,
            generation: 0,
            account: Account { budget: budget.clone(), claim, zone_bytes: 0, total: 0 },
        }
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.account.budget
    }

    #[inline]
    pub(crate) fn heap(&mut self) -> Heap<'_> {
        Heap { words: &mut self.words, store: &mut self.store }
    }

    /// The heap, with nothing temporary in it.
    #[inline]
    pub(crate) fn cleared(&mut self) -> Heap<'_> {
        let mut heap = self.heap();
        heap.clear();
        heap
    }

    /// What `make` gives on a cleared heap, which grows until it is large enough.
    pub(crate) fn with_room<T>(
        &mut self,
        mut make: impl FnMut(&mut Heap<'_>) -> Made<T>,
    ) -> Result<Option<T>, Error> {
        loop {
            match make(&mut self.cleared()) {
                Err(Signal::Full) if self.grow()? => {}
                made => return Ok(made.ok()),
            }
        }
    }

    /// The steps that it has taken.
    pub(crate) fn steps(&self) -> Steps {
        self.account.total + self.store.steps
    }

    /// Counts the work so far, and looks at the limits.
    pub(crate) fn settle(&mut self) -> Result<(), Error> {
        self.account.settle(&mut self.store)
    }

    /// [Settles](Self::settle), if many steps have not been counted yet.
    pub(crate) fn settle_if_due(&mut self) -> Result<(), Error> {
        if self.store.steps > STRIDE { self.settle() } else { Ok(()) }
    }

    /// These `functions` as code. Unless it `is_hot`, it is not compiled before it has run a while.
    pub(crate) fn code(&mut self, functions: Vec<Function>, is_hot: bool) -> Code {
        let size: usize = functions.iter().map(|function| function.instructions.len()).sum();
        self.store.steps += 100 * size as Steps + if is_hot { COMPILING_STEPS } else { 0 };
        Code {
            portable: Portable::new(&functions),
            #[cfg(feature = "jit")]
            native: functions.iter().map(|_| None).collect(),
            #[cfg(feature = "jit")]
            functions,
            generation: self.generation,
            cold_steps: if is_hot || self.executor == Executor::Native { 0 } else { HOT_STEPS },
        }
    }

    pub(crate) fn is_current(&self, code: &Code) -> bool {
        code.generation == self.generation
    }

    /// Runs `code`. The helpers that are not the machine's go to `other`.
    #[inline]
    pub(crate) fn run(
        &mut self,
        code: &mut Code,
        call: Call,
        Regions { stamps, cells, cell_bytes }: Regions<'_>,
        other: impl FnMut(Helper, [Word; 4], Memory<'_>, &mut Store) -> Made,
    ) -> Made {
        let Self { words, store, sites, account, executor, .. } = self;
        let before = account.total + store.steps;
        let hot_from = if code.cold_steps == 0 { Steps::MAX } else { before + code.cold_steps };
        let mut host = Helpers { store, sites, account, hot_from, other };
        let memory = Memory { words, stamps, cells, cell_bytes };
        let result = code.run(call, *executor != Executor::Portable, memory, &mut host);
        store.steps += std::mem::take(&mut words[counter::SPENT]) as Steps / STEP_INSTRUCTIONS;
        if code.cold_steps > 0 {
            code.cold_steps = hot_from.saturating_sub(account.total + store.steps);
            store.steps += if code.cold_steps == 0 { COMPILING_STEPS } else { 0 };
        }
        let result = Signal::sift(result);
        if store.steps > STRIDE && result != Err(Signal::Stopped) {
            account.settle(store).map_err(|limit| store.stopped(limit))?;
        }
        result
    }

    /// Removes the cause of a `signal`, and says whether the run is worth trying again.
    pub(crate) fn recover(&mut self, signal: Signal, depth: &mut usize) -> Result<bool, Interrupt> {
        Ok(match signal {
            Signal::Stopped => return Err(self.store.stop.take().expect("a stop has a reason")),
            Signal::Hot => true,
            Signal::Full => self.grow()?,
            Signal::Misjudged => {
                self.misjudged.insert(self.words[counter::MISJUDGED] as usize);
                self.generation += 1;
                true
            }
            Signal::TooDeep => std::mem::replace(depth, MAX_CALLS.min(16 * *depth)) < MAX_CALLS,
            Signal::Failed | Signal::Cycle | Signal::NoMove | Signal::TooLarge => false,
        })
    }

    /// Doubles the heap, unless a word could not tell its places then.
    fn grow(&mut self) -> Result<bool, Error> {
        if self.words.len() == 1 << LENGTH_SHIFT {
            return Ok(false);
        }
        let lasting = self.store.lasting();
        self.account.zone_bytes = size_of_val(&*self.words) / 2;
        self.settle()?;
        let _copy = self.budget().reserve("the lists of the rules", 8 * lasting as u64)?;
        let mut words = zeroed("the lists of the rules", 2 * self.words.len() as u64)?;
        words[..lasting].copy_from_slice(&self.words[..lasting]);
        self.words = words;
        self.generation += 1;
        Ok(true)
    }
}

struct Helpers<'a, F> {
    store: &'a mut Store,
    sites: &'a Sites,
    account: &'a mut Account,
    /// The count of steps at which a run is given up, to be made by machine code.
    hot_from: Steps,
    other: F,
}

impl<F: FnMut(Helper, [Word; 4], Memory<'_>, &mut Store) -> Made> Host for Helpers<'_, F> {
    #[inline(always)]
    fn help(&mut self, memory: Memory<'_>, helper: u32, operands: [Word; 4]) -> Word {
        let ([first, second, ..], store) = (operands, &mut *self.store);
        let helper = Helper::ALL[helper as usize];
        let mut heap = Heap { words: &mut *memory.words, store };
        let made = match helper {
            Helper::Operate => self.sites.operate(&mut heap, &operands, &self.account.budget),
            Helper::Grundy => self.sites.grundy(heap.store, &operands, &self.account.budget),
            Helper::Keep => heap.keep(first),
            Helper::Collect => Tag::of(first)
                .ok_or(Signal::Failed)
                .and_then(|tag| heap.collect(tag, second as usize)),
            Helper::MakeCall => {
                heap.key(first as usize, second).and_then(|key| heap.list(Tag::Game, &key.words()))
            }
            Helper::Pay => {
                store.steps += first as Steps / STEP_INSTRUCTIONS;
                Ok(0)
            }
            _ => (self.other)(helper, operands, memory, store),
        };
        match made {
            Ok(word) if self.store.steps < STRIDE => word,
            Ok(word) => self.pay().map_or_else(Signal::word, |()| word),
            Err(signal) => signal.word(),
        }
    }
}

impl<F> Helpers<'_, F> {
    #[cold]
    fn pay(&mut self) -> Made<()> {
        self.account.settle(self.store).map_err(|limit| self.store.stopped(limit))?;
        if self.account.total >= self.hot_from { Err(Signal::Hot) } else { Ok(()) }
    }
}
