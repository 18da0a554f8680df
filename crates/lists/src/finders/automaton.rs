//! Angluin's learner of automata, for words over a few letters, with Rivest and Schapire's use of
//! counterexamples. Two words lead to one state if no suffix so far tells their values apart.

use foldhash::HashMap;
use outplay_base::{Error, MILLION, Steps};
use outplay_notation::Value;

use super::Task;
use crate::fit::Fitted;
use crate::sample::INPUT_STEPS;
use crate::shape::{Items, Kind, items_mut, written};
use crate::text::{Names, Text};

const MOST_LETTERS: usize = 5;
const MOST_STATES: usize = 48;
const LEARNING_STEPS: Steps = 250 * MILLION;

/// The places of its letters in the alphabet.
type Word = Vec<usize>;

struct Automaton {
    /// For each state, the first word that leads to it.
    words: Vec<Word>,
    /// For each state and then each letter, the next state.
    next: Vec<usize>,
    letters: usize,
}

impl Automaton {
    fn state(&self, word: &[usize]) -> usize {
        word.iter().fold(0, |state, letter| self.next[state * self.letters + letter])
    }
}

/// Tells the value of a word, which has none where the rules fail. It gives up with an error.
type Teacher<'a> = &'a mut dyn FnMut(&[usize]) -> Result<Option<i128>, Error>;

/// The automaton that gives the values of all `examples`, unless it has too many states.
fn learn(
    letters: usize,
    examples: &[(Word, i128)],
    value: Teacher<'_>,
) -> Result<Option<Automaton>, Error> {
    let mut suffixes =
        Vec::from_iter([Word::new()].into_iter().chain((0..letters).map(|letter| vec![letter])));
    loop {
        let mut row = |word: &[usize]| {
            suffixes
                .iter()
                .map(|suffix| value(&[word, suffix].concat()))
                .collect::<Result<Vec<_>, _>>()
        };
        let mut automaton = Automaton { words: vec![Word::new()], next: Vec::new(), letters };
        let mut states = HashMap::from_iter([(row(&[])?, 0)]);
        while let Some(from) = automaton.words.get(automaton.next.len() / letters) {
            let word = [from, &[automaton.next.len() % letters][..]].concat();
            let state = *states.entry(row(&word)?).or_insert(automaton.words.len());
            automaton.words.extend((state == automaton.words.len()).then_some(word));
            automaton.next.push(state);
            if automaton.words.len() > MOST_STATES {
                return Ok(None);
            }
        }
        let outputs: Vec<_> =
            automaton.words.iter().map(|word| value(word)).collect::<Result<_, _>>()?;
        let wrong =
            examples.iter().filter(|(word, own)| outputs[automaton.state(word)] != Some(*own));
        let Some((word, own)) = wrong.min_by_key(|(word, _)| word.len()) else {
            return Ok(Some(automaton));
        };
        // Somewhere along the word, the state's own word stops standing for what has been read.
        let mut read = 1;
        while value(&[&automaton.words[automaton.state(&word[..read])], &word[read..]].concat())?
            == Some(*own)
        {
            read += 1;
        }
        suffixes.push(word[read..].to_vec());
    }
}

impl Task<'_, '_> {
    /// An automaton that reads the one free variable from its start, or else from its end.
    pub(super) fn by_automata(&mut self) -> Result<Vec<Fitted>, Error> {
        let (shape, budget) = (self.shape, self.labeller.budget.clone());
        let (&[list], Some((any, _))) = (&shape.free()[..], self.examples.first()) else {
            return Ok(Vec::new());
        };
        let Kind::List(Items::Letters(letters)) = &shape.kinds[list] else { return Ok(Vec::new()) };
        for is_reversed in
            [false, true].into_iter().filter(|_| (2..=MOST_LETTERS).contains(&letters.len()))
        {
            let turned = |mut word: Word| {
                if is_reversed {
                    word.reverse();
                }
                word
            };
            let word = |value: &Value| {
                Some(turned(
                    value
                        .items()
                        .ok()?
                        .iter()
                        .map(|item| letters.iter().position(|letter| letter == item))
                        .collect::<Option<_>>()?,
                ))
            };
            // The other half tests it.
            let half = &self.examples[..self.examples.len() / 2];
            let examples = Vec::from_iter(
                half.iter().filter_map(|(input, value)| Some((word(&input[list])?, *value))),
            );
            let mut value = |word: &[usize]| {
                let items = turned(word.to_vec())
                    .into_iter()
                    .map(|letter| letters[letter].clone())
                    .collect();
                let input = shape.with(any, list, items_mut(&any[list], |own| *own = items));
                let label = self.labeller.attempt(&input, INPUT_STEPS)?.into_result()?;
                Ok(label.and_then(|label| label.get(self.quantity, self.player)))
            };
            let learnt = budget.capped(LEARNING_STEPS, || {
                let Some(automaton) = learn(letters.len(), &examples, &mut value)? else {
                    return Ok(None);
                };
                let outputs: Result<Vec<_>, Error> =
                    automaton.words.iter().map(|word| value(word)).collect();
                Ok(Some((automaton, outputs?)))
            })?;
            let Some((automaton, outputs)) = learnt.done().flatten() else { continue };
            // An automaton that only counts up to the longest example fits all of them.
            let (deepest, longest) = (
                automaton.words.iter().map(Vec::len).max(),
                examples.iter().map(|(word, _)| word.len()).max(),
            );
            if longest < deepest.map(|deepest| 2 * deepest + 4) {
                continue;
            }
            let mut names = Names::new(&shape.names);
            let [x, state] = ["xyz", "qs"].map(|letters| Text::atom(names.fresh(letters)));
            let marks = (1..).zip(&letters[1..]).map(|(place, letter)| {
                x.infix("==", &Text::atom(written(letter))).with("*", place)
            });
            let is_own_place =
                (0..).zip(letters).all(|(place, letter)| *letter == Value::Int(place));
            let letter = marks
                .reduce(|a, b| a.infix("+", &b))
                .filter(|_| !is_own_place)
                .unwrap_or(x.clone());
            let step = names
                .named(Text::table(&automaton.next))
                .index(state.with("*", letters.len() as i128).infix("+", &letter));
            let over = if is_reversed {
                format!("reversed({})", shape.names[list])
            } else {
                shape.names[list].clone()
            };
            let value = Text::table(outputs.iter().map(|output| output.unwrap_or(0)))
                .index(format!("fold({state}, 0, [{step} for {x} in {over}])"));
            let text = names.closing(&Text::atom(self.saying(&value.text)));
            return Ok(vec![Fitted { text, size: automaton.next.len() / 2, seen: half.len() }]);
        }
        Ok(Vec::new())
    }
}
