"""Japanese minutes: the Diet's JSON, councils' JSON, and text whose speeches open with `○議長（氏名君）`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.meeting import Meeting, Segment

Record = Mapping[str, Any]

SPEECH_LISTS = ("speechrecord", "proceeding")
TITLES = ("date", "nameofhouse", "nameofmeeting", "issue", "proceedingtitle")
NOT_SPEAKERS = ("", "null", "会議録情報")  # the cover page and the attendance list are filed as speeches
SPACE = r"[ \t　]"
# A speaker's label with no name in brackets ends in one of these titles.
OFFICES = "君|さん|氏|長|員|臣|官|人|事|者|監|幹|役|補佐|代理|総裁|議員|番"
# The name comes in brackets after the office, 議長（山田花子君）, or the two are run together, 山田委員長.
OPENING = re.compile(
    rf"^{SPACE}*[○◯〇◆◎●]{SPACE}*"
    rf"(?:(?P<office>[^\n（(。、]{{1,30}})[（(](?P<name>[^\n）)。、]{{2,20}})[）)](?!{OFFICES}|委員)"
    rf"|(?P<both>(?:[^\s。、]{{1,3}}　{{1,2}})?[^\s。、]{{1,30}}?(?:{OFFICES}))(?=\s|$))",
    re.MULTILINE,
)
HONORIFIC = re.compile(r"(?:君|さん|氏)$")
# What the clerk saw or heard from the floor: applause, heckling, who rose.
STAGE_DIRECTION = re.compile(
    r"〔[^〕]{0,200}〕|[（(][^（()）]{0,200}(?:拍手|者あり|登壇|降壇|笑声|起立|挙手)[^（()）]{0,10}[）)]"
    r"|[―─━－-]{4,}(?:[◇○][―─━－-]+)?"
    rf"|^{SPACE}*(?:午前|午後|正午)[^\n。、]{{0,12}}(?:開議|開会|休憩|再開|散会|閉会|延会){SPACE}*$"
    rf"|^{SPACE}*[-－―]{SPACE}*\d+{SPACE}*[-－―]{SPACE}*$",
    re.MULTILINE,
)
WRAPPED = re.compile(r"(?<=[^\x00-\x7f])[\n ]+(?=[^\x00-\x7f])")
DEEPEST = 8


def is_minutes_text(text: str) -> bool:
    """Return whether a text is Japanese minutes. An agenda has ○ bullets too, but no sentences after them."""
    openings = list(OPENING.finditer(text, 0, 200_000))
    return any(
        re.match(r"\s*[^○◯〇◆◎●]{0,400}(?:す|ん|た|い|か)。", text[one.end() : one.end() + 500])
        for one in openings
    )


def read_minutes_text(text: str, name: str) -> list[Meeting]:
    openings = list(OPENING.finditer(text))
    ends = [opening.start() for opening in openings[1:]] + [len(text)]
    speeches = [
        speech(speaker_of(opening), text[opening.end() : end])
        for opening, end in zip(openings, ends, strict=False)
    ]
    return [Meeting(name, tuple(one for one in speeches if one.text), "ja")]


def speaker_of(opening: re.Match[str]) -> str:
    return "".join(HONORIFIC.sub("", (opening["name"] or opening["both"]).strip()).split())


def speech(speaker: str, text: str) -> Segment:
    text = STAGE_DIRECTION.sub("", text.replace("\r", ""))
    return Segment(" ".join(WRAPPED.sub("", text).split()), speaker=speaker, marked=True)


def lower_keys(record: Record) -> Record:
    return {key.lower(): value for key, value in record.items()}


def sittings(data: object, depth: int = 0) -> Iterator[tuple[Record, list[Record]]]:
    """Yield each record that has a list of speeches, with those speeches, however deeply it is nested."""
    if isinstance(data, dict):
        record = lower_keys(data)
        for key in SPEECH_LISTS:
            if key in record:
                listed = record[key] if isinstance(record[key], list) else [record[key]]
                yield record, [lower_keys(one) for one in listed if isinstance(one, dict)]
                return
        data = list(data.values())
    if isinstance(data, list) and depth < DEEPEST:
        for inner in data:
            if isinstance(inner, dict | list):
                yield from sittings(inner, depth + 1)


def is_minutes_json(data: object) -> bool:
    """Return whether JSON holds Japanese minutes.

    To be quick on long files, only the start of a list is read.
    """
    if isinstance(data, list):
        data = data[:3]
    elif isinstance(data, dict):
        data = {key: value[:3] if isinstance(value, list) else value for key, value in data.items()}
    return next(sittings(data), None) is not None


def read_minutes_json(data: object, name: str) -> list[Meeting]:
    """Return the meetings in Japanese minutes.

    Speeches are grouped by the meeting that each one names, since the Diet's `speech` endpoint lists those of
    many meetings together.
    """
    found: dict[tuple[int, str], list[Record]] = {}
    for number, (record, speeches) in enumerate(sittings(data)):
        for one in speeches:
            title = " ".join(str(part) for key in TITLES if (part := one.get(key) or record.get(key)))
            found.setdefault((number, " ".join(title.split())), []).append(one)
    meetings, seen = [], Counter[str]()
    for (_, title), speeches in found.items():
        if all(str(one.get("speechorder")).isdecimal() for one in speeches):
            speeches.sort(key=lambda one: int(one["speechorder"]))
        if segments := tuple(filter(None, map(listed_speech, speeches))):
            title = title or name
            seen[title] += 1
            numbered = f"{title} ({seen[title]})" if seen[title] > 1 else title
            meetings.append(Meeting(numbered if len(found) > 1 else name, segments, "ja"))
    if not meetings:
        raise TownVoiceError(
            "these minutes hold no speeches. From the Diet's API, save the reply of `meeting` or `speech`: "
            "that of `meeting_list` leaves the words out."
        )
    return meetings


def listed_speech(record: Record) -> Segment | None:
    text, speaker = (
        record.get("speech") or record.get("utterance"),
        "".join(str(record.get("speaker") or "").split()),
    )
    if not isinstance(text, str):
        return None
    # The Diet repeats the speaker before the words.
    if opening := OPENING.match(text):
        text, speaker = text[opening.end() :], speaker or speaker_of(opening)
    segment = speech(speaker, text)
    return segment if segment.text and speaker not in NOT_SPEAKERS else None
