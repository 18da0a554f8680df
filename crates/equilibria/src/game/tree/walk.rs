//! A tree that a function describes, state by state.

use outplay_base::{Budget, Error};

use super::{Builder, InfoSet, Tree};

/// What happens in one state `S` of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TreeNode<S> {
    /// Chance picks one of these states, each with its probability.
    Chance(Vec<(f64, S)>),
    /// A player picks an action.
    Decision {
        /// Who, counted from 0.
        player: usize,
        /// All that the player knows. States with the same text look alike to that player, and must
        /// have the same actions.
        infoset: String,
        /// The name of each action, and the state that it leads to.
        actions: Vec<(String, S)>,
    },
    /// Play is over, and each player gets their payoff.
    End(Vec<f64>),
}

/// The tree of a game of so many `players`, in which `node` tells what happens in each state.
pub fn walk<S>(
    players: usize,
    root: S,
    mut node: impl FnMut(S) -> TreeNode<S>,
    budget: &Budget,
) -> Result<Tree, Error> {
    let (mut builder, mut pending) = (Builder::new(players, budget)?, vec![root]);
    while let Some(state) = pending.pop() {
        match node(state) {
            TreeNode::End(payoffs) => builder.leaf(Some(&payoffs.into()))?,
            TreeNode::Chance(outcomes) => {
                builder.chance(&Vec::from_iter(outcomes.iter().map(|(p, _)| *p)).into(), None)?;
                pending.extend(outcomes.into_iter().rev().map(|(_, state)| state));
            }
            TreeNode::Decision { player, infoset, actions } => {
                let names = || actions.iter().map(|(name, _)| name);
                if player >= players {
                    return Err(Error::input(format!(
                        "the players are 0 to {}, not {player}",
                        players - 1
                    )));
                } else if builder
                    .known(player, &infoset)
                    .is_some_and(|known| !names().eq(&known.actions))
                {
                    return Err(Error::input(format!(
                        "the states of the information set `{infoset}` differ in their actions"
                    )));
                }
                let describe =
                    || InfoSet { label: infoset.clone(), actions: names().cloned().collect() };
                builder.decision((player, &infoset), describe, None)?;
                pending.extend(actions.into_iter().rev().map(|(_, state)| state));
            }
        }
    }
    Ok(builder.finish())
}
