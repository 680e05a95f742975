import pytest
from hypothesis import given
from hypothesis import strategies as st

from townvoice.meeting import Meeting, Turn
from townvoice.revision.settling import remark_of
from townvoice.topics.gist import bundled_model, gists
from townvoice.topics.speeches import MOST_WORDS, speech_alone, speeches_in

OPENING = "Good evening. My name is Pat Fable and I live at 9 Elm Street. It was a long winter for all of us."
REQUEST = "I urge you to cap rent increases for tenants this year."


def gist(text, **options):
    return gists([speech_alone(text)], **options)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{OPENING} {REQUEST} Thank you for your time.", REQUEST),
        (
            f"{OPENING} I want to thank the city for all of its hard work on the new park. "
            "But I am asking you to ban gas leaf blowers in our neighborhoods. Thank you.",
            "But I am asking you to ban gas leaf blowers in our neighborhoods.",
        ),
        (
            "Hello. I oppose Mr. Quill's plan for apartments on St. Anne's Road. Thank you.",
            "I oppose Mr. Quill's plan for apartments on St. Anne's Road.",
        ),
        (
            "So what I was saying was […] the city should inspect every rental home each year",
            "the city should inspect every rental home each year",
        ),
    ],
)
def test_the_gist_is_what_the_speaker_wants(text, expected):
    assert gist(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "  ",
        "Hello, can you hear me? Is this thing on now? Thank you all so very much.",
        "I urge you to [inaudible] the permit for the [inaudible] this year.",
        "I urge you to fucking deny the permit for the quarry this year.",
        f"{OPENING} I am going to ask everyone to please sit down so that we can continue.",
    ],
)
def test_there_is_no_gist_without_a_clear_sentence_of_the_speakers_own(text):
    assert gist(text) is None


def test_the_gist_is_never_from_an_officials_turn_inside_the_remark():
    turns = (
        Turn(f"We now take public comment. {'Each speaker has three minutes. ' * 9}", speaker="Chair"),
        Turn(f"{OPENING} The rent on my apartment has doubled since then.", speaker="Caller"),
        Turn(REQUEST, speaker="Chair"),
        Turn("That is all that I came to say.", speaker="Caller"),
    )
    remarks = (remark_of("m", turns, (1, 2, 3)),)
    (found,) = gists(speeches_in(Meeting("m", turns=turns, remarks=remarks), remarks), even_unclear=True)
    assert found in turns[1].text or found in turns[3].text


def test_the_gist_of_captions_without_full_stops_is_short():
    filler = "and then it went on for a while you know " * 8
    found = gist(f"{filler}i urge you to cap rent increases for tenants {filler}", even_unclear=True)
    assert "i urge you to cap rent increases" in found
    assert len(found.split()) <= MOST_WORDS


@given(st.lists(st.sampled_from(["rent", "I", "urge", ".", "[…]", "ß’s", "\n", "so " * 30, "?”", "\ud800"])))
def test_the_gist_never_invents_words(words):
    text = " ".join(words)
    found = gist(text, even_unclear=True) or ""
    assert found in text
    assert "[…]" not in found


def test_the_bundled_model_knows_no_names_or_numbers():
    words = {word for term in bundled_model().term_weights for word in term.split()}
    assert "urge" in words
    assert not any(map(str.isdigit, "".join(words)))
    assert words.isdisjoint({"john", "mary", "michael", "david", "smith", "johnson", "garcia", "williams"})
