"""Store, search, correct and export meetings. Open a library before importing the other modules here."""

from townvoice.library.database import configure_django
from townvoice.library.folder import Library, current_library, default_folder, open_library

__all__ = ["Library", "configure_django", "current_library", "default_folder", "open_library"]
