//! Monotone games that are no linear program of a workable size: by learning, with restarts.
//!
//! Optimistic gradient play converges in any smooth monotone game, but where play circles it
//! closes in slowly. The average of a circle is near its centre, so play starts again from its
//! average whenever that is much better than where it last started.

use outplay_base::Budget;

use super::{Equilibria, Profile};
use crate::Error;
use crate::learn::{Algorithm, Play, Request};
use crate::smooth::{Profiles, SmoothGame, Survey, step_cost};

/// The gap that is promised. In a game whose first gap is below 1, it is a share of that.
const TOLERANCE: f64 = 1e-9;

/// Steps between two looks at the gap.
const STRIDE: u32 = 16;

/// An equilibrium of `game`, which is refused if it is seen not to be monotone. It has no payoffs,
/// as only their gradients are known.
pub fn solve_monotone(game: &dyn SmoothGame, budget: &Budget) -> Result<Equilibria, Error> {
    let profiles = Profiles::of(game).map_err(Error::input)?;
    let Survey { scale, monotone, .. } = Survey::of(game, &profiles, budget)?;
    let scale = scale.ok_or_else(|| Error::input("the game's gradients are not finite"))?;
    if !monotone {
        return Err(Error::input("the game is not monotone, so gradient play may never settle"));
    }
    let settings =
        Request { algorithm: Some(Algorithm::Ogd), ..Request::default() }.settle_alone(&scale)?;
    let mut gradients = vec![0.0; profiles.dimension()];
    let mut gap = |profile: &[f64]| {
        game.gradients(profile, &mut gradients);
        profiles.gap(profile, &gradients)
    };

    let mut start = profiles.build(|set, _| set.centre());
    let mut start_gap = gap(&start);
    // Past some size of payoffs, rounding alone makes a gap of more than the tolerance.
    let target = (TOLERANCE / 10.0 * start_gap.min(1.0)).max(1e-14 * scale.entropic);
    let (mut meter, mut total) = (budget.meter("steps", step_cost(game, &profiles)), 0);
    while start_gap > target {
        let mut play = Play::new(game, &profiles, &settings, &start, 0)?;
        let (mut average, mut steps) = (start.clone(), 0);
        (start_gap, start) = loop {
            for _ in 0..STRIDE {
                play.advance(1).map_err(|_| Error::input("the game's gradients are not finite"))?;
                (steps, total) = (steps + 1, total + 1);
                let share = 1.0 / f64::from(steps);
                average
                    .iter_mut()
                    .zip(play.last())
                    .for_each(|(mean, p)| *mean += share * (p - *mean));
            }
            budget.check().and_then(|()| meter.tick(STRIDE.into()))?;
            let (of_average, of_last) = (gap(&average), play.gap());
            let best = if of_average < of_last {
                (of_average, &average[..])
            } else {
                (of_last, play.last())
            };
            if best.0 <= target.max(0.2 * start_gap) || f64::from(steps) >= 0.36 * f64::from(total)
            {
                break (best.0, best.1.to_vec());
            }
        };
    }
    let (strategies, payoffs) = (profiles.split(&start), Vec::new());
    let profile = Profile { strategies, payoffs, gap: start_gap, ..Profile::default() };
    Ok(Equilibria::some("optimistic gradient play, restarted from its averages", vec![profile]))
}
