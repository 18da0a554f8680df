//! A formula in the making, and its text.

use super::residues::Residues;
use crate::bank::{Bank, Id, Question, Test, Writer};
use crate::formula::LETTERS;
use crate::text::Text;

/// What a formula gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Number,
    /// Whether the position is lost, which is the value 0.
    Condition,
    /// The letter of an outcome.
    Letter,
}

/// That a test holds, or that it and a second one differ; or the negation of that.
#[derive(Clone, Copy)]
pub(super) struct Condition {
    pub(super) test: Test,
    pub(super) second: Option<Test>,
    pub(super) is_negated: bool,
}

#[derive(Clone)]
pub(super) enum Piece {
    Constant(i16),
    Term(Id),
    /// Two terms with a sign between them.
    Joined(Id, &'static str, Id),
    Residues(Residues),
    Choice(Condition, Box<[Piece; 2]>),
}

impl Condition {
    pub(super) fn of(test: &Test, is_negated: bool) -> Self {
        Self { test: *test, second: None, is_negated }
    }

    pub(super) fn size(&self) -> usize {
        self.test.size + self.second.map_or(0, |second| second.size + 1)
    }

    /// Its text, or that of its negation.
    fn text(&self, writer: &mut Writer<'_>, is_negated: bool) -> Text {
        let is_negated = self.is_negated != is_negated;
        match &self.second {
            None => writer.test(&self.test, is_negated),
            Some(second) => writer
                .test(&self.test, false)
                .infix(if is_negated { "==" } else { "!=" }, &writer.test(second, false)),
        }
    }
}

impl Piece {
    pub(super) fn choice(condition: Condition, yes: Self, no: Self) -> Self {
        Self::Choice(condition, Box::new([yes, no]))
    }

    pub(super) fn size(&self, bank: &Bank) -> usize {
        match self {
            Self::Constant(_) => 0,
            Self::Term(id) => bank.size(*id),
            Self::Joined(a, _, b) => bank.size(*a) + 1 + bank.size(*b),
            Self::Residues(residues) => residues.size(bank),
            Self::Choice(condition, both) => {
                condition.size() + 1 + both[0].size(bank) + both[1].size(bank)
            }
        }
    }

    pub(super) fn text(&self, writer: &mut Writer<'_>, style: Style) -> Text {
        let (condition, [yes, no]) = match (self, style) {
            (Self::Constant(value), Style::Number) => return Text::number(*value),
            (Self::Constant(value), Style::Condition) => return Text::number(*value == 0),
            (Self::Constant(value), Style::Letter) => {
                return Text::atom(format!("\"{}\"", &LETTERS[*value as usize..][..1]));
            }
            (Self::Term(id), _) => return writer.number(*id),
            (Self::Joined(a, sign, b), _) => {
                return writer.number(*a).infix(sign, &writer.number(*b));
            }
            (Self::Residues(residues), _) => return style.of_number(&residues.text(writer)),
            (Self::Choice(condition, both), _) => (condition, &**both),
        };
        let (is_true, is_false) = if style == Style::Condition { (0, 1) } else { (1, 0) };
        match (yes, no, style) {
            (_, _, Style::Letter) => {}
            (&Self::Constant(yes), &Self::Constant(no), _)
                if [yes, no] == [is_true, is_false] || [no, yes] == [is_true, is_false] =>
            {
                let is_odd = condition.second.is_none()
                    && condition.test.question == Question::IsMultiple(2)
                    && condition.is_negated != (yes == is_false);
                return match style {
                    Style::Number if is_odd => writer.number(condition.test.term).with("%", 2),
                    _ => condition.text(writer, yes == is_false),
                };
            }
            (&Self::Constant(yes), _, Style::Condition) => {
                let joint = if yes == is_true { "or" } else { "and" };
                return condition
                    .text(writer, yes == is_false)
                    .infix(joint, &no.text(writer, style));
            }
            _ => {}
        }
        Text::choice(
            &condition.text(writer, false),
            &yes.text(writer, style),
            &no.text(writer, style),
        )
    }
}

impl Style {
    /// What a formula says where the value is this `number`.
    fn of_number(self, number: &Text) -> Text {
        match self {
            Self::Number => number.clone(),
            Self::Condition => number.with("==", 0),
            Self::Letter => Text::atom(format!("\"{LETTERS}\"")).index(number),
        }
    }
}
