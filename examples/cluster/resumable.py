"""Runs tasks on a Dask cluster, and keeps each result in a file as soon as it arrives.

The file has a line of JSON for each task, `{"task": ..., "result": ...}`. A task that has its line
is not run again, so a run that was stopped goes on when it is started again. A task that raises is
reported and has no line: the others go on, and the next run tries it again.
"""

import argparse
import itertools
import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from distributed import Client, as_completed

Task = dict[str, Any]

AHEAD = 1000
"""The most tasks that wait at the scheduler."""


def parser(description: str | None, output: str) -> argparse.ArgumentParser:
    """The flags that every job takes."""
    flags = argparse.ArgumentParser(description=description)
    flags.add_argument("address", nargs="?", help="of a scheduler (default: a local cluster)")
    flags.add_argument("--output", type=Path, default=Path(output), help=f"default: {output}")
    return flags


def key(task: Task) -> str:
    return json.dumps(task, sort_keys=True)


def saved(file: Path) -> dict[str, Any]:
    """The results in `file`, by task. A last line that a stop cut short is removed."""
    data = file.read_bytes() if file.exists() else b""
    whole, _, rest = data.rpartition(b"\n")
    try:
        lines = [json.loads(line) for line in whole.splitlines()]
        results = {key(line["task"]): line["result"] for line in lines}
    except (ValueError, KeyError, TypeError):
        results = None
    if results is None or not b'{"task": '.startswith(rest[:9]):
        sys.exit(f"{file} is not a file of results: name another with --output")
    if rest:
        os.truncate(file, len(data) - len(rest))
    return results


def run(
    work: Callable[[Task], Any], tasks: Iterable[Task], flags: argparse.Namespace
) -> list[tuple[Task, Any]]:
    """Each task with its result, which `work` computes unless the output file has it."""
    results, wanted = saved(flags.output), {key(task): task for task in tasks}
    missing = [task for name, task in wanted.items() if name not in results]
    print(f"{len(wanted) - len(missing)} tasks are done, {len(missing)} to go", file=sys.stderr)
    if missing:
        try:
            with flags.output.open("a") as file, connect(flags.address) as client:
                for task, future in as_they_arrive(client, work, missing):
                    try:
                        result = future.result()
                    except Exception as error:  # noqa: BLE001, a task may raise anything
                        print(f"failed: {key(task)}: {error!r}", file=sys.stderr)
                        continue
                    print(json.dumps({"task": task, "result": result}), file=file, flush=True)
                    results[key(task)] = result
        except KeyboardInterrupt:
            sys.exit("stopped: run the same command again to go on")
    if failed := sum(name not in results for name in wanted):
        sys.exit(f"{failed} of {len(wanted)} tasks failed; the others are in {flags.output}")
    return [(task, results[name]) for name, task in wanted.items()]


def connect(address: str | None) -> Any:
    """A client of the scheduler at `address`, or of a new cluster on this machine."""
    client: Any = Client
    return client(address) if address else client(dashboard_address=None)


def as_they_arrive(
    client: Any, work: Callable[[Task], Any], tasks: list[Task]
) -> Iterable[tuple[Task, Any]]:
    """Each task with its finished future. The tasks of a worker that is lost go to the others."""
    waiting, running = iter(tasks), {}
    arrivals: Any = as_completed
    arrivals = arrivals()

    def submit(count: int) -> None:
        for task in itertools.islice(waiting, count):
            future = client.submit(work, task, pure=False)
            running[future.key] = task
            arrivals.add(future)

    submit(AHEAD)
    for future in arrivals:
        yield running.pop(future.key), future
        submit(1)
