"""The lessons on how BPE is trained. Each function gives the screens of one lesson."""

from mergelab.teaching.lessons.scenes import LessonMerges, Substitutions, lettered, substitution
from mergelab.teaching.lessons.screen import Examples, Screen, card, numbers, one_of, worded
from mergelab.views import working
from mergelab.views.html import el
from mergelab.views.segment.rows import plain_rows
from tokenizer.text.tokens import UNKNOWN


def why_subwords(example: Examples) -> list[Screen]:
    classic, word, text = example("classic"), "lowest", "newest lowest"
    lineup, log = classic.lineup(), classic.log
    rows = {name: method.chips.row(method.segment(word).tokens) for name, method in lineup.methods.items()}
    words = card([el("code", each) for each in log.words])
    tokens = {
        name: sum(len(method.segment(each).tokens) for each in text.split())
        for name, method in lineup.methods.items()
    }
    return [
        Screen(
            {"n": len(log.words), "word": word, "result": rows["word"]},
            words,
            one_of(rows["word"], rows["char"], rows["bpe"]),
            plain_rows(lineup, [*log.words[:2], word], ["word"]),
            classic.link("segment", text=f"{log.words[0]} {word}"),
        ),
        Screen(
            {"text": text, "letters": lineup.baselines.size("char"), **tokens},
            card(el("code", text)),
            numbers(tokens["char"], tokens["word"], lineup.baselines.size("char")),
            plain_rows(lineup, text.split(), ["word", "char", "bpe"]),
            classic.link("segment", text=text),
        ),
        Screen(
            {
                "n": log.steps,
                "start": log.lengths[0],
                "end": log.lengths[-1],
                "first": len(log.alphabet),
                "last": len(log.vocabulary()),
            },
            classic.dictionary(0),
            worded("trade", "both_shrink", "trade", "both_grow"),
            LessonMerges(classic.run, beside="length"),
            classic.link("merges"),
        ),
    ]


def compression(example: Examples) -> list[Screen]:
    string = example("aaabdaaabac")
    log, scene = string.log, Substitutions(string.run)
    first, word, once = log.events[0], log.words[0], lettered(log, 1)
    pair, letter = log.candidates(0)[0], once[0]
    from_the_right = word[::-1].replace(first.token, letter)[::-1]
    overlapping = word.replace(first.token + first.right, letter * 2)
    last = lettered(log, log.steps)
    steps = ", ".join(substitution(log, step) for step in range(1, log.steps + 1))
    return [
        Screen(
            {"word": word, "pair": string.pair(pair), "n": pair.count},
            string.dictionary(0),
            string.best_of(log.candidates(0) + log.ranking(log.state(0), min_count=1).top(4)[2:]),
            scene,
            string.link("merges"),
        ),
        Screen(
            {"rule": substitution(log, 1), "result": once, "n": first.count, "made": first.replaced},
            card(el("code", word)),
            one_of(*(el("code", text) for text in (once, from_the_right, overlapping))),
            scene,
            string.link("merges", 1),
            1,
        ),
        Screen(
            {
                "result": last,
                "start": len(word),
                "end": len(last),
                "steps": steps,
                "least": log.settings.min_count,
            },
            card(el("code", once)),
            numbers(len(last), len(lettered(log, 2)), 1),
            scene,
            string.link("merges", log.steps),
            log.steps,
        ),
    ]


def dictionary(example: Examples) -> list[Screen]:
    classic = example("classic")
    log, ranked = classic.log, classic.log.candidates(0)
    best, candidates = ranked[0], LessonMerges(classic.run, beside="candidates")
    holders = log.counts[log.words_at(log.state(0).gaps(best.pair))].tolist()
    ending, inside, unseen = "west", "ester", "lowest"
    return [
        Screen(
            {
                "pair": classic.pair(best),
                "sum": working.count_sum(log, log.state(0), best),
                "words": len(holders),
            },
            classic.dictionary(0),
            numbers(best.count, len(holders), max(holders)),
            classic.dictionary(0, best),
            classic.link("merges"),
        ),
        Screen(
            {"tied": best.tied, "n": best.count, "pair": classic.pair(best)},
            classic.dictionary(0),
            classic.best_of([*ranked[:2], *ranked[best.tied : best.tied + 2]]),
            candidates,
            classic.link("merges"),
        ),
        Screen(
            {
                "token": classic.made(3),
                "ending": ending,
                "inside": inside,
                "first": classic.split(ending, step=3),
                "second": classic.split(inside, step=3),
            },
            classic.dictionary(3),
            worded("ending", "ending", "inside", "both"),
            LessonMerges(classic.run, f"{ending} {inside}", beside="watch"),
            classic.link("merges", 3, text=f"{ending} {inside}"),
            3,
        ),
        Screen(
            {"word": unseen, "n": log.steps, "result": classic.split(unseen)},
            classic.rules(),
            one_of(classic.split(unseen), classic.split(unseen, step=2), classic.chips.row([UNKNOWN])),
            LessonMerges(classic.run, unseen, beside="watch"),
            classic.link("merges", log.steps, text=unseen),
            log.steps,
        ),
    ]


def unseen_tokens(example: Examples) -> list[Screen]:
    love = example("love")
    log, first, third = love.log, love.log.candidates(0)[0], love.log.candidates(2)
    fused = [love.chips(log.tokens[each.left_id].join(log.tokens[each.right_id])) for each in third[:3]]
    word = "log"
    return [
        Screen(
            {
                "pair": love.pair(first),
                "sum": working.count_sum(log, log.state(0), first),
                "word": log.words[-1],
            },
            love.dictionary(0),
            numbers(first.count, first.count - int(log.counts[-1]), len(log.words)),
            LessonMerges(love.run, beside="candidates"),
            love.link("merges"),
        ),
        Screen(
            {"token": love.made(3), "sum": working.count_sum(log, log.state(2), third[0])},
            love.dictionary(2),
            one_of(*fused),
            LessonMerges(love.run, beside="candidates"),
            love.link("merges", 2),
            2,
        ),
        Screen(
            {
                "token": love.made(1),
                "word": word,
                "result": love.split(word, step=3),
                "size": len(log.vocabulary(3)),
                "used": len(log.in_use(3)),
            },
            love.dictionary(3),
            worded("stays", "stays", "goes"),
            LessonMerges(love.run, beside="tokens"),
            love.link("merges", 3, text=word),
            3,
        ),
    ]
