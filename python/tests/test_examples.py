"""The manual's examples and the notebooks."""

import doctest
import re

import nbclient
import nbformat
import pytest


def test_the_manual(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = re.sub(r"(?m)^```.*", "", (root / "docs/python.md").read_text())
    examples = doctest.DocTestParser().get_doctest(page, {}, "docs/python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted > 20 and not failed


@pytest.mark.parametrize(("name", "plots"), [("combinatorial-games", 3), ("apmd", 4)])
def test_a_notebook_runs_and_displays_tables_and_plots(root, name, plots):
    notebook = nbformat.read(root / f"examples/notebooks/{name}.ipynb", as_version=4)
    nbclient.execute(notebook)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [str(output.data) for output in outputs if output.output_type == "execute_result"]
    assert sum("image/png" in data for data in shown) == plots
    assert any("<table>" in data for data in shown)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


def test_a_notebook_shows_a_bar_and_takes_it_away():
    drawn = []

    class Watcher(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            drawn.extend(message["content"].get("data", {}).get("text/html", "").splitlines())
            return super().process_message(message, *rest)

    code = """
import contextlib, outplay._progress
outplay._progress.QUIET = 0
with contextlib.suppress(outplay.LimitError):
    outplay.learn("rps", steps=1e12, timeout=1)
"""
    notebook = Watcher(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])).execute()
    assert drawn and all(bar.startswith("<progress value=") for bar in drawn)
    assert [output.data["text/html"] for output in notebook.cells[0].outputs] == [""]
