//! A number with ups and a nimber: the values that are held directly, whatever their size.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

use outplay_base::Error;

use crate::parse::mistake;
use crate::{Dyadic, Player};

/// The value `number + ups·^ + *star`, which is what a literal such as `1/2^2*3` means.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nus {
    /// The number.
    pub number: Dyadic,
    /// The count of ups, negative for downs. It is never `i64::MIN`.
    pub ups: i64,
    /// The nimber.
    pub star: u64,
}

impl Nus {
    /// The nimber `*star`.
    pub fn nimber(star: u64) -> Self {
        Self { star, ..Self::default() }
    }

    /// Whether it has neither ups nor a nimber.
    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    /// The Grundy value, if it is a nimber.
    pub fn to_nimber(&self) -> Option<u64> {
        (self.number.is_zero() && self.ups == 0).then_some(self.star)
    }

    /// The sum, unless its count of ups does not fit.
    pub fn checked_add(&self, other: &Self) -> Option<Self> {
        let ups = self.ups.checked_add(other.ups).filter(|&ups| ups != i64::MIN)?;
        Some(Self { number: &self.number + &other.number, ups, star: self.star ^ other.star })
    }

    /// The options of `player` in its canonical form.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> + use<> {
        let near = |ups, star| Self { number: self.number.clone(), ups, star };
        let favours = if self.ups > 0 { Player::Left } else { Player::Right };
        // The options are the number with each of the first few nimbers, or a single other one.
        let (nimbers, other) = match (self.ups.abs(), self.star) {
            (0, 0) => (0, self.number.option(player).map(Self::from)),
            (0, star) => (star, None),
            (1, 1) if player == favours => (2, None),
            _ if player == favours => (1, None),
            _ => (0, Some(near(self.ups - self.ups.signum(), self.star ^ 1))),
        };
        let number = near(0, 0);
        (0..nimbers).map(move |star| Self { star, ..number.clone() }).chain(other)
    }

    /// The day on which it is born, an integer.
    pub(crate) fn birthday(&self) -> Dyadic {
        let infinitesimal = match i128::from(self.ups).abs() {
            0 => i128::from(self.star),
            // Each up is a move, which also adds a star. The last of them ends in a nimber,
            // or is `^*`, which has `*` for an option.
            ups => ups + i128::from(self.star ^ (ups as u64 & 1)).max(1),
        };
        &self.number.birthday() + &infinitesimal.into()
    }

    /// Reads the literal `[-]number[^n or vn][*n]` at the start of `text`, where CGSuite's `^^`
    /// and `vv` also count ups. Returns it with its length, or nothing if none starts there.
    pub fn parse_prefix(text: &str) -> Result<Option<(Self, usize)>, Error> {
        let digits_at = |at: usize| {
            let rest = &text[at..];
            &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()]
        };
        let mut nus = Self::default();
        let sign = usize::from(text.starts_with('-'));
        let mut at = 0;
        if let Some(whole) = Dyadic::from_digits(digits_at(sign)) {
            at = sign + digits_at(sign).len();
            nus.number = if sign == 0 { whole } else { -&whole };
            if text[at..].starts_with('/')
                && let Some(divisor) = Dyadic::from_digits(digits_at(at + 1))
            {
                at += 1 + digits_at(at + 1).len();
                nus.number = nus.number.checked_div(&divisor).ok_or_else(|| {
                    mistake("the denominator of a value must be a power of two", 0..at)
                })?;
            }
        }
        let too_large = |what: &str, span| mistake(format!("{what} is too large"), span);
        if let Some(arrow @ (b'^' | b'v')) = text.as_bytes().get(at).copied() {
            let arrows = text[at..].bytes().take_while(|&byte| byte == arrow).count();
            let count = if arrows == 1 { digits_at(at + 1) } else { "" };
            let span = at..at + arrows + count.len();
            at = span.end;
            let ups = if count.is_empty() { Ok(arrows as i64) } else { count.parse() };
            let ups = ups.map_err(|_| too_large("this count of ups", span))?;
            nus.ups = if arrow == b'^' { ups } else { -ups };
        }
        if text[at..].starts_with('*') {
            let count = digits_at(at + 1);
            let span = at..at + 1 + count.len();
            at = span.end;
            let star = if count.is_empty() { Ok(1) } else { count.parse() };
            nus.star = star.map_err(|_| too_large("this nimber", span))?;
        }
        Ok((at > 0).then_some((nus, at)))
    }
}

impl From<Dyadic> for Nus {
    fn from(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }
}

impl Neg for &Nus {
    type Output = Nus;

    fn neg(self) -> Nus {
        Nus { number: -&self.number, ups: -self.ups, star: self.star }
    }
}

/// The order of games, in which two values may be confused.
impl PartialOrd for Nus {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let ups = i128::from(self.ups) - i128::from(other.ups);
        match (self.number.cmp(&other.number), ups.abs(), self.star ^ other.star) {
            (Ordering::Equal, 0, 1..) | (Ordering::Equal, 1, 1) => None,
            (numbers, ..) => Some(numbers.then(ups.cmp(&0))),
        }
    }
}

impl fmt::Display for Nus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || !self.number.is_zero() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { '^' } else { 'v' };
        for (symbol, count) in [(arrow, self.ups.unsigned_abs()), ('*', self.star)] {
            match count {
                0 => {}
                1 => write!(f, "{symbol}")?,
                _ => write!(f, "{symbol}{count}")?,
            }
        }
        Ok(())
    }
}
