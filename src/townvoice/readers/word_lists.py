"""The numbers that Word shows before the paragraphs of a list. The file holds only the rules for them."""

import re
from collections import defaultdict
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
LEVELS = 9
LARGEST_SPELT = 400  # a larger number is left in digits
ROMAN = {"C": 100, "XC": 90, "L": 50, "XL": 40, "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def _setting(element: Any, *path: str) -> str | None:
    """Return the value of the element at a path of tags below this one, or None if there is none."""
    found = None if element is None else element.find("/".join(W + tag for tag in path))
    return None if found is None else str(found.get(W + "val", ""))


def _by(attribute: str, parent: Any, tag: str) -> dict[str | None, Any]:
    return {child.get(W + attribute): child for child in parent.findall(W + tag)}


def _written(number: int, form: str | None) -> str:
    """Write a number in one of Word's forms, such as "lowerLetter"."""
    if not (form and form.endswith(("Letter", "Roman")) and 0 < number < LARGEST_SPELT):
        return f"{number:02}" if form == "decimalZero" else str(number)
    if form.endswith("Letter"):
        rounds, letter = divmod(number - 1, 26)
        text = chr(ord("A") + letter) * (rounds + 1)  # Z is followed by AA and BB
    else:
        text = ""
        for numeral, value in ROMAN.items():
            times, number = divmod(number, value)
            text += numeral * times
    return text.lower() if form.startswith("lower") else text


class ListNumbers:
    """Counts through a document's lists. Give `next_number` each paragraph, in order."""

    def __init__(self, numbering: Any, styles: Any) -> None:
        """Take the root elements of the document's numbering part and its styles part."""
        self.styles = _by("styleId", styles, "style")
        self.lists = _by("numId", numbering, "num")
        self.designs = _by("abstractNumId", numbering, "abstractNum")
        self.counts: dict[str | None, dict[int, int]] = defaultdict(dict)  # lists of one design count on
        self.begun: set[tuple[str | None, int]] = set()

    def next_number(self, paragraph: Any) -> str:
        """Return what Word shows before a paragraph, such as "4." or "b)". A bullet gives nothing."""
        list_id, depth = self._inherited(paragraph, "numId"), int(self._inherited(paragraph, "ilvl") or 0)
        design = _setting(self.lists.get(list_id), "abstractNumId")
        if design not in self.designs or not 0 <= depth < LEVELS:
            return ""
        overrides = _by("ilvl", self.lists[list_id], "lvlOverride")
        levels = _by("ilvl", self.designs[design], "lvl")
        for override in overrides.values():
            levels |= _by("ilvl", override, "lvl")
        firsts = [int(_setting(levels.get(str(at)), "start") or 0) for at in range(LEVELS)]
        counts, restart = self.counts[design], _setting(overrides.get(str(depth)), "startOverride")
        is_restarted = restart and (list_id, depth) not in self.begun
        own = int(restart or 0) if is_restarted else counts.get(depth, firsts[depth] - 1) + 1
        counts = self.counts[design] = {at: counts.get(at, firsts[at]) for at in range(depth)} | {depth: own}
        self.begun.add((list_id, depth))
        level = levels.get(str(depth))
        if _setting(level, "numFmt") in ("bullet", "none"):
            return ""

        def number_at(placeholder: re.Match[str]) -> str:
            at = int(placeholder[1]) - 1
            in_digits = _setting(level, "isLgl") not in (None, "0", "false")
            form = None if in_digits else _setting(levels.get(str(at)), "numFmt")
            return _written(counts.get(at, firsts[at]), form)

        return re.sub(r"%([1-9])", number_at, (_setting(level, "lvlText") or "")[:80])

    def _inherited(self, paragraph: Any, name: str) -> str | None:
        """Return a paragraph's list setting, which may come from its style or one that this is based on."""
        holder, style = paragraph, _setting(paragraph, "pPr", "pStyle")
        for _ in range(LEVELS):  # styles can be based on each other in a circle
            if holder is None or (value := _setting(holder, "pPr", "numPr", name)) is not None:
                return None if holder is None else value
            holder = self.styles.get(style)
            style = _setting(holder, "basedOn")
        return None
