//! Which cell of a table holds which position, and what a cell may hold.

use outplay_notation::Rules;
use outplay_notation::ir::{Group, Id};
use outplay_search::{Convention, Fate, Measure, Player};

use crate::heap::Heap;
use crate::key::{Key, flag};
use crate::word::{Made, Tag, Word, is_number};

/// The most arguments of a rule that has a table.
pub(crate) const MAX_ARGUMENTS: usize = 8;

/// The most options whose values are kept as the bits of one word.
const FEW_OPTIONS: usize = 60;

/// A sweep of one row of at least so many cells starts after so many.
const LONG_ROW: i64 = 1 << 13;
const LEAD: i64 = 64;

/// The most planes of one sweep.
const MOST_SWEPT: usize = 8;

/// A size of cell.
struct Width {
    bytes: usize,
    /// Every value is below this.
    limit: i64,
}

/// The widths that a table goes through as its values grow.
const WIDTHS: [Width; 5] = [
    Width { bytes: 1, limit: 63 },
    Width { bytes: 1, limit: 0xFD },
    Width { bytes: 2, limit: 0xFFFD },
    Width { bytes: 4, limit: 1 << 22 },
    Width { bytes: 4, limit: 1 << 26 },
];

/// The widths of a minimax table, whose cells hold a measure plus half of the limit.
const MINIMAX_WIDTHS: [Width; 2] =
    [Width { bytes: 4, limit: 0xFFFF_FFFC }, Width { bytes: 8, limit: 1 << 62 }];

const FATES: [Fate; 3] = [Fate::Loss, Fate::Win, Fate::Draw];

pub(crate) fn fate_code(fate: Fate) -> i64 {
    FATES.iter().position(|&other| other == fate).expect("there are three") as i64
}

pub(crate) fn fate_of(code: u64) -> Fate {
    FATES[code as usize]
}

/// What is wanted of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Grundy,
    /// The [code](fate_code) of how the player to move fares.
    Fate(Convention),
    /// Its options, for retrograde analysis. A fate is a node after those of the cells.
    End(Convention),
    /// The best that the player to move can make of a measure.
    Minimax(Measure),
}

impl Goal {
    pub(crate) const COUNT: usize = 6;

    /// Below [`COUNT`](Self::COUNT), and the same for two goals that value a built-in game alike.
    pub(crate) fn number(self) -> usize {
        match self {
            Self::Grundy => 0,
            Self::Fate(play) | Self::End(play) => 1 + usize::from(play != Convention::Normal),
            Self::Minimax(Measure::Score) => 3,
            Self::Minimax(Measure::Remoteness(play)) => 4 + usize::from(play != Convention::Normal),
        }
    }
}

/// A position that a table could hold: all its arguments are numbers, characters or kept lists.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub(crate) rule: Id,
    /// Who is to move, unless all moves are open to both.
    pub(crate) player: Option<Player>,
    count: usize,
    pub(crate) arguments: [Word; MAX_ARGUMENTS],
}

impl Position {
    /// The position of a `state` with this list of `arguments`, if there is one.
    #[inline]
    pub(crate) fn new(heap: &Heap<'_>, state: Key, arguments: Option<Word>) -> Option<Self> {
        let (rule, given) = (state.rule()?, heap.items(arguments?));
        given.iter().all(|&word| heap.is_lasting(word)).then_some(())?;
        // Games among the arguments may make it partizan or give it endings, unlike its rule.
        let facts = heap.store.rules.definitions[rule].facts;
        let traits = (state.has(flag::PARTIZAN | flag::MERGED), state.has(flag::ENDINGS));
        (traits == (facts.partizan, facts.has_endings) && !state.has(flag::NEGATED))
            .then_some(())?;
        let mut arguments = [0; MAX_ARGUMENTS];
        arguments
            .get_mut(..given.len())?
            .iter_mut()
            .zip(given)
            .for_each(|(own, &word)| *own = word);
        let player = state.has(flag::PARTIZAN).then(|| state.without_turn().1);
        Some(Self { rule, player, count: given.len(), arguments })
    }

    pub(crate) fn words(&self) -> &[Word] {
        &self.arguments[..self.count]
    }

    /// The state that it is.
    pub(crate) fn state(&self, heap: &mut Heap<'_>) -> Made<Key> {
        let arguments = heap.list(Tag::List, self.words())?;
        let key = heap.key(self.rule, arguments)?;
        self.player
            .map_or_else(|| heap.viewed(key, flag::MERGED), |player| Ok(key.with_turn(player)))
    }
}

/// What the positions of one plane have in common.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PlaneName {
    pub(crate) rule: Id,
    pub(crate) player: Option<Player>,
    /// The arguments that are not numbers.
    pub(crate) fixed: Vec<Option<Word>>,
}

impl PlaneName {
    pub(crate) fn of(position: &Position) -> Self {
        let fixed =
            position.words().iter().map(|&word| (!is_number(word)).then_some(word)).collect();
        Self { rule: position.rule, player: position.player, fixed }
    }

    pub(crate) fn is(&self, rule: Id, player: Option<Player>) -> bool {
        (self.rule, self.player) == (rule, player)
    }

    #[inline]
    pub(crate) fn has(&self, position: &Position) -> bool {
        let suits = |(fixed, &word): (&Option<Word>, &Word)| {
            fixed.map_or(is_number(word), |own| own == word)
        };
        self.is(position.rule, position.player)
            && self.fixed.iter().zip(position.words()).all(suits)
    }

    /// The groups of options of its positions.
    pub(crate) fn groups<'a>(&self, rules: &'a Rules) -> Vec<&'a Group> {
        let definition = &rules.definitions[self.rule];
        let [left, right] = Player::BOTH.map(|player| definition.groups(player));
        match self.player {
            Some(player) => definition.groups(player).iter().collect(),
            None if std::ptr::eq(left, right) => left.iter().collect(),
            None => left.iter().chain(right).collect(),
        }
    }

    /// How many options one of its positions has at most, if the rule shows that they are few.
    pub(crate) fn most_options(&self, rules: &Rules) -> Option<usize> {
        let groups = self.groups(rules);
        (groups.len() <= FEW_OPTIONS && !groups.iter().any(|group| group.has_loop()))
            .then_some(groups.len())
    }
}

/// One argument's range in a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    pub(crate) argument: usize,
    pub(crate) low: i64,
    pub(crate) size: i64,
    /// Whether its first cell is that of `low`.
    pub(crate) is_ascending: bool,
}

impl Axis {
    pub(crate) fn high(&self) -> i64 {
        self.low + (self.size - 1)
    }
}

/// The positions of one name over a box of numbers.
#[derive(Clone)]
pub(crate) struct Plane {
    pub(crate) name: PlaneName,
    /// The last varies fastest.
    pub(crate) axes: Vec<Axis>,
    /// The index of its first cell.
    pub(crate) first: i64,
}

impl Plane {
    /// How many cells the plane has, or `i64::MAX` if more.
    pub(crate) fn cells(&self) -> i64 {
        self.axes.iter().fold(1, |cells, axis| axis.size.saturating_mul(cells))
    }

    /// How far the index moves when each argument grows by its one of the `changes`.
    pub(crate) fn step(&self, changes: &[i64]) -> i64 {
        self.axes.iter().fold(0, |step, axis| {
            step * axis.size + changes[axis.argument] * if axis.is_ascending { 1 } else { -1 }
        })
    }

    pub(crate) fn greatest_value(&self, rules: &Rules, layout: &Layout) -> i64 {
        match layout.goal {
            Goal::Grundy => {
                self.name.most_options(rules).map_or(layout.limit() - 1, |most| most as i64)
            }
            Goal::Minimax(_) => layout.limit() - 1,
            _ => FATES.len() as i64 - 1,
        }
    }
}

/// The planes of one table, one after the other.
#[derive(Clone)]
pub(crate) struct Layout {
    pub(crate) goal: Goal,
    pub(crate) planes: Vec<Plane>,
    /// The planes that are swept together, in the order in which they take turns at each place.
    pub(crate) swept: Vec<usize>,
    /// Its place among its [widths](Self::widths).
    width: usize,
}

impl Layout {
    /// If the moves seem to lead to earlier cells only, the table `is_ordered`.
    pub(crate) fn new(goal: Goal, mut planes: Vec<Plane>, is_ordered: bool) -> Self {
        let mut next: i64 = 0;
        for plane in &mut planes {
            (plane.first, next) = (next, next.saturating_add(plane.cells()));
        }
        let largest = planes.iter().rev().max_by_key(|plane| plane.cells()).filter(|_| is_ordered);
        let is_swept = |&number: &usize| largest.is_some_and(|all| all.axes == planes[number].axes);
        let swept = (0..planes.len()).filter(is_swept).take(MOST_SWEPT).collect();
        // A haste is far from 0, however short the game.
        let width = usize::from(matches!(goal, Goal::Minimax(Measure::Remoteness(_))));
        Self { goal, planes, swept, width }
    }

    fn is_minimax(&self) -> bool {
        matches!(self.goal, Goal::Minimax(_))
    }

    fn widths(&self) -> &'static [Width] {
        if self.is_minimax() { &MINIMAX_WIDTHS } else { &WIDTHS }
    }

    /// What is added to a value to give what its cell holds.
    pub(crate) fn bias(&self) -> i64 {
        if self.is_minimax() { self.limit() / 2 } else { 0 }
    }

    /// This layout with room for greater values, if there is such a one.
    pub(crate) fn widened(&self) -> Option<Self> {
        (self.width + 1 < self.widths().len())
            .then(|| Self { width: self.width + 1, ..self.clone() })
    }

    /// How many cells are computed before the sweep starts. Its code need then not test whether
    /// an option just before its cell is a move. That pays if it has one long row.
    pub(crate) fn lead(&self) -> i64 {
        let is_one_row =
            |plane: &Plane| plane.axes.last().is_some_and(|row| row.size == plane.cells());
        let plane = self.swept.first().map(|&number| &self.planes[number]);
        plane.filter(|plane| is_one_row(plane) && plane.cells() >= LONG_ROW).map_or(0, |_| LEAD)
    }

    /// Whether the values are so small that a set of them is the bits of one word.
    pub(crate) fn is_narrow(&self) -> bool {
        self.width == 0 && !self.is_minimax()
    }

    /// How many cells the table has, or `i64::MAX` if more.
    pub(crate) fn cells(&self) -> i64 {
        self.planes.last().map_or(0, |last| last.first.saturating_add(last.cells()))
    }

    pub(crate) fn cell_bytes(&self) -> usize {
        self.widths()[self.width].bytes
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.cells() as u64 * self.cell_bytes() as u64
    }

    /// A cell that has a value holds less than this, as an unsigned number.
    pub(crate) fn limit(&self) -> i64 {
        self.widths()[self.width].limit
    }

    /// An option of a greater value than this is counted as if it had this one.
    pub(crate) fn ceiling(&self) -> i64 {
        if self.is_minimax() { 0 } else { (self.limit() as u64).next_power_of_two() as i64 }
    }

    /// How many stamps one function takes. The last is never written, and so ends a scan.
    pub(crate) fn stamps(&self) -> i64 {
        self.ceiling() + 2
    }

    /// What a cell holds before it is computed.
    pub(crate) fn unknown(&self) -> i64 {
        (u64::MAX >> (64 - 8 * self.cell_bytes())) as i64
    }

    /// What it holds if it cannot be.
    pub(crate) fn failed(&self) -> i64 {
        self.unknown() - 1
    }

    /// What it holds while it waits for another.
    pub(crate) fn open(&self) -> i64 {
        self.unknown() - 2
    }

    /// The value in a cell that holds this, if it is one.
    #[inline]
    pub(crate) fn value(&self, held: i64) -> Option<i64> {
        (0..self.limit()).contains(&held).then(|| held - self.bias())
    }

    /// What is added to the code of a fate where that stands for an option.
    pub(crate) fn first_fate(&self) -> i64 {
        if let Goal::End(_) = self.goal { self.cells() } else { 0 }
    }

    #[inline]
    pub(crate) fn index(&self, position: &Position) -> Option<usize> {
        let plane = self.planes.iter().find(|plane| plane.name.has(position))?;
        let within = plane.axes.iter().try_fold(0, |index, axis| {
            let offset = position.arguments[axis.argument].checked_sub(axis.low)?;
            (0..axis.size).contains(&offset).then_some(())?;
            Some(
                index * axis.size + if axis.is_ascending { offset } else { axis.size - 1 - offset },
            )
        })?;
        Some((plane.first + within) as usize)
    }

    pub(crate) fn plane_at(&self, index: usize) -> &Plane {
        self.planes.iter().rfind(|plane| plane.first <= index as i64).expect("the first is at 0")
    }

    /// The position of the cell at `index`.
    pub(crate) fn position(&self, index: usize) -> Position {
        let plane = self.plane_at(index);
        let PlaneName { rule, player, ref fixed } = plane.name;
        let mut arguments =
            std::array::from_fn(|place| fixed.get(place).copied().flatten().unwrap_or(0));
        plane.axes.iter().rfold(index as i64 - plane.first, |rest, axis| {
            let offset = rest % axis.size;
            arguments[axis.argument] =
                if axis.is_ascending { axis.low + offset } else { axis.high() - offset };
            rest / axis.size
        });
        Position { rule, player, count: fixed.len(), arguments }
    }

    /// Whether the two have a plane of the same name.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.planes.iter().any(|plane| other.planes.iter().any(|theirs| theirs.name == plane.name))
    }
}
