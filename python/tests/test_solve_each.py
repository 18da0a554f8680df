"""Many positions under the same rules."""

import itertools
import time

import outplay
import pytest
from outplay import InputError, LimitError

SQUARES = "f(n) = { f(n - k*k) for k in 1..isqrt(n) }"


@pytest.mark.parametrize("keywords", [{}, {"misere": True}, {"max_moves": 1}])
def test_the_answers_are_those_of_solve_though_the_rules_change(keywords):
    sources = [f"{SQUARES}; f(34)", f"{SQUARES}; f(9)", "f(n) = { f(n - 1) }; f(9)", "nim(3, 5, 7)"]
    alone = [outplay.solve(source, **keywords) for source in sources]
    assert list(outplay.solve_each(sources, **keywords)) == alone


def test_a_later_position_is_read_off_the_table(tmp_path):
    (tmp_path / "squares.game").write_text(SQUARES)
    sources = ["f(50000)", "f(49999)"]
    answers = outplay.solve_each(sources, rules=tmp_path / "squares.game", explain=True)
    first, second = (sum(tried["steps"] for tried in answer.tried) for answer in answers)
    assert second < first / 10


def test_a_source_is_taken_only_when_its_answer_is_wanted():
    heaps = itertools.count()
    answers = outplay.solve_each(f"nim({n})" for n in heaps)
    assert (next(answers).grundy, next(answers).grundy, next(heaps)) == (0, 1, 2)


def test_it_goes_on_after_an_error():
    answers = outplay.solve_each(["nim(3", 3, "nim(5)"])
    with pytest.raises(InputError):
        next(answers)
    with pytest.raises(TypeError, match="text"):
        next(answers)
    assert [answer.grundy for answer in answers] == [5]


def test_each_source_has_the_whole_timeout():
    sources = ["domineering(8, 8)", f"{SQUARES}; f(25)", f"{SQUARES}; f(29)"]
    answers = outplay.solve_each(sources, timeout=1)
    with pytest.raises(LimitError, match="`timeout`"):
        next(answers)
    assert next(answers).grundy == 3
    time.sleep(1.1)
    assert next(answers).grundy == 5


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(TypeError, match="several"):
        outplay.solve_each("nim(3)")
    with pytest.raises(TypeError, match="mizere"):
        outplay.solve_each([], mizere=True)
