//! The computed cells of a box of positions.

use foldhash::HashMap;
use outplay_base::{Budget, Error};

use crate::domain::Domain;
use crate::{Cell, FamilyId, Point, Quantity, Subject};

/// The steps of moving one cell to a larger table.
const COPY_STEPS: u64 = 15;

/// A cell for every point from the origin up to `sides`, the last axis varying fastest.
#[derive(Clone, Debug)]
pub struct Table<T = Cell> {
    sides: Point,
    cells: Vec<T>,
}

/// A table as finders see it: a cell is empty where nothing need be matched.
pub(crate) type Grid = Table<Option<u64>>;

/// What is shown of a table in which no pattern is found.
#[derive(Clone, Debug, Default)]
pub struct TableSummary {
    /// The first positions that the player to move loses, the nearest to the origin first.
    pub losing: Vec<Point>,
    /// How many positions have a value.
    pub count: u64,
    /// The commonest values, each with its count.
    pub commonest: Vec<(u64, u64)>,
}

/// Every point from the origin up to `sides`, the last axis varying fastest.
pub(crate) fn points(sides: Point) -> impl Iterator<Item = Point> + Clone {
    let origin = sides.iter().all(|&side| side > 0).then(|| sides.iter().map(|_| 0).collect());
    std::iter::successors(origin, move |point: &Point| {
        let axis = (0..sides.len()).rfind(|&axis| point[axis] + 1 < sides[axis])?;
        let mut next = point.with(axis, point[axis] + 1);
        next[axis + 1..].fill(0);
        Some(next)
    })
}

impl<T: Copy> Table<T> {
    pub(crate) fn from_fn(sides: Point, cell: impl FnMut(Point) -> T) -> Self {
        Self { sides, cells: points(sides).map(cell).collect() }
    }

    /// How many values each variable takes.
    pub fn sides(&self) -> Point {
        self.sides
    }

    /// Its cells, the last axis varying fastest.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub(crate) fn get(&self, point: &[u64]) -> Option<T> {
        let step = |index: u64, (&x, &side): (&u64, &u64)| (x < side).then(|| index * side + x);
        Some(self.cells[point.iter().zip(self.sides.iter()).try_fold(0, step)? as usize])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Point, T)> + Clone {
        points(self.sides).zip(self.cells.iter().copied())
    }

    /// The part of it that is within `sides`.
    pub(crate) fn corner(&self, sides: Point) -> Self {
        let sides = sides.iter().zip(self.sides.iter()).map(|(&a, &b)| a.min(b)).collect();
        Self::from_fn(sides, |point| self.get(&point).expect("the corner is inside"))
    }
}

impl Grid {
    /// The cells that are not empty.
    pub(crate) fn known(&self) -> impl Iterator<Item = (Point, u64)> + Clone {
        self.iter().filter_map(|(point, value)| Some((point, value?)))
    }

    /// Its cells, if it has one variable.
    pub(crate) fn sequence(&self) -> Option<&[Option<u64>]> {
        (self.sides.len() == 1).then_some(&self.cells)
    }
}

impl Quantity {
    /// What `value`, which may tell more, says as this kind.
    pub(crate) fn narrow(self, value: u64) -> u64 {
        if self == Self::Losing { value.min(1) } else { value }
    }
}

impl Table {
    pub(crate) fn empty(variables: usize) -> Self {
        Self { sides: (0..variables).map(|_| 0).collect(), cells: Vec::new() }
    }

    /// Computes the cells up to `sides`. After a stop, a sequence keeps those that were reached.
    pub(crate) fn grow(
        &mut self,
        (subject, family): (&mut dyn Subject, FamilyId),
        sides: Point,
        budget: &Budget,
    ) -> Result<(), Error> {
        let (of, total) = (subject.shape(family).of, sides.iter().product());
        let (mut cells, mut task) =
            (Vec::with_capacity(total as usize), budget.task("positions", total));
        let filled = points(sides).try_for_each(|point| {
            if cells.len() % 64 == 0 {
                task.advance(cells.len() as u64, 64 * COPY_STEPS)?;
            }
            let cell = self.get(&point).map_or_else(|| subject.cell(family, point, of), Ok);
            cell.map(|cell| cells.push(cell))
        });
        if filled.is_ok() {
            *self = Self { sides, cells };
        } else if sides.len() == 1 && cells.len() > self.cells.len() {
            *self = Self { sides: sides.with(0, cells.len() as u64), cells };
        }
        filled
    }

    /// What the cells of `domain` within `sides` say as `of`.
    pub(crate) fn view(&self, of: Quantity, domain: &Domain, sides: Point) -> Grid {
        Grid::from_fn(sides, |point| match self.get(&point) {
            Some(Cell::Value(value)) if domain.contains(&point) => Some(of.narrow(value)),
            _ => None,
        })
    }

    /// The table's first losing positions and commonest values, at most `most` of each.
    pub fn summary(&self, most: usize) -> TableSummary {
        let values = self.iter().filter_map(|(at, cell)| {
            if let Cell::Value(value) = cell { Some((at, value)) } else { None }
        });
        TableSummary::of(values, most)
    }
}

impl TableSummary {
    /// A summary of these positions and their values, with at most `most` items in each list.
    pub fn of(values: impl Iterator<Item = (Point, u64)>, most: usize) -> Self {
        let (mut losing, mut counts) = (Vec::new(), HashMap::<u64, u64>::default());
        for (at, value) in values {
            *counts.entry(value).or_default() += 1;
            losing.extend((value == 0).then_some(at));
        }
        losing.sort_by_key(|point| point.iter().copied().max());
        losing.truncate(most);
        let (count, mut commonest) = (counts.values().sum(), Vec::from_iter(counts));
        commonest.sort_by_key(|&(value, count)| (std::cmp::Reverse(count), value));
        commonest.truncate(most);
        Self { losing, count, commonest }
    }
}
