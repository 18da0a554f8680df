"""Long work: Ctrl-C, other threads, and progress."""

import os
import signal
import subprocess
import threading
import time

import outplay
import pytest
from outplay import _progress

PATIENCE = 15
"""A timeout that only work which missed its signal reaches."""


@outplay.impartial
def endless(n):
    yield from (endless(n + k) for k in (1, 2))


SLOW = "f(n) = { f(n - k) for k in 1..n if is_prime(n * k + 1) }"
LONG = {
    "a search": lambda **limits: outplay.solve(f"{SLOW}; f(10**6)", **limits),
    "a batch": lambda **limits: next(outplay.solve_each([f"{SLOW}; f(10**6)"], **limits)),
    "an expression": lambda **limits: outplay.eval(f"{SLOW}; nimber(f(10**6))", **limits),
    "a board": lambda **limits: outplay.solve("domineering(8, 8)", **limits),
    "a heap": lambda **limits: outplay.solve("octal[0.6](10**8)", **limits),
    "a table": lambda **limits: outplay.table(f"{SLOW}; f(n)", to=1e6, **limits),
    "a pattern": lambda **limits: outplay.pattern("0.6", to=1e9, **limits),
    "equilibria": lambda **limits: outplay.nash(*["random[2, 18]"] * 2, all=True, **limits),
    "learning": lambda **limits: outplay.learn("rps", steps=1e12, trials=2, **limits),
    "rules": lambda **limits: outplay.solve(endless(0), **limits),
    "a gradient": lambda **limits: outplay.learn(
        outplay.SmoothGame(lambda x: [-x], [2]), steps=1e12, **limits
    ),
}


@pytest.mark.parametrize("work", LONG.values(), ids=LONG)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_work(work):
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    started = time.monotonic()
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            work(timeout=PATIENCE)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
    assert time.monotonic() - started < PATIENCE


@pytest.mark.parametrize("name", ["a search", "learning"])
def test_a_progress_function_sees_the_count_rise_and_may_raise(name):
    seen, enough = [], StopIteration()

    def watch(unit, done, total):
        seen.append(done)
        if done > seen[0]:
            raise enough

    with pytest.raises(StopIteration) as caught:
        LONG[name](progress=watch, timeout=PATIENCE)
    assert caught.value is enough


@pytest.mark.parametrize(("wanted", "shown"), [(True, True), (None, False), (False, False)])
def test_a_bar_goes_to_a_pipe_only_if_asked_for(capsys, monkeypatch, wanted, shown):
    monkeypatch.setattr(_progress, "QUIET", 0)
    with pytest.raises(outplay.LimitError):
        LONG["learning"](progress=wanted, timeout=0.5)
    out, err = capsys.readouterr()
    assert (out, "of 2,000,000,000,000 steps" in err) == ("", shown)


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal to another process")
def test_ctrl_c_ends_the_command(program):
    with subprocess.Popen(
        [program, "solve", "-"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        process.stdin.write(b"nim(1)\n")
        process.stdin.flush()
        assert process.stdout.readline().startswith(b"position")
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == -signal.SIGINT
