//! The code that offers a position's options to a search.

use outplay_bytecode::{Binary, Function, Operand, Region, Register};
use outplay_notation::deeper;
use outplay_notation::ir::{Expr, Group, Id, Kind};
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
            this.each(&group.clauses, Purpose::Options, &mut |this| this.offer(&group.item, group));
        }
        this.finish(0.into());
    })
}

impl Lowerer<'_> {
    /// The points that the present option of `group` gains.
    pub(super) fn gain(&mut self, group: &Group) -> Operand {
        group.gain.as_ref().map_or(0.into(), |gain| self.number(gain))
    }

    /// Offers an `option` of `group`. One that is a single call is never made as a game.
    fn offer(&mut self, option: &Expr, group: &Group) {
        match &option.kind {
            Kind::Rule(rule, arguments) => {
                let arguments = self.arguments(*rule, arguments);
                let list = self.list(&arguments);
                let gain = self.gain(group);
                self.help(Helper::OfferCall, &[(*rule as i64).into(), list, gain]);
            }
            Kind::If(three) => {
                self.choice(three, &mut |this, branch| {
                    deeper(|| this.offer(branch, group));
                    Operand::from(0)
                });
            }
            _ => {
                let game = self.game(option);
                let gain = self.gain(group);
                self.help(Helper::Offer, &[game, 0.into(), gain]);
            }
        }
    }
}
