"""The name of a stretch of procedure, from the stages of the meeting that it holds."""

from townvoice.agenda.talk import Talk, phrase
from townvoice.meeting import Item

STAGES = {
    "Roll call": phrase(r"roll call|call the roll"),
    "Agenda": phrase(r"(?:approv\w+|adopt\w*|changes?|additions?)(?: \S+){0,2} agenda"),
    "Minutes": phrase(
        r"(?:approv\w+|adopt\w*|accept\w*)(?: \S+){0,5} minutes|meeting minutes|minutes (?:of|from|are)"
    ),
    "Recess": phrase(r"recess|minutes? break"),
    "Closed session": phrase(r"(?:closed|executive) session"),
    "Adjournment": phrase(r"adjourn\w*"),
}


def stages_in(talk: Talk, item: Item) -> str:
    """Name a stretch of procedure by its parts, such as "Opening, roll call and minutes"."""
    passage = talk.official(item.words)
    said = {name: found[0].start for name, pattern in STAGES.items() if (found := passage.find(pattern))}
    if item.words.stop < len(talk):
        said.pop("Adjournment", None)
    if item.words.start:
        said.pop("Roll call", None)
    *others, last = ["Opening"] * (item.words.start == 0) + sorted(said, key=said.__getitem__) or [
        "Procedure"
    ]
    return f"{', '.join(others)} and {last}".capitalize() if others else last
