"""`townvoice transcribe`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from townvoice import speech
from townvoice.cli.output import say, write_result
from townvoice.cli.recordings import (
    DeviceOption,
    EmbedderOption,
    LanguageOption,
    VocabularyOption,
    WhisperOption,
    progress_bar,
    speech_options,
)
from townvoice.errors import TownVoiceError

commands = typer.Typer()


class TranscriptFormat(StrEnum):
    json = "json"
    vtt = "vtt"
    srt = "srt"


@commands.command()
def transcribe(
    recording: Annotated[Path, typer.Argument(help="An audio or video file.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .json, .vtt or .srt file to write, not stdout.")
    ] = None,
    format: Annotated[
        TranscriptFormat | None,
        typer.Option("--format", "-f", case_sensitive=False, help="If not JSON or the output's suffix."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the output file if it exists.")] = False,
    whisper: WhisperOption = None,
    embedder: EmbedderOption = None,
    language: LanguageOption = None,
    vocabulary: VocabularyOption = None,
    device: DeviceOption = None,
) -> None:
    """Write a recording's transcript, with speakers. Run it again to resume after an interruption."""
    from townvoice.speech.formats import FORMATS

    chosen = format or (output.suffix.lower().lstrip(".") if output else "json")
    if chosen not in FORMATS:
        raise TownVoiceError(f"{output}: end the name in .json, .vtt or .srt, or give --format.")
    if output:
        _check_writable(output, force)
    options = speech_options(whisper, embedder, language, vocabulary, device)
    with progress_bar() as progress:
        meeting = speech.transcribe(recording, options, progress=progress)
    content = FORMATS[chosen](meeting).encode()
    write_result(content, output)
    if output is None:
        return
    speakers = {segment.speaker for segment in meeting.segments} - {None}
    counted = f", speakers: {len(speakers)}" if speakers else ""
    say(f"Wrote {output} (language: {meeting.language}, segments: {len(meeting.segments)}{counted}).")


def _check_writable(output: Path, force: bool) -> None:
    """Refuse an output that cannot or must not be written: now, and not after an hour's work."""
    if speech.is_recording(output):
        raise TownVoiceError(f"{output}: this is a recording's name. End the name in .json, .vtt or .srt.")
    if not output.parent.is_dir():
        raise TownVoiceError(f"{output}: there is no folder {output.parent}. Create it first.")
    if output.is_dir() or not os.access(output if output.exists() else output.parent, os.W_OK):
        raise TownVoiceError(f"{output}: a file cannot be written here. Choose another name or folder.")
    if output.is_file() and not force:
        raise TownVoiceError(f"{output}: this file exists. Choose another name, or replace it with --force.")
