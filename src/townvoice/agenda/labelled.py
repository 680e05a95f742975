"""A label file's items and sides, laid over a meeting so that the judges can learn from them."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from townvoice.agenda.cutting import SAME_ITEM
from townvoice.errors import TownVoiceError
from townvoice.meeting import ITEM_TYPES, OUTCOMES, STANCES, Item, Meeting, Remark
from townvoice.spans import overlap

Label = dict[str, Any]
Labels = dict[str, list[Label]]  # "items" and "remarks"

SAME_REMARK = 0.5  # of the time that either of two covers
SAME_START = 30  # seconds


def read_labels(path: Path) -> Labels | None:
    """Return a label file's items and remarks with every field filled in, or None if it labels no items.

    Nothing is learnt from a field that the file leaves out.
    """
    try:
        given = json.loads(path.read_bytes())
        if not given.get("items"):
            return None
        positions = (None, *range(len(given["items"])))
        items = [_item_label(label, positions) for label in given["items"]]
        return {"items": items, "remarks": [_remark_label(label, positions) for label in given["remarks"]]}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise TownVoiceError(
            f'{path}: its items cannot be read: {cause}. Each needs a "start" and an "end" in seconds.'
        ) from error


def _item_label(label: Label, positions: tuple[int | None, ...]) -> Label:
    numbers: Label = {"start": float(label["start"]), "end": float(label["end"])}
    for name, kind in {"decided": float, "yes": int, "no": int}.items():
        numbers[name] = None if label.get(name) is None else kind(label[name])
    if "number" in label:
        numbers["number"] = str(label["number"] or "")
    outcome = _chosen(label, "outcome", OUTCOMES, "unclear")
    return numbers | {
        # With no time for the decision, nothing says which vote it was.
        "outcome": outcome if outcome == "none" or numbers["decided"] is not None else "unclear",
        "title": str(label.get("title") or ""),
        "type": _chosen(label, "type", ITEM_TYPES, "business") if label.get("type") else None,
        "resumes": _chosen(label, "resumes", positions, None),
    }


def _remark_label(label: Label, positions: tuple[int | None, ...]) -> Label:
    return {
        "start": float(label["start"]),
        "end": float(label["end"]),
        "sure": label.get("sure", True) and "item" in label,
        "item": _chosen(label, "item", positions, None),
        "stance": _chosen(label, "stance", STANCES, "unclear"),
    }


def _chosen(label: Label, field: str, choices: tuple[Any, ...], default: Any) -> Any:
    if (given := label.get(field)) is None:
        return default
    if (value := given.strip().lower() if isinstance(given, str) else given) not in choices:
        allowed = ", ".join(choices) if default else 'a position in "items", from 0'
        raise ValueError(f'at {label["start"]} s, "{field}" is {json.dumps(given)}, and must be {allowed}')
    return choices[choices.index(value)]


def shared(found: Item | Remark, label: Label) -> float:
    """Return the share of their time that something found and a label have in common."""
    start, end = found.start or 0, found.end or 0
    union: float = max(end, label["end"]) - min(start, label["start"])
    return overlap((start, end), (label["start"], label["end"])) / (union or 1)


def corrected(meeting: Meeting, labels: Labels) -> Meeting:
    """Return a recapped meeting as an editor who knew the labels would have checked it.

    Its items and remarks stay where they were found, so the judges learn how far to trust those too.
    """
    matters = [
        at if label["resumes"] is None else label["resumes"] for at, label in enumerate(labels["items"])
    ]
    first_parts: dict[int, int] = {}
    items = []
    for at, item in enumerate(meeting.items):
        share, matter = max(
            (shared(item, label), matter) for label, matter in zip(labels["items"], matters, strict=True)
        )
        first = first_parts.setdefault(matter, at) if share >= SAME_ITEM else at
        items.append(replace(_corrected_item(item, labels["items"]), resumes=None if first == at else first))
    remarks = []
    for remark in meeting.remarks:
        label = next((each for each in labels["remarks"] if shared(remark, each) >= SAME_REMARK), None)
        if label and label["sure"]:
            about = None if label["item"] is None else first_parts.get(matters[label["item"]])
            remark = replace(
                remark, item=about, stance=label["stance"], checked=frozenset({"item", "stance"})
            )
        remarks.append(remark)
    return replace(meeting, items=tuple(items), remarks=tuple(remarks))


def _corrected_item(item: Item, labels: list[Label]) -> Item:
    same = sorted(
        (label for label in labels if shared(item, label) >= SAME_ITEM),
        key=lambda label: -shared(item, label),
    )
    inside = [
        label
        for label in same
        if label["decided"] is not None and (item.start or 0) <= label["decided"] <= (item.end or 0) + 5
    ]
    result: dict[str, Any] = {"outcome": "none", "decided": None, "yes": None, "no": None}
    result |= {field: inside[0][field] for field in result if inside}
    if not inside and any(label["outcome"] == "unclear" for label in same):
        result["outcome"] = "unclear"
    checked = {"outcome", "count"}
    if same and same[0]["title"] and abs(same[0]["start"] - item.start) <= SAME_START:
        result |= {"title": same[0]["title"], "title_words": None}
        checked.add("title")
    if "number" in (closest := max(labels, key=lambda label: shared(item, label))):
        result["number"] = closest["number"]
        checked.add("number")
    return replace(item, **result, checked=frozenset(checked))
