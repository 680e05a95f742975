from django.apps import AppConfig
from django.db.models.signals import post_save


class DebateConfig(AppConfig):
    name = "townvoice.debate"

    def ready(self) -> None:
        from townvoice.debate import quotations, withdrawn
        from townvoice.debate.models import Post
        from townvoice.library import takedowns
        from townvoice.library.models import remarks_changed

        remarks_changed.connect(quotations.mask_posts_again)
        post_save.connect(withdrawn.record_post, Post)
        takedowns.restored.connect(withdrawn.withdraw_posts_again)
