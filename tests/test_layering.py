"""Three floors, and imports point down."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SERVING = {"pages", "streamlit", "starlette", "uvicorn", "threading", "concurrent", "multiprocessing"}
#: The engine reaches up in these places only: for notebooks, a verdict's words, and the command.
REACHING_UP = {"__repr__", "_repr_html_", "headline", "remarks", "__main__"}


def imports(node, inside):
    """Each imported package, with the function that imports it, or else the module."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from ((alias.name.partition(".")[0], inside) for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            yield child.module.partition(".")[0], inside
        else:
            yield from imports(child, child.name if isinstance(child, ast.FunctionDef) else inside)


def importers(floor, packages):
    return {
        (file.relative_to(ROOT).as_posix(), inside)
        for file in (ROOT / floor).rglob("*.py")
        for package, inside in imports(ast.parse(file.read_text("utf-8")), file.stem)
        if package in packages
    }


def test_the_views_know_nothing_of_a_server():
    assert importers("pages", {"streamlit"})
    assert importers("mergelab", SERVING) == set()


def test_nothing_of_streamlit_remains_below_the_pages():
    for file in (ROOT / "mergelab").rglob("*.*"):
        if file.suffix in (".py", ".js", ".css"):
            assert not re.search(r"st-key|data-testid=.st|\.st[A-Z]", file.read_text("utf-8")), file


def test_the_engine_reaches_up_only_lazily():
    assert importers("tokenizer", {"pages", "streamlit", "altair"}) == set()
    assert {inside for _, inside in importers("tokenizer", {"mergelab"})} == REACHING_UP


def test_the_textbook_stands_alone():
    source = ast.parse((ROOT / "tokenizer/textbook.py").read_text("utf-8"))
    assert {package for package, _ in imports(source, "")} <= sys.stdlib_module_names


def test_the_shared_browser_code_knows_no_host():
    for file in (ROOT / "mergelab/browser").glob("*.js"):
        assert not [
            word for word in ("./host/", "./file/", "fetch(", "st-key") if word in file.read_text("utf-8")
        ]


HEAVY = {"streamlit", "altair", "pandas", "wordfreq", "tokenizers", "huggingface_hub", "vl_convert"}
NOTEBOOK = "log = tokenizer.train('a b ab'); log._repr_html_(); log.tokenizer().encode('ab')._repr_html_()"


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("", HEAVY | {"mergelab"}),
        ("import mergelab.cli, mergelab.recipes", HEAVY),
        (NOTEBOOK, {"streamlit", "pages", "vl_convert"}),
    ],
    ids=["engine", "command and worker", "notebook"],
)
def test_what_is_never_imported(code, unwanted):
    command = [sys.executable, "-c", f"import sys, tokenizer\n{code}\nprint(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert "tokenizer.training" in loaded
    assert unwanted.isdisjoint(loaded)


def test_training_and_encoding_need_no_checker():
    for folder in ("merging", "unigram", "encoding", "text", "typed"):
        for file in (ROOT / "tokenizer" / folder).rglob("*.py"):
            assert "tokenizer.checking" not in file.read_text("utf-8"), file
