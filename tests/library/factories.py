"""Small fictional meetings."""

import csv
import datetime
from functools import cache
from pathlib import Path

from townvoice.library.adding import keep
from townvoice.library.analysing.settings import AnalysisSettings
from townvoice.library.analysing.work import Reading, analyse
from townvoice.library.entries import Entry
from townvoice.meeting import Meeting, Segment, Turn
from townvoice.topics import load_taxonomy

LINES = (
    (
        "Chair",
        "Good evening. I call this meeting of the city council to order. The clerk will call the roll.",
    ),
    ("Clerk", "All members are present, and we have a quorum. The minutes of the last meeting are approved."),
    (
        "Chair",
        "We now open public comment. Each speaker has three minutes. Our first speaker is Odile Farthing.",
    ),
    (
        "SPEAKER_03",
        "Good evening, council. My name is Odile Farthing and I live at 4127 Quillon Street. I am here "
        "about the crosswalk by the school. Drivers race past the children every morning, and my son was "
        "nearly hit. My neighbour Barnaby Thistlewood saw it happen. Please put in a traffic signal "
        "before someone dies. Thank you.",
    ),
    ("Chair", "Thank you. Our next speaker is Tobias Wren."),
    (
        "SPEAKER_04",
        "Hello, my name is Tobias Wren, and I am a resident of the third ward. My landlord raised the "
        "rent by four hundred dollars, and there is no affordable housing left for tenants like me. The "
        "marmalade factory is empty and could be apartments. I urge you to vote for rent control. Call me"
        " on 555-867-5309. Thank you.",
    ),
    (
        "Chair",
        "Thank you. Seeing no other speakers, public comment is now closed. Next is the budget report.",
    ),
    (
        "Treasurer",
        "Thank you, Madam Chair. Staff recommends approval of the second quarter budget amendment. "
        "Revenue from the parking garage is above the forecast, and the reserve fund stands at eighteen "
        "percent.",
    ),
    (
        "Chair",
        "Is there a motion? Moved and seconded. All in favor say aye. The motion carries. We are adjourned.",
    ),
)
ODILE, TOBIAS, TREASURER = 3, 5, 7
JAPANESE = (
    ("議長", "これより本日の会議を開きます。"),
    ("議員", "保育園の待機児童について質問します。駅の前の道路は危険です。"),
    ("市長", "予算を増やし、来年度に新しい保育園を開設します。"),
)
DAY = datetime.date(2026, 3, 17)


def turns(*texts, clock=True):
    """Ten seconds each."""
    return [Turn(text, *((10.0 * at, 10.0 * at + 10) if clock else ())) for at, text in enumerate(texts)]


def segments(lines, clock=True):
    start = 0.0
    for speaker, text in lines:
        end = start + len(text) / 15
        yield Segment(text, *((start, end) if clock else (None, None)), speaker)
        start = end + 1


@cache
def analysed(lines=LINES, *, clock=True, language="en", document=False):
    meeting = Meeting("council", tuple(segments(lines, clock)), language, "csv")
    return analyse(Reading(meeting), AnalysisSettings(load_taxonomy()), document=document)


def stored(lines=LINES, *, town="Fable Creek, ZZ", date=DAY, clock=True, language="en", **details):
    """A meeting in the open library."""
    entry = Entry(details.pop("input", Path("council.csv")), town, date=date, separate=True, **details)
    result = analysed(lines, clock=clock, language=language, document=entry.kind == "document")
    return keep(entry, result, getattr(entry.input, "id", "")).meeting


def with_line(text, speaker="Treasurer"):
    """The usual meeting, with one more thing said."""
    return (*LINES, (speaker, text))


def write_transcript(path, lines=LINES):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = ((cue.start, cue.end, cue.speaker, cue.text) for cue in segments(lines))
        csv.writer(file).writerows([("start", "end", "speaker", "text"), *rows])
    return path


def remark_at(meeting, word):
    from townvoice.library.models import Remark

    position = meeting.turns.get(original__contains=word).position
    return next(remark for remark in Remark.everything.filter(meeting=meeting) if position in remark.turns)


def span_of(meeting, words):
    from townvoice.spans import TurnSpan

    turn = meeting.turns.get(original__contains=words)
    start = turn.original.index(words)
    return TurnSpan(turn.position, start, start + len(words))
