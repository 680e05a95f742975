"""Make the rows of a meeting's remarks, each under the id that it already has."""

from bisect import bisect_right
from collections.abc import Sequence

from townvoice.library.models import Item, Meeting, Remark
from townvoice.library.models.items import stored_words
from townvoice.library.search.indexing import meeting_keys
from townvoice.library.store.ids import kept_ids
from townvoice.revision.publishing import PublishedRemark

PUBLISHED = ("original_name", "nameless_text", "nameless_gist", "first_word", "last_word", "stance_start")
MARKS = ("withheld", "verified", "corrected", "name_is_typed")


def remark_rows(
    meeting: Meeting, remarks: Sequence[PublishedRemark], items: Sequence[Item], old: Sequence[Remark]
) -> list[Remark]:
    """Return the rows, not yet saved. `old` are those that the meeting has now."""
    ids = kept_ids(f"{meeting.key}-", remarks, {row.id: row for row in old})
    rows = []
    for published, id, key in zip(remarks, ids, meeting_keys(meeting), strict=False):
        remark = published.remark
        found = {name: getattr(remark, name) for name in Remark.ANALYSED}
        found |= {name: getattr(published, name) for name in (*PUBLISHED, *MARKS)}
        middle = (published.first_word + published.last_word) // 2
        begun = bisect_right(items, middle, key=lambda item: item.first_word)
        found |= {
            "item": None if remark.item is None else items[remark.item],
            "spoken_in": items[begun - 1] if begun else None,
            "stance_words": stored_words(remark.stance_words),
            "checked": sorted(remark.checked),
        }
        rows.append(Remark(id=id, meeting=meeting, key=key, **found))
    return rows
