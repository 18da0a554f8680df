//! A position of a compiled rule in 16 bytes.
//!
//! The rule's number and its arguments are written as variable-length integers, a list as its
//! length and then its items. Most positions fit. The others are held once, and known by a number.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;

use crate::compile::machine::Machine;
use crate::compile::search::Signature;

/// Aligned to four bytes, so that a key and its value take twenty.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(Rust, packed(4))]
pub(super) struct Key(u128);

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(self.0);
    }
}

/// The first byte of a key that stands for a long position. That of any other is 0.
const LONG: u128 = 1 << 127;

#[derive(Default)]
pub(super) struct Keys {
    numbers: HashMap<Arc<[u8]>, u32>,
    long: Vec<Arc<[u8]>>,
    scratch: Vec<u8>,
    /// About how much memory the long positions take.
    pub(super) bytes: usize,
}

/// Gives each byte of a position to `emit`. The first is not 0.
// Only if it is inlined does a short key stay in registers.
#[inline(always)]
fn encode(
    rule: usize,
    signature: &Signature,
    arguments: &[i64],
    machine: &Machine,
    mut emit: impl FnMut(u8),
) {
    let mut number = |word: i64| {
        // Zigzag, so that small negative numbers are short too.
        let mut rest = (word << 1 ^ word >> 63) as u64;
        while rest >= 0x80 {
            emit(rest as u8 | 0x80);
            rest >>= 7;
        }
        emit(rest as u8);
    };
    number(rule as i64 + 1);
    for (&word, of) in arguments.iter().zip(&*signature.types) {
        if of.is_scalar() {
            number(word);
        } else {
            let items = machine.list(word);
            number(items.len() as i64);
            items.iter().for_each(|&item| number(item));
        }
    }
}

impl Keys {
    #[inline]
    pub(super) fn key(
        &mut self,
        rule: usize,
        signature: &Signature,
        arguments: &[i64],
        machine: &Machine,
    ) -> Key {
        let (mut packed, mut length) = (0u128, 0);
        encode(rule, signature, arguments, machine, |byte| {
            (packed, length) = (packed << 8 | u128::from(byte), length + 1)
        });
        if length < size_of::<Key>() {
            Key(packed)
        } else {
            self.long_key(rule, signature, arguments, machine)
        }
    }

    fn long_key(
        &mut self,
        rule: usize,
        signature: &Signature,
        arguments: &[i64],
        machine: &Machine,
    ) -> Key {
        self.scratch.clear();
        encode(rule, signature, arguments, machine, |byte| self.scratch.push(byte));
        let number = self.numbers.get(self.scratch.as_slice()).copied().unwrap_or_else(|| {
            let (bytes, number) =
                (Arc::<[u8]>::from(self.scratch.as_slice()), self.long.len() as u32);
            self.bytes += bytes.len() + 100;
            self.long.push(Arc::clone(&bytes));
            self.numbers.insert(bytes, number);
            number
        });
        Key(LONG | u128::from(number))
    }

    /// The rule of `key`, and the numbers that were written for its arguments, in order.
    pub(super) fn decode(&self, Key(packed): Key) -> (usize, Vec<i64>) {
        let short = packed.to_be_bytes();
        let bytes = if packed & LONG == 0 {
            &short[packed.leading_zeros() as usize / 8..]
        } else {
            &self.long[packed as u32 as usize]
        };
        let number = |bytes: &[u8]| {
            let zigzag = bytes
                .iter()
                .rev()
                .fold(0, |number: u64, byte| number << 7 | u64::from(byte & 0x7F));
            (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64)
        };
        let mut numbers = bytes.split_inclusive(|byte| byte & 0x80 == 0).map(number);
        let rule = numbers.next().expect("a key starts with its rule") as usize - 1;
        (rule, numbers.collect())
    }

    /// The rule and the arguments of `key`, whose lists are put in the arena if they fit.
    pub(super) fn position(
        &self,
        key: Key,
        signatures: &[Signature],
        machine: &mut Machine,
    ) -> Option<(usize, Vec<i64>)> {
        let (rule, numbers) = self.decode(key);
        let mut numbers = numbers.into_iter();
        let argument = |of: &crate::compile::types::Type| {
            let number = numbers.next()?;
            if of.is_scalar() {
                Some(number)
            } else {
                machine.store(numbers.by_ref().take(number as usize))
            }
        };
        Some((rule, signatures[rule].types.iter().map(argument).collect::<Option<_>>()?))
    }
}
