//! Cram: Domineering in which either player may place any domino. It is impartial.

use std::sync::Arc;

use outplay_base::Budget;
use outplay_search::{
    Error, Flow, Game, Options, Picture, Player, Presentation, Ruleset, Shortcut, Theorems,
};

use crate::catalogue::{Builtin, Entry, Family, family};
use crate::domineering::Domineering;
use crate::grid::{Bits, Grid, GridGame, OnGrid, Step, boards};
use crate::input::Arg;

pub(crate) const CRAM: Entry = Entry {
    name: "cram",
    notation: "cram(ROWS, COLUMNS) or cram(BOARD)",
    rules: "Cover two empty cells with a domino, either way round. A board is written as in \
            domineering.",
    example: "cram(3, 5)",
    partizan: false,
    make: boards::<Dominoes, 1>,
};

struct Dominoes;

impl GridGame<1> for Dominoes {
    const NAME: &'static str = "cram";
    const MARKS: [char; 1] = ['.'];
    const STARTS_EMPTY: bool = true;

    #[inline]
    fn moves<B: Bits>(
        grid: &Grid<B>,
        board: &[B; 1],
        _: Player,
        mut offer: impl FnMut([B; 1], Step<B>) -> Flow,
    ) -> Flow {
        Player::BOTH
            .into_iter()
            .try_for_each(|way| Domineering::moves(grid, board, way, &mut offer))
    }

    fn on<B: Bits>(grid: Grid<B>) -> Result<Box<dyn Family>, Error> {
        family(Cram { boards: OnGrid::new(grid), regions: Game::new(Regions(OnGrid::new(grid))) })
    }
}

/// The game as it is typed, whose values are those of its regions.
struct Cram<B: Bits> {
    boards: OnGrid<Dominoes, B, 1>,
    regions: Arc<Game<Regions<B>>>,
}

impl<B: Bits> Ruleset for Cram<B> {
    type Position = [B; 1];

    fn name(&self, _: &[B; 1]) -> &str {
        Dominoes::NAME
    }

    fn options(&self, board: &[B; 1], player: Player, out: &mut Options<'_, [B; 1]>) -> Flow {
        self.boards.options(board, player, out)
    }

    fn write(&self, parts: &[[B; 1]]) -> String {
        self.boards.write(parts)
    }

    fn theorems(&self) -> &impl Theorems<[B; 1]> {
        self
    }

    fn presentation(&self) -> &impl Presentation<[B; 1]> {
        self
    }
}

impl<B: Bits> Theorems<[B; 1]> for Cram<B> {
    fn shortcut(&self, board: &[B; 1], budget: &Budget) -> Result<Shortcut<[B; 1]>, Error> {
        let grundy = |region| self.regions.worth(&region, budget).map(|worth| worth.finite());
        let add = |sum, region| Ok(sum ^ grundy(region)?.expect("play fills the board"));
        self.boards.regions(*board).try_fold(0, add).map(Shortcut::from)
    }
}

impl<B: Bits> Presentation<[B; 1]> for Cram<B> {
    fn picture(&self, board: &[B; 1]) -> Picture {
        self.boards.picture(board)
    }
}

impl<B: Bits> Builtin for Cram<B> {
    fn positions(&self, arguments: &[Arg], budget: &Budget) -> Result<Vec<[B; 1]>, Error> {
        self.boards.positions(arguments, budget)
    }
}

/// The game in which each move leaves a sum of regions, each turned the standard way.
struct Regions<B>(OnGrid<Dominoes, B, 1>);

impl<B: Bits> Ruleset for Regions<B> {
    type Position = [B; 1];

    fn name(&self, _: &[B; 1]) -> &str {
        Dominoes::NAME
    }

    fn options(&self, region: &[B; 1], player: Player, out: &mut Options<'_, [B; 1]>) -> Flow {
        let mut parts = Vec::new();
        Dominoes::moves(&self.0.grid, region, player, |to, _| {
            parts.clear();
            parts.extend(self.0.regions(to));
            out.work().count(parts.len() as u64)?;
            out.add(&parts, |_| String::new())
        })
    }

    fn write(&self, parts: &[[B; 1]]) -> String {
        self.0.write(parts)
    }

    fn theorems(&self) -> &impl Theorems<[B; 1]> {
        self
    }
}

impl<B: Bits> Theorems<[B; 1]> for Regions<B> {
    /// If a half turn maps a region onto itself about a corner of a cell, no domino meets its own
    /// image, and the second player wins by copying.
    fn shortcut(&self, region: &[B; 1], _: &Budget) -> Result<Shortcut<[B; 1]>, Error> {
        let grid = &self.0.grid;
        let [plain, turned, ..] = grid.images(region);
        if plain == turned && grid.extent(region[0]).iter().all(|side| side % 2 == 0) {
            return Ok(0.into());
        }
        let derived = |parts| Shortcut::Derived { parts, plus: 0 };
        Ok(self.0.twin(region).map_or(Shortcut::Search, |twin| derived(vec![twin.position])))
    }
}
