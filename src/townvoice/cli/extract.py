"""`townvoice extract`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from townvoice.cli import recordings
from townvoice.cli.batch import Batch
from townvoice.cli.extract_rows import FIELDS, TOPIC_FIELDS, TURN_FIELDS, Request, Row, loaded_model
from townvoice.cli.models import LlmOption, ModelOption, RulesOption
from townvoice.cli.output import Format, FormatOption, print_rows
from townvoice.clock import timestamp
from townvoice.progress import tracked

if TYPE_CHECKING:
    from townvoice.meeting import Meeting

commands = typer.Typer()


@commands.command()
def extract(
    inputs: Annotated[
        list[Path], typer.Argument(metavar="INPUT...", help="Transcripts, recordings or folders of them.")
    ],
    format: FormatOption = Format.table,
    turns: Annotated[
        bool, typer.Option("--turns", help="A row for every turn, with its section and role.")
    ] = False,
    topics: Annotated[bool, typer.Option("--topics", help="Add each remark's topic and gist.")] = False,
    taxonomy: Annotated[
        Path | None, typer.Option("--taxonomy", metavar="FILE", help="Your own topics. Implies --topics.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say in plain words why each row was taken.")
    ] = False,
    model: ModelOption = None,
    rules: RulesOption = None,
    llm: LlmOption = None,
    whisper: recordings.WhisperOption = None,
    draft: recordings.DraftOption = None,
    embedder: recordings.EmbedderOption = None,
    language: recordings.LanguageOption = None,
    vocabulary: recordings.VocabularyOption = None,
    device: recordings.DeviceOption = None,
) -> None:
    """Print the public's remarks in transcripts or recordings. Nothing is stored."""
    from townvoice import pipeline, speech

    chosen = loaded_model(model, rules)
    own_topics = None
    if topics or taxonomy:
        from townvoice.topics import load_taxonomy

        own_topics = load_taxonomy(taxonomy)
    options = recordings.speech_options(whisper, embedder, language, vocabulary, device, draft)
    batch = Batch()

    def meetings_in(path: Path) -> list[Meeting]:
        with recordings.progress_bar() if speech.is_recording(path) else nullcontext() as progress:
            return pipeline.load(path, options, progress=progress, public_by=None if turns else chosen)

    files = list(batch.files(inputs))
    # Speech and language models already fill the cores or the endpoint, so more processes would not help.
    light = not (llm or chosen.encoder or any(map(speech.is_recording, files)))
    request = Request(model, rules, own_topics, llm, turns, explain)
    prints_at_the_end = light and format in (Format.table, Format.json)
    in_turn = tracked("Reading the meetings", files, len(files)) if prints_at_the_end else files
    rows = (batch.each_on_cores if light else batch.each)(request.rows, batch.each(meetings_in, in_turn))
    fields = FIELDS + TURN_FIELDS * turns + TOPIC_FIELDS * bool(own_topics) + ("why",) * explain
    if format is Format.table:
        print_for_reading(fields, list(rows))
    else:
        print_rows(fields, rows, format)
    batch.finish()


def print_for_reading(fields: Sequence[str], rows: Sequence[Row]) -> None:
    """Print each row as a heading with its text below, since long text does not fit in a table."""
    from townvoice.cli.output import print_entries

    def heading(row: Row) -> list[object]:
        start, end = (
            timestamp(time) if isinstance(time := row[edge], int | float) else "" for edge in ("start", "end")
        )
        return [
            row["meeting"],
            start and f"{start}–{end}",
            row["kind"],
            f"{row['role']} speaker in {row['section']} section" if "role" in fields else None,
            f"{row['name']} (as heard)" if row["name"] else row["speaker"],
            ", ".join(topics) if isinstance(topics := row["topics"], list) else None,
            f"confidence {row['confidence']:.2f}",
        ]

    print_entries(
        (
            " · ".join(str(part) for part in heading(row) if part),
            [
                str(row["text"]),
                *(f"{field.capitalize()}: {row[field]}" for field in ("gist", "why") if row.get(field)),
            ],
        )
        for row in rows
    )
