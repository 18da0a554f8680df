//! Looking at a few positions, to learn how far play goes.

use outplay_base::Error;
use outplay_search::{Interrupt, finished};

use super::Position;
use crate::moves::Moves;
use crate::word::is_number;

/// No axis is followed farther than this.
const FARTHEST: i64 = 1 << 32;

/// The positions that a table could hold among the first `most` options of `position`. A mistake
/// ends the list, since play may never get there.
pub(super) fn followers(
    moves: &mut Moves,
    position: &Position,
    most: usize,
) -> Result<Vec<Position>, Error> {
    let Some(state) = moves.machine.with_room(|heap| position.state(heap))? else {
        return Ok(Vec::new());
    };
    let ((key, player), mut states) = (state.without_turn(), Vec::new());
    let listed = moves.options(key, None, player, &mut |to, _| {
        states.extend(to.iter().map(|part| part.with_turn(!player)));
        if states.len() < most { Ok(()) } else { Err(Interrupt::Enough) }
    });
    match finished(listed) {
        Err(error) if !error.is_mistake() => return Err(error),
        _ => {}
    }
    let mut followers = Vec::new();
    for state in states {
        let arguments = moves.arguments(state.without_turn().0)?;
        followers.extend(Position::new(&moves.machine.heap(), state, arguments));
    }
    moves.machine.store.steps += 20 * followers.len() as u64;
    moves.machine.settle_if_due().map(|()| followers)
}

/// How far play takes one `argument` of `start` in the `direction` 1 or -1, with the others held.
/// There is no answer if it does not go that way at all, or goes on past any table.
///
/// Moves that go farther are looked for at doubling distances, and then by halving.
pub(super) fn boundary(
    moves: &mut Moves,
    start: &Position,
    (argument, direction): (usize, i64),
    most: usize,
) -> Result<Option<i64>, Error> {
    let origin = start.arguments[argument];
    // An argument that is not negative is taken to stay so, until it is seen not to.
    let room = if direction < 0 && origin >= 0 { origin.min(FARTHEST) } else { FARTHEST };
    if origin.unsigned_abs() > 1 << 62 {
        return Ok(None);
    }
    let mut reach = |distance: i64| -> Result<Option<i64>, Error> {
        let mut position = *start;
        position.arguments[argument] += direction * distance;
        let distances = followers(moves, &position, most)?.into_iter().filter_map(|to| {
            let word = to.words().get(argument).filter(|&&word| is_number(word))?;
            word.checked_sub(origin)?.checked_mul(direction)
        });
        Ok(distances.max().filter(|&farthest| farthest > distance))
    };
    let Some(mut farthest) = reach(0)? else { return Ok(None) };
    let (mut near, mut far) = (0, room);
    while far - near > 1 && farthest < room {
        let is_doubling = far == room && near < room / 2;
        let distance = if is_doubling { farthest.max(2 * near) } else { near + (far - near) / 2 };
        match reach(distance)? {
            Some(reached) => (near, farthest) = (distance, farthest.max(reached)),
            None => far = distance,
        }
    }
    Ok((farthest < FARTHEST).then(|| origin + direction * farthest.min(room)))
}
