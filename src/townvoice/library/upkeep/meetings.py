"""Changing a meeting's details."""

import datetime
from copy import copy

from townvoice.errors import TownVoiceError
from townvoice.library.models import Meeting
from townvoice.library.store.rows import redate
from townvoice.library.store.towns import ensure_town, forget_empty_towns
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
    """Change what is said about a meeting, leaving alone what is None. `undated` takes its date off."""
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
        forget_empty_towns()
