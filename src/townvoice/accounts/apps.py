from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class AccountsConfig(AppConfig):
    name = "townvoice.accounts"

    def ready(self) -> None:
        from django.contrib.auth.models import User

        from townvoice.accounts import revoked
        from townvoice.library import takedowns

        post_save.connect(revoked.record_account, User)
        pre_delete.connect(revoked.record_closing, User)
        takedowns.restored.connect(revoked.revoke_again)
