"""The one exception that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class TownVoiceError(Exception):
    """Something that the user can put right. The message names the file, the cause and the fix."""


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Put `subject`, usually a file's name, before the message of any TownVoiceError raised in the block."""
    try:
        yield
    except TownVoiceError as error:
        raise TownVoiceError(f"{subject}: {error}") from error
