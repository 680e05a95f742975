"""The commands that have a target, each as a whole process."""

from pathlib import Path

from benchmarks.speed.timing import command

THREE_HOURS = "towns/ann-arbor-mi_2023-08-07_broadcast.vtt"
FIFTEEN_HOURS = "towns/new-york-ny_2024-07-10_hearing.csv"
RUNS = 3


def report(data: Path, work: Path) -> None:
    labelled = sorted(data.glob("towns/*_broadcast.vtt"))[:3]
    adding = ("add", data / THREE_HOURS, "--town", "Town", "--library")
    runs = {
        "--help": [["--help"]] * RUNS,
        "extract, three hours": [["extract", data / THREE_HOURS]] * RUNS,
        "recap, three hours": [["recap", data / THREE_HOURS]] * RUNS,
        "add, three hours": [[*adding, work / f"library-{run}"] for run in range(RUNS)],
        "extract, 15 hours": [["extract", data / FIFTEEN_HOURS]],
        "train, three meetings": [["train", *labelled, "-o", work / "model"]],
    }
    for name, each in runs.items():
        print(f"{name:<24}{min(command(*arguments) for arguments in each)}, best of {len(each)}", flush=True)
