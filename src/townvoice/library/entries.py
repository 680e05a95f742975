"""Work out what to add from the files, folders, URLs and manifests that a user names."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from townvoice import readers
from townvoice.errors import TownVoiceError
from townvoice.folders import (
    DOCUMENTS,
    agenda_beside,
    document_files,
    matching,
    meeting_files,
    without_companions,
)
from townvoice.sources import Listing, is_web_url
from townvoice.sources.dates import Order, date_order, find_date, possible_dates

COLUMNS = {
    "input": ("input", "inputs", "file", "filename", "file_name", "path", "file_path", "url", "link"),
    "town": ("town", "city", "town_name", "place", "municipality"),
    "state": ("state", "state_code", "state_abbr", "state_name", "st", "province"),
    "body": ("body", "committee", "board"),
    "date": ("date", "meeting_date"),
    "place_code": ("place_code", "placecode", "code", "fips", "place_fips", "geoid"),
    "title": ("title",),
    "kind": ("kind",),
    "agenda": ("agenda", "agenda_file"),
    "play_url": ("play_url", "recording_url", "video_url", "video", "url", "link"),
}
TABLES = (".csv", ".tsv", ".xlsx")
MANIFEST_BYTES = 5_000_000


@dataclass(frozen=True, slots=True)
class Entry:
    """One file, URL or listed meeting to add, with the details that the user gave for it."""

    input: Path | Listing | str  # a string is a URL
    town: str = ""
    body: str = ""
    date: datetime.date | None = None
    title: str = ""
    place_code: str = ""
    kind: str = "meeting"  # or "document"
    play_url: str = ""  # where the town publishes the recording of a local transcript
    source_id: int | None = None  # the followed source that listed it
    fault: str = ""  # why it cannot be added: reported in its turn, so that the rest go on
    agenda: Path | None = None  # the town's agenda for this meeting
    separate: bool = False  # keep it even if it is another transcript of a stored meeting

    def __str__(self) -> str:
        return self.input.title or self.input.id if isinstance(self.input, Listing) else str(self.input)


def typed_date(text: str, order: Order | None = None) -> datetime.date:
    """Return the date that a user typed, or refuse one that is ambiguous or is not a date."""
    if date := find_date(text, order=order):
        return date
    if meanings := sorted(possible_dates(text)):
        raise TownVoiceError(
            f'The date "{text}" may be {" or ".join(map(str, meanings))}. Type one of those.'
        )
    raise TownVoiceError(f'"{text}" is not a date. Type it as year-month-day, such as 2026-03-17.')


def find_entries(inputs: Iterable[str | Path], defaults: Entry) -> list[Entry]:
    """Return an entry for each file, URL and manifest row. `defaults` gives what a manifest leaves out."""
    named: list[str | Path] = []
    for typed in inputs:
        named += [str(typed)] if is_web_url(str(typed)) else matching(Path(typed))
    paths = [path for path in named if isinstance(path, Path)]
    kept = set(paths if defaults.kind == "document" else without_companions(paths))
    entries: list[Entry] = []
    for each in named:
        if isinstance(each, str):
            entries.append(replace(defaults, input=each))
        elif each in kept:
            entries += _local_entries(each, defaults)
    return entries


def with_agenda_beside(entry: Entry) -> Entry:
    """Return the entry with the agenda that lies beside its file, unless it was given one."""
    if entry.agenda or entry.kind == "document" or not isinstance(entry.input, Path):
        return entry
    return replace(entry, agenda=agenda_beside(entry.input))


def read_manifest(path: Path, defaults: Entry | None = None) -> list[Entry]:
    """Return an entry for each row of a manifest: a table of inputs, perhaps with their towns and dates.

    Its paths are relative to its own folder.
    """
    rows = [_named_cells(row) for row in readers.read_rows(path, COLUMNS["input"])]
    order = date_order(row["date"] for row in rows if "date" in row)
    entries = []
    for number, cells in enumerate(filter(None, rows), 1):
        typed, date = cells.pop("input", ""), cells.pop("date", "")
        state, agenda = cells.pop("state", ""), cells.pop("agenda", "")
        entry = replace(defaults or Entry(path), **cells)  # type: ignore[arg-type]
        entry = replace(entry, kind=entry.kind.lower(), place_code=entry.place_code.removesuffix(".0"))
        if state and entry.town and "," not in entry.town:
            entry = replace(entry, town=f"{entry.town}, {state}")
        if Path(agenda).suffix.lower() in DOCUMENTS and not is_web_url(agenda):  # else a link or a note
            entry = replace(entry, agenda=_listed_path(path, agenda))
        try:
            if not typed:
                raise TownVoiceError("It names no input. Give a file or a URL, or delete the row.")
            if entry.kind not in ("meeting", "document"):
                raise TownVoiceError(f'Its kind is "{entry.kind}". Use meeting or document.')
            entry = replace(entry, date=typed_date(date, order)) if date else entry
        except TownVoiceError as error:
            entries.append(replace(entry, input=path, fault=f"{path}, entry {number} ({typed}): {error}"))
            continue
        if is_web_url(typed):
            entries.append(replace(entry, input=typed))
        else:
            entries += [replace(entry, input=file) for file in _files(_listed_path(path, typed), entry.kind)]
    if not entries:
        raise TownVoiceError(f"{path}: the manifest has no rows. List a file or a URL on each.")
    return entries


def _listed_path(manifest: Path, typed: str) -> Path:
    return manifest.parent / Path(typed.replace("\\", "/")).expanduser()


def _files(path: Path, kind: str) -> list[Path]:
    if not path.is_dir():
        return [path]
    return document_files(path) if kind == "document" else meeting_files(path)


def _named_cells(row: dict[str, str]) -> dict[str, str]:
    """Return a manifest row's filled cells under the standard names of their columns."""
    cells = {field: next(filter(None, map(row.get, names)), "") for field, names in COLUMNS.items()}
    if cells["play_url"] == cells["input"]:
        del cells["play_url"]
    return {field: cell for field, cell in cells.items() if cell}


def _is_manifest(path: Path) -> bool:
    """Return whether a file is a table that names inputs and holds no speech."""
    if path.suffix.lower() not in TABLES or not path.is_file() or path.stat().st_size > MANIFEST_BYTES:
        return False
    try:
        rows = readers.read_rows(path, COLUMNS["input"])
    except TownVoiceError:
        return False
    return not {"text", "transcript", "utterance", "speaker"}.intersection(rows[0] if rows else ())


def _local_entries(path: Path, defaults: Entry) -> list[Entry]:
    """Return the entries for a file or folder, reading any manifests in it."""
    files = _files(path, defaults.kind)
    if not files:
        fault = f"{path}: the folder holds no transcript or recording. Name the files, or another folder."
        return [replace(defaults, input=path, fault=fault)]
    listed, others = [], []
    for file in files:
        try:
            if _is_manifest(file):
                listed += read_manifest(file, defaults)
            else:
                others.append(file)
        except TownVoiceError as error:
            listed.append(replace(defaults, input=file, fault=str(error)))
    described = {
        file.resolve() for entry in listed for file in (entry.input, entry.agenda) if isinstance(file, Path)
    }
    return listed + [replace(defaults, input=file) for file in others if file.resolve() not in described]
