"""Lists that show what Check takes, made of the corpus on screen."""

from mergelab.run import Run
from tokenizer.merging.log import MergeLog
from tokenizer.merging.ranking import Candidate
from tokenizer.text.words import spell
from tokenizer.typed.spellings import typed

#: The length of the list with a mistake, and how far down the ranking that is looked for.
MERGES, CANDIDATES = 3, 50


def placeholder(start: Run) -> str:
    """Two notations, on an early word. The best pairs would give the homework away."""
    settings = start.log.settings
    spelled = (spell(word[:4], settings.unit, settings.word_marker) for word in start.log.words[:CANDIDATES])
    if not (symbols := next((each for each in spelled if len(each) >= 3), None)):
        return ""
    first, second, third = symbols[:3]
    left, right, joined, last = (typed(each, settings) for each in (first, second, first.join(second), third))
    return f"{left} {right}\n{joined} + {last}\n…"


def with_mistake(log: MergeLog) -> str:
    """Right merges, then one that clearly loses. Where all pairs tie, one that is used up comes again."""

    def listed(right: int, last: Candidate) -> str:
        pairs = [*(log.candidates(step, limit=1)[0] for step in range(right)), last]
        tokens = [(log.tokens[pair.left_id], log.tokens[pair.right_id]) for pair in pairs]
        return "\n".join(
            f"{typed(left, log.settings)} {typed(right, log.settings)}" for left, right in tokens
        )

    for step in reversed(range(log.steps)):
        if losers := [pair for pair in log.candidates(step, limit=CANDIDATES) if pair.rank > 1]:
            return listed(step, losers[:5][-1])  # the runner-up might win under another convention
    return listed(log.steps, log.candidates(0, limit=1)[0]) if log.steps else ""
