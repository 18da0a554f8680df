//! Writing numbers with the digits 0 and 1.

/// A way to write each number as a sum of distinct place values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numeration {
    /// Powers of two.
    Binary,
    /// Fibonacci numbers, no two of them neighbours.
    Zeckendorf,
}

/// 1, 2, 3, 5, 8, …: all that fit in 64 bits.
pub(crate) const FIBONACCI: [u64; 92] = {
    let (mut numbers, mut i) = ([1; 92], 2);
    numbers[1] = 2;
    while i < numbers.len() {
        numbers[i] = numbers[i - 1] + numbers[i - 2];
        i += 1;
    }
    numbers
};

impl From<Numeration> for outplay_prover::Numeration {
    fn from(numeration: Numeration) -> Self {
        if numeration == Numeration::Binary { Self::Binary } else { Self::Zeckendorf }
    }
}

impl Numeration {
    /// The digits of `n`, the lowest in bit 0.
    pub(crate) fn digits(self, mut n: u64) -> u128 {
        if self == Self::Binary {
            return n.into();
        }
        let places = &FIBONACCI[..FIBONACCI.partition_point(|&place| place <= n)];
        places.iter().rev().fold(0, |digits, &place| {
            let digit = place <= n;
            n -= if digit { place } else { 0 };
            digits << 1 | u128::from(digit)
        })
    }

    /// The number with these `digits`, if it fits.
    pub(crate) fn number(self, digits: u128) -> Option<u64> {
        if self == Self::Binary {
            return digits.try_into().ok();
        }
        let rests = std::iter::successors(Some(digits), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).try_fold(0u64, |n, rest| {
            n.checked_add(*FIBONACCI.get(rest.trailing_zeros() as usize)?)
        })
    }

    /// Whether a digit 1 may stand next to another.
    pub(crate) fn allows_neighbours(self) -> bool {
        self == Self::Binary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_read_back_and_are_never_neighbours() {
        for n in (0..2000).chain([10u64.pow(18), u64::MAX]) {
            let digits = Numeration::Zeckendorf.digits(n);
            assert_eq!((Numeration::Zeckendorf.number(digits), digits & digits >> 1), (Some(n), 0));
        }
    }
}
