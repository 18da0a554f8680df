//! What the solvers report.

use serde::Serialize;

use crate::game::InfoSet;

/// Nash equilibria of a game, and how much is known of the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Equilibria {
    /// For each file of the game, a line that says what was read and what was skipped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub read: Vec<String>,
    /// How they were found.
    pub method: String,
    /// Whether these are all the extreme equilibria. If not, there may or may not be more.
    pub complete: bool,
    /// What the first player gets in every equilibrium, if two play and their payoffs have a
    /// constant sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
    /// Whether the game has infinitely many equilibria. It is known when the list is complete.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub continuum: Option<bool>,
    /// The largest groups of listed equilibria, by their places from 0, within which every mixture
    /// is an equilibrium too. With a complete list, those mixtures are all the other equilibria.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub convex_sets: Vec<Vec<usize>>,
    /// In a tree, each player's information sets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub infosets: Vec<Vec<InfoSet>>,
    /// At least one equilibrium.
    pub equilibria: Vec<Profile>,
}

impl Equilibria {
    pub(super) fn some(method: &str, equilibria: Vec<Profile>) -> Self {
        let (method, convex_sets) = (method.to_owned(), Vec::new());
        Self {
            read: Vec::new(),
            method,
            complete: false,
            value: None,
            continuum: None,
            convex_sets,
            infosets: Vec::new(),
            equilibria,
        }
    }

    pub(super) fn completed(self, convex_sets: Vec<Vec<usize>>) -> Self {
        Self { complete: true, continuum: Some(!convex_sets.is_empty()), convex_sets, ..self }
    }
}

/// A strategy for each player, with what they earn.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Profile {
    /// Each player's probability of each action, or the number picked in a game such as Cournot's. It is
    /// empty for a tree.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategies: Vec<Vec<f64>>,
    /// In a tree, each player's probabilities at each information set. In JSON it is `strategies`.
    #[serde(rename = "strategies", skip_serializing_if = "Option::is_none")]
    pub behaviour: Option<Vec<Vec<Vec<f64>>>>,
    /// What each player expects.
    pub payoffs: Vec<f64>,
    /// The sum of what each player could gain by deviating alone, computed on the game's own
    /// payoffs. It is 0 at an exact equilibrium. Where players pick numbers, it is an upper bound.
    pub gap: f64,
    /// The strategies as fractions, where the payoffs and the gap were computed in fractions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact: Option<Vec<Vec<String>>>,
    /// The same in a tree. In JSON it is `exact`.
    #[serde(rename = "exact", skip_serializing_if = "Option::is_none")]
    pub exact_behaviour: Option<Vec<Vec<Vec<String>>>>,
    /// The payoffs as fractions, whenever the strategies are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_payoffs: Option<Vec<String>>,
}

/// How far a profile is from equilibrium.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Assessment {
    /// The profile, with its payoffs and its gap.
    #[serde(flatten)]
    pub profile: Profile,
    /// What each player could gain by deviating alone. These add up to the gap.
    pub gains: Vec<f64>,
    /// An action, counted from 0, that gains each player that much. Empty if they pick numbers,
    /// and in a tree.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub best_responses: Vec<usize>,
    /// The gap as a fraction, whenever the strategies are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exact_gap: Option<String>,
}
