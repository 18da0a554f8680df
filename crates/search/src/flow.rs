//! Why a walk over options ends early.

use outplay_base::Error;

/// Why a walk over options did not reach the last one.
#[derive(Debug)]
pub enum Interrupt {
    /// No more are wanted, or no more are worth the time.
    Enough,
    /// There will be no answer.
    Failed(Error),
}

/// How a walk over options went.
pub type Flow = Result<(), Interrupt>;

impl From<Error> for Interrupt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Whether a walk reached its end.
pub fn finished(flow: Flow) -> Result<bool, Error> {
    match flow {
        Ok(()) => Ok(true),
        Err(Interrupt::Enough) => Ok(false),
        Err(Interrupt::Failed(error)) => Err(error),
    }
}
