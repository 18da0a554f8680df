//! What a search for a pattern is asked.

use std::path::PathBuf;

use outplay_base::Setting;
use outplay_plan::{Family, Sampling};

use crate::Error;
use crate::answer::clipped;
use crate::session::Session;

/// How far to look for a pattern, and among which inputs.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PatternQuery {
    pub(super) to: Option<u64>,
    pub(super) checkpoint: Option<PathBuf>,
    like: Vec<String>,
    condition: Option<String>,
}

impl PatternQuery {
    /// Looks until a pattern is well borne out, or for a count of steps that takes about ten seconds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks at the positions up to `last` in each variable, or until a pattern is proved.
    pub fn to(mut self, last: u64) -> Self {
        self.to = Some(last);
        self
    }

    /// Goes on from the values in `file`, and saves them there as it goes and when it stops.
    ///
    /// The position must be one heap of a take-and-break game.
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(file.into());
        self
    }

    /// Makes a free variable a list, a string or a tree that is shaped like an `example`, such as
    /// `a = [3, 1, 4]`. Each call adds one.
    ///
    /// ```
    /// use outplay::{PatternQuery, Solver};
    ///
    /// let nim = "f(a) = { f(set(a, i, x)) for i in 0..<len(a) for x in 0..<a[i] }; f(a)";
    /// let survey = Solver::new().pattern(nim, &PatternQuery::new().like("a = [3, 1, 4]"))?;
    /// assert_eq!(survey.pattern.unwrap().formulas, ["bit_xor(a)"]);
    /// # Ok::<(), outplay::Error>(())
    /// ```
    pub fn like(mut self, example: impl Into<String>) -> Self {
        self.like.push(example.into());
        self
    }

    /// Says which inputs can occur, by a `condition` on the free variables. A pattern need hold only there.
    pub fn filter(mut self, condition: impl Into<String>) -> Self {
        self.condition = Some(condition.into());
        self
    }

    /// Its examples and its condition, as they bear on the variables of `family`.
    pub(super) fn sampling(
        &self,
        session: &Session,
        family: Family<'_>,
    ) -> Result<Sampling, Error> {
        let names = family.names();
        if matches!(family, Family::Coded(..))
            && (!self.like.is_empty() || self.condition.is_some())
        {
            return Err(Error::input("examples and conditions are for rules in the notation")
                .advise("leave out {} and the condition", &[Setting::Like]));
        }
        let mut example = vec![None; names.len()];
        for like in &self.like {
            let named = like.split_once('=').and_then(|(name, value)| {
                Some((names.iter().position(|own| own == name.trim())?, value))
            });
            let (place, value) = named.ok_or_else(|| {
                Error::input(format!(
                    "`{}` names no free variable of the position",
                    clipped(like, 60)
                ))
                .with_help(format!(
                    "write it as {} = [3, 1, 4]; the variables are: {}",
                    names[0],
                    names.join(", ")
                ))
            })?;
            let program = session.expression("the example", value.trim())?;
            let value = program.check_fixed().and_then(|()| program.value(&[], &session.budget));
            example[place] = Some(value.map_err(|error| program.located(error))?);
        }
        let condition =
            self.condition.as_ref().map(|text| session.of_variables("the condition", text, &names));
        Ok(Sampling { example, condition: condition.transpose()? })
    }

    /// Fails if it has a setting that only a table can follow.
    pub(super) fn check_for_samples(&self) -> Result<(), Error> {
        let setting: &[Setting] = match (self.to, &self.checkpoint) {
            (None, None) => return Ok(()),
            (Some(_), _) => &[Setting::To],
            _ => &[Setting::Checkpoint],
        };
        Err(Error::input("a formula for lists or for scores is fitted to a sample, and there is no table to extend").advise("leave out {}", setting))
    }
}
