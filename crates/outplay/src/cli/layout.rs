//! The flags that settle how a file is read, where it could be read in two ways.

use clap::Args;

/// Where the help lists these flags.
pub(crate) const HEADING: &str = "Files that can be read in two ways";

#[derive(Args)]
pub(crate) struct LayoutFlags {
    /// The first line below any titles is a header: counts, sizes or the columns' labels
    #[arg(help_heading = HEADING, long, conflicts_with = "no_header")]
    header: bool,

    /// That line is data
    #[arg(help_heading = HEADING, long)]
    no_header: bool,

    /// The first column only numbers or labels the rows
    #[arg(help_heading = HEADING, long, conflicts_with = "no_index")]
    index: bool,

    /// That column is data
    #[arg(help_heading = HEADING, long)]
    no_index: bool,

    /// Leave out a last row or column that sums up the others
    #[arg(help_heading = HEADING, long, conflicts_with = "no_totals")]
    totals: bool,

    /// That row or column is data
    #[arg(help_heading = HEADING, long)]
    no_totals: bool,
}

/// What a flag and its opposite say, if either was given.
pub(crate) fn stated(yes: bool, no: bool) -> Option<bool> {
    (yes || no).then_some(yes)
}

impl LayoutFlags {
    /// `reader` with these flags, given its settings for the header, the index and the totals.
    pub(crate) fn applied<T>(&self, reader: T, settings: [fn(T, bool) -> T; 3]) -> T {
        let answers = [
            stated(self.header, self.no_header),
            stated(self.index, self.no_index),
            stated(self.totals, self.no_totals),
        ];
        answers
            .into_iter()
            .zip(settings)
            .fold(reader, |reader, (answer, set)| answer.into_iter().fold(reader, set))
    }
}
