"""Results kept between starts, in the user's cache folder or in `MERGELAB_CACHE`. All can be made again."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path


def folder() -> Path:
    return Path(os.environ.get("MERGELAB_CACHE") or user_cache_path("mergelab"))


def read(name: str) -> bytes | None:
    try:
        return (folder() / name).read_bytes()
    except OSError:
        return None


def write(name: str, data: bytes) -> None:
    """Whole or not at all. Where nothing may be written, the next start makes it again."""
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True)
        partial = folder() / f"{name}.{secrets.token_hex(4)}"
        partial.write_bytes(data)
        partial.replace(folder() / name)
