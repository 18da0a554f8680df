//! The engine of the web page: the `outplay` command, and games against it, in WebAssembly.
//!
//! Results are JSON. `web/src/engine/types.ts` has their types.

mod command;
mod play;

use std::time::Duration;

use outplay::{Error, ErrorKind, Interface, Limits, Solver};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

pub use self::command::command;
pub use self::play::Opponent;

#[wasm_bindgen]
extern "C" {
    /// The milliseconds since the worker began.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    /// Tells the page how far the work has come. The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(unit: &str, done: f64, total: Option<f64>);
}

/// `limits`, on the browser's clock and with their progress reported to the page.
fn watched(limits: Limits) -> Limits {
    limits.clock(|| Duration::from_secs_f64(now() / 1000.0)).on_progress(|progress| {
        report_progress(progress.unit, progress.done as f64, progress.total.map(|n| n as f64));
    })
}

/// Runs `work` on a stack of the size that the command gets. `stacker` then knows where that ends,
/// and does not make a new one for each recursion.
fn on_large_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(8 << 20, work)
}

/// The parts of `error`, whose help names flags.
fn problem(error: &Error) -> Value {
    let error = error.clone().spelled_for(Interface::Command);
    let place = error.line_and_column().zip(error.width());
    json!({
        "kind": if error.kind() == ErrorKind::Limit { "limit" } else { "input" },
        "message": error.message(),
        "help": error.help(),
        "conjecture": error.conjecture(),
        "text": error.to_string(),
        "origin": error.origin(),
        "place": place.map(|((line, column), width)| json!({ "line": line, "column": column, "width": width })),
    })
}

/// The outline of `source`. It is null if there is a mistake, which solving it will tell.
#[wasm_bindgen]
pub fn outline(source: &str) -> String {
    let outline = on_large_stack(|| Solver::new().limits(watched(Limits::new())).outline(source));
    json!(outline.ok()).to_string()
}
