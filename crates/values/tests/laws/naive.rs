//! Games as plain lists of options, with everything done by its definition.

use std::collections::HashMap;

use outplay_values::{ByPlayer, Player, Value};

/// A form: its place in a [`Forms`].
pub(crate) type Form = usize;

/// Forms as they were made, never simplified.
#[derive(Default)]
pub(crate) struct Forms {
    pub(crate) options: Vec<ByPlayer<Vec<Form>>>,
    places: HashMap<ByPlayer<Vec<Form>>, Form>,
    order: HashMap<(Form, Form), bool>,
    sums: HashMap<(Form, Form), Form>,
    copies: HashMap<Value, Form>,
}

impl Forms {
    pub(crate) fn make(&mut self, options: ByPlayer<Vec<Form>>) -> Form {
        *self.places.entry(options.clone()).or_insert_with(|| {
            self.options.push(options);
            self.options.len() - 1
        })
    }

    /// The form that `value` says it has.
    pub(crate) fn of(&mut self, value: &Value) -> Form {
        if let Some(&form) = self.copies.get(value) {
            return form;
        }
        let options = ByPlayer::from_fn(|p| value.options(p).map(|g| self.of(&g)).collect());
        let form = self.make(options);
        self.copies.insert(value.clone(), form);
        form
    }

    pub(crate) fn le(&mut self, g: Form, h: Form) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let answer = !self.options[g][Player::Left].clone().into_iter().any(|gl| self.le(h, gl))
            && !self.options[h][Player::Right].clone().into_iter().any(|hr| self.le(hr, g));
        self.order.insert((g, h), answer);
        answer
    }

    pub(crate) fn equal(&mut self, g: Form, h: Form) -> bool {
        self.le(g, h) && self.le(h, g)
    }

    pub(crate) fn add(&mut self, g: Form, h: Form) -> Form {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let options = ByPlayer::from_fn(|player| {
            let in_g = self.options[g][player].clone().into_iter().map(|option| (option, h));
            let in_h = self.options[h][player].clone().into_iter().map(|option| (g, option));
            in_g.chain(in_h).map(|(g, h)| self.add(g, h)).collect()
        });
        let sum = self.make(options);
        self.sums.insert((g, h), sum);
        sum
    }

    pub(crate) fn negative(&mut self, g: Form) -> Form {
        let swapped = self.options[g].clone().swapped();
        let options = swapped.map(|side| side.into_iter().map(|g| self.negative(g)).collect());
        self.make(options)
    }

    pub(crate) fn stem(&mut self, owner: Option<Player>, g: Form) -> Form {
        let zero = self.make(ByPlayer::default());
        let options = ByPlayer::from_fn(|player| {
            let cut = (owner != Some(!player)).then_some(zero);
            let above = self.options[g][player].clone().into_iter();
            above.map(|option| self.stem(owner, option)).chain(cut).collect()
        });
        self.make(options)
    }

    pub(crate) fn height(&self, g: Form) -> usize {
        self.options[g].0.iter().flatten().map(|&g| self.height(g) + 1).max().unwrap_or(0)
    }

    /// Whether no option of `g` is dominated or reversible.
    pub(crate) fn is_simplest(&mut self, g: Form) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let own = self.options[g][player].clone();
            own.iter().enumerate().all(|(place, &option)| {
                let replies = self.options[option][!player].clone();
                let mut no_better =
                    |a, b| if player == Player::Left { self.le(a, b) } else { self.le(b, a) };
                !(0..own.len()).any(|other| other != place && no_better(option, own[other]))
                    && !replies.into_iter().any(|reply| no_better(reply, g))
            })
        })
    }
}
