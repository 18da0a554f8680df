//! Between ids and owned values.

use hashbrown::HashMap;
use outplay_base::Error;

use super::{Arena, Id, sides_in};
use crate::value::Form;
use crate::{ByPlayer, Dyadic, Thermograph, Value};

impl Arena {
    /// The id of `value`.
    pub fn import(&mut self, value: &Value) -> Id {
        self.import_forms(value).pop().expect("a value has a form")
    }

    /// The id of each of the forms of `value`.
    pub(super) fn import_forms(&mut self, value: &Value) -> Vec<Id> {
        let mut ids: Vec<Id> = Vec::with_capacity(value.forms().len());
        for form in value.forms() {
            ids.push(match form {
                Form::Literal(nus) => self.literal(nus),
                Form::Braces(options) => self.intern(&mut ByPlayer::from_fn(|player| {
                    options[player].iter().map(|&at| ids[at]).collect()
                })),
            });
        }
        ids
    }

    /// An owned copy of `g`, which is the same whichever arena it comes from.
    pub fn export(&self, g: Id) -> Value {
        let mut places: HashMap<Id, usize> = HashMap::new();
        let mut forms = Vec::new();
        for level in self.levels(g) {
            let form_of = |id: Id| match self.as_literal(id) {
                Some(nus) => Form::Literal(nus.clone()),
                None => Form::Braces(sides_in(&self.pool, self.node(id)).map(|side| {
                    let mut side: Box<[usize]> = side.iter().map(|id| places[id]).collect();
                    side.sort_unstable();
                    side
                })),
            };
            let mut level: Vec<(Form, Id)> =
                level.into_iter().map(|id| (form_of(id), id)).collect();
            level.sort_unstable_by(|(a, _), (b, _)| a.print_order(b));
            for (form, id) in level {
                places.insert(id, forms.len());
                forms.push(form);
            }
        }
        Value::from_forms(forms)
    }

    /// The values that are printed within `g`, grouped by how deep their braces go.
    fn levels(&self, g: Id) -> Vec<Vec<Id>> {
        let within = |id: Id| {
            let sides = self.as_literal(id).is_none().then(|| sides_in(&self.pool, self.node(id)));
            sides.into_iter().flat_map(|sides| sides.0).flatten().copied()
        };
        let mut depths = HashMap::new();
        let (mut reached, mut pending) = (Vec::new(), vec![g]);
        while let Some(id) = pending.pop() {
            if depths.insert(id, 0).is_none() {
                reached.push(id);
                pending.extend(within(id));
            }
        }
        // A value in braces is younger than its options.
        reached.sort_unstable();
        let mut levels: Vec<Vec<Id>> = Vec::new();
        for id in reached {
            let depth = within(id).map(|option| depths[&option] + 1).max().unwrap_or(0);
            depths.insert(id, depth);
            levels.resize_with(levels.len().max(depth + 1), Vec::new);
            levels[depth].push(id);
        }
        levels
    }

    /// `g` cooled by `t`, which must not be negative: each move is taxed `t`, and a game colder
    /// than `t` is frozen at its mean.
    pub fn cool(&mut self, g: &Value, t: &Dyadic) -> Result<Id, Error> {
        let mut cooled: Vec<Id> = Vec::new();
        for (form, thermograph) in g.forms().iter().zip(Thermograph::of_forms(g)) {
            let id = match form {
                _ if t > thermograph.temperature() => self.number(thermograph.mean().clone()),
                Form::Literal(nus) => self.literal(nus),
                Form::Braces(options) => {
                    let mut taxed = ByPlayer::try_from_fn(|player| {
                        let tax = self.number(t.for_player(player));
                        options[player].iter().map(|&at| self.subtract(cooled[at], tax)).collect()
                    })?;
                    self.game(&mut taxed)?
                }
            };
            cooled.push(id);
        }
        Ok(cooled.pop().expect("a value has a form"))
    }
}
