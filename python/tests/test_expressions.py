"""`eval`, and the tables and patterns of integer expressions."""

import numpy as np
import outplay
import pytest
from outplay import InputError, Value


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("sum(digits(2**100))", 115),
        ("-(2**126)", -(2**126)),
        ("{1|-1} + 2 > 0", 1),
        ('"xo" * 2', "xoxo"),
        ("[]", []),
        ("nim(3) + nim(5)", Value("*6")),
        ("twice(n) = 2 * n; [twice(4), [outcome(^), mean({3|0})]]", [8, ["L", Value("3/2")]]),
    ],
)
def test_eval_gives_pythons_own_types(source, value):
    assert repr(outplay.eval(source)) == repr(value)


def test_eval_takes_the_keywords_of_a_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "heaps.txt").write_text("5 6 9\n")
    (tmp_path / "my.game").write_text("twice(n) = 2 * n")
    source = 'twice(sum(read("heaps.txt")))'
    assert outplay.eval(source, rules="my.game", allow_read=True) == 40
    with pytest.raises(InputError, match="allow_read"):
        outplay.eval(source, rules="my.game")
    assert [outplay.eval("outcome(nim(1))", misere=m) for m in (False, True)] == ["N", "P"]


def test_an_error_of_eval_carries_its_place():
    with pytest.raises(InputError) as caught:
        outplay.eval("1 + popcont(3)")
    assert caught.value.column == 5 and "popcount" in caught.value.help


def test_importing_everything_does_not_hide_pythons_eval():
    names = {}
    exec("from outplay import *", names)  # noqa: S102
    assert "solve_each" in names and "eval" not in names and "eval" in dir(outplay)


def test_a_table_of_numbers():
    table = outplay.table("a * a - b", to=(3, 5))
    assert (table.of, table.values.dtype) == ("number", np.int64)
    assert np.array_equal(table, np.arange(4)[:, None] ** 2 - np.arange(6))
    assert "<td>-5</td>" in table._repr_html_()


@pytest.mark.parametrize(("last", "dtype"), [(63, np.int64), (64, object)])
def test_numbers_past_64_bits_are_exact(last, dtype):
    table = outplay.table("(-2) ** n", to=last)
    powers = [(-2) ** n for n in range(last + 1)]
    assert table.values.dtype == dtype
    assert table.values.tolist() == table.to_dict()["values"] == powers


@pytest.mark.parametrize("number", [6, 2**100])
def test_a_number_that_fails_is_masked(number):
    table = outplay.table(f"{number} / n", to=2)
    assert table.values.tolist() == table.to_dict()["values"] == [None, number, number // 2]
    assert isinstance(table.first_error, InputError)


def test_a_pattern_of_numbers():
    found = outplay.pattern("n * n % 3")
    assert (found.of, found.preperiod, found.period) == ("number", 0, 3)


def test_quotients_genera_and_heat():
    kayles = outplay.quotient("0.77")
    assert (kayles.order, kayles.period, kayles.elements[:3]) == (40, 12, ["1", "a", "b"])
    assert not outplay.quotient("grundy", to=28).complete
    assert outplay.solve("kayles(5)", misere=True, explain=True).genus == "4^146"
    assert outplay.solve("{3|1}").thermograph["left"] == [(0, 3), (1, 2)]
    table = outplay.table("domineering(2, n)", from_=2, to=3, of="temperature")
    assert (table.of, table.to_dict()["values"]) == ("temperature", ["1", "5/4"])
    with pytest.raises(outplay.InputError, match="of must be"):
        outplay.table("nim(n)", of="heat")
