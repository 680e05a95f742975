"""Keeps freed memory at hand while Whisper runs, where the C library is GNU's."""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

# The settings of `mallopt`, as malloc.h numbers them.
TRIM_THRESHOLD, TOP_PAD, MMAP_THRESHOLD, MMAP_MAX = -1, -2, -3, -4
MEGABYTE = 2**20
KEEPING = {TOP_PAD: 128 * MEGABYTE, MMAP_MAX: 0}
# Any setting stops the library from adapting its two thresholds, so they are left where that would end.
USUAL = {
    TOP_PAD: MEGABYTE // 8,
    MMAP_MAX: 65536,
    MMAP_THRESHOLD: 32 * MEGABYTE,
    TRIM_THRESHOLD: 64 * MEGABYTE,
}


@contextmanager
def reused_memory() -> Iterator[None]:
    """Within this block, freed memory stays in the process. Afterwards it goes back to the system.

    Whisper's decoder frees and asks for gigabytes a minute. Clearing them anew took a tenth of its time.
    """
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    library = ctypes.CDLL(None)
    for setting, value in KEEPING.items():
        library.mallopt(setting, value)
    try:
        yield
    finally:
        for setting, value in USUAL.items():
            library.mallopt(setting, value)
        library.malloc_trim(0)
