"""Prints the tables of docs/equilibria.md.

    pip install numpy highspy
    python3 benchmarks/equilibria.py [ACTIONS ...] [others]

It runs target/release/outplay, or the program that OUTPLAY names. Zero-sum games of each number
of ACTIONS are solved beside HiGHS, in CPU time on one thread: our whole process reading a .npy
file, against the solve alone of the faster of HiGHS's two methods.
"""

import json
import math
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import highspy
import numpy as np
from measure import OUTPLAY, run, runs
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Result(NamedTuple):
    seconds: float
    gap: float


def blotto(ours: int, theirs: int) -> Array:
    """Fields won less fields lost, of three, for each way to split the two armies."""
    rows, columns = (
        np.array([(a, b, total - a - b) for a in range(total + 1) for b in range(total + 1 - a)])
        for total in (ours, theirs)
    )
    margins: Array = np.sign(rows[:, None] - columns).sum(axis=2).astype(float)
    return margins


def games(n: int) -> Iterator[tuple[str, Array]]:
    """A random game of n actions and, up to 1,000, the kinds that are hard for some method."""
    rng = np.random.default_rng(0)
    uniform = rng.uniform(-1, 1, (n, n))
    yield "random", uniform
    if n > 1000:
        return
    army = round(math.sqrt(2 * n) - 1.5)
    yield "Blotto", blotto(army, army) / 3
    yield "Blotto, winner takes all", np.sign(blotto(army, army - 3))
    yield "entries -1, 0, 1", np.round(1.5 * uniform)
    upper = np.triu(np.sign(uniform), 1)
    yield "tournament", upper - upper.T
    yield "rank 10", rng.normal(size=(n, 10)) @ rng.normal(size=(10, n)) / 20
    yield "every action twice", np.tile(uniform[: n // 2, : n // 2], (2, 2))
    scales = 10 ** rng.uniform(-3, 0, (2, n))
    yield "scaled over three orders", scales[0][:, None] * uniform * scales[1]
    yield "1,000 added", uniform + 1000
    outlier = uniform.copy()
    outlier[0, 0] = -1e6
    yield "one payoff of -1e6", outlier
    yield "hide and seek", np.diag(scales[0])
    s, t = np.meshgrid(np.linspace(0, 1, n), np.linspace(0, 1, n), indexing="ij")
    yield "silent duel", s - t + np.sign(t - s) * s * t


def gap(matrix: Array, rows: list[float], columns: list[float]) -> float:
    """The gap as a share of the range of payoffs, in extended precision where there is any."""
    x, y = (np.maximum(np.array(mix, dtype=np.longdouble), 0) for mix in (rows, columns))
    return float(((matrix @ y).max() / y.sum() - (x @ matrix).min() / x.sum()) / np.ptp(matrix))


def outplay(matrix: Array) -> tuple[Result, float]:
    """The best of five runs, and the peak memory in MB."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "game.npy"
        np.save(path, matrix)
        best = runs(5, [OUTPLAY, "nash", str(path), "--json", "--threads", "1"])[0]
    strategies = json.loads(best.output)["equilibria"][0]["strategies"]
    return Result(best.seconds, gap(matrix, *strategies)), best.megabytes


def timed(lp: highspy.HighsLp, method: str, limit: float) -> tuple[float, highspy.Highs]:
    """The seconds that HiGHS takes on one thread, infinite if it finds no optimum, and its solver."""
    solver = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    solver.setOptionValue("solver", method)
    solver.setOptionValue("time_limit", limit)
    solver.passModel(lp)
    began = time.process_time()
    solver.run()
    seconds = time.process_time() - began
    is_solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return seconds if is_solved else math.inf, solver


def highs(matrix: Array, method: str, limit: float) -> Result:
    """Minimises v subject to A y <= v, sum(y) = 1 and y >= 0. The duals are the rows' mix."""
    m, n = matrix.shape
    constraints = np.block([[matrix, -np.ones((m, 1))], [np.ones((1, n)), np.zeros((1, 1))]])
    columns, rows = np.nonzero(constraints.T)
    lp = highspy.HighsLp()
    lp.num_row_, lp.num_col_ = constraints.shape
    lp.col_cost_ = np.r_[np.zeros(n), 1]
    lp.col_lower_, lp.col_upper_ = np.r_[np.zeros(n), -np.inf], np.full(n + 1, np.inf)
    lp.row_lower_, lp.row_upper_ = np.r_[np.full(m, -np.inf), 1], np.r_[np.zeros(m), 1]
    lp.a_matrix_.start_ = np.searchsorted(columns, np.arange(n + 2)).tolist()
    lp.a_matrix_.index_ = rows.tolist()
    lp.a_matrix_.value_ = constraints[rows, columns].tolist()
    seconds, solver = timed(lp, method, limit)
    if math.isinf(seconds):
        return Result(math.inf, math.inf)
    solution = solver.getSolution()
    x = [-dual for dual in solution.row_dual[:m]]
    return Result(seconds, gap(matrix, x, solution.col_value[:n]))


def zero_sum(sizes: list[int]) -> None:
    print("| Game | Actions | outplay | HiGHS | Ratio | Our gap | HiGHS's gap | Our memory |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for n in sizes:
        for name, matrix in games(n):
            ours, memory = outplay(matrix)
            interior = highs(matrix, "ipm", math.inf)
            # The simplex method is stopped once it has lost.
            theirs = min(interior, highs(matrix, "simplex", 1.25 * interior.seconds + 0.1))
            print(
                f"| {name} | {len(matrix):,} | {1000 * ours.seconds:,.0f} ms"
                f" | {1000 * theirs.seconds:,.0f} ms | {theirs.seconds / ours.seconds:.1f}"
                f" | {ours.gap:.0e} | {theirs.gap:.0e} | {memory:.0f} MB |",
                flush=True,
            )
    print()


def others() -> None:
    """The other methods, by the clock, on one thread unless the row says otherwise."""
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 1000, 1000))
    b[(a == a.max(axis=0)) & (b == b.max(axis=1, keepdims=True))] = 0
    cases: list[tuple[str, list[str | NDArray[np.generic]]]] = [
        (
            "general-sum, 1,000 by 1,000, independent payoffs, no pure equilibrium",
            [a, b],
        ),
        (
            "general-sum, 150 by 150, correlation -0.9",
            [a[:150, :150], (b / 2 - a)[:150, :150]],
        ),
    ]
    for name in ["random[3, 50]", "random[3, 500]", "random[100, 10]", "cournot[1000]"]:
        cases.append((f"`{name}`", [name]))
    cases.append(("`random[2, 4000]`", ["random[2, 4000]"]))
    cases.append(("`random[2, 4000]`, two threads", ["random[2, 4000]", "--threads=2"]))
    print("| Game | Time | Gap |\n|---|--:|--:|")
    for name, parts in cases:
        with tempfile.TemporaryDirectory() as folder:
            command = [OUTPLAY, "nash", "--json", "--timeout=10m"]
            for number, part in enumerate(parts):
                command.append(part if isinstance(part, str) else f"{folder}/{number}.npy")
                if not isinstance(part, str):
                    np.save(command[-1], part)
            if "--threads=2" not in command:
                command.append("--threads=1")
            done = run(command)
        worst = max(equilibrium["gap"] for equilibrium in json.loads(done.output)["equilibria"])
        print(f"| {name} | {1000 * done.elapsed:,.0f} ms | {worst:.1g} |", flush=True)


if __name__ == "__main__":
    chosen = sys.argv[1:] or ["300", "1000", "2000", "others"]
    if not all(argument.isdigit() or argument == "others" for argument in chosen):
        sys.exit(__doc__)
    if actions := [int(argument) for argument in chosen if argument.isdigit()]:
        zero_sum(actions)
    if "others" in chosen:
        others()
