"""The main terms tell a meeting's items apart, and the terms in focus follow the talk."""

import io
from dataclasses import replace
from itertools import accumulate

import numpy as np
import pytest

from tests.salience.factories import BIKES, HOUSING, PROCEDURE, measured, meeting
from townvoice.meeting import Item
from townvoice.salience import Salience, measure
from townvoice.salience.chart import Panel, draw
from townvoice.salience.focus import focus

PLAN = "The planning commission likes the plan. The plan is a draft. "
HEIGHT = PLAN * 3 + "The towers cast shadows. The towers block the sun. The shadows are long. " * 4
LEVEE = PLAN * 3 + "The levee is old. The levee leaks. The levee will fail. The levee needs money."
PRAYER = "Lord, bless this harvest. The harvest is a gift. The harvest feeds us. " * 3


def with_items(*typed_texts):
    ends = list(accumulate(len(text.split()) for _, text in typed_texts))
    items = (
        Item(range(first, end), None, None, type)
        for (type, _), first, end in zip(typed_texts, [0, *ends], ends, strict=False)
    )
    return measure(replace(meeting(*(text for _, text in typed_texts)), items=tuple(items)))


@pytest.fixture(scope="module")
def planning():
    return with_items(("procedure", PRAYER), ("business", HEIGHT), ("business", LEVEE))


def test_each_item_of_business_gets_a_term_before_any_gets_two(planning):
    assert set(planning.top_terms(2)) in ({"tower", "levee"}, {"shadow", "levee"})
    assert not {"planning commission", "draft"} & set(planning.top_terms())


def test_an_item_starts_at_the_sentence_that_holds_its_first_word():
    items = [Item(range(first, first + 1), None, None, "business") for first in (0, 4, 9, 11)]
    made = meeting("The levee is old.  The levee leaks.", "", "We need parks. Parks cost money.")
    assert measure(replace(made, items=tuple(items))).chapters["first"].tolist() == [0, 1, 2, 3]


def test_items_are_stored_and_drawn(planning):
    stored = Salience.from_bytes(planning.to_bytes())
    assert stored.top_terms() == planning.top_terms()
    assert b"shading changes with each item" in draw([Panel("Fable Creek", stored, ["levee"])])


def test_salience_stored_without_items_still_opens(planning):
    old = io.BytesIO()
    with np.load(io.BytesIO(planning.to_bytes())) as arrays:
        np.savez(old, **{name: arrays[name] for name in arrays if name != "chapters"})
    assert "levee" in Salience.from_bytes(old.getvalue()).top_terms()


def test_the_terms_in_focus_show_a_turn_from_one_subject_to_the_next():
    found = measured(HOUSING, BIKES)
    turning = focus(found, len(measured(HOUSING).sentences))
    terms = list(turning.curves)
    assert terms.index("affordable housing") < terms.index("bike lane")
    assert turning.curves["bike lane"] == pytest.approx(found.curve("bike lane")[turning.sentences], abs=1e-5)


def test_nothing_is_in_focus_in_mere_procedure():
    assert focus(measured(PROCEDURE), 1).curves == {}


def test_a_piece_of_a_longer_term_is_not_in_focus():
    found = measured("The bike lane is icy. I ride in the bike lane. I love the bike lane.")
    assert "lane" in found.terms and list(focus(found, 1).curves) == ["bike lane"]
