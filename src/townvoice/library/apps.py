from django.apps import AppConfig


class LibraryConfig(AppConfig):
    name = "townvoice.library"

    def ready(self) -> None:
        from townvoice.library import hidden_words, takedowns
        from townvoice.library.models import remarks_changed

        remarks_changed.connect(hidden_words.record_hidden_words)
        takedowns.restored.connect(hidden_words.hide_words_again)
