"""What several test files use."""

import json
import subprocess
import sysconfig
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def program():
    """The `outplay` command that the package installed."""
    return Path(sysconfig.get_path("scripts"), "outplay")


@pytest.fixture(scope="session")
def command(program):
    """Runs the command, and gives what it prints; parsed, if that is JSON."""

    def run(*arguments):
        done = subprocess.run([program, *arguments], capture_output=True, text=True, check=True)
        return json.loads(done.stdout) if "--json" in arguments else done.stdout

    return run
