//! The parts that a learner is made of, and their names.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An enum whose values display and serialise as the names that the command takes.
macro_rules! named {
    ($(#[$doc:meta])* $kind:ident { $($(#[$about:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$about])* #[serde(rename = $name)] $value,)*
        }

        impl $kind {
            /// Every one there is.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// Its name on the command line and in JSON.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$value => $name,)*
                }
            }

            /// The one with this [name](Self::name).
            pub fn from_name(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }

        impl fmt::Display for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

named! {
    /// A rule that turns gradients g into strategies p, at the rate η.
    Algorithm {
        /// Adaptively perturbed mirror descent (Abe, Ariu, Sakamoto and Iwasaki, 2024): mirror
        /// descent along g − μ ∇G(p, s), where the slingshot s jumps to p after every interval.
        Apmd = "apmd",
        /// Gradient ascent with boosting payoff perturbation (the same authors, 2025): Euclidean
        /// APMD whose k-th slingshot is (k p + p₁) / (k + 1), where the first is the start p₁.
        Gabp = "gabp",
        /// Mirror descent along g, which circles in zero-sum games.
        Md = "md",
        /// Multiplicative weights: mirror descent with entropy.
        Mwu = "mwu",
        /// Optimistic multiplicative weights: a hidden point takes each step, and the strategy
        /// played is the same step further.
        Omwu = "omwu",
        /// Optimistic gradient descent: the same with the Euclidean regularizer.
        Ogd = "ogd",
        /// Accelerated optimistic gradient: OGD in which step t also goes 1/t of the way back to
        /// the start.
        Aog = "aog",
        /// Regret matching+, pulled toward a slingshot as APMD is: play in proportion to regrets that
        /// never fall below 0. It needs no rate.
        RmPlus = "rm+",
        /// Regret matching+ with no slingshot, whose average weighs step t by t (Tammelin, 2014).
        CfrPlus = "cfr+",
        /// Discounted regrets, with the exponents 1.5, 0 and 2 (Brown and Sandholm, 2019).
        Dcfr = "dcfr",
        /// CFR+ that expects the last regrets again, and weighs step t by t² (Farina, Kroer and
        /// Sandholm, 2021).
        PcfrPlus = "pcfr+",
        /// Fictitious play: the average of the best responses to each profile so far.
        Fictitious = "fictitious",
    }
}

named! {
    /// How a step follows from the last. The two differ only for the Euclidean regularizer, whose
    /// strategies reach the boundary.
    Update {
        /// Mirror descent: step from the present strategy.
        Md = "md",
        /// Follow the regularized leader: answer the sum of all steps so far.
        Ftrl = "ftrl",
    }
}

named! {
    /// The function ψ that gives steps their geometry.
    Regularizer {
        /// ½ Σ p², for simplices and boxes: steps are projected.
        Euclidean = "euclidean",
        /// Σ p ln p, for simplices: steps multiply.
        Entropy = "entropy",
        /// −Σ ln p, for simplices.
        LogBarrier = "log-barrier",
    }
}

named! {
    /// The function G(p, s) by which the slingshot s pulls the strategy p.
    Divergence {
        /// ½ Σ (p − s)²
        Euclidean = "euclidean",
        /// Σ p ln(p/s)
        Kl = "kl",
        /// Σ s ln(s/p)
        ReverseKl = "reverse-kl",
        /// Σ (p − s) ln(p/s)
        SymmetricKl = "symmetric-kl",
        /// Σ (p − s)² / s
        ChiSquared = "chi-squared",
        /// Σ (√p − √s)²
        Hellinger = "hellinger",
        /// KL(p, m) + KL(s, m), where m = (p + s) / 2
        JensenShannon = "jensen-shannon",
        /// Σ (p/s − ln(p/s) − 1)
        ItakuraSaito = "itakura-saito",
        /// (1 − Σ pᵃ s¹⁻ᵃ) / (a (1 − a)), for an order a between 0 and 1
        Alpha = "alpha",
        /// ln(Σ pᵃ s¹⁻ᵃ) / (a − 1), for an order a between 0 and 1
        Renyi = "renyi",
    }
}

named! {
    /// How the rate changes over a run.
    Schedule {
        /// It does not.
        Constant = "constant",
        /// After t steps it is divided by 1 + t / `decay_steps`, which averages noise away.
        Decaying = "decaying",
        /// It follows the smoothness that play meets, and the strength changes against it.
        Adaptive = "adaptive",
    }
}

named! {
    /// What a player sees in each step.
    Feedback {
        /// The gradient of their payoff.
        Full = "full",
        /// Their payoff in one sampled play, in which they choose uniformly half of the time.
        Bandit = "bandit",
    }
}

/// When the slingshot moves. It serialises as the number of steps, or as `"never"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interval {
    /// After every so many steps.
    Every(u64),
    /// Never: play settles at the equilibrium of the perturbed game, and not of the real one.
    Never,
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Every(steps) => steps.fmt(f),
            Self::Never => f.pad("never"),
        }
    }
}

impl Serialize for Interval {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Every(steps) => serializer.serialize_u64(*steps),
            Self::Never => serializer.serialize_str("never"),
        }
    }
}

impl<'de> Deserialize<'de> for Interval {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Written {
            Steps(u64),
            Word(String),
        }
        match Written::deserialize(deserializer) {
            Ok(Written::Steps(steps)) => Ok(Self::Every(steps)),
            Ok(Written::Word(word)) if word == "never" => Ok(Self::Never),
            _ => Err(serde::de::Error::custom("expected a whole number of steps, or `never`")),
        }
    }
}

impl Algorithm {
    pub(super) fn has_slingshot(self) -> bool {
        matches!(self, Self::Apmd | Self::Gabp | Self::RmPlus)
    }

    /// Whether it takes steps at a rate, in the geometry of a regularizer.
    pub fn has_rate(self) -> bool {
        !self.matches_regrets() && self != Self::Fictitious
    }

    pub(super) fn matches_regrets(self) -> bool {
        matches!(self, Self::RmPlus | Self::CfrPlus | Self::Dcfr | Self::PcfrPlus)
    }

    /// The power of t by which its average weighs step t.
    pub(super) fn averaging_power(self) -> i32 {
        match self {
            Self::CfrPlus => 1,
            Self::Dcfr | Self::PcfrPlus => 2,
            _ => 0,
        }
    }

    pub(super) fn is_optimistic(self) -> bool {
        matches!(self, Self::Omwu | Self::Ogd | Self::Aog)
    }

    /// The regularizer that is part of its definition.
    pub(super) fn regularizer(self) -> Option<Regularizer> {
        match self {
            Self::Apmd | Self::Md => None,
            Self::Mwu | Self::Omwu => Some(Regularizer::Entropy),
            _ => Some(Regularizer::Euclidean),
        }
    }
}

impl Divergence {
    pub(super) fn has_order(self) -> bool {
        matches!(self, Self::Alpha | Self::Renyi)
    }
}
