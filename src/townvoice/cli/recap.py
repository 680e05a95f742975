"""`townvoice recap`."""

from __future__ import annotations

import re
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli import recordings
from townvoice.cli.batch import Batch
from townvoice.cli.extract_rows import Row, loaded_model
from townvoice.cli.library_options import LibraryOption, checked_filters
from townvoice.cli.models import LlmOption, ModelOption
from townvoice.cli.recap_output import RecapFormat, print_recaps, recap_row, stored_recap, written
from townvoice.errors import TownVoiceError
from townvoice.library import open_library

if TYPE_CHECKING:
    from townvoice.agenda import Agenda
    from townvoice.library import models
    from townvoice.meeting import Meeting

commands = typer.Typer()

MEETING_ID = re.compile(r"[0-9a-f]{12}")


@commands.command()
def recap(
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(metavar="INPUT...", help="Transcripts, recordings or folders of them."),
    ] = None,
    meetings: Annotated[
        list[str] | None,
        typer.Option("--meeting", metavar="ID", help="A meeting in the library, as corrected and published."),
    ] = None,
    town: Annotated[
        str | None, typer.Option(metavar="NAME", help="This town's latest meeting in the library.")
    ] = None,
    body: Annotated[
        str | None, typer.Option(metavar="NAME", help="This council's or board's latest meeting there.")
    ] = None,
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
            help="How to print. For a file, only text and md withhold private details.",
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
    library: LibraryOption = None,
) -> None:
    """Print what each meeting took up, what was decided, and who spoke for or against. Nothing is stored."""
    from townvoice import folders, pipeline, speech
    from townvoice.agenda import load_model, read_agenda

    if link and not link.lower().startswith(("http://", "https://")):
        raise TownVoiceError(f"--link {link}: this is not a web address. Give one that starts with https://.")
    if meetings and (town or body):
        raise TownVoiceError("Give --meeting for a meeting by its id, or --town and --body for the latest.")
    if meetings or town or body:
        if inputs or agenda or model or llm:
            raise TownVoiceError(
                "--meeting, --town and --body print what is stored, and take no INPUT, --agenda, --model or "
                "--llm. To give a stored meeting its agenda, add its file again with --agenda."
            )
        _refuse_for_several(len(meetings or []), None, link)
        open_library(library, create=False)
        stored = _stored_meetings(meetings or [], town, body)
        return print_recaps([stored_recap(meeting, format, link) for meeting in stored], format)
    if not inputs:
        raise TownVoiceError(
            "Name a transcript or recording, or a stored meeting with --meeting ID or --town."
        )
    for typed in inputs:
        if MEETING_ID.fullmatch(str(typed)) and not typed.exists():
            raise TownVoiceError(
                f"{typed}: there is no such file. For a stored meeting, put --meeting first."
            )
    loaded_model(model, None), load_model(model)  # load now, so that a bad model is reported only once
    given = read_agenda(agenda) if agenda else None
    options = recordings.speech_options(whisper, embedder, language, vocabulary, device)
    batch = Batch()
    files = list(batch.files(inputs))

    def meetings_in(path: Path) -> list[tuple[Meeting, Agenda | None]]:
        beside = None if given else folders.agenda_beside(path)
        listed = read_agenda(beside) if beside else given
        with recordings.progress_bar() if speech.is_recording(path) else nullcontext() as progress:
            found = pipeline.load(path, options, progress=progress)
        _refuse_for_several(len(found), agenda, link)
        return [(meeting, listed if len(found) == 1 else None) for meeting in found]

    _refuse_for_several(len(files), agenda, link)
    # Speech and language models already fill the cores or the endpoint, so more processes would not help.
    each = batch.each if llm or any(map(speech.is_recording, files)) else batch.each_on_cores
    print_recaps(each(Request(model, llm, format, link).recaps, batch.each(meetings_in, files)), format)
    batch.finish()


def _stored_meetings(keys: list[str], town: str | None, body: str | None) -> list[models.Meeting]:
    """Return the meetings with those ids, or else the latest of that town or body."""
    from townvoice.library.queries import get_meeting, meetings

    if keys:
        return list(map(get_meeting, keys))
    analysed = meetings(checked_filters(town, body, None, None)).filter(status="analysed", held=False)
    if not (latest := analysed.first()):
        raise TownVoiceError("None of those meetings has been analysed. `townvoice list` shows their status.")
    return [latest]


def _refuse_for_several(meetings: int, agenda: Path | None, link: str | None) -> None:
    """Refuse --agenda or --link if there is more than one meeting."""
    if meetings > 1 and (agenda or link):
        raise TownVoiceError(
            f"{'--agenda' if agenda else '--link'} belongs to one meeting, but there are {meetings}. "
            "Recap them one at a time"
            + (", or put each agenda beside its transcript as NAME.agenda.pdf." if agenda else ".")
        )


@dataclass(frozen=True)
class Request:
    """What `recap` was asked for. It can be pickled, so another process can work out the recaps."""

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
        if self.format.is_json:
            return [recap_row(meeting)]
        shown = agenda.masked(meeting, privacy.find_masks(meeting, listed.text if listed else "").details)
        return [written(shown, self.format, self.link)]
