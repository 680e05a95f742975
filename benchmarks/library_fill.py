"""Fills a library with copies of analysed real meetings, under made-up towns and dates.

python -m benchmarks.library_fill ../shared/data LIBRARY [--meetings 2000]
"""

import argparse
import datetime
import random
from dataclasses import replace
from pathlib import Path

from benchmarks.stopwatch import Stopwatch
from townvoice.folders import meeting_files
from townvoice.library import open_library

TOWNS = 40
BODIES = ("City Council", "City Council", "Planning Commission", "School Board")
LAST_DAY = datetime.date(2026, 12, 15)
FEWEST_WORDS = 15_000  # so that the mean is that of a three-hour meeting


def transcripts(data: Path) -> list[Path]:
    return [path for path in meeting_files(data / "towns") if path.name != "SOURCES.md"]


def fill(data: Path, folder: Path, meetings: int = 2000) -> None:
    """Carries on from what the library holds. Each town meets about every two weeks."""
    library = open_library(folder)
    from townvoice import readers
    from townvoice.library.analysing.settings import AnalysisSettings
    from townvoice.library.analysing.work import Reading, analyse
    from townvoice.library.entries import Entry
    from townvoice.library.models import Meeting

    done = Meeting.objects.count()
    if done >= meetings:
        return
    read = map(readers.read, transcripts(data))
    long = [meeting for meeting in read if sum(len(s.text.split()) for s in meeting.segments) >= FEWEST_WORDS]
    real = [analyse(Reading(meeting), AnalysisSettings.of(library)) for meeting in long]
    for number in range(done, meetings):
        chance, (earlier, town) = random.Random(number), divmod(number, TOWNS)
        date = LAST_DAY - datetime.timedelta(days=14 * earlier + chance.randrange(14))
        body, link = chance.choice(BODIES), f"https://www.youtube.com/watch?v=copy{number:07}"
        entry = Entry(Path("copy"), f"Town {town + 1:02}", body, date, f"{body} meeting", play_url=link)
        keep_copy(entry, chance.choice(real), number)
    keep_stories()


def keep_copy(entry, analysed, number: int) -> None:
    """Store an analysed meeting as the library's `number`th, even if its words are there already."""
    from townvoice.library.adding import keep
    from townvoice.library.models import Meeting

    copy = keep(replace(entry, separate=True), analysed, f"copy {number}").meeting
    Meeting.objects.filter(pk=copy.pk).update(fingerprint=number)  # or the next copy would be refused


def keep_stories() -> None:
    """Publish every story that is proposed, so that pages are timed with them."""
    from townvoice.library.models import Town
    from townvoice.stories.models import Status, Story
    from townvoice.stories.proposing import propose_stories

    for town in Town.objects.all():
        propose_stories(town.pk)
    Story.objects.update(status=Status.KEPT, revision=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("--meetings", type=int, default=2000)
    arguments = parser.parse_args()
    with Stopwatch() as spent:
        fill(arguments.data, arguments.library, arguments.meetings)
    print(f"Filled in {spent}.")


if __name__ == "__main__":
    main()
