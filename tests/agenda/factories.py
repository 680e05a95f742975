"""Small fictional meetings whose turns, items and remarks are already found."""

from townvoice.meeting import Item, Meeting, Remark, Turn

OPENING = "I call this meeting of the town council to order. Please rise for the pledge of allegiance."
CLOSING = "There being no further business before the council, we are adjourned. Good night, everyone."
POOL = (
    "Item 4 is a resolution to approve a contract for a new roof on the Heron Park swimming pool. "
    "Staff report that the pool roof leaks, and that the lowest bid for the roof is within the budget."
)
KENNEL = (
    "Item 5 is a public hearing on a permit for a dog kennel on Juniper Road. "
    "The kennel would board forty dogs, and staff have studied the barking and the traffic."
)
CARRIED = "I move to approve. Second. All in favor say aye. Aye. Any opposed? The motion carries."


def public(text, name=None):
    """Mark a line as a remark."""
    return text, name


def meeting_of(*chapters):
    """Build a meeting from (type, line, ...) tuples. Each line is a turn, at two words a second."""
    turns, remarks, items, words = [], [], [], 0
    for item_type, *lines in chapters:
        first = words
        for line in lines:
            text = line if isinstance(line, str) else line[0]
            turn = Turn(text, words / 2, (words + len(text.split())) / 2)
            if not isinstance(line, str):
                kind = "comment" if item_type == "comment" else "hearing"
                remarks.append(
                    Remark("test", kind, turn.start, turn.end, None, line[1], 1.0, text, (len(turns),))
                )
            turns.append(turn)
            words += len(text.split())
        items.append(Item(range(first, words), first / 2, words / 2, item_type))
    return Meeting("test", turns=tuple(turns), remarks=tuple(remarks), items=tuple(items))


def council(*chapters):
    """The same, between an opening and an adjournment."""
    return meeting_of(("procedure", OPENING), *chapters, ("procedure", CLOSING))


SUPPORTER = public(
    "Hello, my name is Odile Farrow. I am here in strong support of the kennel permit. We have nowhere "
    "to board our dogs, and this will be a wonderful addition. I urge you to approve it. Thank you.",
    "Odile Farrow",
)
OPPONENT = public(
    "My name is Tobias Quill, 14 Alder Lane. I am opposed to this kennel. Forty barking dogs would be a "
    "nuisance, and I am worried about the traffic. Please deny the permit. Thank you.",
    "Tobias Quill",
)
PASSER_BY = public(
    "My name is Wren Ostrander. The streetlight outside the library has been dark since March, and nobody "
    "answers my calls. Could someone repair that streetlight? Thank you.",
    "Wren Ostrander",
)


def contested():
    """A comment period, an item that passes, and a hearing whose permit is denied."""
    return council(
        ("comment", "We now open the public comment period. Each speaker has three minutes.", PASSER_BY),
        ("business", POOL, CARRIED),
        (
            "business", KENNEL, "I open the public hearing.", SUPPORTER, "Thank you. Next speaker.", OPPONENT,
            "I close the hearing. Is there a motion?", "I move to deny the permit.", "Second.",
            "All in favor say aye. Aye. Opposed? No. The motion carries 4-1.",
        ),
    )  # fmt: skip
