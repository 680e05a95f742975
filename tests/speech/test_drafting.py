import pytest

from tests.speech.factories import words
from townvoice.speech.drafting import improve_draft

PIECES = [(0, 4), (10, 14), (20, 24), (30, 34)]


def said(label, piece):
    return words(f"{label} please repair the old bridge before another winter comes along", piece[0] + 0.2)


def improve(find_periods, changed=()):
    """Return who heard each piece in the end, and the pieces that the accurate model got in each round."""
    rounds = []

    def hear(wanted):
        rounds.append(wanted)
        return {piece: said("accurate", piece) for piece in wanted}

    draft = {piece: said("draft", piece) for piece in PIECES} | dict(changed)
    best, accurate = improve_draft(draft, PIECES, find_periods, hear)
    assert sorted(accurate) == sorted(piece for wanted in rounds for piece in wanted)
    return [best[piece][0].text.strip() for piece in sorted(best)], rounds


def test_a_meeting_with_no_public_keeps_its_draft():
    assert improve(lambda _: []) == (["draft"] * 4, [])


def test_a_remark_that_only_better_words_show_is_heard_again_too():
    def find_periods(heard):
        return [(11, 22)] if heard[10, 14][0].text == " accurate" else [(11, 12)]

    assert improve(find_periods) == (["draft", "accurate", "accurate", "draft"], [[(10, 14)], [(20, 24)]])


@pytest.mark.parametrize(
    "garbled",
    [
        pytest.param([], id="no words"),
        pytest.param(words("so " * 90, 30, pace=0.04), id="a loop"),
        pytest.param([word._replace(probability=0.3) for word in said("draft", (30, 34))], id="guesses"),
    ],
)
def test_what_the_draft_could_not_make_out_is_heard_again(garbled):
    assert improve(lambda _: [], {(30, 34): garbled}) == (["draft"] * 3 + ["accurate"], [[(30, 34)]])
