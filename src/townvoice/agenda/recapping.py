"""The whole recap of one meeting, stage by stage."""

from collections.abc import Sequence
from dataclasses import replace

from townvoice.agenda import chapters
from townvoice.agenda.decisions import decided
from townvoice.agenda.entries import Agenda
from townvoice.agenda.links import Subjects, linked_items
from townvoice.agenda.model import RecapModel, load_model
from townvoice.agenda.numerals import item_number
from townvoice.agenda.pins import ItemPin, Pin, RemarkPin, settled_in, start_pins
from townvoice.agenda.sides import with_side, with_sides
from townvoice.agenda.talk import Talk
from townvoice.agenda.titles import titled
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

    starts = chapters.moved((item.words.start for item in meeting.items), start_pins(item_pins))
    items = chapters.cut_at(talk, starts, meeting.items)
    items = [replace(item, type=settled_in(item.words, item_pins).get("type", item.type)) for item in items]
    items = [replace(item, number=item_number(talk, item.words)) for item in decided(talk, items, model)]
    items = [_settled_item(item, item_pins) for item in titled(talk, items, model)]
    remarks = _remarks(talk, items, meeting.remarks, remark_pins, model) if meeting.remarks else []
    return replace(meeting, items=tuple(items), remarks=tuple(remarks))


def _settled_item(item: Item, pins: Sequence[ItemPin]) -> Item:
    settled = settled_in(item.words, pins)
    checked = frozenset(settled) | {
        "start" for word, begins in start_pins(pins) if begins and word == item.words.start
    }
    if settled.get("outcome") == "none":
        item = replace(item, decided=None, yes=None, no=None, evidence=None, evidence_words=None)
    if "count" in settled:
        yes, no = settled.pop("count") or (None, None)
        item = replace(item, yes=yes, no=no)
    if "title" in settled:
        item = replace(item, title_words=None)
    return replace(item, **settled, checked=checked)


def _remarks(
    talk: Talk, items: Sequence[Item], remarks: Sequence[Remark], pins: Sequence[RemarkPin], model: RecapModel
) -> list[Remark]:
    subjects = Subjects(talk, items, remarks, {})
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
