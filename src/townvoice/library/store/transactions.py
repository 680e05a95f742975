"""Writes that happen whole or not at all, and reads that see one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from townvoice.errors import TownVoiceError
from townvoice.library.folder import current_library


class StorageError(TownVoiceError):
    """The library cannot be written, so a batch need not try its other meetings."""


@contextmanager
def writing() -> Iterator[None]:
    """Run the block as one transaction that holds the write lock. A failure to write raises StorageError."""
    try:
        with transaction.atomic():
            yield
    except (OperationalError, OSError) as error:
        raise StorageError(
            f"{current_library().folder}: the library could not be written ({error}). "
            "Nothing is half stored. Check the free space and permissions, and run the command again."
        ) from error


@contextmanager
def snapshot() -> Iterator[None]:
    """Let the block read the database as it is at one moment.

    Unlike `atomic`, this takes no write lock, so it neither waits for `add` nor holds it up.
    """
    connection.ensure_connection()
    database = connection.connection
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN DEFERRED")
    try:
        yield
    finally:
        database.rollback()
