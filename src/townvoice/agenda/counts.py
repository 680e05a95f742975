"""How many voted each way: as the chair states it, or from the answers in a roll call."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from townvoice.agenda.numerals import SPELT, value_of
from townvoice.agenda.talk import Passage, Talk, phrase
from townvoice.agenda.votes import Vote

_YES = rf"(?P<yes>\d{{1,2}}|{SPELT})"
_NO = rf"(?P<no>\d{{1,2}}|{SPELT}|nothing|none|nil|oh|o|no)"
_AYES = (
    r"(?:ayes?|eyes|i's|yeas?|yays?|years|yes(?:es)?(?: votes)?|(?:votes )?in favou?r"
    r"|affirmative(?: votes)?|votes for)"
)
_NAYS = r"(?:nays?|noes|no's|nos|no(?: votes?)?|opposed|against|in opposition|negative)"
_RESULT = (
    r"(?:carrie[sd]|carry|pass(?:e[sd])?|fail(?:s|ed)|approved|adopted|denied|unanimous(?:ly)?"
    r"|vote (?:is|was|of)|amended)"
)
_FILLER = r"(?: (?:with|by|on|a|vote|of|uh|um|that's|it's|is))*"
STATED = [
    phrase(rf"{_YES} {_AYES}(?: (?:and|to|with|uh|um))* {_NO} {_NAYS}"),
    phrase(rf"{_RESULT}{_FILLER} {_YES}(?: to |-to-|-| | with ){_NO}(?:-\d)?"),
    phrase(rf"{_YES}(?: to |-to-|-| ){_NO}(?: \S+){{0,2}} {_RESULT}"),
    phrase(rf"{_RESULT}{_FILLER} (?P<yes>[3-9])2?(?P<no>[0-4])"),  # "seven to zero", heard as 70 or 720
    phrase(rf"{_YES} {_AYES}"),
]
YES_WORDS = frozenset({"yes", "aye", "yea"})
NO_WORDS = frozenset({"no", "nay"})
AFTER = 14  # words after a vote in which its count may be stated


@dataclass(frozen=True, slots=True)
class Count:
    yes: int
    no: int
    form: int  # which of STATED gave it, or -1 for a roll call
    words: range


def stated_count(passage: Passage) -> Count | None:
    """Return the count that a passage states, in the clearest wording that it has."""
    for form, pattern in enumerate(STATED):
        if matches := passage.matches(pattern):
            no = matches[-1].groupdict().get("no") or "0"
            against = value_of(no) if re.fullmatch(rf"\d+|{SPELT}", no) else 0
            return Count(value_of(matches[-1]["yes"]), against, form, passage.words_of(matches[-1]))
    return None


def roll_call(talk: Talk, vote: Vote) -> list[tuple[str, str]]:
    """Return each answer in a vote's roll call, after the word before it, which is usually a name."""
    rolls = vote.cues.get("roll", [])
    answers = [at for roll in rolls for at in roll if talk.plain[at] in YES_WORDS | NO_WORDS]
    return [(talk.plain[at - 1], "yes" if talk.plain[at] in YES_WORDS else "no") for at in answers]


def counts_of(talk: Talk, vote: Vote, item: range) -> tuple[Count | None, Count | None]:
    """Return a vote's count as it is stated, and as its roll call adds up."""
    around = range(vote.words.start, min(vote.words.stop + AFTER, item.stop + AFTER // 2))
    answers = Counter(answer for _, answer in roll_call(talk, vote))
    called = Count(answers["yes"], answers["no"], -1, vote.cues["roll"][-1]) if answers else None
    return stated_count(talk.official(around)), called


def usual_size(counts: Sequence[Count]) -> tuple[int, int]:
    """Return how many members most often vote in a meeting, and in how many of these counts."""
    sizes = Counter(count.yes + count.no for count in counts)
    return max(sizes.items(), key=lambda size: (size[1], size[0]), default=(0, 0))
