//! What is known of divisors, multiples and primes, which digits cannot express.
//!
//! A lemma has a condition that every choice obeys, and one that only choices obey. The second may
//! use a *ghost*: a number that is known only by a third condition, which the true one obeys.

use outplay_notation::Rules;

use super::builtin::defined_by;

/// Each lemma has three functions, of the choice `k`, the ghost `r` and its operands.
const TEXT: &str = "
# The divisors k of x. The ghost is the odd part of x.
divisor_may(k, r, x) = (1 <= k <= x and (k == x or 2 * k <= x) and lowest_bit(k) <= lowest_bit(x)
                        and (is_power(k) or not (is_power(x) or is_power(x - k))))
divisor_ghost(k, r, x) = (r % 2 == 1 and divisor_may(r, 0, x) and (r == 1) == is_power(x)
                          and (r == x) == x % 2)
divisor_must(k, r, x) = k == x or k == r or 2 * k == x or is_power(k) and k <= lowest_bit(x)

# What is left, k, when a multiple of s is taken from x. The ghost is x % s.
multiple_may(k, r, x, s) = k == x - s or k <= x - 2 * s
multiple_ghost(k, r, x, s) = r < s and (r == x or r == x - s or r <= x - 2 * s)
multiple_must(k, r, x, s) = k <= x - s and (k == x - s or k == r or k == r + s)

# The primes k, and their powers. They have no ghost.
prime_may(k, r) = k in [2, 3, 5] or k > 5 and k % 2 != 0 and k % 3 != 0 and k % 5 != 0
prime_ghost(k, r) = 1
prime_must(k, r) = k in [p for p in 2..50 if is_prime(p)]

prime_power_may(k, r) = k > 1 and k % 6 != 0 and k % 10 != 0
prime_power_ghost(k, r) = 1
prime_power_must(k, r) = k in [q for q in 2..50 if distinct_primes(q) == 1]

is_power(x) = x > 0 and lowest_bit(x) == x";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lemma {
    Divisors,
    Multiples,
    Primes,
    PrimePowers,
}

/// One function of a lemma.
#[derive(Clone, Copy)]
pub(super) enum Condition {
    May,
    Ghost,
    Must,
}

impl Lemma {
    pub(super) fn name(self) -> &'static str {
        ["divisors", "multiples", "primes", "powers of primes"][self as usize]
    }

    /// The number of its `condition` among the [`definitions`].
    pub(super) fn function(self, condition: Condition) -> usize {
        3 * self as usize + condition as usize
    }
}

pub(super) fn definitions() -> Rules {
    defined_by(TEXT)
}

#[cfg(test)]
mod tests {
    use outplay_base::Budget;
    use outplay_notation::{Interpreter, Value};
    use outplay_search::Work;
    use outplay_values::primes::prime_factors;

    use super::*;

    /// Checks `lemma` at `operands`, for which the `ghost` is this and `is_choice` tells the choices.
    fn holds(
        rules: &Rules,
        lemma: Lemma,
        operands: &[i128],
        ghost: i128,
        is_choice: impl Fn(i128) -> bool,
    ) {
        let (work, last) =
            (Work::new(&Budget::default()), operands.first().map_or(5000, |x| 2 * x + 9));
        let says = |condition: Condition, k: i128| {
            let function = &rules.definitions[lemma.function(condition)];
            let values = Vec::from_iter([k, ghost].iter().chain(operands).copied().map(Value::Int));
            let value = Interpreter::new(rules, &work).evaluate(
                function.expressions()[0],
                &function.slots,
                &values,
            );
            value.unwrap() != Value::Int(0)
        };
        assert!(says(Condition::Ghost, 0), "{operands:?}");
        for k in 0..last {
            assert!(says(Condition::May, k) || !is_choice(k), "{k}, {operands:?}");
            assert!(!says(Condition::Must, k) || is_choice(k), "{k}, {operands:?}");
        }
    }

    #[test]
    fn each_lemma_holds() {
        let rules = definitions();
        let factors = |k: i128| prime_factors(k as u64);
        holds(&rules, Lemma::Primes, &[], 0, |k| factors(k).len() == 1);
        holds(&rules, Lemma::PrimePowers, &[], 0, |k| factors(k).chunk_by(u64::eq).count() == 1);
        for x in 1..300 {
            holds(&rules, Lemma::Divisors, &[x], x >> x.trailing_zeros(), |k| k > 0 && x % k == 0);
        }
        for (x, s) in (0..50).flat_map(|x| (1..55).map(move |s| (x, s))) {
            holds(&rules, Lemma::Multiples, &[x, s], x % s, |k| k < x && (x - k) % s == 0);
        }
    }
}
