"""`townvoice show`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library_options import LibraryOption
from townvoice.cli.output import print_entries
from townvoice.cli.recap_output import RecapFormat, print_recaps, stored_recap
from townvoice.clock import timestamp
from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.library.models import Item, Meeting, Remark

commands = typer.Typer()

Entry = tuple[str, list[str]]  # a heading and its paragraphs


@commands.command()
def show(
    ids: Annotated[
        list[str], typer.Argument(metavar="ID...", help="Ids, as `search`, `list` and `stories` print them.")
    ],
    library: LibraryOption = None,
) -> None:
    """Print a remark in full, an item with everyone who spoke on it, or a meeting's recap."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.models import Item, Remark

    for found in [_find(id) for id in ids]:
        if isinstance(found, Remark):
            print_entries([_whole_remark(found)])
        elif isinstance(found, Item):
            print_entries([_decision(found), *map(_speaker, _remarks_under(found))])
        else:
            print_recaps([stored_recap(found, RecapFormat.text)], RecapFormat.text)


def _find(typed: str) -> Remark | Item | Meeting:
    """Return the remark, item or meeting that has the typed id."""
    from townvoice.library.models import Meeting
    from townvoice.library.published import find_item, find_remark
    from townvoice.library.queries import get_meeting

    id = typed.strip().lower()
    if "-" not in id:
        return get_meeting(id)
    found = find_item(id) if "-i" in id else find_remark(id)
    if found is None or isinstance(found, Meeting):
        raise TownVoiceError(
            f'No published remark or item has the id "{typed}". `townvoice search` shows the ids.'
        )
    return found


def _whole_remark(remark: Remark) -> Entry:
    from townvoice.web import wording

    about = [f"On: {remark.item} ({remark.item_id}). {wording.side(remark)}."] if remark.item else []
    citation = wording.citation(remark, remark.meeting.play_link(remark.start))
    return wording.who(remark), [*about, f"“{remark.text}”", f"— {citation}"]


def _decision(item: Item) -> Entry:
    """Return an item's heading, with lines on what was decided and how many spoke on each side."""
    from townvoice.web import wording

    meeting = item.meeting
    lines = [f"{meeting.town}, {wording.heading(meeting)}{at_time(item.start)}"]
    if item.result:
        count = "" if item.yes is None or item.no is None else f", vote {item.yes}–{item.no}"
        words = f" “{item.evidence}”" if item.evidence else ""
        lines.append(f"{item.result}{count}{at_time(item.decided)}.{words}")
    if item.tally.people:
        lines.append(f"{wording.sides_in_words(item.tally)}.")
    is_verified = wording.claims_verified(item, item)
    lines.append("Checked by an editor." if is_verified else "Made by machine. Listen before you quote.")
    return str(item), [*lines, *filter(None, [meeting.play_link(item.start)])]


def _remarks_under(item: Item) -> list[Remark]:
    """Return the remarks on an item, and then those made during it that are on no item."""
    from townvoice.library.published.items import chapters

    everything = chapters(list(item.meeting.items.all()), list(item.meeting.remarks.all()))
    return next([*chapter.remarks, *chapter.others] for chapter in everything if chapter.item == item)


def _speaker(remark: Remark) -> Entry:
    from townvoice.web import quotes, wording

    side = wording.side(remark) if remark.item_id else "On no item"
    heading = f"{side}: {wording.who(remark)}{at_time(remark.start)} ({remark.id})"
    return heading, [f"“{quotes.side_quote(remark) or wording.headline(remark)}”"]


def at_time(seconds: float | None) -> str:
    """Return words such as ", at 0:12:57", or nothing for a transcript with no clock."""
    return "" if seconds is None else f", at {timestamp(seconds)}"
