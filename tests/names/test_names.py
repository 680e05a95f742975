"""Every person here is fictional."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from townvoice.meeting import Meeting, Remark, Turn
from townvoice.names import (
    known_name_spans,
    name_speakers,
    own_name_spans,
    public_names,
    speaker_mentions,
    speaker_name,
)
from townvoice.names.showing import shown_name
from townvoice.names.transcript import Transcript
from townvoice.privacy import withhold

TOPIC = (
    "The crossing by the school is not safe. Cars come down the hill too fast, and last week a child was "
    "nearly hit. We have asked for a signal three times, and we are still waiting. Please pay for it."
)


@pytest.mark.parametrize(
    ("opening", "name"),
    [
        ("Good evening. My name is Nora Quillet and I live here.", "Nora Quillet"),
        ("good evening my name is nora quillet i live here", "Nora Quillet"),
        ("Good evening. My name is Hope Baker, and I rent.", "Hope Baker"),
        ("Hello. My name is Zoë McQuillet.", "Zoë McQuillet"),
        ("Hi, I'm Nora Quillet, a renter.", "Nora Quillet"),
        ("Good evening. Nora Quillet, 12 Mill Street.", "Nora Quillet"),
        ("Hi, I'm Irritated, and I live here.", None),
        ("My name is Irritated.", None),
        ("I'm here about parking.", None),
        ("Hi, this is ridiculous, and I am opposed.", None),
        ("My name is on the list.", None),
        ("Good evening, Mayor Vexley. I live on Mill Street.", None),
        ("Odo Vexley said that it would be fixed.", None),
        ("First I would like to thank Odo Vexley.", None),
        ("I'm Councilmember Vexley.", None),
        ("Buenas noches.", None),
    ],
)
def test_introductions(opening, name):
    assert speaker_name("Would anyone like to speak?", f"{opening} {TOPIC}") == name


@pytest.mark.parametrize(
    ("call", "opening", "name"),
    [
        ("Thank you. Our next speaker is Nora Quillet.", "Good evening.", "Nora Quillet"),
        ("Thank you. Next is Nora Quillet, followed by Odo Vexley.", "Good evening.", "Nora Quillet"),
        ("Our next speaker is Nora Quillet.", "Hi, I'm Nora.", "Nora Quillet"),
        ("Our next speaker is Odo Vexley. He is not here.", "Good evening.", None),
        ("Our next speaker is Odo Vexley. No? Anyone else?", "Good evening.", None),
        ("Next is Odo Vexley.", "Odo Vexley had to leave, and asked me to speak in his place.", None),
        ("Next is Odo Vexley.", "Odo couldn't be here, so I will read this. My name is Odo Vexley.", None),
        ("Who is next?", "My name is Nora Quillet, and my husband could not be here.", "Nora Quillet"),
        ("Next is Item 4, the Mill Street plan.", "Good evening.", None),
        ("The chair recognizes Councilmember Vexley.", "Good evening.", None),
        ("Our next speaker is Nora Shithead.", "Good evening.", None),
    ],
)
def test_calls(call, opening, name):
    assert speaker_name(call, f"{opening} {TOPIC}") == name


def test_two_speakers_who_were_taken_for_one_get_neither_name():
    speech = f"My name is Nora Quillet. {TOPIC} Thank you. Good evening. My name is Odo Vexley. {TOPIC}"
    assert speaker_name("Our next speaker is Nora Quillet.", speech) is None


@pytest.mark.parametrize(
    ("heard", "shown"),
    [
        ("nora van quillet,", "Nora van Quillet"),
        ("Nora Quillet's", "Nora Quillet"),
        ("Hope Baker", "Hope Baker"),
        ("Peter", "Peter"),
        ("Ida Larkspur", "Ida Larkspur"),
        ("Larkspur", None),
        ("Nora Yamashita", "Nora Yamashita"),
        ("Nora Irritated", "Nora"),
        ("Irritated", None),
        ("Hope", None),
        ("Next Speaker", None),
        ("Buenas Noches", None),
        ("Nora Fuckwit", None),
        ("Dick Quillet", None),
        ("Nora Quillet-Slut", None),
    ],
)
def test_a_shown_name_is_no_everyday_word_or_obscenity(heard, shown):
    assert shown_name(Transcript([heard]), range(len(heard.split()))) == shown


def meeting_of(*turns, speaker=None):
    """A turn that starts with a star is a remark."""
    texts = [turn.removeprefix("*") for turn in turns]
    public = [at for at, turn in enumerate(turns) if turn.startswith("*")]
    remarks = [Remark("m", "comment", None, None, speaker, None, 1, texts[at], (at,)) for at in public]
    return Meeting("m", turns=tuple(map(Turn, texts)), remarks=tuple(remarks))


def published(meeting, masks):
    return " ".join(withhold(turn.text, spans) for turn, spans in zip(meeting.turns, masks, strict=True))


TWO_SPEAKERS = meeting_of(
    "We will now take public comment. Our first speaker is Nora Quillet.",
    f"*Good evening. My name is Nora Quillet, Q-U-I-L-L-E-T. {TOPIC} Next is Odo Vexley.",
    f"*Hello, my name is Odo Vexley. {TOPIC} {TOPIC} {TOPIC} {TOPIC}",
    "Thank you. Public comment is closed. I ask that staff write to Ms. Quillet about the crossing.",
)


def test_each_remark_gets_its_own_name():
    assert [remark.name for remark in name_speakers(TWO_SPEAKERS).remarks] == ["Nora Quillet", "Odo Vexley"]


def test_bulk_masks_cover_the_call_the_spelling_the_next_speaker_and_later_mentions():
    text = published(TWO_SPEAKERS, public_names(TWO_SPEAKERS))
    assert not [word for word in ("Nora", "Quillet", "Q-U-I", "Odo", "Vexley") if word in text]
    assert text.count(TOPIC) == 5


def test_bulk_masks_need_no_remark():
    meeting = meeting_of("Go ahead.", f"my name is a sore bar of quillet and i rent {TOPIC}")
    assert published(meeting, public_names(meeting)).startswith("Go ahead. my name is [withheld] and i rent")


def test_a_speaker_label_that_is_a_name_is_masked_but_a_voice_label_is_not():
    speech = f"*{TOPIC} The speaker was broken at the Quillet farm."
    for label, ending in (
        ("Nora Quillet", "The speaker was broken at the [withheld] farm."),
        ("Speaker 2", "The speaker was broken"),
    ):
        meeting = meeting_of(speech, speaker=label)
        assert ending in published(meeting, public_names(meeting))


def test_one_speaker_is_masked_everywhere_and_the_others_are_not():
    text = published(TWO_SPEAKERS, speaker_mentions(TWO_SPEAKERS, TWO_SPEAKERS.remarks[0]))
    assert "Quillet" not in text
    assert "my name is Odo Vexley" in text


def test_the_call_is_masked_for_a_speaker_who_gets_no_name():
    meeting = meeting_of("Our next speaker is Zorba Kwillet. No? Anyone else?", f"*{TOPIC}")
    assert name_speakers(meeting).remarks[0].name is None
    assert "Kwillet" not in published(meeting, speaker_mentions(meeting, meeting.remarks[0]))


@pytest.mark.parametrize(
    ("speech", "name", "found"),
    [
        ("My name is Sorba Kwilit. It is late.", "Zorba Quillet", ["Sorba Kwilit"]),
        ("As Ms. Quillett, I object.", "Ms. Quillet", ["Quillett"]),
        ("bill hill here, and this bill is bad for the hill", "Bill Hill", ["bill hill"]),
        ("I'm Zorba. That's Z-O-R-B-A.", "Zorba", ["Zorba", "Z-O-R-B-A"]),
        ("Buenas noches. Me llamo Odo Vexley y vivo aquí.", None, ["Odo Vexley"]),
        ("My name is not important.", None, []),
        (TOPIC, None, []),
    ],
)
def test_own_name_spans(speech, name, found):
    assert [speech[start:end] for start, end in own_name_spans(speech, name)] == found


def test_known_names_are_found_in_a_title():
    assert known_name_spans(
        "Letter from Nora Quillet on speaker fees", ["Nora Quillet", "Speaker 2", None]
    ) == [(12, 24)]


SCRAPS = st.sampled_from(
    ["my name is", "I'm", "next speaker is", "Zorba", "quillet", "Mr.", "de", "İ", "A.", ",", ".", "12", "\n"]
)


@given(st.lists(SCRAPS).map(" ".join), st.lists(SCRAPS).map(" ".join))
def test_spans_are_in_order_and_inside_the_speech(call, speech):
    edges = [edge for span in own_name_spans(speech, speaker_name(call, speech)) for edge in span]
    assert [0, *edges, len(speech)] == sorted([0, *edges, len(speech)])


def test_a_name_that_the_captions_spell_out_in_the_call_or_the_thanks_is_masked():
    meeting = meeting_of(
        "The next speaker is Ms., V o r n a y.", f"*{TOPIC}", "Thank you, pastor v o r n a. Y."
    )
    assert "o r n" not in published(meeting, speaker_mentions(meeting, meeting.remarks[0]))
