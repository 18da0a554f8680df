"""The Dask examples, on real clusters of processes on this machine's loopback address."""

import json
import os
import signal
import subprocess
import sys
import time

import outplay
import pytest
from distributed import Client, LocalCluster

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals to other processes")


@pytest.fixture
def cluster():
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(host="127.0.0.1", **settings) as cluster:
        yield cluster


def lines(file):
    return file.read_text().splitlines() if file.exists() else []


def wait_until(condition, job):
    deadline = time.monotonic() + 120
    while not condition():
        assert job.poll() is None and time.monotonic() < deadline
        time.sleep(0.005)


JOBS = {
    "octal_survey": (["--to", "2000"], 511),
    "apmd_grid": (["--steps", "1000", "--seeds", "20"], 360),
}


@pytest.mark.parametrize("name", JOBS)
def test_a_job_outlives_a_stop_and_a_lost_worker(root, tmp_path, cluster, name):
    (flags, tasks), file = JOBS[name], tmp_path / "results.jsonl"
    script = root / f"examples/cluster/{name}.py"
    command = [sys.executable, script, cluster.scheduler_address, "--output", file, *flags]

    with subprocess.Popen(command) as job:
        wait_until(lambda: len(lines(file)) > 5, job)
        job.kill()
    kept = lines(file)[:-1]
    assert len(kept) < tasks - 1
    file.write_text("\n".join([*kept, '{"task": {"cut sh']))

    with subprocess.Popen(command, stdout=subprocess.PIPE) as job:
        wait_until(lambda: len(lines(file)) > len(kept) + 5, job)
        os.kill(next(iter(cluster.workers.values())).pid, signal.SIGKILL)
        assert len(lines(file)) < tasks
        summary = job.communicate(timeout=120)[0]
    assert job.returncode == 0 and lines(file)[: len(kept)] == kept

    found = [json.loads(line) for line in lines(file)]
    assert len(found) == len({str(line["task"]) for line in found}) == tasks
    for task, result in ((line["task"], line["result"]) for line in found):
        if name == "octal_survey":
            assert result == outplay.pattern(task["code"], to=task["to"], threads=1).to_dict()
        else:
            assert result["gap"] == outplay.learn(**task).runs[0].gap
    assert subprocess.run(command, capture_output=True, check=True).stdout == summary


def test_a_job_starts_a_cluster_of_its_own_and_spares_other_files(root, tmp_path):
    command = [sys.executable, root / "examples/cluster/apmd_grid.py", "--seeds=1", "--steps=10"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert len(lines(tmp_path / "apmd-grid.jsonl")) == 18
    (tmp_path / "notes").write_text("not results")
    assert subprocess.run([*command, "--output=notes"], cwd=tmp_path, check=False).returncode
    assert lines(tmp_path / "notes") == ["not results"]


def test_a_game_written_in_python_is_solved_on_workers(cluster):
    @outplay.impartial
    def take(n):
        yield from (take(n - k) for k in (1, 2) if k <= n)

    with Client(cluster) as client:
        answers = client.gather(client.map(outplay.solve, [take(n) for n in range(6)]))
    assert [answer.grundy for answer in answers] == [0, 1, 2, 0, 1, 2]


def test_a_task_that_raises_stops_no_other(root, tmp_path, cluster):
    file, script = tmp_path / "results.jsonl", tmp_path / "job.py"
    script.write_text(
        "import resumable\n"
        "flags = resumable.parser(None, 'unused').parse_args()\n"
        "resumable.run(lambda task: 6 // task['n'], [{'n': n} for n in range(4)], flags)\n"
    )
    command = [sys.executable, script, cluster.scheduler_address, "--output", file]
    environment = {**os.environ, "PYTHONPATH": str(root / "examples/cluster")}
    for done in (0, 3):
        job = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
        assert job.returncode == 1 and f"{done} tasks are done" in job.stderr
        assert 'failed: {"n": 0}: ZeroDivisionError' in job.stderr
        assert sorted(json.loads(line)["result"] for line in lines(file)) == [2, 3, 6]
