"""How many voted each way: as the chair states it, or from the answers in a roll call."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import nan

from townvoice.agenda.model import Features
from townvoice.agenda.numerals import SPELT, value_of
from townvoice.agenda.talk import Passage, Talk, phrase
from townvoice.agenda.votes import ANSWER, OFFICE, Vote

_YES = rf"(?P<yes>\d{{1,2}}|{SPELT})"
_NO = rf"(?P<no>\d{{1,2}}|{SPELT}|nothing|none|nil|oh|o|no)"
_AYES = (
    r"(?:ayes?|eyes|i's|yeas?|yays?|years|yes(?:es)?(?: votes)?|(?:votes |members )?(?:voting )?in favou?r"
    r"|(?:in the )?affirmative(?: votes)?|votes for)"
)
_NAYS = r"(?:nays?|noes|no's|nos|no(?: votes?)?|opposed|opposing|against|in opposition|(?:in the )?negative)"
_RESULT = (
    r"(?:carrie[sd]|carry|pass(?:e[sd])?|fail(?:s|ed)|approved|adopted|denied|granted|tabled|postponed"
    r"|continued"
    r"|unanimous(?:ly)?|vote (?:is|was|of)|amended|that's|tied?|have it)"
)
_FILLER = r"(?: (?:with|by|on|a|vote|of|uh|um|that's|it's|is|and|to))*"
_NOT_COUNTING_ON = rf"(?! (?:{SPELT}) (?!absent|abstain|abstention))"  # "two, three, four, five"
STATED = [
    phrase(rf"{_YES} {_AYES}{_FILLER} {_NO} {_NAYS}"),
    phrase(rf"{_NO} {_NAYS}(?: and)? {_YES} {_AYES}"),
    phrase(rf"{_RESULT}{_FILLER} {_YES}(?: to |-to-|-| | with ){_NO}(?:-\d)?{_NOT_COUNTING_ON}"),
    phrase(rf"{_YES}(?: to |-to-|-| ){_NO}(?: \S+){{0,3}} {_RESULT}"),
    phrase(rf"{_RESULT}{_FILLER} (?P<yes>[3-9])2?(?P<no>[0-4])"),  # "seven to zero", heard as 70 or 720
    phrase(rf"{_YES} {_AYES}"),
]
ROLL_CALL = len(STATED)
DISSENT = phrase(r"nays?|vot(?:ing|ed|es) no|dissent\w*|opposing|in opposition|against|one \S+ one")
CALLED = phrase(rf"(?:{OFFICE} )*{OFFICE}")
NO_WORDS = frozenset({"no", "nay"})
AFTER = 14  # words after a vote in which its count may be stated
LEAST_NAMED = 0.6  # of the answers; a chorus of ayes has no names, and captions do not write every voice


@dataclass(frozen=True, slots=True)
class Count:
    """A vote's count. `no` is None where only the votes in favour are stated."""

    yes: int
    no: int | None
    form: int  # the position in STATED of the wording that gave it, or ROLL_CALL
    words: range

    @property
    def voters(self) -> int:
        return self.yes + (self.no or 0)


def stated_count(passage: Passage) -> Count | None:
    """Return the count that a passage states, in the clearest wording that it has."""
    for form, pattern in enumerate(STATED):
        if matches := passage.matches(pattern):
            match = matches[-1]
            no = match.groupdict().get("no")
            if no is None and passage.find(DISSENT):
                return None
            against = None if no is None else value_of(no) if re.fullmatch(rf"\d+|{SPELT}", no) else 0
            return Count(value_of(match["yes"]), against, form, passage.words_of(match))
    return None


def _answers(talk: Talk, vote: Vote) -> list[int]:
    """Return the position of each answer in a vote's roll call, with any echo of it."""
    rolls = vote.cues.get("roll", [])
    said = talk.official(range(rolls[0].start, rolls[-1].stop + 1)).find(ANSWER) if rolls else []
    return [answer[-1] for answer in said]


def roll_call_count(talk: Talk, vote: Vote) -> Count | None:
    """Return what the answers to a roll call add up to, or None if members were not called by name."""
    answers = _answers(talk, vote)
    named = [at for at in answers if at - 1 not in answers]
    if not named or len(named) < LEAST_NAMED * len(answers) or "opposed" in vote.cues:
        return None
    noes = sum(talk.plain[at] in NO_WORDS for at in named)
    return Count(len(named) - noes, noes, ROLL_CALL, range(answers[0], answers[-1] + 1))


def count_of(talk: Talk, vote: Vote, item: range) -> Count | None:
    """Return a vote's count as it is stated or, failing that, as its roll call adds up."""
    around = range(vote.words.start, min(vote.words.stop + AFTER, item.stop + AFTER // 2))
    count = stated_count(talk.official(around)) or roll_call_count(talk, vote)
    # A motion that carried with no majority was misheard.
    return (
        None
        if count and "carried" in vote.cues and "failed" not in vote.cues and count.yes <= (count.no or 0)
        else count
    )


def count_features(talk: Talk, vote: Vote, count: Count, all_counts: Sequence[Count]) -> Features:
    """Describe a count for the judge of whether it is right. `all_counts` are the whole meeting's."""
    sizes = Counter(each.voters for each in all_counts)
    usual = max(sizes, key=lambda size: (sizes[size], size))
    called, answers = roll_call_count(talk, vote), _answers(talk, vote)
    names = [talk.plain[at - 1] for at in answers]
    calls = len(talk.official(range(answers[0] - 3, answers[-1] + 3)).find(CALLED)) if answers else 0
    gaps = [later - at for at, later in pairwise(answers)]
    return {
        "form": count.form,
        "voters": count.voters,
        "noes": count.no or 0,
        "voters beyond usual": count.voters - usual,
        "other votes of this size": sizes[count.voters] - 1,
        "share of votes of this size": sizes[count.voters] / len(all_counts),
        "roll agrees": (count.yes, count.no or 0) == (called.yes, called.no)
        if called and called != count
        else nan,
        "answers not counted": len(answers) - count.voters if answers else nan,
        "calls not answered": calls - count.voters if answers else nan,
        "names repeated": len(names) - len(set(names)),
        "longest gap": max(gaps, default=nan),
        "uneven gaps": max(gaps) - sorted(gaps)[len(gaps) // 2] if gaps else nan,
        "words from call": answers[0] - vote.cues["call"][-1].stop
        if answers and "call" in vote.cues
        else nan,
        "words to result": vote.result.start - count.words.stop,
    }
