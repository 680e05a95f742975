"""The remarks that `townvoice topics` works on: the library's, or those in the files named."""

import datetime
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from unicodedata import normalize

from townvoice import privacy
from townvoice.cli.batch import Batch
from townvoice.cli.library_options import checked_filters, days_between
from townvoice.errors import TownVoiceError
from townvoice.topics import Record, Taxonomy, choose_topics, load_taxonomy

NO_TOWN = "these meetings"
TOWN_COLUMNS = ("town", "town_name", "city", "city_name")
MEETING_COLUMNS = ("meeting_id", "meeting")


@dataclass
class Selection:
    """The inputs and filters that a `topics` command was given."""

    inputs: Sequence[Path]
    library: Path | None
    town: str | None
    body: str | None
    since: str | None
    until: str | None
    taxonomy: Path | None = None
    llm: str | None = None
    batch: Batch = field(default_factory=Batch)

    def records(self, *, with_text: bool) -> list[Record]:
        """Return a record for each selected remark, with its topic.

        Remarks keep the topics that they have, unless another taxonomy or a language model was named.
        """
        taxonomy, afresh = load_taxonomy(self.taxonomy), bool(self.taxonomy or self.llm)
        if self.inputs:
            records = self._from_files()
            if with_text:  # mask as the library does, since phrases and examples end up in articles
                records = [replace(record, text=privacy.mask(record.text)) for record in records]
        else:
            from townvoice.library import open_library
            from townvoice.topics import library_taxonomy

            folder = open_library(self.library, create=False).folder
            from townvoice.library.queries import topic_records

            filters = checked_filters(self.town, self.body, self.since, self.until)
            records = topic_records(filters, with_text=with_text or afresh)
            taxonomy = library_taxonomy(folder) if self.llm and not self.taxonomy else taxonomy
        if not records:
            raise TownVoiceError("There are no public remarks here. Name other meetings, or a longer period.")
        return list(_with_topics(records, taxonomy, self.llm, afresh))

    def _from_files(self) -> list[Record]:
        from townvoice.library.entries import Entry, find_entries

        since, until = days_between(self.since, self.until)
        first, last = since or datetime.date.min, until or datetime.date.max

        def read(entry: Entry) -> list[Record]:
            if entry.fault or not isinstance(entry.input, Path):
                raise TownVoiceError(entry.fault or f"{entry}: use `townvoice add` for a URL.")
            found = _read(entry.input, entry.town or self.town or NO_TOWN, entry.date, entry.body)
            return [record for record in found if _matches(self.body, record.body)]

        # An export's folder also holds a table of meetings and a descriptor.
        paths = [
            path / "remarks.csv" if (path / "datapackage.json").exists() else path for path in self.inputs
        ]
        entries = dict.fromkeys(entry for entry in find_entries(paths, Entry("")) if entry.kind == "meeting")
        records = list(self.batch.each(read, entries))
        if not records:
            self.batch.finish()
        town, topic = _one_spelling(), _one_spelling(load_taxonomy().names)
        return [
            replace(record, town=town(record.town), topic=record.topic and topic(record.topic))
            for record in records
            if _matches(self.town, record.town)
            and (first <= record.date <= last if record.date else not (self.since or self.until))
        ]


def _one_spelling(known: Sequence[str] = ()) -> Callable[[str], str]:
    """Return a function that maps names differing only in case or punctuation to the first spelling seen."""
    spellings: dict[str, str] = {}

    def spelling(name: str) -> str:
        return spellings.setdefault("".join(filter(str.isalnum, normalize("NFKC", name).casefold())), name)

    for name in known:
        spelling(name)
    return spelling


def _matches(typed: str | None, name: str) -> bool:
    """Return whether a name passes a typed filter. As in the library, "Lansing" matches "Lansing, MI"."""
    return not typed or typed.strip().casefold() in (name.casefold(), name.split(",")[0].casefold())


def _read(path: Path, town: str, date: datetime.date | None, body: str) -> list[Record]:
    """Return a record for each remark in a file. `town`, `date` and `body` fill in what the file omits."""
    from townvoice import names, pipeline, remarks
    from townvoice.errors import naming
    from townvoice.library.entries import typed_date
    from townvoice.sources.dates import date_order, find_date

    rows = _remark_rows(path)
    if rows is None:
        found = (
            remark for meeting in pipeline.load(path) for remark in remarks.find_remarks(meeting).remarks
        )
        rows = [
            {
                "meeting": each.meeting,
                "name": each.name or "",
                "speaker": each.speaker or "",
                "text": each.text,
            }
            for each in found
        ]
    order = date_order({row.get("date", "") for row in rows})
    with naming(path):
        dates = {typed: typed_date(typed, order) for typed in {row.get("date") for row in rows} if typed}
    records = []
    for row in rows:
        meeting, name = _first(row, MEETING_COLUMNS), row.get("name")
        if "city_short_code" in row:  # in the PublicSpeak table, `name` is the meeting's
            meeting, name = name or "", names.speaker_name("", row["text"][:400])
        record = Record(
            town=_first(row, TOWN_COLUMNS) or town,
            date=dates.get(row.get("date", "")) or date or find_date(meeting or path.stem),
            meeting=meeting or path.stem,
            topic=row.get("topic") or None,
            name=name if name != privacy.MASK else None,
            speaker=row.get("speaker") if row.get("speaker") != privacy.MASK else None,
            text=row["text"],
            body=row.get("body") or body,
        )
        records.append(record)
    return records


def _remark_rows(path: Path) -> list[dict[str, str]] | None:
    """Return the rows of a table of remarks, as `extract` or `export` writes, or None for a transcript."""
    from townvoice import readers

    rows: list[dict[str, str]] = []
    # A file that cannot be read this way is tried as a transcript, whose reader explains what is wrong.
    with suppress(TownVoiceError, OSError, ValueError, AttributeError, TypeError):
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx"):
            rows = readers.read_rows(path, ["text"])
        elif path.suffix.lower() in (".json", ".jsonl"):
            text = readers.decode(path.read_bytes())
            items = (
                json.loads(text) if text.lstrip()[:1] == "[" else map(json.loads, text.strip().split("\n"))
            )
            rows = [{key: str(cell) for key, cell in item.items() if cell is not None} for item in items]
    columns = {column for row in rows[:100] for column in row}
    if not ({"kind", "confidence"} <= columns or ("topic" in columns and columns.intersection(TOWN_COLUMNS))):
        return None
    return [row for row in rows if row.get("text") and row.get("kind", "").lower() != "other"]


def _first(row: Mapping[str, str], columns: Sequence[str]) -> str:
    return next(filter(None, map(row.get, columns)), "")


def _with_topics(
    records: list[Record], taxonomy: Taxonomy, llm: str | None, afresh: bool
) -> Iterator[Record]:
    """Yield the records, choosing a topic for those that have none, or for all of them if `afresh`."""
    for _, group in groupby(records, key=lambda record: (record.town, record.meeting)):
        meeting = list(group)
        if not afresh and all(record.topic for record in meeting):
            yield from meeting
            continue
        choices = choose_topics([record.text for record in meeting], taxonomy=taxonomy, llm=llm)
        for record, choice in zip(meeting, choices, strict=True):
            yield replace(record, topic=choice.topics[0]) if afresh or not record.topic else record
