"""Plain signs that a name is not the speaker's. They outrank the model."""

import re
from collections.abc import Iterable

from townvoice.names.mentions import Mention
from townvoice.names.transcript import Transcript

# The call no longer stands: the person is absent, or the floor is open to all.
LAPSED = re.compile(
    r"\b(?:(?:not|isn't|no longer) (?:here|present|with us|in the room|online)|absent|withdr\w+"
    r"|(?:don't|do not) see|any ?(?:one|body) else)\b"
)
THANKED = re.compile(
    r"\b(?:thanks?(?: you)?(?: (?:so|very) much)?(?: to)?|according to|agree with|on behalf of)$"
)
QUOTED = re.compile(r"(?:once |just |has |had )?(?:said|says|wrote|writes|told|put it|mentioned|asked)\b")
# Whoever was called has left, and someone else reads their words, perhaps with their "my name is".
STANDS_IN = re.compile(
    r"\b(?:had to (?:leave|go|step)|(?:could ?not|couldn't|can't|cannot) (?:be here|make it|stay|attend)"
    r"|in (?:his|her|their) (?:stead|place)|on (?:his|her) behalf"
    r"|(?:speaking|reading(?: this)?) for (?:him|her))\b"
)
ASIDE, OPENING = 8, 25  # words
ANOTHER_NAME = -1.0  # the encoder's log odds that a word is part of a speaker's name


def is_ruled_out(transcript: Transcript, mention: Mention, remark: range) -> bool:
    """Return whether the mention names an official, someone absent, or someone only thanked or quoted."""
    first, end = mention.words.start, mention.words.stop
    lead = first - (first > 0 and transcript.words[first - 1].traits.title == 1)
    last = transcript.words[lead - 1].traits if lead else None
    if transcript.words[first].traits.title == 2 or (last and last.title == 2 and not last.pause):
        return True
    if first < remark.start + OPENING and _has_stand_in(transcript, mention, remark):
        return True
    if first < remark.start:
        return bool(LAPSED.search(_said(transcript, end, remark.start)))
    is_thanked = last is not None and not last.pause and THANKED.search(_said(transcript, lead - ASIDE, lead))
    is_quoted = not transcript.words[end - 1].traits.pause and QUOTED.match(
        _said(transcript, end, end + ASIDE)
    )
    # Without punctuation, "thank you" often comes just before the speaker's own name.
    return bool(is_quoted or (is_thanked and first - remark.start > 3))


def _has_stand_in(transcript: Transcript, mention: Mention, remark: range) -> bool:
    """Whether the speaker opens by standing in for someone, and did not give this name as their own first."""
    found = STANDS_IN.search(opening := _said(transcript, remark.start, remark.start + OPENING))
    if not found:
        return False
    phrase = remark.start + opening.count(" ", 0, found.start())
    return not remark.start <= mention.words.start < mention.words.stop < phrase


def has_second_speaker(transcript: Transcript, remark: range, others: Iterable[Mention]) -> bool:
    """Return whether another person seems to take the floor inside the remark, so that no one name fits it.

    `others` are the names heard around it that are not its likeliest speaker's.
    """
    middle, odds = remark[OPENING:-OPENING], transcript.scores["name"]
    return any(odds[other.words].max() > ANOTHER_NAME for other in others if other.words[0] in middle)


def _said(transcript: Transcript, first: int, end: int) -> str:
    words = transcript.written[max(first, 0) : end]
    return re.sub(r"[^\w' ]", "", " ".join(words).lower().replace("’", "'"))
