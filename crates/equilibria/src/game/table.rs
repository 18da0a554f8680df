//! The payoffs of any number of players, profile by profile.

use super::{LARGEST, Numbers};
use crate::Error;

/// One payoff for each player at each pure profile.
///
/// Profiles are numbered with the last player's action changing fastest, as a matrix is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    actions: Vec<usize>,
    payoffs: Vec<Numbers>,
}

impl Table {
    /// The game in which player `i` has `actions[i]` actions and gets `payoffs[i][profile]`.
    pub fn new(actions: Vec<usize>, payoffs: Vec<Numbers>) -> Result<Self, Error> {
        if actions.is_empty() || actions.contains(&0) {
            return Err(Error::input("a game needs a player, and each player an action"));
        }
        if actions.len() != payoffs.len() {
            let (players, lists) = (actions.len(), payoffs.len());
            return Err(Error::input(format!("{players} players have {lists} lists of payoffs")));
        }
        let profiles = actions.iter().try_fold(1usize, |all, &count| all.checked_mul(count));
        for (list, player) in payoffs.iter().map(Numbers::floats).zip(1..) {
            if Some(list.len()) != profiles {
                let count = list.len();
                return Err(Error::input(format!(
                    "player {player} has {count} payoffs, and needs one for each profile"
                )));
            }
            if let Some(bad) = list.iter().find(|float| !(..=LARGEST).contains(&float.abs())) {
                return Err(Error::input(format!("player {player} has the payoff {bad:e}")));
            }
        }
        Ok(Self { actions, payoffs })
    }

    /// The number of actions of each player.
    pub fn actions(&self) -> &[usize] {
        &self.actions
    }

    /// The number of pure profiles.
    pub fn profiles(&self) -> usize {
        self.payoffs[0].floats().len()
    }

    /// How much a profile's number grows when `player` takes its next action.
    pub fn stride(&self, player: usize) -> usize {
        self.actions[player + 1..].iter().product()
    }

    /// What each profile pays `player`.
    pub fn payoffs(&self, player: usize) -> &Numbers {
        &self.payoffs[player]
    }
}
