"""The town's own agenda, from a document or from its portal."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class AgendaEntry:
    """One matter that the town listed for the meeting."""

    title: str
    number: str | None = None
    start: float | None = None  # seconds into the recording, where a portal gives them
    text: str = ""  # its longer description, if it has one


@dataclass(frozen=True, slots=True)
class Agenda:
    """The entries in the order in which they are listed, which the meeting need not follow."""

    entries: tuple[AgendaEntry, ...] = ()

    @property
    def text(self) -> str:
        """All of its words, with an entry to a line."""
        return "\n".join(f"{entry.title} {entry.text}".strip() for entry in self.entries)
