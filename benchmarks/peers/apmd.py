"""APMD in plain numpy, with the entropy and the KL divergence, on a random game of three players.

`python3 apmd.py ACTIONS` prints its steps a second.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

RATE, STRENGTH, INTERVAL, STEPS = 0.1, 0.1, 100, 20_000


def softmax(scores: Array) -> Array:
    weights = np.exp(scores - scores.max())
    return np.asarray(weights / weights.sum())


def gradients(edges: dict[tuple[int, int], Array], profile: Array) -> Array:
    """On the edge (i, j), player i gets what player j loses."""
    found = np.zeros_like(profile)
    for (i, j), matrix in edges.items():
        found[i] += matrix @ profile[j]
        found[j] -= profile[i] @ matrix
    return found


def learn(edges: dict[tuple[int, int], Array], start: Array) -> Array:
    profile, slingshot, scores = start, start, np.log(start)
    for step in range(1, STEPS + 1):
        perturbed = gradients(edges, profile) - STRENGTH * np.log(profile / slingshot)
        scores = scores + RATE * perturbed
        scores -= scores.max(axis=1, keepdims=True)
        profile = np.array([softmax(row) for row in scores])
        if step % INTERVAL == 0:
            slingshot = profile
    return profile


def main() -> None:
    actions, draw = int(sys.argv[1]), np.random.default_rng(0)
    edges = {pair: draw.uniform(-1, 1, (actions, actions)) for pair in ((0, 1), (0, 2), (1, 2))}
    began = time.perf_counter()
    learn(edges, np.full((3, actions), 1 / actions))
    print(round(STEPS / (time.perf_counter() - began)))


if __name__ == "__main__":
    main()
