"""`solve`, `table`, `pattern` and `Value`, as Python sees them."""

from fractions import Fraction

import numpy as np
import outplay
import pytest
from outplay import InputError, LimitError, Value


def test_exact_answers_are_fractions_and_values():
    answer = outplay.solve("{2|-1} + 1/4")
    assert (answer.mean, answer.temperature) == (Fraction(3, 4), Fraction(3, 2))
    assert type(answer.left_stop) is Fraction and answer.grundy is None
    assert answer.value - Fraction(1, 4) == Value("{2|-1}")
    assert outplay.solve(answer.value).outcome == "N"


def test_a_grundy_table_is_the_engines_own_memory():
    values = outplay.table("nim(a, b)", to=(30, 40)).values
    assert values.dtype == np.int64 and not values.flags.owndata
    assert np.array_equal(values, np.arange(31)[:, None] ^ np.arange(41))


def test_the_largest_grundy_values_keep_their_sign():
    top = 2**64 - 1
    assert outplay.table("nim(n)", from_=top - 1, to=top).values.tolist() == [top - 1, top]


def test_tables_of_outcomes_and_of_values():
    assert "".join(outplay.table("bash[2](n)", to=4, outcomes=True).values) == "PNNPN"
    assert outplay.table("domineering(n, 1)", from_=1, to=4).values.tolist() == [0, 1, 1, 2]
    assert outplay.table("bash[2](n)", from_=1, to=7).losing.tolist() == [[3], [6]]


@pytest.mark.parametrize("source", ["nim(6 / n)", "nim(6 / n) + ^"])
@pytest.mark.parametrize("outcomes", [False, True])
def test_a_failing_cell_is_masked_and_never_taken_for_zero(source, outcomes):
    table = outplay.table(source, to=2, outcomes=outcomes)
    assert table.values.mask.tolist() == [True, False, False]
    assert isinstance(table.first_error, InputError) and table.losing.size == 0
    with pytest.raises(InputError, match="masked"):
        np.asarray(table)


def test_a_survey_has_its_patterns_fields():
    found = outplay.pattern("0.16", to=1e6)
    assert (found.period, found.pattern.period, found.preperiod) == (149459, 149459, 105351)
    nothing = outplay.pattern("0.6", to=1000)
    assert (nothing.pattern, nothing.period, nothing.proved) == (None, None, False)


def test_an_error_carries_its_place(tmp_path):
    with pytest.raises(InputError) as caught:
        outplay.solve("g = 1\nnim(3) + kales(4)")
    error = caught.value
    assert (error.line, error.column) == (2, 10) and "kayles" in error.help
    assert error.message in str(error) and "^^^^^" in str(error) and isinstance(error, ValueError)
    (tmp_path / "bad.game").write_text("f(n) = { f(n - }")
    with pytest.raises(InputError, match=r"bad\.game, line 1"):
        outplay.solve("f(3)", rules=tmp_path / "bad.game")


def test_files_are_read_only_when_allowed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "heaps.txt").write_text("2\n5 6\n")
    (tmp_path / "my.game").write_text("twice(n) = nim(2 * n)")
    source = 'nim(read("heaps.txt")) + twice(4)'
    with pytest.raises(InputError):
        outplay.solve(source, rules=["my.game"])
    found = [
        outplay.solve(source, rules="my.game", allow_read=True, header=h) for h in (True, False)
    ]
    assert [answer.grundy for answer in found] == [11, 9]


def test_limits_raise_their_own_class_and_name_the_keyword():
    with pytest.raises(LimitError, match="`max_memory`"):
        outplay.table("nim(a, b)", to=5000, max_memory=1e6)
    with pytest.raises(LimitError, match="`timeout`"):
        outplay.pattern("0.6", to=1e9, timeout=0.01)


@pytest.mark.parametrize(
    ("keywords", "kind"),
    [
        ({"to": -1}, InputError),
        ({"to": 2.5}, InputError),
        ({"to": 2**64}, InputError),
        ({"to": float("nan")}, InputError),
        ({"to": "5"}, TypeError),
        ({"to": (1, 2)}, InputError),
        ({"threads": 0}, InputError),
        ({"timeout": -1}, InputError),
        ({"timeout": "1s"}, TypeError),
        ({"mizere": True}, TypeError),
    ],
)
def test_a_bad_keyword_is_named(keywords, kind):
    with pytest.raises(kind, match=next(iter(keywords))):
        outplay.table("nim(n)", **keywords)


def test_values_are_ordered_partially():
    up, star = Value("^"), Value("*")
    assert 0 < up < Fraction(1, 1024) and up + up > star
    assert not (up < star or up >= star or up == star) and up.is_confused_with(star)
    assert sum([star, star]) == 0 and 1 - up == Value("1v") and -3 * (up + star) == "v3*"
    assert Value.from_options([0, star], ["0"]) == up + star
    assert (up.left_options, up.right_options, up.atomic_weight) == ([0], [star], 1)
    assert (star.grundy, up.grundy, up.birthday, up.outcome) == (1, None, 2, "L")
    assert Value("{3|-1}").cool(1) == "{2|0}"


def test_a_number_is_the_same_key_however_it_is_written():
    assert {Fraction(3, 4), 0.75, Value("3/4"), Value("{1/2|1}"), Value(0.75)} == {0.75}
    assert float(Value("-3/4")) == -0.75 and Value(10**30).number == 10**30
    assert Value(2.0**-30).number == Fraction(1, 2**30)
    assert Value(Fraction(1, 2**20000)).number == Fraction(1, 2**20000)
    assert Value(np.int64(2)) == 2 and not Value(0) and Value("*")
    assert Value("1/2") != Fraction(1, 3) and Value(1) != "{"


@pytest.mark.parametrize("bad", ["{1|", Fraction(1, 3), 0.1, float("inf"), float("nan")])
def test_what_is_no_value_is_refused(bad):
    with pytest.raises(InputError):
        Value(bad)


def test_a_pattern_is_written_as_code_and_kept_in_a_checkpoint(tmp_path):
    names = {}
    exec(outplay.pattern("kayles(n)", emit="python").code, names)  # noqa: S102
    assert names["grundy"](10**18) == outplay.solve("kayles(10**18)").grundy
    with pytest.raises(outplay.InputError, match="emit"):
        outplay.pattern("kayles(n)", emit="java")

    assert outplay.pattern("0.6", to=5000, checkpoint=tmp_path / "run").code is None
    with pytest.raises(outplay.InputError, match="another game"):
        outplay.pattern("0.161", to=5000, checkpoint=tmp_path / "run")
