"""Whatever editors do, in any order, under any model and across new transcripts, four things hold.

Hidden words reach no public surface. Undoing a fix equals never having made it. A verified quote is exactly
what was verified. And what is stored equals a fresh analysis with the same log.

For a longer search: HISTORIES=500 pytest tests/library/test_any_history.py
"""

import os
import re
from collections import Counter
from contextlib import ExitStack
from itertools import count

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.library.factories import LINES, stored, write_transcript
from tests.library.other_models import another_model
from townvoice.errors import TownVoiceError
from townvoice.library import corrections, current_library, item_corrections, labelling, upkeep
from townvoice.library.analysing.preparing import prepare
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.entries import Entry
from townvoice.library.models import Item, Remark
from townvoice.library.published import View
from townvoice.library.search import search
from townvoice.library.store.loading import load
from townvoice.salience import Salience
from townvoice.spans import TurnSpan

PICK = st.integers(0, 999)
LONG_WORD = re.compile(r"[A-Za-z]{7,}")
TOWNS = count()


def one_of(things, pick):
    things = list(things)
    return things[pick % len(things)] if things else None


class History(RuleBasedStateMachine):
    folder = None

    @initialize(clock=st.booleans())
    def add(self, clock):
        self.meeting = stored(town=f"Town {next(TOWNS)}", clock=clock)
        self.secrets = {}  # for each fix that hides: words that were said nowhere else
        self.quotes = {}  # for each verification: the words and the name
        self.made_up = (
            f"Zz{first}{second}{first}{second}{first}" for first in "bcdfghjklm" for second in "aeiou"
        )
        self.model = ExitStack()

    def teardown(self):
        if hasattr(self, "model"):
            self.model.close()

    def turn(self, pick):
        self.meeting.refresh_from_db()
        return one_of(self.meeting.turns.all(), pick)

    def remark(self, pick):
        return one_of(Remark.everything.filter(meeting=self.meeting), pick)

    def item(self, pick):
        self.meeting.refresh_from_db()
        return one_of(self.meeting.items.all(), pick)

    def said_once(self, text):
        everything = " ".join(turn.original for turn in self.meeting.turns.all()).lower()
        as_read = Counter(LONG_WORD.findall(" ".join(line for _, line in LINES).lower()))
        words = map(str.lower, LONG_WORD.findall(text))
        return {word for word in words if everything.count(word[:6]) == 1 and as_read[word] <= 1}

    def shown(self):
        turns = self.meeting.turns.values_list(
            "original", "masks", "speaker", "start", "section", "role", "kind"
        )
        fields = (
            "turns",
            "text",
            "name",
            "topic",
            "gist",
            "verified",
            "withheld",
            "item__position",
            "stance",
        )
        remarks = Remark.everything.filter(meeting=self.meeting).values_list(*fields)
        items = Item.everything.filter(meeting=self.meeting).values_list(*Item.QUOTES, "outcome", "original")
        return list(turns), list(remarks), list(items), View(self.meeting).salience.terms

    def make(self, fix, try_undo):
        before = self.shown()
        try:
            entry = fix()
        except TownVoiceError:
            assert self.shown() == before
            return None
        if try_undo:
            after = self.shown()
            corrections.undo(entry)
            assert self.shown() == before
            corrections.redo(entry)
            assert self.shown() == after
        return entry

    @rule(
        turn=PICK, at=PICK, how=st.sampled_from(["insert", "delete", "replace", "move"]), undo=st.booleans()
    )
    def reword(self, turn, at, how, undo):
        turn = self.turn(turn)
        words = turn.original.split()
        at %= len(words) + (how == "insert")
        taken = [] if how == "insert" else [words.pop(at)]
        typed = [next(self.made_up)] if how in ("insert", "replace") else taken * (how == "move")
        at = 0 if how == "move" else at
        text = " ".join([*words[:at], *typed, *words[at:]])
        if self.make(lambda: corrections.fix_words(self.meeting, turn.position, text), undo):
            assert self.meeting.turns.get(position=turn.position).original == text

    @rule(turn=PICK, at=PICK, undo=st.booleans())
    def split(self, turn, at, undo):
        turn = self.turn(turn)
        self.make(lambda: corrections.split(self.meeting, turn.position, at % len(turn.original)), undo)

    @rule(turn=PICK, undo=st.booleans())
    def join(self, turn, undo):
        turn = self.turn(turn)
        self.make(lambda: corrections.join(self.meeting, turn.position), undo)

    @rule(turn=PICK, label=st.sampled_from(["kind other", "kind comment", "role other", "section hearing"]))
    def label(self, turn, label):
        turn, (field, value) = self.turn(turn), label.split()
        self.make(lambda: corrections.set_label(self.meeting, field, value, turn.position), True)
        if field == "kind":
            assert self.meeting.turns.get(position=turn.position).kind == value

    @rule(turn=PICK, word=PICK, undo=st.booleans())
    def redact(self, turn, word, undo):
        turn = self.turn(turn)
        if found := one_of(LONG_WORD.finditer(turn.original), word):
            entry = self.make(
                lambda: corrections.redact(self.meeting, TurnSpan(turn.position, *found.span())), undo
            )
            self.secrets[entry.pk] = self.said_once(found[0])

    @rule(pick=PICK, undo=st.booleans())
    def withhold(self, pick, undo):
        if remark := self.remark(pick):
            entry = self.make(lambda: corrections.withhold(remark), undo)
            own = self.meeting.turns.filter(position__in=remark.turns)
            self.secrets[entry.pk] = self.said_once(" ".join(turn.original for turn in own))

    @rule(pick=PICK, undo=st.booleans())
    def verify(self, pick, undo):
        if remark := self.remark(pick):
            entry = self.make(lambda: corrections.verify(remark), undo)
            self.quotes[entry.pk] = self.quote(remark)
            assert Remark.everything.get(id=remark.id).verified

    @rule(pick=PICK)
    def name(self, pick):
        if remark := self.remark(pick):
            self.make(lambda: corrections.set_name(remark, f"Ann {next(self.made_up)}"), True)

    @rule(turn=PICK, at=PICK, pick=PICK, how=st.sampled_from(["begin", "move", "join"]))
    def cut_items(self, turn, at, pick, how):
        turn, item = self.turn(turn), self.item(pick)
        place = turn.position, at % len(turn.original)
        fixes = {
            "begin": lambda: item_corrections.begin_item(self.meeting, *place),
            "move": lambda: item_corrections.move_start(item, *place),
            "join": lambda: item_corrections.join_item(item),
        }
        if item:
            self.make(fixes[how], True)

    @rule(pick=PICK, turn=PICK, verify=st.booleans())
    def describe_an_item(self, pick, turn, verify):
        if item := self.item(pick):
            # An editor may well type into a title words that are hidden later.
            title = " ".join(self.turn(turn).text.split()[:20])
            self.make(lambda: item_corrections.correct_item(item, title=title, outcome="denied"), True)
            item.refresh_from_db()
            assert (item.original["title"], item.outcome) == (title, "denied")
            if verify:
                self.make(lambda: item_corrections.verify_item(item), True)
                assert self.meeting.items.get(id=item.id).verified

    @rule(pick=PICK, about=PICK, side=st.sampled_from(["for", "against"]))
    def take_a_side(self, pick, about, side):
        if (remark := self.remark(pick)) and (item := self.item(about)):
            self.make(lambda: item_corrections.set_item(remark, item, side), True)
            remark.refresh_from_db()
            assert (remark.item, remark.stance) == (item, side)

    @rule()
    def check(self):
        before = self.shown()
        labelling.set_checked(self.meeting)
        assert self.shown() == before

    @rule(pick=PICK)
    def undo_or_redo(self, pick):
        if entry := one_of(self.meeting.corrections.all(), pick):
            (corrections.redo if entry.undone_at else corrections.undo)(entry)

    @rule(seed=st.integers(0, 3))
    def reanalyse_under_another_model(self, seed):
        verified = {self.quote(one) for one in Remark.everything.filter(meeting=self.meeting, verified=True)}
        self.model.close()
        self.model.enter_context(another_model(seed))
        self.meeting.refresh_from_db()
        assert [error for _, error in upkeep.reanalyze([self.meeting])] == [None]
        assert verified <= set(map(self.quote, Remark.everything.filter(meeting=self.meeting, verified=True)))

    @rule(
        dropped=st.sampled_from([None, 0, 3, 5]),
        plain=st.booleans(),
        misheard=st.sampled_from(["", "and ", "the "]),
    )
    def replace_the_transcript(self, dropped, plain, misheard):
        lines = [
            (who, text.replace(misheard or "\0", "a "))
            for at, (who, text) in enumerate(LINES)
            if at != dropped
        ]
        lines = [(who, text.replace(",", "") if plain else text) for who, text in lines]
        upkeep.replace_transcript(self.meeting, Entry(write_transcript(self.folder / "better.csv", lines)))

    def quote(self, remark):
        own = self.meeting.turns.filter(position__in=remark.turns)
        return " ".join(turn.original for turn in own), remark.original_name

    def in_force(self):
        return set(self.meeting.corrections.filter(undone_at=None).values_list("pk", flat=True))

    @invariant()
    def hidden_words_reach_no_public_surface(self):
        view = View(self.meeting)
        fields = ("text", "name", "speaker", "gist", "nameless_text", "nameless_gist", "stance_evidence")
        public = [
            [(turn.text, turn.speaker) for turn in view.turns],
            [getattr(remark, field) for remark in view.remarks for field in fields],
            [sentence.text for sentence in view.sentences],
            view.salience.terms,
            [(item.evidence, item.nameless_evidence) for item in view.items],
            [(item.title, item.nameless_title) for item in view.items if item.original["title_words"]],
        ]
        for secret in (word for id in self.in_force() for word in self.secrets.get(id, ())):
            assert not re.search(rf"\b{secret}\b", str(public).lower())
            assert self.meeting not in [hit.meeting for hit in search(secret, limit=999).hits]

    @invariant()
    def redacted_words_reach_no_title_that_an_editor_typed(self):
        titles = str(list(self.meeting.items.values_list("title", "nameless_title"))).lower()
        for entry in self.meeting.corrections.filter(action="redact", undone_at=None):
            assert [word for word in self.secrets[entry.pk] if re.search(rf"\b{word}\b", titles)] == []

    @invariant()
    def a_verified_quote_is_what_was_verified(self):
        verified = [self.quotes[id] for id in self.in_force() if id in self.quotes]
        for remark in Remark.everything.filter(meeting=self.meeting, verified=True):
            assert self.quote(remark) in verified

    @invariant()
    def the_stored_analysis_equals_a_fresh_one(self):
        now = load(self.meeting)
        fresh = prepare(now.material, AnalysisSettings.of(current_library()))
        assert [turn.as_plain() for turn in now.turns] == list(fresh.meeting.turns)
        assert [list(map(tuple, turn.masks)) for turn in now.turns] == list(fresh.published.masks)
        for row, published in zip(now.remarks, fresh.published.remarks, strict=True):
            assert (row.text, row.name, row.topic) == (
                published.remark.text,
                published.remark.name,
                published.remark.topic,
            )
        assert [item.as_plain() for item in now.items] == list(fresh.meeting.items)
        measured, kept = Salience.from_bytes(fresh.subjects.salience), View(self.meeting).salience
        assert (kept.terms, kept.top_terms()) == (measured.terms, measured.top_terms())


def test_any_history_of_fixes_models_and_transcripts(library, tmp_path):
    History.folder = tmp_path
    examples = int(os.environ.get("HISTORIES", 12))
    run_state_machine_as_test(
        History,
        settings=settings(
            max_examples=examples, stateful_step_count=12, suppress_health_check=list(HealthCheck)
        ),
    )
