"""What `townvoice salience` prints or writes, in each format."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from townvoice.cli.output import print_table, say
from townvoice.spans import TurnSpan
from townvoice.spreadsheet import csv_lines, printable

if TYPE_CHECKING:
    from townvoice.meeting import Meeting
    from townvoice.salience import Salience


class SalienceFormat(StrEnum):
    table = "table"
    csv = "csv"
    jsonl = "jsonl"
    gda = "gda"
    svg = "svg"
    png = "png"


@dataclass(frozen=True)
class Request:
    """What `salience` was asked for: the meetings, the terms that were typed, and how many main terms to
    show.
    """

    meetings: Sequence[Meeting]
    typed: Sequence[str]
    top: int

    def measured(
        self, *, masked: bool = False, by_item: bool = True
    ) -> Iterator[tuple[Meeting, Salience, Sequence[str]]]:
        """Yield each meeting with its salience and the terms to show.

        With `masked`, private details are left out. With `by_item`, the main terms are those that tell the
        meeting's items apart.
        """
        from townvoice import remarks
        from townvoice.salience import measure

        for meeting in self.meetings:
            if by_item and not self.typed and meeting.turns and meeting.language == "en":
                meeting = remarks.find_remarks(meeting)
            found = without_addresses(meeting, measure(meeting)) if masked else measure(meeting)
            for term in self.typed:
                if not found.occurrences(term):
                    say(f'{meeting.name}: "{term}" is not among its nouns and compounds.')
            yield meeting, found, self.typed or found.top_terms(self.top)


def without_addresses(meeting: Meeting, found: Salience) -> Salience:
    """Return a meeting's salience as if the private details in it had not been said."""
    from townvoice.privacy import spans_by_turn

    private = spans_by_turn([turn.text for turn in meeting.turns])
    return found.without(TurnSpan(turn, *span) for turn, spans in enumerate(private) for span in spans)


def encoded(lines: Iterable[str]) -> Iterator[bytes]:
    return (line.encode(errors="replace") for line in lines)


def as_csv(request: Request) -> Iterator[bytes]:
    from townvoice.salience.rows import SENTENCE_FIELDS, column, wide_rows

    measured = list(request.measured())
    terms = list(dict.fromkeys(term for *_, terms in measured for term in terms))
    rows = (row for meeting, found, _ in measured for row in wide_rows(meeting, found, terms))
    return encoded(csv_lines([*SENTENCE_FIELDS, *map(column, terms)], rows))


def as_jsonl(request: Request) -> Iterator[bytes]:
    from townvoice.salience.rows import sparse_rows

    rows = (
        row
        for meeting, found, _ in request.measured(by_item=False)
        for row in sparse_rows(meeting, found, request.typed)
    )
    return encoded(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def as_gda(request: Request) -> Iterator[bytes]:
    from townvoice.salience.gda import gda_lines

    return encoded(gda_lines(request.meetings))


def as_chart(request: Request, format: str) -> list[bytes]:
    from townvoice.salience.chart import Panel, draw

    # A chart is made to be published, so private details are left out.
    return [
        draw([Panel(one.name, found, terms) for one, found, terms in request.measured(masked=True)], format)
    ]


WRITERS: dict[SalienceFormat, Callable[[Request], Iterable[bytes]]] = {
    SalienceFormat.csv: as_csv,
    SalienceFormat.jsonl: as_jsonl,
    SalienceFormat.gda: as_gda,
    SalienceFormat.svg: lambda request: as_chart(request, "svg"),
    SalienceFormat.png: lambda request: as_chart(request, "png"),
}


def show_table(request: Request) -> None:
    from townvoice.salience.rows import TERM_FIELDS, term_rows

    for meeting, found, terms in request.measured():
        if len(request.meetings) > 1:
            print(printable(f"\n{meeting.name}"))
        if not terms:
            say(f"{meeting.name}: no topic is named in it.")
        print_table(TERM_FIELDS, term_rows(found, terms))
