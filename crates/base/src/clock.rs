//! The clock that a timeout is measured on.

use std::sync::Arc;
use std::time::Duration;

/// Gives the time since some fixed moment.
pub(crate) type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// The clock of a caller who sets a timeout and supplies none.
#[expect(clippy::disallowed_types, reason = "only the limit check reads this clock")]
pub(crate) fn system() -> Clock {
    let origin = std::time::Instant::now();
    Arc::new(move || origin.elapsed())
}
