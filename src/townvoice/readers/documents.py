"""Read the text of Word and PDF files, and the cells of workbooks. Each library is imported when needed."""

import io
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

from townvoice.errors import TownVoiceError
from townvoice.readers.limits import (
    MAX_DOCUMENT_BYTES,
    MAX_MARKUP_BYTES,
    MAX_PAGES,
    MAX_SEGMENTS,
    MAX_TEXT_BYTES,
    MAX_VALUES,
    check_count,
    check_size,
)
from townvoice.readers.source import tidy
from townvoice.readers.tables import MissingColumnError, Row, keyed_rows
from townvoice.readers.word_lists import ListNumbers

MAX_ROWS, MAX_COLUMNS = 1_048_576, 64
# python-docx's own `.text` leaves out tracked insertions and content controls.
BLOCKS = "(./w:p | ./w:tbl/w:tr | ./w:sdt/w:sdtContent/w:p | ./w:sdt/w:sdtContent/w:tbl/w:tr)"
SHOWN_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or ancestor::w:rt)]"
)
INNER_SPACE = re.compile(r"(?<=\S) (?=\S)")
NARROWEST_SPACE = 0.19  # of a line's height; a space in Times is 0.22
PDFIUM = Lock()  # PDFium is not thread-safe


@contextmanager
def _opening(kind: str) -> Iterator[None]:
    """Turn any failure to parse a file of this kind, inside the block, into a message for the user."""
    try:
        yield
    except TownVoiceError:
        raise
    except Exception as error:  # zip, zlib, XML and each library fail in their own ways, with no common base
        raise TownVoiceError(
            f"this is not a readable {kind} file: it is cut off, damaged or protected by a password. "
            "Download it again, or open it and save a copy."
        ) from error


def _unpacked_within_limit(data: bytes) -> io.BytesIO:
    """Return a zipped Office file ready to open, or refuse one that would unpack past the limits."""
    from zipfile import ZipFile

    with ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()), MAX_DOCUMENT_BYTES, " unpacked")
        # These parts are parsed whole, at hundreds of bytes for each tag. Worksheets are read row by row.
        parts = [
            member
            for member in archive.infolist()
            if member.filename.endswith((".xml", ".rels")) and "worksheets/" not in member.filename
        ]
        check_size(sum(part.file_size for part in parts), MAX_MARKUP_BYTES, " of text and formatting")
        tags = sum(xml.count(b"<") + xml.count(b'="') for xml in map(archive.read, parts))
        check_count(tags, MAX_VALUES, "pieces of text and formatting")
    return io.BytesIO(data)


def docx_text(data: bytes, *, list_numbers: bool = False) -> str:
    """Return a Word file's text, with a line for each paragraph or table row and tabs between cells.

    With `list_numbers`, a paragraph of an automatic list begins with its number, as Word shows it.
    """
    import docx

    def said(paragraph: Any) -> str:
        number = lists.next_number(paragraph) if lists else ""
        return f"{number}\t" * bool(number) + "".join(run.text for run in paragraph.xpath(SHOWN_RUNS))

    def cell_text(cell: Any) -> str:
        merged = min(int(cell.grid_span), MAX_COLUMNS) - 1
        return " ".join(" ".join(map(said, cell.xpath(".//w:p"))).split()) + "\t" * merged

    with _opening("Word"):
        document = docx.Document(_unpacked_within_limit(data))
        body, lists = document.element.body, None
        if list_numbers and any(each.reltype.endswith("/numbering") for each in document.part.rels.values()):
            lists = ListNumbers(document.part.numbering_part.element, document.styles.element)
        check_count(len(body), MAX_SEGMENTS, "paragraphs")
        lines = [
            "\t".join(map(cell_text, block.tc_lst)) if block.tag.endswith("}tr") else said(block) + "\n"
            for block in body.xpath(BLOCKS)
        ]
    text = tidy("\n".join(lines))
    check_size(len(text), MAX_TEXT_BYTES, " of text")
    return text


def pdf_text(data: bytes) -> str:
    """Return a PDF's text, with a form feed between pages."""
    import pypdfium2

    pages, size = [], 0
    with PDFIUM, _opening("PDF"), pypdfium2.PdfDocument(data) as document:
        check_count(len(document), MAX_PAGES, "pages")
        for page in document:
            pages.append(_page_text(page.get_textpage()))
            page.close()
            size += len(pages[-1])
            check_size(size, MAX_TEXT_BYTES, " of text or more")
    text = tidy("\f".join(pages)).replace("\ufffe", "-")  # PDFium's hyphen at a line's end
    if not text.strip():
        raise TownVoiceError(
            "the PDF has no text, only pictures of pages. Run OCR on it first, as ocrmypdf does."
        )
    return text


def _page_text(page: Any) -> str:
    """Return a PDF page's text, without the spaces that PDFium imagines where the font changes in a word."""
    from pypdfium2.raw import FPDFText_IsGenerated

    text: str = page.get_text_range()
    if len(text) != page.count_chars():  # positions in the text are then not PDFium's
        return text
    spaces = [space.start() for space in INNER_SPACE.finditer(text)]
    imagined = [at for at in spaces if FPDFText_IsGenerated(page, at) == 1]
    if len(imagined) > len(spaces) / 4:  # this file leaves all its spaces to be imagined
        return text
    letters = list(text)
    for at in imagined:
        _, bottom, right, top = page.get_charbox(at - 1, loose=True)
        left, *_ = page.get_charbox(at + 1, loose=True)
        if abs(left - right) < NARROWEST_SPACE * (top - bottom):
            letters[at] = ""
    return "".join(letters)


def sheet_rows(data: bytes, wanted: Collection[str]) -> dict[str, list[Row]]:
    """Return, by its title, the rows of each worksheet that has one of the wanted columns."""
    import openpyxl

    sheets, refusals = {}, []
    with _opening("Excel"), warnings.catch_warnings(action="ignore"):  # about styles, which are not read
        for sheet in openpyxl.load_workbook(_unpacked_within_limit(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some writers state them wrongly
            rows = sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True)
            grid = (_values(row) for row in rows if any(row))
            try:
                sheets[sheet.title] = keyed_rows(grid, wanted)
            except MissingColumnError as refusal:
                refusals.append(refusal)
    if refusals and not sheets:
        raise refusals[0]
    return sheets


def _values(row: Sequence[object]) -> list[object]:
    """Return a row's cells up to the last that holds anything."""
    last = max(at for at, cell in enumerate(row) if cell is not None)
    return list(map(_value, row[: last + 1]))


def _value(cell: object) -> object:
    if isinstance(cell, datetime) and cell.year <= 1900:  # 24 hours or more, in a cell formatted as a time
        cell = cell - datetime(1899, 12, 31)
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return cell
