//! Prints the canonical form of an empty Domineering board, as computed by the `cgt` crate.
//! Left plays vertically. The value goes to stdout, statistics to stderr.

use cgt::grid::small_bit_grid::SmallBitGrid;
use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn main() {
    let sizes: Result<Vec<u8>, _> = std::env::args().skip(1).map(|arg| arg.parse()).collect();
    let Ok(&[rows, cols]) = sizes.as_deref() else {
        eprintln!("usage: cgt-driver ROWS COLS");
        std::process::exit(2);
    };
    let board: Domineering =
        Domineering::new(SmallBitGrid::empty(cols, rows).expect("at most 64 cells"));
    let table = ParallelTranspositionTable::new();
    println!("{}", board.canonical_form(&table));
    eprintln!("positions={}", table.len());
    // Freeing the table is not part of the work being timed.
    std::mem::forget(table);
}
