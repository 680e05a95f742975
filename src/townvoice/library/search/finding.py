"""Full-text search over the published words."""

from __future__ import annotations

import datetime
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np
from django.db import connection
from django.db.models import Sum

from townvoice.library import queries
from townvoice.library.queries import ANY, Filters
from townvoice.library.search import indexing
from townvoice.library.search.hits import Hit, load_hits
from townvoice.library.search.indexing import MEETING_BITS, REMARKS, SPEECH, WORD_BITS
from townvoice.library.search.ranking import Keys, rank_loose, rank_strict
from townvoice.library.search.syntax import Query, parse
from townvoice.library.store.transactions import snapshot

Scope = Literal["speech", "remarks", "documents"]
Order = Literal["relevance", "newest"]

JSON_LIST = "(SELECT value FROM json_each(%s))"
MOST_RANKED = 2000  # only this many of the newest matches are ranked
MOST_COUNTED = 50_000  # and only this many are counted


@dataclass(frozen=True, slots=True)
class Results:
    """One page of search results, with a count of all the matches."""

    hits: list[Hit]
    total: int
    capped: bool  # there are more than `total`
    loose: bool = False  # a hit may hold only some of the words
    days: Mapping[datetime.date | None, int] = field(default_factory=dict)  # `total`, by the meeting's date


def search(
    query: str,
    filters: Filters = ANY,
    *,
    scope: Scope = "speech",
    order: Order = "relevance",
    limit: int = 20,
    offset: int = 0,
    editor: bool = False,
) -> Results:
    """Find a page of matches, and count them all. The order changes only which come first.

    An empty query lists everything, the newest first. A filter such as a topic keeps only remarks.
    """
    parsed, offset, limit = parse(query), min(max(offset, 0), 10**9), min(max(limit, 0), 10**9)
    most = max(MOST_COUNTED, offset + limit)
    if query.strip() and not parsed.expression:
        return Results([], 0, False)
    with snapshot():
        rows = _Rows(filters, scope, editor)
        expression = rows.expression_for(parsed)
        loose = expression != parsed.expression
        matches = rows.keys(expression, most + 1)[::-1]
        keys = counted = matches[:most]
        if order == "relevance" and expression:
            best = rows.ranked_loosely(parsed, MOST_RANKED) if loose else rows.ranked(expression, MOST_RANKED)
            keys = np.concatenate([best, keys[~np.isin(keys, best)]])
        hits = list(load_hits(rows.table, expression, keys[offset : offset + limit].tolist()))
    return Results(hits, len(counted), len(matches) > most, loose, indexing.count_by_day(counted))


def search_all(
    query: str, filters: Filters = ANY, *, scope: Scope = "speech", editor: bool = False
) -> Iterator[Hit]:
    """Yield every match, the newest first, loading a few at a time."""
    parsed, rows = parse(query), _Rows(filters, scope, editor)
    if query.strip() and not parsed.expression:
        return
    expression = rows.expression_for(parsed)
    yield from load_hits(rows.table, expression, rows.keys(expression)[::-1].tolist())


def search_latest(
    query: str, filters: Filters = ANY, *, scope: Scope = "speech", editor: bool = False
) -> Iterator[Hit]:
    """Yield every match in the newest meeting that has one, in the order spoken."""
    if newest := next(search_all(query, filters, scope=scope, editor=editor), None):
        within = replace(filters, meeting=newest.meeting.key)
        yield from reversed(list(search_all(query, within, scope=scope, editor=editor)))


class _Rows:
    """The rows of one index that pass the filters."""

    def __init__(self, filters: Filters, scope: Scope, editor: bool) -> None:
        speaker = queries.speaker_filter(filters, editor)
        self.table = REMARKS if scope == "remarks" or filters.only_remarks else SPEECH
        self.meetings = queries.meetings(filters, kind="document" if scope == "documents" else "meeting")
        first, last = indexing.day_key(filters.since), indexing.day_key(filters.until or datetime.date.max)
        keys = range(first, last + 2 ** (MEETING_BITS + WORD_BITS))
        if filters.meeting:
            keys = next(map(indexing.meeting_keys, self.meetings), range(1))
        ids = json.dumps(list(self.meetings.order_by().values_list("id", flat=True)))
        self.where = (
            f"rowid BETWEEN %s AND %s AND (rowid >> {WORD_BITS}) & {2**MEETING_BITS - 1} IN {JSON_LIST}"
        )
        self.parameters: list[Any] = [keys[0], keys[-1], ids]
        remarks = queries.remarks(filters, editor=editor).order_by()
        if self.table == REMARKS and (speaker or filters.only_remarks):
            self.where += f" AND +rowid IN {JSON_LIST}"
            self.parameters.append(json.dumps(list(remarks.values_list("key", flat=True))))
        elif speaker:
            # A turn matches by its speaker's label in the file, or by the name heard in its remark.
            own = [
                id << WORD_BITS | turn
                for id, turns in remarks.values_list("meeting", "turns")
                for turn in turns
            ]
            self.where += (
                " AND (instr(lower(speaker), lower(%s)) OR "
                f"(rowid & {(2**MEETING_BITS - 1) << WORD_BITS} | turn) IN {JSON_LIST})"
            )
            self.parameters += [speaker, json.dumps(own)]

    def keys(self, expression: str, most: int = -1) -> Keys:
        """Return the keys of the newest `most` matches, or of all of them, in ascending order."""
        [(joined,)] = self._run("SELECT group_concat(rowid) FROM ({})", "rowid", expression, most)
        return np.sort(np.fromstring(joined or "", np.int64, sep=","))

    def expression_for(self, query: Query) -> str:
        """Return the FTS5 expression to run for a query.

        A question needs only one of its content words to match, and so does a sentence that no row holds in
        full.
        """
        if query.loose and (query.question or not len(self.keys(query.expression, 1))):
            return " OR ".join(query.loose)
        return query.expression

    def ranked(self, expression: str, most: int) -> Keys:
        """Return the keys of the newest `most` rows that hold every word, best first."""
        rows = self._run("{}", f"rowid, -bm25({self.table})", expression, most)
        keys = np.array([key for key, _ in reversed(rows)], np.int64)
        return rank_strict(
            keys, np.array([bm25 for _, bm25 in reversed(rows)]), in_context=self.table == SPEECH
        )

    def ranked_loosely(self, query: Query, most: int) -> Keys:
        """Return the keys of at most `most` rows that hold any of the query's words, best first."""
        words, pairs = ([self.keys(term) for term in terms] for terms in (query.loose, query.pairs))
        column, each = ("words", indexing.PASSAGE_WORDS) if self.table == SPEECH else ("remark_count", 1)
        rows = (self.meetings.aggregate(total=Sum(column))["total"] or 0) // each
        return rank_loose(words, pairs, rows, most, in_context=self.table == SPEECH)

    def _run(self, outer: str, columns: str, expression: str, most: int) -> list[tuple[Any, ...]]:
        match = f"{self.table} MATCH %s AND " if expression else ""
        order = " ORDER BY rowid DESC LIMIT " + str(most) if most >= 0 else ""
        select = f"SELECT {columns} FROM {self.table} WHERE {match}{self.where}{order}"
        with connection.cursor() as cursor:
            cursor.execute(outer.format(select), [expression] * bool(expression) + self.parameters)
            return list(cursor.fetchall())
