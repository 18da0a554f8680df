//! Counting the values born by each day.

use std::collections::BTreeSet;

use outplay_values::{Arena, ByPlayer, Id};

/// The sets of `values` in which any two are confused.
fn antichains(arena: &mut Arena, values: &BTreeSet<Id>) -> Vec<Vec<Id>> {
    let mut found = vec![vec![]];
    for &value in values {
        for place in 0..found.len() {
            if found[place].iter().all(|&other| arena.compare(value, other).unwrap().is_none()) {
                found.push([&found[place][..], &[value]].concat());
            }
        }
    }
    found
}

#[test]
fn days_one_to_three_have_4_and_22_and_1474_values() {
    let arena = &mut crate::arena();
    let mut born = BTreeSet::from([Id::ZERO]);
    for (day, count) in [(1, 4), (2, 22), (3, 1474)] {
        let sides = antichains(arena, &born);
        for (left, right) in
            sides.iter().flat_map(|left| sides.iter().map(move |right| (left, right)))
        {
            let g = arena.game(&mut ByPlayer([left.clone(), right.clone()])).unwrap();
            if born.insert(g) {
                assert_eq!(arena.export(g).birthday(), day.into(), "{}", arena.export(g));
            }
        }
        assert_eq!(born.len(), count);
    }
}
