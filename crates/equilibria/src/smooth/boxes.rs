//! Named games in which a strategy is a number in a range.

use super::{SmoothGame, StrategySet};

/// A monotone game in which each player picks one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Continuous {
    /// Each firm makes a quantity from 0 to 1 at no cost, and sells it at the price 1 − the total.
    Cournot {
        /// How many compete.
        firms: usize,
    },
    /// A concave-convex game: from −1 to 1, the first player picks x to maximise and the second y
    /// to minimise xy − x⁴/4 + y⁴/4 + x/2.
    Saddle,
}

impl Continuous {
    /// How many play.
    pub fn players(self) -> usize {
        match self {
            Self::Cournot { firms } => firms,
            Self::Saddle => 2,
        }
    }

    /// What each player gets at `profile`.
    pub fn payoffs(self, profile: &[f64]) -> Vec<f64> {
        match self {
            Self::Cournot { .. } => {
                let price = price(profile);
                profile.iter().map(|quantity| quantity * price).collect()
            }
            Self::Saddle => {
                let (x, y) = (profile[0], profile[1]);
                let value = x * y - x.powi(4) / 4.0 + y.powi(4) / 4.0 + x / 2.0;
                vec![value, -value]
            }
        }
    }
}

fn price(quantities: &[f64]) -> f64 {
    1.0 - quantities.iter().sum::<f64>()
}

impl SmoothGame for Continuous {
    fn strategy_sets(&self) -> Vec<StrategySet> {
        let range = match self {
            Self::Cournot { .. } => 0.0..=1.0,
            Self::Saddle => -1.0..=1.0,
        };
        vec![StrategySet::Box(vec![range]); self.players()]
    }

    fn gradients(&self, profile: &[f64], gradients: &mut [f64]) {
        match self {
            Self::Cournot { .. } => {
                let price = price(profile);
                gradients.iter_mut().zip(profile).for_each(|(g, quantity)| *g = price - quantity);
            }
            Self::Saddle => {
                let (x, y) = (profile[0], profile[1]);
                gradients.copy_from_slice(&[y - x.powi(3) + 0.5, -x - y.powi(3)]);
            }
        }
    }
}
