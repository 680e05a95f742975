"""Update a table's rows without deleting those that stay, so that other rows can point to them."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import F, Model

Row = TypeVar("Row", bound=Model)
BATCH = 500  # ids in one statement


def write_rows(model: type[Row], old: Sequence[Row], new: Sequence[Row], unique: str | None = None) -> None:
    """Replace the `old` rows with the `new`, which are matched by their primary keys.

    `unique` names a column of positive numbers that two rows may be swapping.
    """
    rows, fields = (
        model._base_manager,
        [field for field in model._meta.concrete_fields if not field.primary_key],
    )
    names = [field.attname for field in fields]
    stored = {row.pk: columns(row, names) for row in old}
    changed = [row for row in new if row.pk in stored and columns(row, names) != stored[row.pk]]
    gone = list(stored.keys() - {row.pk for row in new})
    for first in range(0, len(gone), BATCH):
        rows.filter(pk__in=gone[first : first + BATCH]).delete()
    for first in range(0, len(changed) if unique else 0, BATCH):
        batch = [row.pk for row in changed[first : first + BATCH]]
        rows.filter(pk__in=batch).update(**{str(unique): -F(str(unique)) - 1})
    # `bulk_update` builds a CASE for every cell, which takes seconds when a split moves a thousand turns.
    quoted = connection.ops.quote_name
    assignments = ", ".join(f"{quoted(str(field.column))} = %s" for field in fields)
    statement = f"UPDATE {quoted(model._meta.db_table)} SET {assignments} WHERE id = %s"
    values = (
        [*(field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields), row.pk]
        for row in changed
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, list(values))
    rows.bulk_create(row for row in new if row.pk not in stored)


def columns(row: Model, names: Iterable[str]) -> list[Any]:
    """Return the row's values as they read back from the database, where a tuple becomes a list."""
    return [_as_read(getattr(row, name)) for name in names]


def _as_read(value: Any) -> Any:
    return [_as_read(each) for each in value] if isinstance(value, tuple | list) else value
