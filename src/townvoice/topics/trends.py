"""What stands out: in a town's body against its own past, and in a town against the others."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from townvoice.topics.comparison import Record, with_people
from townvoice.topics.taxonomy import OTHER
from townvoice.words import is_vague, phrases

Kind = Literal["topic", "phrase"]

WINDOWS = (30, 60, 120)  # days that may count as recent
PAST = datetime.timedelta(days=730)
FEWEST_PEOPLE = 4
LEAST_RATIO = 1.5
FALSE_DISCOVERY_RATE = 0.05
MOST_PHRASES = 10


@dataclass(frozen=True, slots=True)
class Finding:
    """A topic or phrase that more of a town's speakers raised than its baseline would lead one to expect."""

    town: str
    kind: Kind
    subject: str
    since: datetime.date | None  # None when the baseline is the other towns
    until: datetime.date | None
    speakers: int
    total_speakers: int
    baseline_speakers: int
    baseline_total: int
    p: float  # Fisher's exact test, one-sided, adjusted for the number of things tested
    body: str = ""  # whose past is the baseline; empty if its meetings name none
    remarks: int = 0  # in which `speakers` raised it

    @property
    def place(self) -> str:
        return f"{self.town} ({self.body})" if self.body else self.town

    @property
    def sentence(self) -> str:
        what = f"raised {self.subject}" if self.kind == "topic" else f"said “{self.subject}”"
        when = f" from {self.since} to {self.until}" if self.since != self.until else f" on {self.since}"
        return (
            f"In {self.place}, {self.speakers} of {self.total_speakers} speakers {what}"
            f"{when if self.since else ''}, against {self.baseline_speakers} of {self.baseline_total} "
            f"{'before' if self.since else 'in the other towns'}."
        )


@dataclass(frozen=True, slots=True)
class _Said:
    person: Hashable
    date: datetime.date | None
    body: str
    subjects: dict[Kind, dict[str, str]]  # each as it is counted, and as it is spelt


def rising(records: Iterable[Record], *, history: bool = False) -> list[Finding]:
    """What is up at each body's latest meetings, against its own two years before.

    A school board and a council hear different things, so neither is the other's past. Undated records are
    left out.

    With `history`, each month's last meeting is taken as the latest in turn, and each subject's strongest
    rise is kept.
    """
    findings = []
    for town, said in _by_body(records):
        dates = sorted({each.date for each in said if each.date})
        month_ends = list({(date.year, date.month): date for date in dates}.values())
        splits = {
            (next(date for date in dates if (until - date).days < days), until)
            for until in (month_ends if history else month_ends[-1:])
            for days in WINDOWS
        }
        splits = {(since, until) for since, until in splits if since > dates[0]}
        strongest: dict[tuple[Kind, str], Finding] = {}
        for since, until in sorted(splits):
            recent = [each for each in said if each.date and since <= each.date <= until]
            past = [each for each in said if each.date and since - PAST <= each.date < since]
            for kind in ("topic", "phrase"):
                for key, found in _compare(town, kind, recent, past, since, until, tries=len(splits)):
                    strongest[kind, key] = min(strongest.get((kind, key), found), found, key=_by_strength)
        findings += [found for (kind, _), found in strongest.items() if kind == "topic"]
        findings += _best_phrases(
            {key: found for (kind, key), found in strongest.items() if kind == "phrase"}
        )
    return sorted(findings, key=_by_strength)


def distinctive(records: Iterable[Record]) -> list[Finding]:
    """The topics that each town raises more than the other towns do."""
    towns = _by_town(records, with_phrases=False)
    findings = []
    for town, said in towns.items():
        others = [each for other, theirs in towns.items() if other != town for each in theirs]
        findings += [found for _, found in _compare(town, "topic", said, others, None, None, tries=1)]
    return sorted(findings, key=_by_strength)


def recount(finding: Finding, records: Iterable[Record], raises: Callable[[Record], bool]) -> Finding:
    """Count a rise again among its town's records, with `raises` to say which remarks raise its subject."""
    assert finding.since and finding.until
    recent: list[tuple[Hashable, bool]] = []
    past: list[tuple[Hashable, bool]] = []
    for person, record in with_people(records):
        in_reach = record.date and finding.since - PAST <= record.date <= finding.until
        if in_reach and record.body.casefold() == finding.body.casefold():
            raised = raises(record)
            if raised or _has_subject(record):
                (recent if record.date and record.date >= finding.since else past).append((person, raised))
    return replace(
        finding,
        remarks=sum(raised for _, raised in recent),
        speakers=len({person for person, raised in recent if raised}),
        total_speakers=len(dict(recent)),
        baseline_speakers=len({person for person, raised in past if raised}),
        baseline_total=len(dict(past)),
    )


def _has_subject(record: Record) -> bool:
    """Remarks with no topic are mostly microphone checks, which come and go with remote meetings."""
    return bool(record.topic) and record.topic != OTHER


def _by_body(records: Iterable[Record]) -> Iterator[tuple[str, list[_Said]]]:
    for town, said in _by_town(records, with_phrases=True).items():
        bodies = defaultdict(list)
        for each in said:
            bodies[each.body.casefold()].append(each)
        yield from ((town, theirs) for theirs in bodies.values())


def _by_town(records: Iterable[Record], *, with_phrases: bool) -> dict[str, list[_Said]]:
    towns = defaultdict(list)
    for person, record in with_people(records):
        if record.topic and _has_subject(record):
            used = dict(phrases(record.text)) if with_phrases else {}
            subjects: dict[Kind, dict[str, str]] = {"topic": {record.topic: record.topic}, "phrase": used}
            towns[record.town].append(_Said(person, record.date, record.body, subjects))
    return towns


def _people_raising(said: Sequence[_Said], kind: Kind) -> tuple[Counter[str], int]:
    raised: dict[Hashable, set[str]] = defaultdict(set)
    for each in said:
        raised[each.person].update(each.subjects[kind])
    counts: Counter[str] = Counter()
    for subjects in raised.values():
        counts.update(subjects)
    return counts, len(raised)


def _compare(
    town: str,
    kind: Kind,
    said: Sequence[_Said],
    baseline: Sequence[_Said],
    since: datetime.date | None,
    until: datetime.date | None,
    tries: int,
) -> Iterator[tuple[str, Finding]]:
    from scipy.stats import false_discovery_control, hypergeom

    (now, total), (before, baseline_total) = _people_raising(said, kind), _people_raising(baseline, kind)
    tested = [key for key, people in (now + before).items() if people >= FEWEST_PEOPLE]
    if not tested or not total or not baseline_total:
        return
    here, there = np.array([[now[key], before[key]] for key in tested]).T
    up = (here >= FEWEST_PEOPLE) & (here / total >= LEAST_RATIO * there / baseline_total)
    chances = np.ones(len(tested))
    chances[up] = hypergeom.sf(here[up] - 1, total + baseline_total, (here + there)[up], total)
    for key, p in zip(tested, false_discovery_control(chances.clip(0, 1)) * tries, strict=True):
        if p <= FALSE_DISCOVERY_RATE:
            spellings = Counter(each.subjects[kind][key] for each in said if key in each.subjects[kind])
            counts = now[key], total, before[key], baseline_total
            subject, body = spellings.most_common(1)[0][0], said[-1].body if since else ""
            yield key, Finding(town, kind, subject, since, until, *counts, float(p), body, spellings.total())


def _best_phrases(found: dict[str, Finding]) -> list[Finding]:
    """One phrase for each word, a pair rather than a word that mostly occurs in it, and nothing vague."""
    in_pairs: Counter[str] = Counter()
    for key, finding in found.items():
        if " " in key:
            in_pairs |= Counter(dict.fromkeys(key.split(), finding.speakers))
    kept: list[Finding] = []
    used: set[str] = set()
    for key, finding in sorted(found.items(), key=lambda item: _by_strength(item[1])):
        if 2 * in_pairs[key] <= finding.speakers and used.isdisjoint(key.split()) and not is_vague(key):
            kept.append(finding)
            used.update(key.split())
    return kept[:MOST_PHRASES]


def _by_strength(finding: Finding) -> tuple[bool, float, int, str]:
    return finding.kind != "topic", finding.p, -finding.speakers, finding.subject
