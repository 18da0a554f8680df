//! Solves a source so many times. `benchmarks/python_calls.py` times it.

use std::hint::black_box;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, source, calls] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: repeat SOURCE CALLS".into());
    };
    for _ in 0..calls.parse::<u64>()? {
        black_box(outplay::solve(black_box(source))?);
    }
    Ok(())
}
