"""The lessons on using a trained tokenizer. Each function gives the screens of one lesson."""

from mergelab.recipes import CUSTOM, Source
from mergelab.teaching.lessons.scenes import LessonMerges
from mergelab.teaching.lessons.screen import Examples, Screen, card, numbers, one_of, worded
from mergelab.views.chips import Chips
from mergelab.views.html import Html, el
from mergelab.views.segment.decoding import decoding
from mergelab.views.segment.exercises import EXAMPLES
from mergelab.views.trace import trace_scene
from mergelab.views.vocabulary.contents import LONG_WORD, count_of, length_plot
from tokenizer.encoding import exercises
from tokenizer.encoding.segmenting import Firing


def rules_in_order(example: Examples) -> list[Screen]:
    classic, word = example("classic"), "lowest"
    steps = [each for each in classic.log.tokenizer().segment(word).steps if isinstance(each, Firing)]
    leftmost = next(each for each in steps if each.gaps == [1])
    first, front = (classic.chips.pair(each.left, each.right) for each in (steps[0], leftmost))
    tiny, short = example(Source(CUSTOM, "bc 3\nab 2"), marker="none"), "abc"
    by_rules, by_length, bare = (
        tiny.split(short, "merges"),
        tiny.split(short, "longest"),
        tiny.split(short, step=0),
    )
    facts: dict[str, object] = {
        "word": short,
        "rules": by_rules,
        "longest": by_length,
        "first": tiny.made(1),
        "second": tiny.made(2),
    }
    vocabulary = " ".join(tiny.log.vocabulary())
    return [
        Screen(
            {"word": word, "pair": first, "rank": steps[0].rank, "front": front, "later": leftmost.rank},
            classic.rules(),
            one_of(first, front),
            classic.trace(word, "merges"),
            classic.link("segment", text=word, detail="trace"),
        ),
        Screen(
            facts,
            tiny.rules(),
            one_of(by_rules, by_length, bare),
            tiny.trace(short, "merges"),
            tiny.link("segment", text=short, detail="trace"),
        ),
        Screen(
            facts,
            tiny.vocabulary(),
            one_of(by_length, by_rules, bare),
            tiny.trace(short, "longest"),
            tiny.link(
                "segment", text=short, detail="rules", kind="vocabulary", rules=vocabulary, sample=short
            ),
        ),
    ]


def what_is_compressed(example: Examples) -> list[Screen]:
    english, classic, common, rare = example("english"), example("classic"), "because", "fox"
    log, model = english.log, english.log.tokenizer()
    lengths = {word: len(model.segment(word).tokens) for word in (common, rare)}
    shorter, longer = sorted(lengths, key=lengths.__getitem__)
    spelled, size = model.encode(LONG_WORD), len(classic.log.vocabulary())
    return [
        Screen(
            {
                "merges": log.steps,
                "common": common,
                "rare": rare,
                "often": count_of(log, common),
                "seldom": count_of(log, rare),
                "first": english.split(common),
                "second": english.split(rare),
            },
            card(el("code", common), el("code", rare)),
            one_of(el("code", shorter), el("code", longer)),
            length_plot(english.run, [common, rare]),
            english.link("vocabulary", search=f"{common} {rare}"),
        ),
        Screen(
            {"size": len(log.vocabulary()), "n": len(spelled.tokens)},
            card(el("code", LONG_WORD)),
            numbers(spelled.unknown, 1, len(spelled.tokens)),
            english.trace(LONG_WORD, "merges"),
            english.link("segment", text=LONG_WORD, detail="trace"),
        ),
        Screen(
            {
                "words": len(classic.log.words),
                "merges": classic.log.steps,
                "alphabet": len(classic.log.alphabet),
                "size": size,
                "start": classic.log.lengths[0],
                "end": classic.log.lengths[-1],
            },
            classic.dictionary(0),
            numbers(size, len(classic.log.words), classic.log.steps),
            LessonMerges(classic.run, beside="tokens"),
            classic.link("merges", classic.log.steps),
            classic.log.steps,
        ),
    ]


def getting_it_back(example: Examples) -> list[Screen]:
    classic, words, strange = example("classic"), ["lowest", "low"], ["stow", "low"]
    lineup = classic.lineup()

    def encoded(name: str, text: list[str]) -> tuple[Html, Html]:
        """The tokens, and what they decode to."""
        method = lineup.methods[name]
        tokens = [token for word in text for token in method.segment(word).tokens]
        return method.chips.row(tokens), el("code", method.decode(tokens))

    def misread(name: str, text: list[str]) -> list[Html]:
        pieces = [token.data.decode() for word in text for token in lineup.methods[name].segment(word).tokens]
        return [el("code", between.join(pieces)) for between in ("", " ")]

    written, sentence = EXAMPLES["vocabulary"]
    jet = exercises.from_vocabulary(written, "start")
    jet_chips, encoding = Chips(jet.settings), jet.encode(sentence)
    pieces, text = encoded("wordpiece", words)
    spelled, whole = encoded("mixed", strange)
    lossy, lost = encoded("wordpiece", strange)
    return [
        Screen(
            {"result": text},
            card(pieces),
            one_of(text, *misread("wordpiece", words)),
            decoding(lineup, " ".join(words), ("wordpiece", "bpe", "char")),
            classic.link("segment", text=" ".join(words), detail="decode"),
        ),
        Screen(
            {
                "result": el("code", jet.decode(encoding.ids)),
                "n": len(encoding.trace),
                "tokens": len(encoding.tokens),
            },
            card(jet_chips.row(encoding.pieces)),
            numbers(len(encoding.trace), len(encoding.tokens), 1),
            trace_scene(encoding.trace[0], "longest", jet, jet_chips, "likelihood"),
            classic.link("segment", detail="rules", kind="vocabulary"),
        ),
        Screen(
            {"whole": whole, "lost": lost},
            card(spelled, lossy),
            worded("first", "first", "second", "both"),
            decoding(lineup, " ".join(strange), ("mixed", "wordpiece", "bytes")),
            classic.link("segment", text=" ".join(strange), detail="decode"),
        ),
    ]
