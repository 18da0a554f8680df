"""Prints the tables of docs/trees.md, and that of `--all` in docs/equilibria.md.

    pip install numpy scipy highspy open_spiel
    python3 benchmarks/trees.py [cfr] [highs] [lrs] [learning]

`lrs` needs lrsnash, which is in Debian's `lrslib`.
"""

import json
import math
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import highspy
import numpy as np
import pyspiel
from equilibria import timed
from learning import figure, learn
from measure import OUTPLAY, heading, row, run, runs
from scipy import sparse

GOOFSPIEL = "goofspiel(num_cards=5,imp_info=True,points_order=descending)"
GAMES = {
    "leduc_poker": "leduc_poker",
    "goofspiel[5]": GOOFSPIEL,
    "liars_dice[4]": "liars_dice(dice_sides=4)",
    "liars_dice[6]": "liars_dice",
}


def nash(*arguments: str) -> tuple[float, Any]:
    """The seconds of the best of five whole processes, and the answer."""
    best = runs(5, [OUTPLAY, "nash", *arguments, "--json", "--threads=1"])[0]
    return best.seconds, json.loads(best.output)


def milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:,.0f} ms"


def cfr() -> None:
    """Leduc to a gap of 1e-3. OpenSpiel's time leaves out its measuring of the gap."""
    game = pyspiel.load_game("leduc_poker")
    solver, theirs = pyspiel.CFRPlusSolver(game), 0.0
    while theirs == 0 or pyspiel.nash_conv(game, solver.tabular_average_policy()) > 1e-3:
        began = time.process_time()
        for _ in range(20):
            solver.evaluate_and_update_policy()
        theirs += time.process_time() - began
    ours, _ = nash("leduc_poker", "--gap=1e-3")
    heading("Game", "outplay", "OpenSpiel's CFR+", "Times as fast")
    row("`leduc_poker`", milliseconds(ours), milliseconds(theirs), f"{theirs / ours:.0f}")


def sequence_form(name: str) -> tuple[Any, list[Any]]:
    """The first player's payoff matrix, and each player's constraints, from OpenSpiel's rules."""
    starts: list[dict[str, int]] = [{}, {}]
    counts, constraints, leaves = [1, 1], [[(1.0, 0, 0)], [(1.0, 0, 0)]], []
    pending = [(pyspiel.load_game_as_turn_based(name).new_initial_state(), 1.0, [0, 0])]
    while pending:
        state, chance, sequences = pending.pop()
        if state.is_terminal():
            leaves.append((chance * state.returns()[0], *sequences))
        elif state.is_chance_node():
            pending += [(state.child(a), chance * p, sequences) for a, p in state.chance_outcomes()]
        else:
            player, key = state.current_player(), state.information_state_string()
            actions = state.legal_actions()
            if key not in starts[player]:
                starts[player][key], equation = counts[player], len(starts[player]) + 1
                constraints[player].append((-1.0, equation, sequences[player]))
                constraints[player] += [
                    (1.0, equation, counts[player] + k) for k in range(len(actions))
                ]
                counts[player] += len(actions)
            for own, action in enumerate(actions, starts[player][key]):
                following = [own, sequences[1]] if player == 0 else [sequences[0], own]
                pending.append((state.child(action), chance, following))

    def matrix(entries: list[Any], shape: list[int] | None = None) -> Any:
        values, rows, columns = zip(*entries, strict=True)
        return sparse.csc_array((values, (rows, columns)), shape=shape)

    return matrix(leaves, counts), [matrix(own) for own in constraints]


def solved(payoffs: Any, constraints: list[Any], method: str, limit: float) -> tuple[float, float]:
    """The seconds of the solve alone, and the value: max v[0] with E x = e and F'v <= A'x."""
    (equations, plans), (values, replies) = constraints[0].shape, constraints[1].shape
    matrix = sparse.block_array([[constraints[0], None], [-payoffs.T, constraints[1].T]]).tocsc()
    matrix.eliminate_zeros()
    lp, first = highspy.HighsLp(), np.eye(1, equations)[0]
    lp.num_row_, lp.num_col_ = matrix.shape
    lp.col_cost_ = -np.eye(1, plans + values, plans)[0]
    lp.col_lower_ = np.r_[np.zeros(plans), np.full(values, -np.inf)]
    lp.col_upper_ = np.full(plans + values, np.inf)
    lp.row_lower_, lp.row_upper_ = (
        np.r_[first, np.full(replies, -np.inf)],
        np.r_[first, np.zeros(replies)],
    )
    lp.a_matrix_.start_, lp.a_matrix_.index_ = matrix.indptr, matrix.indices
    lp.a_matrix_.value_ = matrix.data
    seconds, solver = timed(lp, method, limit)
    return seconds, -solver.getObjectiveValue() if math.isfinite(seconds) else math.nan


def highs() -> None:
    """To 1e-9 of the range, against the best of two runs of each of HiGHS's methods."""
    heading("Game", "outplay", "HiGHS", "Times as fast", "Our gap")
    ratios = []
    for ours, theirs in GAMES.items():
        form = sequence_form(theirs)
        peer, value = min(solved(*form, method, 8) for method in ["ipm", "simplex"] * 2)
        seconds, found = nash(ours)
        if not abs(found["value"] - value) < 1e-7:
            sys.exit(f"{ours}: the values are {found['value']} and {value}")
        ratios.append(peer / seconds)
        gap = figure(found["equilibria"][0]["gap"])
        row(f"`{ours}`", milliseconds(seconds), milliseconds(peer), f"{ratios[-1]:.1f}", gap)
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.1f}")


def lrs() -> None:
    """Every equilibrium of random games whose payoffs are whole numbers under 100."""
    heading("Actions", "Equilibria", "outplay", "lrsnash", "Times as fast")
    rng = random.Random(0)
    for n in [14, 15, 16]:
        lines = [" ".join(str(rng.randrange(100)) for _ in range(n)) for _ in range(2 * n)]
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "game"
            file.write_text("\n".join([f"{n} {n}", "", *lines[:n], "", *lines[n:], ""]))
            (ours, found), theirs = nash(str(file), "--all"), run(["lrsnash", str(file)])
        count = len(found["equilibria"])
        if f"equilibria found: {count}\n" not in theirs.output:
            sys.exit(f"lrsnash does not find {count} equilibria:\n{theirs.output}")
        times = milliseconds(ours), milliseconds(theirs.seconds)
        row(str(n), str(count), *times, f"{theirs.seconds / ours:.1f}")


def learning() -> None:
    """The gap of APMD's last iterate, with the defaults."""
    heading("Game", "Steps", "Gap")
    for game, steps in [
        ("kuhn_poker", "1e5"),
        ("leduc_poker", "1e5"),
        ("kuhn_poker --noise 0.1 --trials 10", "1e6"),
        ("kuhn_poker --feedback bandit --trials 10", "1e7"),
        ("leduc_poker --noise 0.01", "1e5"),
        ("leduc_poker --feedback bandit", "1e6"),
    ]:
        row(f"`{game}`", steps, figure(learn(f"{game} --steps {steps} --timeout 1h")[0]["gap"]))


TABLES: dict[str, Callable[[], None]] = {
    make.__name__: make for make in (cfr, highs, lrs, learning)
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(TABLES):
        sys.exit(__doc__)
    for chosen in sys.argv[1:] or TABLES:
        TABLES[chosen]()
