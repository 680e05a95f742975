"""Where meetings are published, to listings and downloads."""

from townvoice.sources.listing import AgendaItem, Fetched, Listing, NoRecordingError
from townvoice.sources.playback import Player, is_web_url, play_link, player

__all__ = [
    "AgendaItem",
    "Fetched",
    "Listing",
    "NoRecordingError",
    "Player",
    "is_web_url",
    "play_link",
    "player",
]
