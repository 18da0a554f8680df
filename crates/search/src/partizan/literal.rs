//! A value as a game, which is played in its canonical form.

use outplay_base::Budget;
use outplay_values::{Id, Nus, Value};

use crate::{
    Basis, Error, Flow, Interrupt, Known, Options, Player, Ruleset, Scale, Shortcut, Theorems,
    Traits,
};

/// The ruleset whose positions are values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Literal;

fn nimber(value: &Value) -> Option<u64> {
    value.as_literal().and_then(Nus::to_nimber)
}

fn offer(from: &Value, to: &Value, out: &mut Options<'_, Value>) -> Flow {
    let parts = if nimber(to) == Some(0) { &[] } else { std::slice::from_ref(to) };
    out.add(parts, |_| format!("move from {from} to {to}"))
}

impl Ruleset for Literal {
    type Position = Value;

    fn name(&self, _: &Value) -> &str {
        "value"
    }

    fn options(&self, value: &Value, player: Player, out: &mut Options<'_, Value>) -> Flow {
        value.options(player).try_for_each(|option| offer(value, &option, out))
    }

    fn write(&self, parts: &[Value]) -> String {
        Vec::from_iter(parts.iter().map(Value::to_string)).join(" + ")
    }

    fn traits(&self, value: &Value) -> Traits {
        let like_nim = nimber(value).is_some();
        Traits { partizan: !like_nim, like_nim, ..Traits::default() }
    }

    fn heap_bytes(&self, value: &Value) -> usize {
        value.bytes()
    }

    fn estimated_moves(&self, value: &Value) -> f64 {
        value.as_literal().map_or(0.0, |nus| {
            nus.number.to_f64().abs() + (nus.ups as f64).abs() + (nus.star as f64).powi(2) / 2.0
        })
    }

    fn theorems(&self) -> &impl Theorems<Value> {
        self
    }
}

impl Theorems<Value> for Literal {
    fn shortcut(&self, value: &Value, _: &Budget) -> Result<Shortcut<Value>, Error> {
        Ok(nimber(value).map_or(Shortcut::Search, Shortcut::from))
    }

    fn scale(&self, _: &Value) -> Scale {
        Scale::Small
    }

    fn basis(&self, value: &Value) -> Basis {
        if nimber(value).is_some() { Basis::Theorem("Bouton's theorem") } else { Basis::SEARCH }
    }

    /// Beside a number too, it offers the move to the nimber `*star`.
    fn options_worth(
        &self,
        value: &Value,
        star: u64,
        out: &mut Options<'_, Value>,
    ) -> Option<Flow> {
        let nus = value.as_literal().filter(|nus| nus.ups == 0)?;
        Some(if star < nus.star {
            offer(value, &Nus { star, ..nus.clone() }.into(), out)
        } else {
            Ok(())
        })
    }

    fn value(&self, value: &Value, known: &mut Known<Value>) -> Result<Option<Id>, Interrupt> {
        Ok(Some(known.adopt(value)))
    }
}
