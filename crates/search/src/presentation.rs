//! What a ruleset offers to someone who plays or studies it.

use outplay_base::Budget;

use crate::{Flow, Options, Picture, Working};

/// Pictures, explanations and typed moves for the positions `P` of a [`Ruleset`](crate::Ruleset).
///
/// Each is optional, and no search uses them.
pub trait Presentation<P> {
    /// What `position` looks like.
    fn picture(&self, _position: &P) -> Picture {
        Picture::None
    }

    /// The working of the theorem that solves `position` in normal play, for a student.
    fn explain(&self, _position: &P, _budget: &Budget) -> Vec<Working> {
        Vec::new()
    }

    /// Finds the move that a player has typed as the parts `to` that it leaves. Offers it if there
    /// is one, or gives `None` to have each move tried.
    fn option_to(&self, _position: &P, _to: &[P], _out: &mut Options<'_, P>) -> Option<Flow> {
        None
    }
}

/// Shows positions in the notation alone.
pub(crate) struct NotationOnly;

impl<P> Presentation<P> for NotationOnly {}
