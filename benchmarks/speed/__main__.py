"""How long commands and features take. Each part can be run alone.

python -m benchmarks.speed ../shared/data [--only commands meeting long-meeting library large-library]
"""

import argparse
import os
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.speed import commands, one_meeting, one_town

PARTS = {
    "commands": commands.report,
    "meeting": one_meeting.report_short,
    "long-meeting": one_meeting.report_long,
    "library": partial(one_town.report, meetings=9),
    "large-library": partial(one_town.report, meetings=250),  # ten years of one council
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    for name in options.only:
        with tempfile.TemporaryDirectory() as work:
            os.environ["TOWNVOICE_LIBRARY"] = str(Path(work, "library"))
            PARTS[name](options.data, Path(work))


if __name__ == "__main__":
    main()
