//! Sequences that change seldom, at places which follow a linear recurrence.

use outplay_prover::Formula;

use super::{Data, Finder};
use crate::code::Code;
use crate::formula::expr::{number, variable};
use crate::formula::lookup::{or_none, piecewise};
use crate::model::Model;
use crate::numeration::FIBONACCI;
use crate::words::{Words, linear, list};
use crate::{Point, Quantity};

/// The most change points in one round of the recurrence.
const MOST_TRACKS: usize = 8;

/// The most change points before the recurrence takes over.
const MOST_SKIPPED: usize = 6;

/// More terms than any sequence has below 2⁶⁴, if it grows geometrically.
const MOST_TERMS: u64 = 128;

pub(super) struct ChangePoints;

impl Finder for ChangePoints {
    fn fit(&self, data: Data<'_>) -> Option<Box<dyn Model>> {
        let cells = data.grid.sequence()?;
        let changes =
            (0..).zip(cells).filter(|&(n, cell)| n == 0 || cells[n as usize - 1] != *cell);
        let changes = Vec::from_iter(changes.filter_map(|(n, cell)| Some((n, (*cell)?))));
        if changes.len() > cells.len() / 3 {
            return None;
        }
        let layouts =
            (1..=MOST_TRACKS).flat_map(|stride| (0..=MOST_SKIPPED).map(move |skip| (stride, skip)));
        let fits = layouts.flat_map(|layout| Growth::all().map(move |growth| (layout, growth)));
        let mut models = fits.filter_map(|((stride, skip), growth)| {
            let (first, rest) = changes.split_at_checked(skip)?;
            let track =
                |i: usize| Track::fit(growth, rest.get(i..)?.iter().step_by(stride).copied());
            let tracks = (0..stride).map(track).collect::<Option<_>>()?;
            Some(Changes { first: first.to_vec(), growth, tracks })
        });
        models.next().map(|model| Box::new(model) as _)
    }
}

/// Each place is `last` times the one before, plus `earlier` times the one before that, plus a
/// constant.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Growth {
    last: i128,
    earlier: i128,
}

impl Growth {
    /// The gaps between places grow by a constant.
    const QUADRATIC: Self = Self { last: 2, earlier: -1 };

    fn all() -> impl Iterator<Item = Self> {
        let second = (1..=6).flat_map(|last| [1, -1, 2].map(|earlier| Self { last, earlier }));
        (2..=32)
            .map(|last| Self { last, earlier: 0 })
            .chain(second.filter(|g| g.last + g.earlier > 0))
    }
}

/// The change points that follow from each other, and the values that start there.
struct Track {
    places: [i128; 2],
    constant: i128,
    value: u64,
    saltus: u64,
}

impl Track {
    /// The track through `changes`, of which one at least is not needed to find it.
    fn fit(growth: Growth, changes: impl Iterator<Item = (u64, u64)> + Clone) -> Option<Self> {
        let head = Vec::from_iter(changes.clone().take(5));
        if head.len() < if growth.earlier == 0 { 4 } else { 5 } {
            return None;
        }
        let [a, b, c] = [0, 1, 2].map(|i| i128::from(head[i].0));
        let constant = c - growth.last * b - growth.earlier * a;
        let saltus = head[1].1.checked_sub(head[0].1)?;
        let track = Self { places: [a, b], constant, value: head[0].1, saltus };
        let fits = (0..).zip(changes).all(|(i, (place, value))| {
            track.place(growth, i) == i128::from(place) && track.value + i * saltus == value
        });
        (fits && (growth != Growth::QUADRATIC || constant > 0)).then_some(track)
    }

    /// Its change point number `i`, or something past 2⁶⁴.
    fn place(&self, growth: Growth, i: u64) -> i128 {
        let [mut a, mut b] = self.places;
        if growth == Growth::QUADRATIC {
            let i = i128::from(i);
            return a + i * (b - a) + i * (i - 1) / 2 * self.constant;
        }
        for _ in 0..i.min(MOST_TERMS) {
            if a.unsigned_abs() > u64::MAX.into() {
                break;
            }
            (a, b) = (b, growth.last * b + growth.earlier * a + self.constant);
        }
        a
    }

    /// How many of its change points are at most `n`.
    fn count(&self, growth: Growth, n: u64) -> u64 {
        let (mut low, mut high) =
            (0, if growth == Growth::QUADRATIC { 1 << 33 } else { MOST_TERMS });
        while low < high {
            let middle = (low + high) / 2;
            (low, high) = if self.place(growth, middle) <= n.into() {
                (middle + 1, high)
            } else {
                (low, middle)
            };
        }
        low
    }
}

struct Changes {
    /// The places and values before the tracks begin.
    first: Vec<(u64, u64)>,
    growth: Growth,
    tracks: Vec<Track>,
}

impl Changes {
    /// Change points in order, with their values, from round `from` on.
    fn rounds(&self, from: u64) -> impl Iterator<Item = (u64, u64)> {
        let first = self.first.iter().copied().filter(move |_| from == 0);
        let all =
            (from..from + MOST_TERMS).flat_map(|i| self.tracks.iter().map(move |track| (i, track)));
        first.chain(all.map_while(|(i, track)| {
            Some((track.place(self.growth, i).try_into().ok()?, track.value + i * track.saltus))
        }))
    }

    /// How a change point follows from those of the rounds before, `x` and then `y`.
    fn rule(&self, track: &Track) -> String {
        let Growth { last, earlier } = self.growth;
        match earlier {
            0 => format!("x is followed by {}", linear([(last, "x"), (track.constant, "")])),
            _ => format!(
                "x, y are followed by {}",
                linear([(earlier, "x"), (last, "y"), (track.constant, "")])
            ),
        }
    }

    /// The first losing positions and their track, if they stand singly among winning ones.
    fn sparse(&self) -> Option<(Vec<u64>, &Track)> {
        let [one, other] = &self.tracks[..] else { return None };
        let lost = if one.value == 0 { one } else { other };
        let won = |x: u64| self.value(Point::from_iter([x])) != Some(0);
        let starts =
            Vec::from_iter(self.rounds(0).filter(|&(_, value)| value == 0).map(|(x, _)| x));
        if !starts.iter().skip(MOST_SKIPPED).take(8).all(|&x| won(x.saturating_add(1))) {
            return None;
        }
        let members = starts.iter().take(24).flat_map(|&x| (x..).take_while(|&x| !won(x)));
        Some((members.collect(), lost))
    }

    fn is_fibonacci(&self) -> bool {
        self.sparse().is_some_and(|(members, _)| {
            members
                .into_iter()
                .filter(|&x| x > 0)
                .zip(FIBONACCI)
                .all(|(x, fibonacci)| x == fibonacci)
        })
    }

    /// The text for single losing positions among winning ones.
    fn sparse_text(&self, n: &str) -> Option<String> {
        if self.is_fibonacci() {
            return Some(format!("losing exactly when {n} is a Fibonacci number"));
        }
        let (members, lost) = self.sparse()?;
        let shown = members.iter().filter(|&&x| i128::from(x) < lost.places[0]).count() + 5;
        let members = list(members.iter().take(shown));
        Some(format!("losing exactly when {n} is one of {members}, ..., where {}", self.rule(lost)))
    }
}

impl Model for Changes {
    fn kind(&self) -> &'static str {
        "changes"
    }

    fn value(&self, at: Point) -> Option<u64> {
        let latest = self.tracks.iter().filter_map(|track| {
            let i = track.count(self.growth, at[0]).checked_sub(1)?;
            Some((track.place(self.growth, i), track.value + i * track.saltus))
        });
        let first = self.first.iter().filter(|&&(place, _)| place <= at[0]);
        first
            .map(|&(place, value)| (place.into(), value))
            .chain(latest)
            .max()
            .map(|(_, value)| value)
    }

    /// The change points are listed, if they are few below 2⁶⁴.
    fn formula(&self) -> Option<Formula> {
        let mut starts = Vec::from_iter(self.first.iter().map(|&(place, _)| place).chain([0]));
        for track in &self.tracks {
            let places = (0..MOST_TERMS).map(|i| track.place(self.growth, i));
            let places = Vec::from_iter(places.take_while(|&place| place <= u64::MAX.into()));
            (places.len() < MOST_TERMS as usize && places.is_sorted() && places.first()? >= &0)
                .then_some(())?;
            starts.extend(places.into_iter().map(|place| place as u64));
        }
        starts.sort_unstable();
        starts.dedup();
        let piece = |start: u64| (start, number(or_none(self.value(Point::from_iter([start])))));
        Some(Formula::Expression(piecewise(
            &Vec::from_iter(starts.into_iter().map(piece)),
            &variable(0),
        )))
    }

    fn steps(&self, at: Point) -> u64 {
        at.bits() * self.tracks.len() as u64 * 6
    }

    fn size(&self) -> usize {
        // A sequence that has a name is short to write.
        if self.is_fibonacci() { 2 } else { 2 + self.first.len() / 2 + 3 * self.tracks.len() }
    }

    fn text(&self, words: Words<'_>) -> String {
        let n = &words.names[0];
        if let Some(text) = (words.of == Quantity::Losing).then(|| self.sparse_text(n)).flatten() {
            return text;
        }
        let first = self
            .first
            .iter()
            .map(|&(place, value)| format!("{} at {n} = {place}", words.value(Some(value))));
        let tracks = self.tracks.iter().map(|track| {
            let places = list((0..4).map(|i| track.place(self.growth, i)));
            let values = match track.saltus {
                0 => words.value(Some(track.value)),
                saltus => format!("{}, ...", list((0..4).map(|i| track.value + i * saltus))),
            };
            format!("{values} at {n} = {places}, ... ({})", self.rule(track))
        });
        format!(
            "{} changes only to {}",
            words.here(),
            Vec::from_iter(first.chain(tracks)).join("; to ")
        )
    }

    fn write(&self, code: &mut Code) {
        let (n, Growth { last, earlier }) = (code.names[0].clone(), self.growth);
        code.widen();
        code.add("let latest = -1\nlet result = 0");
        for (place, value) in &self.first {
            code.add(format!("if {n} >= {place} {{\nresult = {value}\n}}"));
        }
        let row =
            |t: &Track| [t.places[0], t.places[1], t.constant, t.value.into(), t.saltus.into()];
        code.table("tracks", self.tracks.iter().flat_map(row));
        let advance = if self.growth == Growth::QUADRATIC {
            format!(
                "let gap = after - place
                let step = 4294967296
                while step > 0 {{
                    let ahead = count + step
                    after = tracks[row] + ahead * gap + ahead * (ahead - 1) / 2 * tracks[row + 2]
                    if after <= {n} {{
                        count = ahead
                        place = after
                    }}
                    step = step / 2
                }}"
            )
        } else {
            format!(
                "while after <= {n} {{
                    let ahead = {last} * after + {earlier} * place + tracks[row + 2]
                    place = after
                    after = ahead
                    count += 1
                }}"
            )
        };
        code.add(format!(
            "let row = 0
            while row < {} {{
                let place = tracks[row]
                let after = tracks[row + 1]
                let count = 0
                {advance}
                if place <= {n} and place > latest {{
                    latest = place
                    result = tracks[row + 3] + count * tracks[row + 4]
                }}
                row += 5
            }}
            answer result",
            5 * self.tracks.len()
        ));
    }

    fn landmarks(&self) -> Vec<u64> {
        let far =
            if self.growth == Growth::QUADRATIC { &[1 << 10, 1 << 20, 1 << 28][..] } else { &[] };
        let far = far.iter().flat_map(|&round| self.rounds(round).take(2 * self.tracks.len()));
        self.rounds(0).chain(far).map(|(place, _)| place).collect()
    }

    fn hints(&self, at: Point, target: u64) -> Vec<u64> {
        let now = self.tracks[0].count(self.growth, at[0]);
        let rising =
            self.tracks.iter().filter_map(|t| target.checked_sub(t.value)?.checked_div(t.saltus));
        let rounds = rising.filter(|&round| round <= now).chain([now.saturating_sub(8), 0]);
        let mut hints = Vec::new();
        for round in rounds {
            let runs =
                Vec::from_iter(self.rounds(round).take(self.first.len() + 10 * self.tracks.len()));
            let wanted = runs.windows(2).rev().filter(|pair| pair[0].1 == target);
            hints.extend(wanted.flat_map(|pair| [pair[0].0, pair[1].0.saturating_sub(1)]));
        }
        hints
    }
}
