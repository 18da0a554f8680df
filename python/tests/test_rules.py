"""Games that are written in Python, against the same games in the notation."""

import itertools
import sys
import threading

import outplay
import pytest
from outplay import InputError, LimitError, Value, solve


@outplay.impartial
def kayles(n):
    for k in (1, 2):
        for a in range(n - k + 1):
            yield kayles(a) + kayles(n - k - a)


@outplay.partizan
def dominoes(cells):
    for x, y in sorted(cells):
        for player, other in [("left", (x, y + 1)), ("right", (x + 1, y))]:
            if other in cells:
                yield player, dominoes(cells - {(x, y), other})


def board(rows, columns):
    return dominoes(frozenset(itertools.product(range(columns), range(rows))))


def test_impartial_values_and_moves():
    assert [solve(kayles(n)).grundy for n in range(30)] == [*outplay.table("0.77", to=29).values]
    answer = solve(kayles(70) + kayles(5), max_moves="all")
    assert (answer.position, answer.grundy) == ("kayles(70) + kayles(5)", 2)
    assert answer.moves and not answer.more_moves
    assert all(solve(move.to).outcome == "P" for move in answer.moves)


@pytest.mark.parametrize("misere", [False, True])
def test_sums_with_the_notation(misere):
    for n, (rows, columns) in itertools.product(range(5), [(1, 1), (2, 2), (2, 3), (3, 1)]):
        ours = solve(kayles(n) + "nim(2)" - board(rows, columns) + Value("1/2"), misere=misere)
        known = solve(f"kayles({n}) + nim(2) - domineering({rows}, {columns}) + 1/2", misere=misere)
        assert (ours.outcome, ours.value) == (known.outcome, known.value)


@pytest.mark.parametrize("misere", [False, True])
def test_options_mix_games_negatives_and_the_notation(misere):
    @outplay.partizan
    def mixed(n):
        if n:
            yield "left", -mixed(n - 1) + f"nim({n})"
            yield "right", mixed(n - 1) + kayles(n) - Value(1)
            yield "both", 0

    rules = "m(n) = { -m(n-1) + nim(n), 0 if n > 0 | m(n-1) + kayles(n) - 1, 0 if n > 0 }"
    for n in range(4):
        ours, known = solve(mixed(n), misere=misere), solve(f"{rules}; m({n})", misere=misere)
        assert (ours.outcome, ours.value) == (known.outcome, known.value)


def test_there_is_no_recursion_limit():
    @outplay.impartial
    def chain(n):
        if n:
            yield chain(n - 1)

    @outplay.partizan
    def ladder(n):
        if n:
            yield "left", ladder(n - 1)

    depth = 50 * sys.getrecursionlimit() + 1
    assert solve(chain(depth)).grundy == 1 and solve(ladder(depth)).value == depth
    assert solve(chain(depth), misere=True).outcome == "P"


def test_cycles_are_draws():
    @outplay.impartial
    def ring(n):
        yield ring((n + 1) % 3)

    assert solve(ring(0)).outcome == "D"


def test_keywords_and_defaults_name_the_same_position():
    @outplay.impartial
    def take(n, most=2):
        """Takes up to `most`."""
        return [take(n - k, most=most) for k in range(1, min(n, most) + 1)]

    assert take(7) == take(7, 2) == take(most=2, n=7) and take.__doc__ == "Takes up to `most`."
    assert solve(sum([take(7), 2 * take(-1), take(7, 4)])).grundy == 1 ^ 2
    with pytest.raises(TypeError, match="tuple"):
        take([1, 2])


@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt(), InputError("mine")])
def test_an_exception_comes_out_unchanged(error):
    @outplay.impartial
    def fragile(n):
        if n == 3:
            raise error
        yield fragile(n - 1)

    with pytest.raises(type(error)) as caught:
        solve(fragile(10))
    assert caught.value is error and caught.traceback[-1].name == "fragile"


def test_rules_run_on_the_callers_thread_and_may_call_the_engine():
    threads = set()

    @outplay.impartial
    def nested(n):
        threads.add(threading.get_ident())
        yield from (nested(k) for k in range(solve(kayles(n)).grundy))

    assert solve(nested(3)).grundy == 3 and threads == {threading.get_ident()}


@pytest.mark.parametrize(
    ("decorator", "options", "kind", "words"),
    [
        (outplay.impartial, [3], TypeError, "not a position"),
        (outplay.impartial, [(kayles(1), kayles(2))], TypeError, "not a position"),
        (outplay.impartial, None, TypeError, "must yield"),
        (outplay.impartial, [board(2, 1)], InputError, "is impartial"),
        (outplay.impartial, ["nim(1)", "nim(2"], InputError, "column 6"),
        (outplay.partizan, [kayles(1)], TypeError, "expected a pair"),
        (outplay.partizan, [("up", kayles(1))], TypeError, "expected a pair"),
    ],
)
def test_mistakes_in_rules_are_named(decorator, options, kind, words):
    with pytest.raises(kind, match=words):
        solve(decorator(lambda: options)())


@pytest.mark.parametrize("limit", [{"timeout": 0.05}, {"max_memory": 1e6}])
def test_rules_that_never_end_meet_a_limit(limit):
    @outplay.impartial
    def endless(n):
        yield endless(n + 1)

    with pytest.raises(LimitError, match=next(iter(limit))):
        solve(endless(0), **limit)
