"""The lab, run from top to bottom: as it is handed out, and as students fill it in."""

import ast
import json
from pathlib import Path

import pytest

CELLS = json.loads((Path(__file__).parents[1] / "notebooks/bpe-lab.ipynb").read_text("utf-8"))["cells"]
CODE = {cell["id"]: "".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code"}
BLANK = "# Your code here."
COUNT_ONCE = "counts.update(pairwise(tokens))"
COUNT_ALL = "for pair in pairwise(tokens): counts[pair] += dictionary[tokens]"


def run(*edits, until=None):
    """The notebook's variables, and each cell's output as HTML. An edit is (cell, old text, new text)."""
    names, shown, code = {}, {}, dict(CODE)
    for cell, old, new in edits:
        assert old in code[cell]
        code[cell] = code[cell].replace(old, new)
    for cell, source in code.items():
        exec(source, names)
        last = ast.parse(source).body[-1]
        value = eval(ast.unparse(last), names) if isinstance(last, ast.Expr) else None
        if hasattr(value, "_repr_html_") and not until:
            shown[cell] = value._repr_html_()
        if cell == until:
            break
    return names, shown


def test_it_is_handed_out_without_outputs():
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in CELLS)


def test_from_top_to_bottom_it_shows_what_its_text_says(capsys):
    lab, shown = run()
    assert capsys.readouterr().out.count("Not written yet") == 3
    assert lab["my_rules"][:4] == [("n", "e"), ("ne", "w"), ("l", "o"), ("lo", "w")]
    assert lab["my_report"].right
    assert (lab["bug_report"].first_wrong, lab["bug_report"].cause) == (1, "words_once")
    assert "Wrong at merge 1" in shown["bug"]
    assert "<iframe" in shown["replay"]

    assert lab["best_pairs"].groupby("algorithm")["pair"].first().tolist() == ["n + e", "i + d"]
    tokens = {name: set(row.split()) for name, row in lab["learned"]["longer tokens"].items()}
    assert [len(each) for each in tokens.values()] == [8, 8, 8]
    assert [each & {"ne", "new"} for each in tokens.values()] == [{"ne", "new"}, set(), {"new"}]
    assert lab["learned"]["corpus length in tokens"].tolist() == [66, 104, 39]
    assert lab["cuts"].loc["lowly"].tolist() == ["low l [UNK]", "[UNK]", "low l [UNK]"]


@pytest.mark.parametrize(
    ("mended", "verdict"),
    [
        ([(COUNT_ONCE, COUNT_ALL)], (False, "tie_rule")),
        ([(COUNT_ONCE, COUNT_ALL), ("strict=True", "strict=False")], (True, None)),
        ([(COUNT_ONCE, COUNT_ALL), ("sorted(counts)", "counts")], (True, None)),
    ],
)
def test_the_planted_bugs_come_out_one_after_the_other(mended, verdict):
    report = run(*(("bug", *edit) for edit in mended), until="bug")[0]["bug_report"]
    assert (report.right, report.cause) == verdict


def test_a_students_own_function_is_the_one_that_is_checked(capsys):
    right = "return Counter(p for word, n in dictionary.items() for p in list(pairwise(word)) * n)"
    assert run(("count", BLANK, right), until="check")[0]["my_report"].right
    assert "It passes" in capsys.readouterr().out
    wrong = "return Counter(pair for tokens in dictionary for pair in pairwise(tokens))"
    assert run(("count", BLANK, wrong), until="check")[0]["my_report"].cause == "words_once"
    assert "it should give" in capsys.readouterr().out
