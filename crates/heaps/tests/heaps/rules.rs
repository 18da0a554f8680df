use std::ops::ControlFlow;

use outplay_heaps::Rule;

use crate::brute;

fn listed(rule: &Rule, heap: u64) -> String {
    let text = |one: &outplay_heaps::Move| format!("{}{:?}", one.taken, one.parts());
    brute::moves(rule, heap).iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_are_those_of_the_rules() {
    assert_eq!(listed(&Rule::octal("0.77").unwrap(), 4), "1[3] 1[1, 2] 2[2] 2[1, 1]");
    assert_eq!(listed(&Rule::octal("4.21").unwrap(), 2), "0[1, 1] 1[1] 2[]");
    assert_eq!(listed(&Rule::octal(".12").unwrap(), 2), "");
    assert_eq!(listed(&Rule::hexadecimal("0.8").unwrap(), 7), "1[1, 1, 4] 1[1, 2, 3] 1[2, 2, 2]");
    assert_eq!(listed(&Rule::subtraction(&[4, 1, 9, 1]), 4), "1[3] 4[]");
    assert_eq!(listed(&Rule::all_but(&[2, 3]), 5), "1[4] 4[1] 5[]");
    assert_eq!(listed(&Rule::grundy(), 6), "0[1, 5] 0[2, 4]");
}

#[test]
fn moves_are_lazy() {
    for rule in [Rule::hexadecimal("C.F").unwrap(), Rule::all_but(&[1]), Rule::grundy()] {
        assert!(rule.moves(u64::MAX, |_| ControlFlow::Break(())).is_break());
    }
}

#[test]
fn equal_games_are_equal_rules() {
    assert_eq!(Rule::octal(".3030"), Ok(Rule::subtraction(&[3, 1])));
    assert_eq!(Rule::hexadecimal("0.3f"), Ok(Rule::from_digits([(2, 12), (1, 3), (2, 3)])));
}

#[test]
fn bad_codes_say_what_is_wrong() {
    for (code, cause) in [
        ("77", "with a point"),
        (".", "with a point"),
        ("0.78", "hexadecimal[0.78]"),
        ("0.7é", "`é` is not an octal digit"),
        ("0.7.7", "`.` is not an octal digit"),
        ("2.7", "must be 0 or 4"),
        ("44.7", "must be 0 or 4"),
    ] {
        let message = Rule::octal(code).unwrap_err();
        assert!(message.contains(cause), "{code}: {message}");
    }
}
