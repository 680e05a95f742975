import pytest

from tests.library.factories import LINES, turns
from townvoice.revision.anchors import Anchor
from townvoice.revision.words import Words
from townvoice.spans import TurnSpan

TEXTS = [text for _, text in LINES]
WHOLE = " ".join(TEXTS)
QUOTE = "Drivers race past the children every morning"


def over(words, passage):
    before, after = words.clip(passage.start - 12, passage.start), words.clip(passage.stop, passage.stop + 12)
    return Anchor(*map(words.text, (passage, before, after)), words.seconds(passage.start), passage.start)


def anchor(words, quote, occurrence=0):
    turn = [at for at, turn in enumerate(words.turns) if quote in turn.text][occurrence]
    start = words.turns[turn].text.index(quote)
    return over(words, words.of_span(TurnSpan(turn, start, start + len(quote))))


def edited(old, new):
    return [text.replace(old, new) for text in TEXTS]


@pytest.mark.parametrize("clock", [True, False])
@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (TEXTS, QUOTE),
        ([WHOLE], QUOTE),
        (WHOLE.split(" the "), "Drivers race past children every morning"),
        (["An opening that was missing. " * 30, *TEXTS], QUOTE),
        (edited("race past", "raced right by"), "Drivers raced right by the children every morning"),
        (edited("Drivers", "Motorists"), "Motorists race past the children every morning"),
        (edited(QUOTE, "Nobody slows down"), "Nobody slows down"),
        ([text.upper() for text in TEXTS], QUOTE.upper()),
        (TEXTS[:3] + TEXTS[4:], ""),
        (["Something else altogether."], ""),
    ],
)
def test_an_anchor_stays_with_its_words(later, expected, clock):
    made = anchor(Words(turns(*TEXTS, clock=clock)), QUOTE)
    words = Words(turns(*later, clock=clock))
    assert words.text(made.find(words)) == expected


@pytest.mark.parametrize("clock", [True, False])
def test_repeats_are_told_apart(clock):
    script = ["Is there a motion? Moved and seconded. All in favor say aye. The motion carries."] * 30
    made = anchor(Words(turns(*script, clock=clock)), "All in favor", occurrence=17)
    later = Words(turns("Order, please. " + script[0], *script[1:], clock=clock))
    assert [span.turn for span in later.spans(made.find(later))] == [17]


def test_a_long_passage_is_found_by_its_ends():
    words = Words(turns(*TEXTS))
    made = over(words, words.of_turns(2, 6))
    later = Words(turns("Welcome.", *edited("landlord", "new landlady")))
    assert made.find(later) == later.of_turns(3, 7)


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (Anchor(QUOTE), QUOTE),
        (Anchor("I live at [withheld].", "My name is Odile Farthing and", "I am here about the crosswalk"),
         "I live at 4127 Quillon Street."),
        (Anchor(""), ""),
        (Anchor("", "My name is", "and I live"), ""),
    ],
)  # fmt: skip
def test_an_imported_selector_resolves(made, expected):
    words = Words(turns(*TEXTS))
    assert words.text(made.find(words)) == expected


def test_japanese_needs_no_spaces():
    made = anchor(Words(turns("保育園の待機児童について質問します。駅の前は危険です。")), "待機児童")
    later = Words(turns("次に、", "保育園の待機児童について", "質問します。駅の前は危険です。"))
    assert later.spans(made.find(later)) == [TurnSpan(1, 4, 8)]
