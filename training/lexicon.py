"""Rebuild the lexicon that tells names from everyday words: `python -m training.lexicon DICTIONARY CENSUS`.

DICTIONARY is SCOWL's American English list (`american-english` in Debian's `wamerican`). CENSUS is a folder
with the 1990 United States census files `dist.all.last`, `dist.female.first` and `dist.male.first`.
No transcript is read.
"""

import argparse
import gzip
from pathlib import Path

from townvoice.names.lexicon import LEXICON_FILE

SURNAMES = 40_000
NOTICE = """\
# Names: 1990 United States census, public domain. Words: SCOWL, under this notice.
# Copyright 2000-2011 by Kevin Atkinson
# Permission to use, copy, modify, distribute and sell these word lists, the associated scripts, the
# output created from the scripts, and its documentation for any purpose is hereby granted without
# fee, provided that the above copyright notice appears in all copies and that both that copyright
# notice and this permission notice appear in supporting documentation. Kevin Atkinson makes no
# representations about the suitability of this array for any purpose. It is provided "as is" without
# express or implied warranty.
"""


def commonest_first(*files: Path) -> list[str]:
    rows = [line.split() for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    ranked = sorted((int(rank), name.lower()) for name, _share, _running_share, rank in rows)
    return list(dict.fromkeys(name for _, name in ranked))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path)
    parser.add_argument("census", type=Path)
    arguments = parser.parse_args()
    entries = [word for word in arguments.dictionary.read_text(encoding="utf-8").split() if word.isalpha()]
    lists = {
        "everyday": [word for word in entries if word.islower()],
        "proper": [word.lower() for word in entries if word[0].isupper()],
        "given": commonest_first(*arguments.census.glob("dist.*.first")),
        "surnames": commonest_first(arguments.census / "dist.all.last")[:SURNAMES],
    }
    text = NOTICE + "".join(f"{name} {' '.join(words)}\n" for name, words in lists.items())
    LEXICON_FILE.write_bytes(gzip.compress(text.encode(), mtime=0))
    print({name: len(words) for name, words in lists.items()})


if __name__ == "__main__":
    main()
