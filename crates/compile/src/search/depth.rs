//! Refusing a depth-first search whose line of play is endless, or too long to follow.

use outplay_base::{Cause, Error};
use outplay_notation::{Node, Value};
use outplay_search::{Frame, endless};

use crate::Key;
use crate::moves::Moves;

/// A line of play that has not shrunk the position by this many moves is taken to be endless.
const MAX_AIMLESS: usize = 10_000_000;

/// One of this many is a likely cause if a limit is reached.
const SUSPECT: usize = 50_000;

/// From this many moves on, the length of a line of play is forecast from its progress so far.
const FORECAST_FROM: usize = 1 << 20;

/// The last moves of a line, whose pace it is taken to keep. Short cycles of moves divide it.
const STRETCH: usize = 24;

/// The longest line of play that is taken on.
const MAX_DEPTH: f64 = 5e8;

/// Tells how many times play can go on to change a position as it did from the first to the second.
pub type Forecast<'a> = &'a dyn Fn(&Node, &Node) -> Option<f64>;

pub(super) struct Depth<'a> {
    forecast: Forecast<'a>,
    /// The length at which the line is looked at next.
    next_look: usize,
}

/// The sum of the sizes of the numbers in `node`, and of the lengths of its lists.
fn size(node: &Node) -> u128 {
    let mut pending = match node {
        Node::Call(_, arguments) => arguments.to_vec(),
        Node::Negative(inner) | Node::Impartial(inner) => return size(inner),
        _ => Vec::new(),
    };
    let mut total = 0u128;
    while let Some(value) = pending.pop() {
        total = total.saturating_add(match &value {
            Value::Int(number) => number.unsigned_abs(),
            Value::List(items) => {
                pending.extend_from_slice(items);
                items.len() as u128
            }
            _ => value.chars().map_or(0, <[char]>::len) as u128,
        });
    }
    total
}

fn node(frame: &Frame<Key>, moves: &mut Moves) -> Result<Node, Error> {
    moves.node(frame.position.without_turn().0)
}

/// How large the first position of `line` is, and the last.
fn sizes(line: &[Frame<Key>], moves: &mut Moves) -> Result<[u128; 2], Error> {
    Ok([size(&node(&line[0], moves)?), size(&node(&line[line.len() - 1], moves)?)])
}

impl<'a> Depth<'a> {
    pub(super) fn new(forecast: Forecast<'a>) -> Self {
        Self { forecast, next_look: FORECAST_FROM }
    }

    /// Refuses a `line` that is too long to follow. It is looked at each time that it doubles.
    #[inline]
    pub(super) fn check(&mut self, line: &[Frame<Key>], moves: &mut Moves) -> Result<(), Error> {
        if line.len() < self.next_look { Ok(()) } else { self.look(line, moves) }
    }

    #[cold]
    fn look(&mut self, line: &[Frame<Key>], moves: &mut Moves) -> Result<(), Error> {
        let depth = line.len();
        self.next_look =
            if depth <= MAX_AIMLESS { (2 * depth).min(MAX_AIMLESS + 1) } else { 2 * depth };
        let [from, to] = [STRETCH, 0].map(|back| node(&line[depth - 1 - back], moves));
        let ([first, last], from, to) = (sizes(line, moves)?, from?, to?);
        let by_rules =
            (self.forecast)(&from, &to).map(|repeats| depth as f64 + STRETCH as f64 * repeats);
        let by_size = (first > last).then(|| depth as f64 * first as f64 / (first - last) as f64);
        match by_size.map(|by_size| by_size.min(by_rules.unwrap_or(by_size))) {
            None if depth > MAX_AIMLESS => Err(never_ends(&to, moves)),
            Some(length) if length > MAX_DEPTH => {
                Err(too_large(&format!("one line of play goes on for about {length:.0e} moves")))
            }
            _ => Ok(()),
        }
    }
}

/// The refusal of a line of play that has come to `last` and does not end.
fn never_ends(last: &Node, moves: &Moves) -> Error {
    let is_negative = |value: &Value| matches!(value, Value::Int(..0));
    match last {
        Node::Call(_, arguments) if arguments.iter().any(is_negative) => {
            let last = moves.machine.store.rules.shown(std::slice::from_ref(last));
            endless(MAX_AIMLESS).advise(format!(
                "play has come to {last}; where a negative argument is to be no move, add an `if`"
            ), &[])
        }
        _ => endless(MAX_AIMLESS),
    }
}

/// `error`, with a warning if it is a limit that was met far down an aimless `line` of play.
pub(super) fn with_depth(error: Error, line: &[Frame<Key>], moves: &mut Moves) -> Error {
    let is_limit = matches!(error.cause(), Cause::Timeout | Cause::Memory | Cause::Exhausted(_));
    let depth = line.len();
    if !is_limit || depth <= SUSPECT || !sizes(line, moves).is_ok_and(|[first, last]| first <= last)
    {
        return error;
    }
    error
        .reworded(|limit| {
            format!("{limit}, {depth} moves into one line of play: the rules may never end")
        })
        .advise("check that every move leads towards an end, or raise the limit", &[])
}

/// The refusal of a position, for this `reason`.
pub(super) fn too_large(reason: &str) -> Error {
    Error::out_of_reach(
        format!("this is too large to compute: {reason}"),
        "ask about a smaller position",
    )
}
