//! The built-in games written again from their rules alone, as plainly as can be.

use fastrand::Rng;

/// One summand. `rule` is its notation up to the round brackets.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Game {
    pub rule: &'static str,
    /// A heap, several heaps or steps, the coordinates of heads, or the ends of edges.
    pub items: Vec<Vec<u64>>,
}

#[rustfmt::skip]
const HEAP_RULES: &[&str] = &[
    "nim", "bash[3]", "bash[1]", "subtraction[2, 3, 7]", "allbut[1, 3]", "lasker", "grundy", "kayles",
    "dawson", "dawson_kayles", "officers", "octal[4.12]", "hexadecimal[0.3F]", "hexadecimal[0.28]",
];
#[rustfmt::skip]
const ROW_RULES: &[&str] = &[
    "turtles", "turtles[2]", "twins", "twins[3]", "mock_turtles", "ruler", "turn[1]", "turn[4]", "turn[5]",
];
#[rustfmt::skip]
const PRODUCTS: &[&str] = &[
    "corners", "tartan[ruler, mock_turtles]", "tartan[turn[4], turtles[2]]", "tartan[twins, ruler, turtles]",
];

impl Game {
    /// A random position. In a `small` one, whole sums can be searched.
    pub(crate) fn random(rng: &mut Rng, small: bool) -> Self {
        let size = |few: u64, many: u64| if small { few } else { many };
        let (kind, pick) = (rng.u32(..10), rng.usize(..));
        let mut numbers =
            |count: u64, most: u64| Vec::from_iter((0..count).map(|_| rng.u64(..=most)));
        let (rule, mut items) = match kind {
            0..=3 => (HEAP_RULES[pick % HEAP_RULES.len()], vec![numbers(1, size(7, 30))]),
            4 => ("wythoff", vec![numbers(2, size(4, 16))]),
            5 => (
                ["staircase", "moore[1]", "moore[2]", "moore[3]"][pick % 4],
                vec![numbers(size(3, 4), size(2, 4))],
            ),
            6 | 7 => (
                ROW_RULES[pick % ROW_RULES.len()],
                (0..3).map(|_| numbers(1, size(3, 8))).collect(),
            ),
            8 => {
                let rule = PRODUCTS[pick % PRODUCTS.len()];
                let axes = factors(rule).len() as u64;
                (
                    rule,
                    (0..2).map(|_| numbers(axes, if axes == 2 { size(1, 2) } else { 1 })).collect(),
                )
            }
            _ => {
                ("hackenbush", grounded((0..size(4, 9)).map(|_| numbers(2, size(3, 6))).collect()))
            }
        };
        if (6..=8).contains(&kind) {
            items.sort();
            items.dedup();
        }
        Self { rule, items }
    }

    pub(crate) fn splits(&self) -> bool {
        HEAP_RULES[5..].contains(&self.rule)
    }

    /// What each move leaves.
    pub(crate) fn options(&self) -> Vec<Vec<Self>> {
        let with = |items: Vec<Vec<u64>>| Self { rule: self.rule, items };
        if HEAP_RULES.contains(&self.rule) {
            let heaps =
                |left: Vec<u64>| left.into_iter().map(|heap| with(vec![vec![heap]])).collect();
            return heap_moves(self.rule, self.items[0][0]).into_iter().map(heaps).collect();
        }
        let positions = match self.rule {
            "hackenbush" => {
                let cut = |i: usize| grounded([&self.items[..i], &self.items[i + 1..]].concat());
                (0..self.items.len()).map(cut).collect()
            }
            rule if ROW_RULES.contains(&rule) || PRODUCTS.contains(&rule) => {
                coin_moves(rule, &self.items)
            }
            rule => tuple_moves(rule, &self.items[0]).into_iter().map(|to| vec![to]).collect(),
        };
        positions.into_iter().map(|items| vec![with(items)]).collect()
    }
}

/// `parts`, all of one rule, in the notation.
pub(crate) fn write(parts: &[Game]) -> String {
    let rule = parts[0].rule;
    let items = parts.iter().flat_map(|part| &part.items);
    let arguments: Vec<String> = match rule {
        "hackenbush" => vec![format!(
            "{:?}",
            Vec::from_iter(items.map(|e| format!("{}-{}", e[0], e[1]))).join(" ")
        )],
        _ if PRODUCTS.contains(&rule) => items.map(|head| format!("{head:?}")).collect(),
        _ => items.flatten().map(u64::to_string).collect(),
    };
    format!("{rule}({})", arguments.join(", "))
}

fn heap_moves(rule: &str, heap: u64) -> Vec<Vec<u64>> {
    let code = |digits: &[u8], taken: u64| digits.get(taken as usize).copied().unwrap_or(0);
    let digit = |taken: u64| match rule {
        "nim" | "lasker" if taken > 0 => 3,
        "lasker" | "grundy" if taken == 0 => 4,
        "bash[3]" => code(&[0, 3, 3, 3], taken),
        "bash[1]" => code(&[0, 3], taken),
        "subtraction[2, 3, 7]" if [2, 3, 7].contains(&taken) => 3,
        "allbut[1, 3]" if ![0, 1, 3].contains(&taken) => 3,
        "kayles" => code(&[0, 7, 7], taken),
        "dawson" => code(&[0, 1, 3, 7], taken),
        "dawson_kayles" => code(&[0, 0, 7], taken),
        "officers" => code(&[0, 6], taken),
        "octal[4.12]" => code(&[4, 1, 2], taken),
        "hexadecimal[0.3F]" => code(&[0, 3, 15], taken),
        "hexadecimal[0.28]" => code(&[0, 2, 8], taken),
        _ => 0,
    };
    let mut moves = Vec::new();
    for (a, b, c) in
        (0..=heap).flat_map(|c| (0..=c).flat_map(move |b| (0..=b).map(move |a| (a, b, c))))
    {
        let left = Vec::from_iter([a, b, c].into_iter().filter(|&part| part > 0));
        let allowed = a + b + c <= heap && digit(heap - a - b - c) >> left.len() & 1 == 1;
        if allowed && !(rule == "grundy" && b == c) {
            moves.push(if left.is_empty() { vec![0] } else { left });
        }
    }
    moves
}

/// Every way to take one item from each of the lists.
fn product<T: Clone>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.fold(vec![Vec::new()], |all, list| {
        all.iter()
            .flat_map(|start| list.iter().map(|item| [start, &[item.clone()][..]].concat()))
            .collect()
    })
}

fn tuple_moves(rule: &str, heaps: &[u64]) -> Vec<Vec<u64>> {
    let mut moves = Vec::new();
    for taken in product(heaps.iter().map(|&heap| Vec::from_iter(0..=heap))) {
        let touched = Vec::from_iter((0..heaps.len()).filter(|&i| taken[i] > 0));
        let mut left = Vec::from_iter(heaps.iter().zip(&taken).map(|(heap, taken)| heap - taken));
        match (rule, &touched[..]) {
            (_, []) => continue,
            ("staircase", &[step]) if step > 0 => left[step - 1] += taken[step],
            (_, [_]) | ("moore[2]", [_, _]) | ("moore[3]", [_, _] | [_, _, _]) => {}
            ("wythoff", _) if taken[0] == taken[1] => {}
            _ => continue,
        }
        moves.push(left);
    }
    moves
}

fn factors(rule: &str) -> Vec<&str> {
    match rule.strip_prefix("tartan[") {
        Some(inside) => inside[..inside.len() - 1].split(", ").collect(),
        None if rule == "corners" => vec!["twins", "twins"],
        None => vec![rule],
    }
}

fn turnings(rule: &str, head: u64) -> Vec<Vec<u64>> {
    let sets = (0..1u64 << head)
        .map(|bits| Vec::from_iter((0..=head).filter(|&at| at == head || bits >> at & 1 == 1)));
    let allowed = |coins: &Vec<u64>| {
        let (count, reach) = (coins.len() as u64, head - coins[0]);
        match rule {
            "turtles" => count <= 2,
            "turtles[2]" => count <= 2 && reach <= 2,
            "twins" => count == 2,
            "twins[3]" => count == 2 && reach <= 3,
            "mock_turtles" => count <= 3,
            "ruler" => count == reach + 1,
            _ => count <= rule[5..6].parse().unwrap(),
        }
    };
    sets.filter(allowed).collect()
}

fn coin_moves(rule: &str, heads: &[Vec<u64>]) -> Vec<Vec<Vec<u64>>> {
    let mut moves = Vec::new();
    for head in heads {
        for axes in
            product(factors(rule).into_iter().zip(head).map(|(line, &at)| turnings(line, at)))
        {
            let turned = product(axes.into_iter());
            let all = heads.iter().chain(&turned);
            let mut after = Vec::from_iter(
                all.filter(|coin| heads.contains(coin) != turned.contains(coin)).cloned(),
            );
            after.sort();
            moves.push(after);
        }
    }
    moves
}

fn grounded(mut edges: Vec<Vec<u64>>) -> Vec<Vec<u64>> {
    let mut reached = vec![0];
    for _ in 0..edges.len() {
        for edge in &edges {
            if reached.contains(&edge[0]) != reached.contains(&edge[1]) {
                reached.extend(edge);
            }
        }
    }
    edges.retain(|edge| reached.contains(&edge[0]));
    edges
}
