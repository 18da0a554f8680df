"""`nash`, `learn`, `gap` and `Learner`."""

from fractions import Fraction

import numpy as np
import outplay
import pytest
from outplay import Box, InputError, Learner, Simplex, SmoothGame, learn, nash

BIASED = np.array([[0, -1, 3], [1, 0, -1], [-3, 1, 0]])


@pytest.mark.parametrize(
    "layout",
    [np.asarray, np.asfortranarray, np.ndarray.tolist, lambda a: np.repeat(a, 2, 1)[:, ::2]],
)
def test_any_layout_is_the_same_matrix(layout):
    matrix = np.random.default_rng(1).random((60, 80))
    x, y = nash(layout(matrix)).equilibria[0].strategies
    assert (matrix @ y).max() - (x @ matrix).min() < 1e-9


def test_fractions_and_huge_integers_are_not_rounded():
    tiny, huge = Fraction(1, 10**30 + 1), 2**60 + 1
    for entry, given in [(tiny, list), (huge, list), (huge, np.array), (2**63 + 1, list)]:
        matrix = given([[entry, 0], [0, 1]])
        assert nash(matrix).equilibria[0].exact[0][0] == 1 / (1 + Fraction(entry))
        assert nash([matrix, -np.array(matrix, object)]).equilibria[0].exact[0][0] == 1 / (
            1 + Fraction(entry)
        )


def test_two_matrices_or_one_array_make_a_bimatrix_game():
    rows, columns = [[3, 0, 1], [0, 2, 1]], [[2, 0, -1], [0, 3, -1]]
    found = nash(rows, columns, all=True)
    assert found.complete and len(found.equilibria) == 3
    assert found == nash([rows, columns], all=True)
    assert found == nash(np.array([rows, columns], object), all=True)


@pytest.mark.parametrize("scale", [1, Fraction(1, 3)])
def test_a_polymatrix_game(scale):
    game = {"edges": [{"players": p, "matrix": BIASED * scale} for p in [(0, 1), (1, 2), (2, 0)]]}
    assert outplay.gap(game, nash(game).equilibria[0].strategies) < 1e-7
    assert outplay.gap(game, np.eye(3)) > 0.1


def test_a_file_and_a_profile_to_check(tmp_path):
    np.save(tmp_path / "game.npy", BIASED)
    [found] = nash(tmp_path / "game.npy").equilibria
    assert nash(BIASED, check=found.exact).exact_gap == 0
    assert nash(BIASED, check=np.eye(3)[:2]).gains.tolist() == [2, 0]


@pytest.mark.parametrize(
    "bad",
    [[1, 2], [[1, 2], [3]], [[np.nan]], [[]], np.zeros((0, 2)), [[None]], np.zeros((3, 2, 2)), {}],
)
def test_what_is_no_game_is_refused(bad):
    with pytest.raises(InputError):
        nash(bad)


def test_a_gradient_function_learns_as_its_matrix_does():
    game = SmoothGame(lambda x, y: (BIASED @ y, -x @ BIASED), [Simplex(3), 3])
    settings = {"rate": 0.1, "strength": 0.5, "interval": 20, "steps": 100, "trials": 2}
    [ours], [known] = learn(game, **settings).runs, learn(BIASED, **settings).runs
    assert np.allclose(ours.strategies, known.strategies) and ours.gap == pytest.approx(known.gap)
    assert np.allclose(nash(game).equilibria[0].strategies, [0.2, 0.6, 0.2], atol=1e-6)


@pytest.mark.parametrize("call", [nash, learn, lambda game: Learner(game, player=0)])
@pytest.mark.parametrize("sound_calls", [0, 50])
def test_an_exception_in_a_gradient_comes_out_unchanged(call, sound_calls):
    error, calls = ZeroDivisionError("mine"), []

    def gradient(x, y):
        calls.append(x)
        if len(calls) > sound_calls:
            raise error
        return y, -x

    with pytest.raises(ZeroDivisionError) as caught:
        call(SmoothGame(gradient, [Box(-1, 2), Box(-1, 2)]))
    assert caught.value is error and len(calls) == sound_calls + 1


def test_gradients_of_the_wrong_shape_are_refused():
    with pytest.raises(InputError, match=r"\[3, 2\], and not \[2, 3\]"):
        learn(SmoothGame(lambda x, y: (y, x), [2, Box([0, 0, 0], 1)]))


def test_doubts_are_warnings():
    with pytest.warns(RuntimeWarning, match="not monotone"):
        assert not learn(np.eye(2), np.eye(2), steps=10).monotone
    with pytest.warns(RuntimeWarning, match="skipped"):
        learn("rps", regularizer=["euclidean", "entropy"], divergence="kl", steps=10)


@pytest.mark.parametrize(
    "bad",
    [{"algorithm": "adam"}, {"interval": "often"}, {"rate": "high"}, {"steps": 0}, {"rate": []}],
)
def test_a_bad_setting_is_named(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        learn("rps", **bad)


def test_learners_in_a_loop_play_as_learn_does():
    settings = {"divergence": "kl", "rate": 0.1, "strength": 0.5, "interval": 7}
    x, y = start = [[0.7, 0.2, 0.1], [0.1, 0.3, 0.6]]
    row, column = (Learner(3, start=first, **settings) for first in start)
    for _ in range(50):
        x, y = row.step(BIASED @ y), column.step(-(x @ BIASED))
    [run] = learn(BIASED, steps=50, start=start, **settings).runs
    assert np.allclose([x, y], run.strategies) and row.settings == run.settings


def test_a_learner_survives_a_bad_gradient_and_takes_a_slingshot():
    learner = Learner(Box(0, 1), interval="never")
    for bad in ([1, 2], np.nan):
        with pytest.raises(InputError):
            learner.step(bad)
    assert (learner.steps, learner.strategy.tolist()) == (0, [0.5])
    learner.slingshot = 0.9
    for _ in range(500):
        learner.step(0)
    assert learner.strategy == pytest.approx([0.9])


def kuhn():
    def actions(state):
        if len(state) < 2:
            cards = [card for card in "JQK" if card not in state]
            return [(Fraction(1, len(cards)), state + card) for card in cards]
        return {'"pass"': state + "p", "bet\\": state + "b"}

    def player(state):
        if len(state) < 2:
            return "chance"
        return len(state) % 2 if state[2:] in ("", "p", "b", "pb") else None

    def payoffs(state):
        higher = 1 if "JQK".index(state[0]) > "JQK".index(state[1]) else -1
        won = {"pp": higher, "bp": 1, "pbp": -1}.get(state[2:], 2 * higher)
        return won, -won

    def infoset(state):
        return state[len(state) % 2] + state[2:]

    return outplay.Tree("", player=player, infoset=infoset, actions=actions, payoffs=payoffs)


def test_a_tree_of_ones_own_is_solved_checked_and_learnt():
    tree = kuhn()
    found = outplay.nash(tree)
    profile = found.equilibria[0]
    assert profile.exact_payoffs[0] == Fraction(-1, 18)
    assert (found.infosets[0][1].label, found.infosets[0][1].actions) == (
        "Jpb",
        ['"pass"', "bet\\"],
    )
    assert outplay.nash(tree, check=profile.exact).exact_gap == 0
    assert outplay.gap(tree, profile.strategies) < 1e-15
    assert "2/3" in found._repr_html_()
    assert outplay.learn(tree, start=profile.strategies, steps=5).runs[0].gap < 1e-12
    learnt = outplay.learn(
        tree, algorithm="pcfr+", average=[False, True], start="uniform", steps=3000
    )
    assert [len(strategy) for strategy in learnt.runs[1].strategies] == [6, 6]
    assert learnt.csv().startswith("run,trial,step,gap") and "<table>" in learnt._repr_html_()
    assert outplay.nash("leduc_poker", gap=1e-3).equilibria[0].gap < 1e-3


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({}, "imperfect recall: at the information set `same`"),
        ({"player": lambda depth: 0}, "has not ended"),
        ({"player": lambda depth: 2 if depth < 1 else None}, "player 2 moves"),
        ({"actions": lambda depth: {depth: depth + 1}}, "has the actions"),
        ({"actions": lambda depth: {}}, "no action"),
        ({"payoffs": lambda depth: (1, None)}, "must be a number"),
    ],
)
def test_a_faulty_tree_is_refused(changes, cause):
    functions = {
        "player": lambda depth: 0 if depth < 2 else None,
        "infoset": lambda depth: "same",
        "actions": lambda depth: {"on": depth + 1},
        "payoffs": lambda depth: (1, -1),
    }
    with pytest.raises(outplay.InputError, match=cause):
        outplay.nash(outplay.Tree(0, **{**functions, **changes}))
