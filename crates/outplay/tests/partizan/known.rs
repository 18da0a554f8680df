//! Values, temperatures and outcomes that are known from elsewhere.

use outplay::Player;
use serde_json::to_value;

use crate::{parsed, solve, value};

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// The text of a value, whatever the order of its options.
fn letters(text: &str) -> Vec<char> {
    let mut letters = Vec::from_iter(text.chars());
    letters.sort_unstable();
    letters
}

#[test]
fn values_and_outcomes() {
    for row in rows(include_str!("data/partizan-values.tsv")) {
        let [position, kind, expected] = row[..] else { panic!("{row:?}") };
        let answer = solve(position);
        if kind == "outcome" {
            assert_eq!(answer.outcome.to_string(), expected, "{position}");
            continue;
        }
        assert_eq!(answer.to_value(), Some(parsed(expected)), "{position}");
        assert_eq!(letters(answer.value.as_ref().unwrap()), letters(expected), "{position}");
        assert_eq!(answer.outcome, parsed(expected).outcome(), "{position}");
    }
}

#[test]
fn means_temperatures_and_stops() {
    for row in rows(include_str!("data/temperatures.tsv")) {
        let g = value(row[0]);
        let found = [g.mean(), g.temperature(), g.stop(Player::Left), g.stop(Player::Right)];
        assert_eq!(found.map(|number| number.to_string()), row[1..], "{g}");
        let json = to_value(solve(&format!("{} + {{|}}", row[0]))).unwrap();
        assert_eq!(
            ["mean", "temperature", "left_stop", "right_stop"]
                .map(|field| json[field].as_str().unwrap()),
            row[1..]
        );
    }
}

#[test]
fn domineering_five_by_six() {
    assert_eq!(value("domineering(5, 6)"), parsed("-3/2"));
}
