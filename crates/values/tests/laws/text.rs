//! Printing and reading.

use fastrand::Rng;
use outplay_values::Player;

use crate::{ALL_SMALL, FINE, MIXED, arena, random_game, read};

#[test]
fn everything_printed_reads_back_as_itself_in_any_arena() {
    let (first, random) = (&mut arena(), &mut Rng::with_seed(9));
    for leaves in [MIXED, ALL_SMALL, FINE].repeat(500) {
        let g = random_game(first, random, leaves, 3);
        let value = first.export(g);
        let text = value.to_string();
        assert_eq!(value.printed_len(), text.len() as u64);
        assert_eq!([read(first, &text), first.import(&value)], [g, g], "{text}");
        let short = format!("{value:#}");
        assert!(short.len() <= text.len() && read(first, &short) == g, "{short} for {text}");
        let fresh = &mut arena();
        for part in value.options(Player::Right).chain([value.clone()]) {
            let again = read(fresh, &part.to_string());
            assert_eq!(fresh.export(again), part);
        }
    }
}

#[test]
fn switches_tinies_and_uptimals_are_printed_by_their_names() {
    let arena = &mut arena();
    let others = ["+-1", "+-(*,^)", "+-{2|1}", "{+-1|-3}", "Tiny(2)", "-1Miny(1/2*)", "+-3Tiny(1)"];
    let mut names = Vec::from(others.map(String::from));
    for (number, arrow, order, star) in
        [("", '^', 2, ""), ("", 'v', 3, "*"), ("1/2", '^', 7, "*"), ("-1", 'v', 4, "")]
    {
        names.extend(
            [format!("[{order}]"), format!("<{order}>")]
                .map(|power| format!("{number}{arrow}{power}{star}")),
        );
    }
    for name in names {
        let g = read(arena, &name);
        assert_eq!(format!("{:#}", arena.export(g)), name);
    }
}

#[test]
fn other_spellings_are_read() {
    let arena = &mut arena();
    for (typed, printed) in [
        ("^^", "^2"),
        ("vv*", "v2*"),
        ("+-1", "{1|-1}"),
        ("±1", "{1|-1}"),
        ("2 + +-1", "{3|1}"),
        ("+-(*, ^)", "{*,^|*,v}"),
        ("Tiny(2)", "{0|{0|-2}}"),
        ("Miny(2)", "{{2|0}|0}"),
        ("{3||2|1}", "{3|{2|1}}"),
        ("{4|3||2|1|||0}", "{{{4|3}|{2|1}}|0}"),
        ("-1^3", "-1^3"),
        ("0-1^3", "-1v3"),
        ("-^", "v"),
        ("2*3", "2*3"),
        ("6/3", "2"),
        ("{}", "0"),
        ("{0, *}", "*2"),
        ("1000000000000000 + *1000", "1000000000000000*1000"),
    ] {
        let g = read(arena, typed);
        assert_eq!(arena.export(g).to_string(), printed);
    }
}

#[test]
fn mistakes_are_pointed_at() {
    let arena = &mut arena();
    for (typed, span) in [
        ("", 0..0),
        ("{1|", 3..3),
        ("{1,|2}", 3..4),
        ("{1|2|3}", 4..5),
        ("1 + 1/3", 4..7),
        ("1/0", 0..3),
        ("1+-1", 1..2),
        ("1 2", 2..3),
        ("(1, 2)", 5..6),
        ("{↑|0}", 1..4),
        ("*18446744073709551616", 0..21),
    ] {
        assert_eq!(arena.parse(typed).map_err(|error| error.span()), Err(Some(span)), "{typed}");
    }
}
