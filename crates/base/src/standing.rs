//! The progress of a computation, and the error message for one that stops there.

use std::time::Duration;

use crate::{BILLION, Cause, Error, Setting, Steps};

const MINUTE: Steps = 60 * BILLION;
const HOUR: Steps = 60 * MINUTE;
const DAY: Steps = 24 * HOUR;
const YEAR: Steps = 365 * DAY;

/// Nobody is told to wait for work that takes more steps than this.
const LONGEST_WAIT: Steps = 7 * DAY;

/// The steps that the rest of some work would take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It has no end in sight.
    Unknown,
    /// About so many, though it may get cheaper or end early.
    About(Steps),
    /// About so many, or more.
    AtLeast(Steps),
}

impl Outlook {
    /// The steps, if they are known.
    pub fn steps(self) -> Option<Steps> {
        match self {
            Self::Unknown => None,
            Self::About(steps) | Self::AtLeast(steps) => Some(steps),
        }
    }
}

/// One report of progress.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub(crate) unit: &'static str,
    pub(crate) done: u64,
    pub(crate) total: Option<u64>,
    pub(crate) outlook: Outlook,
}

impl Standing {
    /// `after 20 of 1000 cells`, if anything was reported.
    fn after(standing: Option<Self>) -> String {
        standing.map_or_else(String::new, |Self { unit, done, total, .. }| match total {
            Some(total) => format!(" after {done} of {total} {unit}"),
            None => format!(" after {done} {unit}"),
        })
    }

    fn outlook(standing: Option<Self>) -> Outlook {
        standing.map_or(Outlook::Unknown, |standing| standing.outlook)
    }

    /// The error for an allowance that is used up.
    pub(crate) fn exhausted(standing: Option<Self>) -> Error {
        let (after, outlook) = (Self::after(standing), Self::outlook(standing));
        let message = match outlook.steps() {
            None => format!("gave up{after}, with no end in sight"),
            Some(rest) => format!("this is too large to compute:{after}, the rest {}", takes(rest)),
        };
        advised(Error::new(Cause::Exhausted(outlook), message), outlook)
    }

    /// The error for a `timeout` that has passed.
    pub(crate) fn timed_out(standing: Option<Self>, timeout: Duration) -> Error {
        let (after, outlook) = (Self::after(standing), Self::outlook(standing));
        let rest = outlook.steps().map(|rest| format!("; the rest {}", takes(rest)));
        let message = format!("the time limit of {timeout:?} was reached{after}");
        advised(Error::new(Cause::Timeout, message + &rest.unwrap_or_default()), outlook)
    }
}

impl Error {
    /// The refusal of work that takes at least so many `steps`.
    #[doc(hidden)]
    pub fn beyond(steps: Steps) -> Self {
        let (outlook, takes) = (Outlook::AtLeast(steps), takes(steps));
        let message = format!("this is too large to compute: it {takes}");
        advised(Self::new(Cause::Exhausted(outlook), message), outlook)
    }
}

fn takes(steps: Steps) -> String {
    let units = [(YEAR, "years"), (DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes")];
    let time = units.iter().find(|(unit, _)| steps >= 2 * unit);
    let time = time.map_or_else(String::new, |(_, name)| format!(", which is {name} of work"));
    let about = if steps == Steps::MAX { "over" } else { "about" };
    format!("takes {about} {:.0e} steps{time}", steps.min(10u64.pow(19)) as f64)
}

fn advised(error: Error, outlook: Outlook) -> Error {
    match error.cause() {
        _ if outlook.steps().is_some_and(|rest| rest > LONGEST_WAIT) => {
            error.advise("ask for less", &[])
        }
        Cause::Timeout => error.advise("allow more time with {}", &[Setting::Timeout]),
        _ => error.advise("ask for less, or say how long to try with {}", &[Setting::Timeout]),
    }
}
