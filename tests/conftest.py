import gc
import io
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from mergelab import cli
from tokenizer import real
from tokenizer.errors import InputError

# The tests start many processes. Without bytecode files, each would compile all its imports again.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """All that the tests import stays to the end, so the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def unavailable():
    """Call it when a browser or the network is missing: that skips on a user's machine and fails in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture
def mergelab(monkeypatch):
    """Runs the command in this process, on streams whose code page has no Korean, as on Windows."""

    def run(*arguments, stdin=b""):
        out, errors, code = io.BytesIO(), io.BytesIO(), 0
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["mergelab", *map(str, arguments)])
            streams = {"stdin": io.BytesIO(stdin), "stdout": out, "stderr": errors}
            for name, stream in streams.items():
                patch.setattr(sys, name, io.TextIOWrapper(stream, "ascii", newline="", write_through=True))
            try:
                cli.main()
            except SystemExit as stopped:
                code = stopped.code
            return subprocess.CompletedProcess(
                arguments, code, out.getvalue().decode(), errors.getvalue().decode()
            )

    return run


@pytest.fixture(scope="session")
def gpt2(unavailable):
    try:
        return real.load(real.hub.download("gpt2"))
    except InputError as error:
        unavailable(f"The Hugging Face Hub is out of reach: {error}")
