"""Store, search, correct and export meetings. Open a library before importing the other modules here."""

from townvoice.library.folder import Library, configure_django, current_library, default_folder, open_library

__all__ = ["Library", "configure_django", "current_library", "default_folder", "open_library"]
