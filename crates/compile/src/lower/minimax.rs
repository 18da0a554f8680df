//! One cell of a minimax table: the best of what its options come to.

use outplay_bytecode::{Binary, Operand, Test};
use outplay_notation::ir::Operator;
use outplay_search::Measure;

use super::Lowerer;
use super::cell::Cell;
use super::loops::Purpose;

/// Less than any option comes to.
const NO_MOVE: i64 = i64::MIN;

impl Lowerer<'_> {
    /// What `cell` is to hold. It is [`Measure::best`], on values that have the table's bias.
    pub(super) fn minimax_cell(&mut self, cell: &Cell<'_>, measure: Measure) -> Operand {
        let (bias, best) = (cell.layout.bias(), self.b.variable(NO_MOVE));
        for group in cell.plane.name.groups(self.rules) {
            self.each(&group.clauses, Purpose::Options, &mut |this| {
                let held = this.option(cell, &group.item, cell.next_player());
                let gain = match measure {
                    Measure::Score => this.gain(group),
                    Measure::Remoteness(_) => {
                        let sign = [Test::Greater, Test::Less]
                            .map(|test| this.b.binary(Binary::Compare(test), held, bias));
                        let sign = this.b.binary(Binary::Subtract, sign[0], sign[1]);
                        this.within(sign, -1, 1)
                    }
                };
                let value = this.compute(Operator::Subtract, gain, held);
                this.b.update(best, Binary::Max, value);
            });
        }
        // One bias makes up for that of the option, and the other is the cell's own.
        let (held, done) = (self.b.variable(measure.at_end(None) + bias), self.b.label());
        self.b.branch(Test::Equal, best, NO_MOVE, done);
        let biased = self.b.binary(Binary::Add, best, 2 * bias);
        self.b.assign(held, biased);
        self.b.place(done);
        self.fitting(cell, held.into())
    }
}
