"""Killed processes, full disks, and several writers at once."""

import contextlib
import os
import pickle
import random
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from django.db import connection

from tests.library.factories import LINES, analysed, stored, with_line, write_transcript
from townvoice.errors import TownVoiceError
from townvoice.library import corrections
from townvoice.library.adding import add
from townvoice.library.entries import Entry
from townvoice.library.models import Meeting, Remark, Town, Turn
from townvoice.library.search import search
from townvoice.library.store.relating import index_pending
from townvoice.library.store.transactions import StorageError
from townvoice.workers import run_jobs

# Stores an analysed meeting for town after town, so that nearly all of its time goes on writing.
WRITER = """
import pathlib, pickle, resource, sys
from townvoice.library import open_library
open_library()
from townvoice.library.adding import keep
from townvoice.library.entries import Entry
analysed = pickle.loads(pathlib.Path(sys.argv[1]).read_bytes())
if len(sys.argv) > 3:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[3]),) * 2)
for town in range(int(sys.argv[2])):
    print(keep(Entry(pathlib.Path("a.csv"), f"Town {town}"), analysed).state, flush=True)
"""


@pytest.fixture
def writer(library, tmp_path):
    (tmp_path / "analysed").write_bytes(pickle.dumps(analysed()))

    def start(*arguments):
        command = [sys.executable, "-c", WRITER, tmp_path / "analysed", *map(str, arguments)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    return start


def whole_meetings(library):
    count = Meeting.objects.count()
    assert (Town.objects.count(), Remark.objects.count()) == (count, 2 * count)
    assert Turn.objects.count() == len(LINES) * count
    assert search("crosswalk").total == search("crosswalk", scope="remarks").total == count
    index_pending()  # as the next question about related passages does
    assert library.related.keys() >= set(Meeting.objects.values_list("key", flat=True))
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    return count


def test_a_kill_at_any_moment_leaves_only_whole_meetings(library, writer):
    chance, count = random.Random(0), 0
    for _ in range(6):
        with writer(10_000) as process:
            assert "added\n" in process.stdout
            time.sleep(chance.uniform(0, 0.1))
            process.kill()
        assert count < (count := whole_meetings(library))


def test_a_disk_that_fills_leaves_only_whole_meetings(library, writer):
    _, errors = writer(10_000, library.database.stat().st_size + 400_000).communicate()
    assert "could not be written" in errors or "disk has room" in errors
    count = whole_meetings(library)
    assert count > 0
    writer(count + 2).communicate()
    assert whole_meetings(library) == count + 2


def test_a_full_database_refuses_a_meeting_and_a_fix_in_plain_words(library):
    meeting = stored()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA max_page_count=1")
    with pytest.raises(StorageError, match="disk is full"):
        stored(with_line(" ".join(f"word{at}" for at in range(3000))), town="Mythbury")
    with pytest.raises(StorageError, match="disk is full"):
        corrections.fix_words(meeting, 0, " ".join(f"word{at}" for at in range(2000)))
    assert (whole_meetings(library), meeting.corrections.count()) == (1, 0)


def test_writers_and_readers_work_at_the_same_time(library, writer):
    meeting = stored()
    processes = [writer(25), writer(25)]
    while any(process.poll() is None for process in processes):
        corrections.undo(corrections.join(meeting, 0))
        meeting.refresh_from_db()
        assert search("crosswalk").hits
        time.sleep(0.2)
    said = [word for process in processes for word in process.communicate()[0].split()]
    assert (said.count("added"), said.count("known")) == (25, 25)
    assert whole_meetings(library) == 26


def test_a_job_that_kills_its_process_fails_alone():
    jobs = [(at, partial(os._exit, 1) if at == 2 else partial(abs, -at)) for at in range(7)]
    results = list(run_jobs(jobs, processes=2))
    assert "worker was killed" in str(dict(results)[2])
    assert sorted(pair for pair in results if pair[0] != 2) == [(at, at) for at in (0, 1, 3, 4, 5, 6)]


def test_a_cluster_that_loses_a_worker_stores_every_meeting_once(library, tmp_path):
    from distributed import LocalCluster

    paths = [write_transcript(tmp_path / f"{at}.csv", with_line(f"Item {at} is next.")) for at in range(10)]
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_port=0) as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path / "dask"]
        # They are told of no library, and the inputs' paths mean nothing where they run.
        options = {
            "env": os.environ | {"TOWNVOICE_LIBRARY": str(tmp_path / "none")},
            "cwd": library.folder.anchor,
        }
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) for _ in range(2)]
        try:
            cluster.wait_for_workers(2, timeout=120)
            with contextlib.chdir(tmp_path):
                outcomes = add(
                    [Entry(path.relative_to(tmp_path), path.stem) for path in paths], cluster=address
                )
                states = [next(outcomes).state]
                workers[0].send_signal(signal.SIGKILL)
                states += [outcome.state for outcome in outcomes]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert states == ["added"] * 10
    assert sorted(Meeting.objects.values_list("title", flat=True)) == [path.stem for path in paths]
    assert not (tmp_path / "none").exists()


def test_a_mistyped_cluster_is_named():
    with pytest.raises(TownVoiceError, match="no Dask scheduler"):
        list(run_jobs([], cluster="nonsense://"))
