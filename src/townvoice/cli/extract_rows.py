"""The rows that `extract` prints for one meeting, in a form that another process can work out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from townvoice.cli.models import chosen_model
from townvoice.cli.output import say
from townvoice.clock import timestamp

if TYPE_CHECKING:
    from townvoice.meeting import Meeting
    from townvoice.topics import Taxonomy

Row = dict[str, object]
FIELDS = ("meeting", "kind", "start", "end", "speaker", "name", "confidence", "text")
TURN_FIELDS = ("section", "role")
TOPIC_FIELDS = ("topic", "topic_confidence", "runner_up", "gist", "topics")

loaded_model = cache(chosen_model)


@dataclass(frozen=True)
class Request:
    """What `extract` was asked for. It can be pickled, so another process can work out the rows."""

    model: Path | None
    rules: Path | None
    taxonomy: Taxonomy | None
    llm: str | None
    turns: bool
    explain: bool

    def rows(self, meeting: Meeting) -> list[Row]:
        """Find a meeting's remarks, and return a row for each remark, or for each turn if `turns` is set."""
        from townvoice import pipeline, remarks

        model = loaded_model(self.model, self.rules)
        meeting = remarks.find_remarks(meeting, model=model, llm=self.llm)
        if not meeting.remarks:
            say(nobody_spoke(meeting))
        if self.taxonomy:
            meeting = pipeline.with_items_and_topics(meeting, self.taxonomy, self.llm)
        reasons = remarks.explain(meeting, model=model, llm=self.llm) if self.explain else []
        return list((turn_rows if self.turns else remark_rows)(meeting, reasons))


def nobody_spoke(meeting: Meeting) -> str:
    """Say that no remark was found, and where the floor was opened, so that the user can check there."""
    periods = [
        ("a public hearing" if period.kind == "hearing" else "a comment period")
        + ("" if period.start is None else f" at {timestamp(period.start)}")
        for period in meeting.periods
    ]
    heard = f", though it heard {' and '.join(periods)}. Check there" if periods else ""
    return f"{meeting.name}: found no public remarks{heard}."


def remark_rows(meeting: Meeting, reasons: Sequence[Sequence[str]]) -> Iterator[Row]:
    for remark in meeting.remarks:
        row: Row = {field: getattr(remark, field) for field in FIELDS + TOPIC_FIELDS}
        if reasons:
            row["why"] = " ".join(reasons[max(remark.turns, key=lambda at: len(meeting.turns[at].text))])
        yield row


def turn_rows(meeting: Meeting, reasons: Sequence[Sequence[str]]) -> Iterator[Row]:
    remarks = {at: remark for remark in meeting.remarks for at in remark.turns}
    for at, turn in enumerate(meeting.turns):
        row: Row = {field: getattr(remarks.get(at), field, None) for field in ("name", *TOPIC_FIELDS)}
        row |= {field: getattr(turn, field) for field in FIELDS + TURN_FIELDS if hasattr(turn, field)}
        yield row | {"meeting": meeting.name, "why": " ".join(reasons[at]) if reasons else None}
