"""Plain signs that a name is not the speaker's. They outrank the model."""

import re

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
ASIDE = 8  # words


def is_ruled_out(transcript: Transcript, mention: Mention, remark: range) -> bool:
    """Return whether the mention names an official, someone absent, or someone only thanked or quoted."""
    first, end = mention.words.start, mention.words.stop
    lead = first - (first > 0 and transcript.words[first - 1].traits.title == 1)
    last = transcript.words[lead - 1].traits if lead else None
    if last and last.title == 2 and not last.pause:
        return True
    if first < remark.start:
        return bool(LAPSED.search(_said(transcript, end, remark.start)))
    is_thanked = last is not None and not last.pause and THANKED.search(_said(transcript, lead - ASIDE, lead))
    is_quoted = not transcript.words[end - 1].traits.pause and QUOTED.match(
        _said(transcript, end, end + ASIDE)
    )
    # Without punctuation, "thank you" often comes just before the speaker's own name.
    return bool(is_quoted or (is_thanked and first - remark.start > 3))


def _said(transcript: Transcript, first: int, end: int) -> str:
    words = transcript.written[max(first, 0) : end]
    return re.sub(r"[^\w' ]", "", " ".join(words).lower().replace("’", "'"))
