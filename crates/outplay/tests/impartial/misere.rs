//! Misère quotients: published ones, and each against the literal rules.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use outplay::{Limits, Outcome, Quotient, Solver};

use crate::checked;

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .skip(1)
        .map(|line| line.split('\t').collect())
}

/// The heaps that each move of an octal `code`, or of Grundy's game, leaves.
fn options(code: &str, heap: u64) -> Vec<[u64; 2]> {
    if code == "grundy" {
        return (1..heap.div_ceil(2)).map(|a| [a, heap - a]).collect();
    }
    let digits = (0..=heap).zip(code.chars().filter_map(|digit| digit.to_digit(8)));
    let splits = digits.flat_map(|(taken, digit)| {
        (0..=(heap - taken) / 2).map(move |a| (digit, [a, heap - taken - a]))
    });
    let is_allowed = |(digit, left): &(u32, [u64; 2])| {
        digit >> left.iter().filter(|&&part| part > 0).count() & 1 == 1
    };
    splits.filter(is_allowed).map(|(_, left)| left).collect()
}

fn is_lost(code: &str, mut heaps: Vec<u64>, known: &mut HashMap<Vec<u64>, bool>) -> bool {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&is_lost) = known.get(&heaps) {
        return is_lost;
    }
    let after = |at: usize, left: [u64; 2]| [&heaps[..at], &left, &heaps[at + 1..]].concat();
    let moves = (0..heaps.len())
        .flat_map(|at| options(code, heaps[at]).into_iter().map(move |left| (at, left)));
    let moves = Vec::from_iter(moves.map(|(at, left)| after(at, left)));
    let lost = !moves.is_empty() && !moves.into_iter().any(|to| is_lost(code, to, known));
    known.insert(heaps, lost);
    lost
}

/// The exponent of each generator in a word such as `ab^2`.
fn powers(word: &str) -> BTreeMap<char, u32> {
    let mut powers = BTreeMap::new();
    for (at, letter) in word.char_indices().filter(|(_, mark)| mark.is_alphabetic()) {
        let exponent = word[at + 1..].split(char::is_alphabetic).next().unwrap();
        *powers.entry(letter).or_default() +=
            exponent.strip_prefix('^').map_or(1, |digits| digits.parse().unwrap());
    }
    powers
}

/// Whether the product of the images of `heaps` is in P, by the relations as they are printed.
fn is_p(quotient: &Quotient, heaps: &[u64]) -> bool {
    let relations = quotient.presentation.split_once(" | ").unwrap().1.trim_end_matches('>');
    let relations = relations.split(", ").filter_map(|relation| relation.split_once(" = "));
    let relations = Vec::from_iter(relations.map(|(from, to)| (powers(from), powers(to))));
    let images = heaps.iter().map(|&heap| &quotient.elements[heap as usize][..]);
    let mut word = powers(&String::from_iter(images.filter(|&image| image != "1")));
    while let Some((from, to)) = relations
        .iter()
        .find(|(from, _)| from.iter().all(|(letter, power)| word.get(letter) >= Some(power)))
    {
        from.iter().for_each(|(letter, power)| *word.get_mut(letter).unwrap() -= power);
        to.iter().for_each(|(&letter, power)| *word.entry(letter).or_default() += power);
    }
    word.retain(|_, power| *power > 0);
    quotient.p_elements.iter().any(|element| powers(element) == word)
}

#[test]
fn published_quotients_are_found_and_agree_with_the_rules() {
    let random = &mut Rng::with_seed(1);
    for row in rows(include_str!("../data/misere-quotients.tsv")) {
        let found = Solver::new().quotient(row[0], row[1].parse().ok()).unwrap();
        let number = |column: usize| row.get(column).and_then(|cell| cell.parse().ok());
        let own = [
            Some(found.order as u64),
            Some(found.p_positions as u64),
            found.period,
            found.preperiod,
        ];
        assert_eq!(own, [2, 3, 4, 5].map(number), "{}", row[0]);
        assert_eq!((found.complete, &found.stopped), (row[1] == "all", &None));
        let mut known = HashMap::new();
        for _ in 0..100 {
            let mut left = 30;
            let heaps = (0..random.usize(..6)).map(|_| {
                let heap = random.u64(..=left.min(found.heaps));
                left -= heap;
                heap
            });
            let heaps = Vec::from_iter(heaps);
            assert_eq!(
                is_p(&found, &heaps),
                is_lost(row[0], heaps.clone(), &mut known),
                "{} {heaps:?}",
                row[0]
            );
        }
    }
}

#[test]
fn sums_of_any_size_are_solved_with_winning_moves() {
    let solver = Solver::new().misere(true).max_moves(2);
    for row in rows(include_str!("../data/misere-sums.tsv")) {
        let answer = checked(&solver, row[0]);
        assert_eq!(answer.outcome.to_string(), row[1], "{}", row[0]);
        assert!(answer.proved && answer.moves.is_empty() == (answer.outcome == Outcome::P));
    }
}

#[test]
fn typed_rules_and_mixed_sums_have_quotients_too() {
    const KAYLES: &str = "k(n) = { k(a) + k(n - t - a) for t in 1..2 for a in 0..n - t }";
    let solver = Solver::new().misere(true).max_moves(2);
    assert_eq!(solver.quotient(&format!("{KAYLES}; k"), None), solver.quotient("kayles", None));
    for (position, same) in [
        ("k(10**18) + k(4) + k(25)", "kayles(76, 4, 25)"),
        ("kayles(10**18 + 1) + nim(3, 2)", "kayles(77) + nim(3, 2)"),
        ("kayles(1203) + subtraction[1, 2](10**15)", "kayles(75) + nim(1)"),
    ] {
        let outcome = |source: &str| checked(&solver, &format!("{KAYLES}; {source}")).outcome;
        assert_eq!(outcome(position), outcome(same), "{position}");
    }
    let typed =
        solver.quotient("g(n) = { g(a) + g(n - a) for a in 1..n - 1 if 2*a != n }; g(n)", Some(28));
    assert_eq!(typed, solver.quotient("grundy", Some(28)));
}

#[test]
fn an_infinite_quotient_ends_with_what_was_established() {
    let found =
        Solver::new().limits(Limits::new().max_memory(2_000_000)).quotient("0.07", None).unwrap();
    assert!(!found.complete && found.stopped.is_some() && found.heaps >= 20);
    let again = Solver::new().quotient("0.07", Some(found.heaps)).unwrap();
    assert_eq!((again.presentation, again.elements), (found.presentation, found.elements));
}

#[test]
fn genera_are_those_of_the_tables() {
    let solver = Solver::new().misere(true).explain(true).max_moves(0);
    for (position, genus) in [
        ("nim(0)", "0^120"),
        ("nim(1)", "1^031"),
        ("nim(2, 2)", "0^02"),
        ("nim(12)", "[12]^[12][14]"),
        ("kayles(5)", "4^146"),
        ("kayles(9)", "4^046"),
        ("kayles(11)", "6^46"),
        ("grundy(13)", "3^1431"),
        ("kayles(10**18)", "1^13"),
    ] {
        assert_eq!(solver.solve(position).unwrap().genus.as_deref(), Some(genus), "{position}");
    }
}

#[test]
fn games_without_a_quotient_are_refused() {
    for (game, complaint) in [
        ("domineering(2, n)", "different moves"),
        ("f(n) = { f((n + 1) % 3) }; f(n)", "for ever"),
        ("wythoff(a, b)", "one size"),
        ("kayles(5)", "no free variable"),
        ("kayls", "kayls"),
    ] {
        let error = Solver::new().quotient(game, Some(5)).unwrap_err().to_string();
        assert!(error.contains(complaint), "{game}: {error}");
    }
}
