"""The labelling sheet. A labeller marks where periods open and close; each turn then has a section."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from townvoice.errors import TownVoiceError
from townvoice.revision.places import END, Place


def boundaries(sections: Sequence[str]) -> list[str]:
    """Return the section that begins at each turn, or "" where the last one goes on."""
    return ["" if section == before else section for before, section in pairwise(["other", *sections])]


def sections(boundaries: Sequence[str]) -> list[str]:
    """Return each turn's section, given where sections begin. This reverses `boundaries`."""
    return list(accumulate(boundaries, lambda before, begun: begun or before, initial="other"))[1:]


def page_edges(edges: Sequence[Place], turns: range) -> str:
    """Return, for a form to send back, where each turn of a page begins and where the page ends."""
    return " ".join(",".join(map(str, edge)) for edge in [*edges, END][turns.start : turns.stop + 1])


def enter(
    sent: Mapping[str, str], first: int, seen: str, edges: Sequence[Place], marks: list[str], roles: list[str]
) -> None:
    """Put one page's labels into `marks` and `roles`, which have an entry for each present turn.

    The page began at turn `first` and had the edges `seen`. Turns may have been split or joined since.
    """
    try:
        *rows, stop = (tuple(map(int, edge.split(","))) for edge in seen.split())
    except ValueError:
        raise TownVoiceError("Those labels could not be read. Reload the page.") from None
    if not rows:
        return
    present = range(bisect_left(edges, rows[0]), bisect_left(edges, stop))
    for at in present:
        row = first + bisect_right(rows, edges[at]) - 1
        roles[at] = sent.get(f"role-{row}", roles[at])
        marks[at] = "" if f"mark-{row}" in sent else marks[at]
    for row, edge in enumerate(rows, first):
        if (mark := sent.get(f"mark-{row}")) and (at := bisect_left(edges, edge)) < len(marks):
            marks[at] = mark
