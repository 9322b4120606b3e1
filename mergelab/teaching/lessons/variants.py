"""The lessons on other scores and other units. Each function gives the screens of one lesson."""

from fractions import Fraction

from mergelab.teaching.lessons.scenes import LessonGains, LessonJudges, LessonMerges
from mergelab.teaching.lessons.screen import Examples, Screen, card, numbers, worded
from mergelab.views import working
from mergelab.views.compare.judges import REFERENCE_STEP
from mergelab.views.html import el
from mergelab.views.segment.korean import side_by_side
from tokenizer.merging.judging import disagreements
from tokenizer.settings import CHOICES
from tokenizer.text.display import show_score
from tokenizer.text.words import spell

THRESHOLD = 10


def wordpiece(example: Examples) -> list[Screen]:
    bare, step = example("classic", marker="none"), REFERENCE_STEP
    by_ratio = bare.log.candidates(step, algorithm="wordpiece")
    frequent = next(each for each in by_ratio if each.pair == bare.log.merges[step].pair)
    judges = LessonJudges(bare.run, "wordpiece", disagreements(bare.log, "wordpiece", 1, lambda *_: None))
    count, left, right = frequent.count, frequent.left_count, frequent.right_count

    free = example("classic", algorithm="likelihood", marker="none")
    stopped = example("classic", algorithm="likelihood", marker="none", min_gain=THRESHOLD)
    gains = [
        el("span", el("span.aside", f"{each.step}. "), show_score(each.score)) for each in free.log.events
    ]
    marked, word = example("classic", algorithm="wordpiece"), "lowest"
    return [
        Screen(
            {
                "pair": bare.pair(frequent),
                "working": working.fraction(frequent),
                "left": left,
                "right": right,
                "n": count,
            },
            bare.dictionary(step),
            numbers(frequent.score, Fraction(count, left + right), Fraction(count, count * count)),
            bare.dictionary(step, frequent),
            bare.link("compare", step),
            step,
        ),
        Screen(
            {
                "frequent": bare.pair(frequent),
                "pair": bare.pair(by_ratio[0]),
                "working": working.fraction(by_ratio[0]),
            },
            bare.dictionary(step),
            bare.best_of([*by_ratio[:2], frequent]),
            judges,
            bare.link("compare", step),
            step,
        ),
        Screen(
            {
                "threshold": THRESHOLD,
                "n": stopped.log.steps,
                "next": show_score(stopped.log.candidates(limit=1)[0].score),
            },
            card(gains),
            numbers(stopped.log.steps, stopped.log.steps + 1, free.log.steps),
            LessonGains(stopped.run),
            stopped.link("merges", stopped.log.steps),
            stopped.log.steps,
        ),
        Screen(
            {"word": word, "result": marked.split(word)},
            card(marked.split(word)),
            worded("bert", "gpt2", "bert", "t5"),
            marked.trace(word, "longest"),
            marked.link("models", text=word, model="bert"),
        ),
    ]


def korean(example: Examples) -> list[Screen]:
    syllables, jamo, in_bytes = examples = [example("verbs", unit=unit) for unit in CHOICES["unit"]]
    word, first = "곤다", jamo.log.candidates(0)
    sizes = {unit: len(spell(word, unit, "none")) for unit in CHOICES["unit"]}
    unknown = [each.log.tokenizer().encode(word).unknown for each in examples]
    return [
        Screen(
            {"word": word, "result": syllables.split(word), "unknown": unknown[0]},
            syllables.dictionary(0),
            numbers(unknown[0], 0, len(word)),
            LessonMerges(syllables.run, word, beside="watch"),
            syllables.link("merges", text=word),
        ),
        Screen(
            {
                "pair": jamo.pair(first[0]),
                "token": jamo.made(1),
                "sum": working.count_sum(jamo.log, jamo.log.state(0), first[0]),
                "word": word,
                "result": jamo.split(word),
            },
            jamo.dictionary(0),
            jamo.best_of(first[:3]),
            LessonMerges(jamo.run, beside="candidates"),
            jamo.link("merges", text=word),
        ),
        Screen(
            {"word": word, "alphabet": len(in_bytes.log.alphabet), "token": in_bytes.made(1), **sizes},
            card(el("code", word)),
            numbers(sizes["byte"], sizes["char"], sizes["jamo"]),
            side_by_side(word, [each.run for each in examples]),
            syllables.link("segment", text=word, detail="korean"),
        ),
    ]
