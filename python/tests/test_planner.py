"""Proof first; tables and patterns of games written in Python; and play."""

import pickle

import outplay
import pytest
from outplay import InputError, LimitError

# Take up to half, under a condition that always holds and that the prover cannot read.
HALF = "f(n) = { f(n - k) if gcd(n, 1) == 1 for k in 1..n/2 }"
FORMULA = "g(2n) = n, g(2n + 1) = g(n)"
FAR = 10**18


@outplay.impartial
def bash(n, m):
    for k in range(1, min(n, m) + 1):
        yield bash(n - k, m)


@pytest.mark.parametrize(
    "ask",
    [
        lambda **more: outplay.solve(f"{HALF}; f({FAR})", **more),
        lambda **more: next(outplay.solve_each([f"{HALF}; f({FAR})"], **more)),
        lambda **more: outplay.table(f"{HALF}; f(n)", from_=FAR, to=FAR + 1, **more),
        lambda **more: outplay.play(f"{HALF}; f({FAR})", **more).hint(),
    ],
)
def test_a_conjecture_must_be_allowed(ask):
    with pytest.raises(LimitError, match="`proved_only=False`") as refusal:
        ask()
    assert pickle.loads(pickle.dumps(refusal.value)).conjecture == FORMULA
    assert ask(proved_only=False).proved is False


def test_eval_warns_of_a_conjecture_that_is_allowed():
    source = f"{HALF}; nimber(f({FAR}))"
    with pytest.raises(LimitError, match="`proved_only=False`"):
        outplay.eval(source)
    with pytest.warns(RuntimeWarning, match="conjecture"):
        assert outplay.eval(source, proved_only=False) == FAR // 2


def test_pattern_guesses_unless_it_is_told_not_to():
    assert outplay.pattern(f"{HALF}; f(n)").text == FORMULA
    with pytest.raises(LimitError, match="not proved"):
        outplay.pattern(f"{HALF}; f(n)", proved_only=True)


def test_explain_lists_what_was_tried():
    answer = outplay.solve(f"{HALF}; f({FAR})", proved_only=False, explain=True)
    assert [tried["method"] for tried in answer.tried] == ["exact", "proof", "conjecture"]


def test_a_proof_is_explained_and_its_automaton_drawn():
    rules = "f(n) = { f(n - 1), f(n/2) if n > 0, f(n/4) if n > 0 }; f(n)"
    found = pickle.loads(pickle.dumps(outplay.pattern(rules, to=2100, explain=True)))
    assert (found.proved, found.proved_below, len(found.automaton["next"])) == (True, 64, 8)
    assert "Play ends" in found.explanation and found.explanation in str(found)
    assert found.plot().data.startswith(b"\x89PNG")
    with pytest.raises(InputError, match="automaton"):
        outplay.pattern("kayles(n)").plot()


def test_counts_are_integers_of_any_size():
    lost = sum(n % (m + 1) == 0 for n in range(10) for m in range(5) if n > m)
    assert outplay.count(bash, to=(9, 4), where="n > m").counts == {"P": lost, "N": 35 - lost}
    many = outplay.count("nim(n)", to=1, copies=20000)
    assert many.counts == {"P": 2**19999, "N": 2**19999} and repr(many).startswith("<Count of P=")
    assert pickle.loads(pickle.dumps(many)) == many
    assert outplay.count("nim(n)", to=3, copies=2, unordered=True, mod=3).counts == {"P": 1, "N": 0}
    with pytest.raises(InputError, match="`copies`"):
        outplay.count("nim(n)", unordered=True)


def test_a_name_that_looks_like_a_flag_stays_as_it_is():
    with pytest.raises(InputError, match="no --such-file"):
        outplay.solve('nim(read("no --such-file"))', allow_read=True)


def test_a_python_game_has_a_table_and_a_pattern():
    table = outplay.table(bash, to=(9, 4))
    assert table.position == "bash(n, m)"
    assert table.values.tolist() == [[n % (m + 1) for m in range(5)] for n in range(10)]
    assert outplay.table(lambda n, m=2: bash(n, m) + "nim(1)", to=3).values.tolist() == [1, 0, 3, 1]
    found = outplay.pattern(lambda n: bash(n, 3), emit="python")
    assert (found.text, found.proved) == ("g(n) = n % 4", False)
    assert "def grundy(n: int)" in found.code
    assert outplay.pattern(bash).text == "g(n, m) = n % (m + 1)"


def test_an_exception_in_a_family_is_raised():
    with pytest.raises(ZeroDivisionError):
        outplay.table(lambda n: bash(12 // n, 2), to=3)
    with pytest.raises(InputError, match="no free variable"):
        outplay.table(lambda: bash(3, 2))


def test_a_match():
    game = outplay.play(bash(5, 2), starter="right")
    assert (game.mover, game.winner, len(game.moves())) == ("right", None, 2)
    assert (game.hint().fate, game.move().to) == ("win", "bash(3, 2)")
    with pytest.raises(InputError):
        game.move("nim(7)")
    game.move(game.moves()[0])
    assert game.undo() and game.position == "bash(5, 2)"
    while game.winner is None:
        game.move()
    assert game.winner == "right"


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("ending", "winner"), [("win", "left"), ("loss", "right"), ("draw", None)])
def test_a_match_ends_as_its_rules_declare(ending, winner, misere):
    game = outplay.play(f"f(n) = {{ f(n - 1) if n > 1, {ending} if n == 1 }}; f(2)", misere=misere)
    assert game.hint().fate == ending
    game.move()
    assert (game.result, game.ending, game.winner) == (None, None, None)
    game.move()
    assert (game.mover, game.result, game.ending, game.winner) == ("left", ending, ending, winner)
    with pytest.raises(InputError, match="over"):
        game.move()


@pytest.mark.parametrize(("misere", "result"), [(False, "loss"), (True, "win")])
def test_having_no_move_is_a_result_but_no_ending(misere, result):
    game = outplay.play("nim(0)", misere=misere)
    assert (game.result, game.ending) == (result, None)


def test_a_match_goes_on_after_an_exception():
    failures = [KeyboardInterrupt()]

    @outplay.impartial
    def heap(n):
        if n == 1 and failures:
            raise failures.pop()
        return [heap(k) for k in range(n)]

    game = outplay.play(heap(3))
    with pytest.raises(KeyboardInterrupt):
        game.hint()
    assert game.move().to == "heap(0)"
