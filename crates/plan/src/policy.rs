//! The thresholds behind every choice of method.

use outplay_base::{Allowance, BILLION, MILLION, Steps};
use outplay_rules::{Executor, HeapKernel, Methods};

/// How much work each method gets. A billion steps take about a second.
#[derive(Debug)]
#[non_exhaustive]
pub struct Policy {
    /// What is offered a position of a user's rule before the interpreter.
    pub(crate) methods: Methods,
    /// A Grundy value that takes more is not computed if an outcome will do.
    pub(crate) costly_value: Steps,
    /// The exact search that comes before anything else.
    pub(crate) first_look: Allowance,
    /// A proof is looked for from this argument on, in a table that takes at most so many steps.
    pub(crate) proof_from: u64,
    pub(crate) proof_table: Steps,
    /// A search with no end in sight is known to be long once it has had this.
    pub(crate) second_look: Allowance,
    /// The search for a formula and its proof, before an exact search that is known to be long.
    pub(crate) quick_proof: Steps,
    /// The most that the prover takes beside one search for a pattern.
    pub(crate) proofs: Steps,
    /// An exact search that needs no more is within reach, and comes before any conjecture.
    pub(crate) reach: Allowance,
    /// The search for one conjecture, and those for all that one answer needs.
    pub(crate) conjecture: Steps,
    pub(crate) all_conjectures: Steps,
    /// The exact search of a position with lists, before a formula from samples may answer.
    pub(crate) list_look: Allowance,
    /// There is none if each move copies more items than this.
    pub(crate) list_look_items: u64,
    /// The search for such a formula, to answer a position and to be read.
    pub(crate) formula_to_answer: Steps,
    pub(crate) formula_to_read: Steps,
    /// After this much testing at the positions answered, the rest start from a smaller sample.
    pub(crate) thorough_tests: Steps,
    /// Looking for the winning moves that patterns promise.
    pub(crate) predicted_moves: Steps,
    /// The least turn of a table that races others.
    pub(crate) turn: Steps,
    /// How long Grundy values are waited for once the losing positions have a pattern, if that
    /// would answer a position and if it is to be read.
    pub(crate) values_to_answer: Steps,
    pub(crate) values_to_read: Steps,
    /// A survey with no bound: by the heap kernel, by the finders, and by those after the kernel.
    pub(crate) heap_survey: Steps,
    pub(crate) survey: Steps,
    pub(crate) second_survey: Steps,
    /// The bytes that such a survey plans to use.
    pub(crate) survey_bytes: u64,
    /// A count is first tried by a table of at most so many cells, in so many steps.
    pub(crate) small_box: f64,
    pub(crate) small_count: Steps,
    /// A count on diagrams, with the searches for its patterns.
    pub(crate) census: Steps,
    /// Comparing the moves of a lost position in play.
    pub resisting: Steps,
}

/// The memory that plans are made for, whatever the machine has.
const NOMINAL_BYTES: u64 = 4_000_000_000;

/// The policy of every run.
pub const POLICY: Policy = Policy {
    methods: Methods {
        heap_kernel: Some(HeapKernel { least_heap: 2000, margin: 16 }),
        executor: Some(Executor::Tiered),
    },
    costly_value: BILLION,
    first_look: Allowance { open_ended: 100 * MILLION, total: 4 * BILLION, bytes: NOMINAL_BYTES },
    proof_from: 1 << 12,
    proof_table: 20 * MILLION,
    second_look: Allowance { open_ended: 4 * BILLION, total: 4 * BILLION, bytes: NOMINAL_BYTES },
    quick_proof: BILLION,
    proofs: 5 * BILLION,
    reach: Allowance { open_ended: 20 * BILLION, total: 60 * BILLION, bytes: NOMINAL_BYTES },
    conjecture: 6 * BILLION,
    all_conjectures: 20 * BILLION,
    list_look: Allowance { open_ended: 2 * BILLION, total: 4 * BILLION, bytes: NOMINAL_BYTES },
    list_look_items: 1000,
    formula_to_answer: 5 * BILLION,
    formula_to_read: 10 * BILLION,
    thorough_tests: 200 * MILLION,
    predicted_moves: 700 * MILLION,
    turn: 50 * MILLION,
    values_to_answer: 600 * MILLION,
    values_to_read: 2500 * MILLION,
    heap_survey: 10 * BILLION,
    survey: 8 * BILLION,
    second_survey: 2 * BILLION,
    survey_bytes: NOMINAL_BYTES,
    small_box: 65_536.0,
    small_count: BILLION,
    census: 10 * BILLION,
    resisting: 2 * BILLION,
};
