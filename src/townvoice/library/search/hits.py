"""Rows of the full-text index, as search results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from django.db import connection
from django.db.models import Q

from townvoice.library import queries
from townvoice.library.models import Meeting, Remark, Turn
from townvoice.library.search import indexing
from townvoice.library.search.indexing import SPEECH, meeting_id
from townvoice.library.search.snippets import Snippet, snippets
from townvoice.library.store.transactions import snapshot
from townvoice.revision.masking import excerpt

BATCH = 200
LONGEST_PASSAGE = 5000  # characters
Found = tuple[int, str, int, int, Snippet]  # key, indexed words, turn, offset in the turn, snippet


@dataclass(frozen=True, slots=True)
class Hit:
    """One search result: a passage of speech or a whole remark, with a snippet around the matches."""

    meeting: Meeting
    turn: int
    start: float | None
    speaker: str | None
    remark: Remark | None  # the public remark that it is, or is part of
    text: str  # the whole passage or remark
    snippet: str
    matches: tuple[tuple[int, int], ...]  # in `snippet`
    offset: int = 0  # about where the snippet starts in the turn's text
    passage: tuple[Turn, int] | None = None  # its turn and first character, unless it is a whole remark

    @property
    def nameless_text(self) -> str:
        """`text` with the public speakers' names masked as well, as every bulk output gives it."""
        if not self.passage:
            return self.remark.nameless_text if self.remark else ""
        turn, start = self.passage
        _, _, length = next(indexing.passages(turn.original[start : start + LONGEST_PASSAGE]), (0, 0, 0))
        return excerpt(turn.original, [*turn.masks, *turn.name_masks], start, start + length)


def load_hits(table: str, expression: str, keys: Sequence[int]) -> Iterator[Hit]:
    """Yield the search result for each key of an index table, in the order given."""
    for at in range(0, len(keys), BATCH):
        with snapshot():
            found = _read(table, expression, keys[at : at + BATCH])
            hits = _speech_hits(found) if table == SPEECH else _remark_hits(found)
        yield from hits


def _read(table: str, expression: str, keys: Sequence[int]) -> list[Found]:
    columns = "rowid, words, turn, start" if table == SPEECH else "rowid, words, 0, 0"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {columns} FROM {table} WHERE rowid IN ({','.join(map(str, keys))})")
        stored = {key: (key, words, turn, start) for key, words, turn, start in cursor.fetchall()}
    # A long download may outlast a correction, which takes a key away or gives it to other words.
    rows = [stored[key] for key in keys if key in stored]
    cuts = snippets(expression, [words for _, words, _, _ in rows])
    return [
        (key, words, turn, start, cut)
        for (key, words, turn, start), cut in zip(rows, cuts, strict=True)
        if cut.matches or not expression
    ]


def _remark_hits(found: Sequence[Found]) -> list[Hit]:
    remarks = queries.remarks().in_bulk([key for key, *_ in found], field_name="key")
    pairs = ((remarks[key], cut) for key, *_, cut in found)
    return [
        Hit(r.meeting, r.turns[0], r.start, r.speaker, r, r.text, cut.text, cut.matches) for r, cut in pairs
    ]


def _speech_hits(found: Sequence[Found]) -> list[Hit]:
    if not found:
        return []
    wanted = reduce(or_, (Q(meeting=meeting_id(key), position=turn) for key, _, turn, *_ in found))
    turns = {(turn.meeting_id, turn.position): turn for turn in Turn.objects.filter(wanted).order_by()}
    meetings = Meeting.objects.select_related("town").in_bulk({id for id, _ in turns})
    remarks = queries.remarks().in_bulk({turn.remark_id for turn in turns.values() if turn.remark_id})
    hits = []
    for key, words, position, offset, cut in found:
        turn = turns[meeting_id(key), position]
        start = turn.as_plain().time_at(min(offset + cut.offset, len(turn.original)))
        about = (meetings[turn.meeting_id], position, start, turn.speaker, remarks.get(turn.remark_id))
        hits.append(
            Hit(*about, indexing.readable(words), cut.text, cut.matches, offset + cut.offset, (turn, offset))
        )
    return hits
