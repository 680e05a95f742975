"""`townvoice stories`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli.library_options import LibraryOption, TownFilter, checked_filters
from townvoice.cli.output import Format, FormatOption, print_entries, print_rows, say
from townvoice.cli.show import at_time
from townvoice.progress import announced, tracked

if TYPE_CHECKING:
    from townvoice.stories.reading import Episode, Summary

commands = typer.Typer()
stories = typer.Typer(help="Follow a matter across a town's meetings.", no_args_is_help=True)
commands.add_typer(stories, name="stories")

COUNTS = ("people", "remarks", "items", "meetings")
STORY_FIELDS = ("id", "town", "name", "status", *COUNTS, "first_day", "last_day", "terms")
MEMBER_FIELDS = "date body meeting kind id start title outcome item name stance gist text"
StoryArgument = Annotated[str, typer.Argument(metavar="STORY", help="A story's id or name.")]


@stories.command("list")
def list_stories(
    town: TownFilter = None,
    proposed: Annotated[bool, typer.Option("--proposed", help="Those that no editor has kept yet.")] = False,
    format: FormatOption = Format.table,
    library: LibraryOption = None,
) -> None:
    """List the published stories, or propose new ones."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.models import Town
    from townvoice.library.store.towns import matching_towns
    from townvoice.stories import proposing, reading

    checked_filters(town, None, None, None)
    if proposed:
        stale = list(filter(proposing.are_out_of_date, matching_towns(town) if town else Town.objects.all()))
        for each in tracked("Looking for each town's stories", stale, len(stale)):
            with announced(f"Looking for stories in {each}"):
                proposing.propose_stories(each.pk)
    found = reading.list_stories(town, "proposed" if proposed else "kept")
    if proposed:
        found.sort(key=lambda summary: (summary.story.town.name, -summary.people))
    rows = list(map(_story_row, found))
    if format is Format.table:
        rows = [
            row | {"terms": ", ".join(each.story.heard_terms)} for row, each in zip(rows, found, strict=True)
        ]
    print_rows(STORY_FIELDS, rows, format)
    if not found and proposed:
        say("Nothing is proposed. It takes three people who speak of the same thing.")
    elif not found:
        say("No story is published yet. Add --proposed to see what could be.")
    elif proposed:
        say("Publish one with `townvoice stories keep ID`, or on the Desk, where you can also correct it.")


@stories.command()
def show(story: StoryArgument, format: FormatOption = Format.table, library: LibraryOption = None) -> None:
    """Print a story's timeline: its items, decisions and remarks."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.stories import reading
    from townvoice.stories.quoting import quoted_in
    from townvoice.web import quotes, wording

    found = reading.get_story(story)
    episodes = reading.episodes(found)[::-1]
    if format is not Format.table:
        print_rows(MEMBER_FIELDS.split(), (row for each in episodes for row in _member_rows(each)), format)
        return
    entries = [(f"{found}, {found.town}", [f"Terms: {', '.join(found.heard_terms) or 'none'}"])]
    for episode in episodes:
        lines = [
            ". ".join(
                filter(
                    None,
                    [
                        f"Item: {item} ({item.id})",
                        item.result,
                        wording.sides_in_words(item.tally) if item.tally.people else None,
                    ],
                )
            )
            for item in episode.items
        ]
        for remark in quoted_in(found, episode):
            side = f" ({wording.side(remark).lower()})" if quotes.took_a_side(remark) else ""
            said = quotes.side_quote(remark) or wording.headline(remark)
            lines.append(f"{wording.who(remark)}{side}{at_time(remark.start)}: “{said}” ({remark.id})")
        entries.append((wording.heading(episode.meeting), lines))
    print_entries(entries)


@stories.command()
def keep(
    story: StoryArgument,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="A better name for it.")] = None,
    library: LibraryOption = None,
) -> None:
    """Publish a proposed story. New meetings will join it."""
    from townvoice.library import open_library

    open_library(library, create=False)
    from townvoice.library.store.transactions import writing
    from townvoice.stories import deciding, reading

    found = reading.get_story(story)
    with writing():
        if name is not None:
            deciding.describe(found, name, found.terms)
        deciding.keep(found)
    say(f"“{found}” is published, at /stories/{found.pk}/.")


def _story_row(summary: Summary) -> dict[str, object]:
    story = summary.story
    return {
        "id": story.pk,
        "town": story.town.name,
        "name": story.title,
        "status": story.status,
        **{name: getattr(summary, name) for name in COUNTS},
        "first_day": summary.first_day and summary.first_day.isoformat(),
        "last_day": summary.last_day and summary.last_day.isoformat(),
        "terms": story.heard_terms,
    }


def _member_rows(episode: Episode) -> list[dict[str, object]]:
    meeting = episode.meeting
    where = {"date": meeting.date and meeting.date.isoformat(), "body": meeting.body, "meeting": meeting.key}
    items: list[dict[str, object]] = [
        {
            **where,
            "kind": "item",
            "id": item.id,
            "start": item.start,
            "title": item.title,
            "outcome": item.outcome,
        }
        for item in episode.items
    ]
    copied = ("id", "start", "name", "stance", "gist", "text")
    return items + [
        {
            **where,
            "kind": "remark",
            "item": remark.item_id,
            **{name: getattr(remark, name) for name in copied},
        }
        for remark in episode.remarks
    ]
