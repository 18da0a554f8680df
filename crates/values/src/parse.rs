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
}

const PREFIXES: [(&str, Prefix); 4] = [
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

    fn close(mut self, arena: &mut Arena) -> Result<Vec<Id>, Error> {
        let is_impartial = self.closer == Some('}') && self.lefts.is_empty();
        let list = self.end_list(arena, usize::MAX)?;
        Ok(if is_impartial { vec![arena.game(&mut ByPlayer([list.clone(), list]))?] } else { list })
    }
}

impl Arena {
    /// Reads a value: literals, braces, `{3||2|1}`, `+-1`, `Tiny(2)`, `Miny(2)`, and their sums
    /// and differences.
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
                    let list = std::mem::replace(&mut group, parent).close(self)?;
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
        group.close(self)?.pop().ok_or(Error::input("expected a value"))
    }

    /// Reads a literal or a prefix, and returns its length.
    fn read_word(&mut self, rest: &str, group: &mut Group) -> Result<usize, Error> {
        if let Some((nus, length)) = Nus::parse_prefix(rest)? {
            let literal = self.literal(&nus);
            return group.term(self, vec![literal]).map(|()| length);
        }
        let found = PREFIXES.into_iter().find(|(word, _)| rest.starts_with(word));
        let (word, prefix) = found.ok_or(Error::input("expected a value"))?;
        group.prefixes.push(prefix);
        Ok(word.len())
    }
}
