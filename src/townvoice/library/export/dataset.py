"""A data set fit to publish: three tables and a Frictionless descriptor."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from importlib.metadata import version
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils import timezone

from townvoice import drafts
from townvoice.errors import TownVoiceError
from townvoice.library.damage import check_whole
from townvoice.library.export.items import ITEM_COLUMNS, item_rows
from townvoice.library.export.records import (
    MEETING_COLUMNS,
    PERSON_COLUMNS,
    REMARK_COLUMNS,
    Columns,
    Row,
    meeting_rows,
    remark_rows,
)
from townvoice.library.folder import current_library
from townvoice.library.queries import ANY, Filters
from townvoice.library.store.transactions import snapshot
from townvoice.spreadsheet import csv_lines

NAME = "townvoice-remarks"
FORMAT = 1
DESCRIPTOR = "datapackage.json"
TABLES = ("meetings", "remarks", "items")
# The descriptor is put in place first, so that a folder with only some of the files is still known as ours.
FILES = (DESCRIPTOR, *(f"{table}.{kind}" for kind in ("csv", "parquet") for table in TABLES))
ROW_GROUP = 5000
TO_ITEM = {"fields": ["item_id"], "reference": {"resource": "items", "fields": ["id"]}}
TO_MEETING = {"fields": ["meeting_id"], "reference": {"resource": "meetings", "fields": ["id"]}}


def export(
    folder: str | os.PathLike[str], filters: Filters = ANY, *, names: bool = False, parquet: bool = False
) -> dict[str, int]:
    """Write the filtered meetings, remarks and items to a folder, and return how many rows each table has.

    Speakers' names are masked unless `names` is set. An earlier export in the folder is replaced only once
    the new one is complete.
    """
    target = Path(folder).expanduser()
    if parquet and not find_spec("pyarrow"):
        raise TownVoiceError('Parquet needs PyArrow. In TownVoice\'s folder, run: pip install ".[parquet]"')
    _check_target(target)
    library = current_library()
    connection.ensure_connection()
    check_whole(connection.connection, library.database)
    remark_columns = REMARK_COLUMNS | PERSON_COLUMNS if names else REMARK_COLUMNS
    tables: dict[str, tuple[Columns, Callable[[], Iterator[Row]]]] = {
        "meetings": (MEETING_COLUMNS, lambda: meeting_rows(filters)),
        "remarks": (remark_columns, lambda: remark_rows(filters, names=names)),
        "items": (ITEM_COLUMNS, lambda: item_rows(filters, names=names)),
    }
    for leftover in target.glob(".export-*"):  # a killed export of release 0.1 left these, perhaps with names
        shutil.rmtree(leftover, ignore_errors=True)
    # Every file is replaced or deleted: an earlier export's Parquet may hold what has since been withheld.
    with drafts.replacing(target, only=FILES, private=library.folder) as draft, snapshot():
        resources = []
        for name, (columns, read) in tables.items():
            rows = _also_to_parquet(draft / f"{name}.parquet", columns, read()) if parquet else read()
            resources.append(_write_csv(draft / f"{name}.csv", columns, rows))
        _, remarks, items = resources
        remarks["schema"]["foreignKeys"], items["schema"]["foreignKeys"] = [TO_MEETING, TO_ITEM], [TO_MEETING]
        (draft / DESCRIPTOR).write_text(
            json.dumps(_package(resources, names), indent=2) + "\n", encoding="utf-8"
        )
    return {resource["name"]: resource["rows"] for resource in resources}


def _check_target(target: Path) -> None:
    """Refuse a folder in which the export would overwrite a file that is not from an earlier export."""
    if target.is_file():
        raise TownVoiceError(f"{target}: this is a file, and an export is a folder. Name a folder.")
    try:
        package = json.loads((target / DESCRIPTOR).read_bytes())
        # An earlier release wrote fewer tables, so a file by a newer table's name may be the user's own.
        ours = (
            {DESCRIPTOR, *(table["name"] for table in package["resources"])}
            if "townvoice" in package
            else set()
        )
    except (OSError, ValueError, TypeError, KeyError):
        ours = set()
    for name in FILES:
        if (target / name).exists() and ours.isdisjoint({name, Path(name).stem}):
            raise TownVoiceError(
                f"{target}: it already holds a {name} that is not from an export. Name another folder."
            )


def _write_csv(path: Path, columns: Columns, rows: Iterator[Row]) -> dict[str, Any]:
    """Write one table, and return its entry for the descriptor."""
    digest, count = hashlib.sha256(), -1
    with path.open("wb") as file:
        for line in csv_lines(list(columns), rows):
            content = line.encode(errors="replace")
            file.write(content)
            digest.update(content)
            count += 1
    fields = [
        {"name": name, "type": kind, "description": meaning} for name, (kind, meaning) in columns.items()
    ]
    return {
        "name": path.stem,
        "path": path.name,
        "profile": "tabular-data-resource",
        "format": "csv",
        "mediatype": "text/csv",
        "encoding": "utf-8",
        "dialect": {"delimiter": ",", "doubleQuote": True, "skipInitialSpace": False},
        "bytes": path.stat().st_size,
        "hash": f"sha256:{digest.hexdigest()}",
        "rows": count,
        "schema": {"fields": fields, "primaryKey": ["id"]},
    }


def _also_to_parquet(path: Path, columns: Columns, rows: Iterator[Row]) -> Iterator[Row]:
    """Yield the rows unchanged, while also writing them to a Parquet file."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {
        "string": pa.string(),
        "date": pa.date32(),
        "number": pa.float64(),
        "integer": pa.int64(),
        "boolean": pa.bool_(),
    }
    schema = pa.schema([(name, types[kind]) for name, (kind, _) in columns.items()])
    with pq.ParquetWriter(path, schema, compression="zstd") as writer:
        while group := list(islice(rows, ROW_GROUP)):
            filled = [{name: value for name, value in row.items() if value != ""} for row in group]
            writer.write_table(pa.Table.from_pylist(filled, schema))
            yield from group


def _package(resources: list[dict[str, Any]], names: bool) -> dict[str, Any]:
    masked = "street addresses, phone numbers and e-mail addresses"
    return {
        "profile": "tabular-data-package",
        "name": NAME,
        "title": "Public remarks at local government meetings",
        "description": (
            "Remarks were found by a model, in transcripts that may hold errors: check a quote against its "
            "recording unless `checked` is true. Items, decisions and sides are a model's too. "
            f"Speakers' own {'' if names else 'names, '}{masked} are masked "
            "automatically, and some are missed. Cells that a spreadsheet would run start with an apostrophe."
        ),
        "created": timezone.now().isoformat(timespec="seconds"),
        "townvoice": {"version": version("townvoice"), "format": FORMAT, "names": names},
        "resources": resources,
    }
