"""Printed pages without their running headers, page numbers and a stenographer's line numbers."""

import re

from townvoice.readers.furniture import without_furniture
from townvoice.readers.limits import MAX_SEGMENTS, check_count
from townvoice.readers.line_numbers import numbered_lines, without_margin_blocks

BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){3,}+")


def body_lines(text: str, *, keep_numbers: bool = False) -> list[str]:
    """Return the lines of a text whose pages, if it has any, are parted by form feeds.

    `keep_numbers` is for a document such as an agenda, whose numbers belong to its entries.
    """
    text = BLANK_LINES.sub("\n\n\n", text)
    lines = text.replace("\f", "\n").split("\n")
    check_count(sum(bool(line.strip()) for line in lines), MAX_SEGMENTS, "lines of text")
    if not keep_numbers and (numbered := numbered_lines(lines)):
        return numbered
    pages = [without_margin_blocks(page).split("\n") for page in text.split("\f")]
    return [line for page in (without_furniture(pages) if len(pages) > 2 else pages) for line in page]
