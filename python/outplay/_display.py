"""Pictures and HTML tables, for notebooks."""

import base64
import html
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from ._arguments import File


@dataclass(frozen=True, repr=False)
class Figure:
    """A plot, which displays by itself in a notebook."""

    data: bytes
    """The contents of its file."""
    format: str
    """`"png"` or `"svg"`."""

    def __repr__(self) -> str:
        return f"<Figure: {self.format}, {len(self.data)} bytes>"

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None


def figure(draw: Callable[[File], None], file: File | None) -> Figure:
    """What `draw` writes to `file`, or else to a PNG file that is not kept."""
    if file is None:
        with tempfile.TemporaryDirectory() as folder:
            return figure(draw, Path(folder, "plot.png"))
    draw(file)
    return Figure(Path(file).read_bytes(), Path(file).suffix[1:].lower())


def html_image(png: Figure) -> str:
    """An element that holds the picture."""
    return f'<img alt="plot" src="data:image/png;base64,{base64.b64encode(png.data).decode()}">'


def html_table(headings: Iterable[object], rows: Iterable[Iterable[object]], note: str = "") -> str:
    """A table whose first column heads its rows, with a `note` below."""

    def row(cells: Iterable[object], tag: str) -> str:
        first, *rest = (html.escape("" if cell is None else str(cell)) for cell in cells)
        return f"<tr><th>{first}</th>{''.join(f'<{tag}>{cell}</{tag}>' for cell in rest)}</tr>"

    body = "".join(row(cells, "td") for cells in rows)
    table = f"<table><thead>{row(headings, 'th')}</thead><tbody>{body}</tbody></table>"
    return f"{table}<p>{html.escape(note)}</p>" if note else table
