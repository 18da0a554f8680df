//! One number, as people type it.

use std::borrow::Cow;

use dashu_ratio::RBig;

use crate::game::{LARGEST, Numbers, decimal};

/// A decimal or a fraction of two, checked to be a usable payoff.
#[derive(Clone, Debug)]
pub(super) struct Number<'a> {
    /// The number in ASCII, with a decimal point.
    text: Cow<'a, str>,
    float: f64,
}

impl<'a> Number<'a> {
    /// Reads `3`, `-0.25`, `1e-3` or `2/3`.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let text: Cow<'a, str> =
            if text.is_ascii() { text.into() } else { text.replace(['−', '–'], "-").into() };
        let float = match text.split_once('/') {
            Some((above, below)) => float(above)? / float(below).filter(|&below| below > 0.0)?,
            None => float(&text)?,
        };
        (float.abs() <= LARGEST).then_some(Self { text, float })
    }

    fn exact(&self) -> RBig {
        match self.text.split_once('/') {
            Some((above, below)) => decimal(above) / decimal(below),
            None => decimal(&self.text),
        }
    }

    /// Adds the number to `list`.
    pub(super) fn push_to(&self, list: &mut Numbers) {
        list.push(self.float, || self.exact());
    }
}

/// A decimal that neither overflows nor vanishes as a float.
fn float(text: &str) -> Option<f64> {
    let mut mantissa = text.bytes().take_while(|c| !c.eq_ignore_ascii_case(&b'e'));
    let float = text.parse::<f64>().ok().filter(|float| float.is_finite())?;
    (float != 0.0 || !mantissa.any(|c| matches!(c, b'1'..=b'9'))).then_some(float)
}
