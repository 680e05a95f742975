"""Why a video site refused, in words that tell the user what to do."""

import re
from dataclasses import dataclass, field

import httpx

from townvoice.errors import TownVoiceError
from townvoice.sources.listing import NoRecordingError
from townvoice.sources.web import (
    FORBIDDEN_ADVICE,
    ForbiddenError,
    RateLimitError,
    ReplyError,
    leave_alone,
    shown,
)

PAUSE_MINUTES = 60  # as long as YouTube says that its rate limit may last
RATE_LIMIT = "is limiting the requests from this network"
BOT_CHECK = "wants proof that this network's requests are a person's"
PAUSES = {
    BOT_CHECK: re.compile(r"(?i)not a bot|captcha"),
    RATE_LIMIT: re.compile(r"(?i)rate.limit|try again later|HTTP Error 429"),
}
NOT_YET = re.compile(r"(?i)live event will begin|premieres in|is not currently live")
WITHHELD = re.compile(
    r"(?i)private video|video is private|removed|terminated|no longer available|unavailable|does not exist|"
    r"members|your age|your country|your location|copyright|DRM|registered users|HTTP Error 4(?:04|10)"
)
NO_JAVASCRIPT = re.compile(r"(?i)JavaScript runtime|challenge solv|signature solving")
FORBIDDEN = re.compile(r"HTTP Error 40[13]")
NO_FORMATS = re.compile(r"(?i)no video formats|format is not available")
CLUTTER = re.compile(
    r"^(?:ERROR: )?(?:\[[^]]*\] (?:\S+: )?)?|(?:; please report| \(caused by| Use --cookies|\n).*", re.S
)


@dataclass
class Log:
    """A logger for yt-dlp, which gives a site's reason only as a warning when it can carry on."""

    warnings: list[str] = field(default_factory=list)
    failures: list[TownVoiceError] = field(default_factory=list)  # of our own client

    def warning(self, message: object) -> None:
        self.warnings.append(CLUTTER.sub("", str(message)))

    def debug(self, message: object) -> None:
        """Progress is of no use here."""

    error = debug  # an error is raised as well as logged


def explained(url: str, log: Log, error: str = "No video formats found") -> TownVoiceError:
    """Return the error to raise when yt-dlp got nothing from `url`.

    A rate limit or bot check starts a pause.
    """
    if log.failures:
        return next((one for one in log.failures if isinstance(one, RateLimitError)), log.failures[-1])
    cause = CLUTTER.sub("", error).rstrip(".!")
    reasons = [cause, *log.warnings]
    for refusal, pattern in PAUSES.items():
        if any(map(pattern.search, reasons)):
            return backed_off(url, refusal)
    if any(map(NOT_YET.search, reasons)):
        return NoRecordingError("The stream has not begun.")
    # These follow from something that went before, which the last warnings name.
    is_vague = NO_FORMATS.search(cause) or cause.startswith("Unsupported URL")
    said = [one.rstrip(".") for one in reversed(log.warnings) if is_vague and not NO_FORMATS.search(one)]
    forbidden = next(filter(FORBIDDEN.search, [cause, *said]), None)
    if cause.startswith("Unsupported URL") and not forbidden:
        return ReplyError(
            f"{shown(url)}: found no recording or list of meetings on this page. "
            "Open the town's video channel or meeting portal in a browser, and copy that address."
        )
    if withheld := next(filter(WITHHELD.search, [cause, *said]), None):
        return ReplyError(f"{shown(url)}: {withheld}. Check it in a browser, or ask the town's clerk.")
    if (is_vague or forbidden) and any(map(NO_JAVASCRIPT.search, log.warnings)):
        return ReplyError(
            f"{shown(url)}: YouTube gives the recording only to a program that can run its JavaScript. "
            'Run `pip install -U deno "yt-dlp[default]"`.'
        )
    if forbidden:
        return ForbiddenError(f"{shown(url)}: {forbidden}. {FORBIDDEN_ADVICE}")
    return ReplyError(f"{shown(url)}: {said[0] if said else cause}. If it plays in a browser, update yt-dlp.")


def backed_off(url: str, refusal: str) -> RateLimitError:
    """Leave the site alone for a time, since more requests would prolong its refusal, and say why."""
    address = httpx.URL(url)
    reason = f"{address.host} {refusal}"
    leave_alone(address, 60 * PAUSE_MINUTES, reason)
    return RateLimitError(
        f"{reason}. Try again in {PAUSE_MINUTES} minutes. If it keeps on, as it may for a rented server "
        "or a VPN, try from a home or office network."
    )
