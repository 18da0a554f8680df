"""Inputs and results travel between processes."""

import pickle
import subprocess
import sys

import numpy as np
import outplay
import pytest


@outplay.impartial
def heap(n):
    yield from map(heap, range(n))


def gradient(x, y):
    return y, -x


def copied(thing):
    return pickle.loads(pickle.dumps(thing))


THINGS = [
    lambda: outplay.Value("{3|{2*|1*}}"),
    lambda: -heap(3) + "nim(2)",
    lambda: outplay.SmoothGame(gradient, [outplay.Box(-1, 1), outplay.Simplex(1)]),
    lambda: outplay.solve("domineering(2, 3)"),
    lambda: outplay.table("nim(6 / n)"),
    lambda: outplay.table("domineering(n, 2)", from_=1, to=3),
    lambda: outplay.table("6 / n - 3"),
    lambda: outplay.table("2**100 / n"),
    lambda: outplay.pattern("0.77"),
    lambda: outplay.nash("rps"),
    lambda: outplay.learn("rps", steps=100, trials=2),
    lambda: outplay.games("nim"),
]


@pytest.mark.parametrize("make", THINGS)
def test_a_copy_is_equal_and_shows_the_same(make):
    thing = make()
    copy = copied(thing)
    assert (copy, str(copy), repr(copy)) == (thing, str(thing), repr(thing))
    # Of the patterns, only an automaton has a picture.
    if hasattr(thing, "plot") and not isinstance(thing, outplay.Survey):
        assert copy.plot() == thing.plot()


def test_paths_are_still_drawn(tmp_path):
    comparison = copied(outplay.learn("rps", steps=100, paths=True))
    drawn = comparison.plot_path(tmp_path / "paths.svg")
    assert drawn._repr_svg_() == (tmp_path / "paths.svg").read_text()
    assert "<polyline" in drawn._repr_svg_() and drawn._repr_png_() is None


def test_an_error_keeps_its_place():
    with pytest.raises(outplay.InputError) as caught:
        outplay.solve("nim(3) + kales(4)")
    copy = copied(caught.value)
    assert (type(copy), str(copy), copy.column) == (outplay.InputError, str(caught.value), 10)


@pytest.mark.parametrize("algorithm", ["apmd", "gabp", "omwu", "aog"])
def test_a_learner_goes_on_from_its_copy(algorithm):
    gradients = np.random.default_rng(0).normal(size=(60, 4))
    learner = outplay.Learner(4, algorithm=algorithm, noise=1)
    for step in gradients[:25]:
        learner.step(step)
    copy = copied(learner)
    assert all(np.array_equal(learner.step(step), copy.step(step)) for step in gradients[25:])


def test_a_scripts_own_game_pickles_by_name_and_by_value():
    script = """
import pickle, sys, cloudpickle, outplay

@outplay.impartial
def take(n, most=3):
    yield from (take(n - k) for k in range(1, min(n, most) + 1))

assert outplay.solve(pickle.loads(pickle.dumps(take(10)))).grundy == 2
sys.stdout.buffer.write(cloudpickle.dumps(take(11)))
"""
    sent = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, check=True).stdout
    assert outplay.solve(pickle.loads(sent)).grundy == 3
