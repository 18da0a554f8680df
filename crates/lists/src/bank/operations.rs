//! The grammar of terms, and what each operation gives on all examples.

use super::rows::{LONGEST, Lists, Numbers, ROWS, map, zip};

/// An enum with the list of `ALL` its variants.
macro_rules! listed {
    ($(#[$about:meta])* $name:ident: $($(#[$own:meta])* $variant:ident),*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $name { $($(#[$own])* $variant),* }

        impl $name {
            pub(super) const ALL: &[Self] = &[$(Self::$variant),*];
        }
    };
}

listed! {
    /// An operation on one number.
    Unary: Next, Previous, Parity, Half, Double, IsZero, IsOne, IsPositive, ModThree, Abs, Popcount, BitLength, TrailingZeros
}

listed! {
    /// An operation on two.
    Binary: Add, Subtract, Multiply, Divide, Remainder, Xor, Min, Max, Equal, Less
}

listed! {
    /// A number from a list. It is 0 for an empty one.
    Fold: Length, Sum, Xor, First, Last, Min, Max, Or, Alternating, Gcd, Mex, Inversions
}

listed! {
    /// A list from a list.
    View: Sorted, Reversed, Tail, Init, EvenPlaces, OddPlaces,
    /// The last item, and every second one before it.
    AlternateFromEnd,
    /// Each item less the one before, which is 0 for the first.
    Gaps,
    /// The same without the first.
    Steps,
    LessIndex, PrefixSums, PrefixMin, PrefixMax, RunLengths, RunHeads,
    /// How often each item occurs, in ascending order of the items.
    Counts,
    Nonzero, NonzeroPlaces,
    /// The lengths of the stretches that have no 0.
    Stretches,
    /// For each bit from the lowest, how many items have it.
    BitCounts
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    /// The feature of this number.
    Feature(usize),
    Constant(i16),
    Unary(Unary),
    Binary(Binary),
    Fold(Fold),
    /// The item of a list at an index.
    At,
    Map(Unary),
    /// Each item of a list with a number.
    MapWith(Binary),
    /// Each item of a list with that of another.
    Zip(Binary),
    View(View),
    /// So many first items, or all but those.
    Take,
    Drop,
    /// The items of a list where those of another are not 0.
    Select,
}

impl Operation {
    /// About how many characters it adds to the text of its operands.
    pub(super) fn length(self) -> usize {
        use View::{
            Counts, Init, PrefixMax, PrefixMin, PrefixSums, Reversed, RunLengths, Sorted, Tail,
        };
        match self {
            Self::Feature(_) | Self::Constant(_) => 1,
            Self::Unary(_) | Self::Binary(_) | Self::At | Self::Take | Self::Drop => 4,
            Self::Fold(Fold::Alternating) => 40,
            Self::Fold(Fold::Inversions) => 12,
            Self::Fold(_) | Self::View(Tail | Init | RunLengths) => 5,
            Self::View(Sorted | Reversed | PrefixSums | PrefixMin | PrefixMax | Counts) => 12,
            Self::Map(_) | Self::MapWith(_) => 15,
            Self::Zip(_) | Self::Select | Self::View(_) => 35,
        }
    }
}

impl Unary {
    /// What it adds to the size of a term.
    pub(super) fn size(self) -> usize {
        if self.counts_bits() { 2 } else { 1 }
    }

    /// Whether it takes no negative number.
    pub(super) fn counts_bits(self) -> bool {
        matches!(self, Self::Popcount | Self::BitLength | Self::TrailingZeros)
    }

    pub(super) fn apply(self, a: &Numbers) -> Numbers {
        match self {
            Self::Next => map(a, |x| x.wrapping_add(1)),
            Self::Previous => map(a, |x| x.wrapping_sub(1)),
            Self::Parity => map(a, |x| x & 1),
            Self::Half => map(a, |x| x >> 1),
            Self::Double => map(a, |x| x.wrapping_mul(2)),
            Self::IsZero => map(a, |x| (x == 0).into()),
            Self::IsOne => map(a, |x| (x == 1).into()),
            Self::IsPositive => map(a, |x| (x > 0).into()),
            Self::ModThree => map(a, |x| x.rem_euclid(3)),
            Self::Abs => map(a, i16::wrapping_abs),
            Self::Popcount => map(a, |x| x.count_ones() as i16),
            Self::BitLength => map(a, |x| (i16::BITS - x.leading_zeros()) as i16),
            Self::TrailingZeros => map(a, |x| if x == 0 { 0 } else { x.trailing_zeros() as i16 }),
        }
    }
}

/// The quotient by a positive divisor, rounded down. Floats have a vector division, and are exact here.
#[inline(always)]
fn quotient(x: i16, y: i16) -> i16 {
    // Adding this rounds to a whole number, which then stands in the lowest bits.
    const SHIFT: f32 = 12_582_912.0;
    let nearest = (f32::from(x) / f32::from(y) + SHIFT).to_bits() as i16;
    nearest.wrapping_sub((nearest.wrapping_mul(y) > x).into())
}

impl Binary {
    pub(super) fn commutes(self) -> bool {
        !matches!(self, Self::Subtract | Self::Divide | Self::Remainder | Self::Less)
    }

    /// Whether it can be computed for operands in these ranges.
    pub(super) fn takes(self, a: (i16, i16), b: (i16, i16)) -> bool {
        let size = |(least, most): (i16, i16)| i32::from(most.max(-least));
        match self {
            Self::Divide | Self::Remainder => b.0 > 0,
            Self::Multiply => size(a) * size(b) <= i16::MAX.into(),
            _ => true,
        }
    }

    pub(super) fn apply(self, a: &Numbers, b: &Numbers) -> Numbers {
        match self {
            Self::Add => zip(a, b, i16::wrapping_add),
            Self::Subtract => zip(a, b, i16::wrapping_sub),
            Self::Multiply => zip(a, b, i16::wrapping_mul),
            Self::Divide => zip(a, b, quotient),
            Self::Remainder => zip(a, b, |x, y| x.wrapping_sub(quotient(x, y).wrapping_mul(y))),
            Self::Xor => zip(a, b, |x, y| x ^ y),
            Self::Min => zip(a, b, i16::min),
            Self::Max => zip(a, b, i16::max),
            Self::Equal => zip(a, b, |x, y| (x == y).into()),
            Self::Less => zip(a, b, |x, y| (x < y).into()),
        }
    }
}

/// For each place, what `join` makes of the items up to it, or up to the end of a shorter list.
#[inline(always)]
fn scanned(lists: &Lists, join: impl Fn(i16, i16) -> i16) -> impl Iterator<Item = Numbers> {
    lists.columns.iter().zip(0..).scan(
        [0; ROWS],
        move |so_far: &mut Numbers, (column, place): (&Numbers, i16)| {
            for ((so_far, &x), &length) in so_far.iter_mut().zip(column).zip(&lists.lengths) {
                let joined = if place == 0 { x } else { join(*so_far, x) };
                *so_far = if place < length { joined } else { *so_far };
            }
            Some(*so_far)
        },
    )
}

impl Fold {
    /// Whether it goes through each list by itself, which takes much longer.
    pub(super) fn is_slow(self) -> bool {
        matches!(self, Self::Gcd | Self::Mex | Self::Inversions)
    }

    /// Whether it gives one of the items.
    pub(crate) fn picks(self) -> bool {
        matches!(self, Self::First | Self::Last | Self::Min | Self::Max)
    }

    pub(super) fn apply(self, lists: &Lists) -> Numbers {
        let columns = lists.columns.iter();
        let each = |fold: fn(&[i16]) -> usize| {
            std::array::from_fn(|row| fold(lists.row(row, &mut [0; LONGEST])) as i16)
        };
        match self {
            Self::Length => lists.lengths,
            Self::Sum => {
                columns.fold([0; ROWS], |sum, column| zip(&sum, column, i16::wrapping_add))
            }
            Self::Xor => columns.fold([0; ROWS], |sum, column| zip(&sum, column, |x, y| x ^ y)),
            Self::Or => columns.fold([0; ROWS], |sum, column| zip(&sum, column, |x, y| x | y)),
            Self::Alternating => {
                columns.rfold([0; ROWS], |rest, column| zip(column, &rest, i16::wrapping_sub))
            }
            Self::First => lists.columns.first().copied().unwrap_or([0; ROWS]),
            Self::Last => scanned(lists, |_, x| x).last().unwrap_or([0; ROWS]),
            Self::Min => scanned(lists, i16::min).last().unwrap_or([0; ROWS]),
            Self::Max => scanned(lists, i16::max).last().unwrap_or([0; ROWS]),
            Self::Gcd => each(|items| {
                items.iter().map(|x| x.unsigned_abs().into()).fold(0, outplay_values::primes::gcd)
                    as usize
            }),
            Self::Mex => each(|items| (0..).take_while(|x| items.contains(x)).count()),
            Self::Inversions => each(|items| {
                (0..items.len()).map(|j| items[..j].iter().filter(|&&x| x > items[j]).count()).sum()
            }),
        }
    }
}

/// Writes `items` to `out`, and gives their number.
fn filled(out: &mut [i16; LONGEST], items: impl Iterator<Item = i16>) -> usize {
    out.iter_mut().zip(items).map(|(place, item)| *place = item).count()
}

impl View {
    /// Whether it only picks items, and so suits letters too.
    pub(super) fn picks(self) -> bool {
        use View::{
            AlternateFromEnd, EvenPlaces, Init, OddPlaces, PrefixMax, PrefixMin, Reversed,
            RunHeads, Sorted, Tail,
        };
        matches!(
            self,
            Sorted
                | Reversed
                | Tail
                | Init
                | EvenPlaces
                | OddPlaces
                | AlternateFromEnd
                | PrefixMin
                | PrefixMax
                | RunHeads
        )
    }

    /// Whether it only compares items.
    pub(super) fn counts(self) -> bool {
        matches!(self, Self::RunLengths | Self::Counts)
    }

    /// Whether it can leave no item of a list that has some.
    pub(super) fn may_empty(self) -> bool {
        matches!(
            self,
            Self::Tail
                | Self::Init
                | Self::OddPlaces
                | Self::Steps
                | Self::Nonzero
                | Self::NonzeroPlaces
                | Self::Stretches
                | Self::BitCounts
        )
    }

    pub(super) fn apply(self, lists: &Lists) -> Lists {
        let (lengths, columns) = (lists.lengths, lists.columns.iter().copied());
        let shorter = || map(&lengths, |length| (length - 1).max(0));
        let steps =
            || lists.columns.windows(2).map(|pair| zip(&pair[1], &pair[0], i16::wrapping_sub));
        let each = |view: fn(&mut [i16], &mut [i16; LONGEST]) -> usize| {
            Lists::from_rows(|row, out| view(lists.row(row, &mut [0; LONGEST]), out))
        };
        fn runs(items: &[i16], out: &mut [i16; LONGEST]) -> usize {
            filled(out, items.chunk_by(i16::eq).map(|run| run.len() as i16))
        }
        match self {
            Self::Tail => Lists::cut(shorter(), columns.skip(1)),
            Self::Init => Lists::cut(shorter(), columns),
            Self::EvenPlaces => {
                Lists::cut(map(&lengths, |length| (length + 1) / 2), columns.step_by(2))
            }
            Self::OddPlaces => {
                Lists::cut(map(&lengths, |length| length / 2), columns.skip(1).step_by(2))
            }
            Self::Gaps => Lists::cut(lengths, columns.take(1).chain(steps())),
            Self::Steps => Lists::cut(shorter(), steps()),
            Self::LessIndex => Lists::cut(
                lengths,
                columns.zip(0..).map(|(column, place)| map(&column, |x| x.wrapping_sub(place))),
            ),
            Self::PrefixSums => Lists::cut(lengths, scanned(lists, i16::wrapping_add)),
            Self::PrefixMin => Lists::cut(lengths, scanned(lists, i16::min)),
            Self::PrefixMax => Lists::cut(lengths, scanned(lists, i16::max)),
            Self::Sorted => each(|items, out| {
                items.sort_unstable();
                filled(out, items.iter().copied())
            }),
            Self::Counts => each(|items, out| {
                items.sort_unstable();
                runs(items, out)
            }),
            Self::RunLengths => each(|items, out| runs(items, out)),
            Self::RunHeads => {
                each(|items, out| filled(out, items.chunk_by(i16::eq).map(|run| run[0])))
            }
            Self::Reversed => each(|items, out| filled(out, items.iter().rev().copied())),
            Self::AlternateFromEnd => {
                each(|items, out| filled(out, items.iter().rev().step_by(2).copied()))
            }
            Self::Nonzero => {
                each(|items, out| filled(out, items.iter().copied().filter(|&x| x != 0)))
            }
            Self::Stretches => each(|items, out| {
                let stretches = items.split(|&x| x == 0).filter(|stretch| !stretch.is_empty());
                filled(out, stretches.map(|stretch| stretch.len() as i16))
            }),
            Self::BitCounts => each(|items, out| {
                let all = items.iter().fold(0, |all, x| all | x);
                let count = |bit| items.iter().map(|x| x >> bit & 1).sum();
                filled(out, (0..i16::BITS - all.leading_zeros()).map(count))
            }),
            Self::NonzeroPlaces => each(|items, out| {
                filled(out, (0..).zip(&*items).filter(|(_, x)| **x != 0).map(|(place, _)| place))
            }),
        }
    }
}

/// The items of `lists` where those of `marks` are not 0.
pub(super) fn selected(lists: &Lists, marks: &Lists) -> Lists {
    Lists::from_rows(|row, out| {
        let pairs = lists.columns.iter().zip(&marks.columns);
        filled(out, pairs.filter(|(_, marks)| marks[row] != 0).map(|(items, _)| items[row]))
    })
}

/// The items of `lists` from the places `first` on.
pub(super) fn dropped(lists: &Lists, first: &Numbers) -> Lists {
    Lists::from_rows(|row, out| {
        filled(out, lists.row(row, &mut [0; LONGEST]).iter().copied().skip(first[row] as usize))
    })
}
