"""How much one file may hold. The limits are well above any real meeting, and keep reading under 1 GB."""

from townvoice.errors import TownVoiceError

MEGABYTE = 1_000_000
MAX_TEXT_BYTES = 32 * MEGABYTE
MAX_MARKUP_BYTES = 50 * MEGABYTE  # JSON and XML spend hundreds of bytes on a word
MAX_DOCUMENT_BYTES = 128 * MEGABYTE  # pictures take room but are not read
MAX_PAGES = 5000
MAX_WORDS = 1_000_000  # in one meeting: about a hundred hours
MAX_LINES = 2_000_000  # blank ones too, of which a spreadsheet may save a million
MAX_SEGMENTS = 250_000  # rows, cues or lines with words: a day of speech at one word to each
MAX_COLUMNS = 16_384  # as in Excel
MAX_VALUES = 2_500_000  # cells of a table, values in JSON, or tags and attributes in XML
SPLIT_IT = "Split it into one file for each meeting."


def size_limit(suffix: str) -> int:
    """Return the most bytes that a file with this suffix may have."""
    if suffix.lower() in (".pdf", ".docx", ".xlsx"):
        return MAX_DOCUMENT_BYTES
    is_markup = suffix.lower() in (".json", ".json3", ".jsonl", ".gda", ".xml")
    return MAX_MARKUP_BYTES if is_markup else MAX_TEXT_BYTES


def check_size(size: int, limit: int, state: str = "") -> None:
    """Refuse a size in bytes that is past `limit`. `state` says what was measured, such as " unpacked"."""
    if size > limit:
        raise TownVoiceError(
            f"the file is {size / MEGABYTE:,.0f} MB{state}, "
            f"past the limit of {limit // MEGABYTE} MB. {SPLIT_IT}"
        )


def check_count(count: int, limit: int, things: str) -> None:
    """Refuse a file with more than `limit` of some `things`, before memory is spent on them."""
    if count > limit:
        raise TownVoiceError(f"it has {count:,} {things}, past the limit of {limit:,}. {SPLIT_IT}")


def check_length(text: str) -> None:
    """Refuse one meeting's words before anything slow is done with them."""
    if text.count(" ") + text.count("\n") > MAX_WORDS:  # padding is not words, so count them properly
        check_count(len(text.split(maxsplit=MAX_WORDS)), MAX_WORDS, "words or more")
