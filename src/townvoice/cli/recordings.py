"""The options and the progress bar of every command that takes a recording."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Annotated

import typer

from townvoice.speech import Options, Progress

WhisperOption = Annotated[
    str | None,
    typer.Option(
        "--whisper",
        metavar="MODEL",
        help="For recordings: a Whisper size (tiny, base, small, medium, large-v3-turbo), hub name or folder."
        "  [default: small]",
    ),
]
DraftOption = Annotated[
    str | None,
    typer.Option(
        "--draft",
        metavar="MODEL",
        help="For recordings: the Whisper model that finds the public's periods.  [default: tiny]",
    ),
]
EmbedderOption = Annotated[
    str | None,
    typer.Option(
        "--embedder",
        metavar="MODEL",
        help="For recordings: the ONNX file or folder of the model that tells speakers apart, or 'none'."
        "  [default: WeSpeaker's ResNet34]",
    ),
]
LanguageOption = Annotated[
    str | None,
    typer.Option(
        "--language", metavar="CODE", help="For recordings: the language, such as en. Detected if not given."
    ),
]
VocabularyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--vocabulary",
        metavar="NAMES",
        help="For recordings: local names to spell right, with commas between them, or a file of them.",
    ),
]
DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="DEVICE", help="For recordings: auto, cpu or cuda.  [default: auto]"),
]


def speech_options(
    whisper: str | None = None,
    embedder: str | None = None,
    language: str | None = None,
    vocabulary: Sequence[str] | None = None,
    device: str | None = None,
    draft: str | None = None,
) -> Options:
    """Return the transcription options for what the user typed, with defaults for the rest."""
    from townvoice.speech.vocabulary import read_vocabulary

    default = Options()
    return Options(
        model=whisper or default.model,
        draft_model=draft or default.draft_model,
        embedder=embedder or default.embedder,
        language=language,
        vocabulary=read_vocabulary(vocabulary or ()),
        device=(device or default.device).lower(),
    )


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Yield a function that shows progress: as a bar on a terminal, or as an occasional line in a log."""
    from townvoice.cli.stages import StageDisplay

    with closing(StageDisplay()) as display:
        yield display
