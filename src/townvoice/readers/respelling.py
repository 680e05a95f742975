"""Rewrite the many ways of typing who speaks and when as `[time] Name: words`."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from townvoice.names.vocabulary import is_ordinary
from townvoice.readers.columns import END, SPEAKER, START
from townvoice.readers.stamps import SPAN
from townvoice.readers.tables import column_key
from townvoice.readers.times import STAMP, with_colons
from townvoice.readers.tokens import whole_words
from townvoice.readers.voices import LABEL, NAME, TITLED, looks_like_name

BOLD = re.compile(r"\*\*([^*\n]{1,100})\*\*")
HASHED_STAMP = re.compile(r"#(\d\d:\d\d:\d\d)-(\d)#")  # f4 and easytranscript
INNER_STAMP = re.compile(
    r"(?<=[^\s\[]) ?(?=\[\d+:\d\d(?::\d\d)?(?:\.\d+)?\])|(?<=[a-z][.?!]) (?=\d\d:\d\d:\d\d [A-Z>])"
)
# A label in capitals that has run into the speech before it.
RUN_IN_LABEL = re.compile(r"([a-z]{2}[.?!]|[a-z]{2},? )([A-Z][A-Z'’.-]+(?: [A-Z][A-Z'’-]+){1,3})(?=: [A-Z])")
# Markdown around a stamp: a link to the video, a heading's anchor, emphasis or code.
MARKED_UP_STAMP = re.compile(rf"(\[{STAMP}\])\([^()\s]*\)|\{{#[\w:-]+\}}$|[*_`]([\[(]?{STAMP}[\])]?)[*_`]")
MARKDOWN_MARKS = re.compile(r"^#{1,6} |^[-*_]{3,9}$|^[-*] (?=\*\*|\[?\d+:\d\d)|\\(?=[\[\].!#*_()-])")
TYPED_STAMP = re.compile(
    r"^[\[(]?(\d{1,3}(?:\.\d\d){1,2})[\])]?(?= |$)|(?<=\w )[\[(]?(\d{1,3}(?:\.\d\d){1,2})[\])]?:?$"
)  # 1.33 for 1:33
TENTHS = re.compile(r"[\[(]?\d+\.\d[\]) ]")
PRINTED_TOKEN = re.compile(rf"(\[{STAMP} --> {STAMP}\]  )(.*)")  # as whisper.cpp prints it
TIME_CELL = re.compile(rf"[\[(]?(?=\d+:){SPAN}[\])]?")
OPENING_STAMP = re.compile(rf"{TIME_CELL.pattern}(?:[ |–—-]+|$)")
# What Teams and Google Meet write among the turns.
NOTICE = re.compile(
    rf"[^.?!]{{1,80}} (?:started|stopped) transcription|[# ]*(?:Meeting|Transcription) ended after {STAMP}\W*"
    r"|\*?This editable transcript was computer generated.*"
)
HEADERS = frozenset((*START, *END, *SPEAKER, "name", "no", "line", ""))
SAMPLE = 3000  # lines from which a file's style is judged
SOUND = re.compile(
    r"\b(?:music|applau|laugh|cheer|inaudible|indiscernible|unintelligible|cross ?talk|silence|pause|noise"
    r"|blank|audio|gavel|bell|timer|beep|recess|off mic|speaking|foreign)",
    re.IGNORECASE,
)


# `Name - words`, `Name:words`, `[Name] words`, `Mr. NAME. words`, and a name alone on its line.
STYLES = [
    re.compile(pattern)
    for pattern in (
        r"([^:.?!]{0,5}\.?[^:.?!]{1,60}?) ?(?: -|[–—]|--) ?(?=\w)",
        rf"({NAME}):(?=[^\W\d])",
        rf"\[({NAME})\] ",
        r"((?:(?:Mrs?|Ms|Dr|MRS?|MS|DR)\. |[A-Z][a-z]+ ){0,3}(?:Mc)?[A-Z][A-Z'’ -]{2,50})\. ",
        rf"({NAME})$",
    )
]


def respelt(lines: Sequence[str]) -> list[str]:
    """Return a transcript's lines with their speakers and times written as `[time] Name: words`."""
    if sum("\t" in line.strip() for line in lines) > sum(bool(line.strip()) for line in lines) / 4:
        lines = list(map(_table_row, lines))
    plain = _with_typed_stamps([_plain(line) for line in _with_whole_words(lines)])
    return _with_colon_labels([part for line in _with_labels_apart(plain) for part in _at_inner_stamps(line)])


def _with_whole_words(lines: Sequence[str]) -> Sequence[str]:
    printed = [found for found in map(PRINTED_TOKEN.fullmatch, lines) if found]
    if len(printed) < 0.9 * sum(map(bool, lines)):
        return lines
    words = whole_words([found[2] for found in printed])
    return [found[1] + said for found, said in zip(printed, words, strict=True)]


def _with_typed_stamps(lines: list[str]) -> list[str]:
    """Put brackets around times such as `1.33`, if so many lines have one that they are not prices."""
    stamped = sum(bool(TYPED_STAMP.search(line)) for line in lines[:SAMPLE])
    are_seconds = sum(bool(TENTHS.match(line)) for line in lines[:SAMPLE]) > stamped / 2
    if are_seconds or stamped < max(3, sum(map(bool, lines[:SAMPLE])) / 4):
        return lines

    def bracketed(stamp: re.Match[str]) -> str:
        time = stamp[1] or stamp[2]
        return f"[{time.replace('.', ':') if time.count('.') > 1 else time}]"

    return [TYPED_STAMP.sub(bracketed, line, count=1) for line in lines]


def _with_labels_apart(lines: list[str]) -> list[str]:
    """Start a new line at a label in capitals that has run on, if the file names that person elsewhere."""
    text = "\n".join(lines)
    if sum(line.partition(": ")[0].isupper() and not line.isupper() for line in lines) < 3:
        return lines

    @cache
    def is_named(name: str) -> bool:
        return bool(TITLED.match(name)) or f"\n{name}:" in text or name.title() in text

    return RUN_IN_LABEL.sub(
        lambda run: f"{run[1].rstrip()}\n{run[2]}" if is_named(run[2]) else run[0], text
    ).split("\n")


def _plain(line: str) -> str:
    line = with_colons(MARKDOWN_MARKS.sub("", " ".join(line.split())))
    line = BOLD.sub(r"\1", line) if "**" in line else line
    line = MARKED_UP_STAMP.sub(r"\1\2", line).rstrip() if ":" in line else line
    line = HASHED_STAMP.sub(r"[\1.\2]", line) if "#" in line else line
    return "" if ("ranscript" in line or " ended " in line) and NOTICE.fullmatch(line) else line


def _table_row(line: str) -> str:
    """Rewrite a row of a table with no known header as `[time] Name: words`. The words are its last cell."""
    *before, words = [cell.strip() for cell in line.split("\t") if cell.strip()] or [""]
    if before and all(column_key(cell) in HEADERS for cell in before):
        return ""
    times = [cell.strip("[]()") for cell in before if TIME_CELL.fullmatch(cell)]
    others = [cell for cell in before if not (TIME_CELL.fullmatch(cell) or cell.rstrip(".").isdigit())]
    if not before or len(times) > 2 or len(others) > 1 or not all(map(looks_like_name, others)):
        return line
    stamp = f"[{' --> '.join(times)}] " if times else ""
    return stamp + "".join(f"{name.rstrip(':')}: " for name in others) + words


def _at_inner_stamps(line: str) -> list[str]:
    """Split a line at each stamp such as `[00:05:00]` inside it, unless the stamp follows a name."""
    first, *rest = INNER_STAMP.split(line) if ":" in line else [line]
    if rest and rest[0][:1] == "[" and looks_like_name(first) and len(first) < 50 and first[-1] not in ".?!,":
        stamp, _, words = rest[0].partition("]")
        heading = f"{stamp}] {first} {words.lstrip()}".rstrip() if first[-1] == ":" else f"{first} {rest[0]}"
        return [heading, *rest[1:]]
    return [first, *rest]


def _is_person(name: str) -> bool:
    """Return whether a label names a person. A capital is not enough, since a bare "Yes" has one too."""
    if not looks_like_name(name) or SOUND.search(name):
        return False
    return " " in name or bool(TITLED.match(name)) or not is_ordinary(name.lower())


def _with_colon_labels(lines: list[str]) -> list[str]:
    if not (style := _own_style([words for line in lines[:SAMPLE] if (words := _after_stamp(line))])):
        return lines
    for at, line in enumerate(lines):
        words = _after_stamp(line)
        if (label := style.match(words)) and _is_person(label[1]):
            lines[at] = f"{line.removesuffix(words)}{label[1]}: {words[label.end() :]}".rstrip()
    return lines


def _after_stamp(line: str) -> str:
    return line[stamp.end() :] if (stamp := OPENING_STAMP.match(line)) else line


def _own_style(spoken: Sequence[str]) -> re.Pattern[str] | None:
    """Return the pattern in which a file labels its speakers, or None if it uses `Name:` or nothing.

    A pattern must open more lines than `Name:` does, with names that come back.
    """
    if sum(map(str.isupper, spoken)) > 0.6 * len(spoken):
        return None  # captions in capitals would pass for names
    best, most = None, sum(bool(LABEL.match(words)) for words in spoken)
    for style in STYLES:
        counts = Counter(label[1] for label in map(style.match, spoken) if label and _is_person(label[1]))
        recurring, labels = sum(count for count in counts.values() if count > 1), counts.total()
        if len(counts) > 1 and recurring >= max(labels / 2, len(spoken) / 20) and labels > most:
            best, most = style, labels
    return best
