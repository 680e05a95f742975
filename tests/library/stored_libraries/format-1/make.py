"""Made the fictional library in this folder. It runs only in a checkout of release 0.1.0 (be89681):

PYTHONPATH=src:. python PATH/TO/make.py
"""

import datetime
import gzip
import json
import shutil
import tempfile
from pathlib import Path

from townvoice.library import open_library

HERE = Path(__file__).parent
library = open_library(tempfile.mkdtemp())


def main():
    from django.db import connection
    from django.test import Client

    from tests.library.factories import JAPANESE, LINES, remark_at, span_of, stored
    from townvoice.accounts import people
    from townvoice.debate import passages, posting
    from townvoice.library import corrections as fix
    from townvoice.library import labelling
    from townvoice.library.adding import add
    from townvoice.library.entries import Entry
    from townvoice.library.models import Meeting
    from townvoice.library.published import View

    def fresh(meeting):
        meeting.refresh_from_db()
        return meeting

    def reword(meeting, old, new):
        turn = meeting.turns.get(original__contains=old)
        return fix.fix_words(fresh(meeting), turn.position, turn.original.replace(old, new), author="ann")

    def post(meeting, words, text):
        view = View(fresh(meeting))
        sentence = next(each for each in view.sentences if words in each.text)
        return posting.write(ann, passages.passage_at(view, sentence), "require-evidence", text)

    ann, wren = people.invite("ann", "owner"), people.invite("wren")
    ann.set_password("a fictional password")
    ann.save()

    march = stored()
    question = post(march, "race past", "Has anyone measured their speed?")
    posting.moderate(posting.write(wren, question, "evidence", "The school counted cars."), publish=True)
    reword(march, "Good evening. I call", "Order, order, order! Good evening, everyone. I call")
    undone = reword(march, "we have a quorum", "we certainly have a full quorum")
    fix.undo(undone)
    reword(march, "my son", "my own daughter Wilhelmina")
    fix.redact(fresh(march), span_of(march, "Wilhelmina"), author="ann")
    fix.redact(fresh(march), span_of(march, "Barnaby Thistlewood"), author="ann")
    fix.set_name(remark_at(march, "crosswalk"), "Odile Farthingale", author="ann")
    fix.set_topic(remark_at(march, "crosswalk"), "Other", author="ann")
    fix.verify(remark_at(march, "crosswalk"), author="ann")
    fix.withhold(remark_at(march, "marmalade"), author="ann")
    fix.set_label(fresh(march), "section", "hearing", 2, 5, author="ann")
    fix.split(fresh(march), *span_of(march, "Revenue from")[:2], speaker="Auditor", author="ann")
    fix.join(fresh(march), 0, author="ann")
    post(march, "reserve fund", "Eighteen percent of what?")

    april = stored((*LINES, ("Clerk", "Good night.")), date=datetime.date(2026, 4, 21), clock=False)
    fix.set_label(april, "role", "other", 3, author="ann")
    fix.set_label(april, "kind", "comment", 7, author="ann")
    sections = ["comment" if 2 <= at < 7 else "other" for at in range(10)]
    for author, public in {"ann": (3, 5), "bo": (5,)}.items():
        roles = ["public" if at in public else "official" for at in range(10)]
        labelling.save_labels(april, author, sections, roles, finished=True)
    labelling.set_checked(april)
    reword(april, "four hundred", "five hundred")

    japanese = stored(JAPANESE, town="Mythbury", language="ja")
    reword(japanese, "危険", "安全")
    fix.redact(fresh(japanese), span_of(japanese, "来年度"), author="ann")
    stored(((None, "Agenda for March."), (None, "A crosswalk signal is proposed.")), kind="document")
    captions = Path("src/townvoice/demo/meetings/port-pretend_2026-09-21.srt")
    [outcome] = add([Entry(captions, "Port Pretend")])
    fix.verify(outcome.meeting.remarks.first(), author="ann")
    fix.withhold(outcome.meeting.remarks.last(), author="ann")

    published = {}
    for meeting in Meeting.objects.order_by("id"):
        view = View(meeting)
        fields = ("id", "kind", "name", "topic", "text", "verified")
        published[meeting.key] = {
            "turns": [turn.text for turn in view.turns],
            "remarks": [{name: getattr(remark, name) for name in fields} for remark in view.remarks],
        }
        assert Client(SERVER_NAME="localhost").get(f"/debate/meetings/{meeting.key}/").status_code == 200
    alpha = labelling.agreement()
    expected = {"meetings": published, "alpha": [alpha.section, alpha.role]}
    (HERE / "published.json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n")
    connection.cursor().execute("VACUUM")
    connection.close()
    (HERE / "library.sqlite3.gz").write_bytes(gzip.compress(library.database.read_bytes(), mtime=0))
    shutil.copytree(library.folder / "related", HERE / "related", dirs_exist_ok=True)


main()
