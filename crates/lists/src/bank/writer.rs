//! Terms and tests in the notation, as a person would write them.
//!
//! Maps and filters of one list become one comprehension, and what a loop would compute in each turn
//! is named beforehand. So a formula takes linear time, but for its sorts.

use super::operations::{Binary, Fold, Operation, Unary, View};
use super::{Bank, Id, Question, Term, Test};
use crate::text::{Level, Names, Text};

/// What stands for the present item of a comprehension, the one before it, and its index.
const ITEM: &str = "\u{1}";
const BEFORE: &str = "\u{2}";
const INDEX: &str = "\u{3}";

/// A comprehension over one list, which may be that list itself.
struct Each {
    over: Text,
    first: usize,
    item: Text,
    conditions: Vec<Text>,
}

impl Each {
    fn of(over: Text) -> Self {
        Self { over, first: 0, item: Text::atom(ITEM), conditions: Vec::new() }
    }

    /// Whether its items have the places of those that it goes over.
    fn keeps_places(&self) -> bool {
        self.first == 0 && self.conditions.is_empty()
    }

    fn is_plain(&self) -> bool {
        self.keeps_places() && self.item.text == ITEM
    }

    fn with_item(self, change: impl FnOnce(&Text) -> Text) -> Self {
        Self { item: change(&self.item), ..self }
    }

    fn keeping(mut self, condition: Text) -> Self {
        self.conditions.push(condition);
        self
    }
}

pub(crate) struct Writer<'a> {
    bank: &'a Bank,
    pub(crate) names: Names,
    item: String,
    index: String,
}

fn unary(operation: Unary, x: &Text) -> Text {
    match operation {
        Unary::Next => x.with("+", 1),
        Unary::Previous => x.with("-", 1),
        Unary::Parity => x.with("%", 2),
        Unary::Half => x.with("/", 2),
        Unary::Double => Text::number(2).infix("*", x),
        Unary::IsZero => x.with("==", 0),
        Unary::IsOne => x.with("==", 1),
        Unary::IsPositive => x.with(">", 0),
        Unary::ModThree => x.with("%", 3),
        Unary::Abs => Text::call("abs", x),
        Unary::Popcount => Text::call("popcount", x),
        Unary::BitLength => Text::call("bit_length", x),
        Unary::TrailingZeros => Text::call("trailing_zeros", x),
    }
}

fn binary(operation: Binary, x: &Text, y: &Text) -> Text {
    let symbol = match operation {
        Binary::Min => return Text::atom(format!("min({x}, {y})")),
        Binary::Max => return Text::atom(format!("max({x}, {y})")),
        Binary::Add => "+",
        Binary::Subtract => "-",
        Binary::Multiply => "*",
        Binary::Divide => "/",
        Binary::Remainder => "%",
        Binary::Xor => "xor",
        Binary::Equal => "==",
        Binary::Less => "<",
    };
    x.infix(symbol, y)
}

impl<'a> Writer<'a> {
    pub(crate) fn new(bank: &'a Bank, mut names: Names) -> Self {
        Self { bank, item: names.fresh("xyz"), index: names.fresh("ijk"), names }
    }

    /// `each` without its square brackets.
    fn clauses(&mut self, each: Each) -> String {
        let conditions =
            Vec::from_iter(each.conditions.iter().map(|condition| condition.at(Level::And)));
        let conditions = if conditions.is_empty() {
            String::new()
        } else {
            format!(" if {}", conditions.join(" and "))
        };
        let (item, first) = (each.item.at(Level::Or), each.first);
        if first == 0
            && ![&item, &conditions]
                .iter()
                .any(|text| text.contains(INDEX) || text.contains(BEFORE))
        {
            return format!("{item} for {ITEM} in {}{conditions}", each.over)
                .replace(ITEM, &self.item);
        }
        let (list, i) = (self.names.named(each.over), &self.index);
        let text = format!("{item} for {i} in {first}..<len({list}){conditions}");
        text.replace(ITEM, &format!("{list}[{i}]"))
            .replace(BEFORE, &format!("{list}[{i} - 1]"))
            .replace(INDEX, i)
    }

    fn closed(&mut self, each: Each) -> Text {
        if each.is_plain() { each.over } else { Text::atom(format!("[{}]", self.clauses(each))) }
    }

    /// `each` as the only argument of a function.
    fn call(&mut self, function: &str, each: Each) -> Text {
        Text::call(function, if each.is_plain() { each.over.text } else { self.clauses(each) })
    }

    fn whole(&mut self, id: Id) -> Text {
        let each = self.list(id);
        self.closed(each)
    }

    fn named(&mut self, id: Id) -> Text {
        let list = self.whole(id);
        self.names.named(list)
    }

    /// The list `id`, with the indices that its own items have.
    fn indexed(&mut self, id: Id) -> Each {
        let each = self.list(id);
        if each.keeps_places() { each } else { Each::of(self.closed(each)) }
    }

    fn view(&mut self, view: View, a: Id) -> Each {
        let [item, before, index] = [ITEM, BEFORE, INDEX].map(Text::atom);
        let has_parity = |parity: i128| index.with("%", 2).with("==", parity);
        let mut call = |function: &str| {
            let each = self.list(a);
            self.call(function, each)
        };
        match view {
            View::Sorted => Each::of(call("sorted")),
            View::Reversed => Each::of(call("reversed")),
            View::PrefixSums => Each::of(call("prefix_sums")),
            View::PrefixMin => Each::of(call("prefix_min")),
            View::PrefixMax => Each::of(call("prefix_max")),
            View::RunLengths => Each::of(call("runs")),
            View::Counts => Each::of(Text::call("runs", call("sorted"))),
            View::AlternateFromEnd => Each::of(call("reversed")).keeping(has_parity(0)),
            View::Tail => Each::of(self.whole(a).index("1:")),
            View::Init => Each::of(self.whole(a).index(":-1")),
            View::EvenPlaces => self.indexed(a).keeping(has_parity(0)),
            View::OddPlaces => self.indexed(a).keeping(has_parity(1)),
            View::LessIndex => self.indexed(a).with_item(|own| own.infix("-", &index)),
            View::Gaps => {
                let before = Text::choice(&index.with(">", 0), &before, &Text::number(0));
                Each { item: item.infix("-", &before), ..Each::of(self.whole(a)) }
            }
            View::Steps => {
                Each { item: item.infix("-", &before), first: 1, ..Each::of(self.whole(a)) }
            }
            View::RunHeads => Each::of(self.whole(a))
                .keeping(index.with("==", 0).infix("or", &item.infix("!=", &before))),
            View::Nonzero => {
                let each = self.list(a);
                let condition = each.item.with("!=", 0);
                each.keeping(condition)
            }
            View::Stretches => {
                let each = self.list(a).with_item(|item| item.with("!=", 0));
                let marks = self.closed(each);
                let marks = self.names.named(marks);
                Each::of(Text::call("runs", &marks))
                    .keeping(index.with("%", 2).infix("!=", &marks.index(0)))
            }
            View::BitCounts => {
                let (list, [x, bit]) =
                    (self.named(a), ["yz", "jk"].map(|letters| self.names.fresh(letters)));
                let count = format!("sum(({x} >> {bit}) % 2 for {x} in {list})");
                Each::of(Text::atom(format!(
                    "[{count} for {bit} in 0..<bit_length(bit_or({list}))]"
                )))
            }
            View::NonzeroPlaces => {
                let each = self.indexed(a);
                let condition = each.item.with("!=", 0);
                each.keeping(condition).with_item(|_| index)
            }
        }
    }

    fn list(&mut self, id: Id) -> Each {
        let Term { operation, operands: [a, b], .. } = self.bank.terms[id as usize];
        match operation {
            Operation::Feature(number) => Each::of(self.bank.features[number].clone()),
            Operation::View(view) => self.view(view, a),
            Operation::Map(operation) => self.list(a).with_item(|item| unary(operation, item)),
            Operation::MapWith(operation) => {
                let number = self.number(b);
                let number = self.names.named(number);
                self.list(a).with_item(|item| binary(operation, item, &number))
            }
            Operation::Zip(operation) => {
                let (each, other) = (self.indexed(a), self.named(b).index(INDEX));
                each.with_item(|item| binary(operation, item, &other))
            }
            Operation::Select => self.indexed(a).keeping(self.named(b).index(INDEX).with("!=", 0)),
            Operation::Take => Each::of(self.whole(a).index(format!(":{}", self.number(b)))),
            Operation::Drop => Each::of(self.whole(a).index(format!("{}:", self.number(b)))),
            _ => unreachable!("it is a list"),
        }
    }

    /// The list whose steps this `operation` adds up, if it does. Their sum is its last item less its first.
    fn stepped(&self, operation: Operation, operand: Id) -> Option<Id> {
        let steps = self.bank.terms[operand as usize];
        (operation == Operation::Fold(Fold::Sum) && steps.operation == Operation::View(View::Steps))
            .then_some(steps.operands[0])
    }

    fn fold(&mut self, fold: Fold, a: Id) -> Text {
        let may_be_empty = self.bank.terms[a as usize].may_be_empty;
        let function = match fold {
            Fold::Length => "len",
            Fold::Sum | Fold::Alternating => "sum",
            Fold::Xor => "bit_xor",
            Fold::Or => "bit_or",
            Fold::Min => "min",
            Fold::Max => "max",
            Fold::Gcd => "gcd",
            Fold::Mex => "mex",
            Fold::Inversions => "inversions",
            Fold::First | Fold::Last => "",
        };
        if let Some(list) = self.stepped(Operation::Fold(fold), a) {
            return self.fold(Fold::Last, list).infix("-", &self.fold(Fold::First, list));
        } else if fold == Fold::Alternating {
            let sign = Text::atom(format!("(1 - 2 * ({INDEX} % 2))"));
            let each = self.indexed(a).with_item(|item| sign.infix("*", item));
            return self.call(function, each);
        } else if !(function.is_empty() || fold.picks() && may_be_empty) {
            let each = self.list(a);
            return self.call(function, each);
        }
        let list = self.named(a);
        let length = Text::call("len", &list);
        let picked = match fold {
            Fold::First => list.index(0),
            Fold::Last => list.index(-1),
            _ => Text::call(function, &list),
        };
        if may_be_empty {
            Text::choice(&length.with(">", 0), &picked, &Text::number(0))
        } else {
            picked
        }
    }

    pub(crate) fn number(&mut self, id: Id) -> Text {
        let Term { operation, operands: [a, b], .. } = self.bank.terms[id as usize];
        match operation {
            Operation::Feature(number) => self.bank.features[number].clone(),
            Operation::Constant(constant) => Text::number(constant),
            Operation::Unary(operation) => unary(operation, &self.number(a)),
            Operation::Binary(operation) => {
                // Variables stand in their own order, and numbers last.
                let is_swapped = operation.commutes()
                    && a > b
                    && !self.bank.is_constant(b)
                    && self.bank.size(a) == self.bank.size(b);
                let [a, b] = if is_swapped { [b, a] } else { [a, b] };
                binary(operation, &self.number(a), &self.number(b))
            }
            Operation::Fold(fold) => self.fold(fold, a),
            Operation::At => self.whole(a).index(self.number(b)),
            _ => unreachable!("it is a number"),
        }
    }

    /// The condition that `test` holds, or that it does not if it `is_negated`.
    pub(crate) fn test(&mut self, test: &Test, is_negated: bool) -> Text {
        let Term { operation, operands: [a, b], .. } = self.bank.terms[test.term as usize];
        let signs = match test.question {
            Question::Equals(_) | Question::IsMultiple(_) | Question::EqualsTerm(_) => ["==", "!="],
            Question::Exceeds(_) => [">", "<="],
            Question::IsNegative | Question::IsBelowTerm(_) => ["<", ">="],
        };
        let sign = signs[usize::from(is_negated)];
        let bound = match test.question {
            Question::IsMultiple(2) if is_negated => {
                return self.number(test.term).with("%", 2).with("==", 1);
            }
            Question::IsMultiple(divisor) => {
                return self.number(test.term).with("%", divisor.into()).with(sign, 0);
            }
            Question::EqualsTerm(other) | Question::IsBelowTerm(other) => {
                return self.number(test.term).infix(sign, &self.number(other));
            }
            Question::Equals(bound) | Question::Exceeds(bound) => bound.into(),
            Question::IsNegative => 0,
        };
        match (operation, test.question) {
            _ if let Some(list) = self.stepped(operation, a) => self
                .fold(Fold::Last, list)
                .infix(sign, &self.fold(Fold::First, list).with("+", bound)),
            (Operation::Binary(Binary::Subtract), _) => {
                self.number(a).infix(sign, &self.number(b).with("+", bound))
            }
            (Operation::Binary(Binary::Xor), Question::Equals(0))
                if self.bank.size(a) == self.bank.size(b) =>
            {
                self.number(b).infix(sign, &self.number(a))
            }
            (Operation::Binary(Binary::Equal), Question::Equals(0)) => {
                self.number(b).infix(["!=", "=="][usize::from(is_negated)], &self.number(a))
            }
            (Operation::Binary(Binary::Less), Question::Equals(0)) => {
                self.number(a).infix([">=", "<"][usize::from(is_negated)], &self.number(b))
            }
            (Operation::Unary(Unary::Next), _) => self.number(a).with(sign, bound - 1),
            (Operation::Unary(Unary::Previous), _) => self.number(a).with(sign, bound + 1),
            (Operation::Unary(Unary::IsOne), Question::Equals(0)) => {
                self.number(a).with(["!=", "=="][usize::from(is_negated)], 1)
            }
            _ => self.number(test.term).with(sign, bound),
        }
    }
}
