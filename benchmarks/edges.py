"""Times graphs and Hackenbush drawings that are read from files, as their edges grow tenfold."""

import random
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import OUTPLAY, heading, row, runs

Edges = Iterator[tuple[int, int]]

SIZES = (10**5, 10**6, 10**7)
GRAPH = 'graph[read("{}")](0)'
DRAWING = 'hackenbush(read("{}"))'


def path(count: int) -> Edges:
    return ((top - 1, top) for top in range(1, count + 1))


def tree(count: int) -> Edges:
    return ((random.randrange(top), top) for top in range(1, count + 1))


def connected(count: int) -> Edges:
    """A random tree, and as many random edges again."""
    half = count // 2
    yield from tree(half)
    yield from ((random.randrange(half), random.randrange(half)) for _ in range(half))


def acyclic(count: int) -> Edges:
    """Four edges for each vertex, each to a higher one."""
    vertices = count // 4
    starts = (edge % (vertices - 1) for edge in range(count))
    return ((start, random.randrange(start + 1, vertices)) for start in starts)


def cyclic(count: int) -> Edges:
    """Four edges for each vertex, each to any."""
    return ((edge // 4, random.randrange(count // 4)) for edge in range(count))


CASES: list[tuple[str, str, Callable[[int], Edges]]] = [
    ("graph, a path", GRAPH, path),
    ("graph, a random tree", GRAPH, tree),
    ("graph, random and acyclic", GRAPH, acyclic),
    ("graph, random with cycles", GRAPH, cyclic),
    ("Hackenbush, a stalk", DRAWING, path),
    ("Hackenbush, a random tree", DRAWING, tree),
    ("Hackenbush, random with cycles", DRAWING, connected),
]


def main() -> None:
    random.seed(1)
    heading("Edges", "10⁶, s", "10⁷, s", "10⁶ over 10⁵", "10⁷ over 10⁶", "10⁷, MB")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "edges.txt"
        for name, source, edges in CASES:
            best = []
            for size in SIZES:
                with file.open("w") as out:
                    out.writelines(f"{a} {b}\n" for a, b in edges(size))
                command = [OUTPLAY, "solve", source.format(file), "--no-header", "--outcome-only"]
                best.append(runs(3, command)[0])
            small, middle, large = (run.seconds for run in best)
            ratios = f"{middle / small:.1f}", f"{large / middle:.1f}"
            row(name, f"{middle:.2f}", f"{large:.1f}", *ratios, f"{best[-1].megabytes:.0f}")


if __name__ == "__main__":
    main()
