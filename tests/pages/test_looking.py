"""Looking changes nothing: a state machine over a visitor's actions, beside a plain model of it."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from mergelab.recipes import CUSTOM, Recipe, Source
from mergelab.run import train_here
from pages.host import address, overruling
from pages.host.view import View
from tokenizer import Corpus
from tokenizer.settings import Forced

CORPORA = [Source("classic"), Source("hug"), Source(CUSTOM, "hello 9, yellow 3, long 1, bell 7")]
SAVED = Source(CUSTOM, Corpus({"zzz": 3, "quiz": 2}, prepared=("whitespace", False)))
SAVED_OPTIONS = {"marker": "attached", "tie": "oldest", "min_count": 1, "merges": 4}
CHOICES = [
    ("algorithm", "bpe"),
    ("algorithm", "wordpiece"),
    ("tie", "largest"),
    ("tie", None),
    ("marker", "end"),
]


def shown(view):
    return view.page, view.recipe(), view.given("known") if view.page == "segment" else None


class Visitor(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.view = View(page="merges", picked=CORPORA[0])
        self.chosen, self.overruled, self.known, self.orders = {}, {}, {}, {}

    def run(self):
        return train_here(self.view.recipe())[0]

    def own_run(self):
        """The run on screen, told apart without the view's own key."""
        found = self.view.recipe().settings
        return self.view.source.key, found.algorithm, found.word_marker, found.tie

    @rule(source=st.sampled_from(CORPORA))
    def pick(self, source):
        self.view.pick(source)

    @rule(page=st.sampled_from(["merges", "compare", "segment"]))
    def turn_to(self, page):
        self.view.arrive(page)

    @rule(choice=st.sampled_from(CHOICES))
    def choose(self, choice):
        self.view.change(**dict([choice]))
        self.chosen = {name: value for name, value in (self.chosen | dict([choice])).items() if value}

    @rule()
    def open_a_saved_run(self):
        self.view.reopen(SAVED, SAVED_OPTIONS)
        self.known.pop(self.own_run(), None)
        self.overruled.pop(self.own_run(), None)
        assert self.view.recipe() == Recipe.of(SAVED, SAVED_OPTIONS)

    @precondition(lambda self: not self.view.visit and not self.view.kept().force)
    @rule(at_end=st.booleans(), undo=st.booleans())
    def overrule(self, at_end, undo):
        before, run = shown(self.view), self.run()
        step = run.log.steps if at_end else 0
        if len(candidates := run.log.candidates(step)) < 2:
            return
        overruling.force(self.view, run, step, candidates[-1].pair)
        assert self.run().log.merges[step].forced
        if undo:
            overruling.undo(self.view, "all")
            assert shown(self.view) == before
            assert self.run().log.steps == run.log.steps
        else:
            self.overruled[self.own_run()] = self.view.recipe().settings.force

    @precondition(lambda self: not self.view.visit and self.view.page == "segment")
    @rule(known=st.integers(0, 3))
    def know(self, known):
        self.view.set("known", known)
        self.known[self.own_run()] = str(known)

    @precondition(lambda self: not self.view.visit)
    @rule()
    def replay_and_undo(self):
        before = shown(self.view)
        options = {"marker": "start", "force": (Forced(1, "l", "o"),)}
        self.view.look_at(self.view.page, CORPORA[0], options, replay=True)
        assert self.view.recipe() == Recipe.of(CORPORA[0], options)
        overruling.undo(self.view, "all")
        assert shown(self.view) == before

    @precondition(lambda self: self.view.page == "segment" and self.view.source != SAVED)
    @rule(by_link=st.booleans())
    def open_a_merge_of_the_byte_tree_and_go_back(self, by_link):
        before, (query, _), visiting = shown(self.view), address.write(self.view), self.view.visit
        self.view.look_at("merges", self.view.source, {"unit": "byte"}, 3)
        self.view.arrive("merges")
        assert self.view.recipe().settings.unit == "byte"
        self.view.arrive("segment")
        if by_link or visiting:
            address.read(query, self.view)
        assert shown(self.view) == before

    @rule()
    def look_at_an_example(self):
        self.view.look_at(self.view.page, CORPORA[0], {"lowercase": True})

    @invariant()
    def only_what_was_chosen_follows(self):
        assert self.view.options == self.chosen
        if not self.view.visit and self.view.source != SAVED:
            bare = {"marker": "none"} if self.view.page == "compare" else {}
            assert self.view.recipe(force=()) == Recipe.of(self.view.source, bare | self.chosen)

    @invariant()
    def a_run_keeps_its_own_and_gets_no_others(self):
        if not self.view.visit:
            assert self.view.recipe().settings.force == self.overruled.get(self.own_run(), ())
            assert self.view.given("known") == self.known.get(self.own_run())
            order = self.view.start(self.view.run_key()).order
            assert self.orders.setdefault(order, self.own_run()) == self.own_run()

    @invariant()
    def the_address_gives_the_same_view_and_no_new_choices(self):
        again = View(page=self.view.page)
        address.read(address.write(self.view)[0], again)
        assert (shown(again), again.notices) == (shown(self.view), [])
        assert again.options.items() <= self.chosen.items()


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(max_examples=40, stateful_step_count=25)


def test_a_saved_runs_marker_and_minimum_stay_with_its_algorithm():
    view = View(page="merges")
    view.reopen(SAVED, SAVED_OPTIONS)
    other = view.recipe(algorithm="wordpiece")
    assert (other.settings.word_marker, other.auto_min_count, other.settings.merges) == (
        "continuation",
        True,
        4,
    )


def test_training_further_is_for_one_run_and_a_new_text_opens_at_its_start():
    view = View(page="merges")
    view.set("further", 20)
    view.set("part", 3)
    view.set("text", "new")
    assert (view.recipe().settings.merges, view.given("part")) == (20, None)
    view.pick(Source("hug"))
    assert view.recipe().settings.merges == 3
