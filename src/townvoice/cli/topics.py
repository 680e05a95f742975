"""Commands that compare topics between towns and over time, and propose new ones."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from townvoice.cli.library_options import BodyFilter, LibraryOption, SinceFilter, UntilFilter
from townvoice.cli.output import Format, FormatOption, say, write_result
from townvoice.cli.topic_output import chart_title, print_findings, print_proposals, print_shares
from townvoice.errors import TownVoiceError

if TYPE_CHECKING:
    from townvoice.topics import Record


class SharesByDefault(TyperGroup):
    """`townvoice topics FILE` means `townvoice topics shares FILE`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        named = args and (args[0] in self.commands or args[0] in ctx.help_option_names)
        return super().parse_args(ctx, args if named else ["shares", *args])


commands = typer.Typer()
group = typer.Typer(
    cls=SharesByDefault,
    rich_markup_mode=None,
    help="What the public is raising, where, and what is new.\n\nWith no command, `shares` is run.",
)
commands.add_typer(group, name="topics")

By = StrEnum("By", "town month year meeting all")
Count = StrEnum("Count", "remarks speakers")
ShareFormat = StrEnum("ShareFormat", "table csv json jsonl svg png")
ProposalFormat = StrEnum("ProposalFormat", "toml table csv json jsonl")
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="[INPUT]...",
        help="Transcripts, folders, manifests, or what `extract` or `export` wrote. Default: the library.",
    ),
]
Town = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Only this town. It also names the town of files that do not."),
]
TaxonomyFile = Annotated[
    Path | None,
    typer.Option("--taxonomy", metavar="FILE", help="Assign these topics afresh. Nothing is stored."),
]
Llm = Annotated[
    str | None, typer.Option(metavar="MODEL", help="Assign topics afresh with this model at OPENAI_BASE_URL.")
]


@group.command()
def shares(
    inputs: Inputs = None,
    by: Annotated[
        By | None, typer.Option(case_sensitive=False, help="Default: town and month; a chart's is town.")
    ] = None,
    format: Annotated[
        ShareFormat, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")
    ] = ShareFormat.table,
    chart: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Draw a chart to this .svg or .png.")
    ] = None,
    count: Annotated[Count, typer.Option(case_sensitive=False, help="What a chart counts.")] = Count.remarks,
    title: Annotated[str, typer.Option(metavar="TEXT", help="A chart's title.")] = "",
    town: Town = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    taxonomy: TaxonomyFile = None,
    llm: Llm = None,
    library: LibraryOption = None,
) -> None:
    """Print each topic's share by town and by month, or draw it."""
    from townvoice import topics

    image = chart.suffix[1:].lower() if chart else format.value if format in ("svg", "png") else None
    if chart and (image not in ("svg", "png") or format not in ("table", image)):
        raise TownVoiceError(f"{chart}: -o draws a chart, so name a .svg or .png. Save a table with > FILE.")
    if image == "png" and not chart and sys.stdout.isatty():
        raise TownVoiceError("A PNG cannot be shown in a terminal. Add -o FILE.png.")
    with _selected(
        inputs or [], library, town, body, since, until, taxonomy, llm, with_text=False
    ) as records:
        if image:
            found = topics.shares(records, by or "town")
            title = title or chart_title(records, by or "town")
            drawn = topics.share_chart(found, format=image, title=title, count=count.value)
            write_result(drawn, chart)
            return
        groupings = (
            [by.value] if by else ["town", "month"] if any(each.date for each in records) else ["town"]
        )
        print_shares({name: topics.shares(records, name) for name in groupings}, Format(format.value))


@group.command()
def rising(
    inputs: Inputs = None,
    history: Annotated[
        bool, typer.Option("--history", help="Look for rises in every month, not only the latest.")
    ] = False,
    town: Town = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    taxonomy: TaxonomyFile = None,
    format: FormatOption = Format.table,
    library: LibraryOption = None,
) -> None:
    """Flag topics and phrases that are up on a town's past, and topics that set a town apart."""
    from townvoice import topics

    with _selected(inputs or [], library, town, body, since, until, taxonomy, with_text=True) as records:
        if undated := sum(record.date is None for record in records):
            fix = (
                "Put the date in their files' names"
                if inputs
                else "Date their meetings with `townvoice edit`"
            )
            say(f"{undated} remarks have no date, so cannot rise. {fix}.")
        by_town = attrgetter("town")
        risen = sorted(topics.rising(records, history=history), key=by_town)
        apart = sorted(topics.distinctive(records), key=by_town)
        print_findings(risen, apart, format)
        if not risen:
            say("Nothing has risen beyond chance. That takes four or more speakers, and earlier meetings.")


@group.command()
def discover(
    inputs: Inputs = None,
    count: Annotated[
        int | None,
        typer.Option("--count", "-n", min=1, max=150, metavar="N", help="At most this many topics."),
    ] = None,
    town: Town = None,
    body: BodyFilter = None,
    since: SinceFilter = None,
    until: UntilFilter = None,
    format: Annotated[
        ProposalFormat, typer.Option("--format", "-f", case_sensitive=False, help="How to print.")
    ] = ProposalFormat.toml,
    library: LibraryOption = None,
) -> None:
    """Propose topics, with keywords and examples, ready to paste into topics.toml."""
    from townvoice import topics

    with _selected(inputs or [], library, town, body, since, until, with_text=True) as records:
        proposals = topics.discover(records, count=count)
        if not proposals:
            say("No subject is shared by three or more speakers. Give it more meetings.")
        if format == "toml":
            write_result("\n".join(each.to_toml() for each in proposals).encode(errors="replace"))
        else:
            print_proposals(proposals, Format(format.value))


@group.command()
def init(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="Default: topics.toml in the library's folder.")
    ] = None,
    library: LibraryOption = None,
) -> None:
    """Write the default topics to a file, for editing."""
    from townvoice.topics.taxonomy import DEFAULT_FILE, FILE_NAME

    if file is None:
        from townvoice.library import open_library

        file, then = open_library(library).folder, "`townvoice reanalyze` applies it to stored meetings"
    else:
        then = "use it with --taxonomy"
    file = file / FILE_NAME if file.is_dir() else file
    if file.exists():
        raise TownVoiceError(
            f"{file}: this file exists, and has been left as it is. Edit it, or name another."
        )
    file.write_bytes(DEFAULT_FILE.read_bytes())
    say(f"Wrote {file}. Edit it, then {then}.")


@contextmanager
def _selected(*choice: Any, with_text: bool) -> Iterator[list[Record]]:
    """Yield the records of the inputs that could be read, and then fail the command if any could not."""
    from townvoice.cli.topic_inputs import Selection

    selection = Selection(*choice)
    yield selection.records(with_text=with_text)
    selection.batch.finish()
