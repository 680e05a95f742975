"""A fictional meeting with a contested hearing that passes, and a permit that fails."""

from tests.library.factories import remark_at, span_of, stored
from townvoice.library import item_corrections as items

HEARING = (
    (
        "Chair",
        "Good evening. I call this meeting of the city council to order. The clerk will call the roll.",
    ),
    (
        "Clerk",
        "Member Alder, here. Member Birch, here. Member Cole, here. All are present, and we have a quorum.",
    ),
    (
        "Chair",
        "That brings us to item 4, a public hearing on the rezoning of the Pellingham marmalade factory for "
        "ninety apartments. May we have the staff report, please?",
    ),
    (
        "Planner",
        "Thank you, Madam Chair. The applicant asks to rezone the factory from industry to housing. "
        "The planning commission heard the case last month, and staff recommends approval of the rezoning.",
    ),
    ("Chair", "Thank you. I now open the public hearing. Our first speaker is Odile Farthing."),
    (
        "SPEAKER_03",
        "Good evening, council. My name is Odile Farthing and I live at 4127 Quillon Street. I am strongly "
        "opposed to this rezoning. The apartments would bring traffic past the school every morning, and our "
        "street cannot take it. I urge you to vote no on the rezoning. Thank you.",
    ),
    ("Chair", "Thank you. Our next speaker is Tobias Wren."),
    (
        "SPEAKER_04",
        "Hello, my name is Tobias Wren, and I am a resident of the third ward. I strongly support this "
        "rezoning. The factory has stood empty for years, and tenants like me need these apartments. Please "
        "vote yes and approve the rezoning tonight. Thank you.",
    ),
    ("Chair", "Thank you. Seeing no other speakers, the public hearing is closed. Is there a motion?"),
    ("Alder", "I move to approve the rezoning of the factory as presented."),
    ("Birch", "Second."),
    (
        "Chair",
        "All in favor say aye. Any opposed? The motion carries four to one, and the rezoning is approved.",
    ),
    (
        "Chair",
        "Next is item 5, a permit for a car wash on Gannet Road. The clerk will read the title, and then we "
        "will hear from staff.",
    ),
    (
        "Planner",
        "This is a conditional use permit for a car wash beside the creek. The applicant has not shown where "
        "the water would drain, and the permit would run for ten years. I am happy to answer questions.",
    ),
    ("Cole", "I move to approve the permit for the car wash."),
    ("Birch", "Second."),
    ("Chair", "All in favor say aye. Those opposed say no. The motion fails two to three."),
    ("Chair", "That concludes our agenda. There being no further business, we are adjourned. Good night."),
)


def item_at(meeting, words):
    """The item in which those words are said."""
    place = span_of(meeting, words)[:2]
    return [item for item in meeting.items.all() if (item.first_turn, item.first_offset) <= place][-1]


def settled_hearing(**details):
    """The meeting in the open library, as an editor has corrected it: whatever the models make of it."""
    meeting = stored(HEARING, **details)
    starts = [span_of(meeting, words)[:2] for words in ("That brings us", "Next is item 5", "That concludes")]
    for place in starts:
        if not meeting.items.filter(first_turn=place[0], first_offset=place[1]).exists():
            items.begin_item(meeting, *place)
    for item in list(meeting.items.all()):
        if starts[0] < (place := (item.first_turn, item.first_offset)) and place not in starts:
            items.join_item(meeting.items.get(first_turn=item.first_turn, first_offset=item.first_offset))
    decisions = {
        "4": ("Factory rezoning", "approved", (4, 1), "the motion carries four to one"),
        "5": ("Car wash permit", "denied", (2, 3), "the motion fails two to three"),
    }
    for number, (title, outcome, count, evidence) in decisions.items():
        fields = {"title": title, "outcome": outcome, "count": count, "evidence": evidence}
        items.correct_item(item_at(meeting, f"item {number}"), number=number, type="business", **fields)
    for words, side in {"Quillon": "against", "third ward": "for"}.items():
        items.set_item(remark_at(meeting, words), item_at(meeting, "item 4"), side)
    meeting.refresh_from_db()
    return meeting
