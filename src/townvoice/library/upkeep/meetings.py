"""Change a meeting's details."""

import datetime
from copy import copy

from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting, Town, remarks_changed
from townvoice.library.store.people import register_of, update_people
from townvoice.library.store.rows import redate
from townvoice.library.store.towns import ensure_town, forget_empty_towns, pass_on_decisions
from townvoice.library.store.transactions import writing
from townvoice.sources import is_web_url


def edit(
    meeting: Meeting,
    *,
    town: str | None = None,
    body: str | None = None,
    title: str | None = None,
    date: datetime.date | None = None,
    play_url: str | None = None,
    place_code: str = "",
    undated: bool = False,
) -> None:
    """Change a meeting's details, leaving alone any that is None. `undated` takes its date off."""
    if play_url and not is_web_url(play_url):
        raise TownVoiceError(f'"{play_url}" is not a web address. Start it with https://.')
    with writing():
        meeting.refresh_from_db()
        was = copy(meeting)
        meeting.date = None if undated else meeting.date
        meeting.town = ensure_town(town or meeting.town.name, place_code, recode=True)
        for name, value in {"body": body, "title": title, "date": date, "play_url": play_url}.items():
            if value is not None:
                setattr(meeting, name, value)
        meeting.revision += 1
        meeting.save()
        if meeting.date != was.date:
            redate(meeting, was)
        if meeting.town_id != was.town_id:
            _settle_in_town(meeting, was.town)
        forget_empty_towns()


def _settle_in_town(meeting: Meeting, old: Town) -> None:
    """Give a moved meeting its new town's people and stories. If it was the last, the town was renamed."""
    moved = [meeting]
    if not old.meetings.exists():
        pass_on_decisions(old, meeting.town)
        moved = list(meeting.town.meetings.all())
    update_people([each.pk for each in moved], register_of(meeting.town_id))
    for each in moved:
        remarks_changed.send(Meeting, meeting=each)
    meeting.refresh_from_db()
