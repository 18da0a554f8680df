//! The settings that help names, as each interface spells them.

/// A way to use outplay. Each has its own names for the settings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interface {
    /// The flags of the command: `--max-memory`.
    Command,
    /// The keywords of the Python package: `max_memory`.
    Python,
    /// The methods of this library: `Limits::max_memory`.
    #[default]
    Rust,
}

macro_rules! settings {
    ($($name:ident: $command:literal, $python:literal, $rust:literal;)*) => {
        /// Something that a user can set.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Setting {
            $(#[doc = concat!("`", $command, "`.")] $name,)*
        }

        impl Setting {
            /// As it is written in `interface`.
            pub fn spelled(self, interface: Interface) -> &'static str {
                match (self, interface) {
                    $(
                        (Self::$name, Interface::Command) => $command,
                        (Self::$name, Interface::Python) => concat!("`", $python, "`"),
                        (Self::$name, Interface::Rust) => concat!("`", $rust, "`"),
                    )*
                }
            }
        }
    };
}

settings! {
    All: "--all", "all", "Nash::all";
    Bimatrix: "--bimatrix", "bimatrix=True", "bimatrix(true)";
    Checkpoint: "--checkpoint", "checkpoint", "PatternQuery::checkpoint";
    Conjecture: "--conjecture", "proved_only=False", "Solver::proved_only(false)";
    Copies: "--copies", "copies", "CountQuery::copies";
    From: "--from", "from_", "from";
    Gap: "--gap", "gap", "Nash::gap";
    Header: "--header", "header=True", "header(true)";
    Index: "--index", "index=True", "index(true)";
    Length: "--length", "length", "Solver::length";
    Like: "--like", "like", "PatternQuery::like";
    MaxMemory: "--max-memory", "max_memory", "Limits::max_memory";
    Misere: "--misere", "misere", "Solver::misere";
    Modulus: "--mod", "mod", "CountQuery::modulo";
    NoBimatrix: "--no-bimatrix", "bimatrix=False", "bimatrix(false)";
    NoHeader: "--no-header", "header=False", "header(false)";
    NoIndex: "--no-index", "index=False", "index(false)";
    NoTotals: "--no-totals", "totals=False", "totals(false)";
    OutcomeOnly: "--outcome-only", "outcome_only", "Solver::outcome_only";
    Outcomes: "--outcomes", "outcomes", "TableQuery::outcomes";
    Sum: "--sum", "sum", "CountQuery::sum";
    Timeout: "--timeout", "timeout", "Limits::timeout";
    To: "--to", "to", "to";
    Totals: "--totals", "totals=True", "totals(true)";
    Unordered: "--unordered", "unordered", "CountQuery::unordered";
    Where: "--where", "where", "filter";
}
