//! The nim product x ⊗ y is defined as the least number that is not a ⊗ y ⊕ x ⊗ b ⊕ a ⊗ b for any
//! a < x and b < y. It has no small diagram, but a game may have just those moves.

use outplay_notation::ir::{Function, Kind};

use super::moves::Part;
use super::{ARGUMENTS, Attempt, FIRST_FREE, POSITION};
use crate::arithmetic::{Linear, Set, tracks_from};
use crate::{Formula, Quantity, Step};

impl Attempt {
    /// Whether the one claim is the nim product of its two variables, in such a game.
    pub(super) fn is_nim_product(&mut self) -> Step<bool> {
        let ([claim], [family]) = (&self.claims[..], &self.families[..]) else { return Ok(false) };
        let Formula::Expression(expr) = &claim.formula else { return Ok(false) };
        let Kind::Function(Function::NimProduct, factors) = &expr.kind else { return Ok(false) };
        let [x, y, a, b] = [POSITION[0], POSITION[1], ARGUMENTS[0], ARGUMENTS[1]].map(Linear::from);
        let is_of_both = matches!(&factors[..], [one, other]
            if matches!((&one.kind, &other.kind), (Kind::Local(0), Kind::Local(1)) | (Kind::Local(1), Kind::Local(0))));
        let is_plain = claim.exceptions.is_empty() && self.translator.lemmas.is_empty();
        if self.prover.quantity != Quantity::Grundy
            || family.position != [x.clone(), y.clone()]
            || !is_of_both
            || !is_plain
        {
            return Ok(false);
        }
        let (domain, all, mut corners) = (family.domain, family.may.clone(), Set::EMPTY);
        let space = self.space();
        for moves in all {
            let is_part = |one: &Linear, other: &Linear| {
                moves.parts.contains(&Part::At(0, vec![one.clone(), other.clone()]))
            };
            let corner = moves.parts.iter().find_map(|part| match part {
                Part::At(_, both) if both[0] != x && both[1] != y => Some(both),
                _ => None,
            });
            let is_rectangle = |corner: &&Vec<Linear>| {
                moves.parts.len() == 3 && is_part(&corner[0], &y) && is_part(&x, &corner[1])
            };
            let Some(corner) = corner.filter(is_rectangle) else { return Ok(false) };
            let (first, second) = (space.equal(&a, &corner[0])?, space.equal(&b, &corner[1])?);
            let both = space.and(first, second)?;
            let own = space.exists(tracks_from(FIRST_FREE), moves.context.set, both)?;
            space.include(&mut corners, own)?;
        }
        let (left, below) = (space.less(&a, &x)?, space.less(&b, &y)?);
        let inside = space.and(left, below)?;
        Ok(corners == space.and(domain, inside)?)
    }
}
