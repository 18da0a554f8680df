//! A monoid as generators and relations.

use std::collections::BTreeSet;

use super::Candidate;
use super::monoid::{Element, Word};

/// A quotient in words.
pub(in crate::misere) struct Presented {
    /// The name of each element: its least word, as in `ab^2`.
    pub(in crate::misere) names: Vec<String>,
    /// As in `<a, b | a^2 = 1, b^3 = b>`.
    pub(in crate::misere) text: String,
}

impl Presented {
    /// The relations rewrite each word that is not the least of its element, though all its parts are.
    /// Together they bring every word to its least form.
    pub(super) fn of(quotient: &Candidate) -> Self {
        let monoid = &quotient.monoid;
        let words = Vec::from_iter((0..monoid.order() as Element).map(|x| monoid.word(x)));
        let generators =
            Vec::from_iter(words.iter().filter(|word| word.len() == 1).map(|word| word[0]));
        let letter = |game: u32| match generators.partition_point(|&other| other < game) {
            place @ 0..26 => char::from(b'a' + place as u8).to_string(),
            place => format!("x{}", place + 1),
        };
        let name = |word: &[u32]| {
            let power = |copies: &[u32]| match copies.len() {
                1 => letter(copies[0]),
                exponent => format!("{}^{exponent}", letter(copies[0])),
            };
            let powers = word.chunk_by(|a, b| a == b).rev().map(power);
            if word.is_empty() { "1".into() } else { String::from_iter(powers) }
        };
        let least = |word: &Word| &words[usize::from(quotient.image(word.iter().copied()))];
        let mut rewritten = BTreeSet::new();
        for word in &words {
            for &game in generators.iter().filter(|&game| word.first() <= Some(game)) {
                let longer = [&[game], &word[..]].concat();
                let mut parts =
                    (0..longer.len()).map(|at| [&longer[..at], &longer[at + 1..]].concat());
                if *least(&longer) != longer && parts.all(|part| *least(&part) == part) {
                    rewritten.insert(longer);
                }
            }
        }
        let relations =
            rewritten.iter().map(|word| format!("{} = {}", name(word), name(least(word))));
        let letters = Vec::from_iter(generators.iter().map(|&game| letter(game))).join(", ");
        Self {
            names: words.iter().map(|word| name(word)).collect(),
            text: format!("<{letters} | {}>", Vec::from_iter(relations).join(", ")),
        }
    }
}
