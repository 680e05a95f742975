"""The phrases with which speakers take a side, such as "I urge you to vote no"."""

import re
from dataclasses import dataclass

from townvoice.agenda.talk import Passage, phrase

_I = r"(?:i|we|i'm|we're|i'd|we'd|i am|we are)"
_ASK = (
    r"(?:please|urge|urges|urging|ask|asking|encourage|implore|request|hope|beg|recommend|call on|should"
    r"|must|need to)"
)
_FEW = r"(?: \S+){0,%d}?"
_FAVOUR = r"(?:support|supports|supporting|supportive|favou?r|endorse|endorses|applaud|commend|agree with)"
_OPPOSE = r"(?:oppose|opposes|opposed|opposing|opposition|against|object|objection|disagree)"
# Each kind of phrase, with the side that it takes unless it is negated.
PHRASES = {
    "declares": [
        (
            "for",
            phrase(rf"{_I}{_FEW % 4} {_FAVOUR}|in(?: \S+)? (?:support|favou?r)|(?:my|our)(?: \S+)? support"),
        ),
        (
            "against",
            phrase(
                rf"{_I}{_FEW % 4} {_OPPOSE}|in(?: \S+)? opposition"
                r"|(?:my|our)(?: \S+)? (?:opposition|objection)s?|speak\w* against"
            ),
        ),
    ],
    "asks": [
        (
            "for",
            phrase(
                rf"{_ASK}{_FEW % 6} (?:approve|approval|pass|adopt|support|grant|move forward"
                r"|move this forward)|vot(?:e|ing) (?:yes|in favou?r|for (?:this|it))"
            ),
        ),
        (
            "against",
            phrase(
                rf"{_ASK}{_FEW % 6} (?:deny|denial|denied|reject|rejected|oppose|reconsider|rethink|table"
                r"|postpone|delay|turn (?:\S+ )?down|say no)|vot(?:e|ing) (?:no|against|(?:\S+ )?down)"
                r"|please (?:don't|do not)"
            ),
        ),
    ],
    "feels": [
        (
            "for",
            phrase(
                r"excited|thrilled|grateful|look(?:ing)? forward"
                r"|(?:great|good|wonderful|important|first) (?:idea|step|project|addition|start|plan"
                r"|thing)|thank you for (?:\S+ing|your (?:work|leadership|support))|love to see"
                r"|long overdue|benefits?"
            ),
        ),
        (
            "against",
            phrase(
                r"concern(?:s|ed)?|worr(?:y|ied)|unfair|ridiculous|disappoint\w+|(?:bad|terrible) idea"
                r"|property values?|negative(?:ly)?|inappropriate"
                r"|not (?:appropriate|compatible|fair|right)|too (?:big|tall|dense|high|close|many|much)"
                r"|doesn't (?:fit|belong|make)|mistake|wrong"
            ),
        ),
    ],
}
NEGATION = re.compile(
    r" (?:not(?! only| just)|don't|cannot|can't|won't|never|neither|nor|wouldn't|shouldn't|doesn't) "
)
RESERVATION = phrase(
    r"however|as long as|provided that|only if|with (?:the )?conditions?|(?:an|this|one) amendment"
    r"|but (?:i|we)(?: \S+)? (?:ask|would|have|do)"
)
OTHER_SIDE = {"for": "against", "against": "for"}


@dataclass(frozen=True, slots=True)
class Ask:
    kind: str  # one of PHRASES
    side: str
    words: range
    negated: bool


def asks_in(passage: Passage) -> list[Ask]:
    """Return the phrases in a remark that take a side, in order. "I cannot support it" is against."""
    found = []
    for kind, patterns in PHRASES.items():
        for side, pattern in patterns:
            for match in passage.matches(pattern):
                lead_in = passage.text[max(match.start() - 8, 0) : match.end()]
                negated = bool(NEGATION.search(lead_in)) and kind != "feels"
                found.append(
                    Ask(kind, OTHER_SIDE[side] if negated else side, passage.words_of(match), negated)
                )
    return sorted(found, key=lambda ask: ask.words.start)
