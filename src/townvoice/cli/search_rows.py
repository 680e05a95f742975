"""Search results as the rows that `townvoice search` prints."""

from __future__ import annotations

from typing import TYPE_CHECKING

from townvoice.clock import timestamp

if TYPE_CHECKING:
    from townvoice.library.models import Item
    from townvoice.library.search.hits import Hit

HIT_FIELDS = (
    "town body date meeting start kind speaker name topic remark snippet text url topics "
    "item_id agenda_item outcome stance"
)
HIT_TABLE = ["date", "town", "time", "speaker", "words", "remark"]
SIDES_TABLE = ["date", "town", "time", "speaker", "side", "words", "remark"]
ITEM_TABLE = ["date", "town", "time", "item", "outcome", "speakers", "id"]


def hit_table_row(hit: Hit) -> dict[str, object]:
    speaker = hit.remark.name or hit.speaker or "a resident" if hit.remark else hit.speaker
    where = {"date": hit.meeting.date, "town": hit.meeting.town.name, "time": timestamp(hit.start)}
    remark = {"side": hit.remark.stance, "remark": hit.remark.id} if hit.remark else {}
    return where | remark | {"speaker": speaker, "words": hit.snippet}


def hit_row(hit: Hit) -> dict[str, object]:
    meeting, remark = hit.meeting, hit.remark
    return {
        "town": meeting.town.name,
        "body": meeting.body,
        "date": meeting.date and meeting.date.isoformat(),
        "meeting": meeting.key,
        "start": None if hit.start is None else round(hit.start, 2),
        "kind": remark.kind if remark else "other",
        "speaker": hit.speaker,
        "name": remark and remark.name,
        "topic": remark and remark.topic,
        "topics": remark.topics if remark else [],
        "remark": remark and remark.id,
        "snippet": hit.snippet,
        "text": hit.text,
        "url": meeting.play_link(hit.start) or None,
        "item_id": remark and remark.item_id,
        "agenda_item": remark and remark.agenda_item and remark.agenda_item.heading,
        "outcome": remark and remark.item and remark.item.outcome,
        "stance": remark and remark.stance,
    }


def item_row(item: Item) -> dict[str, object]:
    from townvoice.library.export import items

    return items.item_row(item, names=True) | {"date": item.meeting.date and item.meeting.date.isoformat()}


def item_table_row(item: Item) -> dict[str, object]:
    from townvoice.web.wording import people_by_side

    where = {"date": item.meeting.date, "town": item.meeting.town.name, "time": timestamp(item.start)}
    count = f" {item.yes}–{item.no}" if item.yes is not None and item.no is not None else ""
    sides = people_by_side(item.tally)
    return where | {
        "item": str(item),
        "outcome": item.result and item.result + count,
        "speakers": ", ".join(f"{people} {side}" for side, people in sides.items()),
        "id": item.id,
    }
