//! The settings with which a user says how a file is laid out, where its text does not show that.

use outplay_base::Setting;

/// The answers that the user has given. Where one is missing, a file that needs it is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// Whether the first line below any titles holds counts, sizes or the columns' labels.
    pub header: Option<bool>,
    /// Whether the first column numbers or labels the rows.
    pub index: Option<bool>,
    /// Whether a last row or column that sums up the others is to be left out.
    pub totals: Option<bool>,
    /// Whether a file holds both players' payoffs.
    pub bimatrix: Option<bool>,
}

/// One field of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// [`Layout::header`].
    Header,
    /// [`Layout::index`].
    Index,
    /// [`Layout::totals`].
    Totals,
    /// [`Layout::bimatrix`].
    Bimatrix,
}

impl Question {
    pub(crate) fn answer_in(self, layout: Layout) -> Option<bool> {
        match self {
            Self::Header => layout.header,
            Self::Index => layout.index,
            Self::Totals => layout.totals,
            Self::Bimatrix => layout.bimatrix,
        }
    }

    /// How to answer it, and the settings for yes and for no.
    pub(crate) fn advice(self) -> (&'static str, &'static [Setting]) {
        use Setting::{Bimatrix, Header, Index, NoBimatrix, NoHeader, NoIndex, NoTotals, Totals};
        match self {
            Self::Header => ("pass {} to skip that line, or {} to use it", &[Header, NoHeader]),
            Self::Index => ("pass {} to skip that column, or {} to use it", &[Index, NoIndex]),
            Self::Totals => ("pass {} to skip the totals, or {} to use them", &[Totals, NoTotals]),
            Self::Bimatrix => (
                "pass {} for two players' payoffs, or {} for one zero-sum matrix",
                &[Bimatrix, NoBimatrix],
            ),
        }
    }
}
