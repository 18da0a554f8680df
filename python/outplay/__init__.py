"""A game-theory engine: type the rules, get perfect play.

>>> import outplay
>>> outplay.solve("nim(3, 4, 5)").moves[0].to
'nim(1, 4, 5)'

`solve`, `table`, `pattern`, `count`, `quotient`, `eval` and `play` are for combinatorial games, and
`nash` and `learn` for matrices and game trees. Their keywords are the flags of the `outplay`
command, and the attributes of their results are its JSON fields.
"""

import importlib
from typing import TYPE_CHECKING

from . import _engine

__version__: str = _engine.VERSION

if TYPE_CHECKING:
    from ._eval import eval as eval
    from ._public import *
else:
    # The names are imported on first use, so that the command starts without loading numpy.
    def _load() -> dict[str, object]:
        public = importlib.import_module("._public", __name__)
        names = ["__all__", "eval", *public.__all__]
        globals().update({name: getattr(public, name) for name in names})
        return globals()

    def __getattr__(name: str) -> object:
        if (name.startswith("_") and name != "__all__") or name not in _load():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return [*_load()]
