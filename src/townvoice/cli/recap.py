"""`townvoice recap`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli import recordings
from townvoice.cli.batch import Batch
from townvoice.cli.extract_rows import Row, loaded_model, remark_rows
from townvoice.cli.models import LlmOption, ModelOption
from townvoice.cli.output import Format, print_rows, write_result
from townvoice.errors import TownVoiceError
from townvoice.spreadsheet import printable

if TYPE_CHECKING:
    from townvoice.agenda import Agenda
    from townvoice.meeting import Meeting

commands = typer.Typer()

ITEM_FIELDS = (
    "start",
    "end",
    "type",
    "number",
    "title",
    "outcome",
    "decided",
    "yes",
    "no",
    "evidence",
    "resumes",
)
SIDE_FIELDS = ("item", "stance", "stance_evidence")


class RecapFormat(StrEnum):
    text = "text"
    md = "md"
    json = "json"
    jsonl = "jsonl"


@commands.command()
def recap(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="Transcripts, recordings or folders of them.")
    ],
    agenda: Annotated[
        Path | None,
        typer.Option(
            "--agenda",
            metavar="FILE",
            help="The town's agenda, as PDF, DOCX or text. Default: NAME.agenda.pdf beside the input.",
        ),
    ] = None,
    format: Annotated[
        RecapFormat,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="How to print. Only text and md withhold private details.",
        ),
    ] = RecapFormat.text,
    link: Annotated[
        str | None,
        typer.Option(
            "--link", metavar="URL", help="Where the recording plays, so that each time links to its second."
        ),
    ] = None,
    model: ModelOption = None,
    llm: LlmOption = None,
    whisper: recordings.WhisperOption = None,
    embedder: recordings.EmbedderOption = None,
    language: recordings.LanguageOption = None,
    vocabulary: recordings.VocabularyOption = None,
    device: recordings.DeviceOption = None,
) -> None:
    """Print what each meeting took up, what was decided, and who spoke for or against. Nothing is stored."""
    from townvoice import folders, pipeline, speech
    from townvoice.agenda import load_model, read_agenda

    loaded_model(model, None), load_model(model)  # a bad model is one message, not one for each meeting
    if link and not link.lower().startswith(("http://", "https://")):
        raise TownVoiceError(f"--link {link}: this is not a web address. Give one that starts with https://.")
    given = read_agenda(agenda) if agenda else None
    options = recordings.speech_options(whisper, embedder, language, vocabulary, device)
    batch = Batch()
    files = list(batch.files(inputs))

    def meetings_in(path: Path) -> list[tuple[Meeting, Agenda | None]]:
        beside = None if given else folders.agenda_beside(path)
        listed = read_agenda(beside) if beside else given
        with recordings.progress_bar() if speech.is_recording(path) else nullcontext() as progress:
            meetings = pipeline.load(path, options, progress=progress)
        _refuse_for_several(len(meetings), agenda, link)
        return [(meeting, listed if len(meetings) == 1 else None) for meeting in meetings]

    _refuse_for_several(len(files), agenda, link)
    # Speech and language models fill the cores or the endpoint by themselves.
    each = batch.each if llm or any(map(speech.is_recording, files)) else batch.each_on_cores
    print_recaps(each(Request(model, llm, format, link).recaps, batch.each(meetings_in, files)), format)
    batch.finish()


def _refuse_for_several(meetings: int, agenda: Path | None, link: str | None) -> None:
    if meetings > 1 and (agenda or link):
        raise TownVoiceError(
            f"{'--agenda' if agenda else '--link'} belongs to one meeting, but there are {meetings}. "
            "Recap them one at a time"
            + (", or put each agenda beside its transcript as NAME.agenda.pdf." if agenda else ".")
        )


@dataclass(frozen=True)
class Request:
    """How to recap a meeting, in a form that another process can work out."""

    model: Path | None
    llm: str | None
    format: RecapFormat
    link: str | None

    def recaps(self, given: tuple[Meeting, Agenda | None]) -> list[str | Row]:
        from townvoice import agenda, pipeline, privacy

        meeting, listed = given
        meeting = pipeline.recap(
            meeting,
            agenda=listed,
            model=loaded_model(self.model, None),
            recap_model=agenda.load_model(self.model),
            llm=self.llm,
        )
        if self.format in (RecapFormat.json, RecapFormat.jsonl):
            return [recap_row(meeting)]
        from townvoice.sources.playback import play_link, without_password

        shown = agenda.masked(meeting, privacy.find_masks(meeting, listed.text if listed else "").details)
        write = agenda.as_markdown if self.format is RecapFormat.md else agenda.as_text
        return [write(shown, link=partial(play_link, without_password(self.link)) if self.link else None)]


def recap_row(meeting: Meeting) -> Row:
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
        for item, sides in zip(meeting.items, tally(meeting), strict=True)
    ]
    remarks = [
        row | {field: getattr(remark, field) for field in SIDE_FIELDS}
        for remark, row in zip(meeting.remarks, remark_rows(meeting, ()), strict=True)
    ]
    return {"meeting": meeting.name, "items": items, "remarks": remarks}


def print_recaps(recaps: Iterable[str | Row], format: RecapFormat) -> None:
    """Print each meeting's row in a JSON format, or its written recap with an empty line between."""
    if format in (RecapFormat.json, RecapFormat.jsonl):
        rows: Iterator[Row] = (each for each in recaps if isinstance(each, dict))
        print_rows(("meeting", "items", "remarks"), rows, Format(format))
        return
    for number, written in enumerate(recaps):
        write_result(("\n" * bool(number) + printable(str(written))).encode(errors="replace"))
