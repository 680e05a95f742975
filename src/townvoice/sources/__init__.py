"""List and download meetings from the channels and portals where they are published."""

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
