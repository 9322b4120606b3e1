"""Keeps what was worked out from built-in corpora between starts. Nothing that a user typed is kept."""

import ast
import os
import platform
import sys
import threading
from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import mergelab
from mergelab import disk
from mergelab.recipes import CUSTOM, Recipe

ROOT = Path(mergelab.__file__).parents[1]
#: All that the engine uses to read and train on a built-in corpus.
LIBRARIES = ("numpy", "regex", "wordfreq")

# Python 3.11 can fail when two threads are in `ast.parse` at once, as they are when a server starts.
_parsing = threading.Lock()


def may_keep(function: Callable[..., object], arguments: Sequence[object]) -> bool:
    """Whether a call holds built-in corpora and plain settings, and no text."""
    return function.__module__.startswith("mergelab.") and all(map(_is_public, arguments))


def read(function: Callable[..., object], key: str) -> bytes | None:
    return disk.read(_name(function, key))


def write(function: Callable[..., object], key: str, result: bytes) -> None:
    disk.write(_name(function, key), result)


def _is_public(argument: object) -> bool:
    if not isinstance(argument, Recipe):
        return argument is None or isinstance(argument, int) or argument == ""
    settings = argument.settings
    typed = settings.force or settings.pattern or settings.special_tokens
    return argument.source.name != CUSTOM and not typed


def _name(function: Callable[..., object], key: str) -> str:
    limits = sorted(each for each in os.environ.items() if each[0].startswith("MERGELAB_MAX_"))
    with _parsing:
        code = fingerprint(function.__module__)
    call = (code, function.__qualname__, key, limits)
    return f"{sha256(repr(call).encode()).hexdigest()[:40]}.pickle"


@cache
def fingerprint(module: str, root: Path = ROOT) -> str:
    """Of all that decides what this module's functions return: code, data, libraries and Python."""
    engine = root / "tokenizer"
    files = {
        file
        for file in engine.rglob("*.*")
        if not {"__pycache__", "messages"} & set(file.relative_to(engine).parts)
    }
    _add_with_imports(module, root, files)
    contents = [
        (file.relative_to(root).as_posix(), sha256(file.read_bytes()).hexdigest())
        for file in sorted(files)
        if file.is_file()
    ]
    around = [sys.version, platform.machine(), *map(version, LIBRARIES)]
    return sha256(repr((module, contents, around)).encode()).hexdigest()


def _add_with_imports(module: str, root: Path, files: set[Path]) -> None:
    path = root.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    if not module.startswith("mergelab") or file in files or not file.is_file():
        return
    files.add(file)
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            for name in (str(node.module), *(f"{node.module}.{each.name}" for each in node.names)):
                _add_with_imports(name, root, files)
        elif isinstance(node, ast.Import):
            for each in node.names:
                _add_with_imports(each.name, root, files)
