"""Training time, from text to finished log, beside Hugging Face's trainer and subword-nmt."""

import io
import math
import time
from collections.abc import Callable
from contextlib import redirect_stderr
from functools import partial
from statistics import median

from subword_nmt.learn_bpe import learn_bpe
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from benchmarks.report import show
from tokenizer import train

ROUNDS = 7


def run(text: str) -> None:
    for merges in (1000, 8000, 20_000):
        ours = partial(train, text, merges=merges, marker="none")
        size = len(ours().vocabulary())
        rivals: dict[str, Callable[[], object]] = {
            "BPE": ours,
            "Hugging Face": partial(_hugging_face, text.splitlines(), size),
            "WordPiece": partial(ours, algorithm="wordpiece"),
        }
        if merges == 1000:
            rivals["likelihood"] = partial(ours, algorithm="likelihood")
        # In turn, so that a slow moment of the machine hits all alike.
        rounds = [{name: seconds(call) for name, call in rivals.items()} for _ in range(ROUNDS)]
        times = {name: median(each[name] for each in rounds) for name in rivals}

        label = f"{merges:,} merges:"
        show(f"{label} BPE", times["BPE"], "s")
        show(f"{label} BPE / Hugging Face", times["BPE"] / times["Hugging Face"], "×", most=1.5)
        if merges <= 8000:
            plain = seconds(partial(_subword_nmt, text, merges))
            show(f"{label} subword-nmt / BPE", plain / times["BPE"], "×", least=3)
        show(
            f"{label} WordPiece / BPE",
            times["WordPiece"] / times["BPE"],
            "×",
            most=2 if merges <= 8000 else math.inf,
        )
        gain = times.get("likelihood") or seconds(partial(ours, algorithm="likelihood"))
        show(f"{label} likelihood / BPE", gain / times["BPE"], "×", most=3 if merges == 1000 else math.inf)


def seconds(call: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    call()
    return clock() - started


def _hugging_face(lines: list[str], size: int) -> None:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.train_from_iterator(lines, trainers.BpeTrainer(vocab_size=size, show_progress=False))


def _subword_nmt(text: str, merges: int) -> None:
    with redirect_stderr(io.StringIO()):
        learn_bpe(io.StringIO(text), io.StringIO(), merges)
