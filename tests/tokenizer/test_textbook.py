import pytest
from hypothesis import given
from hypothesis import strategies as st

from tokenizer import textbook, train

WORDS = st.dictionaries(st.text("ab가c", min_size=1, max_size=8), st.integers(1, 9), min_size=1, max_size=6)


@pytest.mark.parametrize(
    ("algorithm", "score"), [("bpe", textbook.count_pairs), ("wordpiece", textbook.ratios)]
)
@given(words=WORDS, merges=st.integers(0, 30), data=st.data())
def test_the_textbook_agrees_with_the_engine(algorithm, score, words, merges, data):
    log = train(words, algorithm=algorithm, marker="end", merges=merges)
    rules = textbook.train(words, merges, score)
    assert rules == [(event.left, event.right) for event in log.events]
    new = data.draw(st.text("".join(words), min_size=1, max_size=12))
    assert list(textbook.encode(new, rules)) == log.tokenizer().encode(new, "merges").tokens
