"""The whole recap of one meeting, stage by stage."""

from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda import genai
from townvoice.agenda.cutting import StartChances, recut
from townvoice.agenda.decisions import decided
from townvoice.agenda.entries import Agenda
from townvoice.agenda.links import Subjects, linked_items
from townvoice.agenda.model import RecapModel, load_model
from townvoice.agenda.numbering import numbered
from townvoice.agenda.outline import outline
from townvoice.agenda.pins import ItemPin, Pin, RemarkPin, settled_in, settled_item, start_pins
from townvoice.agenda.resuming import with_resumed
from townvoice.agenda.side_evidence import with_side
from townvoice.agenda.sides import with_sides
from townvoice.agenda.talk import Talk
from townvoice.agenda.titles import titled
from townvoice.errors import naming
from townvoice.llm import Client
from townvoice.meeting import Item, Meeting, Remark


def recap_meeting(
    meeting: Meeting,
    *,
    agenda: Agenda | None = None,
    pins: Sequence[Pin] = (),
    model: RecapModel | None = None,
    llm: str | None = None,
) -> Meeting:
    """Return a meeting, whose remarks are already found, with its items described and its remarks' sides.

    `pins` are what people have settled. They outrank the town's `agenda`, which outranks the `model`.
    `llm` names a language model to ask for better titles and sides.
    """
    talk = Talk(meeting)
    if not len(talk):
        return replace(meeting, items=())
    model = model or load_model()
    item_pins = [pin for pin in pins if isinstance(pin, ItemPin)]
    remark_pins = [pin for pin in pins if isinstance(pin, RemarkPin)]

    starts = StartChances.judged(talk, meeting.items, model)
    found = outline(talk, recut(talk, meeting.items, starts, model), agenda, item_pins)
    starts = starts.knowing([*(found.items[at].words for at in found.entries), *start_pins(item_pins)])
    items = numbered(talk, titled(talk, decided(talk, found.items, starts, model), model), model)
    items = with_resumed(talk, items, found.entries)
    for at, entry in found.entries.items():
        items[at] = replace(
            items[at], title=entry.title, title_words=None, number=entry.number or items[at].number
        )
    items = [settled_item(item, item_pins) for item in items]
    listed = {at: f"{entry.title} {entry.text}" for at, entry in found.entries.items()}
    remarks = (
        _with_items_and_sides(talk, items, meeting.remarks, listed, remark_pins, model)
        if meeting.remarks
        else []
    )
    if llm:
        untitled = [
            at
            for at, item in enumerate(items)
            if item.type in ("business", "report") and at not in listed and "title" not in item.checked
        ]
        with naming(meeting.name):
            client = Client(llm)
            items = genai.with_better_titles(talk, items, untitled, client)
            remarks = genai.with_better_sides(talk, items, remarks, client)
    return replace(meeting, items=tuple(items), remarks=tuple(remarks))


def _with_items_and_sides(
    talk: Talk,
    items: Sequence[Item],
    remarks: Sequence[Remark],
    listed: dict[int, str],
    pins: Sequence[RemarkPin],
    model: RecapModel,
) -> list[Remark]:
    subjects = Subjects(talk, items, remarks, listed)
    settled = [settled_in(talk.span_of(remark), pins) for remark in remarks]
    links = [
        (_item_holding(items, own["item"]), 1.0) if "item" in own else link
        for own, link in zip(settled, linked_items(talk, items, remarks, subjects, model), strict=True)
    ]
    linked = [
        replace(remark, item=item, checked=frozenset(own))
        for remark, (item, _), own in zip(remarks, links, settled, strict=True)
    ]
    sided = with_sides(talk, items, linked, subjects, [chance for _, chance in links], model)
    return [
        with_side(talk, remark, own["stance"]) if "stance" in own and remark.item is not None else remark
        for remark, own in zip(sided, settled, strict=True)
    ]


def _item_holding(items: Sequence[Item], word: int | None) -> int | None:
    return next((at for at, item in enumerate(items) if word is not None and word in item.words), None)
