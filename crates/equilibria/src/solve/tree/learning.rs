//! Equilibria of trees by learning, with the gap as the judge.

use outplay_base::{Budget, Error, Meter};

use crate::game::{Payoffs, Tree};
use crate::learn::{Algorithm, Play, Request, Settings};
use crate::smooth::{Profiles, SmoothGame, Survey, step_cost};

/// A gap above this share of the payoffs' range is reached soonest by an average.
const LOOSE: f64 = 1e-5;

/// The fewest steps between two looks at the gap, and the share of all so far if that is more.
const STRIDE: u64 = 20;
const STRIDE_SHARE: u64 = 16;

/// The name of a method, and each player's strategy.
type Found = (&'static str, Vec<Vec<f64>>);

/// The learners that are tried on one tree.
pub(super) struct Learners<'a> {
    payoffs: &'a Payoffs,
    profiles: Profiles,
    learners: Vec<(&'static str, Settings)>,
    target: f64,
    pub(super) best_gap: f64,
    meter: Meter,
}

impl<'a> Learners<'a> {
    pub(super) fn new(
        payoffs: &'a Payoffs,
        tree: &Tree,
        target: f64,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let profiles = Profiles::of(payoffs).map_err(Error::input)?;
        let scale = Survey::of(payoffs, &profiles, budget)?.scale()?;
        let (discounted, predictive, pulled) = (
            ("discounted regret matching", Algorithm::Dcfr),
            ("predictive regret matching", Algorithm::PcfrPlus),
            ("regret matching with a slingshot", Algorithm::RmPlus),
        );
        let chosen = match tree.is_constant_sum() && target >= LOOSE * tree.range {
            true => vec![discounted],
            false => vec![predictive, pulled],
        };
        let settle = |(name, algorithm)| {
            let average = Some(algorithm != Algorithm::RmPlus);
            Ok((
                name,
                Request { algorithm: Some(algorithm), average, ..Request::default() }
                    .settle(&scale)?,
            ))
        };
        Ok(Self {
            learners: chosen.into_iter().map(settle).collect::<Result<_, Error>>()?,
            meter: budget.meter("steps", step_cost(payoffs, &profiles)),
            payoffs,
            profiles,
            target,
            best_gap: f64::INFINITY,
        })
    }

    /// Lets the learners take turns from uniform play, for at most so many `steps` each.
    pub(super) fn run(&mut self, steps: u64) -> Result<Option<Found>, Error> {
        let Self { payoffs, profiles, learners, target, best_gap, meter } = self;
        let (start, mut gradients) =
            (profiles.build(|set, _| set.centre()), vec![0.0; profiles.dimension()]);
        let plays =
            learners.iter().map(|(_, settings)| Play::new(*payoffs, profiles, settings, &start, 0));
        let mut plays = plays.collect::<Result<Vec<_>, _>>()?;
        while plays[0].steps() < steps {
            for (play, (name, _)) in plays.iter_mut().zip(&*learners) {
                for _ in 0..STRIDE.max(play.steps() / STRIDE_SHARE) {
                    play.advance(1)
                        .map_err(|_| Error::input("the payoffs are too large to work with"))?;
                    meter.tick(1)?;
                }
                for profile in [play.last(), &play.profile()] {
                    payoffs.gradients(profile, &mut gradients);
                    let gap = profiles.gap(profile, &gradients);
                    *best_gap = best_gap.min(gap);
                    // The gap that is reported is summed in another order.
                    if gap <= 0.999 * *target {
                        return Ok(Some((name, profiles.split(profile))));
                    }
                }
            }
        }
        Ok(None)
    }
}
