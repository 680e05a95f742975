"""Adding a meeting that the library already has, perhaps with corrected details."""

import re
import shlex

from townvoice.library import upkeep
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting, Status
from townvoice.library.store.towns import same_place_code

DETAILS = ("date", "body", "title", "play_url", "place_code")


def apply_details(entry: Entry, meeting: Meeting, *, overwrite: bool) -> tuple[list[str], list[str]]:
    """Give a stored meeting the details that it lacks, and with `overwrite` also those that differ.

    A stored detail may be an editor's correction, which running an old command again must not undo. Returns
    the names of the details that were applied, and of those that differ and were not.
    """
    if entry.source_id or meeting.status != Status.ANALYSED:
        return [], []
    stored = {name: getattr(meeting.town if name == "place_code" else meeting, name) for name in DETAILS}
    given = {name: value for name in DETAILS if (value := getattr(entry, name)) and value != stored[name]}
    if same_place_code(entry.place_code, meeting.town.place_code):
        given.pop("place_code", None)
    if applied := {name: value for name, value in given.items() if overwrite or not stored[name]}:
        upkeep.edit(meeting, **applied)
    return list(applied), [name for name in given if name not in applied]


def details_note(entry: Entry, meeting: Meeting, applied: list[str], refused: list[str]) -> str:
    """Say what `apply_details` did, and give the command that does the rest."""
    notes = [f"Set its {_listed(applied)}."] if applied else []
    if refused:
        options = " ".join(_option(name, str(getattr(entry, name))) for name in refused)
        notes.append(
            f"It is stored with another {_listed(refused)}, which was kept. To change that, run "
            f"`townvoice edit {meeting.key} {options}`, or add it again with --update."
        )
    return " ".join(notes)


def other_town_note(meeting: Meeting) -> str:
    """Warn if the file that was just added is also stored under another town, as after a mistyped --town."""
    same_file = Meeting.objects.filter(external_id=meeting.external_id, status=Status.ANALYSED)
    if not (other := same_file.exclude(town=meeting.town).select_related("town").first()):
        return ""
    return f"It is also stored under {other.town}. If that was a mistake, run `townvoice remove {other.key}`."


def _option(name: str, value: str) -> str:
    """Write an option as it is typed. A title may hold anything, so only plain words go in double quotes."""
    if re.fullmatch(r"[\w ,.'-]+", value):
        value = f'"{value}"' if re.search("[ ']", value) else value  # Windows knows no single quotes
    else:
        value = shlex.quote(value)
    return f"--{name.replace('_', '-')} {value}"


def _listed(names: list[str]) -> str:
    return " and ".join(name.replace("play_url", "link").replace("_", " ") for name in names)
