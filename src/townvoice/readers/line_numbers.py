"""Take a stenographer's line numbers off a transcript, with the cover, headers and index around them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from townvoice.readers.furniture import PAGE_NUMBER, without_figures

LEFT_MARGIN = re.compile(r"[\s·]*(?P<number>\d{1,5})(?:[.)]?[\s·]+(?P<words>.*)|$)")
RIGHT_MARGIN = re.compile(r"(?P<words>.*\s)?(?P<number>\d{1,5})\s*")
# Or a page's numbers all come out in one block, or each on a line above its words.
MARGIN_BLOCK = re.compile(r"^ *1\s+2\s+3\s+4\s+5\s+6\s+7\s+8\s+9\s+10\b\s*", re.MULTILINE)
NUMBER_ABOVE = re.compile(r"^ *(\d\d?) *\n+(?= *[^\d\s])", re.MULTILINE)
REST_OF_A_TIME = re.compile(r"[:.,]\d")
SHORTEST_PAGE = 8  # lines
MOST_UNNUMBERED = 3  # lines in a row, within a page

# Given a line and a number, returns the line's words if it has that number, and else None.
Layout = Callable[[str, int], str | None]


def numbered_lines(lines: Sequence[str]) -> list[str]:
    """Return the words of a transcript whose lines or turns are numbered, or nothing if they are not."""
    below = NUMBER_ABOVE.sub(r"\1 ", "\n".join(lines)).split("\n")
    # With each layout goes the share of all lines that must be numbered so.
    layouts = [
        (lines, _set_apart(LEFT_MARGIN), 0.25),
        (lines, _set_apart(RIGHT_MARGIN), 0.65),
        (below, _set_apart(LEFT_MARGIN), 0.8),
        (lines, _glued_left, 0.5),
        (lines, _glued_right, 0.65),
    ]
    readings = [
        _numbered_pages(list(filter(str.strip, text)), layout, share) for text, layout, share in layouts
    ]
    pages = max(readings, key=_worded_lines)
    return [line for page in _without_headings(pages) for part in page for line in part.split("\n") if line]


def without_margin_blocks(text: str) -> str:
    """Take out each block of numbers that count up from 1, with the page's own number before or after it."""
    kept, position = [], 0
    while block := MARGIN_BLOCK.search(text, position):
        kept.append(text[position : block.start()])
        position, number = block.end(), 11
        while counted := re.compile(rf"{number}\s*").match(text, position):  # the last may touch what follows
            position, number = counted.end(), number + 1
    if not kept:
        return text
    parts = [part.strip().split("\n") for part in (*kept, text[position:])]
    return "\n".join(
        line
        for lines in parts
        for at, line in enumerate(lines)
        if not (at in (0, len(lines) - 1) and PAGE_NUMBER.fullmatch(line.strip()))
    )


def _set_apart(pattern: re.Pattern[str]) -> Layout:
    def words(line: str, number: int) -> str | None:
        found = str(number) in line and pattern.fullmatch(line)
        return (found["words"] or "").strip() if found and int(found["number"]) == number else None

    return words


def _glued_left(line: str, number: int) -> str | None:
    """Read `1MAYOR`, and `6400 Mill Road` as line 6."""
    before, found, words = line.lstrip().partition(str(number))
    return words.strip() if found and not before and not REST_OF_A_TIME.match(words) else None


def _glued_right(line: str, number: int) -> str | None:
    words, found, after = line.rstrip().rpartition(str(number))
    return words.strip() if found and not after else None


def _numbered_pages(lines: Sequence[str], layout: Layout, least_share: float) -> list[list[str]]:
    """Return pages of lines that count up from 1, or nothing if too few of the lines do.

    A line with no number goes on from the one before, unless it is a running header or lies between pages.
    """
    if all(layout(line, SHORTEST_PAGE) is None for line in lines):
        return []
    pages: list[list[str]] = []
    between: list[str] = []
    repeats = Counter(map(without_figures, lines))
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if pages and (more := _next_lines(line, following, len(pages[-1]) + 1, layout)):
            if len(pages) == 1 or len(between) <= MOST_UNNUMBERED:  # more is the word index
                pages[-1][-1] += "".join(f"\n{rest}" for rest in between)
            pages[-1] += more
            between = []
        elif (words := layout(line, 1)) is not None and _opens_page(line, following, layout):
            pages.append([words])
            between = []
        elif repeats[without_figures(line)] <= 2 and not PAGE_NUMBER.fullmatch(line.strip()):
            between.append(line.strip())
    if len(pages) == 1:  # its turns are numbered, and the last runs on to the end
        pages[0][-1] += "".join(f"\n{rest}" for rest in between)
    last = len(pages) - 1
    pages = [page for at, page in enumerate(pages) if len(page) >= SHORTEST_PAGE or (at == last and at)]
    return pages if _worded_lines(pages) > len(lines) * least_share else []


def _next_lines(line: str, following: str, number: int, layout: Layout) -> list[str]:
    """Return a line's words if it goes on with the page, after a blank for each number that is missing."""
    for missing in range(MOST_UNNUMBERED + 1):
        words = layout(line, number + missing)
        if words is not None and (not missing or layout(following, number + missing + 1) is not None):
            return [*[""] * missing, words]
    return []


def _opens_page(line: str, following: str, layout: Layout) -> bool:
    """Tell line 1 from a line that only has a figure such as 1400 in the margin, by the line after it."""

    def has_plainly(line: str, number: int) -> bool:
        return layout(line, number) is not None and str(number) in re.findall(r"\d+", line)

    return has_plainly(line, 1) or has_plainly(following, 2)


def _worded_lines(pages: list[list[str]]) -> int:
    return sum(bool(line) and not line.isdigit() for page in pages for line in page)


def _without_headings(pages: list[list[str]]) -> list[list[str]]:
    """Drop each page's first line where it is a heading, which may change but always begins alike."""
    for opening, count in Counter(page[0][:8] for page in pages).most_common(1):
        if count > max(len(pages) / 2, 1):
            return [page[1:] if page[0].startswith(opening) else page for page in pages]
    repeated = {a[0] for a, b in pairwise(pages) if a[0] == b[0] and not a[0].endswith((".", "?"))}
    return [page[1:] if page[0] in repeated else page for page in pages]
