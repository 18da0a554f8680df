//! Reading values as they are printed, as CGSuite spells them, and in sums.

use std::ops::Range;

use outplay_base::Error;

use crate::{Arena, ByPlayer, Id, Nus};

/// A mistake at the bytes `span` of the text of a value.
pub(crate) fn mistake(message: impl Into<String>, span: Range<usize>) -> Error {
    Error::input(message).at(span)
}

/// What stands before a term, and changes it.
#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    Minus,
    PlusMinus,
    Tiny,
    Miny,
    /// The number in `2Tiny(1)`.
    Plus(Id),
}

/// The highest power of up that is read.
pub(crate) const HIGHEST_POWER: usize = 200;

const PREFIXES: [(&str, Prefix); 5] = [
    ("±", Prefix::PlusMinus),
    ("+-", Prefix::PlusMinus),
    ("-", Prefix::Minus),
    ("Tiny", Prefix::Tiny),
    ("Miny", Prefix::Miny),
];

/// The whole text or an open bracket, with what has been read in it.
#[derive(Default)]
struct Group {
    closer: Option<char>,
    /// Lists of options that wait for the other side of their bar, with its count of strokes.
    lefts: Vec<(Vec<Id>, usize)>,
    list: Vec<Id>,
    sum: Option<Id>,
    prefixes: Vec<Prefix>,
    /// Whether the last thing read was a term.
    after_term: bool,
}

impl Group {
    /// Takes in a term, which after `+-` may be a list.
    fn term(&mut self, arena: &mut Arena, mut list: Vec<Id>) -> Result<(), Error> {
        while let Some(prefix) = self.prefixes.pop() {
            let negatives: Vec<Id> = list.iter().map(|&g| arena.negative(g)).collect();
            let zero = || vec![Id::ZERO];
            let mut game = |left, right| arena.game(&mut ByPlayer([left, right])).map(|g| vec![g]);
            list = match prefix {
                Prefix::PlusMinus => game(list, negatives)?,
                _ if list.len() != 1 => break,
                Prefix::Minus => negatives,
                Prefix::Plus(number) => vec![arena.add(number, list[0])?],
                Prefix::Tiny => game(zero(), negatives).and_then(|g| game(zero(), g))?,
                Prefix::Miny => game(list, zero()).and_then(|g| game(g, zero()))?,
            };
        }
        let [term] = list[..] else { return Err(Error::input("expected one value in brackets")) };
        self.sum = Some(arena.add(self.sum.unwrap_or(Id::ZERO), term)?);
        self.after_term = true;
        Ok(())
    }

    /// Ends a list of options at a bar of `strokes`, and with it the games of all shorter bars.
    fn end_list(&mut self, arena: &mut Arena, strokes: usize) -> Result<Vec<Id>, Error> {
        let is_empty = self.sum.is_none() && self.list.is_empty() && self.prefixes.is_empty();
        if !std::mem::take(&mut self.after_term) && !is_empty {
            return Err(Error::input("expected a value"));
        }
        self.list.extend(self.sum.take());
        let mut list = std::mem::take(&mut self.list);
        while let Some((left, shorter)) = self.lefts.pop_if(|(_, other)| *other <= strokes) {
            if shorter == strokes {
                return Err(Error::input("two bars are equally long, so neither is the main one"));
            }
            list = vec![arena.game(&mut ByPlayer([left, list]))?];
        }
        Ok(list)
    }

    /// Its value. Braces without a bar are an impartial game, but after `+-` they are a list.
    fn close(mut self, arena: &mut Arena, prefix: Option<&Prefix>) -> Result<Vec<Id>, Error> {
        let is_impartial =
            self.closer == Some('}') && self.lefts.is_empty() && prefix != Some(&Prefix::PlusMinus);
        let list = self.end_list(arena, usize::MAX)?;
        Ok(if is_impartial { vec![arena.game(&mut ByPlayer([list.clone(), list]))?] } else { list })
    }
}

impl Arena {
    /// Reads a value: literals, braces, `{3||2|1}`, `+-1`, `+-{1, *}`, `2Tiny(2)`, `Miny(2)`,
    /// `^[4]`, `v<2>`, and their sums and differences.
    pub fn parse(&mut self, text: &str) -> Result<Id, Error> {
        let mut rest = text;
        self.read(&mut rest).map_err(|error| {
            // A mistake is at the next character, unless it has a place among those that follow.
            let at = text.len() - rest.len();
            let next = error.span().unwrap_or(0..rest.chars().next().map_or(0, char::len_utf8));
            if error.is_mistake() {
                mistake(error.message(), at + next.start..at + next.end)
            } else {
                error
            }
        })
    }

    /// Reads all of `rest`, or leaves it at the mistake.
    fn read(&mut self, rest: &mut &str) -> Result<Id, Error> {
        let mut outer: Vec<Group> = Vec::new();
        let mut group = Group::default();
        loop {
            *rest = rest.trim_start();
            let next = rest.chars().next();
            let mut length = 1;
            match next {
                _ if next == group.closer => {
                    let Some(parent) = outer.pop() else { break };
                    let list =
                        std::mem::replace(&mut group, parent).close(self, group.prefixes.last())?;
                    group.term(self, list)?;
                }
                None => return Err(Error::input("a bracket is still open")),
                Some('|') if group.closer == Some('}') => {
                    length = rest.bytes().take_while(|&byte| byte == b'|').count();
                    let left = group.end_list(self, length)?;
                    group.lefts.push((left, length));
                }
                Some(sign) if group.after_term => {
                    match sign {
                        _ if rest.starts_with("+-") => {
                            return Err(Error::input(
                                "write `+ -G` to subtract, or `+ +-G` for a switch",
                            ));
                        }
                        ',' if group.closer.is_some() => group.list.extend(group.sum.take()),
                        '-' => group.prefixes.push(Prefix::Minus),
                        '+' => {}
                        _ => return Err(Error::input("expected the end of the value")),
                    }
                    group.after_term = false;
                }
                Some(opener @ ('{' | '(')) => {
                    let closer = Some(if opener == '{' { '}' } else { ')' });
                    outer.push(std::mem::replace(&mut group, Group { closer, ..Group::default() }));
                }
                Some(_) => length = self.read_word(rest, &mut group)?,
            }
            *rest = &rest[length..];
        }
        group.close(self, None)?.pop().ok_or(Error::input("expected a value"))
    }

    /// Reads a literal or a prefix, and returns its length.
    fn read_word(&mut self, rest: &str, group: &mut Group) -> Result<usize, Error> {
        if let Some((nus, length)) = Nus::parse_prefix(rest)? {
            if rest[length..].starts_with(['[', '<']) {
                return self.read_power(rest, nus, length, group);
            }
            let literal = self.literal(&nus);
            if nus.is_number() && rest[length..].starts_with(['T', 'M']) {
                group.prefixes.push(Prefix::Plus(literal));
                return Ok(length);
            }
            return group.term(self, vec![literal]).map(|()| length);
        }
        let found = PREFIXES.into_iter().find(|(word, _)| rest.starts_with(word));
        let (word, prefix) = found.ok_or(Error::input("expected a value"))?;
        group.prefixes.push(prefix);
        Ok(word.len())
    }

    /// Reads a literal such as `1^[3]*` or `v<2>`, which is `nus` up to the bracket at byte `open`.
    fn read_power(
        &mut self,
        rest: &str,
        nus: Nus,
        open: usize,
        group: &mut Group,
    ) -> Result<usize, Error> {
        let is_sum = rest[open..].starts_with('[');
        let (digits, after) =
            rest[open + 1..].split_once(if is_sum { ']' } else { '>' }).unwrap_or_default();
        let order = digits.parse().ok().filter(|order| (1..=HIGHEST_POWER).contains(order));
        let (Some(order), 1, true) =
            (order, nus.ups.unsigned_abs(), rest[..open].ends_with(['^', 'v']))
        else {
            return Err(Error::input(format!(
                "a power of up is ^<n> or ^[n], with n from 1 to {HIGHEST_POWER}"
            )));
        };
        let (nimber, length) =
            Nus::parse_prefix(after)?.filter(|_| after.starts_with('*')).unwrap_or_default();
        let power = self.power_of_up(order, is_sum)?;
        let power = if nus.ups < 0 { self.negative(power) } else { power };
        let others = self.literal(&Nus { ups: 0, star: nimber.star, ..nus });
        let value = self.add(power, others)?;
        group.term(self, vec![value]).map(|()| rest.len() - after.len() + length)
    }

    /// The sum `^[n]` of the first n powers of up, which is `{^[n-1] | *}`, or the last of them,
    /// `^<n>`, which is `{0 | * - ^[n-1]}`.
    fn power_of_up(&mut self, n: usize, is_sum: bool) -> Result<Id, Error> {
        let star = self.literal(&Nus { star: 1, ..Nus::default() });
        let mut game = |left, right| self.game(&mut ByPlayer([vec![left], vec![right]]));
        let lower = (1..n).try_fold(Id::ZERO, |sum, _| game(sum, star))?;
        if is_sum {
            return game(lower, star);
        }
        let negative = self.negative(lower);
        let right = self.add(negative, star)?;
        self.game(&mut ByPlayer([vec![Id::ZERO], vec![right]]))
    }
}
