"""The phrases with which speakers take a side, such as "I urge you to vote no"."""

import re
from collections.abc import Set
from dataclasses import dataclass

from townvoice.agenda.subjects import terms
from townvoice.agenda.talk import Passage, phrase

_I = r"(?:i|we|i'm|we're|i'd|we'd)"
_ASK = r"(?:please|urges?|urging|ask|asking|encourage|implore|request|hope|beg|recommend|call on)"
_THEN = r"(?: (?!if |who |before |whether |deny |delay |reject |against )\S+)"
_FAVOUR = r"support|supports|supporting|supportive|favou?r|endorses?|all for|(?:like|love) to see"
_OPPOSE = r"oppose[sd]?|opposing|opposition|against|object|objection|(?:don't|do not) (?:want|need)"
_APPROVE = r"approve|approval|pass|adopt|support|grant|accept|move (?:\S+ )?(?:forward|ahead)|say yes"
_DENY = (
    r"deny|denial|denied|reject|rejected|oppose|reconsider|rethink|table|postpone|delay|say no"
    r"|turn (?:\S+ )?down"
)
PHRASES = {
    "for": phrase(
        rf"(?:{_I}{_THEN}{{0,4}}? (?:{_FAVOUR})|in(?: \S+)? (?:support|favou?r)|(?:my|our)(?: \S+)? support"
        rf"|{_ASK}{_THEN}{{0,6}}? (?:{_APPROVE})|vote (?:yes|in favou?r|for(?= this| it))|yes vote"
        r"|should(?: not)?(?: be)? (?:approved?|pass|passed|adopt|adopted))"
    ),
    "against": phrase(
        rf"(?:{_I}{_THEN}{{0,4}}? (?:{_OPPOSE})|in(?: \S+)? opposition"
        r"|(?:my|our)(?: \S+)? (?:opposition|objections?)"
        rf"|speak\w* against|{_ASK}{_THEN}{{0,6}}? (?:{_DENY})|vote (?:no|against|(?:\S+ )?down)|no vote"
        r"|should(?: not)? be (?:denied|rejected)"
        r"|please (?:don't|do not)(?= (?:allow|let|do|make|rezone|put|take) ))"
    ),
}
NEGATION = re.compile(
    r" (?:not(?! only| just| want| need)|don't(?! want| need)|cannot|can't|won't|never|wouldn't|shouldn't) "
)
SUPPOSING = re.compile(r"(?: if| who| that| whether| can you| before)(?: you| they| we| people)?$")
PROPOSAL = re.compile(
    r"(?: (?:of|to|for|on|with|against))?(?: (?:it|this|these"
    r"|that)(?! (?:community|neighborhood|city|council))"
    r"|(?: \S+){0,4}? (?:ordinance|resolution|propos\w+|project|plan|item|amendments?|application|request"
    r"|permit|appeal"
    r"|variances?|rezon\w+|zoning|motion|bill|measure|development|budget|policy|changes?|recommendations?"
    r"|license)) "
)
PEOPLE = re.compile(
    r"(?: \S+){0,3}? (?:neighbors?|neighborhood|residents|people|community|what|everything|mr|ms|mrs|them"
    r"|you|folks"
    r"|speakers?|denying|not) "
)
NAMED = re.compile(r"(?: of| to| for)? the((?: \S+){1,2})")
YIELDING = re.compile(r"(?: \S+){0,10}? (?:but|however) ")
TONES = {
    "for": phrase(
        r"excit\w+|thrill\w+|grateful|delighted|glad|pleased|happy|look(?:ing)? forward|applaud|fantastic"
        r"|wonderful|amazing"
        r"|awesome|love|(?:great|good|important|first|right|big|huge) (?:idea|step|project|addition|start"
        r"|plan|direction|fit)"
        r"|thank you for (?:\S+ing|your (?:work|leadership|support))|overdue|opportunit(?:y|ies)|asset"
        r"|vibrant|enhanc\w+"
        r"|(?:will|would) (?:help|benefit|improve|provide|allow|make it easier|save|protect)|crucial|vital"
        r"|essential|safer"
        r"|investments?|equit\w+|proud|partnership"
    ),
    "against": phrase(
        r"concern(?:s|ed|ing)?|worr(?:y|ied|ies)|unfair|ridiculous|disappoint\w+|appall\w+|shame\w*"
        r"|unacceptable|absurd"
        r"|(?:bad|terrible) idea|property values?|negative(?:ly)?|inappropriate|incompatible|detriment\w*"
        r"|adverse\w*"
        r"|not (?:appropriate|compatible|fair|right|consistent|the (?:right|answer))"
        r"|too (?:big|tall|dense|high|close|many|much|large)"
        r"|(?:doesn't|does not) (?:fit|belong|make|meet)|mistake|wrong|premature|rushed|unintended|flaw\w+"
        r"|nuisance|noise"
        r"|precedent|destroy\w*|ruin\w*|burden\w*|no sense|(?:never|not) (?:notified|informed|consulted)"
        r"|why (?:would|are|is)"
        r"|(?:will|would) (?:hurt|harm|cause|lose|force)"
    ),
}
RESERVATION = phrase(
    r"however|as long as|provided that|only if|with (?:the )?conditions?|(?:an|this|one) amendment"
    r"|but (?:i|we)(?: \S+)? (?:ask|would|have|do)"
)
OTHER_SIDE = {"for": "against", "against": "for"}
# How much a phrase counts: said of the proposal, said of something else, or said only to grant a point.
WEIGHTS = {"direct": 1.0, "indirect": 0.5, "aside": 0.0, "tone": 0.15}


@dataclass(frozen=True, slots=True)
class Ask:
    kind: str  # one of WEIGHTS
    side: str
    words: range

    @property
    def leaning(self) -> float:
        """Its weight, which is negative if it is against."""
        return WEIGHTS[self.kind] * (1 if self.side == "for" else -1)


def asks_in(passage: Passage, proposal: Set[str] = frozenset()) -> list[Ask]:
    """Return the phrases in a remark that take a side, in order. "I cannot support it" is against.

    `proposal` are the terms in which the item was announced.
    """
    found = [Ask("tone", side, words) for side, pattern in TONES.items() for words in passage.find(pattern)]
    for side, pattern in PHRASES.items():
        for match in passage.matches(pattern):
            negated = bool(NEGATION.search(passage.text, max(match.start() - 8, 0), match.end() + 1))
            taken = OTHER_SIDE[side] if negated else side
            found.append(Ask(_kind(match, taken, negated, proposal), taken, passage.words_of(match)))
    return sorted(found, key=lambda ask: ask.words.start)


def _kind(match: re.Match[str], side: str, negated: bool, proposal: Set[str]) -> str:
    text = match.string
    if SUPPOSING.search(text, max(match.start() - 20, 0), match.start()) and match[0].startswith(
        (" vote", " in ")
    ):
        return "aside"
    # Opponents say "I am not against growth", "I support housing, but" and "I support my neighbors".
    if side == "for" and (negated or YIELDING.match(text, match.end())):
        return "aside"
    if PROPOSAL.match(text, match.end()) or match[0].endswith((" yes", " no", " down", " vote", "ed")):
        return "direct"
    if side == "for" and PEOPLE.match(text, match.end()):
        return "aside"
    named = NAMED.match(text, match.end())
    return "direct" if named and terms(named[1].split()).keys() & proposal else "indirect"
