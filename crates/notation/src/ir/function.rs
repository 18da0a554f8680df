//! The built-in functions: their names, and what they take.

use std::ops::RangeInclusive;

/// A built-in function. Those that users call are in the language's manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the manual says what they do")]
pub enum Function {
    Min,
    Max,
    Abs,
    Gcd,
    Isqrt,
    Popcount,
    BitLength,
    TrailingZeros,
    LowestBit,
    LeastFibonacci,
    PrimeFactors,
    DistinctPrimes,
    OddPrimeFactors,
    DistinctOddPrimes,
    DivisorCount,
    ExponentXor,
    GreatestExponent,
    LeastPrime,
    GreatestPrime,
    PrimeIndex,
    /// `floor(x * (p + sqrt(d)) / q)`, of x, p, d and q.
    Beatty,
    BitOr,
    BitXor,
    IsPrime,
    Divisors,
    Digits,
    Int,
    Mex,
    NimProduct,
    Len,
    Sum,
    Count,
    Sorted,
    Reversed,
    Unique,
    PrefixSums,
    PrefixMin,
    PrefixMax,
    Runs,
    Inversions,
    Parents,
    Children,
    Depths,
    Heights,
    Sizes,
    Words,
    /// Of a variable that holds the first value, and a comprehension that gives it each later one.
    Fold,
    /// Of a variable that holds a tree, and a vertex's value when it holds those of the children.
    FoldTree,
    Any,
    All,
    Set,
    Remove,
    Swap,
    Product,
    Board,
    Cells,
    Regions,
    Stem,
    Cool,
    Tiny,
    Miny,
    Impartial,
    /// `nimber`.
    Grundy,
    Outcome,
    Temperature,
    Mean,
    Read,
    /// The exact quotient of the products of two lists.
    Quotient,
    /// A list, which must have the length that is given second.
    Unpack,
    /// The index of the item of a list that is so far from its end.
    FromEnd,
    /// A number that was written as a negation, and must not be negative.
    Unsigned,
}

/// How many arguments a function takes.
pub(crate) type Arity = RangeInclusive<usize>;

/// Several numbers, or one list of them.
const SEVERAL: Arity = 1..=usize::MAX;

pub(crate) const FUNCTIONS: &[(&str, Function, Arity)] = &[
    ("min", Function::Min, SEVERAL),
    ("max", Function::Max, SEVERAL),
    ("abs", Function::Abs, 1..=1),
    ("gcd", Function::Gcd, SEVERAL),
    ("isqrt", Function::Isqrt, 1..=1),
    ("popcount", Function::Popcount, 1..=1),
    ("bit_length", Function::BitLength, 1..=1),
    ("trailing_zeros", Function::TrailingZeros, 1..=1),
    ("lowest_bit", Function::LowestBit, 1..=1),
    ("least_fibonacci", Function::LeastFibonacci, 1..=1),
    ("prime_factors", Function::PrimeFactors, 1..=1),
    ("distinct_primes", Function::DistinctPrimes, 1..=1),
    ("odd_prime_factors", Function::OddPrimeFactors, 1..=1),
    ("distinct_odd_primes", Function::DistinctOddPrimes, 1..=1),
    ("divisor_count", Function::DivisorCount, 1..=1),
    ("exponent_xor", Function::ExponentXor, 1..=1),
    ("greatest_exponent", Function::GreatestExponent, 1..=1),
    ("least_prime", Function::LeastPrime, 1..=1),
    ("greatest_prime", Function::GreatestPrime, 1..=1),
    ("prime_index", Function::PrimeIndex, 1..=1),
    ("floor", Function::Beatty, 1..=1),
    ("bit_or", Function::BitOr, SEVERAL),
    ("bit_xor", Function::BitXor, SEVERAL),
    ("is_prime", Function::IsPrime, 1..=1),
    ("divisors", Function::Divisors, 1..=1),
    ("digits", Function::Digits, 1..=2),
    ("int", Function::Int, 1..=1),
    ("mex", Function::Mex, SEVERAL),
    ("nim_product", Function::NimProduct, SEVERAL),
    ("len", Function::Len, 1..=1),
    ("sum", Function::Sum, 1..=1),
    ("count", Function::Count, 2..=2),
    ("sorted", Function::Sorted, 1..=1),
    ("reversed", Function::Reversed, 1..=1),
    ("unique", Function::Unique, 1..=1),
    ("prefix_sums", Function::PrefixSums, 1..=1),
    ("prefix_min", Function::PrefixMin, 1..=1),
    ("prefix_max", Function::PrefixMax, 1..=1),
    ("runs", Function::Runs, 1..=1),
    ("inversions", Function::Inversions, 1..=1),
    ("parents", Function::Parents, 1..=1),
    ("children", Function::Children, 1..=1),
    ("depths", Function::Depths, 1..=1),
    ("heights", Function::Heights, 1..=1),
    ("sizes", Function::Sizes, 1..=1),
    ("words", Function::Words, 1..=1),
    ("fold", Function::Fold, 3..=3),
    ("fold_tree", Function::FoldTree, 3..=3),
    ("any", Function::Any, 1..=1),
    ("all", Function::All, 1..=1),
    ("set", Function::Set, 3..=4),
    ("remove", Function::Remove, 2..=2),
    ("swap", Function::Swap, 3..=3),
    ("product", Function::Product, 2..=2),
    ("board", Function::Board, 1..=1),
    ("cells", Function::Cells, 1..=1),
    ("regions", Function::Regions, 2..=2),
    ("stem", Function::Stem, 1..=1),
    ("cool", Function::Cool, 2..=2),
    ("Tiny", Function::Tiny, 1..=1),
    ("Miny", Function::Miny, 1..=1),
    ("impartial", Function::Impartial, 1..=1),
    ("nimber", Function::Grundy, 1..=1),
    ("outcome", Function::Outcome, 1..=1),
    ("temperature", Function::Temperature, 1..=1),
    ("mean", Function::Mean, 1..=1),
    ("read", Function::Read, 1..=1),
];

impl Function {
    /// The function that users call by this `name`.
    pub(crate) fn named(name: &str) -> Option<(Self, Arity)> {
        let (_, function, arity) = FUNCTIONS.iter().find(|(known, ..)| *known == name)?;
        Some((*function, arity.clone()))
    }

    /// The name by which users call it, if they can.
    pub fn name(self) -> Option<&'static str> {
        FUNCTIONS.iter().find(|(_, function, _)| *function == self).map(|(name, ..)| *name)
    }

    /// Whether it is computed from the prime factors of a number.
    pub fn factorises(self) -> bool {
        matches!(
            self,
            Self::PrimeFactors
                | Self::DistinctPrimes
                | Self::OddPrimeFactors
                | Self::DistinctOddPrimes
                | Self::DivisorCount
                | Self::ExponentXor
                | Self::GreatestExponent
                | Self::LeastPrime
                | Self::GreatestPrime
        )
    }

    /// Whether it always gives a game.
    pub fn gives_game(self) -> bool {
        matches!(self, Self::Stem | Self::Cool | Self::Tiny | Self::Miny | Self::Impartial)
    }

    /// Whether it tells something about a game, which is solved for that and never played.
    pub fn is_property(self) -> bool {
        matches!(self, Self::Grundy | Self::Outcome | Self::Temperature | Self::Mean)
    }
}
