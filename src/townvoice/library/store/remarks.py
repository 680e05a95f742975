"""Makes the rows of a meeting's remarks, each under the id that it already has."""

from collections.abc import Sequence

from townvoice import sources
from townvoice.library.models import Meeting, Remark
from townvoice.library.search.indexing import meeting_keys
from townvoice.revision.publishing import PublishedRemark
from townvoice.revision.words import overlap

PUBLISHED = ("original_name", "nameless_text", "nameless_gist", "first_word", "last_word")
MARKS = ("withheld", "verified", "corrected")


def remark_rows(meeting: Meeting, remarks: Sequence[PublishedRemark], old: Sequence[Remark]) -> list[Remark]:
    """Return the rows, not yet saved. `old` are those that the meeting has now."""
    agenda = {sources.AgendaItem(row.title, row.start): row for row in meeting.agenda.all()}
    rows = []
    for published, id, key in zip(remarks, _ids(meeting, remarks, old), meeting_keys(meeting), strict=False):
        item = sources.item_at(list(agenda), published.remark.start)
        found = {name: getattr(published.remark, name) for name in Remark.ANALYSED}
        found |= {name: getattr(published, name) for name in (*PUBLISHED, *MARKS)}
        rows.append(
            Remark(id=id, meeting=meeting, key=key, agenda_item=agenda[item] if item else None, **found)
        )
    return rows


def _ids(meeting: Meeting, remarks: Sequence[PublishedRemark], old: Sequence[Remark]) -> list[str]:
    """A remark keeps the id of the earlier one that it shares most words with. A new id is its first word."""
    extents = [range(remark.first_word, remark.last_word + 1) for remark in remarks]
    pairs = [
        (-shared, at, row.id)
        for row in old
        for at, extent in enumerate(extents)
        if (shared := len(overlap(range(row.first_word, row.last_word + 1), extent)))
    ]
    ids: dict[int, str] = {}
    for _, at, id in sorted(pairs):
        if at not in ids and id not in ids.values():
            ids[at] = id
    # An id that has just gone is not given to other words.
    taken = {*ids.values(), *(row.id for row in old)}
    for at, extent in enumerate(extents):
        word = extent.start
        while at not in ids:
            if (id := f"{meeting.key}-{word}") not in taken:
                ids[at] = id
                taken.add(id)
            word += 1
    return [ids[at] for at in range(len(remarks))]
