"""A meeting's recap as its pages show it, with each claim tied to the sentence that it rests on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from townvoice.library.models import Item, Remark
from townvoice.topics import OTHER
from townvoice.web.item_terms import item_terms
from townvoice.web.matters import Digest, Matter, matters_of
from townvoice.web.quotes import voices
from townvoice.web.salience_chart import Stretch
from townvoice.web.transcript import Layout, Moment
from townvoice.web.wording import SIDES

BRIEF = 60  # an item with fewer words than this is minor, unless something happened in it


@dataclass(frozen=True, slots=True)
class Speech:
    """A remark, and the moment of the words that are quoted from it."""

    remark: Remark
    moment: Moment


@dataclass(frozen=True, slots=True)
class Entry:
    """One item of the recap."""

    item: Item
    matter: Matter
    stretch: Stretch
    begins: Moment
    decided: Moment | None
    terms: list[str]  # what is talked of in it, and little elsewhere
    speeches: list[Speech]  # about it, wherever in the meeting they were made
    others: list[Speech]  # made during it, about no item
    elsewhere: list[tuple[Item, int]]  # other items that remarks made during it are about, and how many

    @property
    def length(self) -> float | None:
        return None if self.item.start is None or self.item.end is None else self.item.end - self.item.start

    @property
    def other_parts(self) -> list[Item]:
        return [part for part in self.matter.parts if part != self.item]

    @property
    def prominence(self) -> str:
        """How much room it deserves: "eventful", "plain" or "minor"."""
        if self.item.result or self.speeches or self.others or self.elsewhere:
            return "eventful"
        is_brief = self.item.last_word - self.item.first_word < BRIEF and not self.item.title_verified
        return "minor" if self.item.type == "procedure" or is_brief else "plain"

    @property
    def by_side(self) -> list[tuple[str, list[Speech]]]:
        """Its remarks under the name of each side that anyone took."""
        sides: dict[str, list[Speech]] = {name: [] for name in SIDES.values()}
        for speech in self.speeches:
            sides[SIDES[speech.remark.stance]].append(speech)
        return [(name, speeches) for name, speeches in sides.items() if speeches]


@dataclass(frozen=True, slots=True)
class Recap:
    entries: list[Entry]
    decisions: list[tuple[Matter, Entry]]  # the most interesting first, each with the entry that decided it
    topics: list[tuple[str, int]]  # how many remarks have each as their main topic


def recap_of(layout: Layout) -> Recap:
    """Return the recap of a laid-out meeting. It makes no query."""
    view = layout.view
    digest = Digest(view.meeting, matters_of(view.items))
    matters = {part: matter for matter in digest.matters for part in matter.parts}
    entries = {}
    terms = item_terms(view.salience, view.items)
    for chapter, stretch in zip(view.chapters, layout.chapters, strict=True):
        item = chapter.item
        heard = [remark.item for remark in view.remarks if remark.spoken_in_id == item.id]
        entries[item] = Entry(
            item,
            matters[item],
            stretch,
            layout.moment(stretch.first, item.start),
            _evidence(item, item.decided, layout),
            terms[item.position],
            [_speech(remark, layout) for remark in chapter.remarks],
            [_speech(remark, layout) for remark in chapter.others],
            [(other, heard.count(other)) for other in view.items if other != item and other in heard],
        )
    decisions = [(matter, entries[matter.decision]) for matter in digest.decisions if matter.decision]
    return Recap(list(entries.values()), decisions, _main_topics(view.remarks))


def sample(speeches: Sequence[Speech]) -> list[Speech]:
    """Return the few speeches that are shown until a reader asks for all."""
    by_remark = {speech.remark: speech for speech in speeches}
    return [by_remark[remark] for remark in voices(list(by_remark))]


def _main_topics(remarks: Iterable[Remark]) -> list[tuple[str, int]]:
    counts = Counter(remark.topic for remark in remarks if remark.topic)
    return [
        (topic, counts[topic]) for topic in sorted(counts, key=lambda name: (name == OTHER, -counts[name]))
    ]


def _speech(remark: Remark, layout: Layout) -> Speech:
    quoted = _evidence(remark, remark.stance_start, layout) if remark.stance_evidence else None
    return Speech(remark, quoted or layout.moment(layout.sentence_of_turn(remark.turns[0]), remark.start))


def _evidence(claim: Item | Remark, seconds: float | None, layout: Layout) -> Moment | None:
    """Return the moment of the words that announce an item's result or show a remark's side, if any."""
    span = layout.view.evidence_span(claim)
    return layout.moment(layout.sentence_of_turn(span.turn, span.start), seconds) if span else None
