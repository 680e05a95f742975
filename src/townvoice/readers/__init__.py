"""Read transcript files, in the forms that people really have them, into cleaned, timed text."""

from townvoice.readers.cleaning import clean
from townvoice.readers.files import read, read_all, read_document, read_document_lines, read_rows
from townvoice.readers.formats import SUFFIXES
from townvoice.readers.language import detect_language
from townvoice.readers.source import decode

__all__ = [
    "SUFFIXES",
    "clean",
    "decode",
    "detect_language",
    "read",
    "read_all",
    "read_document",
    "read_document_lines",
    "read_rows",
]
