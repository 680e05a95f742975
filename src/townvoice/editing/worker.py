"""`python -m townvoice.editing.worker LIBRARY UPLOAD_ID`, which the site runs for each upload."""

import signal
import sys

from townvoice.library import open_library

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the library is closed cleanly
    open_library(sys.argv[1], create=False)

    from townvoice.editing.analysing import analyse_upload

    try:
        analyse_upload(int(sys.argv[2]))
    except KeyboardInterrupt:  # Ctrl+C in the site's terminal
        sys.exit(130)
