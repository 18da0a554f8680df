//! Telling a value literal, `[-]number[^n or vn][*n]` with no spaces, from arithmetic. In place of
//! its ups it may have a power, `^<n>`, or a sum of powers, `^[n]`.

use super::lexer::{Kind, Token, tokens};

/// A literal at the start of some tokens.
struct Scan {
    length: usize,
    /// How many of its tokens are its number.
    number: usize,
    /// Whether it also reads as an integer expression, as `2*3`, `1/2` and `v3` do.
    arithmetic: bool,
}

fn scan(tokens: &[Token<'_>]) -> Scan {
    let mut at = 0;
    let touching =
        |i: usize| tokens.get(i).filter(|token| i == 0 || tokens[i - 1].span().end == token.start);
    let is = |i: usize, text: &str| touching(i).is_some_and(|token| token.is(text));
    let integer = |i: usize| touching(i).is_some_and(|token| token.kind == Kind::Integer);
    let sign = usize::from(is(0, "-"));
    if integer(sign) {
        at = sign + if is(sign + 1, "/") && integer(sign + 2) { 3 } else { 1 };
    }
    // A value may have more digits than an integer.
    let is_long = |token: &Token<'_>| {
        token.text.len() > 38
            && token.text.bytes().all(|byte| byte.is_ascii_digit())
            && token.text.parse::<i128>().is_err()
    };
    let mut arithmetic = !tokens[..at].iter().any(is_long);
    let downs = |token: &Token<'_>| {
        let count = token.text.trim_start_matches('v');
        token.kind == Kind::Name
            && token.text.starts_with('v')
            && count.bytes().all(|byte| byte.is_ascii_digit())
    };
    let number = at;
    let is_down = touching(at).is_some_and(|token| token.kind == Kind::Name && token.text == "v");
    let has_order = |open, close| is(at + 1, open) && integer(at + 2) && is(at + 3, close);
    if (is(at, "^") || is_down) && (has_order("<", ">") || has_order("[", "]")) {
        // `v[2]` is also an item of a list.
        arithmetic = at == 0 && is_down && is(1, "[");
        at += 4;
    } else if is(at, "^") {
        while is(at, "^") {
            at += 1;
        }
        at += usize::from(integer(at));
        arithmetic = false;
    } else if touching(at).is_some_and(downs) {
        arithmetic = at == 0;
        at += 1;
    }
    if is(at, "*") && integer(at + 1) {
        arithmetic &= at > 0;
        at += 2;
    } else if is(at, "*") {
        let next = &tokens[at + 1];
        let operand = !matches!(next.kind, Kind::Fixed | Kind::End)
            || ["(", "[", "{", "~"].iter().any(|open| next.is(open));
        if !(operand || (at > 0 && arithmetic && is(at + 1, "-"))) {
            arithmetic = false;
            at += 1;
        }
    }
    Scan { length: at, number, arithmetic }
}

/// How many of `tokens` make a literal that is not also arithmetic.
pub(super) fn length(tokens: &[Token<'_>]) -> Option<usize> {
    let found = scan(tokens);
    (found.length > 0 && !found.arithmetic).then_some(found.length)
}

/// How many of `tokens` make a number that `Tiny` or `Miny` follows at once, as in `2Tiny(1)`.
pub(super) fn number_before_tiny(tokens: &[Token<'_>]) -> Option<usize> {
    let length = Some(scan(tokens).number).filter(|&length| length > 0)?;
    let next = tokens[length];
    (["Tiny", "Miny"].contains(&next.text) && tokens[length - 1].span().end == next.start)
        .then_some(length)
}

/// Whether all of `text` is one literal.
pub(crate) fn is_literal(text: &str) -> bool {
    let plausible =
        text.bytes().all(|byte| byte.is_ascii_digit() || b"-/^v*e_[]<>".contains(&byte));
    plausible && tokens(text, 0).is_ok_and(|tokens| scan(&tokens).length + 1 == tokens.len())
}
