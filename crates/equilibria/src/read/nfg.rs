//! Gambit's `.nfg` files, with payoffs listed profile by profile or through outcomes.
//!
//! ```text
//! NFG 1 R title { player ... } strategies [comment] body
//! strategies = { count ... }  or  { { label ... } ... }
//! body       = payoff ...     or  { { name payoff ... } ... } outcome ...
//! ```

use outplay_input::{Number, Reader};

use super::tokens::{STRIDE, Tokens};
use crate::Error;
use crate::game::{Game, Labels, Numbers, Payoffs, Table};

/// The game in the `.nfg` file `text`.
pub(super) fn game<'a>(reader: &Reader<'a>, text: &'a str) -> Result<Game, Error> {
    let mut tokens = Tokens { reader, rest: text };
    tokens.expect(&["NFG"])?;
    tokens.expect(&["1"])?;
    tokens.expect(&["R", "D"])?;
    tokens.string()?;
    let names = tokens.list(Tokens::name)?;
    let (actions, action_labels): (Vec<usize>, Vec<_>) =
        tokens.list(Tokens::strategies)?.into_iter().unzip();
    let players = names.len();
    if actions.len() != players || players == 0 {
        let lists = actions.len();
        let message = format!("the file names {players} players, and has strategies for {lists}");
        return Err(Error::input(message));
    }
    if tokens.peek().starts_with('"') {
        tokens.string()?;
    }
    let profiles = actions.iter().try_fold(1usize, |all, &count| all.checked_mul(count));
    let profiles = profiles.filter(|&profiles| profiles <= text.len()).ok_or_else(|| {
        Error::input("the file is too short to have a payoff for each profile of strategies")
    })?;
    let _claim =
        reader.budget.reserve("the game", (48 * profiles as u64).saturating_mul(players as u64))?;
    let (outcomes, chosen) = tokens.body(players, profiles)?;

    // The file counts profiles with the first player fastest, and a table with the last.
    let mut payoffs = vec![Numbers::default(); players];
    for profile in 0..profiles {
        let (in_file, _) = actions.iter().rev().fold((0, profile), |(in_file, rest), &count| {
            (in_file * count + rest % count, rest / count)
        });
        let outcome = &outcomes[chosen[in_file] * players..];
        payoffs.iter_mut().zip(outcome).for_each(|(list, payoff)| list.push_typed(payoff));
        if profile % STRIDE == 0 {
            reader.budget.check()?;
        }
    }
    let labels = names.into_iter().zip(action_labels);
    let labels = labels.map(|(name, actions)| Labels { player: Some(name), actions }).collect();
    Ok(Game { payoffs: Payoffs::of_table(Table::new(actions, payoffs)?), labels })
}

impl<'a> Tokens<'_, 'a> {
    /// How many strategies one player has, and their labels if they are given.
    fn strategies(&mut self) -> Result<(usize, Option<Vec<String>>), Error> {
        let place = self.reader.span(self.peek());
        let (count, labels) = match self.peek() {
            "{" => self.list(Self::name).map(|labels| (labels.len(), Some(labels)))?,
            _ => (self.take("a number of strategies", |token| token.parse().ok())?, None),
        };
        if count == 0 {
            return Err(Error::input("this player has no strategy").at(place));
        }
        Ok((count, labels))
    }

    /// The payoffs of all outcomes in one list, and the outcome of each profile.
    fn body(
        &mut self,
        players: usize,
        profiles: usize,
    ) -> Result<(Vec<Number<'a>>, Vec<usize>), Error> {
        let (outcomes, chosen);
        if self.peek() == "{" {
            let listed = self.list(|tokens| tokens.outcome(players))?;
            let what =
                format!("an outcome from 0 to {} for each of {profiles} profiles", listed.len());
            let index = |token: &str| token.parse().ok().filter(|&index| index <= listed.len());
            chosen = (0..profiles).map(|_| self.take(&what, index)).collect::<Result<_, _>>()?;
            let nothing = std::iter::repeat_n(Number::plain("0"), players).flatten();
            outcomes = nothing.chain(listed.into_iter().flatten()).collect();
        } else {
            let what = format!("{players} payoffs for each of {profiles} profiles");
            let payoffs = (0..profiles * players).map(|_| self.take(&what, Number::plain));
            outcomes = payoffs.collect::<Result<_, _>>()?;
            chosen = (0..profiles).collect();
        }
        let end = format!("the end of the file after {profiles} profiles");
        self.take(&end, |token| token.is_empty().then_some((outcomes, chosen)))
    }

    fn outcome(&mut self, players: usize) -> Result<Vec<Number<'a>>, Error> {
        self.expect(&["{"])?;
        self.string()?;
        let mut payoffs = Vec::new();
        for _ in 0..players {
            payoffs.push(self.take("a payoff for each player", Number::plain)?);
            if self.peek() == "," {
                self.expect(&[","])?;
            }
        }
        self.expect(&["}"])?;
        Ok(payoffs)
    }
}
