"""The package says what the command says."""

import json
import subprocess
import sys

import outplay
import pytest
from outplay._record import Record

CALLS = [
    ("solve", "nim(3, 4, 5)", {}, []),
    ("solve", "kayles(9) + nim(2)", {"misere": True}, ["--misere"]),
    ("solve", "nim(1, 1)", {"anti_sg": True}, ["--anti-sg"]),
    ("solve", "wythoff(3, 7)", {"outcome_only": True}, ["--outcome-only"]),
    ("solve", "nim(7, 7, 7)", {"max_moves": 1}, ["--max-moves", "1"]),
    ("solve", "{2|-1} + domineering(2, 3)", {"explain": True}, ["--explain"]),
    ("solve", "^ + *2", {"explain": True}, ["--explain"]),
    ("table", "wythoff(a, b)", {"to": (3, 5), "from_": 1}, ["--to", "3,5", "--from", "1"]),
    ("table", "wythoff(a, b)", {"losing": True}, ["--losing"]),
    ("table", "kayles(n)", {"outcomes": True}, ["--outcomes"]),
    ("table", "domineering(2, n)", {"to": 4, "from_": 1}, ["--to", "4", "--from", "1"]),
    ("table", "nim(6 / (n - 1))", {}, []),
    ("table", "a - 6 / b", {"to": 3}, ["--to", "3"]),
    ("table", "(-2) ** n", {"to": 70}, ["--to", "70"]),
    ("pattern", "n * n % 3", {}, []),
    ("pattern", "0.77", {}, []),
    ("pattern", "f(n) = { f(n - 1), f(n - 4) }; f(n)", {"to": 200}, ["--to", "200"]),
    ("nash", "(1, 1) (0, 0); (0, 0) (0, 0)", {"all": True}, ["--all"]),
    ("nash", "1 1; 1 1", {"all": True}, ["--all"]),
    ("nash", "random[2, 5]", {"seed": 3}, ["--seed", "3"]),
    ("nash", "1 0; 0 1", {"check": [[1, 0], [1, 0]]}, ["--check", "[[1, 0], [1, 0]]"]),
    (
        "learn",
        "biased_rps",
        {"noise": 0.1, "steps": 50, "trials": 2, "divergence": ["kl", "alpha"], "seed": 2},
        ["--noise=0.1", "--steps=50", "--trials=2", "--divergence=kl,alpha", "--seed=2"],
    ),
]


def undeclared(result):
    """The fields of a result, and of those within it, that their classes do not declare."""
    if isinstance(result, list):
        return [name for item in result for name in undeclared(item)]
    if not isinstance(result, Record):
        return []
    names = list(result.to_dict())
    missing = [name for name in names if not hasattr(type(result), name)]
    return missing + undeclared([getattr(result, name) for name in names])


@pytest.mark.parametrize(("name", "source", "keywords", "flags"), CALLS)
def test_results_have_the_fields_of_the_json(command, name, source, keywords, flags):
    result = getattr(outplay, name)(source, **keywords)
    assert json.loads(json.dumps(result.to_dict())) == command(name, source, "--json", *flags)
    assert undeclared(result) == []
    if name in ("solve", "table", "pattern"):
        assert f"{result}\n" == command(name, source, *flags)


def test_the_catalogue_and_the_version(command):
    assert [game.to_dict() for game in outplay.games()] == command("games", "--json")
    assert command("--version") == f"outplay {outplay.__version__}\n"


def test_the_command_does_not_load_numpy():
    script = "import sys, outplay.__main__; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["solve", "nim(3"], 2), (["--wrong"], 2), (["learn", "rps", "--timeout", "0"], 1)],
)
def test_the_command_fails_with_its_status(program, arguments, status):
    done = subprocess.run([program, *arguments], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout, done.stderr[:6]) == (status, "", "error:")
