//! The code that offers a position's options to a search.

use outplay_bytecode::{Binary, Function, Operand, Region, Register};
use outplay_notation::deeper;
use outplay_notation::ir::{Expr, Id, Kind};
use outplay_search::Player;

use super::known::{ANY, Known, NATURALS, NUMBERS};
use super::loops::Purpose;
use super::{Lowerer, lower};
use crate::machine::{Helper, Machine};

/// The code whose first function takes the list of the arguments of `rule`, and offers the options
/// of `player`.
pub(crate) fn options_code(machine: &mut Machine, rule: Id, player: Player) -> Vec<Function> {
    lower(machine, 1, |this, _| {
        let (definition, start) = (&this.rules.definitions[rule], this.start(Register(0).into()));
        let argument = |(&is_signed, slot): (&bool, i64)| {
            let place = this.b.binary(Binary::Add, start, slot);
            let word = this.b.load(Region::Words, place);
            this.learn(
                word,
                Known { kinds: ANY, bounds: if is_signed { NUMBERS } else { NATURALS } },
            )
        };
        let arguments = Vec::from_iter(definition.signed.iter().zip(0..).map(argument));
        this.enter(rule, &arguments);
        for group in definition.groups(player) {
            this.each(&group.clauses, Purpose::Options, &mut |this| this.offer(&group.item));
        }
        this.finish(0.into());
    })
}

impl Lowerer<'_> {
    /// Offers `option`. One that is a single call is never made as a game.
    fn offer(&mut self, option: &Expr) {
        match &option.kind {
            Kind::Rule(rule, arguments) => {
                let arguments = self.arguments(*rule, arguments);
                let list = self.list(&arguments);
                self.help(Helper::OfferCall, &[(*rule as i64).into(), list]);
            }
            Kind::If(three) => {
                self.choice(three, &mut |this, branch| {
                    deeper(|| this.offer(branch));
                    Operand::from(0)
                });
            }
            _ => {
                let game = self.game(option);
                self.help(Helper::Offer, &[game]);
            }
        }
    }
}
