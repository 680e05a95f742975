"""What is moved. A vote means nothing until one knows which motion it was on."""

import re
from dataclasses import dataclass

from townvoice.agenda.talk import Passage, phrase

# The first that fits names the motion, so a motion to "approve the minutes" is a formality.
PURPOSES = {
    "hearing": r"(?:close|closing|open|opening|reopen)(?: \S+){0,2} (?:hearing|comments?|debate|nominations)",
    "formality": (
        r"adjourn\w*|recess|suspend|dispense|waive|reconsider\w*|extend (?:the )?(?:meeting|time|debate)"
        r"|(?:executive|closed) session|(?:second|third)(?: and final)? reading|call the question"
        r"|(?:approv\w+|adopt|accept)(?: of)?(?: the)?(?: \S+){0,3} minutes"
        r"|(?:approv\w+|adopt)(?: of)? the agenda"
    ),
    "deny": (
        r"deny|denies|denying|denial|denied|reject|disapprove|disapproval|not (?:to )?(?:approve|grant|adopt)"
        r"|(?:uphold|affirm|sustain)(?: the)?(?: \S+){0,4} (?:decision|denial|determination|ruling)"
    ),
    "postpone": (
        r"table|tabled|tabling|postpon\w+|defer\w*|continue|continuance|continued|refer|referred|referral"
        r"|recommit|remand|withdraw|delete the item|delete item|delay|lay (?:\S+ ){0,2}over"
        r"|lay (?:\S+ ){0,2}on the table"
        r"|hold (?:it|this|the item|over)|send (?:\S+ ){0,3}(?:back|to)|bring (?:\S+ ){1,2}back"
        r"|carry (?:\S+ )?over"
    ),
    "amend": r"amend|amendment|substitute|strike",
    "file": r"receive and file|receive(?: \S+)? and file|place on file",
    "approve": (
        r"approve|approval|approving|approved|adopt|adoption|accept|authorize|grant|pass|passage|appoint"
        r"|reappoint"
        r"|award|confirm|ratify|introduce|introduced|certify|direct|forward|support"
    ),
}
MOVING = phrase(
    r"(?:motion|move|moves|moved|moving|moved and seconded|vote|voting|a second"
    r"|this is)(?! (?:on|along|forward|ahead|to (?:item|the next|our))"
    r" (?!the motion))(?! (?:carri|pass|fail|approved|is approved))"
)
PURPOSE = phrase("|".join(f"(?P<{name}>{pattern})" for name, pattern in PURPOSES.items()))
LINKING = re.compile(r" (?:to|that|for|of) ")
REACH = 9  # words from "I move" to what is moved


@dataclass(frozen=True, slots=True)
class Motion:
    purpose: str  # one of PURPOSES
    words: range


def motions_in(passage: Passage) -> list[Motion]:
    """Return the motions that are made or restated in a passage, in order."""
    found: dict[int, Motion] = {}
    for moving in passage.matches(MOVING):
        ahead = passage.text[moving.end() : moving.end() + 200].split(" ", REACH + 1)[: REACH + 1]
        purpose = PURPOSE.search(passage.text, moving.end(), moving.end() + 200)
        if not purpose or purpose.start() > moving.end() + len(" ".join(ahead)):
            continue
        gap = passage.text[moving.end() : purpose.start() + 1]
        weak = moving[0] in (" vote", " voting", " a second", " this is")
        if (gap == " to ") if weak else (gap == " " or LINKING.search(gap)):
            words = range(passage.words_of(moving).start, passage.words_of(purpose).stop)
            found.setdefault(purpose.start(), Motion(str(purpose.lastgroup), words))
    return list(found.values())
