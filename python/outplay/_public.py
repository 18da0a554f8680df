"""Every public name of the package."""

from ._arguments import Limits, Reading
from ._catalogue import BuiltinGame, games
from ._count import Count, count
from ._display import Figure
from ._errors import Error, InputError, LimitError
from ._eval import eval  # noqa: F401
from ._learn import Comparison, Run, Settings, TracePoint, gap, learn
from ._learner import Learner
from ._nash import Assessment, Equilibria, Profile, nash
from ._pattern import Pattern, Survey, pattern
from ._play import Hint, Match, play
from ._quotient import Quotient, quotient
from ._rules import Position, Rules, impartial, partizan, scoring
from ._smooth import Box, Simplex, SmoothGame
from ._solve import Answer, Move, solve, solve_each
from ._table import Axis, Table, table
from ._tree import InfoSet, Tree
from ._value import Value

# `eval` is left out, so that `from outplay import *` does not hide Python's own.
__all__ = [
    "Answer",
    "Assessment",
    "Axis",
    "Box",
    "BuiltinGame",
    "Comparison",
    "Count",
    "Equilibria",
    "Error",
    "Figure",
    "Hint",
    "InfoSet",
    "InputError",
    "Learner",
    "LimitError",
    "Limits",
    "Match",
    "Move",
    "Pattern",
    "Position",
    "Profile",
    "Quotient",
    "Reading",
    "Rules",
    "Run",
    "Settings",
    "Simplex",
    "SmoothGame",
    "Survey",
    "Table",
    "TracePoint",
    "Tree",
    "Value",
    "count",
    "games",
    "gap",
    "impartial",
    "learn",
    "nash",
    "partizan",
    "pattern",
    "play",
    "quotient",
    "scoring",
    "solve",
    "solve_each",
    "table",
]
