"""What is rising in one town, counted so that each rise's link lists the very remarks that it counts."""

import datetime
from collections.abc import Sequence

from townvoice import topics
from townvoice.library import queries
from townvoice.library.queries import NO_BODY, Filters
from townvoice.library.search import search_all
from townvoice.library.store.towns import town_slug
from townvoice.topics import Finding, Record
from townvoice.topics.trends import PAST, WINDOWS, recount
from townvoice.web.trends import TownState


def find_rises(town: TownState) -> list[Finding]:
    """Return the topics and phrases that have risen lately in a town, leaving out phrases that repeat a
    topic.
    """
    dated = queries.meetings(Filters(town=town.slug)).filter(remark_count__gt=0).exclude(date=None)
    if not (latest := dated.values_list("date", flat=True).first()):
        return []
    since = latest - PAST - datetime.timedelta(days=max(WINDOWS))
    records = queries.topic_records(Filters(town=town.slug, since=since), with_text=True)
    found = topics.rising(records)
    risen_topics = {(each.body, each.subject.casefold()) for each in found if each.kind == "topic"}
    return [
        each if each.kind == "topic" else _as_searched(each, records)
        for each in found
        if each.kind == "topic" or (each.body, each.subject.casefold()) not in risen_topics
    ]


def search_for(finding: Finding) -> dict[str, str]:
    """Return the fields of the search that lists a rise's remarks."""
    subject = (
        {"topic": finding.subject, "main_topic": "on"}
        if finding.kind == "topic"
        else {"q": f'"{finding.subject}"'}
    )
    where = {"town": town_slug(finding.town), "body": finding.body or NO_BODY}
    return subject | where | {"since": str(finding.since), "until": str(finding.until)}


def _as_searched(finding: Finding, records: Sequence[Record]) -> Finding:
    """Count a rising phrase again by searching for it, so that the count matches what its link lists.

    A search knows more forms of a word than the phrase finder does.
    """
    asked = search_for(finding)
    hits = search_all(asked["q"], Filters(town=asked["town"], body=asked["body"]), scope="remarks")
    texts = {hit.text for hit in hits}
    return recount(finding, records, lambda record: record.text in texts)
