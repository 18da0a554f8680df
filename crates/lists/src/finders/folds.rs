//! Formulas that go through a list or a tree, with one small step that is fitted to solved parts.

use foldhash::HashMap;
use outplay_base::Error;
use outplay_notation::Value;
use outplay_patterns::PortableRng;

use super::Task;
use crate::bank::Effort;
use crate::fit::{Fitted, Problem};
use crate::formula::Formula;
use crate::shape::{Items, Kind, items_mut, written};
use crate::text::Names;
use crate::{Input, Quantity};

/// So many examples are taken apart.
const TAKEN: usize = 500;

/// The largest item whose value alone is asked for.
const LARGEST_ITEM: i128 = 400;

const STEP_EFFORT: Effort = Effort { numbers: 50_000, lists: 2000 };

impl Task<'_, '_> {
    /// The free variables that are numbers, beside the list.
    fn numbers(&self) -> Vec<usize> {
        self.shape.free().into_iter().filter(|&place| self.shape.kinds[place].is_number()).collect()
    }

    /// Formulas for the `steps`, whose inputs are the values of `own` names and then the numbers beside
    /// the list; unless two steps have one input and differ.
    fn fit_step(
        &self,
        own: &[String],
        features: Vec<String>,
        steps: Vec<(Input, i128)>,
    ) -> Result<Vec<Fitted>, Error> {
        let (mut known, mut examples) = (HashMap::default(), Vec::new());
        for (input, value) in &steps {
            match known.insert(input, *value) {
                Some(other) if other != *value => return Ok(Vec::new()),
                other => examples.extend(other.is_none().then(|| (input.clone(), *value))),
            }
        }
        // The formula is borne out by all the steps, even if few of them differ.
        let examples =
            Vec::from_iter(examples.iter().cycle().take(steps.len().max(examples.len())).cloned());
        let beside =
            Vec::from_iter(self.numbers().into_iter().map(|place| self.shape.names[place].clone()));
        let (names, features) = ([own, &beside].concat(), [features, beside].concat());
        let problem = Problem {
            names: &names,
            reserved: &self.shape.names,
            features: &features,
            examples: &examples,
            quantity: Quantity::Score,
        };
        let fitted = problem.fit(STEP_EFFORT, &self.labeller.budget)?.into_iter();
        let bracketed = |text: String| {
            if text.contains(" let ") || text.starts_with("if ") {
                format!("({text})")
            } else {
                text
            }
        };
        Ok(fitted
            .map(|step| Fitted {
                text: bracketed(step.text),
                size: step.size + 2,
                seen: steps.len().min(TAKEN),
            })
            .collect())
    }

    /// `own`, and then the numbers beside the list in `input`.
    fn step_input(&self, own: impl IntoIterator<Item = Value>, input: &Input) -> Input {
        own.into_iter()
            .chain(self.numbers().into_iter().map(|place| input[place].clone()))
            .collect()
    }

    /// The XOR of a formula for each item, if the items are games by themselves.
    pub(super) fn by_items(&mut self) -> Result<Vec<Fitted>, Error> {
        let is_flat = |&list: &usize| self.shape.kinds[list] == Kind::List(Items::Numbers);
        let Some(list) =
            self.shape.lone_list().filter(is_flat).filter(|_| self.quantity == Quantity::Grundy)
        else {
            return Ok(Vec::new());
        };
        let (shape, examples, mut steps) = (self.shape, self.examples, Vec::new());
        let mut alone = |task: &mut Self, input: &Input, item: &Value| {
            let value = task.value(&shape.with(input, list, Value::list([item.clone()])?))?;
            steps.extend(value.map(|value| (task.step_input([item.clone()], input), value)));
            Ok::<_, Error>(value)
        };
        for (input, value) in examples.iter().take(TAKEN / 4) {
            let values: Result<Option<Vec<i128>>, Error> =
                input[list].items()?.iter().map(|item| alone(self, input, item)).collect();
            if values?
                .is_none_or(|values| values.into_iter().fold(0, |sum, value| sum ^ value) != *value)
            {
                return Ok(Vec::new());
            }
        }
        for (item, (input, _)) in (1..=LARGEST_ITEM).zip(examples.iter().cycle()) {
            if alone(self, input, &Value::Int(item))?.is_none() {
                break;
            }
        }
        // The least items come first, since a period may start late.
        steps.sort_by_key(|(input, _)| input[0].int().unwrap_or(0).min(100));
        if !self.numbers().is_empty() {
            fastrand::Rng::with_seed(4).permute(&mut steps);
        }
        let x = Names::new(&shape.names).fresh("xyz");
        let fitted = self.fit_step(std::slice::from_ref(&x), vec![x.clone()], steps)?.into_iter();
        Ok(fitted
            .map(|step| Fitted {
                text: format!("bit_xor({} for {x} in {})", step.text, shape.names[list]),
                ..step
            })
            .collect())
    }

    pub(super) fn by_folds(&mut self) -> Result<Vec<Fitted>, Error> {
        match self
            .shape
            .lone_list()
            .filter(|_| !self.labeller.subject.about().is_partizan)
            .map(|list| (list, &self.shape.kinds[list]))
        {
            Some((list, Kind::List(items))) => {
                Ok([self.along(list, items, false)?, self.along(list, items, true)?].concat())
            }
            Some((tree, kind)) if kind.is_tree() && self.numbers().is_empty() => self.upwards(tree),
            _ => Ok(Vec::new()),
        }
    }

    /// The folds of the variable `list` from its start, or `from_end`.
    fn along(&mut self, list: usize, items: &Items, from_end: bool) -> Result<Vec<Fitted>, Error> {
        let (shape, examples, mut steps) = (self.shape, self.examples, Vec::new());
        let Some((any, _)) = examples.first() else { return Ok(Vec::new()) };
        let start =
            self.value(&shape.with(any, list, items_mut(&any[list], Vec::clear)))?.unwrap_or(0);
        for (input, value) in examples.iter().take(TAKEN) {
            let (mut item, mut is_last) = (Value::Int(0), false);
            let rest = items_mut(&input[list], |items| {
                item = items.remove(if from_end { 0 } else { items.len() - 1 });
                is_last = items.is_empty();
            });
            let before =
                if is_last { Some(start) } else { self.value(&shape.with(input, list, rest))? };
            steps.extend(
                before.map(|before| (self.step_input([item, Value::Int(before)], input), *value)),
            );
        }
        let mut names = Names::new(&shape.names);
        let [x, g] = ["xyz", "ght"].map(|letters| names.fresh(letters));
        let features = match items {
            Items::Letters(letters) if letters[0].int().is_err() => {
                letters.iter().map(|letter| format!("({x} == {})", written(letter))).collect()
            }
            _ => vec![x.clone()],
        };
        let over = if from_end {
            format!("reversed({})", shape.names[list])
        } else {
            shape.names[list].clone()
        };
        let fitted = self
            .fit_step(&[x.clone(), g.clone()], [features, vec![g.clone()]].concat(), steps)?
            .into_iter();
        Ok(fitted
            .map(|step| Fitted {
                text: self
                    .saying(&format!("fold({g}, {start}, [{} for {x} in {over}])", step.text)),
                ..step
            })
            .collect())
    }

    /// The folds of the variable `tree` from its leaves.
    fn upwards(&mut self, tree: usize) -> Result<Vec<Fitted>, Error> {
        let (shape, examples, budget) = (self.shape, self.examples, self.labeller.budget.clone());
        let t = &shape.names[tree];
        let nested = Formula::new(&["t".into()], "fold_tree(c, t, c)".into(), &budget);
        let parents = Formula::new(&["t".into()], "parents(t)".into(), &budget);
        let mut steps = Vec::new();
        for (input, value) in examples.iter().take(TAKEN) {
            let Some(Value::List(subtrees)) = nested.value(&input[tree..=tree], &budget)? else {
                continue;
            };
            let mut below = |subtree: &Value| {
                let own = match (
                    &shape.kinds[tree],
                    parents.value(std::slice::from_ref(subtree), &budget)?,
                ) {
                    (&Kind::Parents(root), Some(array)) => {
                        items_mut(&array, |items| items[0] = Value::Int(root))
                    }
                    _ => subtree.clone(),
                };
                Ok(self.value(&shape.with(input, tree, own))?.map(Value::Int))
            };
            let values: Result<Option<Vec<Value>>, Error> =
                subtrees.iter().map(&mut below).collect();
            steps
                .extend(values?.map(Value::list).transpose()?.map(|values| (vec![values], *value)));
        }
        // A leaf is rare among whole trees, and every tree has one.
        let leaf = if let Kind::Parents(root) = shape.kinds[tree] {
            vec![Value::Int(root)]
        } else {
            Vec::new()
        };
        let Some((any, _)) = examples.first() else { return Ok(Vec::new()) };
        let of_leaf = self.value(&shape.with(any, tree, Value::list(leaf)?))?;
        steps.splice(
            ..0,
            of_leaf.zip(Value::list([]).ok()).map(|(value, none)| (vec![none], value)),
        );
        let c = Names::new(&shape.names).fresh("cg");
        let fitted = self.fit_step(std::slice::from_ref(&c), vec![c.clone()], steps)?.into_iter();
        Ok(fitted
            .map(|step| Fitted {
                text: self.saying(&format!("fold_tree({c}, {t}, {})", step.text)),
                ..step
            })
            .collect())
    }
}
