import pytest

from tests.agenda.factories import contested
from tests.mock_llm import mock_llm
from townvoice.agenda import RemarkPin, recap_meeting
from townvoice.agenda.talk import Talk
from townvoice.errors import TownVoiceError

MEETING = contested()


def recap_with(title=None, side="unclear", quote=None, **options):
    with mock_llm(lambda _: {"title": title, "side": side, "quote": quote}) as server:
        return recap_meeting(MEETING, llm="small", **options), server.requests


@pytest.mark.parametrize(
    ("title", "kept"),
    [
        ("Permit for a Juniper Road kennel", True),
        ("Casino on the waterfront", False),
        ("Kennel permit for 900 dogs", False),
    ],
)
def test_a_title_is_kept_only_if_the_words_bear_it_out(title, kept):
    expected = title if kept else recap_meeting(MEETING).items[3].title
    assert recap_with(title)[0].items[3].title == expected


def test_titles_are_asked_for_without_the_publics_words():
    asked = [each["messages"][1]["content"] for each in recap_with()[1]]
    titles = [text for text in asked if '"title"' in text]
    assert len(titles) == 2 and not any("Alder Lane" in text for text in titles)


def test_a_side_needs_a_quote_that_the_speaker_said():
    _, supporter, opponent = recap_with(side="Mixed", quote="we have nowhere to board our dogs")[0].remarks
    assert (supporter.stance, supporter.stance_evidence) == ("mixed", "We have nowhere to board our dogs,")
    assert opponent.stance == "against"


def test_a_settled_side_outranks_the_language_model():
    pin = RemarkPin(Talk(MEETING).span_of(MEETING.remarks[1]).start, "stance", "for")
    assert [each.stance for each in recap_with(pins=[pin])[0].remarks] == ["none", "for", "unclear"]


def test_answers_of_the_wrong_shape_end_in_a_message():
    with pytest.raises(TownVoiceError, match=r"test: .*no usable answer"):
        recap_with(side="maybe")
