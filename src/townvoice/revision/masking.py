"""What the public may not see of an analysed meeting: spans of its turns, and speakers' names and labels."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from townvoice import names, privacy
from townvoice.meeting import Meeting, Remark
from townvoice.revision.fixes import is_held, of_action
from townvoice.revision.hiding import editors_masks, identifying_words, redacted_words, resembles
from townvoice.revision.revised import Revised
from townvoice.revision.settling import remark_of
from townvoice.revision.words import overlap, token_spans
from townvoice.spans import Span, clip, merge

Masks = Sequence[Sequence[int]]  # [start, end] pairs in one text

UNNAMED = frozenset({"speaker", "spk", "public", "resident", "caller", "audience", "unknown", "unidentified"})
CALL_TURNS = 2  # a speaker may be called by name this many turns before their remark


def excerpt(text: str, masks: Masks, start: int = 0, end: int | None = None) -> str:
    """Return `text[start:end]` with its masks in place."""
    if not masks:
        return text[start:end]
    inside = clip(
        ((a - start, b - start) for a, b in masks), (0, (len(text) if end is None else end) - start)
    )
    return privacy.withhold(text[start:end], inside)


def blanked(text: str, masks: Masks) -> str:
    """Return the text with spaces in place of what is hidden, so that offsets hold."""
    for start, end in masks:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


class Masking:
    """Works out what to hide of one meeting, from its automatic masks and its editors' fixes.

    `masks` are hidden in everything published, and `name_masks` in bulk outputs as well.
    """

    def __init__(self, meeting: Meeting, revised: Revised, found: privacy.Masks) -> None:
        self.meeting, self.revised = meeting, revised
        self.held = is_held(revised.fixes)
        self.withheld = {remark.turns for remark in meeting.remarks if self.held or self._is_withheld(remark)}
        self._withheld_speakers = list(self._speakers_withheld())
        automatic = [list(spans) for spans in found.details]
        self._withheld_names: set[str] = set()
        for remark, also in self._withheld_speakers:
            self._withheld_names |= _name_parts([remark.name or "", *also])
            for turn, spans in enumerate(names.speaker_mentions(meeting, remark, also)):
                automatic[turn] += spans
        masks = self._lifted(automatic)
        # Kept apart, since a withheld remark's mask would swallow them.
        self.details = [list(own) for own in masks]
        whole = [revised.of_turns(turns[0], turns[-1]) for turns in self.withheld]
        for words in [range(len(revised.tokens))] if self.held else [*editors_masks(revised), *whole]:
            for turn, start, end in revised.spans(words):
                masks[turn].append((start, end))
        self.masks = [_joined(turn.text, own) for turn, own in zip(meeting.turns, masks, strict=True)]
        self.name_masks = found.names

    def name(self, remark: Remark) -> str | None:
        """Return the remark's name, unless that would give away hidden words."""
        if remark.turns in self.withheld or not (parts := _name_parts([remark.name or ""])):
            return None if remark.turns in self.withheld else remark.name
        return None if self._gives_away(parts, remark.turns) else remark.name

    def written(self, text: str, turns: range) -> str:
        """Mask, in a text about these turns such as an item's title, the words that editors have hidden."""
        hidden = self._withheld_names.union(
            *(words for words, where in self._redactions if where is None or not where.isdisjoint(turns))
        )
        spans = [(start, end) for start, end in token_spans(text) if text[start:end].lower() in hidden]
        return privacy.withhold(text, _joined(text, spans))

    @cached_property
    def speakers(self) -> list[str | None]:
        """Each turn's speaker label as published.

        It is None where the label would give away a hidden name.
        """
        turns = self.meeting.turns
        hidden = {remark.speaker for remark, _ in self._withheld_speakers if _name_parts([remark.speaker])}
        for remark in self.meeting.remarks:
            label = _name_parts([remark.speaker])
            if label and ((remark.name and not self.name(remark)) or self._gives_away(label, remark.turns)):
                hidden.add(remark.speaker)
        for at, turn in enumerate(turns):
            if turn.speaker not in hidden and self._gives_away(_name_parts([turn.speaker]), [at]):
                hidden.add(turn.speaker)
        return [
            None if turn.speaker in hidden or is_all_hidden(turn.text, masks) else turn.speaker
            for turn, masks in zip(turns, self.masks, strict=True)
        ]

    def _is_withheld(self, remark: Remark) -> bool:
        """Return whether any of a remark's words are withheld, in which case the whole remark is."""
        passages = (passage for fix in of_action(self.revised.fixes, "withhold") for passage in fix.passages)
        own = [self.revised.of_turns(turn, turn) for turn in remark.turns]
        return any(overlap(words, part) for words in map(self.revised.positions, passages) for part in own)

    def _speakers_withheld(self) -> Iterable[tuple[Remark, list[str]]]:
        """Yield each withheld speech, even if it is no longer taken for a remark, and its speaker's names."""
        meeting, revised = self.meeting, self.revised
        for fix in of_action(revised.fixes, "withhold"):
            for turns in filter(None, map(revised.turns_in, fix.passages)):
                inside = [remark for remark in meeting.remarks if set(remark.turns) & set(turns)]
                for remark in inside or [remark_of(meeting.name, meeting.turns, turns)]:
                    label = remark.speaker if _name_parts([remark.speaker]) else None
                    yield replace(remark, name=remark.name or fix.value or None), [fix.value, label or ""]

    def _lifted(self, masks: list[list[Span]]) -> list[list[Span]]:
        """Return the automatic masks without the words that editors have unmasked."""
        revised = self.revised
        for fix in of_action(revised.fixes, "unmask"):
            for turn, first, last in (
                span for one in fix.passages for span in revised.spans(revised.positions(one))
            ):
                text = revised.turns[turn].text
                left = [*clip(masks[turn], (0, first)), *clip(masks[turn], (last, len(text)))]
                masks[turn] = [(start, end) for start, end in left if text[start:end].strip()]
        return masks

    @cached_property
    def _redactions(self) -> list[tuple[set[str], set[int] | None]]:
        """Each redaction's words, and the turns where they are hidden: None for the whole meeting."""
        revised, found = self.revised, []
        shown: Counter[str] = Counter()
        if fixes := list(of_action(revised.fixes, "redact")):
            shown.update(revised.tokens)
            shown.subtract(revised.tokens[at] for at in {at for run in editors_masks(revised) for at in run})
        for fix in fixes:
            words = redacted_words(fix, revised)
            turns = {
                turn for passage in fix.passages for turn in revised.turns_of(revised.positions(passage))
            }
            found += [(words, turns), ({word for word in words if fix.value or not shown[word]}, None)]
        return found

    def _gives_away(self, parts: set[str], own: Sequence[int]) -> bool:
        """Return whether a name has a word that is redacted here, or is said here only under a mask."""
        if not parts:
            return False
        near = range(max(own[0] - CALL_TURNS, 0), own[-1] + 2)
        for words, turns in self._redactions:
            if (turns is None or not turns.isdisjoint(near)) and any(
                resembles(part, words) for part in parts
            ):
                return True
        masked = [at for at in own if self.masks[at]]
        said = identifying_words(self.meeting.turns[at].text for at in masked) & parts
        if not said:
            return len(parts) > 1 and parts <= self._withheld_names
        return bool(
            said
            - identifying_words(
                blanked(self.meeting.turns[at].text, self.masks[at]) for at in near if at < len(self.masks)
            )
        )


def is_only_masks(published: str) -> bool:
    """Return whether a published text has a mask, and no words beside it."""
    return privacy.MASK in published and not any(map(str.isalnum, published.replace(privacy.MASK, "")))


def is_all_hidden(text: str, masks: Masks) -> bool:
    return bool(masks) and not blanked(text, masks).strip()


def _name_parts(labels: Iterable[str | None]) -> set[str]:
    """Return the words that name someone. A label such as SPEAKER_03 has none."""
    return {word for word in identifying_words(filter(None, labels)) - UNNAMED if word.isalpha()}


def _joined(text: str, spans: Sequence[Span]) -> list[Span]:
    """Return the spans in order, joining any that only a space separates."""
    padded = ((start, end + text.startswith(" ", end)) for start, end in spans)
    return [(start, end - text.endswith(" ", 0, end)) for start, end in merge(padded)]
