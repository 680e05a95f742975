"""A file's bytes, within the size limits, and the text that they hold."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from townvoice.errors import TownVoiceError
from townvoice.readers.limits import MAX_LINES, check_count, check_size, size_limit

# In order of preference. Left to its own ranking, the library takes UTF-8 in capitals for Shift JIS.
ENCODINGS = ["utf_32", "utf_16", "utf_8", "cp1252", "cp932", "latin_1"]
WINDOWS_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(128, 256)}
NOT_TEXT = "this is binary data, not text. Export the transcript as VTT, SRT, CSV, JSON, TXT, DOCX or PDF."
EMPTY = "the file is empty. Download or export it again."
# Windows writes "\r\r\n" when a program that ends its own lines saves them as text.
SPELLINGS = {
    "\r\r\n": "\n",
    "\r\n": "\n",
    "\r": "\n",
    "\v": "\n",
    "\u2028": "\n",
    "\u2029": "\n",
    "\xa0": " ",
}
SPELLINGS |= {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f]")
INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff\ud800-\udfff]"
)


def decode(data: bytes) -> str:
    """Return the text of a file in any encoding that editors and spreadsheets save, or a mixture."""
    from charset_normalizer import from_bytes
    from ftfy import fix_encoding

    as_utf8 = data.decode("utf-8-sig", "replace")
    if 0 < 2 * as_utf8.count("\ufffd") <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")):
        # UTF-8 with a few bytes pasted from Windows, which the library would take for Windows throughout.
        return data.decode("utf-8-sig", "surrogateescape").translate(WINDOWS_BYTES)
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=1000, preemptive_behaviour=False)
    return fix_encoding(str(min(readings, key=lambda reading: ENCODINGS.index(reading.encoding))))


def tidy(text: str) -> str:
    """Return text with one spelling for line ends, accents and spaces, and with nothing invisible."""
    for written, plain in SPELLINGS.items():
        text = text.replace(written, plain)
    text = INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", text)


@dataclass(frozen=True)
class Source:
    """What a format's reader is given."""

    name: str
    data: bytes
    labels: bool = False  # keep a table's other columns

    @cached_property
    def text(self) -> str:
        check_count(max(map(self.data.count, (b"\n", b"\r", b"\f", b"\v"))), MAX_LINES, "lines")
        text = decode(self.data)
        opening = text[:4000].rstrip("\0")
        if len(CONTROLS.findall(opening)) > len(opening) / 20 and " --> " not in opening:
            raise TownVoiceError(NOT_TEXT)
        text = tidy(text)
        if not text.strip():
            raise TownVoiceError(EMPTY)
        return text


def load(path: Path, *, labels: bool = False) -> Source:
    limit = size_limit(path.suffix)
    try:
        check_size(path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read(limit + 1)  # a pipe reports no size
    except FileNotFoundError:
        raise TownVoiceError("there is no such file. Check the name and the folder.") from None
    except OSError as error:
        cause = "this is a folder. Name the files in it" if path.is_dir() else error.strerror
        raise TownVoiceError(f"cannot be read: {cause}.") from error
    check_size(len(data), limit, " or more")
    if not data:
        raise TownVoiceError(EMPTY)
    return Source(path.stem, data, labels)
