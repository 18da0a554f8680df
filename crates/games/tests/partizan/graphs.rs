//! Hackenbush, Col and Snort.

use fastrand::Rng;
use outplay_base::Budget;
use outplay_search::{Convention, Outcome, Player, Solver, Sum};
use outplay_values::Arena;

use crate::{check, options, part, text, value};

fn ends(edge: &str) -> [&str; 2] {
    edge.split(':').next().unwrap().split_once('-').unwrap().into()
}

fn cuts(drawing: &str, player: Player) -> Vec<String> {
    let edges = Vec::from_iter(drawing.split_whitespace());
    let barred = if player == Player::Left { "red" } else { "blue" };
    let without = |cut: usize| {
        let mut left = [&edges[..cut], &edges[cut + 1..]].concat();
        let mut grounded = vec!["0"];
        for edge in left.repeat(left.len()) {
            if ends(edge).iter().any(|end| grounded.contains(end)) {
                grounded.extend(ends(edge));
            }
        }
        left.retain(|edge| grounded.contains(&ends(edge)[0]));
        left.join(" ")
    };
    (0..edges.len()).filter(|&cut| !edges[cut].ends_with(barred)).map(without).collect()
}

/// A tree of `size` edges that reach at most `span` vertices back, and `extra` edges anywhere.
fn drawing(random: &mut Rng, [size, span, extra]: [usize; 3], colours: &[&str]) -> String {
    let mut edges =
        Vec::from_iter((1..=size).map(|top| (random.usize(top.saturating_sub(span)..top), top)));
    edges.extend((0..extra).map(|_| (random.usize(..=size), random.usize(..=size))));
    random.shuffle(&mut edges);
    let write = |(a, b)| format!("{a}-{b}{}", colours[random.usize(..colours.len())]);
    Vec::from_iter(edges.into_iter().map(write)).join(" ")
}

const BLUE_RED: &[&str] = &[":blue", ":red"];

#[test]
fn coloured_drawings_have_the_moves_and_values_of_the_plain_rules() {
    let random = &mut Rng::with_seed(3);
    for colours in [BLUE_RED, &[":blue", ":red", ""], &[":blue", "", "", ""]].repeat(150) {
        let shape = [random.usize(1..8), random.usize(1..5), random.usize(..4)];
        let edges = drawing(random, shape, colours);
        check(&part("hackenbush", &[], &[text(&edges)]), &edges, &cuts);
    }
}

#[test]
fn the_first_cut_offered_in_a_tree_is_as_good_as_the_canonical_move() {
    let (random, arena) = (&mut Rng::with_seed(4), &mut Arena::new(&Budget::default()));
    for span in [1, 2, 3, 10].repeat(50) {
        let tree = part("hackenbush", &[], &[text(&drawing(random, [40, span, 0], BLUE_RED))]);
        let whole = value(&tree);
        for player in Player::BOTH {
            for canonical in whole.options(player) {
                let first = value(&options(&tree, player)[0][0]);
                let [first, canonical] = [first, canonical].map(|value| arena.import(&value));
                assert_eq!(arena.at_least(player, first, canonical), Ok(true));
            }
        }
    }
}

#[test]
fn a_tall_tree_is_valued_exactly() {
    let edges = drawing(&mut Rng::with_seed(5), [100_000, 2, 0], BLUE_RED);
    let swapped = edges.replace("blue", "_").replace("red", "blue").replace('_', "red");
    let [tree, negative] = [edges, swapped].map(|edges| part("hackenbush", &[], &[text(&edges)]));
    assert!(value(&tree).printed_len() > 10_000);
    let mut solver = Solver::new(Convention::Normal, &Budget::default());
    let solution = solver.solve(&Sum(vec![tree.into(), negative.into()])).unwrap();
    assert_eq!(solution.outcome(), Outcome::P);
}

#[test]
fn col_and_snort_have_the_moves_and_values_of_the_plain_rules() {
    let random = &mut Rng::with_seed(6);
    for name in ["col", "snort"].repeat(200) {
        let count = random.usize(1..9);
        let pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let edges = Vec::from_iter(pairs.filter(|_| random.usize(..count) < 3));
        let colours =
            String::from_iter((0..count).map(|_| random.choice(*b"xo........").unwrap() as char));
        let rules = |at: &str, player| {
            let [own, other] = if player == Player::Left { ["x", "o"] } else { ["o", "x"] };
            let barred = if name == "col" { own } else { other };
            let is_open = |&v: &usize| {
                let bars = |&(a, b): &(usize, usize)| {
                    (a == v || b == v) && &at[a + b - v..][..1] == barred
                };
                &at[v..=v] == "." && !edges.iter().any(bars)
            };
            (0..count).filter(is_open).map(|v| [&at[..v], own, &at[v + 1..]].concat()).collect()
        };
        let written = Vec::from_iter(edges.iter().map(|(a, b)| format!("{a}-{b}"))).join(" ");
        check(&part(name, &[text(&written)], &[text(&colours)]), &colours, &rules);
    }
}
