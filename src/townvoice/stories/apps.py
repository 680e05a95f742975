from django.apps import AppConfig


class StoriesConfig(AppConfig):
    name = "townvoice.stories"

    def ready(self) -> None:
        from townvoice.library.models import remarks_changed
        from townvoice.stories.joining import join_meeting

        remarks_changed.connect(join_meeting)
