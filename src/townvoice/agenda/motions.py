"""What is moved. A vote means nothing until one knows which motion it was on."""

import re
from dataclasses import dataclass

from townvoice.agenda.talk import Passage, phrase

# The first that fits names the motion, so a motion to "approve the minutes" is a formality.
PURPOSES = {
    "hearing": (
        r"(?:close|closing|open|opening|reopen)(?: \S+){0,2} (?:hearing|comments?|debate|nominations)"
        r"|(?:send|set|schedule|forward)(?: \S+){0,3} (?:to|for)(?: a)?(?: public)? hearing"
    ),
    "formality": (
        r"adjourn\w*|recess|suspend|dispense|waive (?:the )?(?:\S+ )?(?:reading|rules?)|reconsider\w*"
        r"|extend (?:the )?(?:meeting|time|debate)|continue (?:the|this) meeting|(?:executive|closed) session"
        r"|(?:second|third)(?: and final)? reading|call the question|take (?:\S+ ){0,3}(?:off|from) the table"
        r"|(?:approv\w+|adopt|accept)(?: of)?(?: the)?(?: \S+){0,3} minutes"
        r"|(?:approv\w+|adopt|amend)(?: of)? the agenda"
    ),
    "deny": (
        r"deny|denies|denying|denial|denied|reject|rejecting|disapprove|disapproval|decline"
        r"|turn (?:\S+ )?down"
        r"|not (?:to )?(?:approve|grant|adopt)|(?:postpone|table) (?:\S+ ){0,2}forever|dismiss the appeal"
        r"|(?:uphold|affirm|sustain)(?:ing)?(?:(?! appeal) \S+){0,5} (?:decision|denial|determination|ruling)"
    ),
    "postpone": (
        r"(?<!the )table|tabled|tabling|postpon\w+|defer\w*|continue|continuance|continued|refer|referred"
        r"|referral"
        r"|recommit|remand|withdraw|delete (?:the |this )?item|delay|lay (?:\S+ ){0,2}(?:over|on the table)"
        r"|hold (?:it|this|the item|over)|send (?:\S+ ){0,4}(?:back|committee)|carry (?:\S+ )?over"
    ),
    "amend": r"amend|amendment|substitute|strike|(?:approve|adopt|accept) (?:the|this|that|my) amendment",
    "file": r"receive(?: \S+)? (?:and|in) file|place on file|(?:accept|receive) the(?: \S+)? report",
    "approve": (
        r"approve|approval|approving|approved|adopt|adoption|accept|authorize|grant|pass|passage|appoint"
        r"|reappoint|award|confirm|ratify|introduce|introduced|certify|direct|(?:uphold|sustain) the appeal"
        r"|overturn|reverse|as amended"
    ),
}
PURPOSE = phrase("|".join(f"(?P<{name}>{pattern})" for name, pattern in PURPOSES.items()))
MOVING = phrase(
    r"(?:motion|motion's|move|moves|moved|moving|(?P<weak>vote|voting|second|seconded|this is|question is))"
    r"(?! (?:on(?! the motion)|along|forward|ahead|to (?:item|the next|our)|carrie[sd]|passe[sd]|fail\w*"
    r"|approved) )"
)
RESTATED = phrase(r"(?:made|motion|moved|seconded) by(?: \S+){1,10}?(?= to )")
LINKING = re.compile(r" (?:to|that|for|of|we) ")
REACH = 9  # words from "I move" to what is moved
JOINED = re.compile(r"(?: \S+){0,6}? and(?: to| then)?(?= )")
BY_DENYING = re.compile(r"(?: \S+){0,14}? (?:denying|denial|to deny|disapproving|rejecting) ")


@dataclass(frozen=True, slots=True)
class Motion:
    purpose: str  # one of PURPOSES
    words: range


def motions_in(passage: Passage) -> list[Motion]:
    """Return the motions that are made or restated in a passage, in order."""
    found: dict[int, Motion] = {}
    for moving in (*passage.matches(MOVING), *passage.matches(RESTATED)):
        purpose = PURPOSE.search(passage.text, moving.end(), moving.end() + 200)
        gap = passage.text[moving.end() : purpose.start() + 1] if purpose else ""
        if moving.re is RESTATED or moving["weak"]:
            follows = gap == " to "
        else:
            follows = gap == " " or (gap.count(" ") <= REACH and bool(LINKING.search(gap)))
        if purpose and follows:
            words = range(passage.words_of(moving).start, passage.words_of(purpose).stop)
            found.setdefault(purpose.start(), Motion(_whole_purpose(passage.text, purpose), words))
    return [found[place] for place in sorted(found)]


def _whole_purpose(text: str, first: re.Match[str]) -> str:
    """Read on: one may move "to close the hearing and approve", or "to adopt the resolution denying it"."""
    purpose = first
    if first.lastgroup in ("hearing", "formality") and (joined := JOINED.match(text, first.end())):
        purpose = PURPOSE.match(text, joined.end()) or first
    return (
        "deny"
        if purpose.lastgroup == "approve" and BY_DENYING.match(text, purpose.end())
        else str(purpose.lastgroup)
    )
