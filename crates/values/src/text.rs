//! Values as text: in braces throughout, or with the shorter names of switches, tinies and uptimals.

use std::fmt;

use hashbrown::HashMap;

use crate::parse::HIGHEST_POWER;
use crate::value::Form;
use crate::{ByPlayer, Dyadic, Nus, Player, Value};

/// How a form in braces is written.
#[derive(Clone)]
enum Spelling {
    Braces,
    /// As `+-` before Left's options.
    Switch,
    Name(String),
}

/// A number plus a power of up, or plus the sum of the first powers, perhaps with a star.
#[derive(Clone)]
struct Uptimal {
    number: Dyadic,
    /// Who it favours.
    owner: Player,
    order: usize,
    is_sum: bool,
    has_star: bool,
}

impl fmt::Display for Uptimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.number.is_zero() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.owner == Player::Left { '^' } else { 'v' };
        let (open, close) = if self.is_sum { ('[', ']') } else { ('<', '>') };
        write!(f, "{arrow}{open}{}{close}{}", self.order, if self.has_star { "*" } else { "" })
    }
}

/// The forms of one value, with what has been recognised in those so far.
struct Forms<'a> {
    all: &'a [Form],
    uptimals: Vec<Option<Uptimal>>,
}

impl Forms<'_> {
    fn literal(&self, place: usize) -> Option<&Nus> {
        if let Form::Literal(nus) = &self.all[place] { Some(nus) } else { None }
    }

    /// What `form` is, by the canonical forms `^[n] = {^[n-1] | *}`, `^[n]* = {0, ^[n-1]* | 0}`,
    /// `^<n> = {0 | v[n-1]*}` and `^<n>* = {0, * | v[n-1]}`.
    fn uptimal(&self, form: &Form) -> Option<Uptimal> {
        let options = match form {
            Form::Braces(options) => options,
            Form::Literal(Nus { number, ups, star }) => {
                let owner = if *ups > 0 { Player::Left } else { Player::Right };
                let first = Uptimal {
                    number: number.clone(),
                    owner,
                    order: 1,
                    is_sum: true,
                    has_star: *star == 1,
                };
                return (ups.abs() == 1 && *star <= 1).then_some(first);
            }
        };
        let sides = Player::BOTH
            .into_iter()
            .flat_map(|side| options[side].iter().map(move |&at| (side, at)));
        sides.into_iter().find_map(|(side, place)| {
            let lower = self.uptimals[place]
                .as_ref()
                .filter(|lower| lower.is_sum && lower.order < HIGHEST_POWER)?;
            // The stars of the other options on that side and on the other, if all are that number with one.
            let stars = |side: Player| {
                let others = options[side].iter().filter(|&&at| at != place);
                let star = |&at: &usize| {
                    self.literal(at)
                        .filter(|nus| nus.ups == 0 && nus.number == lower.number)
                        .map(|nus| nus.star)
                };
                others.map(star).collect::<Option<Vec<u64>>>()
            };
            let (owner, is_sum, has_star) = match (
                lower.owner == side,
                lower.has_star,
                &stars(side)?[..],
                &stars(!side)?[..],
            ) {
                (true, false, [], [1]) => (side, true, false),
                (true, true, [0], [0]) => (side, true, true),
                (true, true, [], [0]) => (!side, false, false),
                (true, false, [], [0, 1]) => (!side, false, true),
                _ => return None,
            };
            let is_twice = options[!side].contains(&place);
            (!is_twice).then(|| Uptimal {
                number: lower.number.clone(),
                owner,
                order: lower.order + 1,
                is_sum,
                has_star,
            })
        })
    }

    /// The name of {x | {x | x - G}} or of its mirror image, for a number x and a literal G.
    fn tiny(&self, options: &ByPlayer<Box<[usize]>>) -> Option<String> {
        Player::BOTH.into_iter().find_map(|owner| {
            let ([number], [threat]) = (&options[owner][..], &options[!owner][..]) else {
                return None;
            };
            let Form::Braces(replies) = &self.all[*threat] else { return None };
            let ([answer], [loss]) = (&replies[owner][..], &replies[!owner][..]) else {
                return None;
            };
            let number = self.literal(*number).filter(|nus| nus.is_number() && number == answer)?;
            let loss = self.literal(*loss)?.checked_add(&-number)?;
            let start = if number.number.is_zero() { String::new() } else { number.to_string() };
            Some(if owner == Player::Left {
                format!("{start}Tiny({})", -&loss)
            } else {
                format!("{start}Miny({loss})")
            })
        })
    }
}

/// For each of `forms`, whether it is its own negative.
fn are_switches(forms: &[Form]) -> Vec<bool> {
    let places: HashMap<&Form, usize> = forms.iter().zip(0..).collect();
    let mut negatives: Vec<Option<usize>> = Vec::with_capacity(forms.len());
    for form in forms {
        let negated = |side: &[usize]| {
            let mut side: Box<[usize]> =
                side.iter().map(|&at| negatives[at]).collect::<Option<_>>()?;
            side.sort_unstable();
            Some(side)
        };
        let negative = match form {
            Form::Literal(nus) => Some(Form::Literal(-nus)),
            Form::Braces(ByPlayer([left, right])) => {
                negated(right).zip(negated(left)).map(|sides| Form::Braces(ByPlayer(sides.into())))
            }
        };
        negatives.push(negative.and_then(|negative| places.get(&negative).copied()));
    }
    negatives.into_iter().enumerate().map(|(place, negative)| negative == Some(place)).collect()
}

/// The shortest spelling of each form of `value`.
fn short_spellings(value: &Value) -> Vec<Spelling> {
    let mut forms = Forms { all: value.forms(), uptimals: Vec::new() };
    let spell = |(form, is_switch): (&Form, bool)| {
        forms.uptimals.push(forms.uptimal(form));
        let Form::Braces(options) = form else { return Spelling::Braces };
        let uptimal = forms.uptimals.last().and_then(Option::as_ref).map(Uptimal::to_string);
        match uptimal.or_else(|| forms.tiny(options)) {
            Some(name) => Spelling::Name(name),
            None if is_switch => Spelling::Switch,
            None => Spelling::Braces,
        }
    };
    value.forms().iter().zip(are_switches(value.forms())).map(spell).collect()
}

/// With `{:#}` it has the names `+-1`, `Tiny(2)`, `^[2]` and `^<2>` and their like.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let forms = self.forms();
        let spellings = if f.alternate() { short_spellings(self) } else { Vec::new() };
        // Each entry is a mark to print, and then perhaps the form at a place.
        let mut pending = vec![("", Some(forms.len() - 1))];
        while let Some((mark, place)) = pending.pop() {
            f.write_str(mark)?;
            let Some(place) = place else { continue };
            let (closing, sides): (_, &[_]) = match (&forms[place], spellings.get(place)) {
                (Form::Literal(nus), _) => {
                    write!(f, "{nus}")?;
                    continue;
                }
                (_, Some(Spelling::Name(name))) => {
                    f.write_str(name)?;
                    continue;
                }
                (Form::Braces(options), Some(Spelling::Switch)) => match &options[Player::Left] {
                    only if only.len() == 1 => ("", &[("+-", only)]),
                    several => (")", &[("+-(", several)]),
                },
                (Form::Braces(ByPlayer([left, right])), _) => ("}", &[("|", right), ("{", left)]),
            };
            pending.push((closing, None));
            for &(opening, options) in sides {
                let marked = options.iter().enumerate().rev();
                pending.extend(
                    marked.map(|(index, &at)| (if index == 0 { opening } else { "," }, Some(at))),
                );
            }
        }
        Ok(())
    }
}
