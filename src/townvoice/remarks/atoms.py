"""Meetings as the atoms that the rules speak of."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter

import numpy as np

from townvoice import psl
from townvoice.meeting import ITEM_TYPES, KINDS, ROLES
from townvoice.remarks.arrays import Floats, Integers, group_means
from townvoice.remarks.evidence import Evidence
from townvoice.remarks.setting import Setting
from townvoice.remarks.spans import OUTSIDE

OFTEN, RARELY = 12, 3  # turns
LONG_TURN = 25  # distinct stems: about 70 words


@dataclass(frozen=True)
class Observed:
    """One meeting's signals. Those with a column for each kind follow the order of `KINDS`."""

    evidence: Evidence
    setting: Setting
    public: Floats
    remark: Floats
    section: Floats
    genai: Floats | None = None
    encoder: Floats | None = None


def speaker_numbers(meetings: Sequence[Observed]) -> Integers:
    """Each turn's speaker, numbered across the meetings."""
    before = np.cumsum([0] + [meeting.evidence.speaker.max() + 1 for meeting in meetings])
    return np.concatenate(
        [meeting.evidence.speaker + shift for meeting, shift in zip(meetings, before, strict=False)]
    )


def item_atoms(settings: Sequence[Setting]) -> tuple[dict[str, psl.Atoms], Integers]:
    """Return the atoms that place turns in items and in likely remarks, and the numbers of all the items."""
    types = np.array([item.type for setting in settings for item in setting.items])
    before = np.cumsum([0] + [len(setting.items) for setting in settings])
    item = np.concatenate([setting.item + shift for setting, shift in zip(settings, before, strict=False)])
    stretch = np.concatenate([setting.stretch for setting in settings])
    public = np.concatenate([setting.public for setting in settings])
    own = np.flatnonzero((stretch != OUTSIDE) & (public > 0))
    together = (np.diff(stretch[own]) == 0) & (np.diff(item[own]) == 0)
    items = np.arange(len(types))
    procedure = {
        name: psl.Atoms(
            np.arange(len(item)), values=np.concatenate([each.procedure[name] for each in settings])
        )
        for name in settings[0].procedure
    }
    return procedure | {
        "InItem": psl.Atoms(np.arange(len(item)), item),
        "ItemType": psl.Atoms(items[:, None], list(ITEM_TYPES), values=types[:, None] == ITEM_TYPES),
        "SameRemark": psl.Atoms(own[:-1][together], own[1:][together]),
    }, items


def ground(program: psl.Program, meetings: Sequence[Observed], *, hearings: bool = True) -> psl.Model:
    """Without `hearings`, this is the paper's 2-class setting: a remark is a comment or it is not."""
    lengths = [len(meeting.public) for meeting in meetings]
    turn, speaker = np.arange(sum(lengths)), speaker_numbers(meetings)
    first = np.cumsum(lengths) - lengths
    later = np.delete(turn, first)
    counts = np.bincount(speaker)
    speakers = np.arange(len(counts))
    variety = np.concatenate([meeting.evidence.variety for meeting in meetings])
    # A turn count says nothing where every turn has a speaker of its own.
    known = np.bincount(speaker, np.repeat([meeting.evidence.diarized for meeting in meetings], lengths)) > 0

    def by_kind(signal: str, remark_type: bool = False) -> psl.Atoms:
        tables = [attrgetter(signal)(meeting) for meeting in meetings]
        values = np.vstack(
            [
                np.zeros((n, len(KINDS))) if table is None else table
                for table, n in zip(tables, lengths, strict=True)
            ]
        )
        if remark_type and not hearings:
            values = values @ np.array([[1, 0, 0], [0, 1, 0], [1, 0, 0]])
        return psl.Atoms(turn[:, None], list(KINDS), values=values)

    placed, items = item_atoms([meeting.setting for meeting in meetings])
    observed = (
        placed
        | {
            name: psl.Atoms(
                turn, values=np.concatenate([meeting.evidence.cues[name] for meeting in meetings])
            )
            for name in meetings[0].evidence.cues
        }
        | {
            "First": psl.Atoms(first),
            "Precedes": psl.Atoms(later - 1, later),
            "Spoken": psl.Atoms(turn, speaker),
            "SpeaksOften": psl.Atoms(speakers, values=np.clip((counts - RARELY) / (OFTEN - RARELY), 0, 1)),
            "SpeaksRarely": psl.Atoms(
                speakers, values=known * np.clip((RARELY + 1 - counts) / (RARELY - 1), 0, 1)
            ),
            "LongUtteranceRatio": psl.Atoms(
                speakers, values=group_means(variety >= LONG_TURN, speaker, np.ones(len(turn)))
            ),
            "PublicSignal": psl.Atoms(turn, values=np.concatenate([meeting.public for meeting in meetings])),
            "RemarkSignal": by_kind("remark", remark_type=True),
            "SectionSignal": by_kind("section"),
            "StructurePublic": psl.Atoms(
                turn, values=np.concatenate([each.setting.public for each in meetings])
            ),
            "StructureRemark": by_kind("setting.kinds", remark_type=True),
            "StructureSection": by_kind("setting.sections"),
            "SectionGenAI": by_kind("genai"),
            "RemarkTypePLM": by_kind("encoder", remark_type=True),
        }
    )
    targets = {
        "Section": psl.Atoms(turn[:, None], list(KINDS)),
        "RemarkType": psl.Atoms(turn[:, None], list(KINDS if hearings else KINDS[:2])),
        "SpeakerRole": psl.Atoms(speakers[:, None], list(ROLES)),
        "ItemKind": psl.Atoms(items[:, None], list(KINDS[1:])),
    }
    return psl.ground(program, observed=observed, targets=targets, absent=() if hearings else ("hearing",))
