"""What is rising. Finding it reads two years of a town's remarks, so a background job does that."""

import datetime
import json
import math
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock, Timeout

from townvoice.drafts import write_whole
from townvoice.library import current_library, jobs
from townvoice.topics import Finding
from townvoice.web.rises import find_rises
from townvoice.web.trends import TownState, town_states

REST_SECONDS = 20  # between refreshes, since a `sync` changes the library all the while
_asked_at = [-math.inf]


@dataclass(frozen=True, slots=True)
class Rising:
    findings: list[Finding]  # the latest first, and then the strongest
    pending: bool  # some town has changed since it was last looked at


def rising(towns: Sequence[TownState]) -> Rising:
    """Return the stored findings for these towns, and queue a job if any of them has changed since."""
    stored = _stored()
    findings, pending = [], False
    for town in towns:
        known = stored.get(town.slug, {"stamp": "", "findings": []})
        current = known["stamp"] == town.stamp
        pending |= not current
        # A phrase found before a change may since have been redacted.
        findings += [_finding(row) for row in known["findings"] if current or row["kind"] == "topic"]
    if pending and settings.SITE_URL and time.monotonic() - _asked_at[0] > REST_SECONDS:
        _asked_at[0] = time.monotonic()
        jobs.enqueue("rising")
    findings.sort(key=lambda each: (f"{each.until:%Y-%m}", each.kind == "topic", -each.p), reverse=True)
    return Rising(findings, pending)


def refresh() -> None:
    """Look again at each town that has changed, saving as it goes."""
    file = _file()
    # If another process is already refreshing, the next page to find a town out of date will ask again.
    with suppress(Timeout), FileLock(file.with_suffix(".lock"), blocking=False):
        stored, towns = _stored(), town_states()
        stored = {town.slug: stored[town.slug] for town in towns if town.slug in stored}
        for town in towns:
            if stored.get(town.slug, {}).get("stamp") != town.stamp:
                stored[town.slug] = {"stamp": town.stamp, "findings": list(map(asdict, find_rises(town)))}
                write_whole(file, json.dumps(stored, default=str).encode())


def _file() -> Path:
    return current_library().folder / "rising.json"


def _stored() -> dict[str, Any]:
    try:
        stored: dict[str, Any] = json.loads(_file().read_bytes())
    except (FileNotFoundError, ValueError):  # only a cache
        return {}
    # The first release kept findings that name no body.
    return {town: known for town, known in stored.items() if all("body" in row for row in known["findings"])}


def _finding(row: dict[str, Any]) -> Finding:
    since, until = (datetime.date.fromisoformat(row[name]) for name in ("since", "until"))
    return replace(Finding(**row), since=since, until=until)
