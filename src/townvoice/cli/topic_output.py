"""How `townvoice topics` prints shares, findings and proposed topics."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from townvoice.cli.output import Format, print_rows, say
from townvoice.spreadsheet import printable

if TYPE_CHECKING:
    from townvoice.topics import Finding, Proposal, Record, Share

SHARE_FIELDS = "group topic remarks share speakers speaker_share total_remarks total_speakers"
FINDING_FIELDS = (
    "town kind subject since until speakers total_speakers baseline_speakers baseline_total p body remarks"
)
TABLE_COLUMNS = 4


def print_shares(by_grouping: dict[str, list[Share]], format: Format) -> None:
    if format is Format.table:
        for found in by_grouping.values():
            _print_grid(found)
        say("Each cell: share of remarks (remarks/distinct speakers).")
    else:
        fields = SHARE_FIELDS.split()
        rows = (_row(each, fields) | {"by": name} for name, found in by_grouping.items() for each in found)
        print_rows(["by", *fields], rows, format)


def print_findings(risen: list[Finding], apart: list[Finding], format: Format) -> None:
    if format is Format.table:
        for heading, findings in (("Up on the body's own past", risen), ("Above the other towns", apart)):
            if findings:
                print(heading, *(printable(f"  {each.sentence}") for each in findings), sep="\n")
    else:
        fields = FINDING_FIELDS.split()
        rows = (_row(each, fields) | {"against": "past" if each.since else "towns"} for each in risen + apart)
        print_rows(["against", *fields], rows, format)


def print_proposals(proposals: Sequence[Proposal], format: Format) -> None:
    joined: Any = list if format in ("json", "jsonl") else " | ".join
    rows = (
        _row(each, ["speakers", "now_under"])
        | {"name": each.topic.name, "remarks": len(each.members)}
        | {"keywords": joined(each.topic.keywords), "examples": joined(each.examples)}
        for each in proposals
    )
    print_rows(["name", "remarks", "speakers", "now_under", "keywords", "examples"], rows, format)


def chart_title(records: Sequence[Record], by: str) -> str:
    towns, dates = {record.town for record in records}, sorted({each.date for each in records if each.date})
    where = f" in {towns.pop()}" if len(towns) == 1 and by != "town" else ""
    when = " to ".join(dict.fromkeys(f"{date:%B %Y}" for date in dates[:1] + dates[-1:]))
    return f"What the public raised{where}{', ' if when else ''}{when}"


def _row(item: object, fields: Sequence[str]) -> dict[str, object]:
    def plain(value: Any) -> object:
        if isinstance(value, float):
            return float(f"{value:.4g}")
        return value.isoformat() if hasattr(value, "isoformat") else value

    return {name: plain(getattr(item, name)) for name in fields}


def _print_grid(found: Sequence[Share]) -> None:
    """Print a row for each topic and a column for each group, a few groups at a time."""
    groups = list(dict.fromkeys(share.group for share in found))
    for first in range(0, len(groups), TABLE_COLUMNS):
        shown = groups[first : first + TABLE_COLUMNS]
        rows: dict[str, dict[str, object]] = {}
        totals: dict[str, object] = {"": "n"}
        for share in sorted((each for each in found if each.group in shown), key=lambda each: -each.remarks):
            cell = f"{share.share:4.0%} ({share.remarks}/{share.speakers})"
            rows.setdefault(share.topic, {"": share.topic})[share.group] = cell
            totals[share.group] = f"     ({share.total_remarks}/{share.total_speakers})"
        print_rows(["", *shown], [*rows.values(), totals], Format.table)
        print()
