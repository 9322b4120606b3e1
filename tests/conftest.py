import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from tokenizer import real
from tokenizer.errors import InputError

# The tests start many processes. Without bytecode files, each would compile all its imports again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def unavailable():
    """Call it when a browser or the network is missing: that skips on a user's machine and fails in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def mergelab():
    """Runs the command in a process of its own, as a user would."""

    def run(*arguments, stdin=b"", env=None):
        command = [sys.executable, "-m", "tokenizer", *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, env=os.environ | (env or {}), check=False
        )
        return subprocess.CompletedProcess(
            command, done.returncode, done.stdout.decode(), done.stderr.decode()
        )

    return run


@pytest.fixture(scope="session")
def gpt2(unavailable):
    try:
        return real.load(real.hub.download("gpt2"))
    except InputError as error:
        unavailable(f"The Hugging Face Hub is out of reach: {error}")
