//! Clauses, and the braces that hold groups of options.

use outplay_search::Error;

use super::lexer::Kind;
use super::parser::{Parsed, Parser};
use super::{Clause, Group, Name, Shape, Syntax};
use crate::MAX_NESTING;

impl<'s> Parser<'s> {
    pub(super) fn group(&mut self) -> Result<Group<'s>, Error> {
        let item = self.expression()?;
        self.clauses_after(item)
    }

    /// A group in braces, which may have a gain among its clauses. Elsewhere `gain` is a name.
    fn option(&mut self) -> Result<Group<'s>, Error> {
        let is_at_gain = |this: &Self| this.peek().kind == Kind::Name && this.peek().text == "gain";
        let mut group = self.group()?;
        if is_at_gain(self) {
            self.at += 1;
            let Group { item: gain, clauses } = self.group()?;
            group.clauses.extend(clauses.into_iter().chain([Clause::Gain(gain)]));
        }
        if is_at_gain(self) {
            return Err(Error::input("an option has one gain")
                .with_help("add the points up, as in gain a + b")
                .at(self.peek().span()));
        }
        Ok(group)
    }

    fn clauses_after(&mut self, item: Syntax<'s>) -> Result<Group<'s>, Error> {
        let depth = self.depth;
        let mut clauses = Vec::new();
        loop {
            clauses.push(if self.eat("for") {
                Clause::For(self.binding("in")?, self.expression()?)
            } else if self.eat("let") {
                Clause::Let(self.binding("=")?, self.expression()?)
            } else if self.eat("if") {
                Clause::If(self.expression()?)
            } else {
                self.depth = depth;
                return Ok(Group { item, clauses });
            });
            self.nest()?;
        }
    }

    /// An expression and any `let`s after it.
    pub(super) fn with_lets(&mut self) -> Parsed<'s> {
        let (start, item) = (self.peek().start, self.expression()?);
        if !self.peek().is("let") {
            return Ok(item);
        }
        let mut group = self.clauses_after(item)?;
        let other = group.clauses.iter().find_map(|clause| match clause {
            Clause::For(_, value) | Clause::If(value) | Clause::Gain(value) => Some(value),
            Clause::Let(..) => None,
        });
        if let Some(value) = other {
            return Err(Error::input("only `let` can follow a plain expression")
                .with_help(
                    "`for` and `if` stand in braces or square brackets, after an option or item",
                )
                .at(&value.span));
        }
        // Every option of a rule may use the names.
        if let Shape::Braces(sides) = &mut group.item.shape {
            for option in sides.iter_mut().flatten() {
                option.clauses.splice(..0, group.clauses.iter().cloned());
            }
            return Ok(self.node(start, group.item.shape));
        }
        Ok(self.node(start, Shape::Let(Box::new(group))))
    }

    /// The arguments of a call. A comprehension that is the only one needs no brackets.
    pub(super) fn arguments(&mut self) -> Result<Vec<Syntax<'s>>, Error> {
        if self.eat(")") {
            return Ok(Vec::new());
        }
        let (start, first) = (self.peek().start, self.with_lets()?);
        if !self.peek().is("for") {
            return self.items(vec![first], ")");
        }
        let group = Shape::Comprehension(Box::new(self.clauses_after(first)?));
        let list = self.node(start, group);
        let help = "beside other arguments, a comprehension needs its square brackets";
        self.expect(")").map_err(|error| error.with_help(help)).map(|()| vec![list])
    }

    /// One name or several, and the `sign` that gives them their values.
    fn binding(&mut self, sign: &str) -> Result<Vec<Name<'s>>, Error> {
        let close = [("(", ")"), ("[", "]")].into_iter().find(|(open, _)| self.eat(open));
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") {
            let token = self.peek();
            if token.kind != Kind::Name {
                return Err(self.expected("a name"));
            }
            self.at += 1;
            names.push(Name { text: token.text, span: token.span() });
        }
        if close.is_some() && names.len() == 1 {
            return Err(self.expected("`,` and another name"));
        }
        close.map_or(Ok(()), |(_, close)| self.expect(close))?;
        self.expect(sign).map(|()| names)
    }

    /// Options up to the closing brace. As in CGSuite, the longest run of bars parts Left from
    /// Right, and shorter runs stand for braces within: `{3||2|1}` is `{3|{2|1}}`.
    pub(super) fn braces(&mut self) -> Result<Shape<'s>, Error> {
        let (mut sides, mut bars) = (Vec::new(), Vec::new());
        loop {
            let (start, mut groups) = (self.peek().start, Vec::new());
            let ends = |parser: &Self| parser.peek().is("|") || parser.peek().is("}");
            while !ends(self) {
                groups.push(self.option()?);
                if !self.eat(",") && !ends(self) {
                    return Err(self.expected("`,`, a clause or `}`"));
                }
            }
            sides.push((start..self.peek().start, groups));
            if self.eat("}") {
                return nested(sides, &bars);
            }
            let (first, start) = (self.at, self.peek().start);
            while self.peek().start == start + self.at - first && self.eat("|") {}
            bars.push(start..start + self.at - first);
            if bars.len() > MAX_NESTING / 10 {
                return Err(
                    Error::input("there are too many bars in these braces").at(&(start..start + 1))
                );
            }
        }
    }
}

/// The braces whose `sides` are parted by `bars`.
fn nested<'s>(
    mut sides: Vec<(crate::Span, Vec<Group<'s>>)>,
    bars: &[crate::Span],
) -> Result<Shape<'s>, Error> {
    let Some(main) = (0..bars.len()).max_by_key(|&i| bars[i].len()) else {
        return Ok(Shape::Braces(sides.into_iter().map(|(_, groups)| groups).collect()));
    };
    if bars[..main].iter().any(|bar| bar.len() == bars[main].len()) {
        return Err(Error::input("it is not clear which bar parts Left's options from Right's")
            .with_help("add braces, as in {3|{2|1}}")
            .at(&bars[main]));
    }
    let right = sides.split_off(main + 1);
    let side = |(mut sides, bars): (Vec<(crate::Span, Vec<Group<'s>>)>, &[crate::Span])| {
        if bars.is_empty() {
            return Ok(sides.remove(0).1);
        }
        let span = sides[0].0.start..sides[sides.len() - 1].0.end;
        Ok(vec![Group { item: Syntax { shape: nested(sides, bars)?, span }, clauses: Vec::new() }])
    };
    let both = [(sides, &bars[..main]), (right, &bars[main + 1..])];
    Ok(Shape::Braces(both.into_iter().map(side).collect::<Result<_, Error>>()?))
}
