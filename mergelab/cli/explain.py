"""`mergelab explain`"""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from mergelab.cli.options import AsJson
from mergelab.cli.output import print_json, print_table, progress_bar, spaced
from tokenizer import limits, real
from tokenizer.encoding.segmenting import Firing, Match, Point, Segmented
from tokenizer.errors import InputError
from tokenizer.text.display import visible

FILE_ENDINGS = (".json", ".txt", ".codes", ".bpe")

REMARKS = {
    "codes_end": "Read as codes with a separate </w> marker.",
    "codes_attached": "Read as codes with </w> attached to the last character.",
    "merges_bytes": "Read as byte-level rules, with GPT-2's way to split text.",
    "ids_by_rules": "The file has no ids. These follow its rules; 0 is a symbol that no rule mentions.",
    "ids_like_gpt2": "The file has no ids. These are numbered as GPT-2's are: 256 bytes, then the rules.",
    "vocab_uncased": "The vocabulary has no capitals, so the text is lower-cased.",
    "vocab_cased": "The vocabulary has capitals, so the text keeps its case.",
    "accents_stripped": "The vocabulary has no accents, so they are stripped.",
    "accents_kept": "Accents are kept.",
    "model_type": "There is no trace: only BPE and WordPiece are traced. These are the library's tokens.",
    "differs": "There is no trace: the file does something that is not traced. These are its own tokens.",
}
ROLES = {"added": "an added token", "too_long": "longer than the model's word limit"}


def explain(
    model: Annotated[
        str, typer.Argument(help=f"A Hugging Face name, a tokenizer file, or {', '.join(real.OFFERED)}.")
    ],
    text: Annotated[str, typer.Argument(help="The text to segment.")],
    as_json: AsJson = False,
) -> None:
    """Show how a real model segments TEXT, rule by rule."""
    opened = _open(model)
    result = opened.explain(text)
    if as_json:
        print_json(_as_json(opened, result))
        return
    print(f"{opened.kind}, {opened.size:,} tokens, {len(opened.rules):,} rules")
    for code in filter(None, (*opened.notes, result.untraced)):
        print(REMARKS[code])
    print(f"Normalised: {_line(result.normalized)}\n")
    if result.words:
        print_table(["word", "steps", "tokens"], _rows(result))
        print()
    _print_result(result)


def _open(name: str) -> real.RealModel:
    path = Path(name)
    if name not in real.OFFERED and os.path.exists(name) and not path.is_dir():  # noqa: PTH110 (never raises)
        return real.load(_read(path), path.name)
    if name.endswith(FILE_ENDINGS) or name.startswith((".", "/")):
        raise InputError("real_no_file", name=name)
    with progress_bar("Downloading") as progress:
        return real.load(real.hub.download(name, progress))


def _read(path: Path) -> bytes:
    try:
        limits.check("tokenizer_bytes", path.stat().st_size)
        with path.open("rb") as file:
            return file.read(limits.limit("tokenizer_bytes") + 1)  # a pipe has no size
    except OSError as error:
        raise InputError("unreadable_file", name=str(path), reason=error.strerror) from None


def _rows(result: real.Explanation) -> list[tuple[str, str, str]]:
    """One row a step, for each distinct word."""
    rows = []
    distinct = {(word.word, role): word for word, role in zip(result.words, result.roles, strict=True)}
    for (_, role), word in distinct.items():
        first, *later = [_step_text(step, word) for step in word.steps] or [ROLES.get(role, "")]
        rows.append((visible(word.word), first, spaced(token.text for token in word.tokens)))
        rows += [("", step, "") for step in later]
    return rows


def _step_text(step: Firing | Match | Point, word: Segmented) -> str:
    if isinstance(step, Firing):
        return f"rule {step.rank:,}: {visible(step.left.text)} + {visible(step.right.text)}"
    if isinstance(step, Point):
        return f"point {step.end}: {visible(step.winner.token.text)}, least cost {step.least:.3f}"
    if step.token is None:
        return f"no token fits at {visible(word.symbols[step.start].text)}"
    return f"longest match: {visible(step.token.text)}"


def _print_result(result: real.Explanation) -> None:
    print(f"Tokens ({len(result.ids):,}): {spaced(result.tokens)}")
    print("Ids:", *result.ids)
    if result.dropped:
        print(f"Dropped, as the model lacks them: {spaced(symbol.text for symbol in result.dropped)}")
    for place, tokens in (("before", result.special_before), ("after", result.special_after)):
        if tokens:
            print(f"The model adds {place}:", *(f"{visible(text)} ({number})" for text, number in tokens))
    print(f"Decoded: {_line(result.decoded)}")


def _line(text: str) -> str:
    return spaced(text.split(" "))


def _as_json(model: real.RealModel, result: real.Explanation) -> dict[str, Any]:
    words = [
        {
            "word": word.word,
            "role": role,
            "steps": [_step_json(step) for step in word.steps],
            "tokens": [token.text for token in word.tokens],
        }
        for word, role in zip(result.words, result.roles, strict=True)
    ]
    return {
        "tokens": result.tokens,
        "ids": result.ids,
        "decoded": result.decoded,
        "kind": model.kind,
        "notes": model.notes,
        "normalized": result.normalized,
        "special_before": result.special_before,
        "special_after": result.special_after,
        "dropped": [symbol.text for symbol in result.dropped],
        "untraced": result.untraced,
        "words": words,
    }


def _step_json(step: Firing | Match | Point) -> dict[str, Any]:
    if isinstance(step, Firing):
        return {"rank": step.rank, "left": step.left.text, "right": step.right.text}
    if isinstance(step, Point):
        arc = step.winner
        return {"start": arc.start, "end": arc.end, "token": arc.token.text, "least": step.least}
    return {"start": step.start, "end": step.end, "token": step.token.text if step.token else None}
