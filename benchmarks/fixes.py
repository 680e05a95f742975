"""How long a fix takes, and how well a second transcript is known and takes over the first one's fixes.

python -m benchmarks.fixes ../shared/data [--only speed copies replacing]
"""

import argparse
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import combinations
from pathlib import Path

from benchmarks.speed.timing import editor_on_the_site, send_form
from benchmarks.stopwatch import timed
from townvoice import readers
from townvoice.library import open_library

FIVE_HOURS = "corpus/el-paso-tx_2022-08-02.csv"
READING_SECONDS = 5
CAPTIONS, WHISPER = (f"towns/huntsville-al_2026-07-23_{kind}" for kind in ("captions.vtt", "whisper.srt"))


def stored(meeting):
    from townvoice.library import current_library
    from townvoice.library.adding import keep
    from townvoice.library.analysing.settings import AnalysisSettings
    from townvoice.library.analysing.work import Reading, analyse
    from townvoice.library.entries import Entry

    analysed = analyse(Reading(meeting), AnalysisSettings.of(current_library()))
    return keep(Entry(Path(meeting.name), meeting.name), analysed).meeting


def speed(data: Path) -> None:
    """Each kind of fix and its undoing on a five-hour meeting, from Python and then on a new server."""
    from townvoice.library import corrections, item_corrections, labelling
    from townvoice.spans import TurnSpan

    meeting = stored(readers.read(data / FIVE_HOURS))
    print(f"{meeting.duration / 3600:.1f} hours, {meeting.words:,} words, {meeting.remark_count} remarks")
    print(f"Getting ready: {timed(partial(corrections.get_ready, meeting))}")
    remark, item = meeting.remarks.first(), meeting.items.filter(type="business").first()
    turn = meeting.turns.get(position=remark.turns[0])
    longest = max(meeting.turns.all(), key=lambda each: len(each.original))
    at, remark.meeting, item.meeting = turn.position, meeting, meeting
    fixes = {
        "section": partial(corrections.set_label, meeting, "section", "hearing", at, at + 6),
        "name": partial(corrections.set_name, remark, "Ada Wren"),
        "verify": partial(corrections.verify, remark),
        "words": partial(corrections.fix_words, meeting, at, f"Well, {turn.original}"),
        "words, longest turn": partial(
            corrections.fix_words, meeting, longest.position, f"So {longest.original}"
        ),
        "join": partial(corrections.join, meeting, at),
        "split": partial(
            corrections.split, meeting, at, turn.original.index(" ", len(turn.original) // 2) + 1
        ),
        "decision": partial(item_corrections.correct_item, item, outcome="postponed"),
        "redact": partial(corrections.redact, meeting, TurnSpan(at, 0, 20)),
        "withhold": partial(corrections.withhold, remark),
        "check": partial(labelling.set_checked, meeting),
    }
    for name, call in fixes.items():
        making = timed(call)
        undoing = timed(partial(corrections.undo, meeting.corrections.last()))
        print(f"{name:22}{making}; undone in {undoing}", flush=True)
    on_a_new_server(meeting, turn)


def on_a_new_server(meeting, turn) -> None:
    """An editor opens the meeting, reads for a few seconds, and then fixes a turn's words."""
    page = f"/edit/meetings/{meeting.key}/"
    with editor_on_the_site() as site:
        site.get(page)
        time.sleep(READING_SECONDS)
        for name, opening in (("its first fix", "Now,"), ("its second", "And")):
            meeting.refresh_from_db()
            form = {"fix": "words", "value": f"{opening} {turn.original}", "turn": turn.position}
            sending = timed(partial(send_form, site, page, data=form | {"revision": meeting.revision}))
            showing = timed(partial(site.get, f"{page}?turn={turn.position}"))
            print(f"A new server, {name}: {sending.wall:.3f} s wall, and {showing.wall:.3f} s to show it")


def copies(data: Path) -> None:
    """The share of phrases in common between meetings of one town, and transcripts of one meeting."""
    from townvoice.library.analysing.sketching import shared_phrases, sketch

    towns = defaultdict(list)
    for path in sorted((data / "corpus").glob("*.csv")):
        towns[path.name.partition("_")[0]].append(sketch(readers.read(path)))
    shares = [shared_phrases(*pair) for town in towns.values() for pair in combinations(town, 2)]
    print(f"{len(shares)} pairs of one town's meetings: at most {max(shares):.2f}")
    same = shared_phrases(*(sketch(readers.read(data / name)) for name in (CAPTIONS, WHISPER)))
    print(f"Captions and Whisper of one meeting: {same:.2f}")


def replacing(data: Path) -> None:
    """Name every remark in the captions and withhold every third, then put Whisper's words in their place."""
    from townvoice.library import corrections, upkeep
    from townvoice.library.entries import Entry
    from townvoice.library.models import Remark

    meeting = stored(readers.read(data / CAPTIONS))
    for number, remark in enumerate(list(meeting.remarks.all())):
        corrections.set_name(remark, f"Speaker {number}")
        if number % 3 == 0:
            corrections.withhold(remark)

    def remarks() -> set[tuple[str, str, bool]]:
        return set(Remark.everything.filter(meeting=meeting).values_list("id", "original_name", "withheld"))

    before = remarks()
    unplaced = upkeep.replace_transcript(meeting, Entry(data / WHISPER))
    print(f"{len(unplaced)} of {meeting.corrections.count()} fixes could not be placed")
    print(f"{len(before & remarks())} of {len(before)} remarks kept their id, name and withholding")


PARTS = {part.__name__: part for part in (speed, copies, replacing)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        open_library(folder)
        for name in arguments.only:
            PARTS[name](arguments.data)


if __name__ == "__main__":
    main()
