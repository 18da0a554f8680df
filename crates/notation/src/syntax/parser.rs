//! From tokens to the syntax tree, by precedence climbing.

use outplay_search::Error;

use super::lexer::{Kind, Token, scientific, tokens, unquoted};
use super::{Definition, Group, Infix, Name, Shape, Statement, Syntax, literal};
use crate::ir::Operator;
use crate::ir::Operator as Op;
use crate::{MAX_NESTING, deeper};

/// The longest source.
const MAX_BYTES: usize = 64 << 20;

/// How tightly operators bind, loosest first. This is Python's order, with ranges added.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Any,
    Or,
    And,
    Not,
    Comparison,
    Range,
    BitOr,
    Xor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
}

/// The statements of `text`, whose first byte is at `offset`.
pub(crate) fn parse(text: &str, offset: usize) -> Result<Vec<Statement<'_>>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::out_of_reach(
            "the source is over 64 MiB",
            "put the data in a file, and use read",
        ));
    }
    let mut parser =
        Parser { text, offset, tokens: tokens(text, offset)?, at: 0, depth: 0, in_braces: false };
    let mut statements = Vec::new();
    loop {
        while parser.eat(";") || parser.eat("\n") {}
        if parser.peek().kind == Kind::End {
            return Ok(statements);
        }
        statements.push(parser.statement()?);
        let next = parser.peek();
        if !(next.is(";") || next.is("\n") || next.kind == Kind::End) {
            return Err(parser.expected("an operator, `;` or the end"));
        }
    }
}

pub(super) struct Parser<'s> {
    text: &'s str,
    offset: usize,
    tokens: Vec<Token<'s>>,
    pub(super) at: usize,
    pub(super) depth: usize,
    /// Whether the innermost open bracket is a brace, in which a bar parts the players' options.
    in_braces: bool,
}

pub(super) type Parsed<'s> = Result<Syntax<'s>, Error>;

impl<'s> Parser<'s> {
    pub(super) fn peek(&self) -> Token<'s> {
        self.tokens[self.at]
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.at += usize::from(found);
        found
    }

    pub(super) fn expected(&self, what: &str) -> Error {
        let token = self.peek();
        let error = Error::input(format!("expected {what}, and found {}", token.described()))
            .at(token.span());
        match token.text {
            "=" => error.with_help("== compares, and = stands only in a definition or after let"),
            "else" => error.with_help("a choice is written: if c then a else b"),
            "for" => error
                .with_help("clauses stand in braces or square brackets, after an option or item"),
            _ => error,
        }
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Error> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// A node that began at `start` and ends with the last token taken.
    pub(super) fn node(&self, start: usize, shape: Shape<'s>) -> Syntax<'s> {
        Syntax { shape, span: start..self.tokens[self.at - 1].span().end }
    }

    pub(super) fn nest(&mut self) -> Result<(), Error> {
        self.depth += 1;
        if self.depth <= MAX_NESTING {
            return Ok(());
        }
        Err(Error::input(format!("this is nested more than {MAX_NESTING} deep"))
            .at(self.peek().span()))
    }

    /// Runs `parse` on what is within braces, or else within other brackets.
    fn within<T>(&mut self, braces: bool, parse: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.in_braces, braces);
        let parsed = parse(self);
        self.in_braces = outer;
        parsed
    }

    fn statement(&mut self) -> Result<Statement<'s>, Error> {
        let head = self.with_lets()?;
        if !self.eat("=") {
            return Ok(Statement::Position(head));
        }
        let name = |syntax: &Syntax<'s>| match syntax.shape {
            Shape::Name(text) => Ok(Name { text, span: syntax.span.clone() }),
            _ => Err(Error::input("expected a name on the left of `=`")
                .with_help("a definition reads f(n, m) = ...; tell cases apart with if")
                .at(&syntax.span)),
        };
        let parameter = |syntax: &Syntax<'s>| match syntax.shape {
            Shape::Signed(text) => Ok((Name { text, span: syntax.span.clone() }, true)),
            _ => Ok((name(syntax)?, false)),
        };
        let (name, parameters, signed) = match &head.shape {
            Shape::Call(callee, all) => {
                let (names, signed) = all.iter().map(parameter).collect::<Result<_, Error>>()?;
                (name(callee)?, Some(names), signed)
            }
            _ => (name(&head)?, None, Vec::new()),
        };
        Ok(Statement::Definition(Definition { name, parameters, signed, body: self.with_lets()? }))
    }

    pub(super) fn expression(&mut self) -> Parsed<'s> {
        self.tighter_than(Level::Any)
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn tighter_than(&mut self, floor: Level) -> Parsed<'s> {
        let (start, depth) = (self.peek().start, self.depth);
        self.nest()?;
        let mut left = deeper(|| self.prefixed())?;
        while let Some((_, level)) = self.infix()?.filter(|&(_, level)| level > floor) {
            let mut rest = Vec::new();
            while let Some((infix, _)) = self.infix()?.filter(|&(_, next)| next == level) {
                self.at += if infix == Infix::NotIn { 2 } else { 1 };
                // A power groups to the right, and its exponent may have a sign.
                rest.push((infix, self.tighter_than(level.min(Level::Sign))?));
            }
            left = self.node(start, Shape::Chain(Box::new(left), rest));
        }
        self.depth = depth;
        Ok(left)
    }

    /// The operator that comes next, if one does.
    fn infix(&self) -> Result<Option<(Infix, Level)>, Error> {
        let token = self.peek();
        let (operator, level) = match token.text {
            _ if token.kind != Kind::Fixed => return Ok(None),
            "or" => return Ok(Some((Infix::Or, Level::Or))),
            "and" => return Ok(Some((Infix::And, Level::And))),
            "not" if self.tokens[self.at + 1].is("in") => {
                return Ok(Some((Infix::NotIn, Level::Comparison)));
            }
            ".." | "..=" | "..<" => {
                return Ok(Some((Infix::Range { inclusive: token.text != "..<" }, Level::Range)));
            }
            "^" => return Err(crate::check::caret().at(token.span())),
            "==" => (Op::Equal, Level::Comparison),
            "!=" => (Op::Unequal, Level::Comparison),
            "<" => (Op::Less, Level::Comparison),
            "<=" => (Op::AtMost, Level::Comparison),
            ">" => (Op::Greater, Level::Comparison),
            ">=" => (Op::AtLeast, Level::Comparison),
            "in" => (Op::In, Level::Comparison),
            "|" if self.in_braces => return Ok(None),
            "|" if self.tokens[self.at + 1].is("|") => {
                return Err(Error::input("`||` is not an operator of the notation")
                    .with_help("write or")
                    .at(token.span()));
            }
            "|" => (Op::BitOr, Level::BitOr),
            "xor" => (Op::Xor, Level::Xor),
            "&" => (Op::BitAnd, Level::BitAnd),
            "<<" => (Op::ShiftLeft, Level::Shift),
            ">>" => (Op::ShiftRight, Level::Shift),
            "+" => (Op::Add, Level::Sum),
            "-" => (Op::Subtract, Level::Sum),
            "*" => (Op::Multiply, Level::Product),
            "/" => (Op::Divide, Level::Product),
            "%" => (Op::Remainder, Level::Product),
            "**" => (Op::Power, Level::Power),
            _ => return Ok(None),
        };
        Ok(Some((Infix::Plain(operator), level)))
    }

    fn prefixed(&mut self) -> Parsed<'s> {
        let start = self.peek().start;
        let shape = if let Some(length) = literal::number_before_tiny(&self.tokens[self.at..]) {
            self.at += length;
            let number =
                Shape::Literal(&self.text[start - self.offset..self.peek().start - self.offset]);
            let number = Box::new(self.node(start, number));
            Shape::Chain(number, vec![(Infix::Plain(Operator::Add), self.postfixed()?)])
        } else if let Some(length) = literal::length(&self.tokens[self.at..]) {
            self.at += length;
            if self.peek().is("**") {
                return Err(self
                    .expected("the end of the value")
                    .with_help("write a nimber's size in brackets: *(10**18)"));
            }
            Shape::Literal(
                &self.text[start - self.offset..self.tokens[self.at - 1].span().end - self.offset],
            )
        } else if self.eat("-") {
            Shape::Negative(Box::new(self.tighter_than(Level::Sign)?))
        } else if self.eat("~") {
            Shape::Complement(Box::new(self.tighter_than(Level::Sign)?))
        } else if self.peek().is("±") || self.peek().is("+") && self.tokens[self.at + 1].is("-") {
            self.at += if self.peek().is("±") { 1 } else { 2 };
            let alone = |item| Group { item, clauses: Vec::new() };
            if self.is_at_list() {
                self.at += 1;
                let options = self.within(false, |this| this.items(Vec::new(), ")"))?;
                Shape::Switch(options.into_iter().map(alone).collect())
            } else {
                let has_braces = self.peek().is("{");
                let mut game = self.tighter_than(Level::Sum)?;
                Shape::Switch(match &mut game.shape {
                    // CGSuite lists Left's options in braces without a bar.
                    Shape::Braces(sides) if has_braces && sides.len() == 1 => sides.remove(0),
                    _ => vec![alone(game)],
                })
            }
        } else if self.eat("not") {
            Shape::Not(Box::new(self.tighter_than(Level::Not)?))
        } else if self.eat("*") {
            self.expect("(").map_err(|error| error.with_help("a nimber is *, *5 or *(n)"))?;
            let size = self.within(false, Self::expression)?;
            self.expect(")")?;
            Shape::Nimber(Box::new(size))
        } else if self.eat("if") {
            let condition = self.expression()?;
            self.expect("then")?;
            let yes = self.expression()?;
            self.expect("else")?;
            Shape::If(Box::new([condition, yes, self.expression()?]))
        } else {
            return self.postfixed();
        };
        Ok(self.node(start, shape))
    }

    /// Whether round brackets come next that hold a comma of their own.
    fn is_at_list(&self) -> bool {
        let mut open = 0;
        let end = self.tokens[self.at..].iter().find(|token| {
            let is_any = |marks: [&str; 3]| i32::from(marks.iter().any(|mark| token.is(mark)));
            open += is_any(["(", "[", "{"]) - is_any([")", "]", "}"]);
            open <= 0 || open == 1 && token.is(",")
        });
        self.peek().is("(") && end.is_some_and(|token| token.is(","))
    }

    fn postfixed(&mut self) -> Parsed<'s> {
        let start = self.peek().start;
        let mut base = self.primary()?;
        loop {
            let shape = if self.eat("(") {
                Shape::Call(Box::new(base), self.within(false, Self::arguments)?)
            } else if self.eat("[") {
                self.within(false, |this| this.subscript(Box::new(base)))?
            } else {
                return Ok(base);
            };
            base = self.node(start, shape);
            self.nest()?;
        }
    }

    fn subscript(&mut self, base: Box<Syntax<'s>>) -> Result<Shape<'s>, Error> {
        let bound = |parser: &mut Self| {
            let absent = parser.peek().is(":") || parser.peek().is("]");
            (!absent).then(|| parser.expression()).transpose()
        };
        let first = bound(self)?;
        if !self.eat(":") {
            return Ok(Shape::Index(base, self.items(Vec::from_iter(first), "]")?));
        }
        let last = bound(self)?;
        self.expect("]")?;
        Ok(Shape::Slice(base, [first, last].map(|bound| bound.map(Box::new))))
    }

    /// The rest of a list that began with `items`, up to `close`.
    pub(super) fn items(
        &mut self,
        mut items: Vec<Syntax<'s>>,
        close: &str,
    ) -> Result<Vec<Syntax<'s>>, Error> {
        loop {
            if !items.is_empty() && !self.eat(",") && !self.peek().is(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            if self.eat(close) {
                return Ok(items);
            }
            items.push(self.expression()?);
        }
    }

    fn primary(&mut self) -> Parsed<'s> {
        let token = self.peek();
        if matches!(token.kind, Kind::Fixed | Kind::End) && !["(", "[", "{"].contains(&token.text) {
            return Err(self.expected("a game, a number or a name"));
        }
        self.at += 1;
        self.within(token.is("{"), |this| this.after_first(token))
    }

    /// The rest of a number, a name or brackets that began with `token`.
    fn after_first(&mut self, token: Token<'s>) -> Parsed<'s> {
        let shape = match (token.kind, token.text) {
            (Kind::Integer, digits) => {
                Shape::Integer(scientific(digits).map_err(|error| error.at(token.span()))?)
            }
            (Kind::Code, code) => Shape::Code(code),
            (Kind::Text, quoted) => Shape::Text(unquoted(quoted)),
            (Kind::Name, "signed") if self.peek().kind == Kind::Name => {
                self.at += 1;
                Shape::Signed(self.tokens[self.at - 1].text)
            }
            (Kind::Name, name) => Shape::Name(name),
            (_, "(") => match self.with_lets()? {
                // A tuple is a list.
                first if self.peek().is(",") => Shape::List(self.items(vec![first], ")")?),
                inner => return self.expect(")").map(|()| inner),
            },
            (_, "[") if self.eat("]") => Shape::List(Vec::new()),
            (_, "[") => match self.group()? {
                Group { item, clauses } if clauses.is_empty() => {
                    Shape::List(self.items(vec![item], "]")?)
                }
                group => self.expect("]").map(|()| Shape::Comprehension(Box::new(group)))?,
            },
            _ => self.braces()?,
        };
        Ok(self.node(token.start, shape))
    }
}
