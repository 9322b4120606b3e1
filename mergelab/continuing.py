"""Going on with a real model's training, as a job. The worker process imports this."""

from mergelab.recipes import Source
from tokenizer import real
from tokenizer.protocols import Progress
from tokenizer.real.continuing import ContinuedLog


def train(file: bytes, source: Source, merges: int, progress: Progress) -> ContinuedLog:
    return real.continue_training(real.load(file), source.corpus(), merges=merges, progress=progress)
