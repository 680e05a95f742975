"""Write a file or a folder out of sight, and put it in place once it is whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".townvoice-draft-"


@contextmanager
def replacing(target: Path, *, only: Sequence[str] = (), private: Path | None = None) -> Iterator[Path]:
    """Yield an empty folder to fill. It takes the place of `target` if the block ends without an error.

    The folder is swapped as a whole, and whatever the old one held under other names is carried over. With
    `only`, `target` itself stays, and just those files are replaced or deleted, in that order.

    The draft is kept in `private`, so that a killed process leaves nothing near a folder that will be
    published. Only a whole folder for another disk, which may be too large for this one, is drafted there.
    """
    target = target.expanduser().resolve()
    finish_swap(target)
    in_place = (
        bool(only) or os.path.ismount(target) or Path.cwd().is_relative_to(target)
    )  # such a folder cannot be renamed
    destination = target if in_place else target.parent
    destination.mkdir(parents=True, exist_ok=True)
    with ExitStack() as folders:
        if only and private and not _can_rename(private, destination):
            for place in (target.parent, target):
                delete_abandoned(place)
            yield (finished := folders.enter_context(draft_folder(private)))
            draft = folders.enter_context(draft_folder(destination))
            for file in finished.iterdir():
                shutil.copyfile(file, draft / file.name)
        else:
            yield (draft := folders.enter_context(draft_folder(destination, [private, target.parent])))
        flush(draft)
        if in_place:
            for name in only or sorted(entry.name for entry in draft.iterdir()):
                _replace_entry(draft / name, target / name)
            return
        try:
            if target.exists():
                target.rename(_old(target))
            draft.rename(target)
        finally:
            finish_swap(target)


def write_whole(file: Path, content: bytes) -> None:
    """Write a file that only this user can read. Nobody sees half of it, even if several write at once."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(".part", f"{file.name}.", file.parent)
    try:
        with os.fdopen(descriptor, "wb") as opened:
            opened.write(content)
        Path(draft).replace(file)
    finally:
        Path(draft).unlink(missing_ok=True)


def finish_swap(target: Path) -> None:
    """Complete the swap of a folder or, if its process died between the two renames, put the old one back."""
    old = _old(target)
    if not old.exists():
        return
    with suppress(FileNotFoundError):  # another process came first
        if not target.exists():
            old.rename(target)
            return
        for entry in list(old.iterdir()):
            if not (target / entry.name).exists():
                entry.rename(target / entry.name)
        shutil.rmtree(old, ignore_errors=True)


@contextmanager
def draft_folder(destination: Path, places: Sequence[Path | None] = ()) -> Iterator[Path]:
    """Yield a folder that only this user can reach, and whose files can be renamed into `destination`.

    It is made in the first of `places` that allows this, else in `destination`, and is deleted afterwards.
    """
    candidates = [place for place in places if place]
    for place in [*candidates, destination]:
        delete_abandoned(place)
    place = next((place for place in candidates if _can_rename(place, destination)), destination)
    scratch = Path(tempfile.mkdtemp(prefix=PREFIX, dir=place))
    try:
        with FileLock(scratch / "lock"):
            (scratch / "started").touch()  # from now on, a free lock means that this process has died
            (scratch / "draft").mkdir()
            yield scratch / "draft"
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def flush(folder: Path) -> None:
    """Wait until a folder's files are on the disk, so that a power cut after a rename cannot empty them."""
    for path in filter(Path.is_file, folder.rglob("*")):
        with (
            suppress(PermissionError),
            path.open("rb+") as file,
        ):  # Windows flushes only what is open to write
            os.fsync(file.fileno())


def _replace_entry(new: Path, old: Path) -> None:
    if new.is_dir():
        shutil.rmtree(old, ignore_errors=True)
    if new.exists():
        new.replace(old)
    else:
        old.unlink(missing_ok=True)


def _old(target: Path) -> Path:
    """Return the hidden name that the old folder has while it is being swapped out."""
    return target.with_name(f".{target.name}.townvoice-old")


def _can_rename(source: Path, destination: Path) -> bool:
    """Return whether files can be renamed from one folder into another.

    This is tried with an empty folder, because two mounts of one disk look alike and yet refuse.
    """
    try:
        probe = Path(tempfile.mkdtemp(prefix=PREFIX, dir=source))
        try:
            probe = probe.rename(destination / probe.name)
        finally:
            probe.rmdir()
    except OSError:
        return False
    return True


def delete_abandoned(place: Path) -> None:
    """Delete the drafts that killed processes left in a folder. They are the ones that nobody has locked."""
    for scratch in [marker.parent for marker in place.glob(f"{PREFIX}*/started")]:
        with suppress(OSError):  # it is still being written, or is another user's
            with FileLock(scratch / "lock", timeout=0):
                shutil.rmtree(scratch / "draft", ignore_errors=True)
            shutil.rmtree(scratch)
