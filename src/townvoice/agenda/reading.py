"""An agenda in a PDF, Word or text file, read into numbered entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike

from townvoice.agenda.entries import Agenda, AgendaEntry
from townvoice.errors import TownVoiceError
from townvoice.readers import read_document_lines
from townvoice.sentences import sentence_spans

MOST_ENTRIES = 2000
LONGEST_TITLE = 40  # words
LONGEST_TEXT = 150
LONGEST_PASSAGE = 2000  # characters of a line or a title that are read
NUMBERED = re.compile(
    r"""(?:[#*•·-]+\s*)?(?:(?P<word>(?i:(?:agenda\s+)?item(?:\s+no\.?)?\s*\#?))|(?i:subject)\s*:?)?\s*
    (?: \(?(?P<simple>\d{1,3}[a-zA-Z]?|[a-zA-Z]|[IVX]{2,6}|[ivx]{2,5})(?:[.)]+(?!\d)|(?(word)\s*[:–—-]?|\t))
      | (?P<compound>(?:\d{1,2}|[A-Z]{1,3})[.-](?:\d{1,2}|[a-zA-Z](?![a-zA-Z]))(?:\.\d{1,2})?
        |\d{1,2}[A-Za-z])[.):]?
    )(?:\s+[:–—-]?\s*(?P<rest>.*)|$)""",
    re.X,
)
BULLET = re.compile(r"[•·*–-]\s+")
FIELD = re.compile(r"[A-Z][A-Za-z]+(?: [A-Za-z]+){0,2} ?:")
NOT_AN_ENTRY = re.compile(r"(?:[ap]\.?m\b|percent\b|%)", re.I)
UNMARKED_NUMBER = re.compile(r"(?P<simple>\d{1,2})(?P<compound>) (?P<rest>[A-Z].*)")  # as in "4 Park budget"
SPONSOR = re.compile(r"\b(?:by:|sponsor(?:s|ed)?\b).*|\(.*?\)")
FILING_WORD = re.compile(
    r"bill|cal|calendar|case|council|docket|file|motion|number|ord(?:inance)?|res(?:olution)?"
)
SHORTENED = re.compile(
    r"\b(?:nos?|sec|ch|art|ord|res|cal|ave|blvd|rd|inc|co|corp|dept|approx|jr|sr|\w)\.$", re.I
)
WEB_ADDRESS = re.compile(r"https?://|\w\.(?:com|org|gov)/")
UNFINISHED = re.compile(r"(?:[,&/-]|\b(?:and|or|of|the|to|for|a|an|in|on|at|with|by|from))$", re.I)


@dataclass
class Draft:
    """An entry's number as it is printed, and its lines."""

    number: str | None
    lines: list[str] = field(default_factory=list)


def read_agenda(path: str | PathLike[str]) -> Agenda:
    """Read an agenda from a PDF, DOCX or text file. With no numbers in it, each line is an entry."""
    lines = [line.strip()[:LONGEST_PASSAGE] for line in read_document_lines(path)]
    lines = [re.sub(" {2,}", " ", line) for line in lines if not WEB_ADDRESS.search(line)]
    drafts = list(_numbered(lines))
    if len(drafts) < 2:
        drafts = [Draft(None, [BULLET.sub("", line, count=1)]) for line in lines if line]
    entries = dict.fromkeys(entry for draft in drafts if (entry := _entry(draft)))
    if not entries:
        raise TownVoiceError(
            f"{path}: there are no entries in this agenda. Give a file that lists the items."
        )
    if len(entries) > MOST_ENTRIES:
        raise TownVoiceError(
            f"{path}: it has {len(entries):,} entries, past the limit of {MOST_ENTRIES:,}. "
            "Give the agenda alone, without the rest of the packet."
        )
    return Agenda(tuple(entries))


def _numbered(lines: Sequence[str]) -> Iterator[Draft]:
    """Yield a draft for each line that begins with a number, with the lines up to the next."""
    draft = None
    outline: list[tuple[str, str]] = []  # the style and number of each heading that is open
    for line in lines:
        found = NUMBERED.fullmatch(line)
        if found and not NOT_AN_ENTRY.match(found["rest"] or ""):
            number = found["simple"] or found["compound"]
            draft = Draft(_full_number(number, outline), [found["rest"]] if found["rest"] else [])
            yield draft
        elif draft and (line or draft.lines):
            draft.lines.append(line)


def _full_number(number: str, outline: list[tuple[str, str]]) -> str:
    """Return "7b" for the "b" under "7", and keep track of the headings that are open."""
    letters = [each for style, each in outline if style == "A"]
    follows_letter = len(number) == 1 and bool(letters) and ord(number) == ord(letters[-1]) + 1
    if re.fullmatch(r"[IVX]+", number) and not follows_letter:
        style = "I"
    else:
        style = re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", number)))
    styles = [each for each, _ in outline]
    del outline[styles.index(style) if style in styles else len(outline) :]
    above = outline[-1] if outline else ("I", "")
    outline.append((style, number))
    return above[1] + number if {style.lower(), above[0].lower()} == {"1", "a"} else number


def tidied(entry: AgendaEntry) -> AgendaEntry:
    """Return an entry whose title is one sentence, without the number that a portal prints before it."""
    entry = replace(entry, title=" ".join(entry.title[:LONGEST_PASSAGE].split()))
    found = (
        None if entry.number else NUMBERED.fullmatch(entry.title) or UNMARKED_NUMBER.fullmatch(entry.title)
    )
    if found and found["rest"]:
        entry = replace(entry, title=found["rest"], number=found["simple"] or found["compound"])
    ends = (
        end
        for _, end in sentence_spans(entry.title)
        if not SHORTENED.search(entry.title, max(end - 8, 0), end)
    )
    end = next(ends, len(entry.title))
    words = entry.title[:end].lstrip("-–— ").split()
    title = " ".join(words[:LONGEST_TITLE]).rstrip(".:;,") + "…" * (len(words) > LONGEST_TITLE)
    rest = words[LONGEST_TITLE:] + f"{entry.title[end:]} {entry.text}".split()
    return replace(entry, title=title, text=" ".join(rest[:LONGEST_TEXT]))


def _entry(draft: Draft) -> AgendaEntry | None:
    paragraphs = [each for each in _paragraphs(draft.lines) if any(map(str.isalpha, each))]
    if not paragraphs:
        return None
    # A line such as "Resolution No. 2026-02" says less than the one after it.
    title = next((each for each in paragraphs[:3] if not _is_reference(each)), paragraphs[0])
    return tidied(
        AgendaEntry(title, draft.number, text=" ".join(each for each in paragraphs if each != title))
    )


def _is_reference(paragraph: str) -> bool:
    """Whether a paragraph only says under what number a matter is filed, and who brought it."""
    return all(map(FILING_WORD.fullmatch, re.findall(r"[a-z]{3,}", SPONSOR.sub("", paragraph.lower()))))


def _paragraphs(lines: Sequence[str]) -> Iterator[str]:
    """Join the lines that a page's margin broke, and drop labels such as "Brief:"."""
    paragraph: list[str] = []
    for line in [*lines, ""]:
        labelled = FIELD.match(line)
        if paragraph and (labelled or not line or not _runs_on(paragraph[-1], line)):
            yield " ".join(" ".join(paragraph).split())
            paragraph = []
        if line and not (labelled and labelled.end() == len(line)):
            paragraph.append(line)


def _runs_on(line: str, following: str) -> bool:
    full = len(line) >= 40 and not line.endswith((".", ":")) and line.isupper() == following.isupper()
    return full or following[0].islower() or following[0] == "(" or bool(UNFINISHED.search(line))
