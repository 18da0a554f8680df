//! What a formula is built from: the numbers and flat lists that an input gives at once.

use outplay_notation::Value;

use super::{Items, Kind, Shape, Trait, written};
use crate::text::Names;

/// The most letters that get a list of their own each.
const MOST_MARKED: usize = 4;

impl Shape {
    /// The features of its inputs, in the notation. Some may have no value at some input.
    pub(crate) fn features(&self) -> Vec<String> {
        let mut names = Names::new(&self.names);
        let [row, y, x] = ["r", "yz", "xw"].map(|letters| names.fresh(letters));
        let (free, mut all) = (self.free(), Vec::new());
        let numbers = Vec::from_iter(
            free.iter()
                .filter(|&&place| self.kinds[place].is_number())
                .map(|&place| &self.names[place]),
        );
        for &place in &free {
            let (a, kind, mut lists) = (&self.names[place], &self.kinds[place], Vec::new());
            match kind {
                Kind::List(_) => lists.push(a.clone()),
                Kind::Rows(items) => {
                    let width = (2..=3).find(|&width| self.has(place, Trait::Width(width)));
                    let columns = width.map_or_else(
                        || vec!["0".into(), format!("len({row}) - 1")],
                        |width| (0..width).map(|k| k.to_string()).collect(),
                    );
                    lists.extend(
                        columns.iter().map(|column| format!("[{row}[{column}] for {row} in {a}]")),
                    );
                    lists.extend(width.is_none().then(|| self.flattened(place).0));
                    if width.is_none() {
                        let folds = if matches!(items, Items::Letters(letters) if letters[0].int().is_err())
                        {
                            1
                        } else {
                            3
                        };
                        all.extend(
                            ["len", "sum", "bit_xor"][..folds]
                                .iter()
                                .map(|fold| format!("[{fold}({row}) for {row} in {a}]")),
                        );
                        let cells = format!(
                            "{a}[{y}][{x}] for {y} in 0..<len({a}) for {x} in 0..<len({a}[{y}])"
                        );
                        all.extend(
                            (0..2)
                                .map(|colour| format!("[{cells} if ({y} + {x}) % 2 == {colour}]")),
                        );
                    }
                }
                _ if kind.is_tree() => {
                    lists.extend(
                        ["depths", "heights", "sizes"].map(|function| format!("{function}({a})")),
                    );
                    lists.push(format!("[len({row}) for {row} in children({a})]"));
                }
                _ => all.push(a.clone()),
            }
            all.extend(lists.iter().cloned());
            if let Kind::List(Items::Letters(letters)) | Kind::Rows(Items::Letters(letters)) = kind
            {
                // Of two letters one tells all, and the digits 0 and 1 mark themselves.
                let is_marked = |letter: &&Value| {
                    letters.len() > 2
                        || letter.int().is_err() && **letter == letters[letters.len() - 1]
                };
                for letter in
                    letters.iter().filter(is_marked).filter(|_| letters.len() <= MOST_MARKED)
                {
                    all.extend(
                        lists
                            .iter()
                            .map(|list| format!("[{x} == {} for {x} in {list}]", written(letter))),
                    );
                }
            }
            for (list, index) in
                lists.iter().flat_map(|list| numbers.iter().map(move |index| (list, index)))
            {
                all.push(format!("{list}[{index}]"));
                if matches!(kind, Kind::List(_)) {
                    all.extend([format!("{list}[:{index} + 1]"), format!("{list}[{index}:]")]);
                }
            }
        }
        all
    }
}
