"""A recapped meeting in each of the formats that `townvoice recap` prints."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from typing import TYPE_CHECKING

from townvoice.cli.extract_rows import Row, remark_rows
from townvoice.cli.output import Format, print_rows, write_result
from townvoice.spreadsheet import printable

if TYPE_CHECKING:
    from townvoice.library import models
    from townvoice.meeting import Meeting

ITEM_FIELDS = (
    "start", "end", "type", "number", "title", "outcome", "decided", "yes", "no", "evidence", "resumes",
)  # fmt: skip
SIDE_FIELDS = ("item", "stance", "stance_evidence")
CLAIMS = {"type", "number", "title", "outcome", "count"}


class RecapFormat(StrEnum):
    text = "text"
    md = "md"
    json = "json"
    jsonl = "jsonl"

    @property
    def is_json(self) -> bool:
        return self in (RecapFormat.json, RecapFormat.jsonl)


def written(
    meeting: Meeting,
    format: RecapFormat,
    link: str | None,
    heading: str | None = None,
    people: Sequence[Hashable] | None = None,
) -> str:
    """Return a masked meeting's recap as text or Markdown. `link` is where its recording plays."""
    from townvoice import agenda
    from townvoice.sources.playback import play_link, without_password

    to_second = partial(play_link, without_password(link)) if link else None
    recap = agenda.Recap(meeting, heading, to_second, people)
    return recap.as_markdown() if format is RecapFormat.md else recap.as_text()


def recap_row(meeting: Meeting, people: Sequence[Hashable] | None = None) -> Row:
    """Return a recapped meeting as the JSON formats give it."""
    from townvoice.agenda import tally

    items = [
        {field: getattr(item, field) for field in ITEM_FIELDS}
        | {
            "tally": {
                "for": sides.in_favour,
                "against": sides.against,
                "mixed": sides.mixed,
                "unclear": sides.unclear,
            }
        }
        | {"checked": sorted(item.checked & CLAIMS)}
        for item, sides in zip(meeting.items, tally(meeting, people), strict=True)
    ]
    remarks = [
        row | {field: getattr(remark, field) for field in SIDE_FIELDS} | {"checked": sorted(remark.checked)}
        for remark, row in zip(meeting.remarks, remark_rows(meeting, ()), strict=True)
    ]
    return {"meeting": meeting.name, "items": items, "remarks": remarks}


def stored_recap(stored: models.Meeting, format: RecapFormat, link: str | None = None) -> str | Row:
    """Return the recap of a meeting in the library, as it is corrected and published."""
    from townvoice.library.published import View, recapped
    from townvoice.web.wording import heading

    view = View(stored)
    meeting, people = recapped(view), [remark.person for remark in view.remarks]
    if format.is_json:
        return recap_row(meeting, people)
    plays = link or stored.play_url or stored.page_url
    return written(meeting, format, plays, f"{stored.town}: {heading(stored)}", people)


def print_recaps(recaps: Iterable[str | Row], format: RecapFormat) -> None:
    """Print each meeting's row in a JSON format, or its written recap with an empty line between."""
    if format.is_json:
        rows: Iterator[Row] = (each for each in recaps if isinstance(each, dict))
        print_rows(("meeting", "items", "remarks"), rows, Format(format))
        return
    for number, recap in enumerate(recaps):
        write_result(("\n" * bool(number) + printable(str(recap))).encode(errors="replace"))
