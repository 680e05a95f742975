"""Fetch a listed meeting as a file: its captions if they are usable, and else its recording."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from townvoice.sources import agenda_files, captions, granicus, platforms, video, ytdlp
from townvoice.sources.download import download
from townvoice.sources.listing import Fetched, Listing, NoRecordingError
from townvoice.sources.platforms import PLATFORMS
from townvoice.sources.playback import AUDIO, VIDEO, player, suffix_of
from townvoice.sources.web import ForbiddenError, ReplyError, Web, shown

# An error page, or a playlist that would send the decoder to other files.
NOT_A_RECORDING = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:[<{]|#EXTM3U|ffconcat|$)")
WHOLE = 0.95  # captions that cover this much of the recording end the search for better


def captions_or_recording(web: Web, listing: Listing, stem: Path) -> Fetched:
    """Fetch a meeting and its agenda into files whose names begin as `stem` does."""
    listing = _completed(web, listing)
    fetched = _Search(web, listing, stem).run()
    if listing.agenda_url and not listing.agenda:
        file = agenda_files.fetch(web, listing.agenda_url, stem.with_name(f"{stem.name}-agenda"))
        return replace(fetched, agenda_file=file)
    return fetched


@dataclass
class _Search:
    """Looks in each place where a meeting's words may be, the cheapest first."""

    web: Web
    listing: Listing
    stem: Path
    tracks: dict[str, captions.Track] = field(default_factory=dict)  # by address

    def run(self) -> Fetched:
        if track := self._best_captions(self.listing.caption_urls, self.web.get):
            return Fetched(self.listing, track.path)
        failures: list[ReplyError] = []
        try:
            for attempt in self._attempts():
                try:
                    return attempt()
                except ReplyError as error:
                    failures.append(error)
        except ReplyError as error:
            failures.append(error)
        if failures:
            # A refusal explains the failures that follow from it.
            errors = [*failures, *(track.refusal for track in self.tracks.values())]
            raise next((error for error in errors if isinstance(error, ForbiddenError)), failures[-1])
        return self._without_recording()

    def _attempts(self) -> Iterator[Callable[[], Fetched]]:
        file, page = self.listing.download_url, self.listing.media_url
        if file:
            yield partial(self._from_file, file)
        if _granicus_clip(page) and (recordings := granicus.recordings_on(self.web, page)):
            for url in recordings:
                yield partial(self._from_file if _is_file(url) else self._from_player, url)
        elif page not in ("", file):
            yield partial(self._from_player, page)

    def _best_captions(self, urls: Iterable[str], read: Callable[[str], bytes]) -> captions.Track | None:
        for url in urls:
            if url not in self.tracks:
                path = self.stem.with_name(f"{self.stem.name}-{len(self.tracks)}")
                track = self.tracks[url] = captions.fetch_track(self.web, url, path, self.listing, read)
                if not track.fault and track.coverage > WHOLE:
                    break
        return captions.best(list(self.tracks.values()))

    def _from_file(self, url: str) -> Fetched:
        # The decoder goes by a file's content, so any recording's suffix will do for one that has none.
        path = download(self.web, url, self.stem.with_suffix(suffix_of(url) if _is_file(url) else ".mp4"))
        with path.open("rb") as file:
            start = file.read(64)
        if NOT_A_RECORDING.match(start):
            path.unlink()
            raise ReplyError(
                f"{shown(url)}: the server sent something other than a recording. Try it in a browser."
            )
        return Fetched(self.listing, path, self._caption_fault())

    def _from_player(self, url: str) -> Fetched:
        described, info = video.describe(self.web, replace(self.listing, media_url=url))
        self.listing = replace(described, media_url=self.listing.media_url)
        if track := self._best_captions(video.caption_urls(info), partial(ytdlp.read, self.web, info)):
            return Fetched(self.listing, track.path)
        return Fetched(
            self.listing, ytdlp.download_audio(self.web, url, info, self.stem), self._caption_fault()
        )

    def _without_recording(self) -> Fetched:
        # Part of a meeting is better than none, and the library records the gaps.
        if (track := self._fullest_track()) and track.words:
            return Fetched(self.listing, track.path, self._caption_fault())
        is_legistar = self.listing.platform == "legistar"
        hint = " Some towns put theirs only on YouTube: follow that channel." if is_legistar else ""
        raise NoRecordingError(f"No recording has been published.{hint}")

    def _fullest_track(self) -> captions.Track | None:
        return max(self.tracks.values(), key=lambda track: (track.words, track.path.exists()), default=None)

    def _caption_fault(self) -> str:
        track = self._fullest_track()
        return f"The captions {track.fault.rstrip('.')}." if track else ""


def _completed(web: Web, listing: Listing) -> Listing:
    """Return a listing with the details from its platform, and from any Granicus clip that it links to."""
    if listing.platform in PLATFORMS:
        listing = PLATFORMS[listing.platform].complete(web, listing)
    if listing.platform != "granicus" and (clip := _granicus_clip(listing.media_url)):
        has_times = any(item.start for item in listing.agenda)
        listing = replace(
            listing,
            media_url=clip.media_url,
            caption_urls=listing.caption_urls + clip.caption_urls,
            agenda=listing.agenda if has_times else granicus.complete(web, clip).agenda or listing.agenda,
            agenda_url=listing.agenda_url or clip.agenda_url,
        )
    if player(listing.media_url).kind in ("video", "audio") and not listing.download_url:
        listing = replace(listing, download_url=listing.media_url)
    return listing


def _granicus_clip(url: str) -> Listing | None:
    return granicus.clip_at(url) if platforms.by_address(url) == "granicus" else None


def _is_file(url: str) -> bool:
    return suffix_of(url) in VIDEO | AUDIO
