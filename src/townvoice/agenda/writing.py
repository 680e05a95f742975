"""A recap as people read it: Markdown for a newsletter, or plain text. Pass a `masked` meeting."""

import re
import textwrap
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from townvoice.agenda.talk import Talk
from townvoice.agenda.tallies import Tally, tally
from townvoice.clock import timestamp
from townvoice.meeting import Item, Meeting, Remark

Link = Callable[[float], str | None]

WIDTH = 100
MOST_QUOTES = 2  # for each side of an item
UNTITLED = {
    "business": "Item of business",
    "consent": "Consent agenda",
    "comment": "Public comment",
    "report": "Report",
    "procedure": "Procedure",
}
RESULTS = {
    "approved": "Approved",
    "denied": "Denied",
    "postponed": "Postponed",
    "unclear": "Result unclear",
}
NOTICE = (
    "Made by machine from the meeting's words, and not checked by a person except where it says so. "
    "Names and quotations are as heard. Listen before you quote."
)
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>#|~&!]|(?<=\w):(?=//)|(?<=www)\.|@")


@dataclass(frozen=True)
class Style:
    """How one format writes a meeting's words, stresses them, and points to a second."""

    words: Callable[[str], str]
    strong: str
    moment: Callable[[float], str]

    def at(self, seconds: float | None) -> str:
        return "" if seconds is None else f" ({self.moment(seconds)})"


@dataclass(frozen=True)
class Recap:
    """A masked meeting's recap, ready to be written out.

    `link` gives the address that plays the meeting from a second. `people` says who gave each remark, so
    that one who speaks twice is counted once.
    """

    meeting: Meeting
    heading: str | None = None
    link: Link | None = None
    people: Sequence[Hashable] | None = None

    def as_markdown(self) -> str:
        """Return the recap in Markdown, with each time as a link."""

        def moment(seconds: float) -> str:
            url = self.link(seconds) if self.link else None
            safe = url and re.sub(r"[\s()<>\\]", lambda mark: f"%{ord(mark[0]):02X}", url)
            return f"[{timestamp(seconds)}]({safe})" if safe else timestamp(seconds)

        style = Style(lambda text: MARKDOWN_MARKS.sub(r"\\\g<0>", " ".join(text.split())), "**", moment)
        heading = style.words(self.heading or self.meeting.name)
        blocks = [f"# {heading}", _summary(self.meeting), f"*{NOTICE}*"]
        for title, lines in _chapters(self.meeting, style, self.people):
            blocks += [f"## {title}", "\n".join(f"- {line}" for line in lines)]
        return "\n\n".join(filter(None, blocks)) + "\n"

    def as_text(self) -> str:
        """Return the same content as plain text."""

        def moment(seconds: float) -> str:
            return " ".join(filter(None, [timestamp(seconds), self.link and self.link(seconds)]))

        blocks = [f"{self.heading or self.meeting.name}\n{_wrapped(_summary(self.meeting))}"]
        for title, lines in _chapters(self.meeting, Style(str, "", moment), self.people):
            blocks.append("\n".join([_wrapped(title), *(_wrapped(line, "  ") for line in lines)]))
        return "\n\n".join([*blocks, _wrapped(NOTICE)]) + "\n"


def _wrapped(line: str, indent: str = "") -> str:
    wrapper = textwrap.TextWrapper(WIDTH, indent, 2 * indent, break_on_hyphens=False, break_long_words=False)
    return wrapper.fill(line)


def _counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def _summary(meeting: Meeting) -> str:
    outcomes = Counter(item.outcome for item in meeting.items)
    decided = ", ".join(
        f"{outcomes[each]} {each}" for each in ("approved", "denied", "postponed") if outcomes[each]
    )
    return (
        f"{_counted(len(meeting.items), 'item')}{': ' + decided if decided else ', with no decision found'}. "
        f"{_counted(len(meeting.remarks), 'remark')} from the public."
    )


def _chapters(
    meeting: Meeting, style: Style, people: Sequence[Hashable] | None
) -> Iterator[tuple[str, list[str]]]:
    """Yield each item's heading, with the lines that go under it."""
    talk = Talk(meeting)
    for at, (item, sides) in enumerate(zip(meeting.items, tally(meeting, people), strict=True)):
        title = f"{item.number}. " * bool(item.number) + (item.title or UNTITLED[item.type])
        lines = [_result(item, style)] if item.outcome in RESULTS else []
        if sides.people:
            own = [remark for remark in meeting.remarks if remark.item == at]
            lines += [_sides(sides, own), *_quotes(own, talk, style)]
        others = [r for r in meeting.remarks if r.item is None and talk.span_of(r).start in item.words]
        lines += _other_matters(others, style)
        yield style.words(title) + ", resumed" * (item.resumes is not None) + style.at(item.start), lines


def _result(item: Item, style: Style) -> str:
    result = RESULTS[item.outcome]
    if item.yes is not None:
        # The count is on the motion, which may have been a motion to deny.
        votes = f"{item.yes}–{item.no}" if item.no is not None else f"{item.yes} in favour"
        result += f", vote {votes}"
    checked = " (checked)" * ("outcome" in item.checked and (item.yes is None or "count" in item.checked))
    evidence = f" “{style.words(item.evidence)}”" if item.evidence else ""
    return f"{style.strong}{result}{style.strong}{checked}.{evidence}{style.at(item.decided)}"


def _sides(sides: Tally, remarks: Sequence[Remark]) -> str:
    counts = {
        "for": sides.in_favour,
        "against": sides.against,
        "mixed": sides.mixed,
        "unclear": sides.unclear,
    }
    checked = " (checked)" * all("stance" in remark.checked for remark in remarks)
    listed = ", ".join(f"{count} {side}" for side, count in counts.items() if count)
    return f"{_counted(sides.people, 'person', 'people')} spoke: {listed}{checked}."


def _quotes(remarks: Sequence[Remark], talk: Talk, style: Style) -> Iterator[str]:
    for side in ("for", "against", "mixed"):
        shown = [remark for remark in remarks if remark.stance == side and remark.stance_evidence]
        for remark in sorted(shown, key=lambda remark: "stance" not in remark.checked)[:MOST_QUOTES]:
            seconds = talk.time_of(remark.stance_words.start) if remark.stance_words else remark.start
            speaker = f", {style.words(remark.name)}" if remark.name else ""
            quote = style.words(remark.stance_evidence or "")
            yield f"{side.capitalize()}{speaker}: “{quote}”{style.at(seconds)}"


def _other_matters(remarks: Sequence[Remark], style: Style) -> list[str]:
    if not remarks:
        return []
    topics = Counter(remark.topic for remark in remarks if remark.topic).most_common()
    listed = ", ".join(f"{style.words(topic)} ({count})" for topic, count in topics)
    return [f"{_counted(len(remarks), 'remark')} on other matters{': ' + listed if listed else ''}."]
